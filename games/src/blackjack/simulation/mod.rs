//! Plays many rounds for one player, through the same round engine as the tables.
//!
//! The rounds are cut into blocks, each with a fresh shoe and random numbers of its own, and tallies are whole
//! numbers. So the result does not depend on who plays which block, or in what order.

mod environment;
mod player;
mod tally;
#[cfg(test)]
mod tests;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Chips, SeatNumber, Style};
use environment::SimulatedEnvironment;
use player::Player;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::SeedableRng;
use sha2::{Digest, Sha256};
pub use tally::Tally;

use super::round_engine::RoundEngine;
use super::{Round, Stage};

const SEAT: SeatNumber = 0;

/// Every bet is played at this multiple, so that no half or fifth of it is rounded down.
const SCALE: i64 = 10;

/// Progress is reported this many times a block.
const REPORTS: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Simulation {
    pub rules: BlackjackRules,
    pub style: Style,
    /// At most `MOST_ROUNDS`. A redeal counts as one.
    pub rounds: u64,
    pub seed: u64,
}

impl Simulation {
    /// A `Tally` holds this many rounds of the largest bet.
    pub const MOST_ROUNDS: u64 = 1_000_000_000_000;

    /// Long enough that cutting its last shoe short hardly matters, and short enough to share out.
    fn rounds_a_block(&self) -> u64 {
        if self.style == Style::Perfect { 1 << 11 } else { 1 << 16 }
    }

    pub fn blocks(&self) -> u64 {
        self.rounds.div_ceil(self.rounds_a_block())
    }

    /// Plays these of `0..self.blocks()`, and tells `progress` how many more rounds are done as it goes.
    pub fn play(&self, blocks: impl IntoIterator<Item = u64>, mut progress: impl FnMut(u64)) -> Tally {
        let (mut player, mut round) = (Player::new(&self.rules, self.style), Round::default());
        let (mut tally, length) = (Tally::default(), self.rounds_a_block());
        for block in blocks {
            let key = Sha256::digest([self.seed.to_le_bytes(), block.to_le_bytes()].as_flattened());
            let rng = Pcg64Mcg::from_seed(std::array::from_fn(|byte| key[byte]));
            let environment = SimulatedEnvironment::new(self.rules.decks, rng);
            let mut engine = RoundEngine { rules: &self.rules, round: &mut round, environment };
            let (mut left, mut carried) = (length.min(self.rounds.saturating_sub(block * length)), None);
            while left > 0 {
                let rounds = left.min(length / REPORTS);
                for _ in 0..rounds {
                    engine.environment.start_round(self.rules.reshuffle_below);
                    let bet = carried.unwrap_or_else(|| player.bet(&mut engine.environment).times(SCALE, 1));
                    play_round(&mut engine, &mut player, bet);
                    tally.count(bet, engine.environment.net);
                    carried = engine.environment.is_carried.then_some(bet);
                }
                left -= rounds;
                progress(rounds);
            }
        }
        tally
    }
}

#[inline]
fn play_round(engine: &mut RoundEngine<SimulatedEnvironment>, player: &mut Player, bet: Chips) {
    engine.round.clear();
    engine.deal([(SEAT, bet)]);
    if engine.round.stage == Stage::Insurance {
        engine.insure(SEAT, player.insures(engine.round, &engine.environment));
    }
    while let Stage::Turn(hand) = engine.round.stage {
        engine.act(player.play(engine.round, hand, &engine.environment));
    }
}
