//! How a table comes to be: opened from a preset, or restored from what was stored.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{Drill, GameKind, Overrides, PlayerId, Refusal, Stage, TableCode, TableName};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::facts::Fact;
use super::game::Game;
use super::machine::Table;
use super::seat_index::SeatIndex;
use super::state::TableState;
use super::step::Step;
use super::timing::bot_jobs::BotSchedule;
use super::timing::pacing::Pacing;
use super::timing::turn_timer::TurnTimer;
use super::watchers::Watchers;
use crate::stored::{self, UnreadableData};
use crate::{Entropy, Moment, catalogue};

pub struct Opening<'a> {
    pub code: TableCode,
    pub preset: &'a str,
    pub rules: &'a Overrides,
    /// Cards, or secrets, to come out first. A stacked table should be private.
    pub stack: &'a [String],
    /// With the situations that the creator has got wrong, for a drill on those.
    pub drill: Option<(Drill, &'a [String])>,
    pub private: bool,
    /// None for a standing table.
    pub creator: Option<PlayerId>,
    /// An emptied table whose code this one takes over, along with its `seq` and its count of rounds.
    pub replaces: Option<&'a Table>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot<R> {
    #[serde(rename = "room")]
    table: R,
    game: GameKind,
    state: Box<RawValue>,
}

impl Table {
    pub fn open(opening: &Opening, entropy: Entropy) -> Result<Self, Refusal> {
        let preset = catalogue::preset(opening.preset)?;
        let mut game = (catalogue::entry(preset.game).open)(&preset.preset, opening.rules, opening.stack)?;
        if let Some((kind, mistakes)) = opening.drill {
            if !opening.stack.is_empty() {
                return Err(Refusal::bad_value("A drill picks its own cards, so it cannot have a stack."));
            }
            game.set_drill(kind, mistakes)?;
        }
        let stacked = !opening.stack.is_empty() || opening.drill.is_some();
        let mut table = TableState {
            code: opening.code,
            preset: preset.preset,
            name: None,
            private: opening.private || stacked,
            stacked,
            drill: opening.drill.map(|(kind, _)| kind),
            creator: opening.creator,
            creator_present: false,
            host_starts: game.format().host_starts,
            locked: false,
            kicked: Vec::new(),
            unkicked: BTreeSet::new(),
            closed: None,
            seq: opening.replaces.map_or(0, |old| old.state.seq + 1),
            round: opening.replaces.map_or(0, |old| old.state.round),
            seats: BTreeMap::new(),
            deal: None,
            stage: game.format().match_of_at_least.map(|_| Stage::Waiting),
            match_size: 0,
            match_began_at: None,
            restore_id: opening.replaces.and_then(|old| old.state.restore_id),
            restored: opening.replaces.and_then(|old| old.state.restored),
            index: SeatIndex::default(),
            watchers: Watchers::default(),
            ledger_edits: 0,
        };
        // The first snapshot holds this commit, so the step itself is not journalled.
        Step::new(&mut table, Moment::default()).commit_to(entropy(), &game.source());
        Ok(Self::of(table, game, TurnTimer::default()))
    }

    /// For a table that has just been opened, and is yet to be stored.
    pub fn named(mut self, name: Option<TableName>) -> Self {
        self.state.name = name;
        self
    }

    fn of(state: TableState, game: Box<dyn Game>, timer: TurnTimer) -> Self {
        let changed_rules = catalogue::changed_rules(&state.preset, &game.rules());
        Self {
            state,
            game,
            timer,
            bot_schedule: BotSchedule::default(),
            pacing: Pacing::default(),
            changed_rules,
        }
    }

    /// The whole state, secrets included.
    pub fn snapshot(&self) -> String {
        stored::write(&Snapshot { table: &self.state, game: self.game.kind(), state: self.game.save() })
    }

    /// Rebuilds a table from a snapshot and the `facts` of each later [`Change`](super::Change), in order.
    ///
    /// Its clocks start with the next input, which should be [`Input::Attendance`](super::Input::Attendance).
    pub fn restore<'a>(
        snapshot: &str,
        steps: impl IntoIterator<Item = &'a str>,
        now: Moment,
    ) -> Result<Self, UnreadableData> {
        let Snapshot::<TableState> { mut table, game, state } = stored::read(snapshot)?;
        table.index_seats();
        let mut game = (catalogue::entry(game).restore)(&state)?;
        for step in steps {
            for fact in stored::read::<Vec<Fact>>(step)? {
                match fact {
                    Fact::Game(fact) => game.replay(&fact)?,
                    fact => table.apply(fact),
                }
            }
            table.seq += 1;
        }
        let mut timer = TurnTimer::default();
        if !table.seats.is_empty() {
            timer.grant_grace(now);
        }
        Ok(Self::of(table, game, timer))
    }
}

#[cfg(test)]
impl Table {
    pub(crate) fn has_index_of(&self, other: &Self) -> bool {
        self.state.index == other.state.index
    }

    /// Whether play waits for a seat while another person is seated and connected.
    pub(crate) fn keeps_someone_waiting(&self, now: Moment) -> bool {
        self.state.seats().any(|(number, seat)| {
            self.game.question(&self.state, number, now).is_some()
                && self.state.index.present().any(|other| other != number)
                && (self.game.table_rules().turn_seconds.is_some()
                    || !seat.is_present()
                    || seat.style().is_some())
        })
    }
}
