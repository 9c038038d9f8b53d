//! The words for advice, the trainer and the autopilot.

use super::{switch, whole_number};
use crate::{Command, Drill, Refusal, Standard, Topic, Until, given_twice, quoted};

/// `autopilot`, `autopilot counter until stopped`, `autopilot off`.
pub(super) fn autopilot(rest: &str) -> Result<Command, Refusal> {
    let (mut style, mut until) = (None, None);
    for word in rest.to_lowercase().split_whitespace() {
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
    Ok(Command::Autopilot { style, until: until.unwrap_or(Some(Until::Shuffle)), paced: false })
}

/// `odds` asks once; `odds on` and `odds off` switch the live ones.
pub(super) fn odds(rest: &str) -> Result<Command, Refusal> {
    match switch(rest) {
        None if rest.is_empty() => Ok(Command::Advice { topic: Topic::Odds }),
        None => Err(Refusal::bad_value("Type odds, or odds on to get them with every card, or odds off.")),
        odds => Ok(Command::Train { standard: None, test: None, odds, warn: None, utc_offset_minutes: None }),
    }
}

/// `count` asks for it, and `count -3` says what it is.
pub(super) fn count(rest: &str) -> Result<Command, Refusal> {
    if rest.is_empty() {
        return Ok(Command::Advice { topic: Topic::Count });
    }
    Ok(Command::Count { running_count: whole_number(rest)? })
}

pub(super) fn train(rest: &str) -> Result<Command, Refusal> {
    let standard = Some(match rest.to_lowercase().as_str() {
        "" | "on" | "basic" => Standard::Basic,
        "exact" | "perfect" => Standard::Exact,
        "off" => Standard::Off,
        _ => return Err(Refusal::bad_value("Type train basic, train exact or train off.")),
    });
    Ok(Command::Train { standard, test: None, odds: None, warn: None, utc_offset_minutes: None })
}

pub(super) fn test(on: bool) -> Command {
    Command::Train { standard: None, test: Some(on), odds: None, warn: None, utc_offset_minutes: None }
}

pub(super) fn warn(on: bool) -> Command {
    Command::Train { standard: None, test: None, odds: None, warn: Some(on), utc_offset_minutes: None }
}

pub(super) fn drill(kind: &str) -> Result<Drill, Refusal> {
    let unknown = || format!("A drill is pairs, soft, stiff or mistakes, not {}.", quoted(kind));
    match kind.trim_end_matches('s') {
        "pair" => Ok(Drill::Pairs),
        "soft" => Ok(Drill::Soft),
        "stiff" => Ok(Drill::Stiff),
        "mistake" => Ok(Drill::Mistakes),
        _ => Err(Refusal::bad_value(unknown())),
    }
}
