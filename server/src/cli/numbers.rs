//! Whole numbers as options, in any script's digits.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use cardroom_games::simulation::Simulation;
use cardroom_protocol::ascii_form;
use indicatif::HumanCount;

pub(super) fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = ascii_form(text.trim()).parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("write a whole number from {} to {}", range.start(), range.end()))
    }
}

/// Reads `5000000`, `5e6` and `5M`.
pub(super) fn rounds(text: &str) -> Result<u64, String> {
    let text = ascii_form(text.trim()).to_lowercase().replace('_', "");
    let is_in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let number = text.replace(',', "").replace('k', "e3").replace('m', "e6").parse::<f64>().ok();
    // `1.000` is a thousand in much of the world.
    let is_clear = is_in_thousands && (!text.contains('.') || text.contains(['e', 'k', 'm']));
    let range = 2.0..=Simulation::MOST_ROUNDS as f64;
    number
        .filter(|rounds| is_clear && rounds.fract() == 0.0 && range.contains(rounds))
        .map(|rounds| rounds as u64)
        .ok_or_else(|| format!("write a whole number from 2 to {}", HumanCount(Simulation::MOST_ROUNDS)))
}
