//! Inputs that keep a game going, so that the rest meet it in every phase.

use cardroom_protocol::video_poker::PokerYou;
use cardroom_protocol::{Action, Chips, You};
use serde_json::{Value, json};

use super::dice::Dice;

/// For when no move is open, and now and then when one is.
#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "start", "start", "again", "add bot", "add bot counter", "add bot perfect", "remove bot", "autopilot basic",
    "autopilot", "autopilot counter until stopped", "stop", "hint", "odds", "count", "count 0", "train",
    "train exact", "test", "test off", "warn on", "warn off", "odds on", "odds off", "history", "standings",
    "stats", "board", "review", "rules", "sit out", "seed lucky7", "say good luck",
];

pub(super) fn aside(dice: &mut Dice) -> String {
    (*dice.pick(ASIDES)).into()
}

/// One of `you.actions`, within its limits: in JSON, and in words.
pub(crate) fn legal_move(dice: &mut Dice, you: &You) -> Option<(Value, String)> {
    let playing: Vec<_> = you.actions.iter().copied().filter(|action| !action.is_banking()).collect();
    let action = *match () {
        () if you.actions.is_empty() => return None,
        () if playing.is_empty() || dice.one_in(10) => dice.pick(&you.actions),
        // Few hands can be split, so few chances are passed up.
        () if playing.contains(&Action::Split) && !dice.one_in(4) => &Action::Split,
        () => dice.pick(&playing),
    };
    let verb = action.as_str();
    let (mut command, words) = match action {
        Action::Bet => {
            let (least, most) = (you.min_bet.unwrap(), you.max_bet.unwrap());
            let odd = (least + Chips::from_hundredths(dice.below(1000) as i64)).min(most);
            let amount = *dice.pick(&[least, least, odd, odd, most.times(1, 2).max(least), most]);
            (json!({ "amount": amount }), format!("bet {amount}"))
        }
        Action::Insure => {
            let take = dice.one_in(2);
            (json!({ "take": take }), format!("insure {take}"))
        }
        Action::Deal => {
            let coins = 1 + dice.below(PokerYou::of(you).max_coins.unwrap() as usize);
            (json!({ "coins": coins }), format!("deal {coins}"))
        }
        Action::Draw => {
            let hold: Vec<_> = (1..=5).filter(|_| dice.one_in(2)).collect();
            let faces: Vec<_> =
                hold.iter().map(|position| PokerYou::of(you).cards[position - 1].pretty()).collect();
            let coins = PokerYou::of(you).max_coins.map(|most| 1 + dice.below(most as usize));
            let late_bet = coins.map_or(String::new(), |coins| format!(" coins {coins}"));
            let cards = if faces.is_empty() { "none".into() } else { faces.join(" ") };
            (json!({ "hold": hold, "coins": coins }), format!("hold {cards}{late_bet}"))
        }
        Action::Guess => {
            let digits =
                std::iter::repeat_with(|| dice.digits()).find(|digits| digits.values()[0] != 0).unwrap();
            (json!({ "digits": digits }), format!("guess {digits}"))
        }
        _ => (json!({}), verb.into()),
    };
    command["type"] = verb.into();
    command["prompt"] = json!(dice.one_in(2).then_some(you.prompt));
    Some((command, words))
}
