//! Switching a player's autopilot on and off.

use cardroom_protocol::{Autopilot, Code, Event, Landing, Refusal, SeatNumber, Until};

use super::playing_style::PlayingStyle;
use super::{Result, banking, refuse};
use crate::table::{AutopilotSetting, Fact, Game, Step};

pub(crate) fn engage(
    step: &mut Step,
    game: &dyn Game,
    seat: SeatNumber,
    wanted: PlayingStyle,
    until: Until,
    is_paced: bool,
) -> Result {
    if !game.table_rules().advice {
        return refuse("This table's rules allow no advice, and so no autopilot.");
    }
    if banking::is_short(step.table(), game, seat) {
        let why = "Your bank is below the minimum bet, so the autopilot cannot play.";
        return Err(Refusal::new(Code::NotEnoughChips, why));
    }
    let style = game.format().check_style(wanted.style)?;
    step.record(Fact::Autopilot(seat, Some(AutopilotSetting { style, until })));
    wanted.record_counting(step, seat);
    if is_paced {
        step.record(Fact::Paced(seat));
    }
    step.tell(Event::AutopilotOn { seat, autopilot: Autopilot { style, until } });
    Ok(())
}

pub(crate) fn stop(step: &mut Step, seat: SeatNumber, why: Landing) {
    if step.table().seat(seat).autopilot.is_some() {
        step.record(Fact::Autopilot(seat, None));
        step.tell(Event::AutopilotOff { seat, why });
    }
}

/// Stops each autopilot that this step has left with no reason to go on.
pub(crate) fn stop_those_due(step: &mut Step, game: &dyn Game) {
    let table = step.table();
    let shuffled = !step.change.rounds.is_empty()
        && (!game.format().keeps_shoe
            || step.change.events.iter().any(|event| matches!(event, Event::Shuffled { .. })));
    let reason = |number| {
        let seat = table.seat(number);
        let why = match seat.autopilot? {
            _ if seat.is_leaving() || seat.sitting_out_since.is_some() => Landing::Asked,
            _ if !seat.is_present() => Landing::Disconnected,
            _ if banking::is_short(table, game, number) => Landing::OutOfChips,
            AutopilotSetting { until: Until::Shuffle, .. } if shuffled => Landing::Shuffled,
            _ => return None,
        };
        Some((number, why))
    };
    for (seat, why) in table.index.automatic().filter_map(reason).collect::<Vec<_>>() {
        stop(step, seat, why);
    }
}
