//! Giving a standing table other rules while people are at it.

use cardroom_games::{Closure, Input, Table};
use cardroom_protocol::{Departure, Listing, Refusal};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Context, TableActor};
use crate::config::StandingTable;
use crate::outbox::{Delivery, Reconnect};

/// Of a preset and the changes to it, and so the same in every version.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct RulesHash(u32);

impl RulesHash {
    pub(crate) fn of(Listing { preset, changed_rules, .. }: &Listing) -> Self {
        let hash = Sha256::digest(serde_json::json!([preset, changed_rules]).to_string());
        Self(u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
    }

    /// None for a table whose rules cannot change.
    pub(super) fn if_standing(table: &Table) -> Option<Self> {
        table.is_standing().then(|| Self::of(&table.listing()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Replacement {
    /// If the table has other rules by now, they are from a node that started later.
    pub replaces: RulesHash,
    /// None retires the table.
    pub wanted: Option<StandingTable>,
}

/// Everyone leaves first: hands in play stand and are settled, and banks are kept.
pub(super) fn replace(actor: &mut TableActor, cx: &mut Context, change: Replacement) -> Result<(), Refusal> {
    let (code, random, Replacement { replaces, wanted }) = (cx.id, cx.resources.random.clone(), change);
    // First, so that rules which this version cannot deal change nothing.
    let fresh = wanted.as_ref().map(|it| it.open(code, None, &mut || random.bytes())).transpose()?;
    let current = (actor.table.closure() != Some(Closure::Retired)).then(|| actor.table.about());
    if fresh.map(|table| table.about()) == current || RulesHash::of(&actor.table.listing()) != replaces {
        return Ok(());
    }
    actor.step(cx, Input::Close(Closure::Retired));
    actor.broadcaster.flush(&actor.table, cx);
    cx.batch.wants_snapshot = true;
    match wanted {
        None => actor.send_away(cx, None, Departure::Closed),
        Some(wanted) => {
            let table = wanted.open(code, Some(&actor.table), &mut || random.bytes());
            actor.swap_table(table.expect("it opened just now"));
            dismiss_unless(cx, None);
        }
    }
    Ok(())
}

/// For viewers who came before the rules changed, and were not told because of a fault.
pub(super) fn dismiss_outdated(table: &Table, cx: &mut Context) {
    RulesHash::if_standing(table).into_iter().for_each(|rules| dismiss_unless(cx, Some(rules)));
}

/// A client keeps a table's rules and game for as long as it stays, so it must come afresh.
fn dismiss_unless(cx: &mut Context, rules: Option<RulesHash>) {
    let outdated = cx.subscribers.iter().filter(|(_, viewer)| viewer.rules != rules);
    for to in outdated.map(|(to, _)| to.clone()).collect::<Vec<_>>() {
        cx.subscribers.unsubscribe(to.id);
        cx.batch.hold(&to, Delivery::Closing(Reconnect::NewRules));
    }
}
