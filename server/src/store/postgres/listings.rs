//! The lobby's line for each public table.

use std::sync::LazyLock;

use async_trait::async_trait;
use cardroom_games::{Moment, StoredListing};
use cardroom_protocol::{Listing, Overrides, TableCode};
use serde::Deserialize;
use serde_json::json;

use super::{PostgresStore, parsed, signed};
use crate::store::{ListingQuery, Listings, Result};

/// A newer node may list games that this one does not have.
static GAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let games = cardroom_games::presets().into_iter().map(|preset| json!(preset.game));
    games.filter_map(|game| game.as_str().map(String::from)).collect()
});

#[derive(Deserialize)]
struct Row(#[serde(with = "StoredListing")] Listing);

#[async_trait]
impl Listings for PostgresStore {
    async fn listings(&self, query: ListingQuery) -> Result<Vec<Listing>> {
        let ListingQuery { after, preset, now, limit } = query;
        // Each form is a statement of its own, so that each is planned with its index.
        let place = if after.is_some() { "NOT standing AND code > $2" } else { "$2::text IS NULL" };
        let kind = if preset.is_some() { "preset = $3" } else { "$3::text IS NULL" };
        // Whoever was connected to a node that is gone is not connected now.
        let sql = format!(
            "SELECT row_to_json(listing)::text FROM (
                SELECT code AS table, name, game, preset, standing, seats, players, locked, min_bet / 100.0 AS min_bet, stage,
                    coalesce(changed_rules, '{{}}')::json AS changed_rules,
                    present * (SELECT count(*) FROM owners JOIN nodes ON id = node
                               WHERE owners.code = listings.code AND serving AND nodes.until > now()) AS present
                FROM listings WHERE (standing OR until > $1) AND {place} AND {kind} AND game = ANY ($5)
                ORDER BY standing DESC, code LIMIT $4
            ) AS listing"
        );
        let after = after.as_ref().map(TableCode::as_str);
        let query = query!(sqlx::AssertSqlSafe(sql), signed(now.0), after, preset, signed(limit), &*GAMES);
        Ok(self.pool.read_json(query).await?.into_iter().map(|Row(listing)| listing).collect())
    }

    async fn listings_without_rules(&self, now: Moment) -> Result<Vec<TableCode>> {
        let sql = "SELECT code FROM listings WHERE (standing OR until > $1) AND changed_rules IS NULL";
        self.pool.read_column(query!(sql, signed(now.0))).await?.into_iter().map(parsed).collect()
    }

    async fn add_rules_to_listing(&self, table: TableCode, changed_rules: Overrides) -> Result<()> {
        let sql = "UPDATE listings SET changed_rules = $2 WHERE code = $1 AND changed_rules IS NULL";
        self.pool.write(query!(sql, table.as_str(), json!(changed_rules).to_string())).await.map(drop)
    }
}
