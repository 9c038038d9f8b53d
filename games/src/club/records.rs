//! The stored results of a finished tournament or of a season, and their reading back.

use std::collections::BTreeMap;

use cardroom_protocol::{
    Name, Person, PlayerId, RankingRow, SeasonRow, SeasonView, TableName, TournamentSummary,
};
use serde::{Deserialize, Serialize};

use super::rows::{ranking_row, stage_placing};
use super::scoring::standings;
use super::{ClubState, Entrant, MemberNumber, Plan, Season, Tournament};
use crate::{Moment, UnreadableData, stored};

/// The names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display(rename_all = "snake_case")]
pub enum RecordKind {
    Tournament,
    Season,
}

/// A row to keep for as long as the club. It replaces any of the same kind and number.
#[derive(Clone)]
pub struct ClubRecord {
    pub kind: RecordKind,
    pub number: u32,
    /// For [`Results::read`].
    pub record: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    Tournament(Box<PastTournament>),
    Season(Season, BTreeMap<MemberNumber, (PlayerId, Name)>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct PastTournament {
    number: u32,
    name: Option<TableName>,
    season: u32,
    ended_at: Moment,
    plan: Plan,
    stages: u32,
    /// First to last.
    ranking: Vec<(u32, PlayerId, Name, Entrant)>,
}

pub(super) fn of_tournament(club: &ClubState, tournament: &Tournament, ended_at: Moment) -> ClubRecord {
    let finishers =
        tournament.entrants.iter().zip(standings(tournament, &BTreeMap::new())).map(|(entrant, place)| {
            let Person { player, name } = club.person(entrant);
            (place.rank, player, name, entrant.clone())
        });
    let mut ranking = Vec::from_iter(finishers);
    ranking.sort_by_key(|&(rank, ..)| rank);
    let Tournament { number, stage: stages, .. } = *tournament;
    let (name, plan, season) = (tournament.name.clone(), tournament.plan.clone(), club.season.number);
    let past = PastTournament { number, name, season, ended_at, plan, stages, ranking };
    ClubRecord {
        kind: RecordKind::Tournament,
        number,
        record: stored::write(&Record::Tournament(Box::new(past))),
    }
}

pub(super) fn of_season(club: &ClubState) -> ClubRecord {
    let person = |&number| (number, (club.members.get(number).player, club.members.get(number).name.clone()));
    let record = Record::Season(club.season.clone(), club.season.totals.keys().map(person).collect());
    ClubRecord { kind: RecordKind::Season, number: club.season.number, record: stored::write(&record) }
}

/// Rows, first to last, name their members as they were then. Beside each is the number by which
/// [`Club::people`](super::Club::people) tells who that is now.
pub enum Results {
    Tournament(TournamentSummary, Vec<(Option<u32>, RankingRow)>),
    Season(SeasonView, Vec<(Option<u32>, SeasonRow)>),
}

impl Results {
    pub fn read(record: &str) -> Result<Self, UnreadableData> {
        Ok(match stored::read(record)? {
            Record::Season(season, people) => {
                let row = |ranked @ (member, _)| {
                    let (player, name) = people.get(&member)?.clone();
                    Some((Some(member), season.row(ranked, Person { player, name })))
                };
                Self::Season(season.view(), season.order().into_iter().filter_map(row).collect())
            }
            Record::Tournament(past) => {
                let PastTournament { number, name, season, ended_at, plan, stages, ranking } = *past;
                let row = |(rank, player, name, entrant): (_, _, _, Entrant)| {
                    let stages = entrant.placings.iter().map(stage_placing).collect();
                    (
                        entrant.member(),
                        RankingRow { stages, ..ranking_row(&entrant, Person { player, name }, rank) },
                    )
                };
                let (Plan { format, deal, score, .. }, games, entrants) =
                    (&plan, plan.game_views(), ranking.len() as u32);
                let summary = TournamentSummary {
                    number,
                    name,
                    season,
                    ended_at_ms: ended_at.0,
                    format: *format,
                    deal: *deal,
                    score: *score,
                    games,
                    stages,
                    entrants,
                };
                Self::Tournament(summary, ranking.into_iter().map(row).collect())
            }
        })
    }
}
