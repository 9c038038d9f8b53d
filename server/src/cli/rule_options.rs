//! The options that choose blackjack rules, for the subcommands that need no table.

use cardroom_games::odds;
use cardroom_protocol::blackjack::{BlackjackRules, Dealer, Double, SplitBy, Surrender};
use cardroom_protocol::{Command, Overrides, Refusal, RepeatedKey, You, ascii_form, given_twice, words};

use crate::text::counted;

pub(super) const DEFAULT_PRESET: &str = "casino";

#[derive(clap::Args)]
#[group(id = "rule_options")]
pub(super) struct Args {
    /// The rules to start from: casino, vegas, trainer, classic or shark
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

    /// What is given here takes the place of what the options said.
    pub(super) fn rules_with(
        &self,
        preset: Option<&str>,
        more: Overrides,
    ) -> Result<BlackjackRules, Refusal> {
        let mut overrides = self.rules.iter().cloned().try_fold(Overrides::new(), merged)?;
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

/// The rules that the odds depend on, as two lines.
pub(super) fn describe(rules: &BlackjackRules) -> String {
    let dealer = match rules.dealer {
        Dealer::S17 => "stands on soft 17",
        Dealer::H17 => "draws on soft 17",
        Dealer::Chase => "draws until it beats you",
        Dealer::Optimal => "plays at its best",
    };
    let (decks, (won, staked)) = (counted(rules.decks.into(), "deck"), rules.blackjack_pays.odds());
    let double = match rules.double {
        Double::None => "No double",
        Double::AnyTwo if rules.max_hands > 1 && !rules.double_after_split => "Double, not after a split",
        Double::AnyTwo => "Double",
    };
    let split = match (rules.max_hands, rules.split_by) {
        (1, _) => "no split".into(),
        (hands, SplitBy::Rank) => format!("split by rank to {hands} hands"),
        (hands, SplitBy::Value) => format!("split to {hands} hands"),
    };
    let surrender = if rules.surrender == Surrender::Late { "surrender" } else { "no surrender" };
    let insurance = if rules.insurance { "insurance" } else { "no insurance" };
    format!(
        "{decks}, the dealer {dealer}, blackjack pays {won}:{staked}.\n{double}; {split}; {surrender}; {insurance}."
    )
}
