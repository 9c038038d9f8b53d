//! A match from its secret to its ranking.

use std::time::Duration;

use cardroom_protocol::cows_and_bulls::{ArenaEvent, ArenaMove, Digits};
use cardroom_protocol::{Chips, Command, Drawn, GameKind, Refusal, Rules, SeatNumber, TableRules};

use super::record::Record;
use super::{Arena, ENTRY, Fact, Finisher, Match, Stopwatch, Try, rules};
use crate::Moment;
use crate::table::{Banking, Entry, Game, Journalled, Placed, Question, Score, Step, TableState};

impl Game for Arena {
    fn entry(&self) -> &'static Entry {
        &ENTRY
    }

    fn rules(&self) -> Rules {
        Rules::CowsAndBulls(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn host_starts(&self) -> bool {
        self.rules.host_starts
    }

    fn banking(&self) -> Option<Banking> {
        None
    }

    fn explain(&self) -> Vec<String> {
        rules::explain(&self.rules)
    }

    fn source(&self) -> String {
        rules::secrets(&self.rules).to_string()
    }

    fn places(&self) -> Vec<(SeatNumber, u32)> {
        self.current.as_ref().map(Match::places).unwrap_or_default()
    }

    fn begin_match(&mut self, step: &mut Step) {
        step.begin_round();
        let secret = self.stack.front().copied().or_else(|| {
            Digits::all(self.rules.leading_zero).nth(step.pick(rules::secrets(&self.rules)) as usize)
        });
        let seats = step.table().seats().map(|(number, _)| number).collect();
        self.record(step, Fact::Began(secret.expect("a draw is below the number of secrets"), seats));
        self.announce_turn(step);
    }

    /// A player who stops it while a rival could still pass them gives up their place.
    fn stop_match(&mut self, step: &mut Step, by: Option<SeatNumber>) {
        let (current, turn_ms) = (self.current(), self.turn_ms(step.now));
        let rivals = || current.searching().filter(|&seat| !step.table().seat(seat).is_leaving());
        let forfeiter = by.filter(|&by| rivals().any(|rival| current.could_pass(rival, by, turn_ms)));
        self.record(step, Fact::TurnEnded(turn_ms));
        self.end_match(step, forfeiter);
    }

    fn void_round(&mut self, step: &mut Step) {
        self.record(step, Fact::Voided);
        step.await_new_match();
    }

    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match ArenaMove::of(command) {
            Some(&ArenaMove::Guess { digits }) => self.guess(step, seat, digits),
            None => Err(Refusal::not_allowed("That is not a move in Cows & Bulls, which has only guess.")),
        }
    }

    fn advance(&mut self, step: &mut Step) {
        if self.live().is_none() {
            return;
        }
        let so_far = self.turn_so_far(step.now);
        self.stopwatch = if step.table().clocks_run() {
            Stopwatch::RunningSince(step.now - so_far)
        } else {
            Stopwatch::StoppedAt(so_far)
        };
        if self.is_decided(step.table()) || self.is_turn_done(step.table(), step.now) {
            self.resume(step);
        }
    }

    fn time_out(&mut self, step: &mut Step, seat: SeatNumber) {
        self.record(step, Fact::Missed(seat));
    }

    /// Ends the turn.
    fn resume(&mut self, step: &mut Step) {
        self.record(step, Fact::TurnEnded(self.turn_ms(step.now)));
        if self.current().turn == self.rules.turn_limit || self.is_decided(step.table()) {
            self.end_match(step, None);
        } else {
            self.record(step, Fact::TurnBegan);
            self.announce_turn(step);
        }
    }

    /// A finished match keeps its players' names, so there is nothing to forget.
    fn release(&mut self, _: &mut Step, _: SeatNumber) {}

    fn question(&self, table: &TableState, seat: SeatNumber, now: Moment) -> Option<Question> {
        (self.has_move(table, seat) && table.seat(seat).is_waited_for(now)).then_some(Question::Optional)
    }

    fn has_move(&self, _: &TableState, seat: SeatNumber) -> bool {
        self.live().is_some_and(|current| current.may_guess(seat))
    }

    fn is_abandoned(&self, table: &TableState) -> bool {
        let searching = self.live().into_iter().flat_map(Match::searching).map(|seat| table.seat(seat));
        let mut people = searching.filter(|seat| !seat.is_bot() && !seat.is_leaving()).peekable();
        people.peek().is_some() && people.all(|seat| !seat.is_present())
    }

    fn holds(&self, _: SeatNumber) -> bool {
        self.live().is_some()
    }

    fn stake(&self, _: SeatNumber) -> Chips {
        Chips::ZERO
    }

    fn silence(&self, seat: Option<SeatNumber>) -> Option<&'static str> {
        let current = self.live()?;
        // Whoever has found the secret can come back as a watcher under another name.
        let Some(seat) = seat else { return Some("Watchers cannot chat until the match ends.") };
        let has_found = current.searchers.get(&seat)?.has_found();
        has_found
            .then_some("You know the secret, so you cannot chat or change your name until the match ends.")
    }
}

impl Arena {
    fn current(&self) -> &Match {
        self.current.as_ref().expect("a match has begun")
    }

    fn announce_turn(&mut self, step: &mut Step) {
        self.stopwatch = Stopwatch::RunningSince(step.now);
        step.ask_all();
        step.tell(ArenaEvent::Turn { turn: self.current().turn });
    }

    fn guess(&mut self, step: &mut Step, seat: SeatNumber, digits: Digits) -> Result<(), Refusal> {
        let current = self.live().ok_or_else(|| Refusal::not_allowed(step.table().no_match()))?;
        if !current.may_guess(seat) {
            return Err(Refusal::not_allowed(if current.searchers[&seat].has_found() {
                "You have found the secret. The match ends when the others are done."
            } else {
                "You have had your guess in this turn. The next begins when the others have had theirs."
            }));
        }
        let (clue, turn) = (rules::check(&self.rules, digits)?.clue(current.secret), current.turn);
        self.record(step, Fact::Guessed(seat, Try(digits, clue.bulls, clue.cows), self.turn_ms(step.now)));
        step.tell(ArenaEvent::Clue { seat, turn, clue });
        Ok(())
    }

    fn turn_so_far(&self, now: Moment) -> Duration {
        match self.stopwatch {
            Stopwatch::Unset => Duration::from_millis(self.current().latest_guess_ms),
            Stopwatch::RunningSince(start) => now.since(start),
            Stopwatch::StoppedAt(so_far) => so_far,
        }
    }

    /// A turn that was interrupted gets its full time again, and nobody is charged more than a turn for that.
    fn turn_ms(&self, now: Moment) -> u64 {
        let longest = self.rules.table.turn_seconds.map_or(u64::MAX, |seconds| 1000 * u64::from(seconds));
        (self.turn_so_far(now).as_millis() as u64).min(longest)
    }

    /// Whether the turn ends before its time.
    ///
    /// Someone who is away or sitting out loses it only to spare a wait to a person who wants to guess again.
    fn is_turn_done(&self, table: &TableState, now: Moment) -> bool {
        let current = self.current();
        let wants_next_turn =
            |seat| !current.may_guess(seat) && table.seat(seat).is_present() && !table.seat(seat).is_bot();
        !current.to_guess().any(|seat| table.seat(seat).is_waited_for(now))
            && (current.to_guess().all(|seat| table.seat(seat).is_leaving())
                || current.searching().any(wants_next_turn))
    }

    fn is_decided(&self, table: &TableState) -> bool {
        table.is_forsaken() || self.current().searching().all(|seat| table.seat(seat).is_leaving())
    }

    fn end_match(&mut self, step: &mut Step, forfeiter: Option<SeatNumber>) {
        let ranking = rank(self.current(), step.table(), forfeiter);
        let score = |(place, finisher): (usize, &Finisher)| {
            let points = if finisher.scores { (ranking.len() - place) as u64 } else { 0 };
            Score::in_points(finisher.seat, Placed { won: place == 0 && finisher.scores, points })
        };
        let scores = ranking.iter().enumerate().map(score).collect();
        self.record(step, Fact::Over(ranking));
        let current = self.current();
        let drawn =
            Drawn::Secret { leading_zero: self.rules.leading_zero, secret: current.secret.to_string() };
        step.end_round(GameKind::CowsAndBulls, scores, drawn, |players| Record::of(current, players));
        step.end_match(current.winner().map(|winner| winner.seat).into_iter().collect());
    }
}

/// Whoever left without the secret comes last. Whoever found it keeps their place, even if they were kicked.
fn rank(current: &Match, table: &TableState, forfeiter: Option<SeatNumber>) -> Vec<Finisher> {
    let finisher = |number| {
        let seat = table.seat(number);
        let scores = current.searchers[&number].has_found() && Some(number) != forfeiter;
        Finisher { seat: number, player: seat.account.player, name: seat.account.name.clone(), scores }
    };
    let mut ranking: Vec<_> = current.leaders_first().map(finisher).collect();
    let has_given_up = |seat| table.seat(seat).is_leaving() || Some(seat) == forfeiter;
    ranking.sort_by_key(|finisher| !finisher.scores && has_given_up(finisher.seat));
    ranking
}
