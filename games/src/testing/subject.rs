//! What a game tells the property suite about itself, and the pieces that games share in doing so.

use std::marker::PhantomData;

use cardroom_protocol::{
    Action, Card, Chips, Command, Drawn, Event, PastRound, Rules, SeatNumber, View, You,
};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;

/// What the suite needs to know about a game.
pub(crate) trait Subject {
    /// A hand waits for a player who has left.
    const HAND_WAITS: bool = false;

    /// A preset and valid overrides.
    fn table() -> BoxedStrategy<(&'static str, Value)>;
    /// A stack that fits any of those tables. By default, one shuffled deck.
    fn stack() -> BoxedStrategy<Vec<String>> {
        Just(Card::all().map(|card| card.to_string()).collect::<Vec<_>>()).prop_shuffle().boxed()
    }
    /// Any of the game's commands, with values in and out of range.
    fn any_move() -> BoxedStrategy<Command>;
    /// A command for one of the actions that `you` lists. It must be accepted.
    fn legal_move(action: Action, you: &You, choice: Index) -> Command;
    fn is_in_round(view: &View) -> bool;
    /// Chips that have left a bank and are not yet settled.
    fn staked(view: &View) -> Chips;
    /// Checks a round's payouts against the rules, without the game's own code.
    fn check_round(rules: &Rules, round: &PastRound);
    /// Checks that what a round's proof says was drawn is what was played.
    fn check_proof(round: &PastRound, drawn: &Drawn);
    /// The places in the stack of the cards that these steps dealt face down.
    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize>;
    /// The first step after which this viewer may know the card at this place in the stack.
    fn known_from(steps: &[Vec<Event>], place: usize, viewer: Option<SeatNumber>) -> Option<usize>;
}

/// Overrides that give each rule one of its listed values, or leave it be.
pub(crate) fn some_of(choices: Value) -> impl Strategy<Value = Value> {
    let rule = |(name, values): (&String, &Value)| {
        (Just(name.clone()), prop::option::of(prop::sample::select(values.as_array().unwrap().clone())))
    };
    let rules: Vec<_> = choices.as_object().unwrap().iter().map(rule).collect();
    rules.prop_map(|rules| rules.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
}

/// Each event, with the number of its step.
pub(crate) fn numbered(steps: &[Vec<Event>]) -> impl Iterator<Item = (usize, &Event)> {
    steps.iter().enumerate().flat_map(|(step, events)| events.iter().map(move |event| (step, event)))
}

/// A blackjack hand's total, worked out without the games' own code.
pub(crate) fn total(cards: &[Card]) -> u32 {
    let points = |card: &Card| match &card.as_str()[..1] {
        "A" => 1,
        rank => rank.parse().unwrap_or(10),
    };
    let hard: u32 = cards.iter().map(points).sum();
    if hard <= 11 && cards.iter().any(|card| points(card) == 1) { hard + 10 } else { hard }
}

/// The same game, played as matches of fixed length.
pub(crate) struct InMatches<S>(PhantomData<S>);

impl<S: Subject> Subject for InMatches<S> {
    fn table() -> BoxedStrategy<(&'static str, Value)> {
        let with_rounds = |((preset, mut rules), rounds): ((_, Value), u32)| {
            rules["rounds"] = rounds.into();
            (preset, rules)
        };
        (S::table(), prop::sample::select(vec![1, 2, 5, 1000])).prop_map(with_rounds).boxed()
    }

    fn stack() -> BoxedStrategy<Vec<String>> {
        S::stack()
    }

    fn any_move() -> BoxedStrategy<Command> {
        // A table that never fills would otherwise spend most of a script waiting.
        prop_oneof![4 => S::any_move(), 1 => Just(Command::Start {})].boxed()
    }

    fn legal_move(action: Action, you: &You, choice: Index) -> Command {
        S::legal_move(action, you, choice)
    }

    fn is_in_round(view: &View) -> bool {
        S::is_in_round(view)
    }

    fn staked(view: &View) -> Chips {
        S::staked(view)
    }

    fn check_round(rules: &Rules, round: &PastRound) {
        S::check_round(rules, round)
    }

    fn check_proof(round: &PastRound, drawn: &Drawn) {
        S::check_proof(round, drawn)
    }

    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize> {
        S::dealt_face_down(steps)
    }

    fn known_from(steps: &[Vec<Event>], place: usize, viewer: Option<SeatNumber>) -> Option<usize> {
        S::known_from(steps, place, viewer)
    }
}
