//! What a counter's rounds gain at each count, for a flat bet. Any ramp can be priced from it, since the size of a bet
//! changes no card.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use cardroom_protocol::blackjack::{BlackjackRules, Dealer};
use cardroom_protocol::{Chips, Counting, FURTHEST_COUNT};

use super::card_values::CardValues;
use super::environment::SimulatedEnvironment;
use super::luck::LuckMeter;
use super::play_round;
use super::player::Counter;
use crate::blackjack::round_engine::RoundEngine;
use crate::blackjack::{Round, odds};

/// Every payout on it is a whole number of hundredths.
const BET: Chips = Chips::whole(1);
/// Sums are whole numbers, so that they come to the same in any order.
const PARTS_OF_A_BET: f64 = 1e6;

/// Blocks go to the batches in turn. The spread between batches gives the standard error, which the rounds by
/// themselves cannot, since those of one shoe are alike.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    batches: [BTreeMap<i32, Sums>; Survey::BATCHES as usize],
    blocks: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::AddAssign)]
struct Sums {
    rounds: u64,
    /// Less luck, in `PARTS_OF_A_BET`.
    gains: i64,
    /// Of the gains as they fell, in hundredths of a bet.
    squares: i64,
}

/// The rounds whose bets were made at one count, per unit bet.
#[derive(Clone, Copy)]
pub(in crate::blackjack) struct CountResult {
    pub count: i32,
    pub frequency: f64,
    pub edge: f64,
    pub mean_square: f64,
}

impl Survey {
    /// Also the fewest blocks that give a standard error.
    pub const BATCHES: u64 = 32;

    /// A block goes on from this many to the next shuffle. The optimal dealer searches before each card.
    pub(in crate::blackjack) fn rounds_a_block(rules: &BlackjackRules) -> u64 {
        if rules.dealer == Dealer::Optimal { 1 << 8 } else { 1 << 14 }
    }

    pub(in crate::blackjack) fn play(
        rules: &BlackjackRules,
        counting: &Counting,
        seed: u64,
        blocks: impl IntoIterator<Item = u64>,
    ) -> Self {
        let (mut survey, mut player, mut round) =
            (Self::default(), Counter::with(rules, counting), Round::default());
        let (values, playbook) =
            (CardValues::new(&rules.into(), &odds::chart(rules.into())), player.playbook.clone());
        for block in blocks {
            let environment = SimulatedEnvironment::new(rules.decks, counting.system, seed, block);
            let environment = LuckMeter::new(environment, &values, rules.insurance.then_some(&playbook));
            let by_count =
                play_block(&mut RoundEngine { rules, round: &mut round, environment }, &mut player);
            let batch = &mut survey.batches[(block % Self::BATCHES) as usize];
            for (count, sums) in (-FURTHEST_COUNT..).zip(by_count).filter(|(_, sums)| sums.rounds > 0) {
                *batch.entry(count).or_default() += sums;
            }
            survey.blocks += 1;
        }
        survey
    }

    pub fn blocks(&self) -> u64 {
        self.blocks
    }

    pub(in crate::blackjack) fn rounds(&self) -> u64 {
        self.batches.iter().flat_map(BTreeMap::values).map(|sums| sums.rounds).sum()
    }

    /// By rising count.
    pub(in crate::blackjack) fn results(&self) -> Vec<CountResult> {
        let (mut all, total) = (BTreeMap::<i32, Sums>::new(), self.rounds() as f64);
        self.batches.iter().flatten().for_each(|(&count, &sums)| *all.entry(count).or_default() += sums);
        let result = |(count, Sums { rounds, gains, squares })| {
            let rounds = rounds as f64;
            let (edge, mean_square) = (gains as f64 / PARTS_OF_A_BET / rounds, squares as f64 / 1e4 / rounds);
            CountResult { count, frequency: rounds / total, edge, mean_square }
        };
        all.into_iter().map(result).collect()
    }

    /// Of the mean gain of the rounds at the counts that have a `bet`.
    pub(in crate::blackjack) fn standard_error(&self, bet: impl Fn(i32) -> Option<f64>) -> f64 {
        let totals = self.batches.each_ref().map(|batch| {
            let staked = batch
                .iter()
                .filter_map(|(&count, sums)| Some((sums.rounds as f64, bet(count)? * sums.gains as f64)));
            staked.fold((0.0, 0.0), |sum, (rounds, gains)| (sum.0 + rounds, sum.1 + gains / PARTS_OF_A_BET))
        });
        let (rounds, gains): (f64, f64) =
            (totals.iter().map(|it| it.0).sum(), totals.iter().map(|it| it.1).sum());
        let residuals: f64 = totals.iter().map(|batch| (batch.1 - batch.0 * gains / rounds).powi(2)).sum();
        (residuals * Self::BATCHES as f64 / (Self::BATCHES - 1) as f64).sqrt() / rounds
    }
}

/// From the lowest count. A redeal goes under the count at which its bet was made.
fn play_block(engine: &mut RoundEngine<LuckMeter>, player: &mut Counter) -> Vec<Sums> {
    let mut by_count = vec![Sums::default(); 2 * FURTHEST_COUNT as usize + 1];
    let (reshuffle_below, mut left, mut carried) =
        (engine.rules.reshuffle_below, Survey::rounds_a_block(engine.rules), None);
    while left > 0 || !engine.environment.environment.is_due_a_shuffle(reshuffle_below) {
        engine.environment.start_round(reshuffle_below);
        let count = carried.unwrap_or_else(|| engine.environment.environment.true_count(None));
        play_round(engine, player, BET);
        let meter = &engine.environment;
        let net = meter.environment.net.hundredths();
        let gains = net * (PARTS_OF_A_BET as i64 / 100) - (f64::from(meter.luck()) * PARTS_OF_A_BET) as i64;
        by_count[(count + FURTHEST_COUNT) as usize] += Sums { rounds: 1, gains, squares: net * net };
        (carried, left) = (meter.environment.is_carried.then_some(count), left.saturating_sub(1));
    }
    by_count
}

impl AddAssign for Survey {
    fn add_assign(&mut self, other: Self) {
        for (batch, more) in self.batches.iter_mut().zip(other.batches) {
            more.into_iter().for_each(|(count, sums)| *batch.entry(count).or_default() += sums);
        }
        self.blocks += other.blocks;
    }
}

impl Sum for Survey {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.for_each(|part| all += part);
        all
    }
}
