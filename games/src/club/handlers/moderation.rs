//! What organisers can do about a member. None has power over an equal, or one could take the owner's place.

use std::time::Duration;

use cardroom_protocol::{Departure, LinkCode, Refusal, Role};

use super::{Result, entry, refuse};
use crate::club::Membership::{Active, Left, Removed};
use crate::club::facts::MemberFact;
use crate::club::{ClubState, MemberNumber, Membership, RecoveryCode, Step};
use crate::table::find;

pub(in crate::club) const RECOVERY_LASTS: Duration = Duration::from_secs(24 * 60 * 60);

fn named(club: &ClubState, typed: &str, among: &[Membership]) -> Result<MemberNumber> {
    let those = club.members.iter().filter(|(_, it)| among.contains(&it.membership));
    let nobody = if among.contains(&Active) { "No member" } else { "Nobody who was removed" };
    let person = find(those.map(|(_, it)| (it.player, &it.name)), typed, nobody)?;
    Ok(club.members.number_of(person.player).expect("they were just found"))
}

/// Someone whose role is below that of `by`.
fn subordinate(
    club: &ClubState,
    by: MemberNumber,
    number: MemberNumber,
    purpose: &str,
) -> Result<MemberNumber> {
    match club.members.get(number).role {
        _ if number == by => refuse(format!("You cannot {purpose} yourself.")),
        Role::Owner => refuse(format!("Nobody can {purpose} the owner.")),
        role if role >= club.members.get(by).role => {
            refuse(format!("Only the owner can {purpose} an organiser."))
        }
        _ => Ok(number),
    }
}

pub(super) fn set_role(step: &mut Step, by: MemberNumber, typed: &str, role: Role) -> Result {
    if step.club().members.get(by).role != Role::Owner {
        return refuse("Only the owner can choose the organisers.");
    }
    if role == Role::Owner {
        return Err(Refusal::bad_value("A club has one owner, so role takes organiser or member."));
    }
    let number = subordinate(step.club(), by, named(step.club(), typed, &[Active])?, "change the role of")?;
    step.amend(number, MemberFact::Role(role));

    step.show_to(number);
    Ok(())
}

pub(super) fn remove(step: &mut Step, by: MemberNumber, typed: &str) -> Result {
    let number = subordinate(step.club(), by, named(step.club(), typed, &[Active, Left])?, "remove")?;
    entry::set_membership(step, number, Removed);
    entry::send_away(step, number, Departure::Kicked);
    Ok(())
}

pub(super) fn readmit(step: &mut Step, typed: &str) -> Result {
    let number = named(step.club(), typed, &[Removed])?;
    entry::require_room(step.club())?;
    entry::set_membership(step, number, Active);
    Ok(())
}

pub(super) fn rename(step: &mut Step, by: MemberNumber, typed: &str, name: &str) -> Result {
    let club = step.club();
    // A name stays in the results, so that of someone who has gone can be changed too.
    let number = named(club, typed, &[Active, Left, Removed])?;
    if number != by {
        subordinate(club, by, number, "rename")?;
    }
    let name = club.members.unique_name(number, &name.parse()?);
    step.amend(number, MemberFact::Renamed { name, is_fixed: true });
    step.show_to(number);
    Ok(())
}

pub(super) fn give_code(step: &mut Step, by: MemberNumber, typed: &str) -> Result {
    let number = subordinate(step.club(), by, named(step.club(), typed, &[Active])?, "make a code for")?;
    if step.club().has_secrets() && step.club().under_way().is_some_and(|it| it.entrant_of(by).is_some()) {
        return refuse(
            "You are playing, and a code would open a rival's seat to you. Make it once this stage has ended.",
        );
    }
    let code: LinkCode =
        step.secret().letters("recovery", LinkCode::LENGTH).parse().expect("it is letters and digits");
    let stored = RecoveryCode { hash: entry::hash(&code), maker: by, until: step.wall_time + RECOVERY_LASTS };
    step.amend(number, MemberFact::Recovery(Some(stored)));
    step.change.recovery = Some((step.club().members.get(number).person(), code));
    Ok(())
}
