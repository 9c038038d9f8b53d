//! The words for betting plans.

use super::settings::Settings;
use super::{coaching, create, table_name, whole_number};
use crate::{Command, PlanRequest, Refusal, read_risk};

/// `plan vegas decks=2 bankroll=10000 system=zen`, and `plan save NAME`, `plan open NAME` or `plan delete NAME`.
pub(super) fn plan(rest: &str) -> Result<Command, Refusal> {
    let (first, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let name = || match table_name::unquoted(after) {
        "" => Err(Refusal::bad_message(format!("That needs a name, as in: plan {first} Lisbon"))),
        name => Ok(name.to_owned()),
    };
    match first.to_lowercase().as_str() {
        "save" => Ok(Command::SavePlan { name: name()? }),
        "open" => Ok(Command::OpenPlan { name: name()? }),
        "delete" => Ok(Command::DeletePlan { name: name()? }),
        _ => Ok(Command::Plan(Box::new(request(rest)?))),
    }
}

fn request(text: &str) -> Result<PlanRequest, Refusal> {
    let mut settings = Settings::new(text);
    let (system, indices, ramp) = settings.counting()?;
    let request = PlanRequest {
        system: system.unwrap_or_default(),
        indices: indices.unwrap_or_default(),
        ramp,
        bankroll: settings.take("bankroll", str::parse)?,
        spread: settings.take("spread", str::parse)?.unwrap_or_default(),
        risk: settings.take("risk", read_risk)?,
        rounds_per_hour: settings.take("rounds_per_hour", whole_number)?,
        hours: settings.take("hours", whole_number)?,
        ..PlanRequest::default()
    };
    let form =
        "plan takes a preset, rules, a bankroll and a count: plan vegas decks=2 bankroll=10000 system=zen";
    match create::parse(&settings.rest()) {
        Ok(Command::Create {
            preset,
            rules,
            private: false,
            stack,
            drill: None,
            watch: false,
            name: None,
        }) if stack.is_empty() => Ok(PlanRequest { preset, rules, ..request }),
        Err(refusal) if refusal.code == crate::Code::BadValue => Err(refusal),
        _ => Err(Refusal::bad_message(form)),
    }
}

/// `practise`, `practise Lisbon bots=3`, `practise drill=indices`.
pub(super) fn practise(rest: &str) -> Result<Command, Refusal> {
    let mut settings = Settings::new(rest);
    let bots = settings.take("bots", whole_number)?.unwrap_or(0);
    let drill = settings.take("drill", |kind| coaching::drill(&kind.to_lowercase()))?;
    let name = Some(table_name::unquoted(&settings.rest()).to_owned()).filter(|name| !name.is_empty());
    Ok(Command::Practise { name, bots, drill })
}
