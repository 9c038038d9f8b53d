//! What a player is called.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::typed_text::tidy;
use crate::{Refusal, Style, quoted};

/// A name may not contain these words, which label the table's own speakers.
const RESERVED_WORDS: [&str; 3] = ["dealer", "bot", "bots"];
const RESERVED_NAMES: [&str; 5] = ["dealer", "thedealer", "house", "thehouse", "you"];

/// Show it as text, never as markup.
// Only `from_str` checks a name, so that a stricter rule can never stop stored names from loading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Name(Arc<str>);

impl Name {
    /// In characters. A server may allow fewer.
    pub const LONGEST: usize = 24;

    pub fn guest() -> Self {
        Self("Guest".into())
    }

    /// No person can take one of these.
    pub fn bot(style: Style) -> Self {
        let name = match style {
            Style::Basic => "Basic Bot",
            Style::Counter => "Counter Bot",
            Style::Perfect => "Perfect Bot",
        };
        Self(name.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `Ada 2`, for the second Ada at a table.
    pub fn numbered(&self, number: usize) -> Self {
        Self(format!("{self} {number}").into())
    }

    /// Equal for names that look alike: `Ada`, `ADA`, and `Аdа` in Cyrillic.
    pub fn likeness(&self) -> String {
        likeness(&self.0)
    }
}

fn likeness(text: &str) -> String {
    let is_seen = |c: &char| !is_combining_mark(*c) && !matches!(c, '\u{200c}' | '\u{200d}');
    let plain: String = text.nfkd().filter(is_seen).flat_map(char::to_lowercase).collect();
    // A capital I passes for an l, and lower-casing has hidden which it was.
    unicode_security::skeleton(&plain)
        .flat_map(char::to_lowercase)
        .map(|c| if c == 'i' { 'l' } else { c })
        .collect()
}

fn is_reserved(name: &str) -> bool {
    let alike = likeness(name);
    let without_digits = likeness(&name.replace(|c: char| c.is_numeric(), " "));
    let is_break = |c: char| !c.is_alphabetic();
    let has_reserved_word = |text: &str| text.split(is_break).any(|word| RESERVED_WORDS.contains(&word));
    let letters = |text: &str| text.replace(is_break, "");
    has_reserved_word(&alike)
        || has_reserved_word(&without_digits)
        || RESERVED_NAMES.contains(&letters(&alike).as_str())
        || Style::ALL.iter().any(|&style| letters(&Name::bot(style).likeness()) == letters(&without_digits))
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name: String = tidy(text).nfc().collect();
        let length = name.chars().count();
        if likeness(&name).trim().is_empty() {
            Err(Refusal::bad_value("A name needs at least one visible character."))
        } else if length > Self::LONGEST {
            Err(Refusal::bad_value(format!(
                "A name has at most {} characters; this one has {length}.",
                Self::LONGEST
            )))
        } else if is_reserved(&name) {
            Err(Refusal::bad_value(format!(
                "{} could be taken for the dealer, a bot or the reader. Pick another name.",
                quoted(&name)
            )))
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_passes_for_the_dealer_or_a_bot() {
        let disguises = [
            "Dealer",
            "the DEALER",
            "Dea\u{200b}ler",
            "DeaIer",
            "Dеaler",
            "Ｄｅａｌｅｒ",
            "d e a l e r",
            "Dealer1",
            "Dea1er",
            "Déaler",
            "Ada (bot)",
            "Bot 2",
            "B0T",
            "BasicBot2",
            "Perfect Bots",
            "You",
        ];
        for name in disguises {
            assert!(name.parse::<Name>().is_err(), "{name}");
        }
    }

    #[test]
    fn ordinary_names_are_kept_as_typed() {
        for name in ["Ada", "Abbot", "Zoë O'Neil", "李雷", "=1+1", "<b>x</b>", "🂡", "Dr House"] {
            assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
        }
    }

    #[test]
    fn a_name_needs_something_to_see() {
        for name in ["", "  ", "\u{200d}", "\u{3164}", "\x07"] {
            assert!(name.parse::<Name>().is_err(), "{name:?}");
        }
    }

    #[test]
    fn lookalikes_count_as_one_name() {
        assert_eq!(likeness("Ada"), likeness("АDА"));
        assert_ne!(likeness("Ada"), likeness("Ida"));
    }
}
