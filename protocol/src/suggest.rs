//! Suggestions for mistyped words.

/// ` Did you mean stand?`, with its leading space, or nothing if no known word is close.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(32).collect();
    let allowed_slips = if typed.len() > 4 { 2 } else { 1 };
    let slips = |word: &str| {
        let is_cut_short = typed.len() >= 3 && word.starts_with(&typed);
        if is_cut_short { 1 } else { strsim::damerau_levenshtein(&typed, word) }
    };
    known
        .into_iter()
        .filter(|word| word.len() > 1 && slips(word) <= allowed_slips)
        .min_by_key(|word| (slips(word), word.chars().next() != typed.chars().next()))
        .map_or_else(String::new, |word| format!(" Did you mean {word}?"))
}
