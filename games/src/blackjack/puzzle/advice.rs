//! The odds as advice: what this viewer should do now, and the figures behind it.

use cardroom_protocol::Topic;
use cardroom_protocol::blackjack::{BlackjackAdvice, NextRound, ShoeOdds, Style};

use super::marking::capitalised;
use super::{BlackjackPuzzle, Facing, memo, play};
use crate::blackjack::odds::{self, Decision};

impl BlackjackPuzzle {
    pub(crate) fn advise(&self, topic: Topic) -> BlackjackAdvice {
        let question = match &self.facing {
            Facing::Insurance(question) | Facing::Move(question) => Some(question),
            Facing::Nothing | Facing::Bet { .. } => None,
        };
        let next_round = (question.is_none() || topic == Topic::Count).then(|| {
            let ShoeOdds { edge, natural, totals, .. } = self.next_round();
            NextRound { edge, natural, totals }
        });
        let mut advice = BlackjackAdvice {
            hint: "You have no move to make just now.".into(),
            unseen: self.unseen.counts(),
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
            (Facing::Insurance(_), ..) => {
                let Decision { choice, reason } = odds::insure(Style::Perfect, self.unseen);
                let verb = if choice { "Take" } else { "Decline" };
                (advice.insure, advice.hint) = (Some(choice), format!("{verb} insurance. {reason}"));
            }
            (Facing::Move(question), Some(hand), _) => {
                let (basic, (best, value)) = (play(Style::Basic, question).choice, hand.ev.best());
                let rivals = hand.ev.iter().filter(|&(rival, _)| rival != best);
                let rivals: Vec<_> =
                    rivals.map(|(rival, value)| format!("{} {value:+.3}", rival.as_str())).collect();
                advice.hint = format!(
                    "{}: it is worth {value:+.3} of your bet ({}).",
                    capitalised(best.as_str()),
                    rivals.join(", ")
                );
                if basic != best {
                    advice.hint += &format!(" Basic strategy would {}.", basic.as_str());
                }
                advice.basic = Some(basic);
            }
            _ => {}
        }
        advice
    }
}
