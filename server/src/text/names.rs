//! Who is who in a sentence: the reader is "You", and everyone else has their name.

use std::collections::BTreeMap;

use cardroom_protocol::{Name, SeatNumber};

#[derive(Default)]
pub(super) struct Names {
    pub reader: Option<SeatNumber>,
    pub by_seat: BTreeMap<SeatNumber, Name>,
}

impl Names {
    pub(super) fn is_reader(&self, seat: SeatNumber) -> bool {
        self.reader == Some(seat)
    }

    pub(super) fn name(&self, seat: SeatNumber) -> &str {
        if self.is_reader(seat) { "You" } else { self.by_seat.get(&seat).map_or("Someone", Name::as_str) }
    }

    /// `You top up`, `Ada tops up`: the verb is the phrase's first word.
    pub(super) fn does(&self, seat: SeatNumber, phrase: &str) -> String {
        let (verb, rest) = phrase.split_at(phrase.find([' ', ':', '.', ',']).unwrap_or(phrase.len()));
        let verb = match verb {
            _ if self.is_reader(seat) => verb.into(),
            "are" => "is".into(),
            _ => format!("{verb}s"),
        };
        format!("{} {verb}{rest}", self.name(seat))
    }

    pub(super) fn waiting_for(&self, seat: SeatNumber) -> String {
        format!("Waiting for {}.", self.name(seat))
    }

    /// `Your`, `Ada's`.
    pub(super) fn whose(&self, seat: SeatNumber) -> String {
        if self.is_reader(seat) { "Your".into() } else { format!("{}'s", self.name(seat)) }
    }
}
