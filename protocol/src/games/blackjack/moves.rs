//! Blackjack's moves, and the words for them.

use crate::derives::*;
use crate::words::{Words, yes_or_no};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub enum BlackjackMove {
    Hit {},
    Stand {},
    Double {},
    Split {},
    Surrender {},
    Insure { take: bool },
}

impl BlackjackMove {
    pub(crate) const WORDS: Words = Words {
        verbs: &["hit", "stand", "stay", "double", "split", "surrender", "insure"],
        phrases: &[("double down", "double"), ("hit me", "hit"), ("no insurance", "no")],
        read: |line| {
            let made = match line.verb {
                "hit" | "h" => Self::Hit {},
                "stand" | "stay" | "stick" | "s" => Self::Stand {},
                "double" | "d" => Self::Double {},
                "split" | "p" => Self::Split {},
                "surrender" | "r" => Self::Surrender {},
                "yes" | "y" => Self::Insure { take: true },
                "no" | "n" => Self::Insure { take: false },
                "insure" | "insurance" => {
                    return Ok(Some(Self::Insure { take: yes_or_no(line.verb, line.rest)? }.into()));
                }
                _ => return Ok(None),
            };
            line.alone(made.into()).map(Some)
        },
    };
}
