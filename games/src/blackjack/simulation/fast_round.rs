//! The commonest kind of round, played without the round engine's bookkeeping: one hand, by a chart, against a dealer
//! who peeks and draws to 17. A split goes to the engine. The tests hold the two to the same result from the same cards.

use cardroom_protocol::blackjack::{BlackjackRules, Dealer, SplitBy, Ties};
use cardroom_protocol::{Action, Card, Chips};

use super::environment::SimulatedEnvironment;
use super::player::ByChart;
use super::{SEAT, play_hands};
use crate::blackjack::Play;
use crate::blackjack::odds::{Moves, Situation};
use crate::blackjack::round_engine::{Environment, RoundEngine};
use crate::cards::{ACE, Total, kind, value};

pub(super) fn suits(rules: &BlackjackRules) -> bool {
    rules.hole_card && matches!(rules.dealer, Dealer::S17 | Dealer::H17) && rules.ties == Ties::Push
}

/// Returns what the round gained.
#[inline(always)]
pub(super) fn play<const COUNTS: bool>(
    engine: &mut RoundEngine<SimulatedEnvironment>,
    player: &mut ByChart<COUNTS>,
    bet: Chips,
) -> Chips {
    let (rules, shoe, chart) = (engine.rules, &mut engine.environment, &player.playbook.chart);
    let cards @ [first, up, second, hole] = [shoe.draw(), shoe.draw(), shoe.draw(), shoe.draw()];
    let (mut hand, mut dealer) = (Total::of(&[first, second]), Total::of(&[up, hole]));
    let count = ByChart::<COUNTS>::count(shoe, Some(&hole));

    let is_insured = rules.insurance & (kind(up) == ACE) & player.playbook.insures(count);
    let half = bet.times(1, 2);
    let insurance =
        if is_insured { half.times(if dealer.best() == 21 { 2 } else { -1 }, 1) } else { Chips::ZERO };
    if (hand.best() == 21) | (dealer.best() == 21) {
        let (won, staked) = rules.blackjack_pays.odds();
        return insurance
            + if dealer.best() < 21 {
                bet.times(won, staked)
            } else {
                bet.times(-i64::from(hand.best() < 21), 1)
            };
    }

    let is_pair = if rules.split_by == SplitBy::Rank {
        first.index() / 4 == second.index() / 4
    } else {
        value(first) == value(second)
    };
    let moves = Moves {
        double: rules.double.allows(hand.best()),
        split: is_pair & (rules.max_hands > 1),
        surrender: rules.surrender.allows(kind(up) == ACE),
        no_hit: false,
    };
    let situation = if moves.split { Situation::Pair(value(first)) } else { Situation::by_total(hand) };
    let action = chart.play(situation, kind(up), moves, count);
    if matches!(action, Action::Surrender | Action::Split) {
        return insurance
            + if action == Action::Split { split(engine, player, bet, cards) } else { half - bet };
    }
    let mut draws = action != Action::Stand;
    while draws {
        hand = hand.with(value(shoe.draw()));
        let next = chart.play(
            Situation::by_total(hand),
            kind(up),
            Moves::default(),
            ByChart::<COUNTS>::count(shoe, Some(&hole)),
        );
        draws = (action == Action::Hit) & (next == Action::Hit);
    }

    let least_soft = 17 + u8::from(rules.dealer == Dealer::H17);
    while !hand.is_bust() & (dealer.best() < if dealer.is_soft() { least_soft } else { 17 }) {
        dealer = dealer.with(value(shoe.draw()));
    }
    let (held, to_beat) =
        (if hand.is_bust() { 0 } else { hand.best() }, if dealer.is_bust() { 1 } else { dealer.best() });
    insurance + bet.times((held.cmp(&to_beat) as i64) << u8::from(action == Action::Double), 1)
}

#[cold]
fn split<const COUNTS: bool>(
    engine: &mut RoundEngine<SimulatedEnvironment>,
    player: &mut ByChart<COUNTS>,
    bet: Chips,
    [first, up, second, hole]: [Card; 4],
) -> Chips {
    engine.round.clear();
    for play in [
        Play::Bet(SEAT, bet),
        Play::Card(0, first),
        Play::DealerCard(up),
        Play::Card(0, second),
        Play::DealerCard(hole),
        Play::Turn(0),
    ] {
        engine.round.apply(play);
    }
    play_hands(engine, player);
    engine.environment.net
}
