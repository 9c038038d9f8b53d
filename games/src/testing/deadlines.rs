//! The suite's properties of clocks.

use std::time::Duration;

use cardroom_protocol::blackjack::BlackjackEvent;
use cardroom_protocol::{Event, GameEvent};

use super::Subject;
use super::properties::check;
use super::script::{perform, restless_script};
use crate::Moment;

/// Whether the question that is being timed is still the same one after this.
fn asks_nothing_new(event: &Event, is_simultaneous: bool) -> bool {
    matches!(
        event,
        Event::Joined { .. }
            | Event::Leaving { .. }
            | Event::Left { .. }
            | Event::Away { .. }
            | Event::Back { .. }
            | Event::Renamed { .. }
            | Event::SatOut { .. }
            | Event::AutopilotOn { .. }
            | Event::AutopilotOff { .. }
            | Event::Bet { .. }
            | Event::Game(GameEvent::Blackjack(BlackjackEvent::BetHidden { .. }))
    ) || (is_simultaneous && matches!(event, Event::Game(_)) && event.seat().is_some())
}

/// A deadline stays where it is, unless it passes while it keeps nobody waiting. The time left never grows.
pub(crate) fn coming_and_going_adds_no_time_to_a_deadline<S: Subject>() {
    check(restless_script::<S>(), |script| {
        let mut rig = script.open(&[]);
        // With no limit, the only deadline is for a disconnected player to come back by.
        if rig.table.about().rules.table().turn_seconds.is_none() {
            return;
        }
        let mut last_seen: Option<(Duration, Moment)> = None;
        let is_simultaneous = crate::format(rig.table.listing().game).is_simultaneous;
        let mut is_stopped = false;
        for operation in &script.operations {
            let turn = rig.view()["turn"].take();
            let _ = perform::<S>(&mut rig, operation);
            // An opener who leaves passes the question on, and the next has a turn of their own.
            let has_passed_on = rig.events.iter().any(|event| matches!(event, Event::Leaving { .. }))
                && turn != rig.view()["turn"];
            if has_passed_on || !rig.events.iter().all(|event| asks_nothing_new(event, is_simultaneous)) {
                last_seen = None;
            }
            let Some(left) = rig.table.time_left(None, rig.now) else {
                is_stopped = true;
                continue;
            };
            if let Some((left_before, due_before)) = last_seen {
                assert!(left <= left_before, "{operation:?}: {left_before:?} became {left:?}");
                let has_passed_unused = is_stopped && due_before <= rig.now;
                assert!(has_passed_unused || left <= due_before.since(rig.now), "{operation:?}");
            }
            (last_seen, is_stopped) = (Some((left, rig.now + left)), false);
        }
    });
}

/// Most bot jobs never come back, as when their payer has no CPU time left.
pub(crate) fn nobody_keeps_others_waiting_without_a_deadline<S: Subject>() {
    check(restless_script::<S>(), |script| {
        let mut rig = script.open(&[]);
        for operation in &script.operations {
            let _ = perform::<S>(&mut rig, operation);
            assert!(
                rig.table.deadline().is_some() || !rig.table.keeps_someone_waiting(rig.now),
                "{operation:?}"
            );
        }
    });
}
