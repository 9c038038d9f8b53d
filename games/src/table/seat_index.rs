//! Who is at a table, indexed, so that a step among thousands of seats need not visit each. None of it is stored.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use cardroom_protocol::{PlayerId, SeatNumber};

use super::{MatchIntent, NameIndex, Seat};
use crate::Moment;

#[derive(Debug, Default, PartialEq)]
pub(super) struct SeatIndex {
    by_player: BTreeMap<PlayerId, SeatNumber>,
    pub names: NameIndex,
    /// People who are connected, the longest seated first.
    present: BTreeSet<(u64, SeatNumber)>,
    away: BTreeSet<(Moment, SeatNumber)>,
    leaving: BTreeSet<SeatNumber>,
    /// Bots and autopilots.
    automatic: BTreeSet<SeatNumber>,
    /// How many seats are not bots'.
    pub people: usize,
    pub people_leaving: usize,
    /// Connected, and not sitting out.
    pub people_active: usize,
    newcomers: usize,
    /// Connected, and asking for a rematch.
    pub askers_present: usize,
}

/// All that the index knows of a seat, but for whose it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Marks {
    taken_at_seq: u64,
    away_since: Option<Moment>,
    is_person: bool,
    is_leaving: bool,
    is_automatic: bool,
    is_sitting_out: bool,
    wish: Option<MatchIntent>,
}

impl Marks {
    pub(super) fn of(seat: &Seat) -> Self {
        Self {
            taken_at_seq: seat.taken_at_seq,
            away_since: seat.away_since,
            is_person: !seat.is_bot(),
            is_leaving: seat.is_leaving(),
            is_automatic: seat.style().is_some(),
            is_sitting_out: seat.sitting_out_since.is_some(),
            wish: seat.wish,
        }
    }
}

impl SeatIndex {
    pub(super) fn enter(&mut self, number: SeatNumber, seat: &Seat) {
        self.by_player.insert(seat.account.player, number);
        self.names.insert(&seat.account.name, number);
        self.mark(number, Marks::of(seat), true);
    }

    pub(super) fn remove(&mut self, number: SeatNumber, seat: &Seat) {
        self.by_player.remove(&seat.account.player);
        self.names.remove(&seat.account.name, number);
        self.mark(number, Marks::of(seat), false);
    }

    pub(super) fn amend(&mut self, number: SeatNumber, before: Marks, after: Marks) {
        if before != after {
            self.mark(number, before, false);
            self.mark(number, after, true);
        }
    }

    fn mark(&mut self, number: SeatNumber, marks: Marks, is_added: bool) {
        fn list<T: Ord>(set: &mut BTreeSet<T>, item: Option<T>, is_added: bool) {
            match item {
                Some(item) if is_added => drop(set.insert(item)),
                Some(item) => drop(set.remove(&item)),
                None => {}
            }
        }
        let is_present = marks.is_person && marks.away_since.is_none() && !marks.is_leaving;
        list(&mut self.present, is_present.then_some((marks.taken_at_seq, number)), is_added);
        list(&mut self.away, marks.away_since.map(|since| (since, number)), is_added);
        list(&mut self.leaving, marks.is_leaving.then_some(number), is_added);
        list(&mut self.automatic, marks.is_automatic.then_some(number), is_added);
        for (count, counts) in [
            (&mut self.people, marks.is_person),
            (&mut self.people_leaving, marks.is_person && marks.is_leaving),
            (&mut self.people_active, is_present && !marks.is_sitting_out),
            (&mut self.newcomers, marks.is_person && marks.wish == Some(MatchIntent::Newcomer)),
            (&mut self.askers_present, is_present && marks.wish == Some(MatchIntent::Rematch)),
        ] {
            *count = if is_added { *count + usize::from(counts) } else { *count - usize::from(counts) };
        }
    }

    pub(super) fn seat_of(&self, player: PlayerId) -> Option<SeatNumber> {
        self.by_player.get(&player).copied()
    }

    /// The people who are connected, the longest seated first.
    pub(super) fn present(&self) -> impl ExactSizeIterator<Item = SeatNumber> {
        self.present.iter().map(|&(_, number)| number)
    }

    /// When the first of those who went away after this moment did.
    pub(super) fn first_away_after(&self, moment: Moment) -> Option<Moment> {
        let later = (Bound::Excluded((moment, SeatNumber::MAX)), Bound::Unbounded);
        self.away.range(later).next().map(|&(since, _)| since)
    }

    pub(super) fn leaving(&self) -> impl Iterator<Item = SeatNumber> {
        self.leaving.iter().copied()
    }

    pub(super) fn automatic(&self) -> impl Iterator<Item = SeatNumber> {
        self.automatic.iter().copied()
    }

    /// Whether there are people, all of whom have sat down since the last match.
    pub(super) fn has_only_newcomers(&self) -> bool {
        self.newcomers > 0 && self.newcomers == self.people
    }
}
