//! When two names are the same, and when one could be taken for the other.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::{ascii, tidy};

/// Whether two texts spell one name, whatever their case, width, spacing and curl of quotes. Look-alikes do not.
pub fn same_name(one: &str, other: &str) -> bool {
    let plain = |text| fold(&tidy(text)).replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    plain(one) == plain(other)
}

/// Going through upper case joins `ß` with `ss`, and `ς` with `σ`.
fn fold(text: &str) -> String {
    let lower = text.nfkd().map(ascii).flat_map(char::to_lowercase);
    let folded: String = lower.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkd().collect();
    // The Turkish İ keeps its dot as a mark of its own.
    folded.replace("i\u{307}", "i")
}

/// Unicode's confusable skeleton (UTS 39) of the text in no particular case: the same for `Ada`, `ADA`, and `Аdа`
/// in Cyrillic.
pub(crate) fn in_any_case(text: &str) -> String {
    skeleton(&fold(text)).flat_map(char::to_lowercase).collect()
}

/// The skeleton of the text in its own case, where a capital I passes for an l.
pub(crate) fn as_written(text: &str) -> String {
    skeleton(&text.nfkd().collect::<String>()).collect()
}

/// What is left without accents, joiners or case. It takes too much for the same to tell people apart, and is
/// only for the few words that nobody may come near.
pub(crate) fn outline(text: &str) -> String {
    let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect();
    skeleton(&plain).flat_map(char::to_lowercase).map(|c| if c == 'i' { 'l' } else { c }).collect()
}
