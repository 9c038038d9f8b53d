//! Who a player is, and what they are called.

use std::str::FromStr;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use crate::derives::*;
use crate::likeness::{as_written, in_any_case, outline};
use crate::{Refusal, Style, length, quoted, tidy};

/// Public and permanent. Unlike a token, it proves nothing.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct PlayerId(pub Uuid);

impl PlayerId {
    pub fn from_random(bytes: [u8; 16]) -> Self {
        Self(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }
}

/// A name may not contain these words, which label the table's own speakers.
const RESERVED_WORDS: [&str; 3] = ["dealer", "bot", "bots"];
const RESERVED_NAMES: [&str; 6] = ["dealer", "thedealer", "house", "thehouse", "you", "forgottenplayer"];

/// Show it as text, never as markup.
// Only `from_str` checks a name, so that a stricter rule can never stop stored names from loading.
#[derive(Clone, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Name(Arc<str>);

impl Name {
    /// In characters, as [`length`] counts them. A server may allow fewer.
    pub const LONGEST: usize = 24;
    /// One character can carry any number of marks, and a hundred names must fit a frame.
    pub const LONGEST_BYTES: usize = 160;

    pub fn guest() -> Self {
        Self("Guest".into())
    }

    /// Whether it is `Guest`, with or without a number.
    pub fn is_guest(&self) -> bool {
        self.0.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit()) == Self::guest().as_str()
    }

    /// What stands for a deleted player in others' results. No person can take it.
    pub fn forgotten() -> Self {
        Self("Forgotten player".into())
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

    /// Keys for an index, never to be stored. Two names could be taken for each other if they share one.
    ///
    /// One key would not do: `lan` passes for both `Lan` and `Ian`, which do not pass for each other.
    pub fn likenesses(&self) -> [String; 2] {
        [format!("any case {}", in_any_case(&self.0)), format!("as written {}", as_written(&self.0))]
    }
}

fn is_reserved(name: &str) -> bool {
    let alike = outline(name);
    let without_digits = outline(&name.replace(|c: char| c.is_numeric(), " "));
    let is_break = |c: char| !c.is_alphabetic();
    let has_reserved_word = |text: &str| text.split(is_break).any(|word| RESERVED_WORDS.contains(&word));
    let letters = |text: &str| text.replace(is_break, "");
    has_reserved_word(&alike)
        || has_reserved_word(&without_digits)
        || RESERVED_NAMES.contains(&letters(&alike).as_str())
        || Style::ALL
            .iter()
            .any(|&style| letters(&outline(Name::bot(style).as_str())) == letters(&without_digits))
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name: String = tidy(text).nfc().collect();
        let (length, bytes) = (length(&name), name.len());
        let why = if outline(&name).trim().is_empty() {
            "A name needs at least one visible character.".into()
        } else if length > Self::LONGEST {
            format!("A name has at most {} characters; this one has {length}.", Self::LONGEST)
        } else if bytes > Self::LONGEST_BYTES {
            format!(
                "That name has too many marks or joined emoji: it takes {bytes} bytes, and a name has at most {}.",
                Self::LONGEST_BYTES
            )
        } else if is_reserved(&name) {
            format!(
                "{} could be taken for the dealer, a bot, the reader or a deleted player. Pick another name.",
                quoted(&name)
            )
        } else {
            return Ok(Self(name.into()));
        };
        Err(Refusal::bad_value(why))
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
            "Dea\u{200d}ler",
            "Ada (bot)",
            "Bot 2",
            "B0T",
            "BasicBot2",
            "Perfect Bots",
            "You",
            "Forgotten Player",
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
        for name in ["", "  ", "\u{200d}", "\u{3164}", "\x07", "\u{301}"] {
            assert!(name.parse::<Name>().is_err(), "{name:?}");
        }
    }

    fn resemble(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|text| text.parse::<Name>().unwrap().likenesses());
        one.iter().any(|key| other.contains(key))
    }

    #[test]
    fn case_width_and_lookalikes_make_no_new_name() {
        for (one, other) in [
            ("Ada", "ADA"),
            ("Ada", "Ａｄａ"),
            ("Ada", "АDА"),
            ("Ada", "A\u{200d}da\u{fe0f}"),
            ("Bob", "Вob"),
            ("Bob", "B0B"),
            ("Alice", "AIice"),
            ("Nina", "Νina"),
            ("Вова", "ВОВА"),
            ("Zoë", "ZOE\u{308}"),
            ("Νίκος", "ΝΊΚΟΣ"),
            ("Strauß", "STRAUSS"),
            ("İpek", "ipek"),
            ("ゲン", "ｹﾞﾝ"),
        ] {
            assert!(resemble(one, other), "{one}, {other}");
        }
    }

    #[test]
    fn marks_that_change_a_word_make_another_name() {
        let names =
            ["राम", "रोमा", "रीमा", "ケン", "ゲン", "มา", "ม้า", "Lê", "Lệ", "Lan", "Ian", "Ada", "Ida"];
        for (one, other) in names.iter().flat_map(|one| names.map(|other| (*one, other))) {
            assert_eq!(resemble(one, other), one == other, "{one}, {other}");
        }
    }

    #[test]
    fn length_is_what_a_reader_sees_within_a_bound_on_bytes() {
        assert_eq!(["रीमा", "Zoe\u{308}", "👨‍👩‍👧", "🇮🇳"].map(length), [2, 3, 1, 1]);
        assert!("मा".repeat(24).parse::<Name>().is_ok());
        assert!("मा".repeat(25).parse::<Name>().unwrap_err().message.contains("has 25"));
        let pile = format!("x{}", "\u{301}".repeat(80));
        assert!(pile.parse::<Name>().unwrap_err().message.contains("too many marks"));
    }
}
