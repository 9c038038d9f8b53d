//! The worth of splitting a pair.
//!
//! Every hand is played in one way, the best for a hand that knows only that the other pair card is gone. Cards
//! that a hand knows nothing of do not change its mean, so two hands are worth twice one. A resplit depends on
//! which second cards paired, and a card that did not pair is any card less one that did. So the whole is a sum
//! of one hand's worths with up to four more pair cards gone.

use cardroom_protocol::blackjack::SplitBy;

use super::{House, Measure, OddsRules, Pool, Tree, holdings, short_shoe};
use crate::cards::{ACE, TEN};

/// The most other second cards that a hand's lot depends on, with four hands.
const MOST_KNOWN: usize = 4;

/// Resplitting is not weighed if splitting once is worse by this share of the bet than playing the pair on.
const HOPELESS: f64 = 0.1;

/// Coefficients by how many other second cards are taken to be pair cards.
type Terms = [f64; MOST_KNOWN + 1];

pub(super) struct Split<'a, const UPS: usize> {
    /// One hand, from its first card.
    pub hand: Tree<'a, UPS>,
    kind: usize,
    most_hands: u8,
}

impl<'a, const UPS: usize> Split<'a, UPS> {
    /// `pool` holds both pair cards and the up card. This pair may become `most_hands` hands.
    pub(super) fn new(
        rules: &OddsRules,
        house: &'a House,
        pool: Pool,
        ups: [usize; UPS],
        kind: usize,
        most_hands: u8,
    ) -> Self {
        let hand =
            Tree::new(house, pool.without(kind), ups, holdings::find([kind]), rules.after_splitting(kind));
        // Counts by value do not say which ten-values would pair by rank.
        let is_unknowable = kind == TEN && rules.split_by == SplitBy::Rank;
        let may_resplit = (kind != ACE || rules.resplit_aces)
            && !is_unknowable
            && !short_shoe::can_run_out(&pool, MOST_KNOWN * (kind + 1));
        Self { hand, kind, most_hands: if may_resplit { most_hands.min(4) } else { 2 } }
    }

    /// In `Measure::Return`, less the stakes after the first, so that it compares with the other moves.
    pub(super) fn worth(&self, column: usize) -> f64 {
        let (tree, up) = (&self.hand, self.hand.ups[column]);
        let (one, pair) = (holdings::find([self.kind]), holdings::find([self.kind; 2]));
        let in_play = tree.house.in_play(&tree.pool, one, up);
        let once = 2.0 * (tree.best[0][column] - in_play);
        let is_worth_weighing = |&place: &usize| {
            let paired = tree.house.in_play(&tree.pool, pair, up);
            once * paired >= (tree.best[place][column] - (1.0 + HOPELESS) * paired) * in_play
        };
        match tree.place(pair).filter(|_| self.most_hands > 2).filter(is_worth_weighing) {
            Some(place) => in_play + once.max(self.resplit(column, place)),
            None => in_play + once,
        }
    }

    /// The gain from splitting again at every chance.
    fn resplit(&self, column: usize, pair_place: usize) -> f64 {
        let (tree, up) = (&self.hand, self.hand.ups[column]);
        let (one, pair) = (holdings::find([self.kind]), holdings::find([self.kind; 2]));
        let (mut any, mut paired) = (Terms::default(), Terms::default());
        self.count_hands(2, 2, [1.0, 0.0, 0.0, 0.0, 0.0], &mut any, &mut paired);

        let script = tree.script(column);
        let (mut pool, mut chance, mut gain) = (tree.pool, 1.0, 0.0);
        for gone in 0..=2 * usize::from(self.most_hands - 2) {
            let [hand_worth, pair_worth] = if gone == 0 {
                [0, pair_place].map(|place| tree.best[place][column])
            } else {
                let worths = script.replay(&pool, Measure::Return);
                [0, pair_place].map(|place| worths[place][0])
            };
            let pair_cards = pool.cards[self.kind] - 1.0 - f64::from(up == self.kind);
            let pairs = pair_cards / (pool.size - 2.0);
            gain += chance * any[gone] * (hand_worth - tree.house.in_play(&pool, one, up));
            if pair_cards <= 0.0 {
                break;
            }
            chance *= pairs;
            gain += chance * paired[gone] * (pair_worth - tree.house.in_play(&pool, pair, up));
            pool = pool.without(self.kind);
        }
        gain
    }

    /// Adds up the hands still waiting for a second card, after the second cards that `so_far` describes.
    /// `any` counts hands with any second card, and `paired` takes back those that paired and were split.
    fn count_hands(&self, hands: u8, waiting: u8, so_far: Terms, any: &mut Terms, paired: &mut Terms) {
        let add = |sum: &mut Terms, times: f64| {
            sum.iter_mut().zip(so_far).for_each(|(sum, term)| *sum += times * term)
        };
        if hands == self.most_hands || waiting == 0 {
            return add(any, waiting.into());
        }
        add(any, 1.0);
        add(paired, -1.0);
        let pairs: Terms = std::array::from_fn(|gone| if gone == 0 { 0.0 } else { so_far[gone - 1] });
        let does_not = std::array::from_fn(|gone| so_far[gone] - pairs[gone]);
        self.count_hands(hands + 1, waiting + 1, pairs, any, paired);
        self.count_hands(hands, waiting - 1, does_not, any, paired);
    }
}
