//! What hitting and standing are worth in a duel, from what the player can see.
//!
//! `rival` says how another hand may end, and this file plays one's own against those. The approximations:
//!
//! - A rival draws to 17 and stands on any 17, whatever the others show. One who cannot have done so is taken to
//!   hold any hand of that many cards that is not bust.
//! - Rivals are independent: each draws from all the unseen cards, as if the others' hidden cards were among them.
//! - The effect of one's next card on a rival, and of a rival's hidden cards on that card, is exact. For later cards
//!   those effects are multiplied together rather than worked out afresh.
//! - Only this round counts, not what its result does to the match.

mod rival;
#[cfg(test)]
mod tests;

use std::array;

use cardroom_protocol::duel::{DuelOdds, DuelValues};
use cardroom_protocol::{Action, Card};
pub(super) use rival::STANDS_ON;
use rival::{Forecast, NATURAL, Score};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::cards::{Total, value};

/// Values closer than this are equal, and the player stands.
const ROUNDING: f64 = 1e-12;

/// How many aces, twos, … nines and ten-values.
type Counts = [u8; 10];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub up: Card,
    /// How many they hold, of which only `up` is seen.
    pub cards: usize,
    pub state: RivalState,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RivalState {
    ToPlay,
    Stood,
    Bust,
}

/// For the player whose turn it is, with best play afterwards.
pub fn odds(decks: u8, own: &[Card], rivals: &[Rival]) -> DuelOdds {
    let mut unseen: Counts = [4, 4, 4, 4, 4, 4, 4, 4, 4, 16].map(|count| count * decks);
    for card in own.iter().copied().chain(rivals.iter().map(|rival| rival.up)) {
        let count = &mut unseen[usize::from(value(card)) - 1];
        *count = count.saturating_sub(1);
    }
    let forecasts = rivals.iter().map(|rival| Forecast::new(rival, unseen)).collect();
    let mut turn = Turn { unseen, forecasts, worth: FxHashMap::default() };

    let total = Total::of(own);
    let score = if own.len() == 2 && total.best() == 21 { NATURAL } else { total.best().into() };
    let none = Counts::default();
    let stand = if total.is_bust() { -1.0 } else { turn.stand(score, none) };
    let hit = turn.hit(total, none);
    let busts = (1..).zip(turn.next_card(none)).filter(|&(value, _)| total.with(value).is_bust());
    DuelOdds {
        best: if hit > stand + ROUNDING { Action::Hit } else { Action::Stand },
        ev: DuelValues { hit, stand },
        bust: busts.fold(0.0, |bust, (_, chance)| bust + chance).min(1.0),
    }
}

/// In its methods, `drawn` is what the player has taken since the question was asked.
struct Turn {
    unseen: Counts,
    forecasts: Vec<Forecast>,
    /// With best play, by `drawn`.
    worth: FxHashMap<Counts, f64>,
}

impl Turn {
    fn stand(&self, score: Score, drawn: Counts) -> f64 {
        // The chance that no rival so far is ahead, by how many are level.
        let mut level = vec![0.0; self.forecasts.len() + 1];
        level[0] = 1.0;
        for forecast in &self.forecasts {
            let (behind, equal) = forecast.behind_and_equal(score, drawn);
            for count in (1..level.len()).rev() {
                level[count] = level[count] * behind + level[count - 1] * equal;
            }
            level[0] *= behind;
        }
        // If everyone ties, a share of the pot is the stake back, just as in a redeal.
        let share: f64 = level.iter().zip(1..).map(|(chance, winners)| chance / f64::from(winners)).sum();
        share * level.len() as f64 - 1.0
    }

    fn hit(&mut self, total: Total, drawn: Counts) -> f64 {
        let mut returned = 0.0;
        for (kind, chance) in self.next_card(drawn).into_iter().enumerate() {
            let total = total.with(kind as u8 + 1);
            if chance > 0.0 && !total.is_bust() {
                let mut drawn = drawn;
                drawn[kind] += 1;
                returned += chance * (1.0 + self.best(total, drawn));
            }
        }
        returned - 1.0
    }

    fn best(&mut self, total: Total, drawn: Counts) -> f64 {
        if let Some(&worth) = self.worth.get(&drawn) {
            return worth;
        }
        let worth = self.stand(total.best().into(), drawn).max(self.hit(total, drawn));
        self.worth.insert(drawn, worth);
        worth
    }

    /// A card that a rival is likely to hold is less likely to come.
    fn next_card(&self, drawn: Counts) -> [f64; 10] {
        let weights: [f64; 10] = array::from_fn(|kind| {
            let is_free: f64 = self.forecasts.iter().map(|forecast| forecast.without[kind]).product();
            f64::from(self.unseen[kind] - drawn[kind]) * is_free
        });
        let sum = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        weights.map(|weight| weight / sum)
    }
}
