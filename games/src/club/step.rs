//! One step in the making: it applies facts as they are decided, and gathers what must be stored and shown.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{Departure, LinkCode, Person, PlayerId, TableCode, TableName};
use serde_json::value::{RawValue, to_raw_value};

use super::facts::{MemberFact, TournamentFact};
use super::{ClubRecord, ClubState, Fact, MemberNumber, Presence};
use crate::fair::ServerSeed;
use crate::table::{Context, TableReport};
use crate::{Entropy, Moment, stored};

/// What one step did. Store it before showing anyone the club.
#[derive(Default)]
pub struct ClubChange {
    /// The new `seq` and its journal entry, if anything stored has changed.
    pub step: Option<(u64, String)>,
    /// The club's, if it is new.
    pub name: Option<TableName>,
    /// When each of these players last came, or with None, that they are no longer a member.
    pub memberships: BTreeMap<PlayerId, Option<Moment>>,
    pub records: Vec<ClubRecord>,
    /// A tournament's first stage was decided on.
    pub starts_tournament: bool,
    /// How soon all members should be shown the club.
    pub urgency: Urgency,
    /// Those who should be shown it at once, whatever the rest are.
    pub concerns: Vec<PlayerId>,
    /// Whose connections must be sent away.
    pub sent_away: Vec<(PlayerId, Departure)>,
    /// For the organiser who asked, and nobody else.
    pub recovery: Option<(Person, LinkCode)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    #[default]
    Never,
    Soon,
    Now,
}

/// What a club knows only while it is loaded.
#[derive(Default)]
pub(super) struct Live {
    pub presence: Presence,
    /// The latest from each table of the stage in play.
    pub reports: BTreeMap<TableCode, TableReport>,
    /// Those of the abandoned tables that have ended.
    pub ended: BTreeSet<TableCode>,
    /// Set while a break's time runs.
    pub break_ends: Option<Moment>,
}

pub(super) struct Step<'a> {
    state: &'a mut ClubState,
    pub live: &'a mut Live,
    pub now: Moment,
    pub wall_time: Moment,
    entropy: Entropy<'a>,
    facts: Vec<Box<RawValue>>,
    pub change: ClubChange,
    /// A ranking or the season may have changed.
    pub has_reordered: bool,
}

impl<'a> Step<'a> {
    pub(super) fn new(
        state: &'a mut ClubState,
        live: &'a mut Live,
        Context { now, wall_time, .. }: Context,
        entropy: Entropy<'a>,
    ) -> Self {
        Self {
            state,
            live,
            now,
            wall_time,
            entropy,
            facts: Vec::new(),
            change: ClubChange::default(),
            has_reordered: false,
        }
    }

    pub(super) fn club(&self) -> &ClubState {
        self.state
    }

    pub(super) fn secret(&mut self) -> ServerSeed {
        ServerSeed((self.entropy)())
    }

    /// One that no player has.
    pub(super) fn new_id(&mut self) -> PlayerId {
        PlayerId::from_random(*self.secret().0.first_chunk().expect("a seed is longer than an id"))
    }

    pub(super) fn show(&mut self, urgency: Urgency) {
        self.change.urgency = self.change.urgency.max(urgency);
    }

    pub(super) fn show_to(&mut self, member: MemberNumber) {
        self.change.concerns.push(self.state.members.get(member).player);
    }

    pub(super) fn record(&mut self, fact: Fact) {
        self.has_reordered |= !matches!(fact, Fact::Joined(_) | Fact::Member(_, MemberFact::Came(_)));
        self.facts.push(to_raw_value(&fact).expect("facts serialise"));
        self.state.apply(fact);
        self.show(Urgency::Soon);
    }

    pub(super) fn amend(&mut self, member: MemberNumber, fact: MemberFact) {
        self.record(Fact::Member(member, fact));
    }

    pub(super) fn play(&mut self, fact: TournamentFact) {
        self.record(Fact::Tournament(fact));
    }

    pub(super) fn finish(mut self) -> ClubChange {
        if !self.facts.is_empty() {
            self.state.seq += 1;
            self.change.step = Some((self.state.seq, stored::write(&self.facts)));
        }
        self.change
    }
}
