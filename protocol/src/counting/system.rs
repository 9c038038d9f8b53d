//! Count systems: what each card adds to the running count.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{bare, plain, text_type};
use crate::{Card, Rank, Refusal, did_you_mean, quoted};

/// For aces, twos, … nines and ten-values.
type Tags = [i8; 10];

/// Its name, its title and its tags.
const KNOWN: [(&str, &str, Tags); 5] = [
    ("hi-lo", "Hi-Lo", [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]),
    ("ko", "KO", [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1]),
    ("hi-opt-2", "Hi-Opt II", [0, 1, 1, 2, 2, 1, 1, 0, 0, -2]),
    ("omega-2", "Omega II", [0, 1, 1, 2, 2, 2, 1, 0, -1, -2]),
    ("zen", "Zen", [-1, 1, 1, 2, 2, 2, 1, 0, 0, -2]),
];

const LARGEST_TAG: i8 = 5;
const LARGEST_IMBALANCE: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountSystem(Tags);

text_type!(
    CountSystem,
    "hi-lo, ko, hi-opt-2, omega-2 or zen; or ten tags, for aces, twos and so on up to ten-values.",
    "-1,1,1,1,1,1,0,0,0,-1"
);

impl Default for CountSystem {
    fn default() -> Self {
        Self::HI_LO
    }
}

impl CountSystem {
    pub const HI_LO: Self = Self(KNOWN[0].2);

    /// For aces, twos, … nines and ten-values.
    #[inline]
    pub fn tags(self) -> Tags {
        self.0
    }

    pub fn tag(self, card: Card) -> i32 {
        self.0[if card.rank() == Rank::Ace { 0 } else { (card.rank() as usize + 1).min(9) }].into()
    }

    /// The sum of one deck's tags.
    pub fn imbalance(self) -> i32 {
        4 * self.0.iter().map(|&tag| i32::from(tag)).sum::<i32>() + 12 * i32::from(self.0[9])
    }

    /// If not, its running count stands in for the true count.
    pub fn is_balanced(self) -> bool {
        self.imbalance() == 0
    }

    /// The running count after a shuffle. It is set so that a shoe of any size ends on one deck's sum.
    pub fn start(self, decks: u8) -> i32 {
        self.imbalance() * (1 - i32::from(decks))
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        KNOWN.iter().find(|known| known.2 == self.0).map_or("Your own", |known| known.1)
    }

    fn of_tags(text: &str) -> Result<Self, String> {
        let words: Vec<_> =
            text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty()).collect();
        let tag = |word: &&str| match word.parse::<i8>() {
            Ok(tag) if (-LARGEST_TAG..=LARGEST_TAG).contains(&tag) => Ok(tag),
            _ if word.contains(['.', '/', '½']) => {
                Err("Tags are whole numbers. For a count with halves, double every tag.".into())
            }
            _ => Err(format!(
                "A tag is a whole number from -{LARGEST_TAG} to {LARGEST_TAG}, not {}.",
                quoted(word)
            )),
        };
        let tags = words.iter().map(tag).collect::<Result<Vec<_>, String>>()?;
        let system = Self(tags.try_into().map_err(|_| {
            format!(
                "A count has ten tags, for aces, twos and so on up to ten-values; that is {}.",
                words.len()
            )
        })?);
        match system.imbalance() {
            _ if system.0.iter().all_equal() => {
                Err("Those tags are all the same, so they count nothing.".into())
            }
            sum if sum.abs() > LARGEST_IMBALANCE => Err(format!(
                "Those tags add up to {sum} over a deck, and at most {LARGEST_IMBALANCE} either way makes a count. The ace comes first, and the ten-values last."
            )),
            _ => Ok(system),
        }
    }
}

impl fmt::Display for CountSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match KNOWN.iter().find(|known| known.2 == self.0) {
            Some((name, ..)) => f.write_str(name),
            None => write!(f, "{}", self.0.iter().format(",")),
        }
    }
}

impl FromStr for CountSystem {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = plain(text);
        if !typed.is_empty() && !typed.contains(char::is_alphabetic) {
            return Self::of_tags(&typed).map_err(Refusal::bad_value);
        }
        let known = KNOWN.iter().find(|(name, title, _)| [bare(name), bare(title)].contains(&bare(&typed)));
        known.map(|known| Self(known.2)).ok_or_else(|| {
            let names = KNOWN.map(|known| known.0);
            let (typed, near, all) = (quoted(text), did_you_mean(text, names), names.join(", "));
            Refusal::bad_value(format!(
                "There is no system {typed}.{near} The systems are {all}, or ten tags of your own."
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn system(text: &str) -> CountSystem {
        text.parse().unwrap()
    }

    #[test]
    fn a_system_is_read_by_name_or_by_its_tags_however_typed() {
        for text in [
            "Hi-Lo",
            " hilo ",
            "HI LO",
            "ｈｉ－ｌｏ",
            "−1, +1, 1, 1, 1, 1, 0, 0, 0, –1",
            "[-1;1;1;1;1;1;0;0;0;-1]",
        ] {
            assert_eq!(system(text), CountSystem::HI_LO, "{text}");
        }
        assert_eq!(system("Omega II").to_string(), "omega-2");
        assert_eq!(system("-1 0 0 0 1 0 0 0 0 0").to_string(), "-1,0,0,0,1,0,0,0,0,0");
    }

    #[test]
    fn only_ko_does_not_balance_and_it_starts_at_four_less_four_a_deck() {
        assert_eq!(KNOWN.map(|(name, ..)| system(name).start(6)), [0, -20, 0, 0, 0]);
        assert_eq!(Card::all().map(|card| system("ko").tag(card)).sum::<i32>(), 4);
    }

    #[test]
    fn a_bad_system_is_refused_with_the_cause() {
        for (text, cause) in [
            ("zem", "Did you mean zen?"),
            ("1,1,1", "that is 3"),
            ("-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1", "double every tag"),
            ("0,0,0,0,0,0,0,0,0,0", "all the same"),
            ("-128,0,0,0,0,0,0,0,0,0", "from -5 to 5"),
            ("1,1,1,1,1,0,0,0,0,2", "add up to 52"),
        ] {
            assert!(text.parse::<CountSystem>().unwrap_err().message.contains(cause), "{text}");
        }
    }
}
