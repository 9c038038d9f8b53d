//! Secrets and guesses, and the clue that one gives for the other.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::derives::*;
use crate::{Refusal, ascii, quoted, string_type, tidy};

/// Four different digits. They sort as numbers do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digits([u8; 4]);

impl Digits {
    /// None unless the values are all different and below 10.
    pub fn new(values: [u8; 4]) -> Option<Self> {
        let is_new = |place: usize| values[place] < 10 && !values[..place].contains(&values[place]);
        (0..4).all(is_new).then(|| Self(values.map(|value| b'0' + value)))
    }

    /// In ascending order: 5,040 of them, or 4,536 with no leading zero.
    pub fn all(leading_zero: bool) -> impl Iterator<Item = Self> + Clone {
        let digits_of = |number: u16| [1000, 100, 10, 1].map(|unit| (number / unit % 10) as u8);
        (if leading_zero { 0 } else { 1000 }..10_000).map(digits_of).filter_map(Self::new)
    }

    #[inline]
    pub fn values(self) -> [u8; 4] {
        self.0.map(|ascii| ascii - b'0')
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("digits are ASCII")
    }

    /// The same whichever of the two is the secret.
    pub fn clue(self, other: Self) -> Clue {
        let bulls = self.0.iter().zip(&other.0).filter(|(one, other)| one == other).count() as u8;
        let shared = self.0.iter().filter(|digit| other.0.contains(digit)).count() as u8;
        Clue { bulls, cows: shared - bulls }
    }
}

impl FromStr for Digits {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed: Vec<_> = tidy(text).nfkc().map(ascii).filter(|c| !matches!(c, ' ' | ',')).collect();
        let refuse = |why: String| {
            Refusal::bad_value(format!("{} {why}. It takes four different digits, like 0472.", quoted(text)))
        };
        let value = |c: &char| c.to_digit(10).ok_or_else(|| refuse(format!("has {c}, which is not a digit")));
        let values: Vec<_> = typed.iter().map(|c| Ok(value(c)? as u8)).collect::<Result<_, Refusal>>()?;
        let values = <[u8; 4]>::try_from(values).map_err(|values| match values.len() {
            1 => refuse("has only one digit".into()),
            count => refuse(format!("has {count} digits")),
        })?;
        Self::new(values).ok_or_else(|| {
            let repeated = (1..4).find(|&place| values[..place].contains(&values[place]));
            refuse(format!("repeats the {}", values[repeated.expect("nothing else can be wrong")]))
        })
    }
}

string_type!(Digits, "description": "Four different digits: 0472.");

/// A bull is a right digit in its place, and a cow a right digit elsewhere.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct Clue {
    pub bulls: u8,
    pub cows: u8,
}

impl Clue {
    pub const FOUND: Self = Self { bulls: 4, cows: 0 };
}

/// `1 bull, 2 cows`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "{} bull{}, {} cow{}", self.bulls, plural(self.bulls), self.cows, plural(self.cows))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Guess {
    pub digits: Digits,
    #[serde(flatten)]
    pub clue: Clue,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digits(text: &str) -> Digits {
        text.parse().unwrap()
    }

    #[test]
    fn a_guess_keeps_its_zero_and_may_be_spaced_out() {
        for text in ["0123", "0 1 2 3", " 01 23\n", "0,1,2,3", "０１２３", "۰۱۲۳", "٠،١،٢،٣", "०1২๓"]
        {
            assert_eq!(digits(text).as_str(), "0123");
        }
    }

    #[test]
    fn a_bad_guess_is_told_what_is_wrong_with_it() {
        let cases = [
            ("1123", "repeats the 1"),
            ("1232", "repeats the 2"),
            ("123", "has 3 digits"),
            ("12345", "has 5 digits"),
            ("", "has 0 digits"),
            ("12a4", "has a, which is not a digit"),
            ("-1234", "has -, which"),
        ];
        for (text, cause) in cases {
            let refusal = text.parse::<Digits>().unwrap_err();
            assert!(refusal.message.contains(cause), "{text}: {refusal}");
        }
    }

    #[test]
    fn a_digit_is_a_bull_or_a_cow_and_never_both() {
        for (guess, bulls, cows) in
            [("1234", 0, 2), ("0427", 2, 2), ("0472", 4, 0), ("1356", 0, 0), ("2740", 0, 4)]
        {
            assert_eq!(digits(guess).clue(digits("0472")), Clue { bulls, cows }, "{guess}");
        }
    }

    #[test]
    fn there_are_5040_secrets_and_4536_with_no_leading_zero() {
        assert_eq!([true, false].map(|zero| Digits::all(zero).count()), [5040, 4536]);
        assert!(Digits::all(true).is_sorted());
    }
}
