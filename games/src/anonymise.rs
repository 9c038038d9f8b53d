//! Takes one player's name out of anything that is stored, and leaves the rest as it was.
//!
//! Every stored name is beside its player's id: as `name` in an object with `player` or `id`, or next in a tuple.

use cardroom_protocol::{Name, PlayerId};
use serde::Deserialize;
use serde_json::Value;

use crate::UnreadableData;

/// For a snapshot, a round's record or a club's. None if the name is not there.
pub fn anonymise(stored: &str, player: PlayerId) -> Result<Option<String>, UnreadableData> {
    let mut body: Value = crate::stored::read(stored)?;
    let replaced = replace_names(&mut body, &player.to_string(), Name::forgotten().as_str());
    Ok((replaced > 0).then(|| crate::stored::write(&body)))
}

fn replace_names(value: &mut Value, id: &str, by: &str) -> usize {
    let replace =
        |name: &mut Value| usize::from(name.is_string() && std::mem::replace(name, by.into()) != by);
    match value {
        Value::Object(fields) => {
            let is_theirs = ["player", "id"].iter().any(|&key| fields.get(key).is_some_and(|it| it == id));
            let own = fields.get_mut("name").filter(|_| is_theirs).map_or(0, replace);
            own + fields.values_mut().map(|field| replace_names(field, id, by)).sum::<usize>()
        }
        Value::Array(items) => {
            // In a set of players, an id comes next.
            let is_name = |item: &&mut Value| PlayerId::deserialize(&**item).is_err();
            let next = items.iter().position(|item| item == id).and_then(|at| items.get_mut(at + 1));
            let own = next.filter(is_name).map_or(0, replace);
            own + items.iter_mut().map(|item| replace_names(item, id, by)).sum::<usize>()
        }
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_names_beside_that_id_change() {
        let [ada, bob] = [1, 2].map(|byte| PlayerId::from_random([byte; 16]));
        let stored = |name: &str| {
            let seats = json!([{"player": ada, "name": name}, {"id": ada, "name": name}, {"player": bob, "name": "Ada"}]);
            json!([1, {"name": "Ada", "creator": ada, "barred": [ada, bob], "ranking": [[1, ada, name]], "seats": seats}]).to_string()
        };
        assert_eq!(anonymise(&stored("Ada"), ada), Ok(Some(stored("Forgotten player"))));
        assert_eq!(anonymise(&stored("Forgotten player"), ada), Ok(None));
    }
}
