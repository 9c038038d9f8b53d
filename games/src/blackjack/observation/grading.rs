//! Grades a decision against a standard, and prices a mistake by the cards that are left.

use cardroom_protocol::blackjack::{BlackjackGrade, BlackjackMove};
use cardroom_protocol::{Action, Chips, Command, DecisionKind, GameGrade, Grade, Standard, Style, TableCode};

use super::{BlackjackObservation, Facing};
use crate::blackjack::cached_odds;
use crate::blackjack::odds::{self, HandQuestion, Situation};
use crate::cards::kind;
use crate::observation::{Marked, capitalised, price};

/// Values closer than this differ only by rounding.
const TIE: f64 = 1e-12;

// A player's record is stored under the names of situations, so these must not change.
pub(in crate::blackjack) const INSURANCE: &str = "insurance";
const BET: &str = "bet";

/// `up` is a place in `Counts`.
pub(in crate::blackjack) fn situation_name(situation: Situation, up: usize) -> String {
    let held = match situation {
        Situation::Hard(total) => format!("hard {total}"),
        Situation::Soft(total) => format!("soft {total}"),
        Situation::Pair(1) => "pair of aces".into(),
        Situation::Pair(value) => format!("pair of {value}s"),
    };
    match up + 1 {
        1 => format!("{held} against ace"),
        value => format!("{held} against {value}"),
    }
}

/// The style that plays to this standard.
pub(super) fn style_of(standard: Standard) -> Style {
    match standard {
        Standard::Basic => Style::Basic,
        Standard::Count => Style::Counter,
        Standard::Exact | Standard::Off => Style::Perfect,
    }
}

/// One way to go, and the chips that it gains on average.
struct Way {
    words: String,
    gain: f64,
}

struct Comparison {
    situation: String,
    kind: DecisionKind,
    is_drawn: bool,
    bet: Chips,
    made: Way,
    wanted: Way,
    /// What exact play gains.
    best_gain: f64,
    /// Under the standard `count`: whether a fair estimate of the count calls for what was done.
    fits_an_estimate: bool,
    /// Under the standard `count`: the index that it turns on, in brackets.
    index: String,
    game: BlackjackGrade,
}

impl BlackjackObservation {
    pub(super) fn grade(
        &self,
        table: TableCode,
        seq: u64,
        command: &Command,
        standard: Standard,
    ) -> Option<Marked> {
        let comparison = match (&self.facing, command, BlackjackMove::of(command)) {
            (&Facing::Bet { funds }, &Command::Bet { amount, .. }, _) if standard == Standard::Count => {
                self.compare_bets(amount, funds)?
            }
            (Facing::Insurance(question), _, Some(&BlackjackMove::Insure { take })) => {
                self.compare_insurance(question, take, standard)?
            }
            (Facing::Move(question), _, Some(made)) => {
                self.compare_moves(question, made.action(), standard)?
            }
            _ => return None,
        };
        let Comparison {
            situation,
            kind,
            is_drawn,
            bet,
            made,
            wanted,
            best_gain,
            fits_an_estimate,
            index,
            game,
        } = comparison;
        let (correct, judge) = match standard {
            Standard::Exact => (made.gain > best_gain - TIE * bet.to_f64(), "exact play".into()),
            Standard::Count => (fits_an_estimate, format!("at {}, your plan", self.counter().named_count())),
            _ => (made.words == wanted.words, "basic strategy".into()),
        };
        let cost = if correct { 0.0 } else { (wanted.gain - made.gain).max(0.0) };
        let heading = if kind == DecisionKind::Bet { "Your bet".into() } else { capitalised(&situation) };
        let reason = if correct {
            // It does not give the count, which a test is about to ask for.
            format!("{heading}: {}.", made.words.trim_start_matches("bet "))
        } else {
            let price = match kind {
                _ if cost > 0.0 => price(cost),
                DecisionKind::Bet => "loses nothing on average with these cards left, but it is not the plan, and it changes your risk".into(),
                _ => "lost nothing with the cards that were left".into(),
            };
            format!("{heading}: {judge} says {}{index}. To {} {price}.", wanted.words, made.words)
        };
        let grade = Grade {
            table,
            seq,
            standard,
            situation,
            correct,
            cost,
            reason,
            game: GameGrade::Blackjack(game),
        };
        Some(Marked { grade, shortfall: (best_gain - made.gain).max(0.0), bet, kind: Some(kind), is_drawn })
    }

    /// None for a bet that the table will refuse.
    fn compare_bets(&self, bet: Chips, funds: Chips) -> Option<Comparison> {
        if odds::within_limits(&self.rules, bet, funds) != bet {
            return None;
        }
        let counter = self.counter();
        let fits_an_estimate = counter.estimates().any(|count| counter.bet_at(count, funds) == bet);
        let edge = if fits_an_estimate { 0.0 } else { self.next_round().edge };
        let way = |bet: Chips| Way { words: format!("bet {bet}"), gain: edge * bet.to_f64() };
        Some(Comparison {
            situation: BET.into(),
            kind: DecisionKind::Bet,
            is_drawn: false,
            bet,
            made: way(bet),
            wanted: way(counter.bet(funds).choice),
            best_gain: way(bet).gain,
            fits_an_estimate,
            index: String::new(),
            game: BlackjackGrade { made: Action::Bet, best: Action::Bet, ev: None },
        })
    }

    fn compare_insurance(
        &self,
        question: &HandQuestion,
        take: bool,
        standard: Standard,
    ) -> Option<Comparison> {
        let gain = cached_odds::hand(question).insurance? * question.bet.to_f64();
        let way = |take| {
            if take {
                Way { words: "insure".into(), gain }
            } else {
                Way { words: "decline".into(), gain: 0.0 }
            }
        };
        let counter = (standard == Standard::Count).then(|| self.counter());
        Some(Comparison {
            situation: INSURANCE.into(),
            kind: DecisionKind::Insurance,
            is_drawn: false,
            bet: question.bet,
            made: way(take),
            wanted: way(self.insure(style_of(standard)).choice),
            best_gain: gain.max(0.0),
            fits_an_estimate: counter
                .as_ref()
                .is_some_and(|it| it.estimates().any(|count| it.insures_at(count) == take)),
            index: counter
                .and_then(|it| it.insurance_index())
                .map(|index| format!(" (insure from {index})"))
                .unwrap_or_default(),
            game: BlackjackGrade { made: Action::Insure, best: Action::Insure, ev: None },
        })
    }

    fn compare_moves(&self, question: &HandQuestion, made: Action, standard: Standard) -> Option<Comparison> {
        let (ev, wanted) = (cached_odds::hand(question).ev, self.play(style_of(standard), question).choice);
        let way = |action: Action| {
            Some(Way { words: action.to_string(), gain: ev.of(action)? * question.bet.to_f64() })
        };
        let (situation, up) = (Situation::of(&question.cards, question.moves), kind(question.up));
        let counter = (standard == Standard::Count).then(|| self.counter());
        let index = counter
            .as_ref()
            .and_then(|it| it.index(question).map(|index| format!(" ({})", it.named_index(index, question))));
        let as_an_opening =
            HandQuestion { moves: question.rules.opening_moves(situation, up), ..question.clone() };
        let has_lost_its_move = !question.moves.has(odds::play(&as_an_opening).choice)
            && !matches!(situation, Situation::Pair(_));
        Some(Comparison {
            situation: situation_name(situation, up),
            kind: if index.is_some() { DecisionKind::Index } else { DecisionKind::Play },
            is_drawn: question.cards.len() > 2 || has_lost_its_move,
            bet: question.bet,
            made: way(made)?,
            wanted: way(wanted)?,
            best_gain: way(ev.best().0)?.gain,
            fits_an_estimate: counter
                .is_some_and(|it| it.estimates().any(|count| it.play_at(count, question) == made)),
            index: index.unwrap_or_default(),
            game: BlackjackGrade { made, best: wanted, ev: Some(ev) },
        })
    }
}
