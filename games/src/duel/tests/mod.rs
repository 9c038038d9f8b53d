//! The duel, played at a table.

mod matches;
mod play;
mod subject;

#[test]
fn stored_json_is_unchanged() {
    use super::round::Round;
    use super::state::Duel;
    crate::testing::stored::assert_game_unchanged::<Duel, Round>(include_str!("stored.txt"));
}
