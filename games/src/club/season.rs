//! A season: what each member has earned over its tournaments.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cardroom_protocol::{Evening, Person, SeasonRow, SeasonView, TableName};
use serde::{Deserialize, Serialize};

use super::MemberNumber;
use super::scoring::places;
use crate::Moment;

const EVENINGS_KEPT: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Season {
    pub number: u32,
    pub tournaments: u32,
    /// The latest, oldest first.
    evenings: Vec<Finish>,
    pub totals: BTreeMap<MemberNumber, Total>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Finish {
    pub tournament: u32,
    pub name: Option<TableName>,
    pub ended_at: Moment,
    pub entrants: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Total {
    half_points: u32,
    tournaments: u32,
    wins: u32,
    /// Their half points after each of the latest evenings, from their first on.
    trend: Vec<u32>,
}

/// What a tournament gives one member.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Award {
    pub member: MemberNumber,
    pub half_points: u32,
    pub has_won: bool,
}

pub(super) fn points(half_points: u32) -> f64 {
    f64::from(half_points) / 2.0
}

impl Season {
    pub(super) fn new(number: u32) -> Self {
        Self { number, tournaments: 0, evenings: Vec::new(), totals: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, finish: Finish, awards: &[Award]) {
        self.tournaments += 1;
        push_latest(&mut self.evenings, finish);
        for award in awards {
            let total = self.totals.entry(award.member).or_default();
            total.half_points += award.half_points;
            total.tournaments += 1;
            total.wins += u32::from(award.has_won);
        }
        self.totals.values_mut().for_each(|total| push_latest(&mut total.trend, total.half_points));
    }

    /// Each member and their rank, the best first.
    pub(super) fn order(&self) -> Vec<(MemberNumber, u32)> {
        let keys = Vec::from_iter(self.totals.values().map(|total| Reverse(total.half_points)));
        let mut order =
            Vec::from_iter(self.totals.keys().copied().zip(places(&keys).iter().map(|it| it.rank)));
        order.sort_by_key(|&(_, rank)| rank);
        order
    }

    pub(super) fn row(
        &self,
        (member, rank): (MemberNumber, u32),
        Person { player, name }: Person,
    ) -> SeasonRow {
        let Total { half_points, tournaments, wins, ref trend } = self.totals[&member];
        let before_first = std::iter::repeat_n(0, self.evenings.len() - trend.len());
        let trend = before_first.chain(trend.iter().copied()).map(points).collect();
        SeasonRow { player, name, rank, points: points(half_points), tournaments, wins, trend }
    }

    pub(super) fn view(&self) -> SeasonView {
        let evening = |Finish { tournament, name, ended_at, entrants }| Evening {
            tournament,
            name,
            ended_at_ms: ended_at.0,
            entrants,
        };
        let evenings = self.evenings.iter().cloned().map(evening).collect();
        SeasonView {
            number: self.number,
            tournaments: self.tournaments,
            players: self.totals.len() as u32,
            evenings,
        }
    }
}

fn push_latest<T>(latest: &mut Vec<T>, item: T) {
    latest.push(item);
    latest.drain(..latest.len().saturating_sub(EVENINGS_KEPT));
}
