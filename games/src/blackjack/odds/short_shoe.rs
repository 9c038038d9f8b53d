//! A shoe so short that a round can empty it, followed card by card into the refill.

use cardroom_protocol::blackjack::Double;
use rustc_hash::FxHashMap;

use super::{Freedom, House, Pool, TOTALS};
use crate::cards::{Total, Unseen, completes_natural};

/// A hand of 21, the other card of its pair, and a dealer who still draws on 20.
const MOST_PIPS_USED: usize = 21 + 10 + 20;

/// `pool` holds the hand and the up card too. `spare_pips` are taken to have left it.
pub(super) fn can_run_out(pool: &Pool, spare_pips: usize) -> bool {
    pool.pips() <= (MOST_PIPS_USED + spare_pips) as f64
}

/// The discards, which an empty shoe is refilled with. Their proportions are taken to hold as they are drawn.
#[derive(Clone, Copy)]
pub(super) struct Refill(Unseen);

impl Refill {
    pub(super) fn new(decks: u8, pool: &Unseen) -> Self {
        let whole = Unseen::whole(decks.max(1));
        let discards = Unseen(std::array::from_fn(|kind| whole.0[kind].saturating_sub(pool.0[kind])));
        Self(if discards.cards_left() == 0 { whole } else { discards })
    }

    /// Each next card, with its chance and what it leaves. `kept` of the cards `left` are not in the shoe.
    pub(super) fn draws(self, left: Unseen, kept: u16) -> impl Iterator<Item = (usize, f64, Unseen)> {
        let is_empty = left.cards_left() <= kept;
        let source = if is_empty { self.0 } else { left };
        let cards = f64::from(source.cards_left());
        (0..10).filter(move |&kind| source.0[kind] > 0).map(move |kind| {
            (kind, f64::from(source.0[kind]) / cards, if is_empty { left } else { left.without(kind) })
        })
    }

    /// The chance that the hole card, which is among those `left`, makes no natural.
    pub(super) fn no_natural(self, left: Unseen, up: usize) -> f64 {
        let natural = self.draws(left, 0).find(|&(hole, ..)| completes_natural(up) == Some(hole));
        1.0 - natural.map_or(0.0, |(_, chance, _)| chance)
    }

    /// As `House::in_play`.
    pub(super) fn in_play(self, house: &House, left: Unseen, up: usize) -> f64 {
        if house.peeks { self.no_natural(left, up) } else { 1.0 }
    }
}

/// A way of playing by each `Measure`, over the rounds in which the dealer has no natural.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    pub worth: f64,
    pub wins: f64,
    pub ties: f64,
}

impl Prospect {
    fn plus(self, chance: f64, other: Self) -> Self {
        Self {
            worth: self.worth + chance * other.worth,
            wins: self.wins + chance * other.wins,
            ties: self.ties + chance * other.ties,
        }
    }

    fn or_better(self, other: Self) -> Self {
        if other.worth > self.worth + 1e-14 { other } else { self }
    }
}

/// The chance of each total that the dealer stands on. The rest is the chance of a bust.
type Finals = [f64; TOTALS];

pub(super) struct ShortShoe<'a> {
    house: &'a House,
    refill: Refill,
    /// By the cards left, the dealer's total, the player's total and the player's stake.
    dealers: FxHashMap<(Unseen, Total, u8, u8), Finals>,
    /// By the cards left, the player's total and the up card.
    hits: FxHashMap<(Unseen, Total, usize), Prospect>,
}

fn with(total: Total, kind: usize) -> Total {
    total.with(kind as u8 + 1)
}

impl<'a> ShortShoe<'a> {
    pub(super) fn new(house: &'a House, refill: Refill) -> Self {
        Self { house, refill, dealers: FxHashMap::default(), hits: FxHashMap::default() }
    }

    pub(super) fn totals(&mut self, left: Unseen, hand: Total, up: usize, stake: u8) -> Finals {
        self.dealer_draws(left, with(Total::default(), up), completes_natural(up), hand.best(), stake)
    }

    fn dealer_draws(
        &mut self,
        left: Unseen,
        dealer: Total,
        barred: Option<usize>,
        hand: u8,
        stake: u8,
    ) -> Finals {
        let mut finals = Finals::default();
        for (kind, chance, left) in self.refill.draws(left, 0).filter(|&(kind, ..)| Some(kind) != barred) {
            let after = self.dealer_plays(left, with(dealer, kind), hand, stake);
            finals.iter_mut().zip(after).for_each(|(sum, after)| *sum += chance * after);
        }
        finals
    }

    fn dealer_plays(&mut self, left: Unseen, dealer: Total, hand: u8, stake: u8) -> Finals {
        let (house, total) = (self.house, usize::from(dealer.best()));
        let stood = std::array::from_fn(|other| f64::from(other == total));
        if house.stop(hand).stands(dealer) {
            return stood;
        }
        if let Some(&finals) = self.dealers.get(&(left, dealer, hand, stake)) {
            return finals;
        }
        let drawn = self.dealer_draws(left, dealer, None, hand, stake);
        let take = |total| house.take(total, hand.into(), stake.into());
        let gain = (0..TOTALS).map(|total| drawn[total] * take(total)).sum::<f64>() - take(total);
        let finals = if !house.chooses() || gain > house.tolerance(stake.into()) { drawn } else { stood };
        self.dealers.insert((left, dealer, hand, stake), finals);
        finals
    }

    pub(super) fn stand(&mut self, left: Unseen, hand: Total, up: usize, stake: u8) -> Prospect {
        let (finals, total) = (self.totals(left, hand, up, stake), usize::from(hand.best()));
        let (wins, ties) =
            (self.refill.no_natural(left, up) - finals[total..].iter().sum::<f64>(), finals[total]);
        Prospect { worth: 2.0 * wins + ties, wins, ties }
    }

    fn draw(
        &mut self,
        left: Unseen,
        hand: Total,
        then: impl Fn(&mut Self, Unseen, Total) -> Prospect,
    ) -> Prospect {
        let safe = self
            .refill
            .draws(left, self.house.peeks.into())
            .filter(|&(kind, ..)| !with(hand, kind).is_bust());
        safe.fold(Prospect::default(), |sum, (kind, chance, left)| {
            sum.plus(chance, then(self, left, with(hand, kind)))
        })
    }

    pub(super) fn hit(&mut self, left: Unseen, hand: Total, up: usize) -> Prospect {
        if let Some(&prospect) = self.hits.get(&(left, hand, up)) {
            return prospect;
        }
        let prospect =
            self.draw(left, hand, |this, left, hand| this.best(left, hand, up, Freedom::Draw(Double::None)));
        self.hits.insert((left, hand, up), prospect);
        prospect
    }

    pub(super) fn double(&mut self, left: Unseen, hand: Total, up: usize) -> Prospect {
        let once = self.draw(left, hand, |this, left, hand| this.stand(left, hand, up, 2));
        Prospect { worth: 2.0 * once.worth - self.refill.in_play(self.house, left, up), ..once }
    }

    /// Into two hands. The wins and ties are those of each.
    pub(super) fn split(&mut self, left: Unseen, kind: usize, up: usize, freedom: Freedom) -> Prospect {
        let first = with(Total::default(), kind);
        let one = self.draw(left, first, |this, left, hand| this.best(left, hand, up, freedom));
        Prospect { worth: 2.0 * one.worth - self.refill.in_play(self.house, left, up), ..one }
    }

    pub(super) fn best(&mut self, left: Unseen, hand: Total, up: usize, freedom: Freedom) -> Prospect {
        let stand = self.stand(left, hand, up, 1);
        if hand.best() == 21 || freedom == Freedom::None {
            return stand;
        }
        let plain = stand.or_better(self.hit(left, hand, up));
        if freedom.may_double(hand) { plain.or_better(self.double(left, hand, up)) } else { plain }
    }
}
