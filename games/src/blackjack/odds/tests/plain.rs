//! The rules as a slow recursion that shares nothing with the engine. It deals the hole card first.

use std::collections::{BTreeMap, HashMap};

use cardroom_protocol::blackjack::{BlackjackRules, Dealer, Double, Surrender};

/// By value, from 1. Entry 0 is not used.
pub(super) type Shoe = [u8; 11];

/// The chance of each final total, with 22 for a bust and `NATURAL` for one that no peek found.
pub(super) type Finals = BTreeMap<u8, f64>;
pub(super) const NATURAL: u8 = 23;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Value {
    pub gain: f64,
    pub win: f64,
    pub tie: f64,
}

const LOST: Value = Value { gain: -1.0, win: 0.0, tie: 0.0 };

pub(super) struct Plain {
    pub rules: BlackjackRules,
    pub up: u8,
    /// Totals, and stakes as multiples of the player's bet.
    pub others: Vec<(u8, f64)>,
    /// Drawn from, and not used up, once the shoe is empty.
    pub discards: Shoe,
    dealers: HashMap<(Shoe, (u8, bool), u8, u8), Finals>,
    hits: HashMap<(Shoe, (u8, bool)), Value>,
}

/// The total, and whether it is soft.
pub(super) fn total(cards: &[u8]) -> (u8, bool) {
    let hard: u8 = cards.iter().sum();
    if cards.contains(&1) && hard <= 11 { (hard + 10, true) } else { (hard, false) }
}

pub(super) fn size(shoe: &Shoe) -> f64 {
    shoe.iter().map(|&count| f64::from(count)).sum()
}

pub(super) fn less(mut shoe: Shoe, card: u8) -> Shoe {
    shoe[usize::from(card)] -= 1;
    shoe
}

pub(super) fn chances(shoe: Shoe) -> impl Iterator<Item = (u8, f64)> {
    let chance = move |card: u8| (card, f64::from(shoe[usize::from(card)]) / size(&shoe));
    (1..=10).map(chance).filter(|&(_, chance)| chance > 0.0)
}

pub(super) fn and(cards: &[u8], card: u8) -> Vec<u8> {
    [cards, &[card]].concat()
}

fn sign(one: u8, other: u8) -> f64 {
    f64::from(one.cmp(&other) as i8)
}

impl Plain {
    pub(super) fn new(rules: BlackjackRules, up: u8, others: Vec<(u8, f64)>, discards: Shoe) -> Self {
        Self { rules, up, others, discards, dealers: HashMap::new(), hits: HashMap::new() }
    }

    /// What the dealer's second card may be, once it has peeked if it does.
    pub(super) fn holes(&self, mut unseen: Shoe) -> Vec<(u8, f64)> {
        if !self.rules.hole_card {
            return chances(if size(&unseen) == 0.0 { self.discards } else { unseen }).collect();
        }
        if matches!(self.up, 1 | 10) {
            unseen[usize::from(11 - self.up)] = 0;
        }
        chances(unseen).collect()
    }

    /// The player's next card, its chance, and what is then unseen.
    pub(super) fn next_cards(&self, unseen: Shoe) -> Vec<(u8, f64, Shoe)> {
        if size(&unseen) == f64::from(self.rules.hole_card) {
            return chances(self.discards).map(|(card, chance)| (card, chance, unseen)).collect();
        }
        if !self.rules.hole_card {
            return chances(unseen).map(|(card, chance)| (card, chance, less(unseen, card))).collect();
        }
        let mut by_card = BTreeMap::new();
        for (hole, hidden) in self.holes(unseen) {
            for (card, chance) in chances(less(unseen, hole)) {
                *by_card.entry(card).or_insert(0.0) += hidden * chance;
            }
        }
        by_card.into_iter().map(|(card, chance)| (card, chance, less(unseen, card))).collect()
    }

    pub(super) fn finals(&mut self, unseen: Shoe, player: u8, stake: u8) -> Finals {
        let mut finals = Finals::new();
        for (hole, hidden) in self.holes(unseen) {
            let rest = if size(&unseen) == 0.0 { unseen } else { less(unseen, hole) };
            let ends = match total(&[self.up, hole]).0 {
                21 => Finals::from([(NATURAL, 1.0)]),
                _ => self.dealer(rest, &[self.up, hole], player, stake),
            };
            for (end, chance) in ends {
                *finals.entry(end).or_default() += hidden * chance;
            }
        }
        finals
    }

    fn dealer(&mut self, shoe: Shoe, cards: &[u8], player: u8, stake: u8) -> Finals {
        let (held, soft) = total(cards);
        let stood = Finals::from([(held.min(22), 1.0)]);
        let live = [&self.others[..], &[(player, stake.into())]].concat();
        let may_draw = match self.rules.dealer {
            Dealer::S17 => held < 17,
            Dealer::H17 => held < 17 || (held == 17 && soft),
            Dealer::Chase => live.iter().any(|&(total, _)| total >= held),
            Dealer::Optimal => true,
        };
        if held >= 21 || !may_draw {
            return stood;
        }
        let key = (shoe, (held, soft), player, stake);
        if let Some(known) = self.dealers.get(&key) {
            return known.clone();
        }
        let (mut drawn, is_empty) = (Finals::new(), size(&shoe) == 0.0);
        for (card, chance) in chances(if is_empty { self.discards } else { shoe }) {
            let rest = if is_empty { shoe } else { less(shoe, card) };
            for (end, then) in self.dealer(rest, &and(cards, card), player, stake) {
                *drawn.entry(end).or_default() += chance * then;
            }
        }
        let take = |end: u8| live.iter().map(|&(total, stake)| stake * sign(end % 22, total)).sum::<f64>();
        let gain = drawn.iter().map(|(&end, chance)| chance * take(end)).sum::<f64>() - take(held);
        let stakes: f64 = live.iter().map(|&(_, stake)| stake).sum();
        let finals =
            if self.rules.dealer == Dealer::Optimal && gain <= 1e-12 * stakes { stood } else { drawn };
        self.dealers.insert(key, finals.clone());
        finals
    }

    pub(super) fn stand(&mut self, unseen: Shoe, cards: &[u8], stake: u8) -> Value {
        let (player, _) = total(cards);
        if player > 21 {
            return Value { gain: -f64::from(stake), ..LOST };
        }
        let mut value = Value::default();
        for (end, chance) in self.finals(unseen, player, stake) {
            let to_beat = if end == 22 { 0 } else { end };
            value.gain += chance * f64::from(stake) * sign(player, to_beat);
            value.win += chance * f64::from(player > to_beat);
            value.tie += chance * f64::from(player == end);
        }
        value
    }

    fn draw(&mut self, unseen: Shoe, cards: &[u8], then: impl Fn(&mut Self, Shoe, &[u8]) -> Value) -> Value {
        let mut mean = Value::default();
        for (card, chance, rest) in self.next_cards(unseen) {
            let value = then(self, rest, &and(cards, card));
            mean.gain += chance * value.gain;
            mean.win += chance * value.win;
            mean.tie += chance * value.tie;
        }
        mean
    }

    pub(super) fn hit(&mut self, unseen: Shoe, cards: &[u8]) -> Value {
        if let Some(&known) = self.hits.get(&(unseen, total(cards))) {
            return known;
        }
        let value = self.draw(unseen, cards, |plain, rest, cards| plain.best(rest, cards, false).1);
        self.hits.insert((unseen, total(cards)), value);
        value
    }

    pub(super) fn double(&mut self, unseen: Shoe, cards: &[u8]) -> Value {
        self.draw(unseen, cards, |plain, rest, cards| plain.stand(rest, cards, 2))
    }

    /// Into two hands, each played as if it were the only one.
    pub(super) fn split(&mut self, unseen: Shoe, card: u8) -> Value {
        let one = self.draw(unseen, &[card], |plain, rest, cards| plain.best_after_split(rest, cards).1);
        Value { gain: 2.0 * one.gain, ..one }
    }

    pub(super) fn best_after_split(&mut self, unseen: Shoe, cards: &[u8]) -> (char, Value) {
        match cards[0] {
            1 if !self.rules.hit_split_aces => ('S', self.stand(unseen, cards, 1)),
            _ => self.best(unseen, cards, self.rules.double_after_split),
        }
    }

    fn doubles_on(&self, cards: &[u8]) -> bool {
        let least = match self.rules.double {
            Double::None => return false,
            Double::AnyTwo => return cards.len() == 2,
            Double::NineToEleven => 9,
            Double::TenOrEleven => 10,
        };
        cards.len() == 2 && !cards.contains(&1) && (least..=11).contains(&(cards[0] + cards[1]))
    }

    /// `S`, `H` or `D`, and its value.
    pub(super) fn best(&mut self, unseen: Shoe, cards: &[u8], may_double: bool) -> (char, Value) {
        let mut moves = vec![('S', self.stand(unseen, cards, 1))];
        if total(cards).0 < 21 {
            moves.push(('H', self.hit(unseen, cards)));
            moves.extend((may_double && self.doubles_on(cards)).then(|| ('D', self.double(unseen, cards))));
        }
        moves
            .into_iter()
            .reduce(|best, next| if next.1.gain > best.1.gain + 1e-13 { next } else { best })
            .unwrap()
    }

    /// The best gain on a deal that is not known to be a natural for either side, without resplits.
    pub(super) fn opening(&mut self, unseen: Shoe, cards: [u8; 2]) -> f64 {
        let mut gain = self.best(unseen, &cards, true).1.gain;
        if self.rules.max_hands > 1 && cards[0] == cards[1] {
            gain = gain.max(self.split(unseen, cards[0]).gain);
        }
        match (self.rules.surrender, self.up) {
            (Surrender::None, _) | (Surrender::EarlyTen, 1) => gain,
            _ => gain.max(-0.5),
        }
    }
}
