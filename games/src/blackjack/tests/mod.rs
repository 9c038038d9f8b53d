//! Blackjack at a table. The hands in `tests/cases` are played against the binary as well.

mod casino_rules;
mod coaching;
mod count_tests;
mod counters;
mod drills;
mod hands;
mod matches;
mod rules;
mod subject;

#[test]
fn stored_json_is_unchanged() {
    use super::round::Play;
    use super::state::Blackjack;
    crate::testing::stored::assert_game_unchanged::<Blackjack, Vec<Play>>(include_str!("stored.txt"));
}
