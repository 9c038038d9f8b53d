//! A round from its stake to its last move.

use cardroom_protocol::duel::DuelEvent;
use cardroom_protocol::{Action, Chips, Code, Event, Refusal, SeatNumber};

use super::{Duel, Fact, Phase};
use crate::table::{Journalled, Step, TableState};

impl Duel {
    /// The least and the most that the opener may name.
    pub(super) fn stakes(&self, table: &TableState) -> (Chips, Chips) {
        let smallest =
            table.contenders_from(0).map(|seat| table.seat(seat).account.bank).min().unwrap_or_default();
        (self.rules.min_bet.min(smallest), smallest.min(Chips::MAX_BET))
    }

    /// The first seat from this one on that will be in the next round, if any will.
    pub(super) fn next_opener(&self, table: &TableState, from: SeatNumber) -> SeatNumber {
        let can_play = |&seat: &SeatNumber| {
            !table.is_in_fixed_match() || table.seat(seat).account.bank >= self.rules.min_bet
        };
        table.contenders_from(from).find(can_play).unwrap_or(from)
    }

    pub(super) fn bet(&mut self, step: &mut Step, seat: SeatNumber, stake: Chips) -> Result<(), Refusal> {
        if !matches!(self.phase, Phase::Betting { opener } if opener == seat) {
            return Err(self.not_now(step.table(), seat));
        }
        let (least, most) = self.stakes(step.table());
        if stake < least || stake > most {
            let code = if stake > step.bank(seat) { Code::NotEnoughChips } else { Code::BadValue };
            let range = if least == most { least.to_string() } else { format!("from {least} to {most}") };
            return Err(Refusal::new(code, format!("The stake must be {range}: everyone has to put it in.")));
        }
        self.record(step, Fact::Phase(Phase::Named { opener: seat, stake }));
        step.tell(Event::Bet { seat, amount: stake });
        Ok(())
    }

    /// Seven players cannot empty one deck, so the shoe needs no refill.
    pub(super) fn deal(&mut self, step: &mut Step, opener: SeatNumber, stake: Chips) {
        let seats: Vec<_> = step.table().contenders_from(opener).collect();
        seats.iter().for_each(|&seat| step.charge(seat, stake));
        step.begin_round();
        self.record(step, Fact::Dealt(stake, seats.clone()));
        seats.iter().chain(&seats).for_each(|&seat| self.draw(step, seat));
        step.ask(seats[0]);
    }

    fn draw(&mut self, step: &mut Step, seat: SeatNumber) {
        let (card, is_first) =
            (self.stock.choose(|count| step.pick(count)), self.round.hand_mut(seat).cards.is_empty());
        self.record(step, Fact::Card(seat, card));
        step.tell(DuelEvent::DuelCard { seat, card: is_first.then_some(card) });
    }

    pub(super) fn play(&mut self, step: &mut Step, seat: SeatNumber, action: Action) -> Result<(), Refusal> {
        if !matches!(self.phase, Phase::Playing) || self.turn() != Some(seat) {
            return Err(self.not_now(step.table(), seat));
        }
        self.record(step, Fact::Moved(seat, action));
        step.tell(Event::Moved { seat, hand: 0, action });
        if action == Action::Hit {
            self.draw(step, seat);
        }
        if self.round.hand_mut(seat).is_bust() {
            step.tell(DuelEvent::Bust { seat });
        }
        if let Some(next) = self.turn() {
            step.ask(next);
        }
        Ok(())
    }

    fn not_now(&self, table: &TableState, seat: SeatNumber) -> Refusal {
        let name = |seat| &table.seat(seat).account.name;
        Refusal::not_allowed(match (&self.phase, self.turn()) {
            (Phase::Betting { .. }, Some(opener)) if opener == seat => {
                "Name the stake first: bet AMOUNT.".into()
            }
            (Phase::Betting { .. }, Some(opener)) => {
                format!("{} opens this round, and names the stake.", name(opener))
            }
            (_, Some(turn)) if turn == seat => "The stake is already in. You can hit or stand.".into(),
            (_, Some(turn)) => format!("It is {}'s turn.", name(turn)),
            (Phase::Idle { .. }, _) => table.no_match().into(),
            _ => "The tied round is about to be dealt again, for the same stake.".into(),
        })
    }
}
