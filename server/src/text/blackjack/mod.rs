//! Blackjack in words.

mod advice;
mod events;
pub(crate) mod odds;
mod picture;
mod prompt;

pub(super) use advice::advice;
use cardroom_protocol::Card;
pub(super) use events::tell;
pub(super) use picture::{past_round, picture};
pub(super) use prompt::{opening, prompt};

/// `K♦ ??`.
fn cards<C: Into<Option<Card>> + Copy>(cards: &[C]) -> String {
    let faces: Vec<_> = cards.iter().map(|&card| card.into().map_or("??".into(), Card::pretty)).collect();
    faces.join(" ")
}

/// `16`, `soft 17`, `24, bust`.
fn total(total: u8, soft: bool) -> String {
    match total {
        22.. => format!("{total}, bust"),
        _ if soft && total < 21 => format!("soft {total}"),
        _ => total.to_string(),
    }
}
