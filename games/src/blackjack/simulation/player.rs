//! The choices of a style, as a bot makes them, without the reasons and remembering the costly ones.

use std::hash::Hash;
use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Action, Card, Chips, Counting, FURTHEST_COUNT, IndexSet, Ramp};
use rustc_hash::FxHashMap;

use super::environment::SimulatedEnvironment;
use crate::blackjack::Round;
use crate::blackjack::counting::{self, CountedGame, Playbook};
use crate::blackjack::odds::{self, HandQuestion, Moves, ShoeQuestion, Situation, Unseen};
use crate::cards::{kind, value};

/// More than a full shoe's common hands, in about 20 MiB.
const MOST_REMEMBERED: usize = 100_000;

/// Sizes every bet as if it held a newcomer's bank.
pub(super) trait Player {
    /// Zero watches the round.
    fn bet(&mut self, environment: &mut SimulatedEnvironment) -> Chips;
    fn insures(&self, round: &Round, environment: &SimulatedEnvironment) -> bool;
    fn play(
        &mut self,
        rules: &BlackjackRules,
        round: &Round,
        hand: usize,
        environment: &SimulatedEnvironment,
    ) -> Action;
}

/// Plays by a chart. Basic strategy has no use for the count, and is spared working it out.
pub(super) struct ByChart<const COUNTS: bool> {
    pub playbook: Arc<Playbook>,
    /// From the lowest count.
    bets: Vec<Chips>,
}

pub(super) type Basic = ByChart<false>;
pub(super) type Counter = ByChart<true>;

impl Basic {
    pub(super) fn new(rules: &BlackjackRules) -> Self {
        let ramp = Some(Ramp::of(|_| odds::flat_bet(rules, rules.bank).choice));
        Self::with(rules, &Counting { indices: IndexSet::None, ramp, ..Counting::default() })
    }
}

impl<const COUNTS: bool> ByChart<COUNTS> {
    pub(super) fn with(rules: &BlackjackRules, counting: &Counting) -> Self {
        let bet = |count| match counting::ramp_bet(rules, counting, count) {
            bet if counting.ramp.is_some() => bet,
            bet => odds::within_limits(rules, bet, rules.bank),
        };
        Self {
            playbook: CountedGame::new(rules, counting).playbook(),
            bets: (-FURTHEST_COUNT..=FURTHEST_COUNT).map(bet).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn count(environment: &SimulatedEnvironment, hole: Option<&Card>) -> i32 {
        if COUNTS { environment.true_count(hole) } else { 0 }
    }
}

impl<const COUNTS: bool> Player for ByChart<COUNTS> {
    #[inline(always)]
    fn bet(&mut self, environment: &mut SimulatedEnvironment) -> Chips {
        self.bets[(Self::count(environment, None) + FURTHEST_COUNT) as usize]
    }

    fn insures(&self, round: &Round, environment: &SimulatedEnvironment) -> bool {
        self.playbook.insures(Self::count(environment, round.dealer.get(1)))
    }

    #[inline(always)]
    fn play(
        &mut self,
        rules: &BlackjackRules,
        round: &Round,
        index: usize,
        environment: &SimulatedEnvironment,
    ) -> Action {
        let hand = &round.hands[index];
        let moves = Moves::of(rules, round, hand, Chips::MAX_BANK);
        let situation = if moves.split {
            Situation::Pair(value(hand.cards[0]))
        } else {
            Situation::by_total(hand.cards.total())
        };
        self.playbook.chart.play(
            situation,
            kind(round.dealer[0]),
            moves,
            Self::count(environment, round.dealer.get(1)),
        )
    }
}

pub(super) struct Perfect<'a> {
    rules: &'a BlackjackRules,
    bets: FxHashMap<Unseen, Chips>,
    moves: FxHashMap<HandQuestion, Action>,
}

impl<'a> Perfect<'a> {
    pub(super) fn new(rules: &'a BlackjackRules) -> Self {
        Self { rules, bets: FxHashMap::default(), moves: FxHashMap::default() }
    }
}

impl Player for Perfect<'_> {
    fn bet(&mut self, environment: &mut SimulatedEnvironment) -> Chips {
        let rules = self.rules;
        if rules.max_bet == Some(rules.min_bet) {
            return rules.min_bet;
        }
        recall(&mut self.bets, environment.count_shoe(), |&unseen| {
            let edge = odds::shoe_odds(&ShoeQuestion { rules: rules.into(), unseen }).edge;
            odds::kelly_bet(rules, edge, rules.bank).choice
        })
    }

    fn insures(&self, round: &Round, environment: &SimulatedEnvironment) -> bool {
        odds::insures_exactly(&environment.unseen(round.dealer.get(1)))
    }

    fn play(
        &mut self,
        rules: &BlackjackRules,
        round: &Round,
        hand: usize,
        environment: &SimulatedEnvironment,
    ) -> Action {
        let (up, unseen) = (by_value(round.dealer[0]), environment.unseen(round.dealer.get(1)));
        let mut question = HandQuestion::in_round(rules, round, hand, up, Chips::MAX_BANK, unseen);
        question.cards.iter_mut().for_each(|card| *card = by_value(*card));
        question.cards.sort_unstable();
        recall(&mut self.moves, question, |question| {
            odds::best_move(question).expect("a hand whose turn it is has moves")
        })
    }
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
