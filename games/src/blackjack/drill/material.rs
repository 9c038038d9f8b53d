//! Prepares a drill away from its table, since indices take a while to work out.

use cardroom_protocol::{Counting, Overrides, PresetInfo};

use super::cases::Case;
use crate::blackjack::counting::{CountedGame, Index};
use crate::blackjack::odds::{Moves, OddsRules};
use crate::blackjack::presets;
use crate::stored::StoredCounting;
use crate::table::{DrillMaterial, DrilledIndices};

/// With `counting`, the drill deals each hand that has an index at a count close to it.
pub fn drill_material(
    preset: &PresetInfo,
    changes: &Overrides,
    mistakes: Vec<String>,
    counting: Option<Counting>,
) -> DrillMaterial {
    // Bad rules are refused when the table opens.
    let indices = presets::rules(preset, changes).ok().zip(counting).map(|(rules, counting)| {
        let playbook = CountedGame::new(&rules, &counting).playbook();
        let cases = |&Index { situation, up, count, .. }: &Index| {
            let turns_on_it = |moves| {
                playbook.chart.play(situation, up, moves, count - 1)
                    != playbook.chart.play(situation, up, moves, count)
            };
            let with_two_cards = turns_on_it(OddsRules::from(&rules).opening_moves(situation, up));
            [(false, with_two_cards), (true, turns_on_it(Moves::default()))].map(|(is_drawn, is_met)| {
                is_met.then(|| (Case::Move { situation, up, is_drawn }.name(), count))
            })
        };
        let insurance =
            playbook.insurance_index.filter(|_| rules.insurance).map(|index| (Case::Insurance.name(), index));
        // A longer hand is drilled where two cards would not face the choice, or where it was missed.
        let drilled = |[two_cards, longer]: [Option<(String, i32)>; 2]| {
            let longer = longer.filter(|(name, _)| two_cards.is_none() || mistakes.contains(name));
            two_cards.into_iter().chain(longer)
        };
        let situations =
            insurance.into_iter().chain(playbook.indices.iter().map(cases).flat_map(drilled)).collect();
        DrilledIndices {
            counting: StoredCounting(counting),
            reshuffle_below: rules.reshuffle_below,
            situations,
        }
    });
    DrillMaterial { mistakes, indices }
}
