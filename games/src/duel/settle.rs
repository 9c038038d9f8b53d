//! Who takes the pot, and who wins the match.

use std::cmp::Reverse;

use cardroom_protocol::blackjack::Outcome;
use cardroom_protocol::duel::{DuelEvent, Showdown, ShownHand, Verdict};
use cardroom_protocol::{Chips, GameKind, SeatNumber};

use super::{Duel, Fact, Hand, Phase, Round};
use crate::table::{Finisher, Journalled, Ranking, Score, Step};

/// Why the round ends as it does, and the seats that share the pot, from the opener on.
fn judge(round: &Round) -> (Verdict, Vec<SeatNumber>) {
    let strength = |hand: &Hand| (hand.cards.total().best(), hand.cards.is_two_card_21());
    let best = round.unbust().map(strength).max().expect("the last player in cannot bust");
    let takers: Vec<_> = round.unbust().filter(|hand| strength(hand) == best).map(|hand| hand.seat).collect();
    let verdict = match best {
        _ if takers.len() == round.hands.len() => Verdict::AllTied,
        _ if round.unbust().count() == 1 => Verdict::OthersBust,
        (_, true) => Verdict::Natural,
        (_, false) => Verdict::Highest,
    };
    (verdict, takers)
}

impl Duel {
    pub(super) fn show_down(&mut self, step: &mut Step) {
        let (verdict, takers) = judge(&self.round);
        self.settle(step, verdict, &takers);
        let (opener, stake) = (self.next_opener(step.table(), self.round.hands[1].seat), self.round.stake);
        if verdict == Verdict::AllTied {
            self.record(step, Fact::Phase(Phase::Tied { opener, stake }));
        } else if !step.table().is_in_fixed_match()
            && step.table().seats().any(|(_, seat)| seat.account.bank == Chips::ZERO)
        {
            self.end_match(step, None);
        } else {
            self.record(step, Fact::Phase(Phase::Betting { opener }));
        }
    }

    /// Someone is leaving, or the host stops the match. Not everyone has had their turn, so no hand can fairly be
    /// called the best. A player who stops it gives up the pot and the match as a leaver does, or they could escape a
    /// bad hand, or keep a lead.
    pub(super) fn forfeit(&mut self, step: &mut Step, stopper: Option<SeatNumber>) {
        if let Phase::Playing = self.phase {
            let mut takers: Vec<_> = self.round.unbust().map(|hand| hand.seat).collect();
            let stays = |&seat: &SeatNumber| !step.table().seat(seat).is_leaving() && Some(seat) != stopper;
            if takers.iter().any(stays) {
                takers.retain(stays);
            }
            self.settle(step, Verdict::Forfeit, &takers);
        }
    }

    fn settle(&mut self, step: &mut Step, why: Verdict, takers: &[SeatNumber]) {
        let (stake, pot) = (self.round.stake, self.round.pot());
        let share = pot.times(1, takers.len() as i64);
        let odd_hundredths = pot - share.times(takers.len() as i64, 1);
        let show = |hand: &Hand| {
            let (outcome, paid) = match takers.iter().position(|&seat| seat == hand.seat) {
                Some(_) if takers.len() == self.round.hands.len() => (Outcome::Tie, share),
                Some(0) => (Outcome::Win, share + odd_hundredths),
                Some(_) => (Outcome::Win, share),
                None if hand.is_bust() => (Outcome::Bust, Chips::ZERO),
                None => (Outcome::Lose, Chips::ZERO),
            };
            let (cards, total) = (hand.cards.to_vec(), hand.cards.total().best());
            ShownHand { seat: hand.seat, cards, total, outcome, net: paid - stake }
        };
        let hands: Vec<_> = self.round.hands.iter().map(show).collect();
        hands.iter().for_each(|hand| step.pay(hand.seat, stake + hand.net));
        let mut scores: Vec<_> =
            hands.iter().map(|hand| Score::in_chips(hand.seat, stake, stake, hand.net)).collect();
        scores.sort_by_key(|score| score.seat);
        self.record(step, Fact::Settled(why, hands.iter().map(|hand| (hand.outcome, hand.net)).collect()));
        step.tell(DuelEvent::Showdown(Showdown { why, pot, hands }));
        step.end_round(GameKind::Duel, scores, self.stock.drawn(), |_| &self.round);
        self.record(step, Fact::Gathered);
    }

    pub(super) fn end_match(&mut self, step: &mut Step, stopper: Option<SeatNumber>) {
        let finishers = step.table().seats().map(Finisher::of);
        let ranking = Ranking::by(finishers, |it| (it.left || Some(it.seat) == stopper, Reverse(it.bank)));
        let winners = step.table().winners(&ranking);
        self.record(step, Fact::Phase(Phase::Idle { ranking }));
        step.end_match(winners);
    }
}
