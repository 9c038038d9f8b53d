//! Plays as others may hear of them: as events while they happen, and as history afterwards.

use cardroom_protocol::blackjack::{
    BlackjackEvent, BlackjackPast, DealerDecision, PastInsurance, PastMove, Settlement,
};
use cardroom_protocol::{Action, Event, PastGame, PastSeat};

use super::{Insurance, Play, Round, Stage, view};

/// `round` already shows the play.
pub(super) fn event(round: &Round, play: Play) -> Option<Event> {
    let dealer = view::dealer_showing(round);
    let (total, soft) = (dealer.best(), dealer.is_soft());
    let locate = |index: usize| (round.hands[index].seat, round.place_in_seat(index));
    let event = match play {
        Play::Bet(..) | Play::InsuranceOffered(..) | Play::Turn(_) => return None,
        Play::Card(index, card) => {
            let ((seat, hand), held) = (locate(index), round.hands[index].cards.total());
            BlackjackEvent::Card { seat, hand, card, total: held.best(), soft: held.is_soft() }
        }
        Play::DealerCard(card) => {
            let is_face_up = round.dealer.len() == 1 || round.stage == Stage::Showdown;
            BlackjackEvent::DealerCard { card: is_face_up.then_some(card), total, soft }
        }
        Play::Insured(seat, _) => BlackjackEvent::Insured { seat, amount: round.insurance_of(seat)?.stake() },
        Play::Peeked => BlackjackEvent::Peeked { natural: round.dealer.is_two_card_21() },
        Play::InsurancePaid(seat, paid) => {
            BlackjackEvent::InsuranceSettled { seat, stake: round.insurance_of(seat)?.stake(), paid }
        }
        Play::Moved(index, action) => {
            let (seat, hand) = locate(index);
            return Some(Event::Moved { seat, hand, action });
        }
        Play::Revealed => BlackjackEvent::Revealed { card: *round.dealer.get(1)?, total, soft },
        Play::DealerDecided(verdict) => {
            let (draws, reason, (stand, draw)) = (verdict.draws, verdict.reason, verdict.takes.unzip());
            let best_hand = round.best_live_total()?;
            let decision = DealerDecision { draws, reason, total, soft, best_hand, stand, draw };
            BlackjackEvent::DealerDecided(decision)
        }
        Play::Settled(index, payout) => BlackjackEvent::Settled(Settlement {
            seat: round.hands[index].seat,
            hand: round.place_in_seat(index),
            outcome: payout.why.outcome(),
            why: payout.why,
            total: round.hands[index].cards.total().best(),
            dealer_total: total,
            bet: round.hands[index].stake(),
            net: payout.net,
            redeal: payout.carried,
        }),
    };
    Some(event.into())
}

/// Lays a finished round out again from its plays.
pub(super) fn recall(plays: &[Play], seats: &mut [PastSeat]) -> PastGame {
    let (mut round, mut moves) = (Round::default(), Vec::new());
    for &play in plays {
        round.apply(play);
        let (seat, hand, action, amount) = match play {
            Play::Bet(seat, bet) => (seat, 0, Action::Bet, Some(bet)),
            Play::Insured(seat, _) => {
                (seat, 0, Action::Insure, round.insurance_of(seat).map(Insurance::stake))
            }
            Play::Moved(index, action) => (round.hands[index].seat, round.place_in_seat(index), action, None),
            _ => continue,
        };
        moves.push(PastMove { seat, hand, action, amount });
    }
    for PastSeat { seat, game, .. } in seats {
        let taken = round.insurance_of(*seat).filter(|offer| offer.taken == Some(true));
        game.insurance =
            taken.map(|offer| PastInsurance { stake: offer.price, net: offer.paid - offer.price });
        game.hands = round.hands_of(*seat).map(view::hand).collect();
    }
    PastGame::Blackjack(BlackjackPast { dealer: view::dealer(&round), moves })
}
