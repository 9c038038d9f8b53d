//! Whose time is running, and when it runs out. A restored table times afresh.
//!
//! A question's time starts once and is shared by all who are asked, so no arrival or departure can prolong it.

use std::time::Duration;

use cardroom_protocol::{Chips, Event, SeatNumber, Stoppage};

use super::pacing::Pacing;
use crate::Moment;
use crate::table::handlers::{seating, tournament};
use crate::table::{Fact, Game, PATIENCE, Question, Step, TableState};

const TIME_OUTS_BEFORE_SITTING_OUT: u8 = 2;
const TURNS_BEFORE_ABANDONING: u32 = 2;

#[derive(Default)]
pub(crate) struct TurnTimer {
    /// When the open question first kept someone waiting.
    turn_began: Option<Moment>,
    /// When the game first had a step of its own to take.
    pause_began: Option<Moment>,
    /// Since when the open question has kept nobody waiting. Nobody times out meanwhile.
    suspended_at: Option<Moment>,
    /// Since when all who still have to play have been disconnected.
    abandoned_since: Option<Moment>,
    /// Since when nobody has been connected, or a tournament has been paused. Nothing falls due meanwhile.
    stopped_at: Option<Moment>,
    /// The open question's time has been given back after a stop.
    has_taken_up: bool,
    /// Nobody times out before this.
    grace_until: Moment,
    due: Deadlines,
}

#[derive(Default)]
struct Deadlines {
    time_outs: Vec<(SeatNumber, Moment)>,
    /// In a game that everyone plays at once.
    turn_ends: Option<Moment>,
    match_ends: Option<Moment>,
    /// When an absent player stops being waited for.
    patience_ends: Option<Moment>,
    pause_ends: Option<Moment>,
}

impl Deadlines {
    fn first_time_out(&self) -> Option<Moment> {
        self.time_outs.iter().map(|&(_, due)| due).min().or(self.turn_ends)
    }
}

impl TurnTimer {
    pub(crate) fn grant_grace(&mut self, now: Moment) {
        self.grace_until = self.grace_until.max(now + PATIENCE);
    }

    fn running(&self) -> Option<&Deadlines> {
        self.stopped_at.is_none().then_some(&self.due)
    }

    pub(crate) fn next(&self) -> Option<Moment> {
        let due = self.running()?;
        [due.first_time_out(), due.match_ends, due.patience_ends, due.pause_ends].into_iter().flatten().min()
    }

    /// This seat's own deadline if it has one, or else the first that anyone has.
    pub(crate) fn shown_to(&self, viewer: Option<SeatNumber>) -> Option<Moment> {
        let due = self.running()?;
        let own = due.time_outs.iter().find(|&&(seat, _)| Some(seat) == viewer);
        own.map(|&(_, due)| due).or_else(|| due.first_time_out())
    }

    /// Does what is due.
    pub(crate) fn run_due(&self, step: &mut Step, game: &mut dyn Game) {
        let (Some(due), now) = (self.running(), step.now) else { return };
        let has_come = |moment: Option<Moment>| moment.is_some_and(|moment| moment <= now);
        if has_come(due.match_ends) {
            step.tell(Event::MatchStopped { why: Stoppage::Abandoned });
            return game.stop_match(step, None);
        }
        if has_come(due.pause_ends) {
            return game.resume(step);
        }
        if has_come(due.turn_ends) {
            for seat in step.table().seats.keys().copied().collect::<Vec<_>>() {
                time_out(step, game, seat);
            }
            return game.resume(step);
        }
        for &(seat, _) in due.time_outs.iter().filter(|&&(_, due)| due <= now) {
            time_out(step, game, seat);
        }
    }

    /// Works out every deadline from the table as it now is.
    pub(crate) fn retime(&mut self, table: &TableState, game: &dyn Game, pacing: &Pacing, now: Moment) {
        self.follow_attendance(table, now);
        self.due.time_outs.clear();
        if game.format().is_simultaneous {
            self.time_all(table, game, now);
        } else {
            self.time_each(table, game, now);
            self.due.pause_ends =
                self.due.pause_ends.and_then(|ends| Some(ends.max(pacing.next_round_from(table, game)?)));
        }
        if table.rematches_asked() > 0 || table.awaits_entrants() {
            self.due.patience_ends = patience_ends(table, now);
        }
        if tournament::is_playing_out(table, game, now) {
            self.bring_forward(table, game, now);
        }
    }

    /// Only bots still get time to move.
    fn bring_forward(&mut self, table: &TableState, game: &dyn Game, now: Moment) {
        let soon = now + Duration::from_millis(1);
        self.due.pause_ends = self.due.pause_ends.and(Some(soon));
        if !game.format().is_simultaneous {
            let asked =
                table.seats().filter(|&(at, seat)| !seat.is_bot() && game.question(table, at, now).is_some());
            self.due.time_outs = asked.map(|(at, _)| (at, soon)).collect();
        } else if table.is_in_round() && !table.index.automatic().any(|seat| game.has_move(table, seat)) {
            self.due.turn_ends = Some(soon);
        }
    }

    pub(crate) fn forget_question(&mut self) {
        (self.turn_began, self.pause_began, self.suspended_at) = (None, None, None);
        self.has_taken_up = false;
    }

    fn follow_attendance(&mut self, table: &TableState, now: Moment) {
        if !table.clocks_run() {
            (self.stopped_at, self.pause_began) = (self.stopped_at.or(Some(now)), None);
        } else if let Some((stopped_at, due)) = self.stopped_at.take().zip(self.due.first_time_out()) {
            // In a tournament other tables are waiting, so coming and going gains time only once.
            if table.assignment.is_none() || !self.has_taken_up {
                self.take_up(stopped_at, due, now);
            }
        }
    }

    /// If a time-out would have come while the clock was stopped, its player gets back the time that they had left.
    fn take_up(&mut self, stopped_at: Moment, due: Moment, now: Moment) {
        if due <= now {
            self.has_taken_up = true;
            self.grace_until = self.grace_until.max(now + due.since(stopped_at));
        }
    }

    /// It visits no seat, since there may be thousands.
    fn time_all(&mut self, table: &TableState, game: &dyn Game, now: Moment) {
        let (start, turn) = (table.is_attended().then_some(now), game.table_rules().turn());
        self.turn_began = self.turn_began.or(start).filter(|_| table.is_in_round());
        self.abandoned_since = self.abandoned_since.or(start).filter(|_| game.is_abandoned(table));
        let after = |since: Moment, length| (since + length).max(self.grace_until);
        self.due.turn_ends = self.turn_began.zip(turn).map(|(began, turn)| after(began, turn));
        let longest_absence = turn.unwrap_or(PATIENCE) * TURNS_BEFORE_ABANDONING;
        self.due.match_ends = self.abandoned_since.map(|since| after(since, longest_absence));
        self.due.patience_ends = patience_ends(table, now).filter(|_| table.is_in_round());
    }

    fn time_each(&mut self, table: &TableState, game: &dyn Game, now: Moment) {
        let asked =
            || table.seats().filter_map(|(at, seat)| Some((at, seat, game.question(table, at, now)?)));
        let (is_pausing, turn) = (game.is_pausing(table, now), game.table_rules().turn());
        if table.is_attended() && !is_pausing && asked().next().is_none() {
            self.forget_question();
        }
        let pace = game.table_rules().pace();
        self.due.pause_ends = is_pausing.then(|| *self.pause_began.get_or_insert(now) + pace);

        // A bot's move has a limit of its own.
        let people = || asked().filter(|(_, seat, _)| !seat.is_bot());
        // Time is part of a match of fixed length, so there it runs for a lone player too.
        let runs_alone = table.is_in_fixed_match();
        let starts_clock = |seat| table.has_company_for(seat) || (runs_alone && table.present() > 0);
        if self.turn_began.is_none() && people().any(|(_, seat, _)| starts_clock(seat)) {
            self.turn_began = Some(now);
        }
        let running_since =
            self.turn_began.filter(|_| people().any(|(it, ..)| runs_alone || is_awaited(table, game, it)));
        match (running_since, self.suspended_at.take(), turn) {
            (None, since, _) => self.suspended_at = self.turn_began.and(since.or(Some(now))),
            (Some(began), Some(since), Some(turn)) => {
                self.take_up(since, (began + turn).max(self.grace_until), now);
            }
            _ => {}
        }
        self.due.patience_ends = None;
        for (number, seat, question) in people() {
            let if_away = |began: Moment| seat.away_since.map(|since| began.max(since) + PATIENCE);
            if let Some(due) =
                running_since.and_then(|began| turn.map(|turn| began + turn).or(if_away(began)))
            {
                self.due.time_outs.push((number, due.max(self.grace_until)));
            }
            if let (Question::Optional, Some(since)) = (question, seat.away_since) {
                self.due.patience_ends = self.due.patience_ends.into_iter().chain([since + PATIENCE]).min();
            }
        }
    }
}

/// Whether another person is connected, or has a part in the round. A passer-by who has gone is neither.
fn is_awaited(table: &TableState, game: &dyn Game, asked: SeatNumber) -> bool {
    let has_part = |number| game.holds(number) || game.stake(number) > Chips::ZERO;
    let mut others = table.seats().filter(|&(number, seat)| number != asked && !seat.is_bot());
    others.any(|(number, seat)| seat.is_present() || has_part(number))
}

fn time_out(step: &mut Step, game: &mut dyn Game, seat: SeatNumber) {
    if game.question(step.table(), seat, step.now).is_none() {
        return;
    }
    step.record(Fact::TimedOut(seat));
    step.tell(Event::TimedOut { seat });
    // Where everyone plays at once, sitting out would let the others shorten this player's turns.
    let time_outs = step.table().seat(seat).time_outs_running;
    if time_outs >= TIME_OUTS_BEFORE_SITTING_OUT && !game.format().is_simultaneous {
        seating::sit_out(step, game, seat);
    }
    game.time_out(step, seat);
}

/// When the next of those who are away stops being waited for.
fn patience_ends(table: &TableState, now: Moment) -> Option<Moment> {
    table.index.first_away_after(now - PATIENCE).map(|since| since + PATIENCE)
}
