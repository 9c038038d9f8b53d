//! What a table asks of the game that it hosts.

use cardroom_protocol::{Chips, Command, Drill, GameKind, Refusal, Rules, SeatNumber, TableRules, View, You};
use serde_json::value::RawValue;

use super::{Room, Step};
use crate::Moment;
use crate::puzzle::{GamePuzzle, Interval};
use crate::stored::Unreadable;

/// A game changes only by facts, each of which it hands to [`Step::log`] and can later [`Game::replay`].
pub(crate) trait Game: Send + Sync {
    fn kind(&self) -> GameKind;
    fn rules(&self) -> Rules;
    fn table_rules(&self) -> &TableRules;
    fn banking(&self) -> Banking;
    /// The rules in sentences.
    fn explain(&self) -> Vec<String>;
    /// Names what the next round will draw from, for its commit.
    fn source(&self) -> String;
    /// Makes a new table a drill. `mistakes` are situations from its creator's record.
    fn set_drill(&mut self, kind: Drill, mistakes: &[String]) -> Result<(), Refusal>;

    /// Makes one move. It must refuse before it changes anything.
    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal>;
    /// Does all that follows without waiting for anyone. Called after every input.
    fn advance(&mut self, step: &mut Step);
    /// Moves for a seat whose time has run out.
    fn time_out(&mut self, step: &mut Step, seat: SeatNumber);
    /// Takes the step that [`Game::is_pausing`] announced.
    fn resume(&mut self, step: &mut Step);
    fn sit_out(&mut self, step: &mut Step, seat: SeatNumber);
    /// Returns a departing player's stake and forgets them. Never called while [`Game::holds`] the seat.
    fn release(&mut self, step: &mut Step, seat: SeatNumber);

    /// What the table is waiting for from this seat, against the clock.
    fn question(&self, room: &Room, seat: SeatNumber, now: Moment) -> Option<Question>;
    /// Whether a bot or an autopilot in this seat should move now.
    fn has_move(&self, room: &Room, seat: SeatNumber) -> bool;
    /// Whether a step of the game's own is due, after a pause for people to follow.
    fn is_pausing(&self, room: &Room, now: Moment) -> bool;
    /// Whether the round in play needs this seat until it ends.
    fn holds(&self, seat: SeatNumber) -> bool;
    /// What this seat has put up for the next round.
    fn pending_stake(&self, seat: SeatNumber) -> Chips;

    /// What everyone may know.
    fn view(&self, room: &Room) -> View;
    /// Adds this seat's legal moves, and whatever else is theirs alone.
    fn offer(&self, room: &Room, seat: SeatNumber, you: &mut You);
    /// What this seat, or a watcher, may know, for working out odds.
    fn puzzle(&self, room: &Room, viewer: Option<SeatNumber>) -> (GamePuzzle, Option<Interval>);

    fn save(&self) -> Box<RawValue>;
    /// Applies a logged fact. It decides nothing, so a later change of rules or AI cannot change the result.
    fn replay(&mut self, fact: &RawValue) -> Result<(), Unreadable>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Play goes on without an answer once the player has been away for a while.
    Optional,
    /// Play needs an answer, or a time-out in its place.
    Required,
}

#[derive(Clone, Copy)]
pub(crate) struct Banking {
    /// A newcomer's chips.
    pub bank: Chips,
    pub top_up: bool,
    /// Below this a player cannot play.
    pub min_bet: Chips,
}
