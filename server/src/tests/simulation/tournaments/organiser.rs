//! What the club's owner does beside playing: holds one tournament after another, and interferes with them.

use cardroom_protocol::{ClubFrame, TournamentPhase};
use serde_json::{Value, json};

use crate::tests::fuzz::dice::Dice;

/// Past eight seats an arena holds events back, and the oracle takes each `seq` to have its own.
const MOST_BOTS: u32 = 2;

/// Once all is calm, an organiser does only what a tournament is meant to wait for.
pub(super) fn command(dice: &mut Dice, club: &ClubFrame, is_calm: bool) -> Option<Value> {
    use TournamentPhase::*;
    let plain = |kind: &str| Some(json!({ "type": kind }));
    let Some(tournament) = club.view.tournament.as_ref().filter(|it| it.phase != Over) else {
        return match dice.below(16) {
            _ if is_calm => None,
            0 => plain("new_season"),
            1..=4 => Some(plan(dice)),
            _ => None,
        };
    };
    match tournament.phase {
        Open if tournament.bots < MOST_BOTS && (tournament.entrants < 2 || dice.one_in(4)) => {
            plain("add_entrant_bot")
        }
        Open => plain("start_tournament").filter(|_| dice.one_in(2)),
        _ if tournament.paused && dice.one_in(8) => {
            Some(json!({ "type": "pause_tournament", "paused": false }))
        }
        Break if tournament.break_seconds.is_none() && dice.one_in(3) => plain("start_tournament"),
        _ if is_calm => None,
        _ => interference(dice, club),
    }
}

fn interference(dice: &mut Dice, club: &ClubFrame) -> Option<Value> {
    let member = dice.pick(&club.view.members).player;
    Some(match dice.below(200) {
        0 => json!({ "type": "cancel_tournament" }),
        1..=3 => json!({ "type": "end_stage" }),
        4..=6 => json!({ "type": "pause_tournament" }),
        7..=9 => json!({ "type": "remove_member", "member": member }),
        10..=15 => json!({ "type": "recover_member", "member": member }),
        16 | 17 => {
            json!({ "type": "rename_member", "member": member, "name": format!("R{}", dice.below(9)) })
        }
        18..=35 => json!({ "type": "readmit_member", "member": club.you.removed.first()?.player }),
        _ => return None,
    })
}

fn plan(dice: &mut Dice) -> Value {
    let (is_duplicate, is_skill) = (dice.one_in(3), dice.one_in(4));
    let kinds = if is_duplicate || is_skill { 2 } else { 4 };
    let games = Vec::from_iter((0..=dice.below(3)).map(|_| game(dice, kinds, is_duplicate)));
    json!({
        "type": "create_tournament",
        "games": games,
        "format": if dice.one_in(3) { "knockout" } else { "points" },
        "deal": if is_duplicate { "duplicate" } else { "shared" },
        "score": if is_skill { "skill" } else { "chips" },
        "break_seconds": dice.pick(&[Some(0), Some(1), Some(4), None]),
    })
}

/// One of the first so many kinds. Banks are small, so that some players go out.
fn game(dice: &mut Dice, kinds: usize, is_duplicate: bool) -> Value {
    let (rounds, seats) = (1 + dice.below(3), if is_duplicate { 1 } else { 2 + dice.below(2) });
    let (preset, mut rules) = match dice.below(kinds) {
        0 => ("casino", json!({ "rounds": rounds, "seats": seats, "min_bet": 25, "bank": 100 })),
        1 => ("video-poker", json!({ "rounds": rounds, "bank": *dice.pick(&[5, 100]) })),
        2 => ("duel", json!({ "rounds": rounds, "seats": 2 })),
        _ => ("cows-and-bulls", json!({ "turn_limit": 1 + rounds })),
    };
    (rules["turn_seconds"], rules["pace_ms"]) = (json!(dice.pick(&[3, 8])), json!(dice.pick(&[0, 300])));
    json!({ "preset": preset, "rules": rules })
}
