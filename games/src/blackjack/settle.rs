//! Who won each hand, and how much.

use cardroom_protocol::Chips;
use cardroom_protocol::blackjack::{BlackjackRules, Outcome, Ties, Why};

use super::{Ending, Hand, Payout, Round};
use crate::cards::Cards;
use crate::table::Score;

#[inline(always)]
pub(super) fn payout(rules: &BlackjackRules, round: &Round, index: usize) -> Payout {
    let hand = &round.hands[index];
    let (why, net) = judge(rules, hand, &round.dealer);
    let carried = rules.ties == Ties::Redeal && why.outcome() == Outcome::Tie && !hand.from_split;
    Payout { why, net, carried }
}

/// What decided the hand, and what it gained or lost.
#[inline(always)]
fn judge(rules: &BlackjackRules, hand: &Hand, dealer: &Cards) -> (Why, Chips) {
    let stake = hand.stake();
    match (hand.is_natural(), dealer.is_two_card_21()) {
        (true, true) => (Why::BothNaturals, Chips::ZERO),
        (true, false) => {
            let (won, staked) = rules.blackjack_pays.odds();
            (Why::Natural, stake.times(won, staked))
        }

        _ if hand.ending == Some(Ending::Surrendered) => (Why::Surrendered, stake.times(1, 2) - stake),
        _ if hand.cards.total().is_bust() => (Why::Bust, -stake),
        (false, true) => (Why::DealerNatural, -stake),
        _ if dealer.total().is_bust() => (Why::DealerBust, stake),
        _ => {
            // Not a `match`: a simulation pays for every branch that the processor cannot foresee.
            let sign = hand.cards.total().best().cmp(&dealer.total().best()) as i64;
            ([Why::Lower, Why::Equal, Why::Higher][(sign + 1) as usize], stake.times(sign, 1))
        }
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
        Score::in_chips(seat, bet, staked, net + repaid - insured)
    };
    round.hands.chunk_by(|one, next| one.seat == next.seat).map(score).collect()
}
