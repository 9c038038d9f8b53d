//! Names at a table: which look alike, how they are told apart, and which one was typed.

use std::collections::BTreeSet;

use cardroom_protocol::{Name, Person, PlayerId, Refusal, did_you_mean, quoted, same_name};

const NAMESAKES_COUNTED: usize = 10;

/// Numbered places, such as seats, by what their names look like.
/// Stored names may look alike, since that depends on Unicode's version.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct NameIndex(BTreeSet<(String, u32)>);

impl NameIndex {
    pub(crate) fn insert(&mut self, name: &Name, place: u32) {
        self.0.extend(name.likenesses().map(|key| (key, place)));
    }

    pub(crate) fn remove(&mut self, name: &Name, place: u32) {
        for key in name.likenesses() {
            self.0.remove(&(key, place));
        }
    }

    /// A place may come twice.
    pub(crate) fn namesakes(&self, name: &Name) -> impl Iterator<Item = u32> {
        let under = |key: String| self.0.range((key.clone(), u32::MIN)..=(key, u32::MAX));
        name.likenesses().into_iter().flat_map(under).map(|&(_, place)| place)
    }
}

/// The wanted name if it is free, or else the same with a number. Returns that number too, or 1 if it needs none.
///
/// Thousands may share a name, so after the first few numbers the search goes on from `skip_past`.
pub(crate) fn first_free_name(
    wanted: &Name,
    skip_past: usize,
    is_free: impl Fn(&Name) -> bool,
) -> (Name, usize) {
    let numbers = (2..NAMESAKES_COUNTED).chain(NAMESAKES_COUNTED.max(skip_past + 1)..);
    let mut names =
        std::iter::once((wanted.clone(), 1)).chain(numbers.map(|number| (wanted.numbered(number), number)));
    names.find(|(name, _)| is_free(name)).expect("numbers do not run out")
}

/// The one of these people that was typed, by id or by name. `nobody` begins the refusal.
pub(crate) fn find<'a>(
    people: impl Iterator<Item = (PlayerId, &'a Name)> + Clone,
    typed: &str,
    nobody: &str,
) -> Result<Person, Refusal> {
    let wanted = typed.trim().to_lowercase();
    let by_id = people.clone().find(|(player, _)| player.to_string() == wanted);
    let by_name = || people.clone().find(|(_, name)| same_name(name.as_str(), typed));
    let (player, name) = by_id.or_else(by_name).ok_or_else(|| {
        let suggestion = did_you_mean(typed, people.clone().map(|(_, name)| name.as_str()));
        Refusal::bad_value(format!("{nobody} is {}.{suggestion}", quoted(typed)))
    })?;
    Ok(Person { player, name: name.clone() })
}
