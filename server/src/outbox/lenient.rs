//! Reading what a newer node has sent: a part that this version does not know is left out, and the rest is kept.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

/// None if it could not be read.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Lenient<T>(pub Option<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self(serde_json::from_str(Box::<RawValue>::deserialize(json)?.get()).ok()))
    }
}

/// For a field's `deserialize_with`.
pub(super) fn optional<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    json: D,
) -> Result<Option<T>, D::Error> {
    Ok(Lenient::deserialize(json)?.0)
}

/// The items of a JSON array that can be read.
pub(super) fn items<T: DeserializeOwned>(array: &str) -> Vec<T> {
    let items: Vec<Lenient<T>> = serde_json::from_str(array).unwrap_or_default();
    items.into_iter().filter_map(|item| item.0).collect()
}
