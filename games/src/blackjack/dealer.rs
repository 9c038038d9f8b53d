//! The four dealers' choice between drawing and standing.

use cardroom_protocol::blackjack::{Dealer, DealerReason};

use super::{Hand, Round, Supply, Verdict, optimal_dealer};

/// `best_hand` is the highest live total. Every card in `round` is face up by now.
#[inline]
pub(super) fn decide(
    dealer: Dealer,
    round: &Round,
    best_hand: u8,
    supply: impl FnOnce() -> Supply,
) -> Verdict {
    let total = round.dealer.total();
    let (draws, reason) = match (dealer, total.best()) {
        (Dealer::Optimal, _) => return weigh(round, &supply()),
        (Dealer::S17 | Dealer::H17, ..17) => (true, DealerReason::UnderSeventeen),
        (_, 21) => (false, DealerReason::TwentyOne),
        (Dealer::Chase, held) if held > best_hand => (false, DealerReason::Ahead),
        (Dealer::Chase, _) => (true, DealerReason::Behind),
        (Dealer::H17, 17) if total.is_soft() => (true, DealerReason::SoftSeventeen),
        _ => (false, DealerReason::SeventeenOrMore),
    };
    Verdict { draws, reason, takes: None }
}

fn weigh(round: &Round, supply: &Supply) -> Verdict {
    let live: Vec<_> = round.hands.iter().filter_map(Hand::as_live).collect();
    let takes = optimal_dealer::takes(round.dealer.total(), &live, supply);
    let reason =
        if round.dealer.total().best() == 21 { DealerReason::TwentyOne } else { DealerReason::ExpectedTake };
    Verdict { draws: takes.draws, reason, takes: Some((takes.stand, takes.draw)) }
}
