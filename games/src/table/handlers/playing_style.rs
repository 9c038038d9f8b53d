//! How a bot or an autopilot is asked to play.

use cardroom_protocol::{CountSystem, Counting, IndexSet, Ramp, Refusal, SeatNumber, Style};

use super::Result;
use crate::stored::StoredCounting;
use crate::table::{Fact, Step};

pub(crate) struct PlayingStyle {
    pub style: Style,
    counting: Option<Counting>,
}

impl PlayingStyle {
    pub(super) fn of(
        style: Option<Style>,
        usual: Style,
        system: Option<CountSystem>,
        indices: Option<IndexSet>,
        ramp: Option<Ramp>,
    ) -> Result<Self> {
        if system.is_none() && indices.is_none() && ramp.is_none() {
            return Ok(Self { style: style.unwrap_or(usual), counting: None });
        }
        match style.unwrap_or(Style::Counter) {
            style @ Style::Counter => {
                Ok(Self { style, counting: Some(Counting::of_style(system, indices, ramp)) })
            }
            style => Err(Refusal::bad_value(format!(
                "system, indices and ramp are for the counter style, not {style}."
            ))),
        }
    }

    /// Once the seat has the style.
    pub(super) fn record_counting(self, step: &mut Step, seat: SeatNumber) {
        if let Some(counting) = self.counting {
            step.record(Fact::Counts(seat, Box::new(StoredCounting(counting))));
        }
    }
}
