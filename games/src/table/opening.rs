//! How a table comes to be: opened from a preset, or restored from what was stored.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{Drill, GameKind, Overrides, PlayerId, Stage, TableCode, TableName};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Context, DrillMaterial, Fact, Game, Progress, SeatIndex, Step, Table, TableState, Watchers};
use crate::stored::{self, UnreadableData};
use crate::{Entropy, Moment};

pub struct Opening<'a> {
    pub code: TableCode,
    pub preset: &'a str,
    pub rules: &'a Overrides,
    /// Cards, or secrets, to come out first. A stacked table should be private.
    pub stack: &'a [String],
    pub drill: Option<(Drill, &'a DrillMaterial)>,
    pub private: bool,
    /// None for a standing table.
    pub creator: Option<PlayerId>,
    /// An emptied table whose code this one takes over, along with its `seq` and its count of rounds.
    pub replaces: Option<&'a Table>,
}

impl<'a> Opening<'a> {
    pub(crate) fn private(code: TableCode, preset: &'a str, rules: &'a Overrides) -> Self {
        Self { code, preset, rules, stack: &[], drill: None, private: true, creator: None, replaces: None }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot<R> {
    #[serde(rename = "room")]
    table: R,
    game: GameKind,
    state: Box<RawValue>,
}

impl Table {
    pub(crate) fn around(game: Box<dyn Game>, preset: String, opening: &Opening, entropy: Entropy) -> Self {
        let stacked = !opening.stack.is_empty() || opening.drill.is_some();
        let plays_matches = game.format().match_of_at_least.is_some() || game.rounds().is_some();
        let mut table = TableState {
            code: opening.code,
            preset,
            name: None,
            private: opening.private || stacked,
            stacked,
            drill: opening.drill.map(|(kind, _)| kind),
            creator: opening.creator,
            creator_present: false,
            host_starts: game.host_starts(),
            locked: false,
            kicked: Vec::new(),
            unkicked: BTreeSet::new(),
            closed: None,
            seq: opening.replaces.map_or(0, |old| old.state.seq + 1),
            round: opening.replaces.map_or(0, |old| old.state.round),
            seats: BTreeMap::new(),
            deal: None,
            stage: plays_matches.then_some(Stage::Waiting),
            progress: game.rounds().map(Progress::new),
            match_size: 0,
            match_began_at: None,
            restore_id: opening.replaces.and_then(|old| old.state.restore_id),
            restored: opening.replaces.and_then(|old| old.state.restored),
            assignment: None,
            tests: BTreeMap::new(),
            index: SeatIndex::default(),
            watchers: Watchers::default(),
            ledger_edits: 0,
        };
        // The first snapshot holds this commit, so the step itself is not journalled.
        Step::new(&mut table, Context::at(Moment::default())).commit_to(entropy(), &game.source());
        Self::new(table, game)
    }

    /// For a table that has just been opened, and is yet to be stored.
    pub fn named(mut self, name: Option<TableName>) -> Self {
        self.state.name = name;
        self
    }

    /// The whole state, secrets included.
    pub fn snapshot(&self) -> String {
        stored::write(&Snapshot { table: &self.state, game: self.game.entry().kind, state: self.game.save() })
    }

    pub(crate) fn rebuild<'a>(
        snapshot: &str,
        steps: impl IntoIterator<Item = &'a str>,
        now: Moment,
        restore: impl FnOnce(GameKind, &str) -> Result<Box<dyn Game>, UnreadableData>,
    ) -> Result<Self, UnreadableData> {
        let Snapshot::<TableState> { mut table, game, state } = stored::read(snapshot)?;
        table.seats.iter().for_each(|(&number, seat)| table.index.enter(number, seat));
        let mut game = restore(game, state.get())?;
        for step in steps {
            for fact in stored::read::<Vec<Fact>>(step)? {
                match fact {
                    Fact::Game(fact) => game.replay(&fact)?,
                    fact => table.apply(fact),
                }
            }
            table.seq += 1;
        }
        let mut table = Self::new(table, game);
        // A tournament's table has a wait of its own before it starts.
        if table.size() > 0 && !table.state.awaits_entrants() {
            table.timer.grant_grace(now);
        }
        Ok(table)
    }
}
