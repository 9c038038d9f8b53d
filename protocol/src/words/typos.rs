//! What to say about a word that is no command.

use std::sync::LazyLock;

use crate::games::WORDS;
use crate::{Refusal, did_you_mean, quoted};

const SHARED_VERBS: &str = "bet help join name tables look leave rules quit exit watch create presets play say chat \
    topup again sitout history standings stats seed resume token lock unlock kick hint odds count advice autopilot \
    train test drill start rematch warn link invite unkick end mine hide unhide title untitle stop add remove \
    club clubs tournament programmes enter season results ranking call pause plan plans practise countdown true \
    password forget";

/// The words that begin a command, likeliest first: the first game's, the shared ones, and the other games'.
pub static VERBS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut verbs: Vec<_> = WORDS[0].verbs.iter().copied().chain(SHARED_VERBS.split(' ')).collect();
    verbs.extend(WORDS[1..].iter().flat_map(|words| words.verbs));
    verbs
});

pub(super) fn unknown(line: &str) -> Refusal {
    let word = line.split(' ').next().unwrap_or_default();
    let suggestion = did_you_mean(word, VERBS.iter().copied());
    let advice =
        if suggestion.is_empty() { " Type help for the commands, or say TEXT to chat." } else { &suggestion };
    Refusal::bad_message(format!("There is no command {}.{advice}", quoted(word)))
}
