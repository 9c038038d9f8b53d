//! One match: the secret, each player's guesses, and the order that they stand in.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::cows_and_bulls::{Clue, Digits, Guess};
use cardroom_protocol::{Name, PlayerId, SeatNumber};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Match {
    pub secret: Digits,
    /// From 1.
    pub turn: u32,
    /// How far into this turn its latest guess came.
    pub latest_guess_ms: u64,
    /// How many have found the secret.
    pub found: u32,
    pub searchers: BTreeMap<SeatNumber, Searcher>,
    /// First to last. Empty until the match is over.
    pub ranking: Vec<Finisher>,
    #[serde(skip)]
    index: Index,
}

/// Lets a guess among thousands cost no more than one among a few.
#[derive(Default)]
struct Index {
    order: BTreeSet<(Progress, SeatNumber)>,
    searching: BTreeSet<SeatNumber>,
    to_guess: BTreeSet<SeatNumber>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Searcher {
    /// None for a turn that they missed.
    pub turns: Vec<Option<Try>>,
    pub time_ms: u64,
    /// How many had found the secret before they did.
    found_after: Option<u32>,
    /// From 1, once the match is over.
    pub rank: Option<u32>,
}

/// A guess, with its bulls and cows.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Try(pub Digits, pub u8, pub u8);

#[derive(Serialize, Deserialize)]
pub(crate) struct Finisher {
    pub seat: SeatNumber,
    pub player: PlayerId,
    pub name: Name,
    /// They found the secret, and did not give up their place.
    pub scores: bool,
}

/// Sorts the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Found { guesses: usize, time_ms: u64, after: u32 },
    Searching { best: Reverse<Option<Clue>> },
}

impl Searcher {
    pub(super) fn has_found(&self) -> bool {
        self.found_after.is_some()
    }

    pub(super) fn guesses(&self) -> impl Iterator<Item = Guess> {
        let guess = |&Try(digits, bulls, cows)| Guess { digits, clue: Clue { bulls, cows } };
        self.turns.iter().flatten().map(guess)
    }

    fn progress(&self) -> Progress {
        match self.found_after {
            Some(after) => Progress::Found { guesses: self.guesses().count(), time_ms: self.time_ms, after },
            None => Progress::Searching { best: Reverse(self.guesses().map(|guess| guess.clue).max()) },
        }
    }
}

impl Match {
    pub(super) fn new(secret: Digits, seats: Vec<SeatNumber>) -> Self {
        let searchers = seats.into_iter().map(|seat| (seat, Searcher::default())).collect();
        let (ranking, index) = Default::default();
        let mut current = Self { secret, turn: 1, latest_guess_ms: 0, found: 0, searchers, ranking, index };
        current.index();
        current
    }

    pub(super) fn index(&mut self) {
        self.index = Index::default();
        for (&seat, searcher) in &self.searchers {
            let has_played = searcher.turns.len() == self.turn as usize;
            self.index.order.insert((searcher.progress(), seat));
            self.index.searching.extend((!searcher.has_found()).then_some(seat));
            self.index.to_guess.extend((!searcher.has_found() && !has_played).then_some(seat));
        }
    }

    /// Uses up this seat's turn: with a guess that took this long, or with none.
    pub(super) fn play(&mut self, seat: SeatNumber, guess: Option<(Try, u64)>) {
        let searcher = self.searchers.get_mut(&seat).expect("everyone in a match is a searcher");
        self.index.order.remove(&(searcher.progress(), seat));
        searcher.turns.push(guess.map(|(tried, _)| tried));
        let time_ms = guess.map_or(0, |(_, time_ms)| time_ms);
        searcher.time_ms += time_ms;
        self.latest_guess_ms = self.latest_guess_ms.max(time_ms);
        if let Some((Try(_, 4, _), _)) = guess {
            searcher.found_after = Some(self.found);
            self.found += 1;
            self.index.searching.remove(&seat);
        }
        self.index.order.insert((searcher.progress(), seat));
        self.index.to_guess.remove(&seat);
    }

    /// Whoever made no guess is charged the whole turn.
    pub(super) fn close_turn(&mut self, length_ms: u64) {
        for searcher in self.searchers.values_mut().filter(|searcher| !searcher.has_found()) {
            searcher.turns.resize(self.turn as usize, None);
            if let Some(None) = searcher.turns.last() {
                searcher.time_ms += length_ms;
            }
        }
        self.index.to_guess.clear();
    }

    pub(super) fn open_turn(&mut self) {
        (self.turn, self.latest_guess_ms) = (self.turn + 1, 0);
        self.index.to_guess = self.index.searching.clone();
    }

    pub(super) fn finish(&mut self, ranking: Vec<Finisher>) {
        for (finisher, rank) in ranking.iter().zip(1..) {
            self.searchers.get_mut(&finisher.seat).expect("a finisher searched").rank = Some(rank);
        }
        self.ranking = ranking;
    }

    pub(super) fn winner(&self) -> Option<&Finisher> {
        self.ranking.first().filter(|first| first.scores)
    }

    pub(super) fn is_over(&self) -> bool {
        !self.ranking.is_empty()
    }

    pub(super) fn may_guess(&self, seat: SeatNumber) -> bool {
        self.index.to_guess.contains(&seat)
    }

    pub(super) fn to_guess(&self) -> impl ExactSizeIterator<Item = SeatNumber> {
        self.index.to_guess.iter().copied()
    }

    pub(super) fn searching(&self) -> impl Iterator<Item = SeatNumber> + Clone {
        self.index.searching.iter().copied()
    }

    /// Those who have found it, by guesses and time; then the rest, by their best clue.
    pub(super) fn leaders_first(&self) -> impl Iterator<Item = SeatNumber> {
        self.index.order.iter().map(|&(_, seat)| seat)
    }

    /// Each seat, and how many have done better. Only those who have not found it can tie.
    pub(super) fn places(&self) -> Vec<(SeatNumber, u32)> {
        let order = Vec::from_iter(&self.index.order);
        order
            .iter()
            .map(|&&(own, seat)| (seat, order.partition_point(|other| other.0 < own) as u32))
            .collect()
    }

    /// Whether this searcher's next guess could put them ahead of that finder, so far into the turn.
    ///
    /// One who let their latest turn pass is not trying.
    pub(super) fn could_pass(&self, searcher: SeatNumber, finder: SeatNumber, turn_ms: u64) -> bool {
        let Progress::Found { guesses, time_ms, .. } = self.searchers[&finder].progress() else {
            return false;
        };
        let rival = &self.searchers[&searcher];
        let least_ms = rival.time_ms + if self.may_guess(searcher) { turn_ms } else { 0 };
        !matches!(rival.turns.last(), Some(None))
            && (rival.guesses().count() + 1, least_ms) < (guesses, time_ms)
    }

    /// The part that this seat's present player took, who may have sat down since it ended.
    pub(super) fn part_of(&self, seat: SeatNumber, player: PlayerId) -> Option<&Searcher> {
        let is_theirs = |searcher: &&Searcher| {
            searcher.rank.is_none_or(|rank| self.ranking[rank as usize - 1].player == player)
        };
        self.searchers.get(&seat).filter(is_theirs)
    }
}
