//! The choices of a style, as a bot makes them, without the reasons and remembering the costly ones.

use std::hash::Hash;
use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Action, Card, Chips, Style};
use rustc_hash::FxHashMap;

use super::environment::SimulatedEnvironment;
use crate::blackjack::odds::{self, Chart, HandQuestion, Situation, Unseen};
use crate::blackjack::{Round, legal};
use crate::cards::{kind, value};

/// More than a full shoe's common hands, in about 20 MiB.
const MOST_REMEMBERED: usize = 100_000;

/// Sizes every bet as if it held a newcomer's bank.
pub(super) struct Player<'a> {
    rules: &'a BlackjackRules,
    style: Style,
    chart: Arc<Chart>,
    /// Where the shoe makes no difference to the bet.
    flat_bet: Option<Chips>,
    bets: FxHashMap<Unseen, Chips>,
    moves: FxHashMap<HandQuestion, Action>,
}

impl<'a> Player<'a> {
    pub(super) fn new(rules: &'a BlackjackRules, style: Style) -> Self {
        let is_flat = style == Style::Basic || rules.max_bet == Some(rules.min_bet);
        Self {
            rules,
            style,
            chart: odds::chart(rules.into()),
            flat_bet: is_flat.then(|| odds::in_units(rules, 1, rules.bank)),
            bets: FxHashMap::default(),
            moves: FxHashMap::default(),
        }
    }

    #[inline]
    pub(super) fn bet(&mut self, environment: &mut SimulatedEnvironment) -> Chips {
        let Self { rules, style, .. } = *self;
        self.flat_bet.unwrap_or_else(|| match style {
            Style::Perfect => recall(&mut self.bets, environment.count_shoe(), |&shoe| {
                odds::bet(style, rules, shoe, rules.bank).choice
            }),
            _ => odds::in_units(rules, odds::counted_units(&environment.count_shoe()), rules.bank),
        })
    }

    pub(super) fn insures(&self, round: &Round, environment: &SimulatedEnvironment) -> bool {
        self.style != Style::Basic && odds::insures(self.style, &unseen(round, environment))
    }

    #[inline]
    pub(super) fn play(&mut self, round: &Round, index: usize, environment: &SimulatedEnvironment) -> Action {
        if self.style == Style::Perfect {
            return self.play_exactly(round, index, environment);
        }
        let hand = &round.hands[index];
        let is_open = |action| legal::obstacle(self.rules, round, hand, Chips::MAX_BANK, action).is_none();
        let situation = if is_open(Action::Split) {
            Situation::Pair(value(hand.cards[0]))
        } else {
            Situation::by_total(hand.cards.total())
        };
        self.chart.play_if(situation, round.dealer[0], is_open)
    }

    #[inline(never)]
    fn play_exactly(&mut self, round: &Round, index: usize, environment: &SimulatedEnvironment) -> Action {
        let (up, unseen) = (by_value(round.dealer[0]), unseen(round, environment));
        let mut question = HandQuestion::in_round(self.rules, round, index, up, Chips::MAX_BANK, unseen);
        question.cards.iter_mut().for_each(|card| *card = by_value(*card));
        question.cards.sort_unstable();
        recall(&mut self.moves, question, |question| {
            odds::best_move(question).expect("a hand whose turn it is has moves")
        })
    }
}

fn unseen(round: &Round, environment: &SimulatedEnvironment) -> Unseen {
    environment.shoe().with(kind(round.dealer[1]))
}

/// One card stands for all of its value, so that more questions are equal.
fn by_value(card: Card) -> Card {
    Card::all().step_by(4).find(|&other| value(other) == value(card)).unwrap_or(card)
}

fn recall<K: Eq + Hash, V: Copy>(known: &mut FxHashMap<K, V>, key: K, work: impl FnOnce(&K) -> V) -> V {
    if known.len() == MOST_REMEMBERED {
        known.clear();
    }
    *known.entry(key).or_insert_with_key(work)
}
