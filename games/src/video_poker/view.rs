//! What can be seen of a machine. Nothing is dealt face down, so only the deck is hidden.

use cardroom_protocol::video_poker::{self, Category, PayRow, PokerPast, PokerView, PokerYou};
use cardroom_protocol::{Action, GameYou, PlainSeat, SeatNumber, Stage, View, You};

use super::{Finished, Phase, Poker, odds};
use crate::table::{TableState, Views};

impl Views for Poker {
    fn view(&self, table: &TableState) -> View {
        let (phase, shown, last) = match self.phase {
            Phase::Betting { last } => {
                (video_poker::Phase::Betting, last.map(|last| (last.coins, last.cards)), last)
            }
            Phase::Staked { .. } => unreachable!("a bet is dealt to in its own step"),
            Phase::Drawing { coins, dealt } => (video_poker::Phase::Drawing, Some((coins, dealt)), None),
        };
        let (coins, cards) = shown.unzip();
        let row = |(hand, deals)| PayRow {
            hand,
            pays: [1, 2, 3, 4, 5].map(|coins| coins * self.rules.paytable.per_coin(hand, coins)),
            deals,
        };
        View::VideoPoker(PokerView {
            table: table.view(),
            phase: match table.stage {
                Some(Stage::Waiting) => video_poker::Phase::Waiting,
                Some(Stage::Over) => video_poker::Phase::Over,
                _ => phase,
            },
            cards: cards.map(Vec::from).unwrap_or_default(),
            hand: last.map(|last| last.hand).or(cards.as_ref().map(odds::category)),
            low_pair: cards.as_ref().is_some_and(odds::is_low_pair),
            coins,
            held: last.map(|last| last.held),
            win: last.map(|last| last.win),
            paytable: Category::ALL.into_iter().zip(odds::DEALS).map(row).collect(),
            seats: table.seats().map(|(number, _)| PlainSeat { sitter: table.seat_view(number) }).collect(),
            contest: table.match_view(&self.rules.table),
        })
    }

    fn offer(&self, table: &TableState, _: SeatNumber, you: &mut You) {
        let (most, mut own) = (self.most_coins(table), PokerYou::default());
        if let Phase::Drawing { dealt, .. } = self.phase {
            (you.actions, own.cards) = (vec![Action::Draw], dealt.into());
            own.max_coins = self.rules.late_bet.then_some(most);
        } else if most > 0 {
            (you.actions, own.coins, own.max_coins) =
                (vec![Action::Deal], Some(self.usual_coins(table)), Some(most));
        }
        you.game = GameYou::VideoPoker(own);
    }
}

pub(super) fn past(&Finished { dealt, held, cards, hand, coins, win }: &Finished) -> PokerPast {
    PokerPast { dealt, held, cards, hand, coins, win }
}
