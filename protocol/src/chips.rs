//! Amounts of play money, held as whole hundredths of a chip.

use std::fmt;
use std::iter::Sum;
use std::num::Saturating;
use std::str::FromStr;

use derive_more::{Add, AddAssign, Neg, Sub};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Refusal, ascii_form, quoted};

/// Signed, because a loss is an amount too. Sums stop at the ends of `i64` instead of wrapping.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Add, AddAssign, Sub, Neg, JsonSchema,
)]
#[schemars(with = "serde_json::Number", description = "Play money, with at most two decimals.")]
pub struct Chips(Saturating<i64>);

impl Chips {
    pub const ZERO: Self = Self::whole(0);
    /// No bet or starting bank is larger.
    pub const MAX_BET: Self = Self::whole(1_000_000_000);
    /// A bank stops here, where JSON numbers still hold every hundredth.
    pub const MAX_BANK: Self = Self::whole(10_000_000_000_000);

    pub const fn whole(chips: i64) -> Self {
        Self::from_hundredths(chips.saturating_mul(100))
    }

    pub const fn from_hundredths(hundredths: i64) -> Self {
        Self(Saturating(hundredths))
    }

    pub const fn hundredths(self) -> i64 {
        self.0.0
    }

    /// This amount times a fraction, rounded down to a hundredth.
    #[inline]
    pub const fn times(self, numerator: i64, denominator: i64) -> Self {
        Self::from_hundredths(self.hundredths().saturating_mul(numerator).div_euclid(denominator))
    }

    /// For expected values and the wire. Banks are never worked out this way.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.hundredths() as f64 / 100.0
    }

    /// With its sign, as a gain or loss: `+37.50`.
    pub fn signed(self) -> String {
        format!("{}{self}", if self > Self::ZERO { "+" } else { "" })
    }
}

/// For people: `1,000`, `37.50`. The alternate form, `{:#}`, leaves out the commas.
impl fmt::Display for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.hundredths().unsigned_abs();
        let digits = (size / 100).to_string();
        let mut text = String::from(if *self < Self::ZERO { "-" } else { "" });
        for (index, digit) in digits.char_indices() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) && !f.alternate() {
                text.push(',');
            }
            text.push(digit);
        }
        if !size.is_multiple_of(100) {
            text += &format!(".{:02}", size % 100);
        }
        f.pad(&text)
    }
}

/// Reads what people type: `25`, `$25`, `1,000`, `.5`. It never guesses what a stray comma means.
impl FromStr for Chips {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let refuse = |why: &str| Refusal::bad_value(format!("{} {why}", quoted(text)));
        let is_decoration = |c: char| matches!(c, '$' | '€' | '£' | '+') || c.is_whitespace();
        let plain = ascii_form(text);
        let bare = plain.trim_matches(is_decoration);
        let (sign, bare) = match bare.strip_prefix('-') {
            Some(rest) => (-1, rest.trim_start_matches(is_decoration)),
            None => (1, bare),
        };
        let (whole, decimals) = bare.split_once('.').unwrap_or((bare, ""));
        let is_numeric = |c: char| c.is_ascii_digit() || c == ',' || c == '.';
        if !bare.chars().all(is_numeric) || !bare.contains(|c: char| c.is_ascii_digit()) {
            return Err(refuse("is not an amount of chips. Write it like 25, 1,000 or 37.50."));
        }
        if decimals.contains([',', '.']) || !commas_mark_thousands(whole) {
            return Err(refuse(&ambiguity(bare)));
        }
        // `1.000` is a thousand in much of the world, so a third decimal is refused even when it is zero.
        if decimals.len() > 2 {
            return Err(refuse("has too many decimals: chips have at most two, as in 37.50."));
        }
        let hundredths = format!("{}{decimals:0<2}", whole.replace(',', ""));
        let size: i64 = hundredths.parse().map_err(|_| refuse("is too large an amount."))?;
        Ok(Self::from_hundredths(sign * size))
    }
}

fn commas_mark_thousands(whole: &str) -> bool {
    let Some((first, rest)) = whole.split_once(',') else { return true };
    (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(|group| group.len() == 3)
}

fn ambiguity(bare: &str) -> String {
    match bare.split_once(',') {
        Some((whole, rest)) if !bare.contains('.') && !whole.is_empty() && (1..=2).contains(&rest.len()) => {
            format!("is ambiguous: write {whole}.{rest} or {whole}{rest}.")
        }
        _ => "is ambiguous. Commas mark thousands and a point marks decimals: 1,000.50.".into(),
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, |sum, amount| sum + amount)
    }
}

impl Serialize for Chips {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Beyond the largest bank a double loses hundredths. Only lifetime totals get there.
        let size = self.hundredths().unsigned_abs();
        if size.is_multiple_of(100) || size > Self::MAX_BANK.hundredths().unsigned_abs() {
            serializer.serialize_i64(self.hundredths() / 100)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Chips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Number)
    }
}

struct Number;

impl de::Visitor<'_> for Number {
    type Value = Chips;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of chips")
    }

    fn visit_i64<E: de::Error>(self, chips: i64) -> Result<Chips, E> {
        let amount = chips.checked_mul(100).map(Chips::from_hundredths);
        amount.ok_or_else(|| E::custom(format!("{chips} is too large an amount.")))
    }

    fn visit_u64<E: de::Error>(self, chips: u64) -> Result<Chips, E> {
        i64::try_from(chips).map_or_else(|_| self.visit_f64(chips as f64), |chips| Self.visit_i64(chips))
    }

    /// A double prints as the shortest decimal that names it, which is what the sender wrote.
    fn visit_f64<E: de::Error>(self, chips: f64) -> Result<Chips, E> {
        chips.to_string().parse().map_err(E::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_type_them() {
        let typed = [
            ("25", 2500),
            ("$25", 2500),
            ("$ 25", 2500),
            ("25€", 2500),
            ("1,000", 100_000),
            ("1,234,567.8", 123_456_780),
            (".5", 50),
            ("5.", 500),
            ("0.07", 7),
            ("-$3", -300),
            ("＄１，０００．５", 100_050),
            ("۱٬۲۵۰٫۵", 125_050),
            ("२५", 2500),
        ];
        for (text, hundredths) in typed {
            assert_eq!(text.parse(), Ok(Chips::from_hundredths(hundredths)), "{text}");
        }
    }

    #[test]
    fn a_doubtful_amount_is_refused_with_the_cause() {
        let typed = [
            ("25,50", "ambiguous: write 25.50 or 2550"),
            ("0,500", "ambiguous"),
            ("1.000,50", "ambiguous"),
            ("1,00,000", "ambiguous"),
            ("25.001", "decimals"),
            ("1.000", "decimals"),
            ("1e3", "not an amount"),
            ("5²", "not an amount"),
            ("２５，５０", "ambiguous"),
            ("25 50", "not an amount"),
            ("$", "not an amount"),
            ("99999999999999999999", "too large"),
        ];
        for (text, cause) in typed {
            let refusal = text.parse::<Chips>().unwrap_err();
            assert!(refusal.message.contains(cause), "{text}: {refusal}");
        }
    }

    #[test]
    fn json_keeps_every_hundredth_up_to_the_largest_bank() {
        let top = Chips::MAX_BANK.hundredths();
        for chips in (0..2000).chain(top - 2000..=top).map(Chips::from_hundredths) {
            let json = serde_json::to_string(&chips).unwrap();
            assert_eq!(serde_json::from_str::<Chips>(&json).unwrap(), chips, "{json}");
        }
    }

    #[test]
    fn amounts_are_shown_with_thousands_and_two_decimals_or_none() {
        assert_eq!(Chips::from_hundredths(100_003_750).to_string(), "1,000,037.50");
        assert_eq!(Chips::from_hundredths(-10_000).to_string(), "-100");
        assert_eq!(format!("{:#}", Chips::from_hundredths(100_005)), "1000.05");
    }
}
