//! The options that choose blackjack rules, for the subcommands that need no table.

use cardroom_games::odds;
use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{
    Command, Overrides, PlanRequest, Refusal, RepeatedKey, You, ascii_form, given_twice, words,
};

use crate::text;

pub(super) const DEFAULT_PRESET: &str = PlanRequest::DEFAULT_PRESET;

/// Two ways to give one rule.
const SHUFFLE_POINT: [&str; 2] = ["penetration", "reshuffle_below"];

#[derive(clap::Args)]
#[group(id = "rule_options")]
pub(super) struct Args {
    /// The rules to start from: casino, vegas, european, double-deck, trainer, classic or shark
    #[arg(long, default_value = DEFAULT_PRESET)]
    preset: String,
    /// Rules to change, as JSON or as words: '{"decks":2}' or decks=2,dealer=h17
    #[arg(long, value_parser = overrides)]
    rules: Vec<Overrides>,
}

impl Args {
    pub(super) fn are_default(&self) -> bool {
        self.preset == DEFAULT_PRESET && self.rules.is_empty()
    }

    pub(super) fn rules(&self) -> Result<BlackjackRules, Refusal> {
        self.rules_with(None, Overrides::new())
    }

    pub(super) fn preset_and_changes(&self) -> Result<(&str, Overrides), Refusal> {
        Ok((&self.preset, self.rules.iter().cloned().try_fold(Overrides::new(), merged)?))
    }

    /// What is given here takes the place of what the options said.
    pub(super) fn rules_with(
        &self,
        preset: Option<&str>,
        more: Overrides,
    ) -> Result<BlackjackRules, Refusal> {
        let (_, mut overrides) = self.preset_and_changes()?;
        if SHUFFLE_POINT.iter().any(|&rule| more.contains_key(rule)) {
            overrides.retain(|rule, _| !SHUFFLE_POINT.contains(&rule.as_str()));
        }
        overrides.extend(more);
        odds::rules(&cardroom_games::preset(preset.unwrap_or(&self.preset))?, &overrides)
    }
}

/// Both sets of fields, which may have none in common.
pub(super) fn merged(mut fields: Overrides, more: Overrides) -> Result<Overrides, Refusal> {
    if let Some(name) = more.keys().find(|&name| fields.contains_key(name)) {
        return Err(Refusal::bad_value(given_twice(name)));
    }
    fields.extend(more);
    Ok(fields)
}

pub(super) fn overrides(text: &str) -> Result<Overrides, String> {
    const FORMS: &str = r#"write rules as '{"decks":2}', quotes and all, or as decks=2,dealer=h17"#;
    if text.trim_start().starts_with('{') {
        let not_json = |why| format!("{why}; {FORMS}");
        let repeated: RepeatedKey = serde_json::from_str(text).map_err(not_json)?;
        repeated.refuse().map_err(|refusal| refusal.message)?;
        return serde_json::from_str(text).map_err(not_json);
    }
    let text = ascii_form(text);
    // A comma before a digit is part of an amount.
    let is_separator = |at: usize| !text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
    let spaced: String =
        text.char_indices().map(|(at, c)| if c == ',' && is_separator(at) { ' ' } else { c }).collect();
    match words::parse(&format!("create {spaced}"), &You::default()) {
        Ok(Command::Create {
            preset: None,
            rules,
            private: false,
            watch: false,
            stack,
            drill: None,
            name: None,
        }) if stack.is_empty() => Ok(rules),
        Err(refusal) if refusal.code == cardroom_protocol::Code::BadValue => Err(refusal.message),
        _ => Err(FORMS.into()),
    }
}

/// The rules that the odds depend on, as a few lines.
pub(super) fn describe(rules: &BlackjackRules) -> String {
    text::rules::describe(rules).join("\n")
}
