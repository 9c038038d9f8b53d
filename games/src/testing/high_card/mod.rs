//! High card, which exists only in tests, to show that a game needs nothing but its folder and its line in the catalogue.
//!
//! One player bets, and gets a card that only they see, against the house's face down. A second bet of up to the
//! first raises the stake, and turns both over. The higher rank wins. The protocol carries its types as `Other`.

mod tests;

use std::sync::Arc;

use cardroom_protocol::other::OtherView;
use cardroom_protocol::{
    Action, Card, Chips, Command, Event, GameAdvice, GameEvent, GameKind, GameYou, PastGame, PlainSeat,
    Refusal, Rules, SeatNumber, Style, TableRules, Topic, View, You,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{from_str, json};

use crate::cards::Stock;
use crate::moment::Moment;
use crate::observation::{Choice, Strategy};
use crate::overrides::{self, Rule};
use crate::table::{
    Banking, Entry, Format, Game, Journalled, Observable, Question, Score, Step, TableState, Views,
};

const SEAT: SeatNumber = 0;
const MIN_BET: Chips = Chips::whole(1);
const RULES: &[Rule] = &[Rule::chips("bank", Some(1.0), "chips from 1 to 1,000,000,000")];

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::Other,
    format: Format::ROUNDS,
    presets: || {
        let table = TableRules { seats: 1, turn_seconds: Some(30), pace_ms: 600, advice: true, chat: true };
        vec![(
            "high-card",
            Rules::Other(recast(Terms { table, bank: Chips::whole(100) })),
            "The higher card wins.",
        )]
    },
    open: |preset, changes, stack, _| {
        let terms = overrides::apply(preset, changes, RULES)?;
        Ok(Box::new(HighCard { terms, stock: Stock::new(1, stack)?, bet: None, cards: Vec::new() }))
    },
    restore: |json| Ok(Box::new(from_str::<HighCard>(json)?)),
    recall: |json, _| Ok(PastGame::Other(recast(from_str::<Showdown>(json)?))),
    read_observation: |json| Ok(Arc::new(from_str::<LeastBet>(json)?)),
};

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Terms {
    #[serde(flatten)]
    table: TableRules,
    bank: Chips,
}

#[derive(Serialize, Deserialize)]
struct HighCard {
    terms: Terms,
    stock: Stock,
    bet: Option<Chips>,
    /// The player's and the house's, while a bet is in play.
    cards: Vec<Card>,
}

#[derive(Serialize, Deserialize)]
enum Fact {
    Bet(Chips),
    Card(Card),
    Gathered,
}

/// An event, and a finished round.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "high_card_showdown")]
struct Showdown {
    player: Card,
    house: Card,
}

/// All that its autopilot goes by. None when the viewer cannot bet.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct LeastBet(Option<Chips>);

fn recast<T: DeserializeOwned>(value: impl Serialize) -> T {
    serde_json::from_value(json!(value)).unwrap()
}

impl Journalled for HighCard {
    type Fact = Fact;

    fn apply(&mut self, fact: Fact) {
        match fact {
            Fact::Bet(amount) => self.bet = Some(amount),
            Fact::Card(card) => {
                self.stock.take(card);
                self.cards.push(card);
            }
            Fact::Gathered => {
                self.stock.gather(true);
                (self.bet, self.cards) = (None, Vec::new());
            }
        }
    }
}

impl HighCard {
    /// The least and the most that the player can bet now.
    fn limits(&self, table: &TableState) -> Option<(Chips, Chips)> {
        let bank = table.seat(SEAT).account.bank;
        let (least, most) = self.bet.map_or((MIN_BET, Chips::MAX_BET), |bet| (Chips::ZERO, bet));
        (least <= bank).then_some((least, most.min(bank)))
    }

    fn show_down(&mut self, step: &mut Step, raise: Chips) {
        let (bet, [player, house]) = (self.stake(SEAT), [self.cards[0], self.cards[1]]);
        let net = (bet + raise).times(player.rank().cmp(&house.rank()) as i64, 1);
        step.pay(SEAT, bet + net);
        let showdown = Showdown { player, house };
        step.tell(Event::Game(GameEvent::Other(recast(&showdown))));
        step.end_round(
            ENTRY.kind,
            vec![Score::in_chips(SEAT, bet, bet + raise, net)],
            self.stock.drawn(),
            |_| &showdown,
        );
        self.record(step, Fact::Gathered);
    }
}

impl Game for HighCard {
    fn entry(&self) -> &'static Entry {
        &ENTRY
    }

    fn rules(&self) -> Rules {
        Rules::Other(recast(self.terms))
    }

    fn table_rules(&self) -> &TableRules {
        &self.terms.table
    }

    fn banking(&self) -> Option<Banking> {
        Some(Banking { bank: self.terms.bank, top_up: true, min_bet: MIN_BET })
    }

    fn explain(&self) -> Vec<String> {
        vec!["Bet, see your card, and bet up to as much again. The higher rank wins.".into()]
    }

    fn source(&self) -> String {
        self.stock.source()
    }

    fn void_round(&mut self, step: &mut Step) {
        self.record(step, Fact::Gathered);
    }

    fn act(&mut self, step: &mut Step, _: SeatNumber, command: &Command) -> Result<(), Refusal> {
        let is_allowed =
            |amount| self.limits(step.table()).is_some_and(|(least, most)| (least..=most).contains(&amount));
        match *command {
            Command::Bet { amount, .. } if is_allowed(amount) && self.bet.is_none() => {
                step.charge(SEAT, amount);
                self.record(step, Fact::Bet(amount));
            }
            Command::Bet { amount, seed: None } if is_allowed(amount) => self.show_down(step, amount),
            _ => return Err(Refusal::not_allowed("High card has only bets, within their limits.")),
        }
        Ok(())
    }

    fn advance(&mut self, step: &mut Step) {
        if self.bet.is_some() && self.cards.is_empty() {
            step.begin_round();
            for _ in 0..2 {
                let card = self.stock.choose(|count| step.pick(count));
                self.record(step, Fact::Card(card));
            }
        } else if self.bet.is_some() && step.table().seat(SEAT).is_leaving() {
            self.time_out(step, SEAT);
        }
    }

    fn time_out(&mut self, step: &mut Step, _: SeatNumber) {
        if self.bet.is_some() {
            self.show_down(step, Chips::ZERO);
        }
    }

    fn release(&mut self, _: &mut Step, _: SeatNumber) {}

    fn question(&self, _: &TableState, _: SeatNumber, _: Moment) -> Option<Question> {
        self.bet.map(|_| Question::Required)
    }

    fn has_move(&self, table: &TableState, _: SeatNumber) -> bool {
        self.limits(table).is_some()
    }

    fn holds(&self, _: SeatNumber) -> bool {
        self.bet.is_some()
    }

    fn stake(&self, _: SeatNumber) -> Chips {
        self.bet.unwrap_or_default()
    }
}

impl Views for HighCard {
    fn view(&self, table: &TableState) -> View {
        let seats = table.seats().map(|(seat, _)| PlainSeat { sitter: table.seat_view(seat) }).collect();
        View::Other(OtherView { table: table.view(), seats, own: recast(json!({ "bet": self.bet })) })
    }

    fn offer(&self, table: &TableState, _: SeatNumber, you: &mut You) {
        (you.min_bet, you.max_bet) = self.limits(table).unzip();
        you.actions.extend(you.min_bet.map(|_| Action::Bet));
        you.game = GameYou::Other(recast(json!({ "card": self.cards.first() })));
    }
}

impl Observable for HighCard {
    fn observation(&self, table: &TableState, viewer: Option<SeatNumber>) -> Arc<dyn Strategy> {
        Arc::new(LeastBet(viewer.and_then(|_| self.limits(table)).map(|(least, _)| least)))
    }
}

impl Strategy for LeastBet {
    fn advise(&self, _: Topic, _: bool) -> GameAdvice {
        GameAdvice::Other(recast(json!({ "bet": self.0 })))
    }

    fn has_choice(&self) -> bool {
        self.0.is_some()
    }

    fn is_slow_for(&self, _: Style) -> bool {
        false
    }

    fn choose(&self, _: Style) -> Option<Choice> {
        Some(Choice {
            command: Command::Bet { amount: self.0?, seed: None },
            reason: "It bets the least.".into(),
        })
    }
}
