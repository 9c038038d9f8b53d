//! Founding clubs, finding them, and reading their results back from the store.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Club, Context, RecordKind, Results};
use cardroom_protocol::{
    ClubCode, ClubResults, Code, Name, Person, PlayerId, RankingRow, Refusal, SeasonRow, TableName, YourClub,
};

use super::lobby::PRIVATE_CODE_LENGTH;
use super::{Lobby, Result};
use crate::club::{ClubRegistry, ClubRequest, PAGE, largest_page, no_such_club};
use crate::config::Limited;
use crate::limits::RateLimiter;
use crate::store::{Clubs, Commit, Snapshot};
use crate::tasks;

const CLUBS_LISTED: usize = 50;
const ANSWER_WITHIN: Duration = Duration::from_secs(3);
/// Keeps an answer small enough to cross between nodes.
const PEOPLE_ASKED_AT_ONCE: usize = 200;

pub(crate) struct ClubDirectory {
    pub store: Arc<dyn Clubs>,
    pub clubs: ClubRegistry,
    pub lobby: Arc<Lobby>,
}

impl ClubDirectory {
    /// Stores a new club. Its actor starts when someone enters it.
    pub(crate) async fn found(
        &self,
        name: TableName,
        owner: PlayerId,
        owner_name: &Name,
    ) -> Result<ClubCode> {
        let Lobby { clock, random, cluster, journals, .. } = &*self.lobby;
        loop {
            let code =
                random.letters(PRIVATE_CODE_LENGTH).parse().expect("a code is made of letters and digits");
            let (club, mut change) =
                Club::found(code, name.clone(), owner, owner_name, Context::at(clock.wall_time()));
            let snapshot = Some(Snapshot::of_club(&club, clock.wall_time()));
            let mut first = Commit { snapshot, first_owner: cluster.pick_owner(random), ..Commit::new(code) };
            first.add_club_change(&mut change);
            if journals.create_table(first).await? {
                return Ok(code);
            }
        }
    }

    /// Refuses what is not a club's code, and counts a wrong one against the address.
    pub(crate) async fn find(
        &self,
        typed: &str,
        limiter: &RateLimiter,
        player: Option<PlayerId>,
    ) -> Result<ClubCode> {
        let not_a_code = |_| {
            Refusal::new(Code::NoTable, "There is no such club: a club's code is ten letters and digits.")
        };
        // It is shown in two halves, to be read from across a room.
        let club: ClubCode =
            typed.replace(|c: char| c == '-' || c.is_whitespace(), "").parse().map_err(not_a_code)?;
        // Past the limit a right guess must look like a wrong one.
        if let Err(refusal) = limiter.check(Limited::WrongCodes) {
            return self.of(player).await?.iter().any(|it| it.club == club).then_some(club).ok_or(refusal);
        }
        if self.store.has_club(club).await? {
            return Ok(club);
        }
        if self.lobby.has(club).await? {
            return Err(Refusal::new(
                Code::NoTable,
                format!("{club} is a table, and not a club. To sit there: join {club}"),
            ));
        }
        limiter.take(Limited::WrongCodes)?;
        Err(no_such_club(club))
    }

    pub(crate) async fn of(&self, player: Option<PlayerId>) -> Result<Vec<YourClub>> {
        let Some(player) = player else { return Ok(Vec::new()) };
        Ok(self.store.clubs_of(player, CLUBS_LISTED).await?)
    }

    /// With no number, the latest of its kind. It has at most `limit` rows, which name their members as they are now.
    pub(crate) async fn results(
        &self,
        club: ClubCode,
        kind: RecordKind,
        number: Option<u32>,
        after: usize,
        limit: usize,
    ) -> Result<ClubResults> {
        let record = self.store.club_record(club, kind, number).await?.ok_or_else(|| {
            Refusal::bad_value(number.map_or("This club has finished no tournament yet.".into(), |number| {
                format!("This club has no results of a {kind} {number}.")
            }))
        })?;
        let read = tasks::spawn_blocking(move || Results::read(&record))
            .await
            .expect("reading a record does not panic");
        let unreadable = |why| {
            Refusal::new(Code::Unavailable, format!("A stored record of this club cannot be read: {why}."))
        };
        let (tournament, ranking, season_info, season, next, csv) = Default::default();
        let empty = ClubResults { club, tournament, ranking, season_info, season, next, csv };
        Ok(match read.map_err(unreadable)? {
            Results::Tournament(summary, rows) => {
                let renamed = |row, Person { player, name }| RankingRow { player, name, ..row };
                let ranking =
                    self.as_now(club, rows.into_iter().skip(after).take(limit).collect(), renamed).await?;
                ClubResults { tournament: Some(summary), ranking, ..empty }
            }
            Results::Season(info, rows) => {
                let renamed = |row, Person { player, name }| SeasonRow { player, name, ..row };
                let season =
                    self.as_now(club, rows.into_iter().skip(after).take(limit).collect(), renamed).await?;
                ClubResults { season_info: Some(info), season, ..empty }
            }
        })
    }

    async fn as_now<R>(
        &self,
        club: ClubCode,
        rows: Vec<(Option<u32>, R)>,
        renamed: fn(R, Person) -> R,
    ) -> Result<Vec<R>> {
        let (members, mut people) =
            (Vec::from_iter(rows.iter().filter_map(|(member, _)| *member)), Vec::new());
        for some in members.chunks(PEOPLE_ASKED_AT_ONCE) {
            people.extend(
                self.clubs
                    .call(club, |returns| ClubRequest::People(some.to_vec(), returns), ANSWER_WITHIN)
                    .await?,
            );
        }
        let mut people = people.into_iter();
        let row = |(member, row): (Option<u32>, R)| match member.and_then(|_| people.next().flatten()) {
            Some(person) => renamed(row, person),
            None => row,
        };
        Ok(rows.into_iter().map(row).collect())
    }

    /// As much of them as fits a frame.
    pub(crate) async fn page(
        &self,
        club: ClubCode,
        club_url: &str,
        kind: RecordKind,
        number: Option<u32>,
        after: u32,
    ) -> Result<ClubResults> {
        let all = self.results(club, kind, number, after as usize, PAGE + 1).await?;
        let number =
            all.tournament.as_ref().map(|it| it.number).or(all.season_info.as_ref().map(|it| it.number));
        let csv = format!("{club_url}/{kind}-{}.csv", number.expect("results are of one kind or the other"));
        let page = |rows| {
            let next = (all.ranking.len().max(all.season.len()) > rows).then(|| after + rows as u32);
            let mut page = ClubResults { next, csv: csv.clone(), ..all.clone() };
            page.ranking.truncate(rows);
            page.season.truncate(rows);
            page
        };
        Ok(largest_page(page, |page| serde_json::to_vec(page).expect("results serialise").len()))
    }
}
