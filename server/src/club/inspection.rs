//! What a club tells the server's operator about itself and its members.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use cardroom_games::Club;
use cardroom_protocol::{ClubCode, MemberRow, TableName, TournamentPhase, TournamentView};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::outbox::ReplyType;
use crate::table::{MOST_PEOPLE_LISTED, PeopleFilter};

/// Whom an inspection lists.
#[derive(Serialize, Deserialize)]
pub(crate) struct MemberFilter {
    pub people: PeopleFilter,
    pub with_absent: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ClubInspection {
    pub club: ClubCode,
    pub name: TableName,
    pub locked: bool,
    pub closed: bool,
    pub member_count: u32,
    pub present_count: u32,
    /// The next, the one under way, or the last.
    pub tournament: Option<TournamentProgress>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Member>,
    /// How many more match the filter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unlisted: Option<usize>,
}

impl ReplyType for ClubInspection {}

#[derive(Serialize, Deserialize)]
pub(crate) struct TournamentProgress {
    pub phase: TournamentPhase,
    pub stage: u32,
    pub stages: u32,
    pub paused: bool,
    pub cancelled: bool,
}

/// Someone who is connected from two addresses is listed twice.
#[derive(Serialize, Deserialize)]
pub(crate) struct Member {
    pub club: ClubCode,
    #[serde(flatten)]
    pub row: MemberRow,
    /// None while they are absent.
    pub address: Option<IpAddr>,
}

pub(super) fn inspect(club: &Club, cx: &Context, filter: &MemberFilter) -> ClubInspection {
    let (view, mut members) = (club.view(0..0), find(club, cx, filter));
    let unlisted = members.len().checked_sub(MOST_PEOPLE_LISTED).filter(|&count| count > 0);
    members.truncate(MOST_PEOPLE_LISTED);
    let progress = |TournamentView { phase, stage, stages, paused, cancelled, .. }| TournamentProgress {
        phase,
        stage,
        stages,
        paused,
        cancelled,
    };
    ClubInspection {
        club: view.club,
        name: view.name,
        locked: view.locked,
        closed: club.is_closed(),
        member_count: view.member_count,
        present_count: view.present_count,
        tournament: view.tournament.map(progress),
        members,
        unlisted,
    }
}

fn find(club: &Club, cx: &Context, MemberFilter { people, with_absent }: &MemberFilter) -> Vec<Member> {
    let (mut addresses, mut found) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
    for attendee in cx.subscribers.values() {
        addresses.entry(attendee.player).or_default().insert(Some(attendee.address));
    }
    for row in club.members().into_iter().filter(|row| row.present || *with_absent) {
        let theirs = addresses.remove(&row.player).unwrap_or_else(|| [None].into());
        for address in theirs.into_iter().filter(|&address| people.includes(row.player, &row.name, address)) {
            found.push(Member { club: cx.id, row: row.clone(), address });
        }
    }
    found
}
