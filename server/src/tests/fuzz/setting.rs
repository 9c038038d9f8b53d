//! The table that a seed is played at: a preset with odd rules, and often a stack or a drill.

use std::collections::HashSet;

use cardroom_games::{Opening, Table};
use cardroom_protocol::{Card, Command, Drill, GameKind, Overrides, PresetInfo};

use super::commands::rule;
use super::dice::Dice;

pub(super) fn create(dice: &mut Dice, preset: &PresetInfo) -> Command {
    let mut rules = Overrides::new();
    if dice.one_in(2) {
        rules.insert("advice".into(), true.into());
    }
    for _ in 0..*dice.pick(&[0, 4, 12, 30]) {
        let mut odder = rules.clone();
        odder.extend([rule(dice, preset)]);
        if opens(preset, &odder, &[], None) {
            rules = odder;
        }
    }
    let drill = Some(*dice.pick(&[Drill::Pairs, Drill::Soft, Drill::Stiff]))
        .filter(|&drill| dice.one_in(5) && opens(preset, &rules, &[], Some(drill)));
    let mut stack = if drill.is_some() || dice.one_in(3) { Vec::new() } else { stack(dice, preset.game) };
    if !opens(preset, &rules, &stack, drill) {
        // Any shoe has each card once, and any arena allows a secret with no leading zero.
        let mut seen = HashSet::new();
        stack.retain(|item| !item.starts_with('0') && seen.insert(item.clone()));
    }
    let (private, watch) = (dice.one_in(4), dice.one_in(8));
    Command::Create { preset: Some(preset.preset.clone()), rules, private, stack, drill, watch, name: None }
}

/// Sorted, a stack gives long hands, pairs, naturals and ties.
fn stack(dice: &mut Dice, game: GameKind) -> Vec<String> {
    if game == GameKind::CowsAndBulls {
        return (0..8).map(|_| dice.digits().to_string()).collect();
    }
    let copies = *dice.pick(&[1, 1, 6]);
    let mut cards: Vec<_> = Card::all().flat_map(|card| std::iter::repeat_n(card, copies)).collect();
    match dice.below(4) {
        0 => {}
        1 => cards.reverse(),
        2 => cards.rotate_right(4 * copies),
        _ => cards.sort_by_cached_key(|_| dice.below(1000)),
    }
    cards.iter().map(Card::to_string).collect()
}

fn opens(preset: &PresetInfo, rules: &Overrides, stack: &[String], drill: Option<Drill>) -> bool {
    let material = Default::default();
    let opening = Opening {
        code: "TRIAL".parse().unwrap(),
        preset: &preset.preset,
        rules,
        stack,
        drill: drill.map(|drill| (drill, &material)),
        private: false,
        creator: None,
        replaces: None,
    };
    Table::open(&opening, &mut || [0; 32]).is_ok()
}
