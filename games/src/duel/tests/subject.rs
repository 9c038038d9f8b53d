//! The duel under the property suite.

use cardroom_protocol::duel::{DuelEvent, Phase, Verdict};
use cardroom_protocol::{
    Action, Chips, Command, Drawn, Event, GameEvent, PastGame, PastRound, Rules, SeatNumber, View, You,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::testing::properties::suite;
use crate::testing::{Subject, command, numbered, some_of, total};

struct Duel;

suite!(Duel);

mod in_matches {
    super::suite!(crate::testing::InMatches<super::Duel>);
}

impl Subject for Duel {
    fn table() -> BoxedStrategy<(&'static str, Value)> {
        let choices = json!({
            "decks": [1, 8], "min_bet": [0.01, 10, 500], "bank": [0.05, 100.01, 1e9], "seats": [2, 3, 4, 7],
            "turn_seconds": [null, 1, 60], "pace_ms": [0, 600], "advice": [true, false],
        });
        let is_affordable = |rules: &Value| {
            rules["bank"].as_f64().unwrap_or(100.0) >= rules["min_bet"].as_f64().unwrap_or(10.0)
        };
        (Just("duel"), some_of(choices).prop_filter("the bank covers a bet", is_affordable)).boxed()
    }

    fn any_move() -> BoxedStrategy<Command> {
        let words = vec![
            "hit",
            "stand",
            "double",
            "deal",
            "bet 0",
            "bet -5",
            "bet 0.01",
            "bet 25",
            "bet 99999999999",
        ];
        select(words).prop_map(command).boxed()
    }

    fn legal_move(action: Action, you: &You, choice: Index) -> Command {
        let (Some(min), Some(max)) = (you.min_bet, you.max_bet) else { return command(action.as_str()) };
        let amount = *choice.get(&[
            min,
            min,
            (min + Chips::from_hundredths(1)).min(max),
            max.times(1, 3).max(min),
            max,
        ]);
        Command::Bet { amount, seed: (choice.index(3) == 0).then(|| "mine".parse().unwrap()) }
    }

    fn is_in_round(view: &View) -> bool {
        matches!(view, View::Duel(view) if view.phase == Phase::Playing)
    }

    fn staked(view: &View) -> Chips {
        let View::Duel(view) = view else { panic!() };
        view.pot
    }

    fn check_round(_: &Rules, round: &PastRound) {
        let PastGame::Duel(past) = &round.game else { panic!() };
        assert_eq!(round.seats.iter().map(|seat| seat.net).sum::<Chips>(), Chips::ZERO, "{round:?}");
        let mut seats: Vec<_> = round.seats.iter().collect();
        seats.sort_by_key(|seat| seat.seat < past.opener);
        let worth = |cards: &[_]| match total(cards) {
            22.. => 0,
            21 if cards.len() == 2 => 22,
            total => total,
        };
        let best = seats.iter().map(|seat| worth(&seat.game.hands[0].cards)).max().unwrap();
        let takers: Vec<_> = seats
            .iter()
            .filter(|seat| worth(&seat.game.hands[0].cards) == best)
            .map(|seat| seat.seat)
            .collect();
        let (stake, ways) = (seats[0].bet.hundredths(), takers.len() as i64);
        let pot = stake * seats.len() as i64;
        for seat in seats {
            let paid = match takers.iter().position(|&taker| taker == seat.seat) {
                _ if past.why == Verdict::Forfeit && worth(&seat.game.hands[0].cards) > 0 => continue,
                Some(0) => pot / ways + pot % ways,
                Some(_) => pot / ways,
                None => 0,
            };
            assert_eq!(seat.net.hundredths(), paid - stake, "{round:?}");
        }
    }

    fn check_proof(round: &PastRound, drawn: &Drawn) {
        let (PastGame::Duel(past), Drawn::Cards { cards, shoe, decks }) = (&round.game, drawn) else {
            panic!()
        };
        assert_eq!(*shoe, decks.to_string().repeat(52));
        let mut seats: Vec<_> = round.seats.iter().collect();
        seats.sort_by_key(|seat| seat.seat < past.opener);
        let hands = || seats.iter().map(|seat| &seat.game.hands[0].cards);
        let dealt = hands().map(|hand| hand[0]).chain(hands().map(|hand| hand[1]));
        assert_eq!(dealt.chain(hands().flat_map(|hand| hand[2..].to_vec())).collect::<Vec<_>>(), *cards);
    }

    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize> {
        dealt(steps).iter().enumerate().filter(|(_, card)| !card.is_first).map(|(place, _)| place).collect()
    }

    fn known_from(steps: &[Vec<Event>], place: usize, viewer: Option<SeatNumber>) -> Option<usize> {
        let DealtCard { step: dealt_in, seat: owner, is_first } = *dealt(steps).get(place)?;
        if is_first || viewer == Some(owner) {
            return Some(dealt_in);
        }
        // What its owner does next depends on it.
        let betrays = |&(step, event): &(usize, &Event)| match *event {
            Event::Moved { seat, .. } => step > dealt_in && seat == owner,
            Event::Game(GameEvent::Duel(DuelEvent::Bust { seat })) => step >= dealt_in && seat == owner,
            Event::Game(GameEvent::Duel(DuelEvent::Showdown(_))) => step >= dealt_in,
            _ => false,
        };
        numbered(steps).find(betrays).map(|(step, _)| step)
    }
}

#[derive(Clone, Copy)]
struct DealtCard {
    step: usize,
    seat: SeatNumber,
    is_first: bool,
}

/// Every card dealt, in order. A first card is known by its turn, not by how its event shows it.
fn dealt(steps: &[Vec<Event>]) -> Vec<DealtCard> {
    let (mut cards, mut served) = (Vec::new(), Vec::new());
    for (step, event) in numbered(steps) {
        match *event {
            Event::Deal { .. } => served.clear(),
            Event::Game(GameEvent::Duel(DuelEvent::DuelCard { seat, .. })) => {
                cards.push(DealtCard { step, seat, is_first: !served.contains(&seat) });
                served.push(seat);
            }
            _ => {}
        }
    }
    cards
}
