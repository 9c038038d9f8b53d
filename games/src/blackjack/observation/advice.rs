//! The odds as advice: what this viewer should do now, and the figures behind it.

use cardroom_protocol::blackjack::{
    BlackjackAdvice, Dealer, GradedChoice, HandOdds, NextRound, ShoeOdds, ShoePoint,
};
use cardroom_protocol::{Action, Standard, Style, Topic};

use super::grading::style_of;
use super::{BlackjackObservation, Facing};
use crate::blackjack::cached_odds;
use crate::blackjack::odds::{self, Decision, HandQuestion, ShoeQuestion};
use crate::cards::Count;
use crate::observation::{NO_MOVE, capitalised};

impl BlackjackObservation {
    /// A drill does not deal the next round from the shoe, so it has no odds for that.
    pub(super) fn advice(&self, topic: Topic, is_drill: bool) -> BlackjackAdvice {
        let question = match &self.facing {
            Facing::Insurance(question) | Facing::Move(question) => Some(question),
            Facing::Nothing | Facing::Bet { .. } => None,
        };
        let next_round = (!is_drill && (question.is_none() || matches!(topic, Topic::Count | Topic::Shoe)))
            .then(|| {
                let ShoeOdds { edge, natural, totals, .. } = self.next_round();
                NextRound { edge, natural, totals }
            });
        let count = Count::of(self.system(), self.rules.decks, &self.unseen);
        let mut advice = BlackjackAdvice {
            hint: NO_MOVE.into(),
            unseen: self.unseen.0,
            cards_left: self.unseen.cards_left(),
            running_count: count.running,
            true_count: count.per_deck(),
            system: (self.standard == Standard::Count || self.drilled_depth.is_some()).then(|| self.system()),
            graded: None,
            shoe: (topic == Topic::Shoe && !is_drill).then(|| self.shoe_so_far()),
            hand: question.map(cached_odds::hand),
            basic: None,
            insure: None,
            next_round,
            bet: None,
        };
        let graded = GradedChoice { standard: self.standard, action: None, insure: None, bet: None };
        match (&self.facing, &advice.hand, &advice.next_round) {
            (&Facing::Bet { funds }, _, Some(next_round)) => {
                let kelly = odds::kelly_bet(&self.rules, next_round.edge, funds);
                let planned = (self.standard == Standard::Count).then(|| self.counter().bet(funds));
                let Decision { choice, reason } = planned.as_ref().unwrap_or(&kelly);
                (advice.bet, advice.hint) = (Some(kelly.choice), format!("Bet {choice}. {reason}"));
                advice.graded = planned.map(|it| GradedChoice { bet: Some(it.choice), ..graded });
            }
            (Facing::Bet { .. }, ..) => {
                advice.hint = "A drill picks your hand, so its odds come once you have bet.".into()
            }
            (Facing::Insurance(_), ..) => {
                let (wanted, exact) = (self.insure(style_of(self.standard)), self.insure(Style::Perfect));
                advice.hint = format!(
                    "{} insurance. {}",
                    if wanted.choice { "Take" } else { "Decline" },
                    wanted.reason
                );
                if wanted.choice != exact.choice {
                    advice.hint += &format!(
                        " Exact play would {} it: {}",
                        if exact.choice { "take" } else { "decline" },
                        exact.reason
                    );
                }
                (advice.insure, advice.graded) =
                    (Some(exact.choice), Some(GradedChoice { insure: Some(wanted.choice), ..graded }));
            }
            (Facing::Move(question), Some(hand), _) => {
                let (basic, wanted) =
                    (odds::play(question).choice, self.play(style_of(self.standard), question));
                advice.graded = Some(GradedChoice { action: Some(wanted.choice), ..graded });
                (advice.basic, advice.hint) = (Some(basic), self.hint(question, hand, wanted, basic));
            }
            _ => {}
        }
        advice.graded.take_if(|_| self.standard == Standard::Off);
        advice
    }

    /// The move that the viewer is graded on comes first.
    fn hint(
        &self,
        question: &HandQuestion,
        hand: &HandOdds,
        wanted: Decision<Action>,
        basic: Action,
    ) -> String {
        let (value, best) = (hand.ev.of(wanted.choice).expect("a style's move is legal"), hand.best);
        let mut rivals: Vec<_> = hand.ev.iter().filter(|&(rival, _)| rival != wanted.choice).collect();
        rivals.sort_by(|one, other| other.1.total_cmp(&one.1));
        let rivals: Vec<_> = rivals.iter().map(|(rival, value)| format!("{rival} {value:+.3}")).collect();
        let (verb, rivals) = (capitalised(wanted.choice.as_str()), rivals.join(", "));
        let mut hint = format!("{verb}: it is worth {value:+.3} of your bet ({rivals}).");
        let has_index = self.standard == Standard::Count && self.counter().index(question).is_some();
        if has_index || wanted.choice != best {
            hint += &format!(" {}", wanted.reason);
        } else if basic != best {
            hint += &format!(" Basic strategy would {basic}.");
        }
        if wanted.choice != best {
            hint += &format!(" Exact play would {best}, with these cards left.");
        }
        if hand.others_stand {
            hint += " The other hands are taken as they stand.";
        }
        hint
    }

    fn shoe_so_far(&self) -> Vec<ShoePoint> {
        let shoes =
            self.past.as_deref().map(|(latest, discards)| discards.shoes(*latest)).unwrap_or_default();
        // The optimal dealer's edge is many times slower to work out.
        let stride = if self.rules.dealer == Dealer::Optimal { self.rules.decks.into() } else { 1 };
        let point = |(at, unseen): (usize, _)| {
            let question = ShoeQuestion { rules: (&self.rules).into(), unseen };
            ShoePoint {
                cards_left: unseen.cards_left(),
                true_count: Count::of(self.system(), self.rules.decks, &unseen).per_deck(),
                edge: at.is_multiple_of(stride).then(|| cached_odds::shoe(&question).edge),
            }
        };
        shoes.into_iter().enumerate().map(point).collect()
    }
}
