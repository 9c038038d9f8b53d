//! What a paytable returns over every deal, with the best holds.

use std::sync::OnceLock;

use cardroom_protocol::video_poker::{Category, Hold, MOST_COINS, MachineOdds, Paytable};

use super::{Analyser, PARTS_A_COIN, chances, deals};

/// Worked out once for each paytable with five coins, and once for any other number. Threads that ask
/// meanwhile wait for that answer.
///
/// Where holds tie in value, `chances` follows the one likeliest to make a royal flush, then a straight
/// flush, and so on down. That is the first of [`hold_odds`](super::hold_odds)'s `best`.
pub fn machine_odds(paytable: Paytable, coins: u32) -> MachineOdds {
    static KNOWN: [[OnceLock<MachineOdds>; 2]; Paytable::ALL.len()] =
        [const { [const { OnceLock::new() }; 2] }; _];
    KNOWN[paytable as usize][usize::from(coins == MOST_COINS)]
        .get_or_init(|| Analyser::shared().machine(paytable, coins))
        .clone()
}

impl Analyser {
    /// [`machine_odds`], worked out afresh.
    pub fn machine(&self, paytable: Paytable, coins: u32) -> MachineOdds {
        let mut parts = [0; 10];
        deals::for_each(|cards, alike| {
            let outcomes = self.outcomes(cards).expect("a deal repeats no card");
            let values = outcomes.values(paytable, coins);
            let most = values.into_iter().fold(0, u64::max);
            let tied = (0..32).filter(|&bits| values[usize::from(bits)] == most).map(Hold::from_bits);
            let best = tied.min_by(|&one, &other| outcomes.break_tie(one, other)).expect("some hold is best");
            parts.iter_mut().zip(outcomes.parts(best)).for_each(|(sum, parts)| *sum += alike * parts);
        });
        // Both sums are near 2 × 10¹³, which a float holds exactly, so only the division rounds.
        let whole: u64 = parts.iter().sum();
        debug_assert_eq!(whole, 2_598_960 * PARTS_A_COIN);
        let pay = |hand: Category| parts[hand as usize] * u64::from(paytable.per_coin(hand, coins));
        let payback = Category::ALL.into_iter().map(pay).sum::<u64>() as f64 / whole as f64;
        MachineOdds { payback, edge: payback - 1.0, chances: chances(parts, whole) }
    }
}
