//! Drills: each round opens with a hand and an up card of the kind being practised.

use std::collections::BTreeMap;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Action, Card, Chips, Drill, Refusal};
use serde::{Deserialize, Serialize};

use super::observation::{INSURANCE, situation_name};
use super::odds::{Moves, Situation};
use super::{Hand, Round, legal};
use crate::cards::{Shoe, value};
use crate::table::Step;

/// Few enough that each comes round again within a sitting.
const MISTAKES_DRILLED: usize = 30;

#[derive(Serialize, Deserialize)]
pub(super) struct Lesson {
    kind: Drill,
    /// For `Mistakes`: situations, as a player's record names them.
    mistakes: Vec<String>,
}

/// The player's first card, the up card and the player's second, each as the first card of its rank.
type Opening = [Card; 3];

impl Lesson {
    pub(super) fn new(kind: Drill, mistakes: &[String], rules: &BlackjackRules) -> Result<Self, Refusal> {
        // The other games put their name and a colon first.
        let own = mistakes.iter().filter(|situation| !situation.contains(':'));
        let lesson = Self { kind, mistakes: own.take(MISTAKES_DRILLED).cloned().collect() };
        match kind {
            _ if !lesson.situations(rules).is_empty() => Ok(lesson),
            Drill::Mistakes => Err(Refusal::not_allowed(
                "Your record has no mistakes that these rules can deal. Train first, or drill pairs, soft or stiff.",
            )),
            _ => Err(Refusal::bad_value("These rules have no splits, so there are no pairs to drill.")),
        }
    }

    /// Three cards of this whole shoe, in the order dealt. Each situation is as likely as any other.
    pub(super) fn pick(&self, rules: &BlackjackRules, shoe: &Shoe, step: &mut Step) -> [Card; 3] {
        let mut left = shoe.clone();
        let situations = self.situations(rules);
        let openings = one_of(&situations, step);
        one_of(openings, step).map(|rank| {
            let card =
                *one_of(&left.cards().filter(|card| card.rank() == rank.rank()).collect::<Vec<_>>(), step);
            left.remove(card);
            card
        })
    }

    /// Every opening of each situation that is wanted.
    fn situations(&self, rules: &BlackjackRules) -> Vec<Vec<Opening>> {
        let ranks = || Card::all().step_by(4);
        let mut all = BTreeMap::<_, Vec<Opening>>::new();
        for cards @ [first, second] in ranks().flat_map(|first| ranks().map(move |second| [first, second])) {
            let hand = Hand { cards: cards.into_iter().collect(), ..Hand::new(0, rules.min_bet) };
            let split =
                legal::obstacle(rules, &Round::default(), &hand, Chips::MAX_BANK, Action::Split).is_none();
            let situation = Situation::of(&cards, Moves { split, ..Moves::default() });
            for up in ranks().filter(|_| hand.is_open()) {
                all.entry((situation, value(up))).or_default().push([first, up, second]);
            }
        }
        let is_missed = |name: &str| self.mistakes.iter().any(|missed| missed == name);
        let under_an_ace = all.values().flatten().copied().filter(|&[_, up, _]| value(up) == 1);
        let insurance = (rules.insurance && is_missed(INSURANCE)).then(|| under_an_ace.collect());
        all.retain(|&(situation, _), openings| match self.kind {
            Drill::Pairs => matches!(situation, Situation::Pair(_)),
            Drill::Soft => matches!(situation, Situation::Soft(_)),
            Drill::Stiff => matches!(situation, Situation::Hard(12..=16)),
            Drill::Mistakes => is_missed(&situation_name(situation, openings[0][1])),
        });
        all.into_values().chain(insurance).collect()
    }
}

fn one_of<'a, T>(things: &'a [T], step: &mut Step) -> &'a T {
    &things[step.pick(things.len() as u32) as usize]
}
