//! Who won each hand, and how much.

use std::cmp::Ordering;

use cardroom_protocol::Chips;
use cardroom_protocol::blackjack::{BlackjackRules, Outcome, Ties, Why};

use super::hand::{Cards, Ending, Hand, Payout};
use super::round::Round;
use crate::table::Score;

#[inline]
pub(super) fn payout(rules: &BlackjackRules, round: &Round, index: usize) -> Payout {
    let hand = &round.hands[index];
    let (why, stake) = (judge(hand, &round.dealer), hand.stake());
    let net = match why.outcome() {
        Outcome::Blackjack => {
            let (won, staked) = rules.blackjack_pays.odds();
            stake.times(won, staked)
        }
        Outcome::Win => stake,
        Outcome::Tie => Chips::ZERO,
        Outcome::Surrender => stake.times(1, 2) - stake,
        Outcome::Lose | Outcome::Bust => -stake,
    };
    Payout {
        why,
        net,
        carried: why.outcome() == Outcome::Tie && rules.ties == Ties::Redeal && !hand.from_split,
    }
}

#[inline]
fn judge(hand: &Hand, dealer: &Cards) -> Why {
    match (hand.is_natural(), dealer.is_two_card_21()) {
        (true, true) => Why::BothNaturals,
        (true, false) => Why::Natural,
        (false, true) => Why::DealerNatural,
        _ if hand.ending == Some(Ending::Surrendered) => Why::Surrendered,
        _ if hand.cards.total().is_bust() => Why::Bust,
        _ if dealer.total().is_bust() => Why::DealerBust,
        _ => match hand.cards.total().best().cmp(&dealer.total().best()) {
            Ordering::Greater => Why::Higher,
            Ordering::Less => Why::Lower,
            Ordering::Equal => Why::Equal,
        },
    }
}

/// What comes back for an insurance stake: itself and 2:1, or nothing.
pub(super) fn insurance(stake: Chips, dealer: &Cards) -> Chips {
    if dealer.is_two_card_21() { stake.times(3, 1) } else { Chips::ZERO }
}

/// Each seat's sum over a settled round.
pub(super) fn scores(round: &Round) -> Vec<Score> {
    let score = |hands: &[Hand]| {
        let Hand { seat, bet, .. } = hands[0];
        let (insured, repaid) =
            round.insurance_of(seat).map(|offer| (offer.stake(), offer.paid)).unwrap_or_default();
        let staked = hands.iter().map(Hand::stake).sum::<Chips>() + insured;
        let net = hands.iter().filter_map(|hand| hand.result).map(|result| result.net).sum::<Chips>();
        Score { seat, bet, staked, net: net + repaid - insured }
    };
    round.hands.chunk_by(|one, next| one.seat == next.seat).map(score).collect()
}
