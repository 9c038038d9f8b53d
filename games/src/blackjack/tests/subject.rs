//! Blackjack under the property suite.

use cardroom_protocol::blackjack::{BlackjackEvent, BlackjackMove, Dealer, HandView, Outcome, Phase};
use cardroom_protocol::{
    Action, Chips, Command, Drawn, Event, GameEvent, PastGame, PastRound, Rules, SeatNumber, View, You,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::testing::properties::suite;
use crate::testing::{Subject, command, numbered, some_of, total};

struct Blackjack;

suite!(Blackjack);

mod in_matches {
    super::suite!(crate::testing::InMatches<super::Blackjack>);
}

impl Subject for Blackjack {
    fn table() -> BoxedStrategy<(&'static str, Value)> {
        let choices = json!({
            "dealer": ["s17", "h17", "chase", "optimal"], "decks": [1, 2, 8], "reshuffle_below": [0, 5, 26, 416],
            "blackjack_pays": ["3:2", "6:5", "1:1"], "ties": ["push", "redeal"], "double": ["none", "any_two", "9-11"],
            "resplit_aces": [true, false], "hit_split_aces": [true, false],
            "double_after_split": [true, false], "max_hands": [1, 2, 4], "split_by": ["rank", "value"],
            "surrender": ["none", "late"], "insurance": [true, false], "min_bet": [0.01, 0.05, 25], "max_bet": [null, 25, 77.77],
            "bank": [25, 100.01, 1e9], "top_up": [true, false], "seats": [1, 2, 3, 7], "turn_seconds": [null, 1, 60], "pace_ms": [0, 600],
        });
        let presets = select(vec!["classic", "shark", "casino", "vegas", "trainer", "european", "european"]);
        let fit_together = |(preset, mut rules): (_, Value)| {
            if preset == "european" {
                rules["dealer"] = "h17".into();
                rules["surrender"] = if rules["surrender"] == "late" { "early" } else { "early_ten" }.into();
            }
            (preset, rules)
        };
        (presets, some_of(choices)).prop_map(fit_together).boxed()
    }

    fn any_move() -> BoxedStrategy<Command> {
        let words = [
            "hit",
            "stand",
            "double",
            "split",
            "surrender",
            "yes",
            "no",
            "bet 0",
            "bet -5",
            "bet 0.01",
            "bet 25",
            "bet 99999999999",
        ];
        select(words.to_vec()).prop_map(command).boxed()
    }

    fn legal_move(action: Action, you: &You, choice: Index) -> Command {
        match action {
            Action::Bet => {
                let (min, max) = (you.min_bet.unwrap(), you.max_bet.unwrap());
                let amount = *choice.get(&[
                    min,
                    min,
                    (min + Chips::from_hundredths(3)).min(max),
                    max.times(1, 3).max(min),
                    max,
                ]);
                Command::Bet { amount, seed: (choice.index(3) == 0).then(|| "mine".parse().unwrap()) }
            }
            Action::Insure => BlackjackMove::Insure { take: choice.index(2) == 0 }.into(),
            // Splits are rare enough that they are taken whenever they are open.
            _ if you.actions.contains(&Action::Split) => command("split"),
            _ => command(action.as_str()),
        }
    }

    fn is_in_round(view: &View) -> bool {
        matches!(view, View::Blackjack(view) if matches!(view.phase, Phase::Insurance | Phase::Playing))
    }

    fn staked(view: &View) -> Chips {
        let View::Blackjack(view) = view else { panic!() };
        let in_play = |seat: &cardroom_protocol::blackjack::BlackjackSeat| match view.phase {
            Phase::Betting | Phase::Waiting | Phase::Over => seat.bet.unwrap_or_default(),
            _ => seat.hands.iter().map(|hand| hand.bet).sum::<Chips>() + seat.insurance.unwrap_or_default(),
        };
        view.seats.iter().map(in_play).sum()
    }

    fn check_round(rules: &Rules, round: &PastRound) {
        let (Rules::Blackjack(rules), PastGame::Blackjack(past)) = (rules, &round.game) else { panic!() };
        let dealer_cards: Vec<_> =
            past.dealer.cards.iter().map(|card| card.expect("the hole card is always shown")).collect();
        let dealer = total(&dealer_cards);
        let dealer_natural = dealer == 21 && dealer_cards.len() == 2;
        let mut best_live = None;
        for seat in &round.seats {
            let made =
                |action| past.moves.iter().find(|made| made.seat == seat.seat && made.action == action);
            let mut net =
                match made(Action::Insure).and_then(|made| made.amount).unwrap_or_default().hundredths() {
                    stake if dealer_natural => 2 * stake,
                    stake => -stake,
                };
            for HandView { cards, bet, outcome, .. } in &seat.game.hands {
                let (held, bet) = (total(cards), bet.hundredths());
                let natural = held == 21 && cards.len() == 2 && seat.game.hands.len() == 1;
                let (won, staked) = rules.blackjack_pays.odds();
                let (expected, gain) = match () {
                    () if natural && !dealer_natural => (Outcome::Blackjack, bet * won / staked),

                    () if made(Action::Surrender).is_some() => (Outcome::Surrender, bet / 2 - bet),
                    () if held > 21 => (Outcome::Bust, -bet),
                    () if dealer_natural && !natural => (Outcome::Lose, -bet),
                    () if dealer > 21 || held > dealer => (Outcome::Win, bet),
                    () if held == dealer => (Outcome::Tie, 0),
                    () => (Outcome::Lose, -bet),
                };
                assert_eq!(*outcome, Some(expected), "{round:?}");
                net += gain;
                if matches!(expected, Outcome::Win | Outcome::Tie | Outcome::Lose) && !dealer_natural {
                    best_live = best_live.max(Some(held));
                }
            }
            assert_eq!(seat.net.hundredths(), net, "{round:?}");
        }
        let before_last = total(&dealer_cards[..dealer_cards.len() - 1]);
        let drew = dealer_cards.len() > 2;
        let dealer_played_right = match (best_live, rules.dealer) {
            (None, _) => !drew,
            (Some(_), Dealer::S17) => dealer >= 17 && (!drew || before_last < 17),
            (Some(_), Dealer::H17) => dealer >= 17 && (!drew || before_last <= 17),
            (Some(best), Dealer::Chase) => (dealer > best || dealer == 21) && (!drew || before_last <= best),
            (Some(best), Dealer::Optimal) => !drew || before_last <= best.min(20),
        };
        assert!(dealer_played_right, "{round:?}");
    }

    fn check_proof(round: &PastRound, drawn: &Drawn) {
        let (PastGame::Blackjack(past), Drawn::Cards { cards, .. }) = (&round.game, drawn) else { panic!() };
        let held = round.seats.iter().flat_map(|seat| &seat.game.hands).flat_map(|hand| &hand.cards);
        let mut played: Vec<_> = held.chain(past.dealer.cards.iter().flatten()).collect();
        let mut proved: Vec<_> = cards.iter().collect();
        assert_eq!(Some(*proved[round.seats.len()]), past.dealer.cards[0]);
        played.sort();
        proved.sort();
        assert_eq!(played, proved);
    }

    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize> {
        dealt(steps).iter().enumerate().filter(|(_, card)| card.is_hole).map(|(place, _)| place).collect()
    }

    fn known_from(steps: &[Vec<Event>], place: usize, _: Option<SeatNumber>) -> Option<usize> {
        let card = *dealt(steps).get(place)?;
        let settles = |step: &usize| {
            steps[*step]
                .iter()
                .any(|event| matches!(BlackjackEvent::of(event), Some(BlackjackEvent::Settled(_))))
        };
        if card.is_hole { (card.step..steps.len()).find(settles) } else { Some(card.step) }
    }
}

#[derive(Clone, Copy)]
struct DealtCard {
    step: usize,
    is_hole: bool,
}

/// For the round in play at this step: one with a hole card turns it over before anything is settled.
fn has_hole_card(steps: &[Vec<Event>], step: usize) -> bool {
    let mut events = steps[step..].iter().flatten().filter_map(BlackjackEvent::of);
    !matches!(
        events.find(|event| matches!(event, BlackjackEvent::Revealed { .. } | BlackjackEvent::Settled(_))),
        Some(BlackjackEvent::Settled(_))
    )
}

/// Every card dealt, in order. The hole card is known by its turn, not by how its event shows it.
fn dealt(steps: &[Vec<Event>]) -> Vec<DealtCard> {
    let (mut cards, mut to_dealer) = (Vec::new(), 0);
    for (step, event) in numbered(steps) {
        match event {
            Event::Deal { .. } => to_dealer = 0,
            Event::Game(GameEvent::Blackjack(BlackjackEvent::Card { .. })) => {
                cards.push(DealtCard { step, is_hole: false })
            }
            Event::Game(GameEvent::Blackjack(BlackjackEvent::DealerCard { .. })) => {
                to_dealer += 1;
                cards.push(DealtCard { step, is_hole: to_dealer == 2 && has_hole_card(steps, step) });
            }
            _ => {}
        }
    }
    cards
}
