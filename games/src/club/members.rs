//! Who belongs to a club. Results are kept by a member's number, so a membership can move to another player.

use std::collections::BTreeMap;

use cardroom_protocol::{Name, Person, PlayerId, PlayerSeed, Role, TableCode};
use serde::{Deserialize, Serialize};

use crate::Moment;
use crate::table::{NameIndex, first_free_name};

/// From 0, in the order of joining. It is never given to another.
pub(super) type MemberNumber = u32;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Member {
    pub player: PlayerId,
    /// Unlike any other in the club.
    pub name: Name,
    pub role: Role,
    pub membership: Membership,
    /// By the wall clock, to within an hour.
    pub came_at: Moment,
    /// The `seq` of the latest change to their player, name or membership.
    pub changed_at: u64,
    /// They have finished a tournament, in any season.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_results: bool,
    /// An organiser chose it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_fixed_name: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub always_sits_out: bool,
    /// These two last until the tournament ends.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sits_out: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<PlayerSeed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<Call>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recovery: Option<RecoveryCode>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Membership {
    Active,
    /// They can come back as a newcomer does, to their old results.
    Left,
    Removed,
    /// Its player has taken over an older membership.
    Replaced,
}

/// A summons to one of the club's ordinary tables.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Call {
    pub table: TableCode,
    pub seq: u64,
    /// By the wall clock, so that next week nobody is sent to this week's table.
    pub until: Moment,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RecoveryCode {
    pub hash: String,
    /// It is good only while they could still make it.
    pub maker: MemberNumber,
    /// By the wall clock.
    pub until: Moment,
}

impl Member {
    pub(super) fn new(player: PlayerId, name: Name, role: Role, came_at: Moment) -> Self {
        let (changed_at, has_results, has_fixed_name, sits_out, seed, call, recovery) = Default::default();
        let membership = Membership::Active;
        Self {
            player,
            name,
            role,
            membership,
            came_at,
            changed_at,
            has_results,
            has_fixed_name,
            always_sits_out: false,
            sits_out,
            seed,
            call,
            recovery,
        }
    }

    pub(super) fn is_active(&self) -> bool {
        self.membership == Membership::Active
    }

    pub(super) fn is_barred(&self) -> bool {
        matches!(self.membership, Membership::Removed | Membership::Replaced)
    }

    pub(super) fn plays(&self) -> bool {
        self.is_active() && !self.sits_out
    }

    pub(super) fn person(&self) -> Person {
        Person { player: self.player, name: self.name.clone() }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Members {
    all: Vec<Member>,
    #[serde(skip)]
    by_player: BTreeMap<PlayerId, MemberNumber>,
    #[serde(skip)]
    names: NameIndex,
}

impl Members {
    /// For after they have been read.
    pub(super) fn index(&mut self) {
        std::mem::take(&mut self.all).into_iter().for_each(|member| self.add(member));
    }

    pub(super) fn add(&mut self, member: Member) {
        self.by_player.insert(member.player, self.next_number());
        self.names.insert(&member.name, self.next_number());
        self.all.push(member);
    }

    pub(super) fn next_number(&self) -> MemberNumber {
        self.all.len() as MemberNumber
    }

    pub(super) fn get(&self, number: MemberNumber) -> &Member {
        &self.all[number as usize]
    }

    /// For changes to anything but the player and the name.
    pub(super) fn get_mut(&mut self, number: MemberNumber) -> &mut Member {
        &mut self.all[number as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (MemberNumber, &Member)> + Clone {
        (0..).zip(&self.all)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.all.iter_mut()
    }

    pub(super) fn count_active(&self) -> usize {
        self.all.iter().filter(|member| member.is_active()).count()
    }

    /// Whether or not they are still a member.
    pub(super) fn number_of(&self, player: PlayerId) -> Option<MemberNumber> {
        self.by_player.get(&player).copied()
    }

    pub(super) fn rename(&mut self, number: MemberNumber, name: Name) {
        let member = &mut self.all[number as usize];
        self.names.remove(&member.name, number);
        self.names.insert(&name, number);
        member.name = name;
    }

    pub(super) fn give_to(&mut self, number: MemberNumber, player: PlayerId) {
        self.by_player.remove(&std::mem::replace(&mut self.all[number as usize].player, player));
        self.by_player.insert(player, number);
    }

    /// The wanted name, numbered if it looks like another member's.
    pub(super) fn unique_name(&self, own: MemberNumber, wanted: &Name) -> Name {
        let is_free = |name: &Name| self.names.namesakes(name).all(|other| other == own);
        first_free_name(wanted, own as usize, is_free).0
    }
}
