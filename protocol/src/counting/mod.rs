//! How someone counts cards, and the plans that are made from that.

mod plan;
mod ramp;
mod system;

use std::str::FromStr;

pub use plan::*;
pub use ramp::Ramp;
pub use system::CountSystem;

use crate::derives::*;
use crate::{Refusal, ascii_form, did_you_mean, quoted};

/// No ramp steps beyond this count either way, and counts beyond it are taken to be at it.
pub const FURTHEST_COUNT: i32 = 200;

/// All that a counter has learnt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Counting {
    pub system: CountSystem,
    pub indices: IndexSet,
    /// Null bets one unit, and from a Hi-Lo true count of 2 as many as that count, up to 8.
    pub ramp: Option<Ramp>,
}

impl Counting {
    /// For the `counter` style, which unless told otherwise leaves the chart only to insure.
    pub fn of_style(system: Option<CountSystem>, indices: Option<IndexSet>, ramp: Option<Ramp>) -> Self {
        Self { system: system.unwrap_or_default(), indices: indices.unwrap_or(IndexSet::Insurance), ramp }
    }
}

/// Which departures from basic strategy are made. Their counts are worked out for the rules and the system.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum IndexSet {
    None,
    Insurance,
    /// Insurance and 17 plays, and four more where there is surrender.
    #[default]
    #[serde(rename = "illustrious-18")]
    #[display("illustrious-18")]
    Illustrious18,
    All,
}

impl FromStr for IndexSet {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match bare(text).as_str() {
            "none" | "no" | "off" => Ok(Self::None),
            "insurance" => Ok(Self::Insurance),
            "illustrious18" | "i18" => Ok(Self::Illustrious18),
            "all" => Ok(Self::All),
            _ => {
                let near = did_you_mean(text, ["none", "insurance", "illustrious-18", "all"]);
                let why = format!(
                    "indices takes none, insurance, illustrious-18 or all, not {}.{near}",
                    quoted(text)
                );
                Err(Refusal::bad_value(why))
            }
        }
    }
}

/// A name in lower case, without what may stand between its words.
fn bare(name: &str) -> String {
    ascii_form(name).to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// In ASCII, and with the dashes of a word processor as hyphens.
fn plain(text: &str) -> String {
    ascii_form(text).replace(['–', '—', '‐', '‑'], "-").trim().to_lowercase()
}

/// Serde and schema support for a type that travels as the text that people type.
macro_rules! text_type {
    ($type:ident, $description:literal, $example:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description, "examples": [$example] })
            }
        }
    };
}

use text_type;
