//! Between rounds: taking bets, and knowing when they are all in.

use cardroom_protocol::blackjack::BlackjackEvent;
use cardroom_protocol::{Chips, Code, Event, Refusal, SeatNumber};

use super::{Bet, Betting, Blackjack, Fact};
use crate::Moment;
use crate::table::{Game, Journalled, Question, Step, TableState, way_back};

impl Betting {
    /// Bots' bets do not count: only a person starts a round.
    pub(super) fn has_begun(&self, table: &TableState) -> bool {
        self.bets.keys().any(|&seat| !table.seat(seat).is_bot())
    }

    /// Whether this seat has neither bet nor run out of time to.
    pub(super) fn is_open_to(&self, seat: SeatNumber) -> bool {
        !self.bets.contains_key(&seat) && !self.hidden.contains_key(&seat) && !self.skipped.contains(&seat)
    }
}

impl Blackjack {
    pub(super) fn bet_of(&self, seat: SeatNumber) -> Option<Bet> {
        self.betting()?.bets.get(&seat).copied()
    }

    /// What this seat could bet with. A second bet replaces the first, so the first counts.
    pub(super) fn funds(&self, table: &TableState, seat: SeatNumber) -> Chips {
        table.seat(seat).account.bank + self.pending_stake(seat)
    }

    pub(super) fn may_bet(&self, table: &TableState, seat: SeatNumber) -> bool {
        self.betting().is_some()
            && !table.is_between_matches()
            && self.funds(table, seat) >= self.rules.min_bet
            && !self.bet_of(seat).is_some_and(|bet| bet.carried)
    }

    pub(super) fn max_bet(&self) -> Chips {
        self.rules.max_bet.unwrap_or(Chips::MAX_BET)
    }

    pub(super) fn bet(&mut self, step: &mut Step, seat: SeatNumber, amount: Chips) -> Result<(), Refusal> {
        self.check_bet(step.table(), seat, amount)?;
        self.place_bet(step, seat, amount);
        Ok(())
    }

    pub(super) fn place_bet(&mut self, step: &mut Step, seat: SeatNumber, amount: Chips) {
        if self.hides_bets(step.table()) {
            self.record(step, Fact::HiddenBet(seat, amount));
            step.tell(BlackjackEvent::BetHidden { seat });
        } else {
            self.stake_openly(step, seat, amount);
        }
    }

    pub(super) fn stake_openly(&mut self, step: &mut Step, seat: SeatNumber, amount: Chips) {
        step.charge(seat, amount - self.pending_stake(seat));
        self.record(step, Fact::Bet(seat, amount));
        step.tell(Event::Bet { seat, amount });
    }

    fn check_bet(&self, table: &TableState, seat: SeatNumber, amount: Chips) -> Result<(), Refusal> {
        let (funds, min, max) = (self.funds(table, seat), self.rules.min_bet, self.max_bet());
        let short = |why| Err(Refusal::new(Code::NotEnoughChips, why));
        if self.betting().is_none() {
            let instead = self.whose_move(table, seat);
            Err(Refusal::not_allowed(format!("Bets are closed until this round ends. {instead}")))
        } else if let Some(Bet { amount: tied, carried: true }) = self.bet_of(seat) {
            Err(Refusal::not_allowed(format!(
                "Your {tied} from the tie stays as your bet, and cannot be changed."
            )))
        } else if amount <= Chips::ZERO {
            Err(Refusal::bad_value(format!("A bet must be more than zero. The minimum is {min}.")))
        } else if funds < min {
            let way_back = way_back(self.rules.top_up);
            short(format!("Your bank of {funds} is below the minimum bet of {min}; {way_back}."))
        } else if amount < min {
            Err(Refusal::bad_value(format!("The minimum bet is {min}.")))
        } else if amount > funds {
            short(format!("Your bank is only {funds}. You can bet up to {}.", funds.min(max)))
        } else if amount > max {
            Err(Refusal::bad_value(format!("The maximum bet is {max}.")))
        } else {
            Ok(())
        }
    }

    pub(super) fn return_bet(&mut self, step: &mut Step, seat: SeatNumber) {
        self.drop_hidden_bet(step, seat);
        if let Some(Bet { amount, .. }) = self.bet_of(seat) {
            step.pay(seat, amount);
            self.record(step, Fact::BetReturned(seat));
            step.tell(Event::BetReturned { seat, amount });
        }
        let Some(betting) = self.betting() else { return };
        if !betting.skipped.is_empty() && !betting.has_begun(step.table()) {
            self.record(step, Fact::Reopened);
        }
    }

    /// How the deal is waiting for this seat. At an open table nobody is waited for until a person bets.
    pub(super) fn bet_question(
        &self,
        table: &TableState,
        number: SeatNumber,
        now: Moment,
    ) -> Option<Question> {
        let (seat, betting) = (table.seat(number), self.betting().filter(|it| it.is_open_to(number))?);
        if table.is_in_fixed_match() {
            return table.question_in_match(number, now);
        }
        (betting.has_begun(table) && seat.is_waited_for(now) && seat.account.bank >= self.rules.min_bet)
            .then_some(Question::Optional)
    }

    /// Whether there is nobody to wait for, and at an open table, a person has bet and somebody is there to see the deal.
    pub(super) fn is_ready(&self, table: &TableState, now: Moment) -> bool {
        self.betting()
            .is_some_and(|it| table.is_in_fixed_match() || (it.has_begun(table) && table.present() > 0))
            && table.seats().all(|(seat, _)| self.bet_question(table, seat, now).is_none())
    }
}
