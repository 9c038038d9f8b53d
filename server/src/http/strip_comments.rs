//! Leaves the comments out of the scripts and styles that are served, since every first visit would pay for them.

/// Takes out each comment that begins a line. Lines keep their numbers, so a stack trace still fits the source.
///
/// It does not parse, so no line inside a template literal may begin like a comment. `tests/browser/served.test.js`
/// checks each script for that.
pub(super) fn without_comments(source: &str) -> String {
    let mut kept = String::with_capacity(source.len());
    let mut is_in_block = false;
    for line in source.lines() {
        let start = line.trim_start();
        let block = if is_in_block { Some(start) } else { start.strip_prefix("/*") };
        if let Some(block) = block {
            let after = block.split_once("*/").map(|(_, after)| after);
            is_in_block = after.is_none();
            kept.push_str(after.unwrap_or_default());
        } else if !start.starts_with("//") {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}
