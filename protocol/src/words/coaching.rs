//! The words for advice, the trainer and the autopilot.

use super::settings::Settings;
use super::{optional, switch, whole_number};
use crate::{Command, Drill, Refusal, Standard, Topic, Until, given_twice, quoted};

/// `autopilot`, `autopilot counter until stopped`, `autopilot off`.
pub(super) fn autopilot(rest: &str) -> Result<Command, Refusal> {
    let (mut style, mut until, mut settings) = (None, None, Settings::new(rest));
    let (system, indices, ramp) = settings.counting()?;
    for word in settings.rest().to_lowercase().split_whitespace() {
        let repeated = match word {
            "on" | "until" | "the" => None,
            "shuffle" => until.replace(Some(Until::Shuffle)).map(|_| "until"),
            "stopped" | "forever" => until.replace(Some(Until::Stopped)).map(|_| "until"),
            "off" | "stop" => until.replace(None).map(|_| "until"),
            _ => {
                let how = "An autopilot takes a style (basic, counter, perfect), until shuffle, until stopped, or off";
                let chosen =
                    word.parse().map_err(|_| Refusal::bad_value(format!("{how}; not {}.", quoted(word))))?;
                style.replace(chosen).map(|_| "style")
            }
        };
        if let Some(key) = repeated {
            return Err(Refusal::bad_value(given_twice(key)));
        }
    }
    Ok(Command::Autopilot {
        style,
        until: until.unwrap_or(Some(Until::Shuffle)),
        paced: false,
        system,
        indices,
        ramp,
    })
}

/// `add bot`, `add a perfect bot`, `add bot counter system=zen ramp=0:10,2:50`.
pub(super) fn add_bot(rest: &str) -> Result<Command, Refusal> {
    let mut settings = Settings::new(rest);
    let (system, indices, ramp) = settings.counting()?;
    Ok(Command::AddBot { style: optional(&settings.rest(), str::parse)?, system, indices, ramp })
}

/// `odds` asks once; `odds on` and `odds off` switch the live ones.
pub(super) fn odds(rest: &str) -> Result<Command, Refusal> {
    match switch(rest) {
        None if rest.is_empty() => Ok(Command::Advice { topic: Topic::Odds }),
        None => Err(Refusal::bad_value("Type odds, or odds on to get them with every card, or odds off.")),
        odds => Ok(Command::train(None, None, odds, None)),
    }
}

/// `count` asks for it, and `count -3` or `count true -1` says what it is.
pub(super) fn count(rest: &str) -> Result<Command, Refusal> {
    match rest.to_lowercase().strip_prefix("true") {
        Some(said) => true_count(said.trim()),
        None if rest.is_empty() => Ok(Command::Advice { topic: Topic::Count }),
        None => Ok(Command::Count { running_count: Some(whole_number(rest)?), true_count: None }),
    }
}

pub(super) fn true_count(rest: &str) -> Result<Command, Refusal> {
    let rest = rest.to_lowercase();
    match rest.trim_start_matches("count").trim() {
        "" => Ok(Command::Advice { topic: Topic::Count }),
        said => Ok(Command::Count { running_count: None, true_count: Some(whole_number(said)?) }),
    }
}

/// `train`, `train exact`, `train count system=ko indices=none ramp=0:10,2:50`.
pub(super) fn train(rest: &str) -> Result<Command, Refusal> {
    let mut settings = Settings::new(rest);
    let (system, indices, ramp) = settings.counting()?;
    let standard = Some(match settings.rest().to_lowercase().as_str() {
        "" if system.is_some() || indices.is_some() || ramp.is_some() => Standard::Count,
        "" | "on" | "basic" => Standard::Basic,
        "exact" | "perfect" => Standard::Exact,
        "count" | "counting" | "counter" => Standard::Count,
        "off" => Standard::Off,
        _ => return Err(Refusal::bad_value("Type train basic, train exact, train count or train off.")),
    });
    Ok(Command::Train {
        standard,
        test: None,
        odds: None,
        warn: None,
        utc_offset_minutes: None,
        system,
        indices,
        ramp,
    })
}

pub(super) fn test(on: bool) -> Command {
    Command::train(None, Some(on), None, None)
}

pub(super) fn warn(on: bool) -> Command {
    Command::train(None, None, None, Some(on))
}

pub(super) fn drill(kind: &str) -> Result<Drill, Refusal> {
    let unknown = || format!("A drill is pairs, soft, stiff, mistakes or indices, not {}.", quoted(kind));
    match kind.trim_end_matches('s') {
        "pair" => Ok(Drill::Pairs),
        "soft" => Ok(Drill::Soft),
        "stiff" => Ok(Drill::Stiff),
        "mistake" => Ok(Drill::Mistakes),
        "indice" | "index" | "indexe" => Ok(Drill::Indices),
        _ => Err(Refusal::bad_value(unknown())),
    }
}
