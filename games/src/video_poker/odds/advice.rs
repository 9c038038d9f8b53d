//! The 32 holds of a deal, ranked and named.

use cardroom_protocol::video_poker::{Hold, HoldOdds, MOST_COINS, Paytable, PokerOdds};
use cardroom_protocol::{Card, Refusal};

use super::{Analyser, PARTS_A_COIN, chances, hold_name};

/// Refuses a bet that the machine does not take.
pub fn check_coins(coins: u32) -> Result<(), Refusal> {
    match coins {
        1..=MOST_COINS => Ok(()),
        _ => Err(Refusal::bad_value(format!("The machine takes 1 to {MOST_COINS} coins, not {coins}."))),
    }
}

/// Refuses a repeated card, and coins outside 1 to 5.
///
/// Holds of equal value are ordered by their chances of the highest categories, and then by [`Hold::bits`].
/// `best` is in the same order as `holds`.
pub fn hold_odds(cards: [Card; 5], paytable: Paytable, coins: u32) -> Result<PokerOdds, Refusal> {
    check_coins(coins)?;
    let outcomes = Analyser::shared().outcomes(&cards)?;
    let values = outcomes.values(paytable, coins);
    let value = |hold: Hold| values[usize::from(hold.bits())];
    let mut ranked: [_; 32] = std::array::from_fn(|bits| Hold::from_bits(bits as u8));
    ranked.sort_unstable_by(|&one, &other| {
        value(other).cmp(&value(one)).then_with(|| outcomes.break_tie(one, other))
    });
    let describe = |&hold: &Hold| HoldOdds {
        hold,
        name: hold_name(&cards, hold).into(),
        ev: value(hold) as f64 / PARTS_A_COIN as f64,
        chances: chances(outcomes.parts(hold), PARTS_A_COIN),
    };
    let holds: Vec<_> = ranked.iter().map(describe).collect();
    let best = ranked.into_iter().take_while(|&hold| value(hold) == value(ranked[0])).collect();
    Ok(PokerOdds { cards, best, ev: holds[0].ev, holds })
}
