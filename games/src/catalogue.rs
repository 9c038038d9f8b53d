//! The list of games. It is the only file here that names them all, so whatever must find a game by name is here.

use cardroom_protocol::{
    GameKind, PastRound, PlayerId, PresetInfo, Query, Refusal, ascii_form, did_you_mean, quoted,
};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::observation::GameObservation;
use crate::table::{self, Entry, Format, Opening, StageTable, Table};
use crate::{Entropy, LookupStep, Moment, UnreadableData, blackjack, cows_and_bulls, duel, video_poker};

const GAMES: &[&Entry] = &[
    &blackjack::ENTRY,
    &duel::ENTRY,
    &video_poker::ENTRY,
    &cows_and_bulls::ENTRY,
    #[cfg(test)]
    &crate::testing::high_card::ENTRY,
];

fn entry(kind: GameKind) -> Result<&'static Entry, UnreadableData> {
    let found = GAMES.iter().copied().find(|game| game.kind == kind);
    found.ok_or_else(|| UnreadableData::Damaged(format!("{} is not in the catalogue", kind.title())))
}

/// How this game uses a table. One that is not on offer has the plainest format.
pub fn format(kind: GameKind) -> Format {
    entry(kind).map_or(Format::ROUNDS, |game| game.format)
}

/// Everything that a table can be made from.
pub fn presets() -> Vec<PresetInfo> {
    GAMES.iter().flat_map(|game| game.presets()).collect()
}

/// Finds a preset by its name, in any case.
pub fn preset(name: &str) -> Result<PresetInfo, Refusal> {
    find(name).map(|(_, preset)| preset)
}

fn find(name: &str) -> Result<(&'static Entry, PresetInfo), Refusal> {
    let wanted = ascii_form(name.trim());
    let mut all = GAMES.iter().flat_map(|&game| game.presets().map(move |preset| (game, preset)));
    all.find(|(_, info)| info.preset.eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
        let names: Vec<_> = presets().into_iter().map(|info| info.preset).collect();
        let (near, all) = (did_you_mean(name, names.iter().map(String::as_str)), names.join(", "));
        Refusal::bad_value(format!("There is no preset {}.{near} The presets are {all}.", quoted(name)))
    })
}

pub fn read_round(record: &str) -> Result<PastRound, UnreadableData> {
    table::read_round(record, |kind, json, seats| (entry(kind)?.recall)(json, seats))
}

impl Table {
    pub fn open(opening: &Opening, entropy: Entropy) -> Result<Self, Refusal> {
        let (entry, preset) = find(opening.preset)?;
        if opening.drill.is_some() && !opening.stack.is_empty() {
            return Err(Refusal::bad_value("A drill picks its own cards, so it cannot have a stack."));
        }
        let game = (entry.open)(&preset.rules, opening.rules, opening.stack, opening.drill)?;
        if opening.drill.is_some() && !entry.format.has_drills {
            let drilled = GAMES.iter().filter(|game| game.format.has_drills).map(|game| game.kind.title());
            let drilled = Vec::from_iter(drilled).join(" or ");
            return Err(Refusal::bad_value(format!("Only {drilled} has drills.")));
        }
        Ok(Self::around(game, preset.preset, opening, entropy))
    }

    /// One of a tournament's, with its entrants seated.
    pub fn open_for_stage(stage: &StageTable, entropy: Entropy) -> Result<Self, Refusal> {
        let opening = Opening::private(stage.code, &stage.preset, &stage.rules);
        Ok(Self::open(&opening, entropy)?.assign(stage, entropy))
    }

    /// Rebuilds a table from a snapshot and the `facts` of each later [`Change`](crate::Change), in order.
    ///
    /// Its clocks start with the next input, which should be [`Input::Attendance`](crate::Input::Attendance).
    pub fn restore<'a>(
        snapshot: &str,
        steps: impl IntoIterator<Item = &'a str>,
        now: Moment,
    ) -> Result<Self, UnreadableData> {
        Self::rebuild(snapshot, steps, now, |kind, json| (entry(kind)?.restore)(json))
    }

    pub fn look_up(&self, asker: PlayerId, query: &Query) -> Result<Lookup, Refusal> {
        match query {
            Query::CowsAndBulls(query) => {
                let (arena, table) = self.game_as(GameKind::CowsAndBulls)?;
                cows_and_bulls::look_up(arena, table, asker, query).map(Lookup::CowsAndBulls)
            }
        }
    }
}

/// As much of the answer to a [`Query`] as is cheap to make. The rest is done away from the table.
#[derive(Debug, Serialize, Deserialize)]
pub enum Lookup {
    CowsAndBulls(cows_and_bulls::Found),
}

impl Lookup {
    pub fn next_step(self) -> LookupStep {
        match self {
            Self::CowsAndBulls(found) => found.next_step(),
        }
    }
}

impl<'de> Deserialize<'de> for GameObservation {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let (kind, text) = <(GameKind, String)>::deserialize(json)?;
        let strategy = entry(kind).and_then(|game| (game.read_observation)(&text));
        Ok(Self { kind, strategy: strategy.map_err(de::Error::custom)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_in_the_protocol_is_in_the_catalogue() {
        for name in cardroom_protocol::schema()["$defs"]["GameKind"]["enum"].as_array().unwrap() {
            assert!(entry(GameKind::deserialize(name).unwrap()).is_ok(), "add {name} to catalogue.rs");
        }
    }
}
