//! Which members are connected, and who is still waited for. None of it is stored.

use std::collections::{BTreeMap, BTreeSet};

use super::MemberNumber;
use crate::Moment;
use crate::table::PATIENCE;

#[derive(Default)]
pub(super) struct Presence {
    present: BTreeSet<MemberNumber>,
    /// Until when each of those who lost their connection is waited for.
    awaited_until: BTreeMap<MemberNumber, Moment>,
    /// After an outage everyone is, so that the first one back does not play on without the rest.
    all_awaited_until: Moment,
}

impl Presence {
    pub(super) fn arrive(&mut self, member: MemberNumber) {
        self.awaited_until.remove(&member);
        self.present.insert(member);
    }

    pub(super) fn disconnect(&mut self, member: MemberNumber, now: Moment) {
        if self.present.remove(&member) {
            self.awaited_until.insert(member, now + PATIENCE);
        }
    }

    /// For someone who is not coming back soon.
    pub(super) fn forget(&mut self, member: MemberNumber) {
        self.present.remove(&member);
        self.awaited_until.remove(&member);
    }

    pub(super) fn await_all(&mut self, now: Moment) {
        self.all_awaited_until = now + PATIENCE;
    }

    pub(super) fn awaits_all(&self, now: Moment) -> bool {
        now < self.all_awaited_until
    }

    pub(super) fn awaits(&self, member: MemberNumber, now: Moment) -> bool {
        self.has(member)
            || self.awaits_all(now)
            || self.awaited_until.get(&member).is_some_and(|&until| now < until)
    }

    pub(super) fn has(&self, member: MemberNumber) -> bool {
        self.present.contains(&member)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.present.is_empty()
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = MemberNumber> {
        self.present.iter().copied()
    }
}
