//! Chat, as it is said and as it is told again.

use cardroom_protocol::{Chat, Frame};

/// Under another tag, so that neither a reader nor a script takes a line for new.
pub(super) fn recent(lines: &[Chat]) -> Vec<String> {
    if lines.is_empty() {
        return vec!["Nothing has been said lately.".into()];
    }
    lines.iter().map(|line| tagged("earlier", line)).collect()
}

/// Whether an answer to `recent_chat` is worth showing to someone who did not ask.
pub(crate) fn has_recent_chat(answer: &Frame) -> bool {
    matches!(answer, Frame::RecentChat { lines, .. } if !lines.is_empty())
}

pub(super) fn tagged(tag: &str, Chat { name, seat, text, .. }: &Chat) -> String {
    format!("[{tag}] {name}{}: {text}", if seat.is_some() { "" } else { " (watching)" })
}
