//! Turns tables' results into stage points, and stage points into a ranking.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use cardroom_protocol::{Chips, Scoring};

use super::seating::{better_half, halves_each_table, is_final};
use super::{EntrantNumber, Layout, Placing, SeatedTable, Stage, Tournament};
use crate::table::SeatResult;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    /// From 1. Equals share it.
    pub rank: u32,
    /// Two for each who ranks below, and one for each other who ties.
    pub half_points: u32,
}

/// The least key ranks first.
pub(super) fn places<K: Ord>(keys: &[K]) -> Vec<Place> {
    let mut sorted = Vec::from_iter(keys);
    sorted.sort();
    let place = |own| {
        let (better, no_worse) =
            (sorted.partition_point(|&it| it < own), sorted.partition_point(|&it| it <= own));
        let (below, tied) = (keys.len() - no_worse, no_worse - better - 1);
        Place { rank: 1 + better as u32, half_points: (2 * below + tied) as u32 }
    };
    keys.iter().map(place).collect()
}

/// Sorts the best first. A stage uses one variant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// Whoever is still in, by their bank; then the rest, by how long they lasted.
    Chips { out_after: Option<Reverse<u32>>, net: Reverse<Chips>, place: u32 },
    /// Losing everything at once must be no way to avoid decisions.
    Skill { has_avoided_rounds: bool, given_up: u64 },
    /// Beside the opponent.
    Duel(Ordering),
}

fn merit(SeatResult { net, out_after, place, skill }: SeatResult, tournament: &Tournament) -> Merit {
    match tournament.plan.score {
        Scoring::Chips => Merit::Chips { out_after: out_after.map(Reverse), net: Reverse(net), place },
        Scoring::Skill => Merit::Skill {
            has_avoided_rounds: (out_after.is_some() && out_after < tournament.game().rounds)
                || skill.rounds == 0,
            given_up: skill.given_up_a_round(),
        },
    }
}

/// Ranks everyone in the stage, across its tables. A seat that `results` has nothing for stands as it began.
pub(super) fn score_stage<'a>(
    tournament: &Tournament,
    stage: &'a Stage,
    results: impl Fn(&'a SeatedTable) -> &'a [SeatResult],
) -> BTreeMap<EntrantNumber, Placing> {
    let (score, layout) = (tournament.plan.score, tournament.game().layout);
    let blank = Placing {
        stage: tournament.stage,
        table: None,
        rank: 0,
        half_points: 0,
        net: Chips::ZERO,
        skill: None,
        opponent: None,
        goes_on: false,
    };
    let mut all = Vec::from_iter(stage.bye.map(|entrant| ((entrant, blank), Merit::Duel(Ordering::Less))));
    for table in &stage.tables {
        let result = |seat: usize| results(table).get(seat).copied().unwrap_or_default();
        for (seat, &entrant) in table.entrants.iter().enumerate() {
            let (own, rival) = (result(seat), (layout == Layout::Pairs).then(|| 1 - seat));
            let (skill, opponent) =
                ((score == Scoring::Skill).then_some(own.skill), rival.map(|it| table.entrants[it]));
            let beside = |rival| Merit::Duel(merit(own, tournament).cmp(&merit(result(rival), tournament)));
            let placing = Placing { table: Some(table.code), net: own.net, skill, opponent, ..blank };
            all.push(((entrant, placing), rival.map_or(merit(own, tournament), beside)));
        }
    }
    let (mut placings, merits): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    for ((_, placing), Place { rank, half_points }) in placings.iter_mut().zip(places(&merits)) {
        (placing.rank, placing.half_points) = (rank, half_points);
    }
    if tournament.plan.is_knockout() && !is_final(layout, placings.len()) {
        send_on(tournament, &mut placings);
    }
    placings.into_iter().collect()
}

/// Exactly half go on, or a knockout might never end. A tie at the cut goes by chips won in all, and then by lot.
fn send_on(tournament: &Tournament, placings: &mut [(EntrantNumber, Placing)]) {
    let is_by_table = halves_each_table(tournament.game().layout);
    for group in placings.chunk_by_mut(|one, other| !is_by_table || one.1.table == other.1.table) {
        group.sort_by_key(|&(entrant, it)| {
            let own = tournament.entrant(entrant);
            (own.is_disqualified, it.rank, Reverse(own.net() + it.net), entrant)
        });
        let going_on = better_half(group.len());
        group[..going_on].iter_mut().for_each(|(_, placing)| placing.goes_on = true);
    }
}

/// Sorts the best first. A tournament uses one variant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Points(Reverse<(u32, Chips)>),
    Knockout { reached: Reverse<(u32, bool)>, rank: u32 },
}

/// Each entrant's place in the tournament, counting these placings as well as those that they have.
pub(super) fn standings(tournament: &Tournament, more: &BTreeMap<EntrantNumber, Placing>) -> Vec<Place> {
    let standing = |number| {
        let all = tournament.entrant(number).placings.iter().chain(more.get(&number));
        match all.clone().last() {
            _ if !tournament.plan.is_knockout() => Standing::Points(Reverse((
                all.clone().map(|it| it.half_points).sum(),
                all.map(|it| it.net).sum(),
            ))),
            Some(last) => {
                Standing::Knockout { reached: Reverse((last.stage, last.goes_on)), rank: last.rank }
            }
            None => Standing::Knockout { reached: Reverse((0, true)), rank: 0 },
        }
    };
    let keys = tournament
        .entrants
        .iter()
        .zip(0..)
        .map(|(entrant, number)| (entrant.is_disqualified, standing(number)));
    places(&Vec::from_iter(keys))
}
