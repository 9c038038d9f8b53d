//! Inputs that keep a club's tournaments going, so that the rest meet it in every phase.

use cardroom_protocol::{ClubFrame, TournamentPhase};
use serde_json::{Value, json};

use super::commands::{PRESETS, rule};
use super::dice::Dice;

/// What an organiser would send next.
pub(super) fn next_step(dice: &mut Dice, club: &ClubFrame) -> Value {
    let kind = match club.view.tournament.as_ref().map(|it| (it.phase, it.entrants)) {
        None | Some((TournamentPhase::Over, _)) => return plan(dice),
        Some((TournamentPhase::Open, entrants)) if entrants < 2 || dice.one_in(3) => "add_entrant_bot",
        Some((TournamentPhase::Open | TournamentPhase::Break, _)) => "start_tournament",
        Some((TournamentPhase::Playing, _)) if dice.one_in(4) => "end_stage",
        Some((TournamentPhase::Playing, _)) => "club",
    };
    json!({ "type": kind })
}

/// Short games with odd rules. Some cannot be played as they are asked for.
fn plan(dice: &mut Dice) -> Value {
    let game = |dice: &mut Dice| {
        let preset = dice.pick(&PRESETS);
        let mut rules = Value::from_iter((0..dice.below(2)).map(|_| rule(dice, preset)));
        if json!(preset.rules).get("turn_limit").is_none() {
            rules["rounds"] = (1 + dice.below(3)).into();
        }
        json!({ "preset": preset.preset, "rules": rules })
    };
    json!({
        "type": "create_tournament",
        "games": Vec::from_iter((0..=dice.below(2)).map(|_| game(dice))),
        "format": dice.pick(&["points", "points", "knockout"]),
        "deal": dice.pick(&["shared", "shared", "duplicate"]),
        "score": dice.pick(&["chips", "chips", "skill"]),
        "break_seconds": dice.pick(&[Some(0), Some(2), None]),
        "advice": dice.one_in(2),
    })
}
