//! Damage to an input's bytes.

use super::dice::Dice;
use super::{commands, lines};

/// A line or a JSON command, undamaged.
pub(super) fn any_input(dice: &mut Dice) -> String {
    if dice.one_in(2) { lines::line(dice) } else { commands::command(dice).to_string() }
}

/// The result need not be UTF-8.
pub(super) fn mutate(dice: &mut Dice, input: String) -> Vec<u8> {
    let mut bytes = input.into_bytes();
    for _ in 0..*dice.pick(&[1, 1, 1, 2, 4]) {
        let at = dice.below(bytes.len() + 1);
        let near = bytes.len().min(at + 1 + dice.below(4));
        let (gone, new): (_, Vec<u8>) = match dice.below(13) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (at..near, Vec::new()),
            2 => (at..bytes.len().min(at + 1), vec![dice.below(256) as u8]),
            3 | 4 => (at..at, dice.odd_text().into()),
            5 => (at..at, format!("\\u{:04x}", dice.pick(&[0, 0xa, 0x1b, 0x9b, 0x2028, 0xd800])).into()),
            6 => (at..near, bytes[at..near].to_ascii_uppercase()),
            7 => {
                let other = any_input(dice).into_bytes();
                (at..bytes.len(), other[dice.below(other.len() + 1)..].into())
            }
            8 => (bytes.len()..bytes.len(), format!("\n{}", any_input(dice)).into()),
            9 => (first_number(&bytes, at), dice.number().into()),
            10 => (first_number(&bytes, at), "9".repeat(*dice.pick(&[19, 40, 400])).into()),
            11 => {
                let (depth, (open, close)) =
                    (*dice.pick(&[1, 126, 128, 2500]), dice.pick(&[("[", "]"), ("{\"a\":", "}")]));
                (first_number(&bytes, at), format!("{}0{}", open.repeat(depth), close.repeat(depth)).into())
            }
            // Around the longest message. Repeated line breaks would make thousands of commands of it.
            _ if bytes[at..near].iter().any(|byte| b"\r\n".contains(byte)) => continue,
            _ => (at..at, bytes[at..near].repeat(*dice.pick(&[2, 30, 300, 4000, 4100]))),
        };
        bytes.splice(gone, new);
    }
    bytes
}

/// The first run of digits from here on, or else the end.
fn first_number(bytes: &[u8], from: usize) -> std::ops::Range<usize> {
    let start = from + bytes[from..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
    start..start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}
