//! The facts that change what every table has, and how each is applied.

use cardroom_protocol::{Chips, Departure, Name, PlayerId, PlayerSeed, SeatNumber, Stage, TableName};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{
    Account, Assignment, AutopilotSetting, Closure, CountTest, Deal, Decision, Direction, InPlay,
    KickedPlayer, Marks, MatchIntent, Occupant, Progress, Ranking, RestorePoint, Score, Seat, SeatResult,
    Skill, TableState, VoidedRound,
};
use crate::Moment;
use crate::fair::{MOST_SEEDS, ServerSeed};
use crate::stored::StoredCounting;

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
    /// Its player moved, or sat down, then.
    Active(SeatNumber, Moment),
    Asked(SeatNumber),
    AskedAll,
    Bank(SeatNumber, Chips),
    Bought(SeatNumber, Chips),
    Restarted(SeatNumber, Chips),
    Autopilot(SeatNumber, Option<AutopilotSetting>),
    /// The autopilot that was just switched on waits for its player's screen.
    Paced(SeatNumber),
    /// How the `counter` that was just seated or switched on plays.
    Counts(SeatNumber, Box<StoredCounting>),
    Tested(PlayerId, Option<CountTest>),
    Locked(bool),
    Named(Option<TableName>),
    Kicked(KickedPlayer),
    Unkicked(PlayerId),
    Closed(Option<Closure>),
    Seeded(SeatNumber, PlayerSeed),
    Committed(ServerSeed, String),
    RoundBegan,
    /// How many words of the round's stream are used up.
    Drew(u32),
    RoundEnded(Vec<Score>),
    /// The round in play has no result, and this seat has its stake back.
    Voided(SeatNumber, Chips),
    /// The voided round leaves its number to the next.
    NumberFreed,
    /// The store was put back to a backup, so every seed that was given or committed to is dropped.
    Restored(u64, Option<RestorePoint>),
    MatchBegan,
    MatchBeganAt(Moment),
    /// Cannot afford to play on in a match of fixed length.
    Out(SeatNumber),
    /// The result of a match of fixed length.
    Ranked(Ranking),
    MatchEnded,
    Ready(SeatNumber),
    /// Too few of the last match are left for a rematch, so the table waits to fill again.
    Reopened,
    /// These five happen only at a tournament's table.
    Directed(Direction),
    Reassigned(Occupant),
    Decided(Box<Decision>),
    Graded(Vec<Skill>),
    Result(Vec<SeatResult>),
    /// The game's own fact.
    Game(Box<RawValue>),
}

impl TableState {
    pub(super) fn apply(&mut self, fact: Fact) {
        self.ledger_edits += u64::from(matches!(
            fact,
            Fact::Renamed(..)
                | Fact::Reassigned(_)
                | Fact::Bank(..)
                | Fact::Bought(..)
                | Fact::Restarted(..)
                | Fact::RoundEnded(_)
        ));
        match fact {
            Fact::Seated(number, account) => {
                let wish = (self.stage == Some(Stage::Over)).then_some(MatchIntent::Newcomer);
                self.unkicked.remove(&account.player);
                self.put(number, Seat { wish, ..Seat::new(*account, self.seq) });
            }
            Fact::Leaving(seat, why) => self.amend(seat, |seat| seat.leaving = Some(why)),
            Fact::Vacated(seat) => {
                let player = self.take(seat).account.player;
                self.watchers.relist(&self.index, player);
            }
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
                let round = self.is_in_round().then_some(self.round);
                let seat = self.seat_mut(seat);
                seat.timed_out_in = round;
                seat.time_outs_running = seat.time_outs_running.saturating_add(1);
                seat.account.prompt += 1;
            }
            Fact::Moved(seat) => self.amend(seat, |seat| {
                (seat.time_outs_running, seat.sitting_out_since, seat.voided) = (0, None, None);
                seat.timed_out_in = None;
                seat.account.prompt += 1;
            }),
            Fact::Active(seat, moment) => self.seat_mut(seat).active_at = Some(moment),
            Fact::AskedAll => self.ask_all(),
            Fact::Asked(seat) => self.seat_mut(seat).account.prompt += 1,
            Fact::Bank(seat, bank) => self.seat_mut(seat).account.bank = bank,
            Fact::Bought(seat, amount) => self.seat_mut(seat).account.buy(amount),
            Fact::Restarted(seat, bank) => self.seat_mut(seat).account.restart(bank),
            Fact::Autopilot(seat, autopilot) => self.amend(seat, |seat| {
                (seat.autopilot, seat.is_paced, seat.counting) = (autopilot, false, None)
            }),
            Fact::Paced(seat) => self.seat_mut(seat).is_paced = true,
            Fact::Counts(seat, counting) => self.seat_mut(seat).counting = Some(counting),
            Fact::Tested(player, Some(test)) => drop(self.tests.insert(player, test)),
            Fact::Tested(player, None) => drop(self.tests.remove(&player)),
            Fact::Locked(locked) => self.locked = locked,
            Fact::Named(name) => self.name = name,
            Fact::Kicked(person) => {
                self.unkicked.remove(&person.player);
                self.kicked.push(person);
            }
            Fact::Unkicked(player) => self.unkick(player),
            Fact::Closed(closed) => self.closed = closed,
            Fact::Seeded(seat, seed) => self.seat_mut(seat).seed = Some(seed),
            Fact::Committed(secret, commit) => self.deal = Some(Deal { secret, commit, in_play: None }),
            Fact::RoundBegan => self.begin_round(),
            Fact::Drew(words) => {
                let in_play = self.deal.as_mut().and_then(|deal| deal.in_play.as_mut());
                in_play.expect("draws belong to a round").words_used = words;
            }
            Fact::RoundEnded(scores) => self.end_round(&scores),
            Fact::Voided(seat, returned) => {
                self.seat_mut(seat).voided = Some(VoidedRound { round: self.round, returned });
            }
            Fact::NumberFreed => self.round -= 1,
            Fact::Restored(id, restored) => {
                (self.restore_id, self.restored, self.deal) = (Some(id), restored, None);
                self.seats.values_mut().for_each(|seat| seat.seed = None);
                self.tests.clear();
            }
            Fact::MatchBeganAt(moment) => self.match_began_at = Some(moment),
            Fact::MatchBegan => self.reach(Stage::UnderWay),
            Fact::Out(seat) => drop(self.progress_mut().out.insert(seat)),
            Fact::Ranked(ranking) => {
                let progress = self.progress_mut();
                *progress = Progress { ranking, ..Progress::new(progress.rounds) };
            }
            Fact::MatchEnded => self.reach(Stage::Over),
            Fact::Reopened => self.reach(Stage::Waiting),
            Fact::Ready(seat) => self.amend(seat, |seat| seat.wish = Some(MatchIntent::Rematch)),
            Fact::Directed(direction) => self.assignment_mut().direction = direction,
            Fact::Reassigned(occupant) => self.reassign(occupant),
            Fact::Decided(decision) => self.assignment_mut().grading.waiting.push_back(*decision),
            Fact::Graded(marks) => self.assignment_mut().grading.add(marks),
            Fact::Result(result) => self.assignment_mut().result = result,
            Fact::Game(_) => unreachable!("a game applies its own facts"),
        }
    }

    /// A seat that a round or match still holds for them is theirs again.
    fn unkick(&mut self, player: PlayerId) {
        self.kicked.retain(|kicked| kicked.player != player);
        self.unkicked.insert(player);
        if let Some(seat) = self.seat_kept_for(player).filter(|&seat| self.seat(seat).is_kicked()) {
            self.amend(seat, |seat| seat.leaving = None);
        }
    }

    fn begin_round(&mut self) {
        let mut seeds: Vec<_> = self.seats.values_mut().filter_map(|seat| seat.seed.take()).collect();
        seeds.extend(self.duplicate().into_iter().flat_map(|deal| deal.seeds.clone()));
        seeds.truncate(MOST_SEEDS);
        self.round += 1;
        let deal = self.deal.as_mut().expect("a round is committed to before it begins");
        deal.in_play = Some(InPlay { seeds, words_used: 0 });
    }

    fn end_round(&mut self, scores: &[Score]) {
        let round = self.round;
        for score in scores {
            self.seat_mut(score.seat).account.score(round, score);
        }
        if let Some(progress) = &mut self.progress {
            progress.count_round(scores);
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
        if let Some(progress) = self.progress.as_mut().filter(|_| stage != Stage::Over) {
            *progress = Progress::new(progress.rounds);
        }
        if stage == Stage::UnderWay {
            self.match_size = self.seats.len();
        }
        let wishing = self.seats_where(|seat| seat.wish.is_some());
        wishing.into_iter().for_each(|seat| self.amend(seat, |seat| seat.wish = None));
        self.ask_all();
    }

    fn reassign(&mut self, Occupant { seat: number, player, name, is_barred }: Occupant) {
        let mut seat = self.take(number);
        (seat.account.player, seat.account.name) = (player, name);
        self.put(number, seat);
        let barred = &mut self.assignment_mut().barred;
        let _ = if is_barred { barred.insert(player) } else { barred.remove(&player) };
    }

    fn assignment_mut(&mut self) -> &mut Assignment {
        self.assignment.as_mut().expect("the table is in a tournament")
    }

    fn progress_mut(&mut self) -> &mut Progress {
        self.progress.as_mut().expect("the match is of fixed length")
    }

    fn put(&mut self, number: SeatNumber, seat: Seat) {
        self.index.enter(number, &seat);
        self.watchers.make_way_for(&self.index, seat.account.player, &seat.account.name);
        self.seats.insert(number, Box::new(seat));
    }

    fn take(&mut self, number: SeatNumber) -> Seat {
        let seat = *self.seats.remove(&number).expect("the seat is occupied");
        self.index.remove(number, &seat);
        seat
    }

    fn amend(&mut self, number: SeatNumber, change: impl FnOnce(&mut Seat)) {
        let seat = self.seat_mut(number);
        let before = Marks::of(seat);
        change(seat);
        let after = Marks::of(seat);
        self.index.amend(number, before, after);
    }

    /// For changes that the index need not know of.
    fn seat_mut(&mut self, seat: SeatNumber) -> &mut Seat {
        self.seats.get_mut(&seat).expect("the seat is occupied")
    }
}
