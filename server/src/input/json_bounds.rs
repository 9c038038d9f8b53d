//! Where JSON values end, and where reading can go on after a broken one.

use cardroom_protocol::RepeatedKey;
use serde_json::Deserializer;

/// The values that a text starts with, as far as the first that ends its line, and the text after that line.
///
/// It is all or nothing: what precedes a stray `}` may be only half of what was meant.
pub(super) fn leading_values(text: &str) -> serde_json::Result<(Vec<&str>, &str)> {
    // Unlike `IgnoredAny`, this type is held to serde's limit on nesting, which bounds how often a line is read.
    let mut reader = Deserializer::from_str(text).into_iter::<RepeatedKey>();
    let (mut values, mut end) = (Vec::new(), 0);
    while let Some(value) = reader.next() {
        value?;
        values.push(text[end..reader.byte_offset()].trim_start());
        end = reader.byte_offset();
        if !is_followed_by_value(&text[end..]) {
            break;
        }
    }
    let (line, rest) = text[end..].split_once(['\n', '\r']).unwrap_or((&text[end..], ""));
    if line.trim().is_empty() {
        Ok((values, rest))
    } else {
        Err(serde_json::from_str::<RepeatedKey>(text).expect_err("something follows the value"))
    }
}

/// Whether an object or an array comes next, on the same line.
pub(super) fn is_followed_by_value(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t']).starts_with(['{', '['])
}

/// A value that could not be read, whose remaining lines must not be taken for anything else.
#[derive(Clone, Copy)]
pub(super) struct BrokenValue {
    /// If it is pretty-printed, all that is indented further than this is part of it.
    indent: Option<usize>,
}

impl BrokenValue {
    pub(super) fn starting_with(line: &str) -> Self {
        let is_only_brackets = line.chars().all(|c| matches!(c, '{' | '[') || c.is_whitespace());
        Self { indent: is_only_brackets.then(|| indent(line)) }
    }

    pub(super) fn continues_in(self, line: &str) -> bool {
        let could_start =
            line.trim_start().starts_with(|c: char| matches!(c, '{' | '[') || c.is_alphabetic());
        !could_start || self.indent.is_some_and(|own| indent(line) > own)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
