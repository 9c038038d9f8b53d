//! The odds as advice: what this viewer should do now, and the figures behind it.

use cardroom_protocol::blackjack::{BlackjackAdvice, HandOdds, NextRound, ShoeOdds};
use cardroom_protocol::{Action, Style, Topic};

use super::{BlackjackObservation, Facing, memo, play};
use crate::blackjack::odds::{self, Decision};
use crate::observation::{NO_MOVE, capitalised};

impl BlackjackObservation {
    /// A drill does not deal the next round from the shoe, so it has no odds for that.
    pub(super) fn advice(&self, topic: Topic, is_drill: bool) -> BlackjackAdvice {
        let question = match &self.facing {
            Facing::Insurance(question) | Facing::Move(question) => Some(question),
            Facing::Nothing | Facing::Bet { .. } => None,
        };
        let next_round = (!is_drill && (question.is_none() || topic == Topic::Count)).then(|| {
            let ShoeOdds { edge, natural, totals, .. } = self.next_round();
            NextRound { edge, natural, totals }
        });
        let mut advice = BlackjackAdvice {
            hint: NO_MOVE.into(),
            unseen: self.unseen.0,
            cards_left: self.unseen.cards_left(),
            running_count: self.unseen.running_count(),
            true_count: self.unseen.true_count(),
            hand: question.map(memo::hand),
            basic: None,
            insure: None,
            next_round,
            bet: None,
        };
        match (&self.facing, &advice.hand, &advice.next_round) {
            (&Facing::Bet { funds }, _, Some(next_round)) => {
                let Decision { choice, reason } = odds::kelly_bet(&self.rules, next_round.edge, funds);
                (advice.bet, advice.hint) = (Some(choice), format!("Bet {choice}. {reason}"));
            }
            (Facing::Bet { .. }, ..) => {
                advice.hint = "A drill picks your hand, so its odds come once you have bet.".into()
            }
            (Facing::Insurance(_), ..) => {
                let Decision { choice, reason } = odds::insure(Style::Perfect, self.unseen);
                let verb = if choice { "Take" } else { "Decline" };
                (advice.insure, advice.hint) = (Some(choice), format!("{verb} insurance. {reason}"));
            }
            (Facing::Move(question), Some(hand), _) => {
                let basic = play(Style::Basic, question).choice;
                (advice.basic, advice.hint) = (Some(basic), hint(hand, basic));
            }
            _ => {}
        }
        advice
    }
}

fn hint(hand: &HandOdds, basic: Action) -> String {
    let (best, value) = hand.ev.best();
    let mut rivals: Vec<_> = hand.ev.iter().filter(|&(rival, _)| rival != best).collect();
    rivals.sort_by(|one, other| other.1.total_cmp(&one.1));
    let rivals: Vec<_> =
        rivals.iter().map(|(rival, value)| format!("{} {value:+.3}", rival.as_str())).collect();
    let (verb, rivals) = (capitalised(best.as_str()), rivals.join(", "));
    let mut hint = format!("{verb}: it is worth {value:+.3} of your bet ({rivals}).");
    if basic != best {
        hint += &format!(" Basic strategy would {}.", basic.as_str());
    }
    if hand.others_stand {
        hint += " The other hands are taken as they stand.";
    }
    hint
}
