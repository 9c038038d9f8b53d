//! What each move is worth in each cell of a chart, over the hands that come to it from one shoe.

use cardroom_protocol::Action;

use super::{
    Chart, EMPTY, EVERY_UP, Freedom, House, Moves, OddsRules, Pool, ROWS, Situation, Split, Tree, holdings,
};
use crate::cards::{ACE, TEN};

/// Sums over some hands, each by its chance of being held.
#[derive(Clone, Copy, Default)]
pub(in crate::blackjack) struct Worths {
    pub chance: f64,
    /// Of the moves in `PREFERENCE`, and last of standing. They are not conditioned on a peek, so that the worth in a
    /// shoe is the mean of those in the smaller shoes that can be left of it.
    pub moves: [f64; 5],
    /// How many cards of each value are showing, the up card among them.
    pub showing: [f64; 10],
}

pub(in crate::blackjack) struct Rows {
    /// By `Situation::row` and up card.
    pub two_cards: Vec<[Worths; 10]>,
    /// The hands that a chart draws to.
    pub longer: Vec<[Worths; 10]>,
}

impl Rows {
    /// Without a `chart`, `longer` is left at zero.
    ///
    /// With one, ten-values split only once. Splitting again gains nothing at the count where splitting starts to pay,
    /// and would put a corner in the worth just there.
    pub(in crate::blackjack) fn new(rules: &OddsRules, pool: Pool, chart: Option<&Chart>) -> Self {
        let house = House::alone(rules);
        let tree = Tree::new(&house, pool, EVERY_UP, EMPTY, Freedom::Draw(rules.double));
        let mut rows =
            Self { two_cards: vec![Default::default(); ROWS], longer: vec![Default::default(); ROWS] };
        let mut chances = vec![[0.0; 10]; tree.hands.len()];
        chances[0] = pool.cards.map(|cards| cards / pool.size);
        for (place, &id) in tree.hands.iter().enumerate() {
            let (hand, held) = (holdings::get(id), chances[place]);
            if hand.total.best() == 21 || held == [0.0; 10] {
                continue;
            }
            let by_total = Situation::by_total(hand.total);
            let pair =
                hand.counts.iter().position(|&cards| cards == 2 && hand.size == 2 && rules.max_hands > 1);
            let most_hands = if pair == Some(TEN) && chart.is_some() { 2 } else { rules.max_hands };
            let split = pair.map(|kind| Split::new(rules, &house, pool, EVERY_UP, kind, most_hands));
            let situation = pair.map_or(by_total, |kind| Situation::Pair(kind as u8 + 1));
            let doubles = if hand.size == 2 { tree.double(place) } else { [0.0; 10] };
            for up in 0..10 {
                if hand.size >= 2 {
                    let in_play = house.in_play(&pool, id, up);
                    let split = split.as_ref().map_or(0.0, |split| split.worth(up));
                    let worths =
                        [in_play / 2.0, split, doubles[up], tree.hit[place][up], tree.stand[place][up]];
                    let group = if hand.size == 2 { &mut rows.two_cards } else { &mut rows.longer };
                    group[situation.row()][up].add(held[up], worths, hand.counts, up);
                    // A pair counts towards its total's row too if no other two cards make that.
                    if pair.is_some() && matches!(hand.total.hard(), 2 | 4 | 20) {
                        group[by_total.row()][up].add(held[up], worths, hand.counts, up);
                    }
                    let moves =
                        if hand.size == 2 { rules.opening_moves(situation, up) } else { Moves::default() };
                    if chart.is_none_or(|chart| chart.play(situation, up, moves, 0) != Action::Hit) {
                        continue;
                    }
                }
                let left = pool.size - f64::from(hand.size) - 1.0;
                for (kind, &next) in hand.next().iter().enumerate() {
                    let cards = pool.cards[kind] - f64::from(hand.counts[kind]) - f64::from(kind == up);
                    if let Some(next) = tree.place(next) {
                        chances[next][up] += held[up] * cards.max(0.0) / left;
                    }
                }
            }
        }
        rows
    }
}

impl Worths {
    fn add(&mut self, chance: f64, worths: [f64; 5], held: [u8; 10], up: usize) {
        self.chance += chance;
        self.moves.iter_mut().zip(worths).for_each(|(sum, worth)| *sum += chance * worth);
        for (kind, sum) in self.showing.iter_mut().enumerate() {
            *sum += chance * f64::from(held[kind] + u8::from(kind == up));
        }
    }
}

impl OddsRules {
    /// What the first two cards may do.
    pub(in crate::blackjack) fn opening_moves(&self, situation: Situation, up: usize) -> Moves {
        Moves {
            double: self.double.allows(situation.total()),
            split: matches!(situation, Situation::Pair(_)) && self.max_hands > 1,
            surrender: self.surrender.allows(up == ACE),
            no_hit: false,
        }
    }
}
