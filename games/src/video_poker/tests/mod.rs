//! Video poker, played at a table.

mod matches;
mod play;
mod subject;

#[test]
fn stored_json_is_unchanged() {
    use super::state::{Finished, Poker};
    crate::testing::stored::assert_game_unchanged::<Poker, Finished>(include_str!("stored.txt"));
}
