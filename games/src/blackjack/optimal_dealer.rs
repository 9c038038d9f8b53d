//! The optimal dealer: an exact search over every way that its hand can go on.

use cardroom_protocol::Chips;
use rustc_hash::FxHashMap;

use super::LiveHand;
use crate::cards::{Counts, Total};

/// Takes closer than this share of the stakes count as equal, and the dealer stands.
pub(super) const TOLERANCE: f64 = 1e-12;

/// The cards that the dealer can draw.
pub(super) struct Supply {
    pub shoe: Counts,
    /// What the shoe is refilled with if it runs out.
    pub reserve: Counts,
}

/// The house's take over all live hands, in chips.
#[derive(Debug)]
pub(super) struct Takes {
    pub stand: f64,
    /// Expected, with best play after the card.
    pub draw: f64,
    pub draws: bool,
}

pub(super) fn takes(dealer: Total, live: &[LiveHand], supply: &Supply) -> Takes {
    let take_at = |total: usize| {
        let sign = |hand: &LiveHand| total.cmp(&hand.total.into()) as i64;
        live.iter().map(|hand| hand.stake.times(sign(hand), 1)).sum::<Chips>().to_f64()
    };
    let stakes = live.iter().map(|hand| hand.stake).sum::<Chips>().to_f64();
    let standing = std::array::from_fn(take_at);
    let mut search = Search { standing, stakes, reserve: supply.reserve, known: FxHashMap::default() };
    let stand = search.standing[usize::from(dealer.best())];
    let draw = search.draw(dealer, supply.shoe, 0);
    Takes { stand, draw, draws: dealer.best() < 21 && draw > stand + TOLERANCE * stakes }
}

struct Search {
    /// The take from standing on each total.
    standing: [f64; 22],
    stakes: f64,
    reserve: Counts,
    /// By the cards drawn so far, five bits a value. Their order makes no difference.
    known: FxHashMap<u64, f64>,
}

impl Search {
    fn draw(&mut self, dealer: Total, mut shoe: Counts, drawn: u64) -> f64 {
        if shoe == Counts::default() {
            shoe = self.reserve;
        }
        let left: u16 = shoe.iter().sum();
        let mut sum = 0.0;
        for (index, &count) in shoe.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let mut rest = shoe;
            rest[index] -= 1;
            sum +=
                f64::from(count) * self.best(dealer.with(index as u8 + 1), rest, drawn + (1 << (5 * index)));
        }
        sum / f64::from(left)
    }

    fn best(&mut self, dealer: Total, shoe: Counts, drawn: u64) -> f64 {
        if dealer.is_bust() {
            return -self.stakes;
        }
        let stand = self.standing[usize::from(dealer.best())];
        // No total takes more than 21 does.
        if stand >= self.standing[21] {
            return stand;
        }
        if let Some(&take) = self.known.get(&drawn) {
            return take;
        }
        let take = stand.max(self.draw(dealer, shoe, drawn));
        self.known.insert(drawn, take);
        take
    }
}

#[cfg(test)]
mod tests {
    use cardroom_protocol::Card;
    use serde::Deserialize;

    use super::*;
    use crate::cards::Cards;

    #[derive(Deserialize)]
    struct Known {
        dealer: Vec<Card>,
        live: Vec<LiveHand>,
        unseen: Counts,
        stand: f64,
        draw: f64,
        draws: bool,
    }

    #[test]
    fn decisions_match_a_recursion_in_exact_fractions() {
        let lines = include_str!("../../../tests/data/dealer-decisions.jsonl").lines();
        assert_eq!(lines.clone().count(), 40);
        for line in lines {
            let known: Known = serde_json::from_str(line).unwrap();
            let supply = Supply { shoe: known.unseen, reserve: known.unseen };
            let found = takes(Cards::from_iter(known.dealer).total(), &known.live, &supply);
            assert_eq!((found.draws, found.stand), (known.draws, known.stand), "{line}");
            assert!((found.draw - known.draw).abs() < 1e-8, "{line}: {found:?}");
        }
    }

    #[test]
    fn the_search_follows_the_shoe_through_a_refill() {
        // On 15 against 19 the last card, a two, makes 17. Then a four wins and a ten busts, one chance in four.
        let supply = Supply { shoe: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0], reserve: [0, 0, 0, 3, 0, 0, 0, 0, 0, 1] };
        let live = [LiveHand { total: 19, stake: Chips::whole(100) }];
        let found = takes(Total::default().with(10).with(5), &live, &supply);
        assert_eq!((found.stand, found.draw, found.draws), (-100.0, 50.0, true));
    }

    #[test]
    fn the_dealer_stands_when_drawing_gains_nothing() {
        let supply = Supply { shoe: [0, 0, 0, 0, 0, 0, 0, 0, 0, 9], reserve: [4; 10] };
        let live = [LiveHand { total: 20, stake: Chips::whole(10) }];
        let found = takes(Total::default().with(10).with(6), &live, &supply);
        assert_eq!((found.stand, found.draw, found.draws), (-10.0, -10.0, false));
    }
}
