//! Drill tables deal only what is being practised.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{Code, Counting, Drill, Standard};
use serde_json::{Value, json};

use crate::counting::CountedGame;
use crate::testing::{Rig, command, opening, player};
use crate::{Marked, Opening, drill_material, odds, preset};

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
        seen.extend(
            marked.map(|marked| marked.grade.situation + if marked.is_drawn { ", drawn" } else { "" }),
        );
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
    let mistakes = [
        "hard 16 against 10",
        "insurance",
        "pair of 9s against 7",
        "soft 18 against 2",
        "hard 15 against 10, drawn",
        "soft 18 against 4, drawn",
    ];
    let seen = situations(drill(Drill::Mistakes, &mistakes, &json!({})).unwrap());
    assert_eq!(seen, mistakes.map(String::from).into());
}

#[test]
fn a_total_that_only_a_pair_makes_with_two_cards_is_drilled_with_three() {
    let seen = situations(drill(Drill::Mistakes, &["hard 20 against 6"], &json!({"decks": 1})).unwrap());
    assert_eq!(seen, ["hard 20 against 6, drawn".into()].into());
}

#[test]
fn a_drill_on_indices_deals_each_just_above_and_below_and_shows_the_count() {
    for (decks, system) in [(6, "hi-lo"), (1, "zen"), (6, "ko")] {
        let (changes, counting) =
            (json!({"decks": decks}), Counting { system: system.parse().unwrap(), ..Counting::default() });
        let rules = odds::rules(&preset("trainer").unwrap(), changes.as_object().unwrap()).unwrap();
        let departures = CountedGame::new(&rules, &counting).playbook().printed().departures.unwrap();
        let mut rig = counted_drill(Drill::Indices, &[], &changes, Some(counting)).unwrap();
        let mut answers = BTreeMap::<_, BTreeSet<_>>::new();
        for _ in 0..500 {
            rig.play("0 bet 10");
            let seen = rig.table.observation(player(0)).unwrap();
            let Some(count) = rig.view()["count"]["true_count"].as_i64() else { continue };
            let Some(Marked { grade, is_drawn, .. }) = seen.mark(&command("stand"), Standard::Count) else {
                let insures = seen.mark(&command("yes"), Standard::Count).unwrap().grade.correct;
                assert_eq!(insures, count >= departures.insurance_index.unwrap().into());
                let _ = ["no", "stand"].map(|words| rig.send(0, None, command(words)));
                continue;
            };
            let grade = json!(grade);
            if (&grade["situation"], system) == (&json!("hard 12 against 3"), "hi-lo") {
                assert!((0..=3).contains(&count) && grade["correct"] == (count >= 2), "{count}: {grade}");
            }
            answers
                .entry((grade["situation"].to_string(), is_drawn))
                .or_default()
                .insert(grade["best"].to_string());
            rig.play("0 stand");
        }
        assert!(
            answers.len() >= 14 && answers.values().all(|moves| moves.len() >= 2),
            "{system}: {answers:?}"
        );
        assert_eq!(rig.restored().snapshot(), rig.table.snapshot());
    }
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
