//! What a table asks of the game that it hosts.

use std::any::Any;
use std::sync::Arc;

use cardroom_protocol::{
    Chips, Command, Drill, GameKind, Overrides, PastGame, PastSeat, PresetInfo, Refusal, Rules, SeatNumber,
    Style, TableRules, View, You,
};
use serde_json::json;

use super::journal::Saved;
use super::{Banking, DrillMaterial, Step, TableState};
use crate::Moment;
use crate::observation::{GameObservation, Interval, Observation, Strategy};
use crate::stored::UnreadableData;

/// Its name, its rules, and a sentence about it.
pub(crate) type Preset = (&'static str, Rules, &'static str);
type Read<T> = Result<T, UnreadableData>;
type Open =
    fn(&Rules, &Overrides, &[String], Option<(Drill, &DrillMaterial)>) -> Result<Box<dyn Game>, Refusal>;

/// What a game puts in the catalogue: all that can be asked of it without a table.
pub(crate) struct Entry {
    pub kind: GameKind,
    pub format: Format,
    pub presets: fn() -> Vec<Preset>,
    /// Makes a game from the rules of one of its presets, and the overrides, stack and drill of an `Opening`.
    pub open: Open,
    /// Reads the game's part of a snapshot.
    pub restore: fn(&str) -> Read<Box<dyn Game>>,
    /// Reads the game's part of a finished round's record, and fills in its part of the seats.
    pub recall: fn(&str, &mut [PastSeat]) -> Read<PastGame>,
    /// Reads a [`Game::observation`] that was made on another node.
    pub read_observation: fn(&str) -> Read<Arc<dyn Strategy>>,
}

impl Entry {
    pub(crate) fn presets(&self) -> impl Iterator<Item = PresetInfo> {
        (self.presets)().into_iter().map(|(name, rules, summary)| PresetInfo {
            preset: name.into(),
            game: self.kind,
            summary: summary.into(),
            rules,
        })
    }

    /// Those of these rules that are not as this preset has them.
    pub(super) fn changed_rules(&self, preset: &str, rules: &Rules) -> Overrides {
        let usual = json!(self.presets().find(|info| info.preset == preset).map(|info| info.rules));
        let rules = json!(rules).as_object().cloned().unwrap_or_default();
        rules.into_iter().filter(|(name, value)| usual.get(name) != Some(value)).collect()
    }
}

/// To be [`Saved`], a game implements [`Journalled`](super::Journalled).
pub(crate) trait Game: Saved + Views + Observable + Any + Send + Sync {
    fn entry(&self) -> &'static Entry;
    fn rules(&self) -> Rules;
    fn table_rules(&self) -> &TableRules;
    fn format(&self) -> Format {
        self.entry().format
    }
    /// Whether no match starts until the host says so.
    fn host_starts(&self) -> bool {
        false
    }
    /// The length of each match, if it is fixed. The table then counts the rounds, ends the match and ranks it.
    fn rounds(&self) -> Option<u32> {
        None
    }

    /// None in a game without chips.
    fn banking(&self) -> Option<Banking>;
    /// The rules in sentences.
    fn explain(&self) -> Vec<String>;
    /// Names what the next round will draw from, for its commit.
    fn source(&self) -> String;

    /// For a table that is yet to deal, in a game that keeps its shoe.
    fn shuffle_every_round(&mut self) {}

    /// Whether every card that has been dealt since the shuffle is still on the table.
    fn has_fresh_shoe(&self) -> bool {
        true
    }

    /// Between rounds, for a shoe that is not fresh.
    fn shuffle(&mut self, _step: &mut Step) {}

    /// In a game without chips: for each seat of the match in play or just over, how many have done better.
    fn places(&self) -> Vec<(SeatNumber, u32)> {
        Vec::new()
    }

    /// Sets everyone seated playing, with equal banks. Unless the match has a fixed length, the game calls
    /// [`Step::end_match`] when they are done.
    fn begin_match(&mut self, _step: &mut Step) {}
    /// Ends the match now, with its players ranked as they stand. `by` is the seat of a player who chose to.
    fn stop_match(&mut self, _step: &mut Step, _by: Option<SeatNumber>) {}
    /// A match of fixed length is ending: settles any round in play, and returns any bets on the next. `by` is as above.
    fn wind_up(&mut self, _step: &mut Step, _by: Option<SeatNumber>) {}

    /// Drops the round in play with no result. The table has returned its stakes.
    fn void_round(&mut self, step: &mut Step);
    /// Makes one move. It must refuse before it changes anything.
    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal>;
    /// Does all that follows without waiting for anyone. Called after every input.
    fn advance(&mut self, step: &mut Step);
    /// Moves for a seat whose time has run out.
    fn time_out(&mut self, step: &mut Step, seat: SeatNumber);
    /// Takes the step that [`Game::is_pausing`] announced, or ends a turn that everyone plays at once.
    fn resume(&mut self, _step: &mut Step) {}
    fn sit_out(&mut self, _step: &mut Step, _seat: SeatNumber) {}
    /// Returns a departing player's stake and forgets them. Never called while [`Game::holds`] the seat.
    fn release(&mut self, step: &mut Step, seat: SeatNumber);

    /// What the table is waiting for from this seat, against the clock.
    fn question(&self, table: &TableState, seat: SeatNumber, now: Moment) -> Option<Question>;
    /// Whether a bot or an autopilot in this seat should move now.
    fn has_move(&self, table: &TableState, seat: SeatNumber) -> bool;
    /// Whether a step of the game's own is due, after a pause for people to follow.
    fn is_pausing(&self, _table: &TableState, _now: Moment) -> bool {
        false
    }
    /// In a game that everyone plays at once: whether people still have to play, and none of them is connected.
    fn is_abandoned(&self, _table: &TableState) -> bool {
        false
    }
    /// Whether the round in play needs this seat until it ends. A match that the game ends needs all of its seats.
    fn holds(&self, seat: SeatNumber) -> bool;
    /// What this seat has put up for the next round.
    fn pending_stake(&self, _seat: SeatNumber) -> Chips {
        Chips::ZERO
    }
    /// All that has left this seat's bank for a round that is not yet settled, the next one included.
    fn stake(&self, seat: SeatNumber) -> Chips;
    /// Why this seat, or a watcher, may not chat or take a new name just now.
    fn silence(&self, _seat: Option<SeatNumber>) -> Option<&'static str> {
        None
    }
}

pub(crate) trait Views {
    /// What everyone may know.
    fn view(&self, table: &TableState) -> View;
    /// Adds this seat's legal moves, and whatever else is theirs alone.
    fn offer(&self, table: &TableState, seat: SeatNumber, you: &mut You);
}

pub(crate) trait Observable {
    /// What this seat, or a watcher, may know, for working out odds.
    fn observation(&self, table: &TableState, viewer: Option<SeatNumber>) -> Arc<dyn Strategy>;
    /// Between the rounds of a game that the trainer grades: how the last one went for this seat.
    fn interval(&self, _viewer: Option<SeatNumber>) -> Option<Interval> {
        None
    }
}

/// How a game uses the table.
#[derive(Clone, Copy)]
pub struct Format {
    /// Present if it is always played as matches, which nobody joins once they have begun: how many one needs.
    pub match_of_at_least: Option<usize>,
    /// Everyone answers at once, against one clock that runs even for a player alone. Thousands can play.
    /// Such a game must have the rule `host_starts`, which a table for a class is given.
    pub is_simultaneous: bool,
    /// The cards left carry over from one round to the next.
    pub keeps_shoe: bool,
    pub has_drills: bool,
    /// Those that its bots and autopilots can play in.
    pub styles: &'static [Style],
}

impl Format {
    /// Rounds that begin with a bet, played in turn, from a fresh deck.
    pub(crate) const ROUNDS: Self = Self {
        match_of_at_least: None,
        is_simultaneous: false,
        keeps_shoe: false,
        has_drills: false,
        styles: &[Style::Basic, Style::Perfect],
    };

    pub(super) fn check_style(self, style: Style) -> Result<Style, Refusal> {
        if self.styles.contains(&style) {
            return Ok(style);
        }
        let styles: Vec<_> = self.styles.iter().map(|style| style.to_string()).collect();
        Err(Refusal::bad_value(format!("This game has no {style} style. Choose {}.", styles.join(" or "))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Play goes on without an answer once the player has been away for a while.
    Optional,
    /// Play needs an answer, or a time-out in its place.
    Required,
}

/// What this seat, or a watcher, may know.
pub(super) fn observe(table: &TableState, game: &dyn Game, viewer: Option<SeatNumber>) -> Observation {
    let TableState { code, seq, round, stacked, drill, .. } = *table;
    let interval = game.interval(viewer);
    let game = GameObservation { kind: game.entry().kind, strategy: game.observation(table, viewer) };
    let autopilot = viewer.is_some_and(|seat| table.seat(seat).autopilot.is_some());
    Observation { table: code, seq, round, stacked, drill, autopilot, test: None, interval, game }
}
