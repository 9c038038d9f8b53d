//! What one player knows of a duel, and what to do with it.

use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackMove::{Hit, Stand};
use cardroom_protocol::duel::{DuelAdvice, DuelOdds, DuelValues};
use cardroom_protocol::{Action, Card, Chips, Command, GameAdvice, SeatNumber, Style, Topic};
use serde::{Deserialize, Serialize};

use super::odds::{self, Rival, RivalState};
use super::{Duel, Hand, Phase};
use crate::cards::Total;
use crate::observation::{Choice, NO_MOVE, Strategy, capitalised};
use crate::table::{Observable, TableState};

const WHY_LEAST: &str = "The opener plays first, and loses on a bust whatever the others hold.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum DuelObservation {
    Nothing,
    Stake { least: Chips },
    Move { decks: u8, own: Vec<Card>, rivals: Vec<Rival> },
}

impl Observable for Duel {
    fn observation(&self, table: &TableState, viewer: Option<SeatNumber>) -> Arc<dyn Strategy> {
        let Some(seat) = viewer.filter(|_| viewer == self.turn()) else {
            return Arc::new(DuelObservation::Nothing);
        };
        let (Phase::Playing, Some(own)) = (&self.phase, self.round.hand(seat)) else {
            return Arc::new(DuelObservation::Stake { least: self.stakes(table).0 });
        };
        let rival = |hand: &Hand| {
            let state = match hand.stood {
                _ if hand.is_bust() => RivalState::Bust,
                true => RivalState::Stood,
                false => RivalState::ToPlay,
            };
            Rival { up: hand.cards[0], cards: hand.cards.len(), state }
        };
        let rivals = self.round.hands.iter().filter(|hand| hand.seat != seat).map(rival).collect();
        Arc::new(DuelObservation::Move { decks: self.rules.decks, own: own.cards.to_vec(), rivals })
    }
}

impl Strategy for DuelObservation {
    fn advise(&self, _: Topic, _: bool) -> GameAdvice {
        let (hint, hand, bet) = match self {
            Self::Nothing => (NO_MOVE.into(), None, None),
            &Self::Stake { least } => (format!("Bet {least}. {WHY_LEAST}"), None, Some(least)),
            Self::Move { decks, own, rivals } => {
                let odds = odds::odds(*decks, own, rivals);
                (hint(&odds), Some(odds), None)
            }
        };
        GameAdvice::Duel(DuelAdvice { hint, hand, bet })
    }

    fn has_choice(&self) -> bool {
        *self != Self::Nothing
    }

    fn is_slow_for(&self, style: Style) -> bool {
        style == Style::Perfect && matches!(self, Self::Move { .. })
    }

    fn choose(&self, style: Style) -> Option<Choice> {
        let (hits, reason) = match self {
            Self::Nothing => return None,
            &Self::Stake { least } => {
                return Some(Choice::new(Command::Bet { amount: least, seed: None }, WHY_LEAST));
            }
            Self::Move { decks, own, rivals } if style == Style::Perfect => {
                let odds = odds::odds(*decks, own, rivals);
                (odds.best == Action::Hit, hint(&odds))
            }
            Self::Move { own, .. } => (Total::of(own).best() < odds::STANDS_ON, "It draws to 17.".into()),
        };
        Some(Choice::new(if hits { Hit {} } else { Stand {} }, reason))
    }
}

fn hint(odds: &DuelOdds) -> String {
    let (best, DuelValues { hit, stand }) = (capitalised(odds.best.as_str()), &odds.ev);
    format!(
        "{best}: if the others draw to 17, hitting is worth {hit:+.3} of the stake and standing {stand:+.3}."
    )
}
