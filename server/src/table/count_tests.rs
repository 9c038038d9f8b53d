//! Keeps a player's test at the table in step with what their connections want.

use cardroom_games::{Change, Input, TestChange};
use cardroom_protocol::{Command, PlayerId, Refusal};

use super::{Context, TableActor, Viewer};

/// A test lasts while any of their connections is in one. It also outlasts them all, as over a reload, until one that
/// is not in a test wants advice or grades.
fn input_for(cx: &Context, viewer: &Viewer) -> Option<Input> {
    let change = match viewer.is_tested? {
        true => TestChange::Begin,
        false if is_tested(cx, viewer.player) => return None,
        false => TestChange::End,
    };
    Some(Input::Test { player: viewer.player, change })
}

pub(super) fn follow_viewer(actor: &mut TableActor, cx: &mut Context, viewer: &Viewer) {
    input_for(cx, viewer).into_iter().for_each(|input| actor.step(cx, input));
}

/// Follows a viewer who has just come with the change `entry`. Returns the change that is still to be published.
pub(super) fn on_entry(
    actor: &mut TableActor,
    cx: &mut Context,
    viewer: &Viewer,
    entry: Option<Change>,
) -> Option<Change> {
    let Some(input) = input_for(cx, viewer) else { return entry };
    match (entry, actor.decide(cx, None, input).expect("a test is never refused")) {
        (Some(mut entry), Some(mut test)) => {
            entry.events.append(&mut test.events);
            Some(Change { events: entry.events, ..test })
        }
        (entry, test) => entry.or(test),
    }
}

pub(super) fn refuse_autopilot(cx: &Context, player: PlayerId, command: &Command) -> Result<(), Refusal> {
    match command {
        Command::Autopilot { until: Some(_), .. } if is_tested(cx, player) => Err(tested_elsewhere()),
        _ => Ok(()),
    }
}

/// Checking the count there would show the answer, and close the quiz with nothing recorded.
pub(super) fn refuse_untested(cx: &Context, viewer: &Viewer) -> Result<(), Refusal> {
    if viewer.is_tested != Some(true) && is_tested(cx, viewer.player) {
        Err(tested_elsewhere())
    } else {
        Ok(())
    }
}

pub(crate) fn tested_elsewhere() -> Refusal {
    Refusal::not_allowed(
        "You are taking a test in another tab or on another device, so there is no advice or autopilot here. End it there first.",
    )
}

fn is_tested(cx: &Context, player: PlayerId) -> bool {
    cx.subscribers.values().any(|viewer| viewer.player == player && viewer.is_tested == Some(true))
}
