//! A table's name among other words: `name=Friday` or `name="Friday night"`.

use crate::{Refusal, given_twice};

const KEYS: [&str; 2] = ["name", "title"];
/// Each opening mark and those that close it. A phone's keyboard curls them as its language does.
const QUOTES: [(char, &[char]); 6] =
    [('"', &['"']), ('\'', &['\'']), ('“', &['”']), ('‘', &['’']), ('„', &['“', '”']), ('«', &['»'])];

/// The name as typed, and the text without it.
pub(super) fn take_from(text: &str) -> Result<(Option<String>, String), Refusal> {
    let Some((before, value)) = split_at_key(text) else { return Ok((None, text.into())) };
    let (name, after) = match opened(value) {
        Some((inside, closers)) => {
            // One that ends no word is an apostrophe.
            let mut ends =
                inside.match_indices(closers).map(|(at, mark)| (&inside[..at], &inside[at + mark.len()..]));
            let unclosed = r#"The name has no closing quote. Write it like this: name="Friday night""#;
            let end = ends.find(|(_, after)| after.is_empty() || after.starts_with(' '));
            end.ok_or_else(|| Refusal::bad_message(unclosed))?
        }
        None => value.split_once(' ').unwrap_or((value, "")),
    };
    if split_at_key(after).is_some() {
        return Err(Refusal::bad_value(given_twice("name")));
    }
    Ok((Some(name.into()), format!("{before} {after}")))
}

/// The text without the quotes that enclose all of it, if any do.
pub(super) fn unquoted(text: &str) -> &str {
    let enclosed = |(inside, closers): (_, &[char])| {
        str::strip_suffix(inside, closers).filter(|it| !it.contains(closers))
    };
    opened(text).and_then(enclosed).unwrap_or(text)
}

fn opened(text: &str) -> Option<(&str, &'static [char])> {
    QUOTES.iter().find_map(|&(opener, closers)| Some((text.strip_prefix(opener)?, closers)))
}

/// What comes before the key, and what follows its `=`.
fn split_at_key(text: &str) -> Option<(&str, &str)> {
    text.match_indices('=').find_map(|(at, _)| {
        let head = text[..at].trim_end();
        let (before, key) = head.rsplit_once(' ').unwrap_or(("", head));
        KEYS.iter().any(|it| key.eq_ignore_ascii_case(it)).then(|| (before, text[at + 1..].trim_start()))
    })
}
