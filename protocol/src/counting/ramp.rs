//! Betting ramps: how much to bet at each count.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{FURTHEST_COUNT, plain, text_type};
use crate::{Chips, Refusal, quoted};

const MOST_STEPS: usize = 128;

/// Counts in rising order, each with the bet that holds from it upwards. The first also holds below.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ramp(Vec<(i32, Chips)>);

text_type!(
    Ramp,
    "count:bet pairs. Each bet holds from its count upwards, and the first also below. A bet of 0 watches the round.",
    "0:10,2:40,4:120"
);

impl Ramp {
    /// The shortest ramp that makes these bets.
    pub fn of(bet: impl Fn(i32) -> Chips) -> Self {
        let steps = (1 - FURTHEST_COUNT..=FURTHEST_COUNT).filter(|&count| bet(count) != bet(count - 1));
        let first = steps.clone().next().map_or(0, |count| (count - 1).min(0));
        Self(std::iter::once(first).chain(steps).map(|count| (count, bet(count))).collect())
    }

    pub fn bet(&self, count: i32) -> Chips {
        self.0.iter().rfind(|&&(from, _)| from <= count).unwrap_or(&self.0[0]).1
    }

    pub fn steps(&self) -> &[(i32, Chips)] {
        &self.0
    }
}

impl fmt::Display for Ramp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}",
            self.0.iter().format_with(",", |(count, bet), show| show(&format_args!("{count}:{bet:#}")))
        )
    }
}

impl FromStr for Ramp {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let refuse = |why: String| Err(Refusal::bad_value(why));
        let is_separator = |c: char| matches!(c, ',' | ';') || c.is_whitespace();
        let form = || {
            Refusal::bad_value(format!(
                "A ramp is count:bet pairs, such as 0:10,2:40,4:120, not {}.",
                quoted(text)
            ))
        };
        // A bet may have commas of its own, so a count is whatever stands last before a colon.
        let typed = plain(text);
        let pieces: Vec<_> = typed.split(':').map(|piece| piece.trim_matches(is_separator)).collect();
        let [first, between @ .., last] = &pieces[..] else { return Err(form()) };
        let mut words = vec![*first];
        for piece in between {
            let (bet, count) = piece.rsplit_once(is_separator).ok_or_else(form)?;
            words.extend([bet.trim_end_matches(is_separator), count]);
        }
        let mut steps = Vec::new();
        for (count, bet) in words.into_iter().chain([*last]).tuples() {
            let (count, bet): (i32, Chips) = (count.parse().map_err(|_| form())?, bet.parse()?);
            if !(-FURTHEST_COUNT..=FURTHEST_COUNT).contains(&count) {
                return refuse(format!(
                    "A ramp's counts are from -{FURTHEST_COUNT} to {FURTHEST_COUNT}, not {count}."
                ));
            }
            if !(Chips::ZERO..=Chips::MAX_BET).contains(&bet) {
                return refuse(format!("A ramp's bets are from 0 to {}, not {bet}.", Chips::MAX_BET));
            }
            steps.push((count, bet));
        }
        steps.sort();
        match steps.iter().map(|step| step.0).duplicates().next() {
            Some(count) => refuse(format!("The ramp gives the count {count} twice.")),
            None if steps.len() > MOST_STEPS => refuse(format!("A ramp has at most {MOST_STEPS} steps.")),
            None if steps.iter().all(|step| step.1 == Chips::ZERO) => refuse("That ramp never bets.".into()),
            None => Ok(Self(steps)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bet_holds_from_its_count_upwards_and_the_first_also_below() {
        let ramp: Ramp = "0:10,2:40,4:120".parse().unwrap();
        assert_eq!(
            [-9, 1, 2, 3, 4, 9].map(|count| ramp.bet(count)),
            [10, 10, 40, 40, 120, 120].map(Chips::whole)
        );
        assert_eq!(Ramp::of(|count| ramp.bet(count)), ramp);
    }

    #[test]
    fn a_ramp_is_read_however_it_is_typed() {
        for text in [
            "-1:0,2:37.50,4:1000",
            "+4: $1,000; −1: 0; +2: 37.5",
            "-1:0\r\n2:37.5\r\n4:1,000\r\n",
            "－１：０，２：３７．５，４：１０００，",
        ] {
            assert_eq!(text.parse::<Ramp>().unwrap().to_string(), "-1:0,2:37.50,4:1000", "{text}");
        }
    }

    #[test]
    fn a_bad_ramp_is_refused_with_the_cause() {
        for (text, cause) in [
            ("10,20", "count:bet pairs"),
            ("0:10:20", "count:bet pairs"),
            ("1.5:10", "count:bet pairs"),
            ("0:12,5,2:40", "ambiguous"),
            ("0:10,0:20", "twice"),
            ("0:-5", "from 0 to"),
            ("0:0", "never bets"),
            ("201:5", "to 200"),
        ] {
            assert!(text.parse::<Ramp>().unwrap_err().message.contains(cause), "{text}");
        }
    }
}
