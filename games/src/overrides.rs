//! Replaces some of a preset's rules, and names the rule at fault when that cannot be done.

use cardroom_protocol::{Chips, Overrides, Refusal, Rules, ascii_form, did_you_mean, quoted, words};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const MOST_CHIPS: f64 = Chips::MAX_BET.hundredths() as f64 / 100.0;

/// One rule that can be overridden.
pub(crate) struct Rule {
    name: &'static str,
    /// Completes "NAME takes …".
    takes: &'static str,
    /// For a number. None stands for the rule `min_bet`.
    least: Option<f64>,
    most: f64,
}

impl Rule {
    pub(crate) const DECKS: Self = Self::within("decks", 1, 8, "a whole number from 1 to 8");
    pub(crate) const MIN_BET: Self = Self::chips("min_bet", Some(0.01), "chips from 0.01 to 1,000,000,000");
    pub(crate) const BANK: Self = Self::chips("bank", None, "chips from min_bet to 1,000,000,000");

    pub(crate) const ROUNDS: Self =
        Self::within("rounds", 1, 1000, r#"a whole number from 1 to 1000, or "none" for no limit"#);

    pub(crate) const fn within(name: &'static str, least: u32, most: u32, takes: &'static str) -> Self {
        Self { name, takes, least: Some(least as f64), most: most as f64 }
    }

    pub(crate) const fn chips(name: &'static str, least: Option<f64>, takes: &'static str) -> Self {
        Self { name, takes, least, most: MOST_CHIPS }
    }

    /// A rule for which any value of the right type will do.
    pub(crate) const fn any(name: &'static str, takes: &'static str) -> Self {
        Self::within(name, 0, u32::MAX, takes)
    }

    pub(crate) const fn flag(name: &'static str) -> Self {
        Self::any(name, "true or false")
    }

    fn holds(&self, values: &Value) -> bool {
        let least = self.least.or(values["min_bet"].as_f64()).unwrap_or_default();
        values[self.name].as_f64().is_none_or(|number| (least..=self.most).contains(&number))
    }
}

/// The rules of every table but `seats`, whose range is each game's own.
const TABLE_RULES: &[Rule] = &[
    Rule::within("turn_seconds", 1, 86_400, r#"a whole number from 1 to 86400, or "none" for no limit"#),
    Rule::within("pace_ms", 0, 60_000, "a whole number from 0 to 60000"),
    Rule::flag("advice"),
    Rule::flag("chat"),
];

/// `R` is the type of the preset's rules.
pub(crate) fn apply<R: DeserializeOwned>(
    preset: &Rules,
    overrides: &Overrides,
    own: &[Rule],
) -> Result<R, Refusal> {
    let mut values = json!(preset);
    let known = || own.iter().chain(TABLE_RULES);
    let fault = |values: &Value, &Rule { name, takes, .. }: &Rule| {
        let value = &values[name];
        let given = value.as_str().map_or_else(|| quoted(&value.to_string()).replace('"', ""), quoted);
        let takes = takes.replace("min_bet", &format!("min_bet ({})", values["min_bet"]));
        Refusal::bad_value(match overrides.contains_key(name) {
            true => format!("{name} takes {takes}, not {given}."),
            false => format!("{name} takes {takes}, and the preset's is {given}. Give {name} too."),
        })
    };

    for (name, value) in overrides {
        let Some(rule) = known().find(|rule| rule.name == name) else {
            let names: Vec<_> = known().map(|rule| rule.name).collect();
            let (name, near, all) =
                (quoted(name), did_you_mean(name, names.iter().copied()), names.join(", "));
            return Err(Refusal::bad_value(format!("There is no rule {name}.{near} The rules are {all}.")));
        };
        values[name] = value.as_str().map_or_else(|| value.clone(), |word| read_word(name, word));
        R::deserialize(&values).map_err(|_| fault(&values, rule))?;
    }
    match known().find(|rule| !rule.holds(&values)) {
        Some(rule) => Err(fault(&values, rule)),
        None => Ok(R::deserialize(values).expect("a game's presets have its rules")),
    }
}

/// TOML has no null, so a word must be able to stand for it. A number in quotes is that number.
fn read_word(rule: &str, word: &str) -> Value {
    let word = ascii_form(word.trim()).to_lowercase();
    match word.parse::<Chips>() {
        Ok(number) => serde_json::to_value(number).expect("chips are a number"),
        Err(_) if words::lifts_limit(rule, &word) => Value::Null,
        Err(_) => word.replace(['–', '—'], "-").into(),
    }
}
