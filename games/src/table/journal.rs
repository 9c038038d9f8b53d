//! How a game is stored: as a snapshot of itself, and the facts since.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::Step;
use crate::stored::UnreadableData;

/// A game changes only by facts.
pub(crate) trait Journalled: Serialize {
    type Fact: Serialize + DeserializeOwned;

    /// It decides nothing, so a later change of rules or AI cannot change the result.
    fn apply(&mut self, fact: Self::Fact);

    fn record(&mut self, step: &mut Step, fact: Self::Fact) {
        step.log(&fact);
        self.apply(fact);
    }
}

/// The same, for a table, which does not know its game's types.
pub(crate) trait Saved {
    fn save(&self) -> Box<RawValue>;
    fn replay(&mut self, fact: &RawValue) -> Result<(), UnreadableData>;
}

impl<G: Journalled> Saved for G {
    fn save(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("stored types serialise")
    }

    fn replay(&mut self, fact: &RawValue) -> Result<(), UnreadableData> {
        self.apply(serde_json::from_str(fact.get())?);
        Ok(())
    }
}
