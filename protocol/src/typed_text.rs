//! Text that players type, made safe to show in a terminal or beside other text.

use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use crate::Refusal;
use crate::string_type::string_type;

const LONGEST_CHAT: usize = 300;
const LONGEST_QUOTE: usize = 40;

/// Drops control and invisible characters, and leaves single spaces between words.
pub(crate) fn tidy(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| c.is_whitespace() || !is_hidden(c)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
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

#[cfg(test)]
mod tests {
    use super::*;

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
