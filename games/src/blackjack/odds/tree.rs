//! Every hand that can grow from one, with the worth of each move on it, against one up card or all ten.

use cardroom_protocol::Action;
use cardroom_protocol::blackjack::Double;

use super::{Holding, House, Id, Measure, Pool, holdings};
use crate::cards::Total;

/// A hand's place in a tree. The root is at 0, and a hand comes after those that it grows from.
pub(super) type Place = usize;

/// Moves whose worths differ by less than this are equal but for rounding.
const ROUNDING: f64 = 1e-14;

/// What a two-card hand may do besides stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Freedom {
    /// Split aces, at most tables.
    None,
    /// It may hit, and double on these totals.
    Draw(Double),
}

impl Freedom {
    pub(super) fn may_double(self, total: Total) -> bool {
        matches!(self, Self::Draw(double) if double.allows(total.best()))
    }
}

/// Worths are in `Measure::Return`, one for each up card.
pub(super) struct Tree<'a, const UPS: usize> {
    pub house: &'a House,
    /// With the hand's cards and the up card still in it.
    pub pool: Pool,
    pub ups: [usize; UPS],
    freedom: Freedom,
    pub hands: Vec<Id>,
    /// By `Id`. 0 for a hand that is not in the tree, since nothing grows into the root.
    places: Vec<u16>,
    pub stand: Vec<[f64; UPS]>,
    /// As `stand`, with twice the stake, if the dealer plays differently then.
    stand_doubled: Option<Vec<[f64; UPS]>>,
    pub hit: Vec<[f64; UPS]>,
    pub best: Vec<[f64; UPS]>,
}

impl<'a, const UPS: usize> Tree<'a, UPS> {
    pub(super) fn new(house: &'a House, pool: Pool, ups: [usize; UPS], root: Id, freedom: Freedom) -> Self {
        let all = holdings::all();
        let drawable = if UPS == 1 { pool.without(ups[0]) } else { pool };
        let (mut hands, mut places) = (Vec::with_capacity(64), vec![0; all.len()]);
        hands.push(root);
        let mut done = 0;
        while let Some(&id) = hands.get(done) {
            let hand = &all[usize::from(id)];
            for (kind, &next) in draws(hand, freedom).iter().enumerate() {
                if places[usize::from(next)] == 0 && drawable.cards[kind] > hand.counts[kind].into() {
                    places[usize::from(next)] = hands.len() as u16;
                    hands.push(next);
                }
            }
            done += 1;
        }
        let stand = house.stand(&pool, ups, &hands, 1.0, Measure::Return);
        let stand_doubled = house.heeds_stakes().then(|| {
            let few_cards = hands.partition_point(|&id| all[usize::from(id)].size <= 3);
            house.stand(&pool, ups, &hands[..few_cards], 2.0, Measure::Return)
        });
        let (hit, best) = (vec![[0.0; UPS]; hands.len()], stand.clone());
        let mut tree = Self { house, pool, ups, freedom, hands, places, stand, stand_doubled, hit, best };
        tree.solve();
        tree
    }

    fn solve(&mut self) {
        let all = holdings::all();
        for place in (0..self.hands.len()).rev() {
            let hand = &all[usize::from(self.hands[place])];
            if draws(hand, self.freedom).is_empty() {
                continue;
            }
            let hit = self.mean(hand, &self.pool, self.ups, |next| &self.best[next]);
            let mut best = if hand.size < 2 { hit } else { greater(self.stand[place], hit) };
            if hand.size == 2 && self.freedom.may_double(hand.total) {
                best = greater(best, self.double(place));
            }
            (self.hit[place], self.best[place]) = (hit, best);
        }
    }

    /// The mean over the next card of what it leads to. A bust is worth nothing.
    #[inline(always)]
    fn mean<'w, const N: usize>(
        &self,
        hand: &Holding,
        pool: &Pool,
        ups: [usize; N],
        worth: impl Fn(Place) -> &'w [f64; N],
    ) -> [f64; N] {
        let mut sum = [0.0; N];
        for (kind, &next) in hand.next().iter().enumerate() {
            let place = self.places[usize::from(next)];
            if place > 0 {
                let (cards, worth) = (pool.cards[kind] - f64::from(hand.counts[kind]), worth(place.into()));
                for column in 0..N {
                    sum[column] += (cards - f64::from(ups[column] == kind)) * worth[column];
                }
            }
        }
        let share = 1.0 / (pool.size - f64::from(hand.size) - 1.0).max(1.0);
        sum.map(|sum| sum * share)
    }

    /// Less the second stake, so that it compares with the other moves.
    pub(super) fn double(&self, place: Place) -> [f64; UPS] {
        let (id, stand) = (self.hands[place], self.stand_doubled.as_ref().unwrap_or(&self.stand));
        let once = self.mean(holdings::get(id), &self.pool, self.ups, |next| &stand[next]);
        std::array::from_fn(|column| {
            2.0 * once[column] - self.house.in_play(&self.pool, id, self.ups[column])
        })
    }

    /// Where a hand other than the root is, if the cards can make it.
    pub(super) fn place(&self, id: Id) -> Option<Place> {
        Some(self.places[usize::from(id)].into()).filter(|&place| place > 0)
    }

    fn choice(&self, place: Place, column: usize) -> Action {
        let best = self.best[place][column] - ROUNDING;
        if holdings::get(self.hands[place]).size >= 2 && self.stand[place][column] >= best {
            Action::Stand
        } else if self.hit[place][column] >= best {
            Action::Hit
        } else {
            Action::Double
        }
    }

    /// Best play against one of the up cards, to be measured in other ways or on other shoes.
    pub(super) fn script(&self, column: usize) -> Script<'_, UPS> {
        let mut script =
            Script { tree: self, up: self.ups[column], draws: Vec::new(), ends: Default::default() };
        let (mut is_played, mut is_doubled_into) =
            (vec![false; self.hands.len()], vec![false; self.hands.len()]);
        is_played[0] = true;
        for (place, &id) in self.hands.iter().enumerate() {
            if is_doubled_into[place] {
                script.ends[usize::from(self.stand_doubled.is_some())].push(id);
            }
            if !is_played[place] {
                continue;
            }
            let choice = self.choice(place, column);
            if choice == Action::Stand {
                script.ends[0].push(id);
                continue;
            }
            script.draws.push((place, choice));
            let reached = if choice == Action::Hit { &mut is_played } else { &mut is_doubled_into };
            for &next in holdings::get(id).next() {
                self.place(next).into_iter().for_each(|next| reached[next] = true);
            }
        }
        script
    }
}

/// The hands that one more card can make. A total of 21 stands by itself.
#[inline]
fn draws(hand: &Holding, freedom: Freedom) -> &[Id] {
    if hand.total.best() == 21 || (hand.size >= 2 && freedom == Freedom::None) { &[] } else { hand.next() }
}

#[inline]
fn greater<const N: usize>(one: [f64; N], other: [f64; N]) -> [f64; N] {
    std::array::from_fn(|column| if other[column] > one[column] { other[column] } else { one[column] })
}

/// A tree's moves against one up card, fixed.
pub(super) struct Script<'a, const UPS: usize> {
    tree: &'a Tree<'a, UPS>,
    up: usize,
    draws: Vec<(Place, Action)>,
    /// The hands that meet the dealer: with one stake, and with two where that makes a difference.
    ends: [Vec<Id>; 2],
}

impl<const UPS: usize> Script<'_, UPS> {
    /// The worth of each hand that the script reaches, by place. `pool` holds no card that the tree's does not.
    pub(super) fn replay(&self, pool: &Pool, measure: Measure) -> Vec<[f64; 1]> {
        let (tree, ups) = (self.tree, [self.up]);
        let settle = |worths: &mut [[f64; 1]], ends: &[Id], stake| {
            for (&id, worth) in ends.iter().zip(tree.house.stand(pool, ups, ends, stake, measure)) {
                worths[usize::from(tree.places[usize::from(id)])] = worth;
            }
        };
        let mut played = vec![[0.0]; tree.hands.len()];
        settle(&mut played, &self.ends[0], 1.0);
        let mut doubled = played.clone();
        settle(&mut doubled, &self.ends[1], 2.0);
        for &(place, choice) in self.draws.iter().rev() {
            let id = tree.hands[place];
            let after = if choice == Action::Hit { &played } else { &doubled };
            let [mut worth] = tree.mean(holdings::get(id), pool, ups, |next| &after[next]);
            if choice == Action::Double && measure == Measure::Return {
                worth = 2.0 * worth - tree.house.in_play(pool, id, self.up);
            }
            played[place] = [worth];
        }
        played
    }
}
