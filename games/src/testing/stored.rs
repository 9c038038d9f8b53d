//! Checks stored JSON against samples of it, each a line with its kind and then its text.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::table::Journalled;

/// Every sample of this kind is read, and written again byte for byte.
pub(crate) fn assert_unchanged<T: Serialize + DeserializeOwned>(samples: &str, kind: &str) {
    let texts: Vec<_> =
        samples.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix(' ')).collect();
    assert!(!texts.is_empty(), "there is no sample of a {kind}");
    for text in texts {
        let value: T = serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}"));
        assert_eq!(serde_json::to_string(&value).unwrap(), text);
    }
}

/// The same for a game's state, its facts, and `Round`, its part of a round's record.
pub(crate) fn assert_game_unchanged<G, Round>(samples: &str)
where
    G: Journalled + DeserializeOwned,
    Round: Serialize + DeserializeOwned,
{
    assert_unchanged::<G>(samples, "state");
    assert_unchanged::<G::Fact>(samples, "fact");
    assert_unchanged::<Round>(samples, "round");
}
