//! High card under the property suite, and through a crash.

use cardroom_protocol::{Action, Chips, Command, Drawn, Event, PastRound, Rules, SeatNumber, View, You};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::{HighCard, Showdown, recast};
use crate::testing::properties::suite;
use crate::testing::{Rig, Subject, command, numbered, some_of};

suite!(HighCard);

impl Subject for HighCard {
    fn table() -> BoxedStrategy<(&'static str, Value)> {
        (Just("high-card"), some_of(json!({ "bank": [1, 7.5], "turn_seconds": [null, 1] }))).boxed()
    }

    fn any_move() -> BoxedStrategy<Command> {
        select(vec!["bet 0", "bet 2", "bet -1", "bet 1000", "hit", "autopilot"]).prop_map(command).boxed()
    }

    fn legal_move(_: Action, you: &You, choice: Index) -> Command {
        Command::Bet { amount: choice.get(&[you.min_bet, you.max_bet]).unwrap(), seed: None }
    }

    fn is_in_round(view: &View) -> bool {
        Self::staked(view) > Chips::ZERO
    }

    fn staked(view: &View) -> Chips {
        recast::<Option<_>>(&json!(view)["bet"]).unwrap_or_default()
    }

    fn check_round(_: &Rules, round: &PastRound) {
        let (Showdown { player, house }, seat) = (recast(&round.game), &round.seats[0]);
        let lead = player.rank() as i64 - house.rank() as i64;
        assert_eq!(seat.net, seat.staked.times(lead.signum(), 1), "{round:?}");
    }

    fn check_proof(round: &PastRound, drawn: &Drawn) {
        let Showdown { player, house } = recast(&round.game);
        assert_eq!(*drawn, Drawn::Cards { decks: 1, shoe: "1".repeat(52), cards: vec![player, house] });
    }

    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize> {
        (0..2 * numbered(steps).filter(|(_, event)| matches!(event, Event::Deal { .. })).count()).collect()
    }

    fn known_from(steps: &[Vec<Event>], place: usize, viewer: Option<SeatNumber>) -> Option<usize> {
        let deal = Event::Deal { round: place as u64 / 2 + 1 };
        let is_own = place.is_multiple_of(2) && viewer.is_some();
        let mut since = numbered(steps).skip_while(|(_, event)| **event != deal);
        since.find(|(_, event)| is_own || matches!(event, Event::Game(_))).map(|(step, _)| step)
    }
}

#[test]
fn a_round_in_play_outlasts_a_crash_and_ends_in_the_history() {
    let mut rig = Rig::seated("high-card", 1, json!({}), "Ks 9d");
    rig.play("0 bet 10");
    rig.restart();
    rig.join(0).unwrap();
    assert_eq!(json!(rig.you(0))["card"], "Ks");
    rig.play("0 bet 5");
    let round = json!(rig.history[0]);
    assert_eq!(json!([round["player"], round["house"], round["seats"][0]["bank"]]), json!(["Ks", "9d", 115]));
}
