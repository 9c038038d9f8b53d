//! Drills: each round opens with a hand and an up card of the kind being practised.

mod cases;
mod counted_shoe;
mod material;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Card, Drill, Refusal};
use cases::Case;
pub use material::drill_material;
use serde::{Deserialize, Serialize};

use super::odds::Situation;
use crate::cards::Shoe;
use crate::table::{DrillMaterial, DrilledIndices, Step};

/// Few enough that each comes round again within a sitting.
const MOST_DRILLED: usize = 30;

#[derive(Serialize, Deserialize)]
pub(super) struct Lesson {
    kind: Drill,
    /// For `Mistakes`: situations, as a player's record names them.
    mistakes: Vec<String>,
    /// Present if it sets the count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counted: Option<Box<DrilledIndices>>,
}

pub(super) struct Exercise {
    /// The player's first card, the up card, and the rest of the player's.
    pub cards: Vec<Card>,
    /// What to deal them from, if not the whole shoe.
    pub shoe: Option<Shoe>,
}

impl Lesson {
    pub(super) fn new(
        kind: Drill,
        material: &DrillMaterial,
        rules: &BlackjackRules,
    ) -> Result<Self, Refusal> {
        // The other games put their name and a colon first.
        let own = material.mistakes.iter().filter(|situation| !situation.contains(':'));
        let mistakes: Vec<_> = own.take(MOST_DRILLED).cloned().collect();
        let mut counted = material.indices.clone().map(Box::new);
        match &mut counted {
            Some(counted) if kind == Drill::Indices => counted.situations.truncate(MOST_DRILLED),
            Some(counted) => counted.situations.retain(|(name, _)| mistakes.contains(name)),
            None => {}
        }
        let lesson = Self { kind, mistakes, counted };
        match kind {
            _ if !lesson.cases(rules).is_empty() => Ok(lesson),
            Drill::Mistakes => Err(Refusal::not_allowed(
                "Your record has no mistakes that these rules can deal. Train first, or drill pairs, soft or stiff.",
            )),
            Drill::Indices => Err(Refusal::not_allowed(
                "Your count has no indices under these rules. Choose some first: train count indices=illustrious-18",
            )),
            _ => Err(Refusal::bad_value("These rules have no splits, so there are no pairs to drill.")),
        }
    }

    pub(super) fn counted(&self) -> Option<&DrilledIndices> {
        self.counted.as_deref()
    }

    /// From this whole shoe. Each situation is as likely as any other.
    pub(super) fn pick(&self, rules: &BlackjackRules, shoe: &Shoe, step: &mut Step) -> Exercise {
        let case = *one_of(&self.cases(rules), step);
        let mut ranks = one_of(&case.hands(rules), step).to_vec();
        ranks.insert(1, *one_of(&case.ups(), step));
        let mut left = shoe.clone();
        let mut take = |rank: Card| {
            let card =
                *one_of(&left.cards().filter(|card| card.rank() == rank.rank()).collect::<Vec<_>>(), step);
            left.remove(card);
            card
        };
        let cards: Vec<_> = ranks.into_iter().map(&mut take).collect();
        let shoe = self.counted().and_then(|counted| {
            let name = case.name();
            let indices: Vec<_> =
                counted.situations.iter().filter(|it| it.0 == name).map(|it| it.1).collect();
            let index = *(!indices.is_empty()).then(|| one_of(&indices, step))?;
            Some(counted_shoe::near(index, counted, rules.decks, &cards, step))
        });
        Exercise { cards, shoe }
    }

    /// Those that are wanted, and that these rules can deal.
    fn cases(&self, rules: &BlackjackRules) -> Vec<Case> {
        let is_wanted = |case: &Case| match (self.kind, *case) {
            (Drill::Mistakes, _) => self.mistakes.contains(&case.name()),
            (Drill::Indices, _) => {
                let name = case.name();
                self.counted().is_some_and(|counted| counted.situations.iter().any(|it| it.0 == name))
            }
            (_, Case::Insurance | Case::Move { is_drawn: true, .. }) => false,
            (Drill::Pairs, Case::Move { situation, .. }) => matches!(situation, Situation::Pair(_)),
            (Drill::Soft, Case::Move { situation, .. }) => matches!(situation, Situation::Soft(_)),
            (Drill::Stiff, Case::Move { situation, .. }) => matches!(situation, Situation::Hard(12..=16)),
        };
        Case::all().filter(is_wanted).filter(|case| !case.hands(rules).is_empty()).collect()
    }
}

fn one_of<'a, T>(things: &'a [T], step: &mut Step) -> &'a T {
    &things[step.pick(things.len() as u32) as usize]
}
