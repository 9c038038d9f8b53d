//! A table as one viewer may know it, in the form that advice, bots and the trainer work from.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use cardroom_protocol::{
    Advice, Chips, Command, DecisionKind, Drill, GameAdvice, GameKind, Grade, Standard, Style, TableCode,
    Topic, Training,
};
use serde::{Deserialize, Serialize, Serializer};

use crate::cards::Count;

pub(crate) const NO_MOVE: &str = "You have no move to make just now.";

/// It is cheap to make. Advice, marks, moves and edges can take tens of milliseconds, so ask away from the table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Observation {
    pub table: TableCode,
    pub seq: u64,
    /// How many deals there have been.
    pub round: u64,
    pub stacked: bool,
    pub drill: Option<Drill>,
    pub autopilot: bool,
    /// Present while the viewer is being tested here, on any connection.
    #[serde(default)]
    pub test: Option<Tested>,
    /// Present between rounds, in a game that the trainer grades.
    pub interval: Option<Interval>,
    pub(crate) game: GameObservation,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    /// The viewer's opening bet in the last round and their gain from it, if they played it.
    pub played: Option<(Chips, Chips)>,
    /// That bet stays for the next round.
    pub carried: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    /// The number of the quiz that is open, from 1.
    pub quiz: Option<u32>,
}

/// The catalogue reads it back.
#[derive(Clone, Debug)]
pub(crate) struct GameObservation {
    pub kind: GameKind,
    pub strategy: Arc<dyn Strategy>,
}

impl Serialize for GameObservation {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        (self.kind, self.strategy.to_json()).serialize(json)
    }
}

/// `Serialize` and `PartialEq`, for a trait object.
pub(crate) trait Observed: Any + Debug + Send + Sync {
    fn to_json(&self) -> String;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Debug + Send + Sync + Serialize + PartialEq> Observed for T {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an observation serialises")
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

/// One game's answers to the questions that [`Observation`] takes.
pub(crate) trait Strategy: Observed {
    fn advise(&self, topic: Topic, is_drill: bool) -> GameAdvice;
    fn has_choice(&self) -> bool;
    fn is_slow_for(&self, style: Style) -> bool;
    fn choose(&self, style: Style) -> Option<Choice>;

    fn mark(&self, _table: TableCode, _seq: u64, _command: &Command, _standard: Standard) -> Option<Marked> {
        None
    }

    fn edge(&self, _bet: Chips) -> Option<f64> {
        None
    }

    fn count(&self) -> Option<Count> {
        None
    }

    /// The same, for someone with these settings. None if they make no difference.
    fn for_trainee(&self, _training: &Training) -> Option<Arc<dyn Strategy>> {
        None
    }
}

/// The move of a bot or an autopilot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub(crate) command: Command,
    pub(crate) reason: String,
}

impl Choice {
    pub(crate) fn new(command: impl Into<Command>, reason: impl Into<String>) -> Self {
        Self { command: command.into(), reason: reason.into() }
    }
}

pub struct Marked {
    pub grade: Grade,
    /// The chips that the move gives up on average beside exact play, whatever it was graded against.
    pub shortfall: f64,
    /// The bet that it was made on.
    pub bet: Chips,
    /// None in a game whose decisions are all of a kind.
    pub kind: Option<DecisionKind>,
    /// Its situation's first two cards would not have had the same choice.
    pub is_drawn: bool,
}

impl Observation {
    pub(crate) fn game(&self) -> &dyn Strategy {
        &*self.game.strategy
    }

    /// Advice, marks and the count then go by this trainee's standard and system.
    pub fn for_trainee(mut self, training: &Training) -> Self {
        let training = &Training { standard: self.applicable(training.standard), ..training.clone() };
        self.game.strategy = self.game().for_trainee(training).unwrap_or(self.game.strategy);
        self
    }

    /// A drill of indices deals the very hands that basic strategy gets wrong.
    fn applicable(&self, standard: Standard) -> Standard {
        if self.drill == Some(Drill::Indices) && standard == Standard::Basic {
            Standard::Count
        } else {
            standard
        }
    }

    pub fn advise(&self, topic: Topic) -> Advice {
        Advice {
            table: self.table,
            seq: self.seq,
            topic,
            game: self.game().advise(topic, self.drill.is_some()),
        }
    }

    /// Whether the two get the same advice.
    pub fn is_like(&self, other: &Self) -> bool {
        self.table == other.table && self.game().equals(other.game())
    }

    /// Whether the viewer has a bet or a move to make.
    pub fn has_choice(&self) -> bool {
        self.game().has_choice()
    }

    /// Judges the command with which the viewer goes on from here, if it is a decision that has a right answer.
    pub fn mark(&self, command: &Command, standard: Standard) -> Option<Marked> {
        if standard == Standard::Off {
            return None;
        }
        self.game().mark(self.table, self.seq + 1, command, self.applicable(standard))
    }

    /// What the next round gains on average with best play, per unit of this bet. None if there is no one figure.
    pub fn edge(&self, bet: Chips) -> Option<f64> {
        self.game().edge(bet)
    }

    /// None in a game where there is nothing to count.
    pub fn count(&self) -> Option<Count> {
        self.game().count()
    }
}

/// `costs 1.25 chips on average`.
pub(crate) fn price(chips: f64) -> String {
    match chips {
        ..0.005 => "costs under 0.01 chips on average".into(),
        _ => format!("costs {chips:.2} chips on average"),
    }
}

pub(crate) fn capitalised(ascii: &str) -> String {
    ascii[..1].to_uppercase() + &ascii[1..]
}
