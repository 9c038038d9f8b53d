//! The state that every table has whatever its game, and the facts that change it.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::{
    Autopilot, Chips, Departure, Drill, Name, PlayerId, PlayerSeed, SeatNumber, Style, TableCode,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Account, Score};
use crate::Moment;
use crate::fair::{MOST_SEEDS, Secret};

/// How long a disconnected player is waited for.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);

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
    pub(super) seq: u64,
    pub(super) round: u64,
    pub(super) seats: BTreeMap<SeatNumber, Seat>,
    /// None only within the step that ends a round.
    pub(super) deal: Option<Deal>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Seat {
    pub account: Account,
    /// Orders the seats by how long they have been held.
    pub(super) taken_at_seq: u64,
    pub(super) away_since: Option<Moment>,
    pub(super) sitting_out_since: Option<Moment>,
    pub(super) time_outs_running: u8,
    /// The player has gone, and the seat is freed as soon as the game lets go of it.
    pub(super) leaving: Option<Departure>,
    pub(super) autopilot: Option<Autopilot>,
    seed: Option<PlayerSeed>,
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
    Bank(SeatNumber, Chips),
    Bought(SeatNumber, Chips),
    Restarted(SeatNumber, Chips),
    Autopilot(SeatNumber, Option<Autopilot>),
    Locked(bool),
    Seeded(SeatNumber, PlayerSeed),
    Committed(Secret, String),
    RoundBegan,
    /// How many words of the round's stream are used up.
    Drew(u32),
    RoundEnded(Vec<Score>),
    /// The game's own fact.
    Game(Box<RawValue>),
}

impl Room {
    pub(super) fn apply(&mut self, fact: Fact) {
        match fact {
            Fact::Seated(seat, account) => {
                self.seats.insert(seat, Seat::new(*account, self.seq));
            }
            Fact::Leaving(seat, why) => self.seat_mut(seat).leaving = Some(why),
            Fact::Vacated(seat) => {
                self.seats.remove(&seat);
            }
            Fact::Away(seat, since) => self.seat_mut(seat).away_since = Some(since),
            Fact::Back(seat) => {
                let seat = self.seat_mut(seat);
                (seat.away_since, seat.leaving) = (None, None);
            }
            Fact::CreatorPresent(present) => self.creator_present = present,
            Fact::Renamed(seat, name) => self.seat_mut(seat).account.name = name,
            Fact::SatOut(seat, since) => self.seat_mut(seat).sitting_out_since = Some(since),
            Fact::TimedOut(seat) => {
                let seat = self.seat_mut(seat);
                seat.time_outs_running = seat.time_outs_running.saturating_add(1);
                seat.account.prompt += 1;
            }
            Fact::Moved(seat) => {
                let seat = self.seat_mut(seat);
                (seat.time_outs_running, seat.sitting_out_since) = (0, None);
                seat.account.prompt += 1;
            }
            Fact::Asked(seat) => self.seat_mut(seat).account.prompt += 1,
            Fact::Bank(seat, bank) => self.seat_mut(seat).account.bank = bank,
            Fact::Bought(seat, amount) => self.seat_mut(seat).account.buy(amount),
            Fact::Restarted(seat, bank) => self.seat_mut(seat).account.restart(bank),
            Fact::Autopilot(seat, autopilot) => self.seat_mut(seat).autopilot = autopilot,
            Fact::Locked(locked) => self.locked = locked,
            Fact::Seeded(seat, seed) => self.seat_mut(seat).seed = Some(seed),
            Fact::Committed(secret, commit) => self.deal = Some(Deal { secret, commit, in_play: None }),
            Fact::RoundBegan => self.begin_round(),
            Fact::Drew(words) => {
                let in_play = self.deal.as_mut().and_then(|deal| deal.in_play.as_mut());
                in_play.expect("draws belong to a round").words_used = words;
            }
            Fact::RoundEnded(scores) => self.end_round(&scores),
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
        for seat in self.seats.values_mut() {
            seat.account.prompt += 1;
        }
        self.deal = None;
    }

    pub(crate) fn seat(&self, seat: SeatNumber) -> &Seat {
        self.seats.get(&seat).expect("the seat is occupied")
    }

    fn seat_mut(&mut self, seat: SeatNumber) -> &mut Seat {
        self.seats.get_mut(&seat).expect("the seat is occupied")
    }

    /// The occupied seats, in order.
    pub(crate) fn seats(&self) -> impl Iterator<Item = (SeatNumber, &Seat)> {
        self.seats.iter().map(|(&number, seat)| (number, seat))
    }

    /// The seat that this player plays from.
    pub(super) fn seat_of(&self, player: PlayerId) -> Option<SeatNumber> {
        self.seat_kept_for(player).filter(|&seat| !self.seat(seat).is_leaving())
    }

    /// Their seat, even if they have left it with a hand still to be settled.
    pub(super) fn seat_kept_for(&self, player: PlayerId) -> Option<SeatNumber> {
        self.seats().find(|(_, seat)| seat.account.player == player).map(|(number, _)| number)
    }

    /// The seats that are not bots'.
    pub(super) fn people(&self) -> impl Iterator<Item = &Seat> {
        self.seats.values().filter(|seat| !seat.is_bot())
    }

    /// How many people are seated and connected.
    pub(crate) fn present(&self) -> usize {
        self.people().filter(|seat| seat.is_present()).count()
    }

    pub(super) fn is_in_round(&self) -> bool {
        self.deal.as_ref().is_some_and(|deal| deal.in_play.is_some())
    }
}

impl Seat {
    fn new(account: Account, seq: u64) -> Self {
        Self {
            account,
            taken_at_seq: seq,
            away_since: None,
            sitting_out_since: None,
            time_outs_running: 0,
            leaving: None,
            autopilot: None,
            seed: None,
        }
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.account.bot.is_some()
    }

    /// How this seat plays, if it plays by itself.
    pub(super) fn style(&self) -> Option<Style> {
        self.account.bot.or(self.autopilot.map(|autopilot| autopilot.style))
    }

    pub(super) fn is_present(&self) -> bool {
        self.away_since.is_none() && self.leaving.is_none()
    }

    pub(crate) fn is_leaving(&self) -> bool {
        self.leaving.is_some()
    }

    /// Whether others wait for this player's bet.
    pub(crate) fn is_waited_for(&self, now: Moment) -> bool {
        let is_near = self.away_since.is_none_or(|since| now.since(since) < PATIENCE);
        is_near && self.sitting_out_since.is_none() && self.leaving.is_none()
    }
}
