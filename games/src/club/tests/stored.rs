//! The stored JSON of a club.

use crate::club::records::Record;
use crate::club::{ClubState, Fact};
use crate::testing::stored::assert_unchanged;

#[test]
fn stored_json_is_unchanged() {
    let samples = include_str!("stored.txt");
    assert_unchanged::<ClubState>(samples, "snapshot");
    assert_unchanged::<Fact>(samples, "fact");
    assert_unchanged::<Record>(samples, "record");
}
