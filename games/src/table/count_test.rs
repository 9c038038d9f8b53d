//! One player's test on the count. The table keeps it, so that it outlasts a reload and holds for all their tabs.

use cardroom_protocol::TestStage;
use serde::{Deserialize, Serialize};

use crate::observation::Tested;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct CountTest {
    pub stage: TestStage,
    /// The round after which the last quiz was set, or the counting began.
    pub since_round: u64,
    pub quizzes: u32,
    /// The last quiz is open until it is answered, or the next deal changes the count.
    pub is_open: bool,
}

impl CountTest {
    pub(super) fn observed(&self) -> Tested {
        Tested { quiz: self.is_open.then_some(self.quizzes) }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum TestChange {
    /// It leaves alone a test that has begun.
    Begin,
    /// They have been told the count.
    CloseQuiz,
    End,
}
