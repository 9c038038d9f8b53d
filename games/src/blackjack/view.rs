//! What can be seen of a blackjack table. The hole card and hidden bets are its secrets, and `face_up` is the
//! only way to the dealer's cards.

use cardroom_protocol::blackjack::{
    BlackjackSeat, BlackjackView, BlackjackYou, DealerView, HandView, Phase, ShownCount,
};
use cardroom_protocol::{Action, Card, GameYou, SeatNumber, Stage as MatchStage, View, You};

use super::{Blackjack, Hand, Insurance, Round, Stage};
use crate::Count;
use crate::cards::{Total, Unseen, kind};
use crate::table::{TableState, Views};

impl Views for Blackjack {
    fn view(&self, table: &TableState) -> View {
        let round = self.round();
        let seat = |(number, _)| BlackjackSeat {
            sitter: table.seat_view(number),
            bet: self.bet_of(number).map(|bet| bet.amount),
            redeal: self.bet_of(number).is_some_and(|bet| bet.carried),
            bet_hidden: self.hidden_bet(number).is_some(),
            insurance: round.insurance_of(number).filter(|offer| offer.taken.is_some()).map(Insurance::stake),
            hands: round.hands_of(number).map(hand).collect(),
        };
        View::Blackjack(BlackjackView {
            table: table.view(),
            phase: match round.stage {
                _ if table.stage == Some(MatchStage::Waiting) => Phase::Waiting,
                _ if table.stage == Some(MatchStage::Over) => Phase::Over,
                Stage::Insurance => Phase::Insurance,
                Stage::Turn(_) => Phase::Playing,
                Stage::Dealing | Stage::Showdown => Phase::Betting,
            },
            turn: round.turn().map(|(_, hand)| hand.seat),
            hand: round.turn().map(|(index, _)| round.place_in_seat(index)),
            cards_left: self.stock.shoe().len(),
            dealer: dealer(round),
            seats: table.seats().map(seat).collect(),
            first: self.first_seat(table),
            hides_bets: self.hides_bets(table),
            count: self.shown_count(),
            contest: table.match_view(&self.rules.table),
        })
    }

    fn offer(&self, table: &TableState, seat: SeatNumber, you: &mut You) {
        let round = self.round();
        let mut own = BlackjackYou { hidden_bet: self.hidden_bet(seat), ..BlackjackYou::default() };
        match round.turn() {
            _ if self.may_bet(table, seat) => {
                you.actions.push(Action::Bet);
                you.min_bet = Some(self.rules.min_bet);
                you.max_bet = Some(self.funds(table, seat).min(self.max_bet()));
                let placed = self.bet_of(seat).map(|bet| bet.amount).or(own.hidden_bet);
                you.last_bet = placed.or(table.seat(seat).account.last_bet);
            }
            _ if !round.awaits(seat) => {}
            Some((index, _)) => {
                (you.actions, own.hand) = (self.moves(table, seat), Some(round.place_in_seat(index)))
            }
            None => {
                (you.actions, own.insurance) =
                    (vec![Action::Insure], round.insurance_of(seat).map(|it| it.price))
            }
        }
        you.game = GameYou::Blackjack(own);
    }
}

impl Blackjack {
    /// Together with the shoe, the hole card is just one of the cards that have not been shown.
    pub(super) fn unseen(&self) -> Unseen {
        let (round, shoe) = (self.round(), self.stock.shoe().by_value());
        round.dealer[face_up(round).len()..].iter().map(|&card| kind(card)).fold(shoe, Unseen::with)
    }

    fn shown_count(&self) -> Option<ShownCount> {
        let system = self.lesson.as_ref()?.counted()?.counting.0.system;
        let count = Count::of(system, self.rules.decks, &self.unseen());
        self.betting().is_none().then(|| ShownCount {
            system,
            running_count: count.running,
            true_count: count.whole(),
        })
    }
}

fn face_up(round: &Round) -> &[Card] {
    if round.stage == Stage::Showdown { &round.dealer } else { &round.dealer[..round.dealer.len().min(1)] }
}

pub(super) fn dealer_showing(round: &Round) -> Total {
    Total::of(face_up(round))
}

pub(super) fn dealer(round: &Round) -> DealerView {
    let cards = (0..round.dealer.len()).map(|index| face_up(round).get(index).copied()).collect();
    let showing = dealer_showing(round);
    DealerView { cards, total: showing.best(), soft: showing.is_soft() }
}

pub(super) fn hand(hand: &Hand) -> HandView {
    HandView {
        cards: hand.cards.to_vec(),
        total: hand.cards.total().best(),
        soft: hand.cards.total().is_soft(),
        bet: hand.stake(),
        outcome: hand.result.map(|result| result.why.outcome()),
        net: hand.result.map(|result| result.net),
    }
}
