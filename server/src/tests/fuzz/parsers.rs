//! The two parsers with no server behind them, which gets through far more inputs.

use cardroom_protocol::{Action, Chips, Command, Request, You, words};
use serde_json::json;

use super::dice::Dice;
use super::mutations::{any_input, mutate};
use super::oracle::check_refusal;
use super::trail::Trail;

pub(super) fn try_inputs(seed: u64, count: usize, trail: &Trail) {
    let dice = &mut Dice::new(seed);
    for _ in 0..count {
        let mut input = any_input(dice);
        if dice.one_in(2) {
            input = String::from_utf8_lossy(&mutate(dice, input)).into();
        }
        let you = you(dice);
        trail.note(format!("{input:?} with {:?} open", you.actions));
        trail.count("inputs");
        let from_json = Request::from_json(&input).map_err(|unreadable| unreadable.refusal);
        for read in [from_json, words::parse(&input, &you).map(Request::from)] {
            match read {
                Ok(request) if is_past_any_bank(&request.command) => {}
                Ok(request) => {
                    trail.count("read");
                    // The terminal client sends what it has read as JSON.
                    let written = serde_json::to_string(&request).unwrap();
                    assert_eq!(Request::from_json(&written), Ok(request), "written as {written}");
                }
                Err(refusal) => check_refusal(&refusal),
            }
        }
    }
}

/// Such an amount is written without its hundredths, and every table refuses it either way.
fn is_past_any_bank(command: &Command) -> bool {
    matches!(*command, Command::Bet { amount, .. } | Command::TopUp { amount: Some(amount) }
        if amount.max(-amount) > Chips::MAX_BANK)
}

/// The same words mean different things at different tables.
fn you(dice: &mut Dice) -> You {
    let action = *dice.pick(&[Action::Bet, Action::Hit, Action::Deal, Action::Draw, Action::Guess]);
    let mut limit =
        || (action == Action::Bet && !dice.one_in(4)).then(|| Chips::whole(1 + dice.below(50) as i64));
    let mut you = You::default();
    (you.min_bet, you.max_bet, you.last_bet) = (limit(), limit(), limit());
    you.actions = vec![action];
    let own = match action {
        Action::Draw => json!({ "cards": Vec::from_iter((0..5).map(|_| dice.card())) }),
        Action::Guess => json!({ "guesses": [] }),
        _ => json!({}),
    };
    you.game = serde_json::from_value(own).unwrap();
    you
}
