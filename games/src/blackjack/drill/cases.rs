//! The decisions that a drill can deal, and the hands that lead to each.

use arrayvec::ArrayVec;
use cardroom_protocol::Card;
use cardroom_protocol::blackjack::{BlackjackRules, SplitBy};

use crate::blackjack::observation::{INSURANCE, situation_name};
use crate::blackjack::odds::{Moves, Situation};
use crate::cards::{ACE, Total, kind};
use crate::table::DrillMaterial;

#[derive(Clone, Copy)]
pub(super) enum Case {
    Insurance,
    Move {
        situation: Situation,
        /// A place in `Counts`.
        up: usize,
        /// The hand has three cards, so it can only hit or stand.
        is_drawn: bool,
    },
}

/// Each card is the first of its rank.
type Ranks = ArrayVec<Card, 3>;

fn ranks() -> impl Iterator<Item = Card> + Clone {
    Card::all().step_by(4)
}

impl Case {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let against =
            |situation| (0..20).map(move |at| Self::Move { situation, up: at / 2, is_drawn: at % 2 == 1 });
        Situation::all().flat_map(against).chain([Self::Insurance])
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Insurance => INSURANCE.into(),
            Self::Move { situation, up, is_drawn } => {
                situation_name(situation, up) + if is_drawn { DrillMaterial::DRAWN } else { "" }
            }
        }
    }

    pub(super) fn ups(self) -> Vec<Card> {
        let up = if let Self::Move { up, .. } = self { up } else { ACE };
        ranks().filter(|&card| kind(card) == up).collect()
    }

    /// Empty if these rules cannot deal it. A total that no two cards make unless they are a pair gets three.
    pub(super) fn hands(self, rules: &BlackjackRules) -> Vec<Ranks> {
        let two_cards = ranks()
            .flat_map(|first| ranks().map(move |second| [first, second]))
            .filter(|cards| Total::of(cards).best() < 21);
        let Self::Move { situation, is_drawn, .. } = self else {
            return two_cards.filter(|_| rules.insurance).map(Ranks::from_iter).collect();
        };
        let is_it = |cards @ &[first, second]: &[Card; 2]| {
            let is_pair =
                first == second || (rules.split_by == SplitBy::Value && kind(first) == kind(second));
            !is_drawn
                && Situation::of(cards, Moves { split: is_pair && rules.max_hands > 1, ..Moves::default() })
                    == situation
        };
        let hands: Vec<_> = two_cards.clone().filter(is_it).map(Ranks::from_iter).collect();
        if !hands.is_empty() {
            return hands;
        }
        let worth_hitting = two_cards.filter(|cards| Total::of(cards).best() <= 16);
        let three_cards =
            worth_hitting.flat_map(|[first, second]| ranks().map(move |third| [first, second, third]));
        three_cards
            .filter(|cards| Situation::by_total(Total::of(cards)) == situation)
            .map(Ranks::from)
            .collect()
    }
}
