//! What can be seen of a duel: by everyone, by one player, and afterwards as history.

use cardroom_protocol::blackjack::{HandView, Outcome, PastMove};
use cardroom_protocol::duel::{self, DuelHand, DuelPast, DuelSeat, DuelView, DuelYou};
use cardroom_protocol::{Action, Chips, GameYou, PastGame, PastSeat, SeatNumber, Stage, View, You};

use super::{Duel, Hand, Phase, Round};
use crate::cards::Cards;
use crate::table::{Ranking, TableState, Views};

impl Views for Duel {
    fn view(&self, table: &TableState) -> View {
        let (phase, opener, ranking) = match self.phase {
            Phase::Idle { ref ranking } if table.stage == Some(Stage::Over) => {
                (duel::Phase::Over, None, table.ranking().or(Some(ranking)))
            }
            Phase::Idle { .. } => (duel::Phase::Waiting, None, None),
            Phase::Betting { opener } | Phase::Named { opener, .. } | Phase::Tied { opener, .. } => {
                (duel::Phase::Betting, Some(opener), None)
            }
            Phase::Playing => (duel::Phase::Playing, Some(self.round.hands[0].seat), None),
        };
        let seat = |(number, _)| DuelSeat {
            sitter: table.seat_view(number),
            hands: on_show(self, table, number).map(|held| hand(&self.round, held)).into_iter().collect(),
        };

        View::Duel(DuelView {
            table: table.view(),
            phase,
            turn: self.turn(),
            opener,
            pot: if phase == duel::Phase::Playing { self.round.pot() } else { Chips::ZERO },
            why: self.round.verdict.filter(|_| phase != duel::Phase::Waiting),
            redeal: if let Phase::Tied { stake, .. } = self.phase { Some(stake) } else { None },
            free_seats: table.free_seats(&self.rules.table),
            seats: table.seats().map(seat).collect(),
            winners: ranking.map(|ranking| table.winners(ranking)).unwrap_or_default(),
            ranking: ranking.map(Ranking::placings).unwrap_or_default(),
        })
    }

    fn offer(&self, table: &TableState, seat: SeatNumber, you: &mut You) {
        let mut own = DuelYou::default();
        if let Some(Hand { cards, .. }) = on_show(self, table, seat) {
            (own.cards, own.total, own.soft) =
                (cards.to_vec(), Some(cards.total().best()), cards.total().is_soft());
        }
        match self.phase {
            _ if self.turn() != Some(seat) => {}
            Phase::Betting { .. } => {
                let (least, most) = self.stakes(table);
                (you.actions, you.min_bet, you.max_bet) = (vec![Action::Bet], Some(least), Some(most));
                you.last_bet = table.seat(seat).account.last_bet.map(|last| last.clamp(least, most));
            }
            _ => (you.actions, own.hand) = (vec![Action::Hit, Action::Stand], Some(0)),
        }
        you.game = GameYou::Duel(own);
    }
}

fn on_show<'a>(game: &'a Duel, table: &TableState, seat: SeatNumber) -> Option<&'a Hand> {
    game.round.hand(seat).filter(|_| table.stage != Some(Stage::Waiting))
}

fn hand(round: &Round, hand: &Hand) -> DuelHand {
    let face_up: Cards = hand.cards.iter().copied().take(round.verdict.map_or(1, |_| usize::MAX)).collect();
    DuelHand {
        cards: (0..hand.cards.len()).map(|index| face_up.get(index).copied()).collect(),
        total: face_up.total().best(),
        soft: face_up.total().is_soft(),
        bet: round.stake,
        stood: hand.stood,
        outcome: hand.result.map(|(outcome, _)| outcome).or(hand.is_bust().then_some(Outcome::Bust)),
        net: hand.result.map(|(_, net)| net),
    }
}

pub(super) fn recall(round: &Round, seats: &mut [PastSeat]) -> PastGame {
    let opener = round.hands[0].seat;
    let stake = PastMove { seat: opener, hand: 0, action: Action::Bet, amount: Some(round.stake) };
    let moves = round.moves.iter().map(|&(seat, action)| PastMove { seat, hand: 0, action, amount: None });
    let shown = |held: &Hand| {
        let DuelHand { total, soft, bet, outcome, net, .. } = hand(round, held);
        HandView { cards: held.cards.to_vec(), total, soft, bet, outcome, net }
    };
    seats.iter_mut().for_each(|seat| seat.game.hands.extend(round.hand(seat.seat).map(shown)));
    let why = round.verdict.expect("a round is recorded once it is settled");
    PastGame::Duel(DuelPast { opener, why, moves: std::iter::once(stake).chain(moves).collect() })
}
