//! Text that players type: read from any keyboard, and made safe to show in a terminal or beside other text.

use std::str::FromStr;

use itertools::Itertools;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Refusal, string_type};

const LONGEST_CHAT: usize = 300;
const LONGEST_QUOTE: usize = 40;
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// The text with ASCII in place of any script's decimal digits and separators, and of full-width characters.
///
/// Unlike NFKC it leaves `²` and `½` alone, so that `5²` is never read as 52.
pub fn ascii_form(text: &str) -> String {
    text.chars().map(ascii).collect()
}

pub(crate) fn ascii(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
        '٫' | '。' => '.',
        '٬' | '،' | '、' => ',',
        '−' => '-',
        _ if is_decimal(c) => {
            // Unicode encodes each set of digits as a run from 0 to 9, and some runs touch.
            let before = ('\0'..c).rev().take_while(|&earlier| is_decimal(earlier)).count();
            char::from(b'0' + (before % 10) as u8)
        }
        _ => c,
    }
}

fn is_decimal(c: char) -> bool {
    c.general_category() == GeneralCategory::DecimalNumber
}

/// Drops control and invisible characters, and leaves single spaces between words.
pub(crate) fn tidy(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| c.is_whitespace() || !is_hidden(c)).collect();
    visible.split_whitespace().join(" ")
}

/// Characters that move the cursor, reorder a line or take no space. Joiners stay: emoji and several scripts need them.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff9}'..='\u{fffb}')
}

/// How many characters a reader sees: a letter with its marks, or a joined emoji, is one.
pub fn length(text: &str) -> usize {
    text.graphemes(true).count()
}

/// Someone's input, tidied, shortened and put in quotes for an error message.
pub fn quoted(text: &str) -> String {
    let text = tidy(text);
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// One line of chat.
#[derive(Clone, PartialEq, Eq)]
pub struct ChatText(String);

impl ChatText {
    /// In code points, as the schema counts. A server may allow fewer.
    pub const LONGEST: usize = LONGEST_CHAT;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Parsing leaves this to the server, which first checks its own limit so that a refusal gives that.
    pub fn check_length(&self) -> Result<(), Refusal> {
        let length = self.0.chars().count();
        let why =
            || format!("A chat line has at most {LONGEST_CHAT} letters and marks; this one has {length}.");
        (length <= LONGEST_CHAT).then_some(()).ok_or_else(|| Refusal::bad_value(why()))
    }
}

impl FromStr for ChatText {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = tidy(text);
        if text.is_empty() { Err(Refusal::bad_value("A chat line needs some text.")) } else { Ok(Self(text)) }
    }
}

string_type!(ChatText, "description": "One line of text.", "minLength": 1, "maxLength": LONGEST_CHAT);

/// The same however a keyboard composed its letters and spaces. Case is kept.
pub fn password_form(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(tidy(text).as_str()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scripts_digits_have_their_values() {
        let sets = [
            "٠١٢٣٤٥٦٧٨٩",
            "۰۱۲۳۴۵۶۷۸۹",
            "०१२३४५६७८९",
            "০১২৩৪৫৬৭৮৯",
            "๐๑๒๓๔๕๖๗๘๙",
            "０１２３４５６７８９",
            "𝟬𝟭𝟮𝟯𝟰𝟱𝟲𝟳𝟴𝟵",
        ];
        for digits in sets {
            assert_eq!(ascii_form(digits), "0123456789", "{digits}");
        }
    }

    #[test]
    fn other_numerals_and_letters_stay_as_they_are() {
        assert_eq!(ascii_form("5² ½ Ⅳ 五 ① é"), "5² ½ Ⅳ 五 ① é");
    }

    #[test]
    fn chat_cannot_move_the_cursor_or_start_a_line() {
        let text: ChatText = " hi\x1b[2J\r\nDealer:\u{2028}\u{202e}x\u{9b} ".parse().unwrap();
        assert_eq!(text.as_str(), "hi[2J Dealer: x");
    }

    #[test]
    fn a_long_quote_is_cut_between_characters() {
        assert_eq!(quoted(&"é".repeat(50)), format!("\"{}…\"", "é".repeat(40)));
    }
}
