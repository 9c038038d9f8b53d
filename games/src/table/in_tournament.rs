//! What a tournament changes about a table. At any other table each of these is false, or None.

use cardroom_protocol::{PlayerId, Stage};

use super::{Direction, TableState};
use crate::fair::{DuplicateDeal, ServerSeed};

impl TableState {
    pub(super) fn is_directed(&self, to: impl FnOnce(Direction) -> bool) -> bool {
        self.assignment.as_ref().is_some_and(|it| to(it.direction))
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_directed(|direction| direction == Direction::Pause)
    }

    pub(super) fn awaits_entrants(&self) -> bool {
        self.assignment.is_some() && self.stage == Some(Stage::Waiting)
    }

    pub(super) fn bars(&self, player: PlayerId) -> bool {
        self.assignment.as_ref().is_some_and(|it| it.barred.contains(&player))
    }

    pub(super) fn is_sealed(&self) -> bool {
        self.assignment.as_ref().is_some_and(|it| it.is_sealed())
    }

    pub(super) fn duplicate(&self) -> Option<&DuplicateDeal> {
        self.assignment.as_ref()?.terms.duplicate.as_ref()
    }

    pub(super) fn duplicate_secret(&self) -> Option<ServerSeed> {
        self.assignment.as_ref()?.secret(self.restore_id)
    }

    /// The moves that wind up a stage which is ended early are nobody's decisions.
    pub(crate) fn is_graded(&self) -> bool {
        self.assignment.as_ref().is_some_and(|it| it.terms.is_graded && it.direction < Direction::End)
    }
}
