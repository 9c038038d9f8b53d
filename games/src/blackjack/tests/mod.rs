//! Blackjack at a table. The hands in `tests/cases` are played against the binary as well.

mod coaching;
mod drills;
mod hands;
mod rules;
mod subject;
