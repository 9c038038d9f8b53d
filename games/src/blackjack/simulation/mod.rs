//! Plays many rounds for one player, through the tables' round engine or a fast path that is tested against it.
//!
//! The rounds are cut into blocks, each with a fresh shoe and random numbers of its own, and tallies are whole
//! numbers. So the result does not depend on who plays which block, or in what order.

mod card_values;
mod environment;
mod fast_round;
mod luck;
mod player;
mod survey;
mod tally;
#[cfg(test)]
mod tests;

use std::borrow::Borrow;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Chips, Counting, SeatNumber, Style};
use environment::SimulatedEnvironment;
use player::{Basic, ByChart, Counter, Perfect, Player};
pub(super) use survey::CountResult;
pub use survey::Survey;
pub use tally::Tally;

use super::round_engine::{Environment, RoundEngine};
use super::{Round, Stage};

const SEAT: SeatNumber = 0;

/// Every bet is played at this multiple, so that no half or fifth of it is rounded down.
const SCALE: i64 = 10;

/// Progress is reported this many times a block.
const REPORTS: u64 = 64;

#[derive(Clone, Debug)]
pub struct Simulation {
    pub rules: BlackjackRules,
    pub style: Style,
    /// For the `counter` style. A ramp that it gives is bet as it stands, whatever the limits.
    pub counting: Counting,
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
    pub fn play(&self, blocks: impl IntoIterator<Item = u64>, progress: impl FnMut(u64)) -> Tally {
        match self.style {
            Style::Basic => self.play_chart(Basic::new(&self.rules), blocks, progress),
            Style::Counter => self.play_chart(Counter::with(&self.rules, &self.counting), blocks, progress),
            Style::Perfect => self.play_as(Perfect::new(&self.rules), through_the_engine, blocks, progress),
        }
    }

    fn play_chart<const COUNTS: bool>(
        &self,
        player: ByChart<COUNTS>,
        blocks: impl IntoIterator<Item = u64>,
        progress: impl FnMut(u64),
    ) -> Tally {
        match fast_round::suits(&self.rules) {
            true => self.play_as(player, fast_round::play, blocks, progress),
            false => self.play_as(player, through_the_engine, blocks, progress),
        }
    }

    #[inline(never)]
    fn play_as<P: Player>(
        &self,
        mut player: P,
        play: impl Fn(&mut RoundEngine<SimulatedEnvironment>, &mut P, Chips) -> Chips,
        blocks: impl IntoIterator<Item = u64>,
        mut progress: impl FnMut(u64),
    ) -> Tally {
        let mut round = Round::default();
        let (mut tally, length) = (Tally::default(), self.rounds_a_block());
        for block in blocks {
            let environment =
                SimulatedEnvironment::new(self.rules.decks, self.counting.system, self.seed, block);
            let mut engine = RoundEngine { rules: &self.rules, round: &mut round, environment };
            let (mut left, mut carried) = (length.min(self.rounds.saturating_sub(block * length)), None);
            while left > 0 {
                let rounds = left.min(length / REPORTS);
                for _ in 0..rounds {
                    engine.environment.start_round(self.rules.reshuffle_below);
                    let bet = carried.unwrap_or_else(|| player.bet(&mut engine.environment).times(SCALE, 1));
                    // A round that is watched takes the same cards as one that is played.
                    let is_watched = bet == Chips::ZERO;
                    let net = play(&mut engine, &mut player, if is_watched { Chips::whole(1) } else { bet });
                    tally.count(bet, if is_watched { Chips::ZERO } else { net });
                    carried = engine.environment.is_carried.then_some(bet);
                }
                left -= rounds;
                progress(rounds);
            }
        }
        tally
    }
}

/// Returns what the round gained.
#[inline(always)]
fn through_the_engine(
    engine: &mut RoundEngine<SimulatedEnvironment>,
    player: &mut impl Player,
    bet: Chips,
) -> Chips {
    play_round(engine, player, bet);
    engine.environment.net
}

#[inline(always)]
fn play_round(
    engine: &mut RoundEngine<impl Environment + Borrow<SimulatedEnvironment>>,
    player: &mut impl Player,
    bet: Chips,
) {
    engine.round.clear();
    engine.deal([(SEAT, bet)]);
    if engine.round.stage == Stage::Insurance {
        engine.insure(SEAT, player.insures(engine.round, engine.environment.borrow()));
    }
    play_hands(engine, player);
}

#[inline(always)]
fn play_hands(
    engine: &mut RoundEngine<impl Environment + Borrow<SimulatedEnvironment>>,
    player: &mut impl Player,
) {
    while let Stage::Turn(hand) = engine.round.stage {
        engine.act(player.play(engine.rules, engine.round, hand, engine.environment.borrow()));
    }
}
