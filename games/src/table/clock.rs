//! Whose time is running, and when it runs out. None of this is stored: a restored table times afresh.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::{Event, SeatNumber};

use super::facts::Fact;
use super::seat::PATIENCE;
use super::{Game, Question, Room, Seat, Step, seating};
use crate::Moment;

const TIME_OUTS_BEFORE_SITTING_OUT: u8 = 2;

#[derive(Default)]
pub(super) struct Clock {
    /// When the open question was put. All who are asked together share it, so a newcomer cannot prolong a wait.
    asked_at: Option<Moment>,
    /// Since when two or more players have been connected.
    crowd_since: Option<Moment>,
    /// Since when each seat has had someone else to keep waiting. Their own comings and goings do not reset it.
    company_since: BTreeMap<SeatNumber, Moment>,
    /// Nobody times out before this.
    grace_until: Moment,
    time_outs: Vec<(SeatNumber, Moment)>,
    /// In a game that everyone plays at once: when the turn ends.
    bell: Option<Moment>,
    /// When an absent player stops being waited for.
    patience_ends: Option<Moment>,
    pause_ends: Option<Moment>,
}

impl Clock {
    pub(super) fn grant_grace(&mut self, now: Moment) {
        self.grace_until = now + PATIENCE;
    }

    pub(super) fn next(&self) -> Option<Moment> {
        self.time_outs
            .iter()
            .map(|&(_, due)| due)
            .chain([self.bell, self.patience_ends, self.pause_ends].into_iter().flatten())
            .min()
    }

    /// This seat's own deadline if it has one, or else the first that anyone has.
    pub(super) fn shown_to(&self, viewer: Option<SeatNumber>) -> Option<Moment> {
        let own = self.time_outs.iter().find(|&&(seat, _)| Some(seat) == viewer);
        own.or_else(|| self.time_outs.iter().min_by_key(|&&(_, due)| due)).map(|&(_, due)| due).or(self.bell)
    }

    /// Does what is due.
    pub(super) fn strike(&self, step: &mut Step, game: &mut dyn Game) {
        let now = step.now;
        if self.pause_ends.is_some_and(|end| end <= now) {
            return game.resume(step);
        }
        let late: Vec<_> = match self.bell {
            Some(bell) if bell <= now => step.room().seats.keys().copied().collect(),
            _ => self.time_outs.iter().filter(|&&(_, due)| due <= now).map(|&(seat, _)| seat).collect(),
        };
        for seat in late {
            if game.question(step.room(), seat, now).is_none() {
                continue;
            }
            step.record(Fact::TimedOut(seat));
            step.tell(Event::TimedOut { seat });
            if step.room().seat(seat).time_outs_running >= TIME_OUTS_BEFORE_SITTING_OUT {
                seating::sit_out(step, game, seat);
            }
            game.time_out(step, seat);
        }
    }

    /// Works out every deadline from the table as it now is.
    pub(super) fn retime(&mut self, room: &Room, game: &dyn Game, now: Moment, asked_anew: bool) {
        let pace = Duration::from_millis(game.table_rules().pace_ms.into());
        self.pause_ends = game.is_pausing(room, now).then(|| self.pause_ends.unwrap_or(now + pace));
        if game.format().is_simultaneous {
            self.time_all(room, game, now, asked_anew);
        } else {
            self.time_each(room, game, now, asked_anew);
        }
        if room.rematches_asked() > 0 {
            self.patience_ends = patience_ends(room, now);
        }
    }

    /// It visits no seat, since there may be thousands.
    fn time_all(&mut self, room: &Room, game: &dyn Game, now: Moment, asked_anew: bool) {
        let is_running = room.is_in_round() && room.present() > 0 && self.pause_ends.is_none();
        self.asked_at = is_running.then(|| self.asked_at.filter(|_| !asked_anew).unwrap_or(now));
        let turn = game.table_rules().turn_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        self.bell = self.asked_at.zip(turn).map(|(asked_at, turn)| (asked_at + turn).max(self.grace_until));
        self.patience_ends = patience_ends(room, now).filter(|_| is_running);
    }

    fn time_each(&mut self, room: &Room, game: &dyn Game, now: Moment, asked_anew: bool) {
        self.note_company(room, room.present(), now);
        let asked_at = self.asked_at.take().filter(|_| !asked_anew).unwrap_or(now);
        self.time_outs.clear();
        self.patience_ends = None;
        for (number, seat) in room.seats() {
            let Some(question) = game.question(room, number, now) else { continue };
            self.asked_at = Some(asked_at);
            // A seat that plays by itself keeps nobody waiting.
            let company_since = self.company_since.get(&number).filter(|_| seat.style().is_none());
            let Some(&company_since) = company_since else { continue };
            if let Some(due) = time_out(seat, asked_at.max(company_since), game.table_rules().turn_seconds) {
                self.time_outs.push((number, due.max(self.grace_until)));
            }
            if let (Question::Optional, Some(since)) = (question, seat.away_since) {
                self.patience_ends = self.patience_ends.into_iter().chain([since + PATIENCE]).min();
            }
        }
    }

    fn note_company(&mut self, room: &Room, present: usize, now: Moment) {
        self.crowd_since = (present >= 2).then(|| self.crowd_since.unwrap_or(now));
        let has_company = |seat: &Seat| present > usize::from(seat.is_present());
        self.company_since.retain(|number, _| room.seats.get(number).is_some_and(has_company));
        for (number, _) in room.seats().filter(|(_, seat)| has_company(seat)) {
            self.company_since.entry(number).or_insert(self.crowd_since.unwrap_or(now));
        }
    }
}

/// When the next of those who are away stops being waited for.
fn patience_ends(room: &Room, now: Moment) -> Option<Moment> {
    room.roll.first_away_after(now - PATIENCE).map(|since| since + PATIENCE)
}

fn time_out(seat: &Seat, started: Moment, turn_seconds: Option<u32>) -> Option<Moment> {
    match turn_seconds {
        Some(seconds) => Some(started + Duration::from_secs(seconds.into())),
        None => seat.away_since.map(|since| started.max(since) + PATIENCE),
    }
}
