//! A code for another device, and a QR code drawn in characters.

use cardroom_protocol::{ChatText, Link, Qr};

/// In squares. Phones read a code with less than the standard's four.
const MARGIN: usize = 2;

pub(super) fn link(Link { code, seconds, url, .. }: &Link) -> Vec<String> {
    vec![
        format!("On the other device, type resume {code}, or open {url}"),
        format!("The code works once, within {} minutes. Whoever uses it plays as you.", seconds / 60),
    ]
}

/// The light squares are the ink, as on a dark terminal. Each line is two rows.
pub(super) fn qr(qr: &Qr) -> Vec<String> {
    let is_light = |row: usize, column: usize| {
        let square = || qr.rows.get(row.checked_sub(MARGIN)?)?.as_bytes().get(column.checked_sub(MARGIN)?);
        square() != Some(&b'1')
    };
    let side = qr.rows.len() + 2 * MARGIN;
    let pair = |row, column| {
        [[' ', '▄'], ['▀', '█']][usize::from(is_light(row, column))][usize::from(is_light(row + 1, column))]
    };
    let lines = (0..side).step_by(2).map(|row| (0..side).map(|column| pair(row, column)).collect());
    // The text is whatever was asked for, so it is made as safe to show as a chat line.
    let caption = qr.text.parse::<ChatText>().map(|text| text.to_string());
    lines.chain(caption).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_cannot_break_or_reorder_its_line() {
        let lines = qr(&Qr { text: "a\u{2028}b\u{202e}c\x1bd".into(), rows: vec!["1".into()] });
        assert_eq!(lines.last().unwrap(), "a bcd");
    }
}
