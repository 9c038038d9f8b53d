//! Video poker under the property suite.

use cardroom_protocol::video_poker::{Hold, Phase, PokerEvent, PokerMove, PokerYou};
use cardroom_protocol::{
    Action, Card, Chips, Command, Drawn, Event, PastGame, PastRound, Rules, SeatNumber, View, You,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::testing::properties::suite;
use crate::testing::{Subject, command, numbered, some_of};

struct Poker;

suite!(Poker);

mod in_matches {
    super::suite!(crate::testing::InMatches<super::Poker>);
}

impl Subject for Poker {
    const HAND_WAITS: bool = true;

    fn table() -> BoxedStrategy<(&'static str, Value)> {
        let choices = json!({
            "paytable": ["9/6", "8/5", "6/5"], "late_bet": [true, false], "bank": [1, 7.5, 1e9], "top_up": [true, false],
            "turn_seconds": [null, 1], "pace_ms": [0, 600],
        });
        (Just("video-poker"), some_of(choices)).boxed()
    }

    fn any_move() -> BoxedStrategy<Command> {
        let words = vec![
            "deal",
            "deal 0",
            "deal 3",
            "deal 6",
            "deal 4294967295",
            "draw",
            "hold 1 2 coins 0",
            "hold all coins 5",
            "hit",
            "bet 5",
            "autopilot",
        ];
        select(words).prop_map(command).boxed()
    }

    fn legal_move(action: Action, you: &You, choice: Index) -> Command {
        let coins = PokerYou::of(you).max_coins.map(|most| 1 + choice.index(1000) as u32 % most);
        match action {
            Action::Deal => {
                PokerMove::Deal { coins, seed: (choice.index(3) == 0).then(|| "mine".parse().unwrap()) }
                    .into()
            }
            _ => PokerMove::Draw { hold: Hold::from_bits(choice.index(32) as u8), coins }.into(),
        }
    }

    fn is_in_round(view: &View) -> bool {
        matches!(view, View::VideoPoker(view) if view.phase == Phase::Drawing)
    }

    fn staked(view: &View) -> Chips {
        let View::VideoPoker(shown) = view else { panic!() };
        Chips::whole(shown.coins.filter(|_| Self::is_in_round(view)).unwrap_or(0).into())
    }

    fn check_round(rules: &Rules, round: &PastRound) {
        let (Rules::VideoPoker(rules), PastGame::VideoPoker(past)) = (rules, &round.game) else { panic!() };
        let paytable = rules.paytable.to_string();
        let (full_house, flush) = paytable.split_once('/').unwrap();
        let coins = i64::from(past.coins);
        let per_coin = pays(&past.cards, coins, full_house.parse().unwrap(), flush.parse().unwrap());
        assert_eq!(round.seats[0].net, Chips::whole(coins * per_coin - coins), "{round:?}");
        assert!(rules.late_bet || round.seats[0].bet == round.seats[0].staked, "{round:?}");
    }

    fn check_proof(round: &PastRound, drawn: &Drawn) {
        let (PastGame::VideoPoker(past), Drawn::Cards { cards, shoe, .. }) = (&round.game, drawn) else {
            panic!()
        };
        assert_eq!((&cards[..5], shoe), (&past.dealt[..], &"1".repeat(52)));
        let mut replacements = cards[5..].iter();
        let ended = [0, 1, 2, 3, 4]
            .map(|at| if past.held.keeps(at) { cards[at] } else { *replacements.next().unwrap() });
        assert_eq!((ended, replacements.next()), (past.cards, None));
    }

    fn dealt_face_down(_: &[Vec<Event>]) -> Vec<usize> {
        Vec::new()
    }

    fn known_from(steps: &[Vec<Event>], place: usize, _: Option<SeatNumber>) -> Option<usize> {
        let cards_shown = |event: &Event| match PokerEvent::of(event) {
            Some(PokerEvent::PokerDealt { .. }) => 5,
            Some(PokerEvent::PokerDrawn(past)) => 5 - past.held.positions().count(),
            _ => 0,
        };
        numbered(steps).flat_map(|(step, event)| std::iter::repeat_n(step, cards_shown(event))).nth(place)
    }
}

fn pays(cards: &[Card; 5], coins: i64, full_house: i64, flush: i64) -> i64 {
    let mut ranks = cards.map(|card| card.rank() as usize);
    ranks.sort_unstable();
    let mut groups: Vec<_> =
        ranks.chunk_by(|one, next| one == next).map(|group| (group.len(), group[0])).collect();
    groups.sort_unstable_by(|one, other| other.cmp(one));
    let is_flush = cards.iter().all(|card| card.suit() == cards[0].suit());
    let is_straight = groups.len() == 5 && (ranks[4] - ranks[0] == 4 || ranks == [0, 1, 2, 3, 12]);
    match groups[..] {
        _ if is_flush && ranks[0] == 8 && coins == 5 => 800,
        _ if is_flush && ranks[0] == 8 => 250,
        _ if is_flush && is_straight => 50,
        [(4, _), _] => 25,
        [_, _] => full_house,
        _ if is_flush => flush,
        _ if is_straight => 4,
        [(3, _), ..] => 3,
        [_, _, _] => 2,
        [(2, 9..), ..] => 1,
        _ => 0,
    }
}
