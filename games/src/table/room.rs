//! The state that every table has whatever its game, and the facts that change it.

use super::Closure;
use std::collections::BTreeMap;

use cardroom_protocol::{
    Autopilot, Chips, Departure, Drill, Name, PlayerId, PlayerSeed, SeatNumber, Stage, TableCode, TableRules,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::roll::{Marks, Roll};
use super::seat::Wish;
use super::{Account, Score, Seat};
use crate::Moment;
use crate::fair::{MOST_SEEDS, Secret};

#[derive(Serialize, Deserialize)]
pub(crate) struct Room {
    pub(super) code: TableCode,
    pub(super) preset: String,
    pub(super) private: bool,
    pub(super) stacked: bool,
    pub(super) drill: Option<Drill>,
    /// None at a standing table.
    pub(super) creator: Option<PlayerId>,
    pub(super) creator_present: bool,
    pub(super) locked: bool,
    /// Nobody may enter, even to watch.
    pub(super) closed: Option<Closure>,
    pub(super) seq: u64,
    pub(super) round: u64,
    pub(super) seats: BTreeMap<SeatNumber, Seat>,
    /// None only within the step that ends a round.
    pub(super) deal: Option<Deal>,
    /// Present if the game is played as matches.
    pub(super) stage: Option<Stage>,
    /// How many began the latest match.
    pub(super) match_size: usize,
    #[serde(skip)]
    pub(super) roll: Roll,
    /// Rises whenever a name, a bank or a total changes.
    #[serde(skip)]
    pub(super) ledger_edits: u64,
}

/// The randomness of the round in play, or between rounds of the next.
#[derive(Serialize, Deserialize)]
pub(super) struct Deal {
    pub secret: Secret,
    pub commit: String,
    pub in_play: Option<InPlay>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct InPlay {
    pub seeds: Vec<PlayerSeed>,
    pub words_used: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact {
    Seated(SeatNumber, Box<Account>),
    Leaving(SeatNumber, Departure),
    Vacated(SeatNumber),
    Away(SeatNumber, Moment),
    /// Connected again, and no longer leaving.
    Back(SeatNumber),
    CreatorPresent(bool),
    Renamed(SeatNumber, Name),
    SatOut(SeatNumber, Moment),
    TimedOut(SeatNumber),
    Moved(SeatNumber),
    Asked(SeatNumber),
    AskedAll,
    Bank(SeatNumber, Chips),
    Bought(SeatNumber, Chips),
    Restarted(SeatNumber, Chips),
    Autopilot(SeatNumber, Option<Autopilot>),
    Locked(bool),
    Closed(Option<Closure>),
    Seeded(SeatNumber, PlayerSeed),
    Committed(Secret, String),
    RoundBegan,
    /// How many words of the round's stream are used up.
    Drew(u32),
    RoundEnded(Vec<Score>),
    MatchBegan,
    MatchEnded,
    Ready(SeatNumber),
    /// Too few of the last match are left for a rematch, so the table waits to fill again.
    Reopened,
    /// The game's own fact.
    Game(Box<RawValue>),
}

impl Room {
    pub(super) fn apply(&mut self, fact: Fact) {
        self.ledger_edits += u64::from(matches!(
            fact,
            Fact::Renamed(..) | Fact::Bank(..) | Fact::Bought(..) | Fact::Restarted(..) | Fact::RoundEnded(_)
        ));
        match fact {
            Fact::Seated(number, account) => {
                let wish = (self.stage == Some(Stage::Over)).then_some(Wish::Newcomer);
                self.put(number, Seat { wish, ..Seat::new(*account, self.seq) });
            }
            Fact::Leaving(seat, why) => self.amend(seat, |seat| seat.leaving = Some(why)),
            Fact::Vacated(seat) => drop(self.take(seat)),
            Fact::Away(seat, since) => self.amend(seat, |seat| seat.away_since = Some(since)),
            Fact::Back(seat) => self.amend(seat, |seat| (seat.away_since, seat.leaving) = (None, None)),
            Fact::CreatorPresent(present) => self.creator_present = present,
            Fact::Renamed(number, name) => {
                let mut seat = self.take(number);
                seat.account.name = name;
                self.put(number, seat);
            }
            Fact::SatOut(seat, since) => self.amend(seat, |seat| seat.sitting_out_since = Some(since)),
            Fact::TimedOut(seat) => {
                let seat = self.seat_mut(seat);
                seat.time_outs_running = seat.time_outs_running.saturating_add(1);
                seat.account.prompt += 1;
            }
            Fact::Moved(seat) => self.amend(seat, |seat| {
                (seat.time_outs_running, seat.sitting_out_since) = (0, None);
                seat.account.prompt += 1;
            }),
            Fact::AskedAll => self.ask_all(),
            Fact::Asked(seat) => self.seat_mut(seat).account.prompt += 1,
            Fact::Bank(seat, bank) => self.seat_mut(seat).account.bank = bank,
            Fact::Bought(seat, amount) => self.seat_mut(seat).account.buy(amount),
            Fact::Restarted(seat, bank) => self.seat_mut(seat).account.restart(bank),
            Fact::Autopilot(seat, autopilot) => self.amend(seat, |seat| seat.autopilot = autopilot),
            Fact::Locked(locked) => self.locked = locked,
            Fact::Closed(closed) => self.closed = closed,
            Fact::Seeded(seat, seed) => self.seat_mut(seat).seed = Some(seed),
            Fact::Committed(secret, commit) => self.deal = Some(Deal { secret, commit, in_play: None }),
            Fact::RoundBegan => self.begin_round(),
            Fact::Drew(words) => {
                let in_play = self.deal.as_mut().and_then(|deal| deal.in_play.as_mut());
                in_play.expect("draws belong to a round").words_used = words;
            }
            Fact::RoundEnded(scores) => self.end_round(&scores),
            Fact::MatchBegan => self.reach(Stage::UnderWay),
            Fact::MatchEnded => self.reach(Stage::Over),
            Fact::Reopened => self.reach(Stage::Waiting),
            Fact::Ready(seat) => self.amend(seat, |seat| seat.wish = Some(Wish::Rematch)),
            Fact::Game(_) => unreachable!("a game applies its own facts"),
        }
    }

    fn begin_round(&mut self) {
        let mut seeds: Vec<_> = self.seats.values_mut().filter_map(|seat| seat.seed.take()).collect();
        seeds.truncate(MOST_SEEDS);
        self.round += 1;
        let deal = self.deal.as_mut().expect("a round is committed to before it begins");
        deal.in_play = Some(InPlay { seeds, words_used: 0 });
    }

    fn end_round(&mut self, scores: &[Score]) {
        for score in scores {
            self.seat_mut(score.seat).account.score(score);
        }
        // Everyone is asked afresh, so that no move meant for this round lands in the next.
        self.ask_all();
        self.deal = None;
    }

    fn ask_all(&mut self) {
        self.seats.values_mut().for_each(|seat| seat.account.prompt += 1);
    }

    fn reach(&mut self, stage: Stage) {
        self.stage = Some(stage);
        if stage == Stage::UnderWay {
            self.match_size = self.seats.len();
        }
        let wishing = self.seats().filter(|(_, seat)| seat.wish.is_some()).map(|(number, _)| number);
        wishing.collect::<Vec<_>>().into_iter().for_each(|seat| self.amend(seat, |seat| seat.wish = None));
        self.ask_all();
    }

    fn put(&mut self, number: SeatNumber, seat: Seat) {
        self.roll.enter(number, &seat);
        self.seats.insert(number, seat);
    }

    fn take(&mut self, number: SeatNumber) -> Seat {
        let seat = self.seats.remove(&number).expect("the seat is occupied");
        self.roll.strike_off(number, &seat);
        seat
    }

    fn amend(&mut self, number: SeatNumber, change: impl FnOnce(&mut Seat)) {
        let seat = self.seat_mut(number);
        let before = Marks::of(seat);
        change(seat);
        let after = Marks::of(seat);
        self.roll.amend(number, before, after);
    }

    /// For a room that has just been read from a snapshot.
    pub(super) fn call_roll(&mut self) {
        self.seats.iter().for_each(|(&number, seat)| self.roll.enter(number, seat));
    }

    pub(crate) fn occupant(&self, seat: SeatNumber) -> Option<&Seat> {
        self.seats.get(&seat)
    }

    pub(crate) fn seat(&self, seat: SeatNumber) -> &Seat {
        self.seats.get(&seat).expect("the seat is occupied")
    }

    /// For changes that the roll need not know of.
    fn seat_mut(&mut self, seat: SeatNumber) -> &mut Seat {
        self.seats.get_mut(&seat).expect("the seat is occupied")
    }

    /// The occupied seats, in order.
    pub(crate) fn seats(&self) -> impl ExactSizeIterator<Item = (SeatNumber, &Seat)> {
        self.seats.iter().map(|(&number, seat)| (number, seat))
    }

    /// The seat that this player plays from.
    pub(super) fn seat_of(&self, player: PlayerId) -> Option<SeatNumber> {
        self.seat_kept_for(player).filter(|&seat| !self.seat(seat).is_leaving())
    }

    /// Their seat, even if they have left it with a hand still to be settled.
    pub(super) fn seat_kept_for(&self, player: PlayerId) -> Option<SeatNumber> {
        self.roll.seat_of(player)
    }

    /// The seats that are not bots'.
    pub(super) fn people(&self) -> impl Iterator<Item = &Seat> {
        self.seats.values().filter(|seat| !seat.is_bot())
    }

    /// How many people are seated and connected.
    pub(crate) fn present(&self) -> usize {
        self.roll.present().len()
    }

    /// Whether a match waits for this seat. Sitting out spares others a wait, so with nobody to spare it does nothing.
    pub(crate) fn awaits(&self, seat: SeatNumber, now: Moment) -> bool {
        let seat = self.seat(seat);
        seat.is_waited_for(now) || (seat.is_present() && self.roll.people_active() == 0)
    }

    /// Whether every person has left, but for seats that the game still holds.
    pub(crate) fn is_forsaken(&self) -> bool {
        self.roll.people() == self.roll.people_leaving()
    }

    pub(crate) fn free_seats(&self, rules: &TableRules) -> u32 {
        rules.seats - self.seats.len() as u32
    }

    pub(crate) fn rematches_asked(&self) -> usize {
        self.roll.rematches_asked()
    }

    pub(crate) fn stage(&self) -> Option<Stage> {
        self.stage
    }

    /// Why there is no move to make between matches.
    pub(crate) fn no_match(&self) -> &'static str {
        match self.stage {
            Some(Stage::Over) => "The match is over. To ask for a rematch: again",
            _ => "The match has not started. It starts when the seats are full, or when the host says start.",
        }
    }

    /// Whether someone else now has the seat that this player had.
    pub(crate) fn has_successor(&self, seat: SeatNumber, player: PlayerId) -> bool {
        self.occupant(seat).is_some_and(|occupant| occupant.account.player != player)
    }

    pub(super) fn is_in_match(&self) -> bool {
        self.stage == Some(Stage::UnderWay)
    }

    /// A number for this seat and round that no player can know, and that tells nothing of the draws.
    pub(crate) fn salt(&self, seat: SeatNumber) -> u64 {
        self.deal.as_ref().map_or(0, |deal| deal.secret.salt(seat))
    }

    pub(super) fn is_in_round(&self) -> bool {
        self.deal.as_ref().is_some_and(|deal| deal.in_play.is_some())
    }
}
