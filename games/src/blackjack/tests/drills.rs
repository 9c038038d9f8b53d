//! Drill tables deal only what is being practised.

use std::collections::BTreeSet;

use cardroom_protocol::{Code, Counting, Drill, Standard};
use serde_json::{Value, json};

use crate::testing::{Rig, command, opening, player};
use crate::{Opening, drill_material, preset};

fn drill(kind: Drill, mistakes: &[&str], rules: &Value) -> Result<Rig, Code> {
    counted_drill(kind, mistakes, rules, None)
}

fn counted_drill(
    kind: Drill,
    mistakes: &[&str],
    rules: &Value,
    counting: Option<Counting>,
) -> Result<Rig, Code> {
    let mistakes = mistakes.iter().map(|&name| name.into()).collect();
    let material =
        drill_material(&preset("trainer").unwrap(), rules.as_object().unwrap(), mistakes, counting);
    let drill = Some((kind, &material));
    let mut rig =
        Rig::of(&Opening { drill, ..opening("trainer", rules) }, 1).map_err(|refusal| refusal.code)?;
    rig.join(0).unwrap();
    Ok(rig)
}

/// The situation of each first decision, over many rounds.
fn situations(mut rig: Rig) -> BTreeSet<String> {
    let mut seen = BTreeSet::new();
    for _ in 0..300 {
        rig.play("0 bet 10");
        let words = if rig.view()["phase"] == "insurance" { "no" } else { "stand" };
        let marked = rig.table.observation(player(0)).unwrap().mark(&command(words), Standard::Basic);
        seen.extend(marked.map(|marked| marked.grade.situation));
        for words in [words, "stand"] {
            let _ = rig.send(0, None, command(words));
        }
    }
    assert_eq!(rig.restored().snapshot(), rig.table.snapshot());
    seen
}

#[test]
fn each_drill_deals_all_of_its_hands_and_no_others() {
    let pairs =
        ["aces", "2s", "3s", "4s", "5s", "6s", "7s", "8s", "9s", "10s"].map(|pair| format!("pair of {pair}"));
    for (kind, hands) in [
        (Drill::Pairs, BTreeSet::from(pairs)),
        (Drill::Soft, (13..=20).map(|total| format!("soft {total}")).collect()),
        (Drill::Stiff, (12..=16).map(|total| format!("hard {total}")).collect()),
    ] {
        let seen = situations(
            drill(kind, &[], &json!({"decks": 1, "insurance": false, "split_by": "rank"})).unwrap(),
        );
        let (held, ups): (BTreeSet<_>, BTreeSet<_>) = seen
            .iter()
            .map(|name| name.split_once(" against ").unwrap())
            .map(|(held, up)| (held.to_owned(), up))
            .unzip();
        assert_eq!((held, ups.len()), (hands, 10));
    }
}

#[test]
fn a_drill_on_mistakes_deals_those_situations() {
    let mistakes = ["hard 16 against 10", "insurance", "pair of 9s against 7", "soft 18 against 2"];
    let seen = situations(drill(Drill::Mistakes, &mistakes, &json!({})).unwrap());
    assert_eq!(seen, mistakes.map(String::from).into());
}

#[test]
fn a_drill_is_private_and_stacked_with_one_seat_and_no_proofs() {
    let mut rig = drill(Drill::Stiff, &[], &json!({"seats": 7, "insurance": false})).unwrap();
    assert_eq!(rig.join(1).unwrap_err().code, Code::TableFull);
    let view = rig.view();
    assert_eq!(
        (&view["stacked"], &view["drill"], &view["commit"]),
        (&json!(true), &json!("stiff"), &Value::Null)
    );
    rig.play("0 bet 10");
    rig.leave(0);
    assert!(rig.table.is_private() && rig.history[0].proof.is_none());
}

#[test]
fn a_drill_with_nothing_to_deal_is_refused() {
    let no_splits = json!({"max_hands": 1});
    assert_eq!(drill(Drill::Pairs, &[], &no_splits).err(), Some(Code::BadValue));
    assert_eq!(drill(Drill::Mistakes, &[], &json!({})).err(), Some(Code::NotAllowed));
    assert_eq!(drill(Drill::Mistakes, &["pair of 8s against 6"], &no_splits).err(), Some(Code::NotAllowed));
}
