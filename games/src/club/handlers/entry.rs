//! Coming to a club, and going.

use std::cmp::Reverse;
use std::time::Duration;

use cardroom_protocol::{Code, Departure, LinkCode, Name, PlayerId, Refusal, Role, TableName};
use sha2::{Digest, Sha256};

use super::{Result, member, organising, refuse};
use crate::club::facts::MemberFact;
use crate::club::{Club, ClubState, Fact, Member, MemberNumber, Membership, Step, Urgency};

const MOST_MEMBERS: usize = 5000;
/// The page names a new club so, and its founder may have changed their name since.
const NAMED_AFTER_FOUNDER: &str = "’s game night";
/// With those who have left or were removed, whose results are kept.
const MOST_EVER: MemberNumber = 10_000;
const VISIT_STORED_EVERY: Duration = Duration::from_secs(60 * 60);

pub(in crate::club) fn join(step: &mut Step, player: PlayerId, name: Name, code: Option<LinkCode>) -> Result {
    let club = step.club();
    let known = club.members.number_of(player);
    let membership = known.map(|it| club.members.get(it).membership);
    if club.is_closed {
        return Err(Refusal::new(Code::NoTable, "The operator has closed this club."));
    }
    if membership == Some(Membership::Removed) {
        return refuse("An organiser removed you from this club. Ask one of them to let you back.");
    }
    let number = match (code, known) {
        (Some(code), _) => recover(step, player, known, &code)?,
        (None, Some(number)) if membership == Some(Membership::Active) => number,
        (None, _) if club.is_locked => return refuse("This club is locked. Ask an organiser to unlock it."),
        (None, Some(number)) => {
            require_room(club)?;
            set_membership(step, number, Membership::Active);
            number
        }
        (None, None) => admit(step, player, &name, Role::Member)?,
    };
    if step.wall_time.since(step.club().members.get(number).came_at) >= VISIT_STORED_EVERY {
        step.amend(number, MemberFact::Came(step.wall_time));
        step.change.memberships.insert(player, Some(step.wall_time));
    }
    follow_name(step, number, &name);
    arrive(step, number);
    Ok(())
}

pub(in crate::club) fn require_room(club: &ClubState) -> Result {
    let why = format!("This club is full: it has {MOST_MEMBERS} members.");
    (club.members.count_active() < MOST_MEMBERS).then_some(()).ok_or(Refusal::new(Code::TableFull, why))
}

pub(in crate::club) fn admit(
    step: &mut Step,
    player: PlayerId,
    name: &Name,
    role: Role,
) -> Result<MemberNumber> {
    let (members, number) = (&step.club().members, step.club().members.next_number());
    require_room(step.club())?;
    if number == MOST_EVER {
        return Err(Refusal::new(
            Code::TableFull,
            format!("This club is full: it has had {MOST_EVER} members."),
        ));
    }
    step.record(Fact::Joined(Box::new(Member::new(
        player,
        members.unique_name(number, name),
        role,
        step.wall_time,
    ))));
    step.change.memberships.insert(player, Some(step.wall_time));
    Ok(number)
}

fn arrive(step: &mut Step, number: MemberNumber) {
    if step.live.presence.is_empty() && step.club().under_way().is_some() {
        step.live.presence.await_all(step.now);
    }
    if !step.live.presence.has(number) {
        step.live.presence.arrive(number);
        step.show(Urgency::Soon);
    }
}

/// A name could say what its owner may not, so none changes during a stage with secrets.
pub(in crate::club) fn follow_name(step: &mut Step, number: MemberNumber, wanted: &Name) {
    let (club, own) = (step.club(), step.club().members.get(number));
    if own.name == *wanted || own.has_fixed_name || wanted.is_guest() || club.has_secrets() {
        return;
    }
    let name = club.members.unique_name(number, wanted);
    if name != own.name {
        step.amend(number, MemberFact::Renamed { name, is_fixed: false });
    }
}

pub(in crate::club) fn hash(code: &LinkCode) -> String {
    hex::encode(Sha256::digest(code.as_str()))
}

/// `known` is a membership that this player has already, as when they opened the link before they had the code.
fn recover(
    step: &mut Step,
    player: PlayerId,
    known: Option<MemberNumber>,
    code: &LinkCode,
) -> Result<MemberNumber> {
    let (club, hash) = (step.club(), hash(code));
    let is_its_member = |(_, member): &(_, &Member)| {
        member.recovery.as_ref().is_some_and(|it| {
            it.hash == hash && step.wall_time < it.until && club.members.get(it.maker).role > member.role
        })
    };
    let why = "That code is wrong, used or too old. Ask an organiser for a new one.";
    let (number, _) = club.members.iter().find(is_its_member).ok_or(Refusal::new(Code::BadToken, why))?;
    if let Some(newer) = known.filter(|&known| known != number) {
        let own = club.members.get(newer);
        if own.role != Role::Member || own.has_results {
            let name = &own.name;
            return refuse(format!(
                "You are in this club as {name}, with a role or with points of your own, which that code would take from you. Use it as a new player."
            ));
        }
        if club.has_secrets() && club.under_way().is_some_and(|it| it.entrant_of(newer).is_some()) {
            return refuse(
                "You have a seat of your own in this stage, so use that code once the stage has ended.",
            );
        }
        // Its connections go on as the older member's.
        step.live.presence.forget(newer);
        step.amend(newer, MemberFact::Membership(Membership::Replaced));
        // Nothing would lead from its player to that name, if they asked to be forgotten.
        step.amend(newer, MemberFact::Renamed { name: Name::guest(), is_fixed: true });
        let nobody = step.new_id();
        step.amend(newer, MemberFact::GivenTo(nobody));
    }
    step.amend(number, MemberFact::Recovery(None));
    if known != Some(number) {
        send_away(step, number, Departure::Kicked);
        step.change.memberships.insert(step.club().members.get(number).player, None);
        step.change.memberships.insert(player, Some(step.wall_time));
        step.amend(number, MemberFact::GivenTo(player));
        // The new device's own name is likely a second-best, such as `Ada 2`.
        let name = step.club().members.get(number).name.clone();
        step.amend(number, MemberFact::Renamed { name, is_fixed: true });
        step.show_to(number);
    }
    Ok(number)
}

pub(in crate::club) fn set_membership(step: &mut Step, number: MemberNumber, membership: Membership) {
    let (member, is_active) = (step.club().members.get(number).clone(), membership == Membership::Active);
    step.amend(number, MemberFact::Membership(membership));
    step.change.memberships.insert(member.player, is_active.then_some(member.came_at));
    if !is_active {
        step.amend(number, MemberFact::Role(Role::Member));
        step.amend(number, MemberFact::Recovery(None));
    }
}

pub(in crate::club) fn send_away(step: &mut Step, number: MemberNumber, why: Departure) {
    step.live.presence.forget(number);
    step.change.sent_away.push((step.club().members.get(number).player, why));
}

pub(in crate::club) fn leave_for_good(step: &mut Step, number: MemberNumber) -> Result {
    if step.club().members.get(number).role == Role::Owner {
        return refuse("A club's owner cannot leave it for good.");
    }
    set_membership(step, number, Membership::Left);
    send_away(step, number, Departure::Left);
    Ok(())
}

/// An owner's place goes to the organiser who joined first, or else to the member who did.
pub(in crate::club) fn forget(step: &mut Step, player: PlayerId) {
    let ClubState { members, name: club_name, .. } = step.club();
    let Some(number) = members.number_of(player) else { return };
    let Member { role, membership, ref name, .. } = *members.get(number);
    let heirs = members.iter().filter(|&(heir, it)| role == Role::Owner && heir != number && it.is_active());
    let heir = heirs.min_by_key(|(_, it)| Reverse(it.role)).map(|(heir, _)| heir);
    let is_named_after =
        [name.as_str(), NAMED_AFTER_FOUNDER].iter().any(|it| club_name.as_str().contains(it));
    if role == Role::Owner && is_named_after {
        let name = TableName::of("club", Club::UNNAMED).expect("it is a name");
        step.change.name = Some(name.clone());
        step.record(Fact::Named(name));
    }
    step.amend(number, MemberFact::Renamed { name: Name::forgotten(), is_fixed: true });
    if membership == Membership::Active {
        set_membership(step, number, Membership::Left);
        send_away(step, number, Departure::Left);
    }
    if let Some(heir) = heir {
        step.amend(heir, MemberFact::Role(Role::Owner));
        step.show_to(heir);
    }
}

pub(in crate::club) fn disconnect(step: &mut Step, player: PlayerId, is_chosen: bool) {
    let Ok(number) = member(step.club(), player) else { return };
    if is_chosen {
        step.live.presence.forget(number)
    } else {
        step.live.presence.disconnect(number, step.now)
    }
    step.show(Urgency::Soon);
}

pub(in crate::club) fn reconnect(step: &mut Step, player: PlayerId) {
    match member(step.club(), player) {
        _ if step.club().is_closed => step.change.sent_away.push((player, Departure::Closed)),
        Ok(number) => arrive(step, number),
        Err(_) => step.change.sent_away.push((player, Departure::Kicked)),
    }
}

pub(in crate::club) fn take_attendance(step: &mut Step, connected: Vec<PlayerId>, restore: Option<u64>) {
    connected.into_iter().for_each(|player| reconnect(step, player));
    if let Some(id) = restore.filter(|_| restore != step.club().restore) {
        step.record(Fact::Restored(id, step.wall_time));
        organising::commit_to_deals(step);
    }
}
