//! The advisor: the best hold for the cards on show, and the price of any other.

use std::sync::Arc;

use cardroom_protocol::video_poker::{
    Hold, HoldOdds, MOST_COINS, Paytable, PokerAdvice, PokerGrade, PokerMove, PokerOdds, PokerRules,
};
use cardroom_protocol::{
    Card, Chips, Command, GameAdvice, GameGrade, Grade, SeatNumber, Standard, Style, TableCode, Topic,
};
use serde::{Deserialize, Serialize};

use super::{Phase, Poker, in_chips, in_coins, odds};
use crate::observation::{Choice, Interval, Marked, Strategy, capitalised, price};
use crate::table::{Observable, TableState};

/// Begins the name of each situation in a player's record, so it must not change.
const SITUATION: &str = "poker: ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PokerObservation {
    paytable: Paytable,
    late_bet: bool,
    /// What the viewer could bet. None for a watcher.
    most_coins: Option<u32>,
    /// The coins bet and the cards dealt, until the draw.
    hand: Option<(u32, [Card; 5])>,
}

impl Observable for Poker {
    fn observation(&self, table: &TableState, viewer: Option<SeatNumber>) -> Arc<dyn Strategy> {
        let hand = if let Phase::Drawing { coins, dealt } = self.phase { Some((coins, dealt)) } else { None };
        let most_coins = viewer.map(|_| self.most_coins(table));
        let PokerRules { paytable, late_bet, .. } = self.rules;
        Arc::new(PokerObservation { paytable, late_bet, most_coins, hand })
    }

    fn interval(&self, viewer: Option<SeatNumber>) -> Option<Interval> {
        let Phase::Betting { last } = self.phase else { return None };
        let played = viewer.and(last).map(|last| (in_chips(last.coins), last.win - in_chips(last.coins)));
        Some(Interval { played, carried: false })
    }
}

impl PokerObservation {
    fn odds(&self, cards: [Card; 5], coins: u32) -> PokerOdds {
        odds::hold_odds(cards, self.paytable, coins).expect("a hand in play has odds")
    }

    /// The coins to draw with, which only a late bet can change, and the holds for them.
    fn best_draw(&self, (placed, cards): (u32, [Card; 5])) -> (u32, PokerOdds) {
        let gain = |(coins, odds): &(u32, PokerOdds)| f64::from(*coins) * (odds.ev - 1.0);
        let others = self.most_coins.filter(|_| self.late_bet).into_iter().flat_map(|most| [1, most]);
        // The last of equals is taken, which leaves the bet alone.
        let ways = others.chain([placed]).map(|coins| (coins, self.odds(cards, coins)));
        ways.max_by(|one, other| gain(one).total_cmp(&gain(other))).expect("the bet can stay as it is")
    }

    fn advice(&self) -> PokerAdvice {
        if let Some(hand @ (placed, _)) = self.hand {
            let (coins, odds) = self.best_draw(hand);
            let mut hint =
                format!("{}: it returns {:.3} a coin.", capitalised(&say(&odds, &odds.holds[0])), odds.ev);
            if odds.best.len() > 1 {
                hint += &format!(" It is as good to {}.", say(&odds, &odds.holds[1]));
            }
            if coins != placed {
                hint += &format!(" Change your bet to {coins}.");
            }
            return PokerAdvice { hint, coins, hand: Some(odds), machine: None };
        }
        let coins = self.most_coins.filter(|&most| most > 0).unwrap_or(MOST_COINS);
        let percent = |coins| 100.0 * odds::machine_odds(self.paytable, coins).payback;
        let (five, fewer) = (percent(MOST_COINS), percent(1));
        let mut hint = format!("With the best holds, five coins return {five:.2}% and fewer {fewer:.2}%.");
        if self.late_bet {
            hint += " That leaves out what changing a bet gains.";
        }
        PokerAdvice { hint, coins, hand: None, machine: Some(odds::machine_odds(self.paytable, coins)) }
    }
}

/// `hold A♠ K♠ (two suited high cards)`.
fn say(odds: &PokerOdds, hold: &HoldOdds) -> String {
    let cards: Vec<_> = hold.hold.cards(&odds.cards).map(Card::pretty).collect();
    match hold.hold {
        Hold::NONE => "hold nothing".into(),
        _ => format!("hold {} ({})", cards.join(" "), hold.name),
    }
}

impl Strategy for PokerObservation {
    fn advise(&self, _: Topic, _: bool) -> GameAdvice {
        GameAdvice::VideoPoker(self.advice())
    }

    fn has_choice(&self) -> bool {
        self.most_coins.is_some_and(|most| most > 0)
    }

    /// The first answer builds the tables that the rest are read from.
    fn is_slow_for(&self, _: Style) -> bool {
        self.hand.is_some()
    }

    fn choose(&self, _: Style) -> Option<Choice> {
        let most = self.most_coins.filter(|&most| most > 0)?;
        if self.hand.is_none() {
            let reason = "It bets all the coins that it can: a royal flush pays most at five.";
            return Some(Choice::new(PokerMove::Deal { coins: Some(most), seed: None }, reason));
        }
        let PokerAdvice { hint, coins, hand, .. } = self.advice();
        Some(Choice::new(PokerMove::Draw { hold: hand?.holds[0].hold, coins: Some(coins) }, hint))
    }

    fn mark(&self, table: TableCode, seq: u64, command: &Command, _: Standard) -> Option<Marked> {
        let &PokerMove::Draw { hold, coins: late_bet } = PokerMove::of(command)? else { return None };
        let (placed, cards) = self.hand?;
        let coins = late_bet.filter(|_| self.late_bet).unwrap_or(placed);
        let odds = odds::hold_odds(cards, self.paytable, coins).ok()?;
        let (best, made) = (&odds.holds[0], odds.holds.iter().find(|known| known.hold == hold)?);
        let correct = odds.best.contains(&hold);
        let cost = if correct { 0.0 } else { (best.ev - made.ev) * f64::from(coins) };
        let reason = if correct {
            format!("{}.", capitalised(&say(&odds, made)))
        } else {
            format!("Best is to {}. To {} {}.", say(&odds, best), say(&odds, made), price(cost))
        };
        let situation = format!("{SITUATION}{}", best.name);
        let holds = PokerGrade { made: hold, made_ev: made.ev, best_ev: best.ev, best: odds.best };
        let game = GameGrade::VideoPoker(holds);
        let grade = Grade { table, seq, standard: Standard::Exact, situation, correct, cost, reason, game };
        Some(Marked { grade, shortfall: cost, bet: in_chips(coins), kind: None, is_drawn: false })
    }

    fn edge(&self, bet: Chips) -> Option<f64> {
        (!self.late_bet).then(|| odds::machine_odds(self.paytable, in_coins(bet)).edge)
    }
}
