//! Colours a line: its cards as they look on a table, and a warning so that it stands out.

use cardroom_protocol::{Card, Suit};
use console::Style;

pub(super) fn paint(line: &str, is_warning: bool) -> String {
    let style = Style::new().force_styling(true);
    if is_warning {
        return style.yellow().apply_to(line).to_string();
    }
    if line.starts_with("--- ") {
        return style.bold().apply_to(line).to_string();
    }
    let paint_word = |word: &str| {
        let face = word.trim_end_matches([',', '.', ':']);
        let card = face.parse::<Card>().ok().filter(|card| card.pretty() == face);
        // On white, so that black and red both show whatever the terminal's background.
        let style = match card.map(Card::suit) {
            Some(Suit::Hearts | Suit::Diamonds) => style.clone().color256(160).on_color256(231),
            Some(Suit::Spades | Suit::Clubs) => style.clone().color256(16).on_color256(231),
            None if face == "??" => style.clone().color256(231).on_color256(25),
            None => return word.into(),
        };
        format!("{}{}", style.apply_to(face), &word[face.len()..])
    };
    line.split(' ').map(paint_word).collect::<Vec<_>>().join(" ")
}
