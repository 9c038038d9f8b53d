//! Clubs' names, members and results.

use async_trait::async_trait;
use cardroom_games::RecordKind;
use cardroom_protocol::{ClubCode, PlayerId, YourClub};
use serde_json::json;

use super::{PostgresStore, parsed, signed};
use crate::store::{Clubs, Commit, Result};

#[async_trait]
impl Clubs for PostgresStore {
    async fn has_club(&self, club: ClubCode) -> Result<bool> {
        Ok(self
            .pool
            .read_value(query!("SELECT true FROM clubs WHERE code = $1", club.as_str()))
            .await?
            .unwrap_or(false))
    }

    async fn clubs_of(&self, player: PlayerId, limit: usize) -> Result<Vec<YourClub>> {
        let sql = "SELECT code, name, visited_at FROM memberships JOIN clubs USING (code)
            WHERE player = $1 ORDER BY visited_at DESC, code LIMIT $2";
        let club = |(code, name, at): (String, String, i64)| {
            Ok(YourClub { club: parsed(code)?, name: parsed(name)?, visited_at_ms: at as u64 })
        };
        self.pool.read(query!(sql, player.0, signed(limit))).await?.into_iter().map(club).collect()
    }

    async fn club_record(
        &self,
        club: ClubCode,
        kind: RecordKind,
        number: Option<u32>,
    ) -> Result<Option<String>> {
        let sql = "SELECT record FROM club_records WHERE code = $1 AND kind = $2 AND ($3::bigint IS NULL OR number = $3)
            ORDER BY number DESC LIMIT 1";
        self.pool.read_value(query!(sql, club.as_str(), kind.to_string(), number.map(i64::from))).await
    }
}

/// As `commit_clubs.sql` takes them.
pub(super) fn club_rows(commits: &[&Commit]) -> String {
    let (mut names, mut memberships, mut records) = (Vec::new(), Vec::new(), Vec::new());
    for (code, rows) in commits.iter().filter_map(|commit| Some((commit.table, commit.club.as_ref()?))) {
        names.extend(rows.name.iter().map(|name| json!({ "code": code, "name": name })));
        let membership = |(player, at)| json!({ "player": player, "code": code, "visited_at": at });
        memberships.extend(rows.memberships.iter().map(membership));
        for ((kind, number), record) in &rows.records {
            records
                .push(json!({ "code": code, "kind": kind.to_string(), "number": number, "record": record }));
        }
    }
    json!({ "names": names, "memberships": memberships, "records": records }).to_string()
}
