//! `[tables.CODE]`: the tables that are always open.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_games::{Entropy, Opening, Table};
use cardroom_protocol::{Overrides, Refusal, TableCode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml::Spanned;

use super::Mistake;

pub(crate) const MAIN: &str = "MAIN";
pub(crate) const DEFAULT_PRESET: &str = "shark";
/// The preset that drills use unless told otherwise, and at which people are graded from the start.
pub(crate) const TRAINER_PRESET: &str = "trainer";
/// They all go on the lobby's first page.
const MOST_TABLES: usize = 40;

pub(crate) type StandingTables = BTreeMap<TableCode, StandingTable>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StandingTable {
    pub preset: String,
    pub rules: Overrides,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, like [tables.HIGH] with a preset under it")]
pub(super) struct Written {
    preset: Option<Spanned<String>>,
    #[serde(default)]
    rules: BTreeMap<Spanned<String>, Value>,
    open: Option<bool>,
}

impl StandingTable {
    pub(crate) fn of(preset: &str) -> Self {
        Self { preset: preset.into(), rules: Overrides::new() }
    }

    /// An empty table, which may take over the code of an emptied one.
    pub(crate) fn open(
        &self,
        code: TableCode,
        replaces: Option<&Table>,
        entropy: Entropy,
    ) -> Result<Table, Refusal> {
        let Self { preset, rules } = self;
        let opening =
            Opening { code, preset, rules, stack: &[], drill: None, private: false, creator: None, replaces };
        Table::open(&opening, entropy)
    }
}

/// The two usual tables, with these in their place or beside them.
pub(super) fn check(written: BTreeMap<Spanned<String>, Written>) -> Result<StandingTables, Mistake> {
    let usual = |(code, preset): (&str, _)| (code.parse().expect("a code"), StandingTable::of(preset));
    let mut tables = StandingTables::from([(MAIN, DEFAULT_PRESET), ("CASINO", "casino")].map(usual));
    let mut seen = BTreeSet::new();
    for (name, table) in written {
        let mistake = |why: &str| Mistake { at: name.span().start, why: why.into() };
        let code: TableCode =
            name.get_ref().parse().map_err(|_| mistake("a table's code is up to 16 letters and digits"))?;
        if !seen.insert(code) {
            return Err(mistake(&format!("{code} is there twice: a code is read in any case")));
        }
        let usual = tables.remove(&code);
        if table.open == Some(false) {
            continue;
        }
        let preset = match (&table.preset, usual) {
            (Some(preset), _) => cardroom_games::preset(preset.get_ref())
                .map(|found| found.preset)
                .map_err(|refusal| Mistake { at: preset.span().start, why: refusal.message })?,
            (None, Some(usual)) => usual.preset,
            (None, None) => return Err(mistake(&format!(r#"{code} needs a preset, like preset = "vegas""#))),
        };
        let rules = table.rules.iter().map(|(rule, value)| (rule.get_ref().clone(), value.clone())).collect();
        let standing = StandingTable { preset, rules };
        let refusal = |table: &StandingTable| table.open(code, None, &mut Default::default).err();
        if let Some(refused) = refusal(&standing) {
            // A rule is at fault if, without it, the table is not refused in the same way.
            let at_fault = table.rules.keys().find(|rule| {
                let mut without = standing.clone();
                without.rules.remove(rule.get_ref());
                refusal(&without).as_ref() != Some(&refused)
            });
            return Err(Mistake { at: at_fault.unwrap_or(&name).span().start, why: refused.message });
        }
        tables.insert(code, standing);
        if tables.len() > MOST_TABLES {
            return Err(mistake(&format!("there can be at most {MOST_TABLES} standing tables")));
        }
    }
    Ok(tables)
}
