//! A hand from its bet to its payout.

use cardroom_protocol::video_poker::{Hold, MOST_COINS, PokerEvent, PokerMove};
use cardroom_protocol::{Card, Code, GameKind, Refusal};

use super::{Fact, Finished, Phase, Poker, SEAT, in_chips, in_coins, odds, view};
use crate::table::{Journalled, Observable, Score, Step, TableState, way_back};

impl Poker {
    /// The most that the player can bet. Coins that are already in count, since a late bet replaces them.
    pub(super) fn most_coins(&self, table: &TableState) -> u32 {
        if table.is_between_matches() {
            return 0;
        }
        let placed = if let Phase::Drawing { coins, .. } = self.phase { coins } else { 0 };
        in_coins(table.seat(SEAT).account.bank + in_chips(placed)).min(MOST_COINS)
    }

    /// What a deal bets unless it is told.
    pub(super) fn usual_coins(&self, table: &TableState) -> u32 {
        let last = table.seat(SEAT).account.last_bet.map_or(MOST_COINS, in_coins);
        last.min(self.most_coins(table)).max(1)
    }

    fn check_coins(&self, table: &TableState, coins: u32) -> Result<u32, Refusal> {
        let (bank, way_back) = (table.seat(SEAT).account.bank, way_back(self.rules.top_up));
        let why = match self.most_coins(table) {
            _ if !(1..=MOST_COINS).contains(&coins) => {
                return Err(Refusal::bad_value(format!("A bet is 1 to {MOST_COINS} coins, not {coins}.")));
            }
            most if coins <= most => return Ok(coins),
            0 => format!("Your bank of {bank} is less than one coin; {way_back}."),
            most => format!("Your bank is only {bank}. You can bet up to {most}."),
        };
        Err(Refusal::new(Code::NotEnoughChips, why))
    }

    pub(super) fn bet(&mut self, step: &mut Step, coins: Option<u32>) -> Result<(), Refusal> {
        if let Phase::Drawing { .. } = self.phase {
            return Err(Refusal::not_allowed("Finish this hand first: choose the cards to hold, and draw."));
        }
        let coins =
            self.check_coins(step.table(), coins.unwrap_or_else(|| self.usual_coins(step.table())))?;
        step.charge(SEAT, in_chips(coins));
        self.record(step, Fact::Staked(coins));
        Ok(())
    }

    pub(super) fn deal(&mut self, step: &mut Step, coins: u32) {
        step.begin_round();
        let cards = std::array::from_fn(|_| self.take_card(step));
        self.record(step, Fact::Dealt(coins, cards));
        step.tell(PokerEvent::PokerDealt { cards, hand: odds::category(&cards), coins });
        // In a match the bet was against the clock, and the hold has a time of its own.
        if step.table().is_in_fixed_match() {
            step.ask(SEAT);
        }
    }

    fn take_card(&mut self, step: &mut Step) -> Card {
        let card = self.stock.choose(|count| step.pick(count));
        self.record(step, Fact::Took(card));
        card
    }

    pub(super) fn draw(&mut self, step: &mut Step, held: Hold, late_bet: Option<u32>) -> Result<(), Refusal> {
        let Phase::Drawing { coins: placed, dealt } = self.phase else {
            return Err(Refusal::not_allowed("There are no cards to hold yet. Deal a hand first."));
        };
        let coins = match late_bet.filter(|&coins| coins != placed) {
            Some(coins) if self.rules.late_bet => self.check_coins(step.table(), coins)?,
            Some(_) => {
                let why = "At this table a bet cannot change once the cards are out.";
                return Err(Refusal::not_allowed(why));
            }
            None => placed,
        };
        let made = PokerMove::Draw { hold: held, coins: late_bet };
        step.note_decision(GameKind::VideoPoker, SEAT, made, |table| self.observation(table, Some(SEAT)));
        let cards =
            std::array::from_fn(|index| if held.keeps(index) { dealt[index] } else { self.take_card(step) });
        let hand = odds::category(&cards);
        let (stake, win) = (in_chips(coins), in_chips(coins * self.rules.paytable.per_coin(hand, coins)));
        let finished = Finished { dealt, held, cards, hand, coins, win };
        step.pay(SEAT, in_chips(placed) - stake + win);
        step.tell(PokerEvent::PokerDrawn(view::past(&finished)));
        let score = Score::in_chips(SEAT, in_chips(placed), stake, win - stake);
        step.end_round(GameKind::VideoPoker, vec![score], self.stock.drawn(), |_| &finished);
        self.record(step, Fact::Finished(finished));
        Ok(())
    }
}
