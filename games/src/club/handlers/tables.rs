//! A club's ordinary tables: listing them, and calling members to one.

use std::time::Duration;

use cardroom_protocol::{Code, Listing, PlayerId, Refusal, Role, TableCode};

use super::{Result, member, refuse};
use crate::club::{Call, ClubState, Fact, ListedTable, MemberNumber, Step, Urgency};

const MOST_LISTED: usize = 10;
const CALL_LASTS: Duration = Duration::from_secs(60 * 60);

pub(in crate::club) fn list(
    step: &mut Step,
    player: PlayerId,
    Listing { table: code, name, game, preset, .. }: Listing,
) -> Result {
    // A name could say what its giver may not.
    let name = name.filter(|_| !step.club().has_secrets());
    let (tables, opener) = (&step.club().tables, member(step.club(), player)?);
    if tables.len() == MOST_LISTED {
        // The opener's own goes first, so that one member cannot push out everyone else's.
        let oldest = tables.iter().find(|it| it.opener == opener).unwrap_or(&tables[0]);
        step.record(Fact::Unlisted(oldest.code));
    }
    step.record(Fact::Listed(ListedTable { code, name, game, preset, opener }));
    send(step, code, vec![opener]);
    step.show_to(opener);
    Ok(())
}

fn send(step: &mut Step, table: TableCode, members: Vec<MemberNumber>) {
    let call = Call { table, seq: step.club().seq + 1, until: step.wall_time + CALL_LASTS };
    step.record(Fact::Called(call, members));
}

/// With None, the latest.
fn listed(club: &ClubState, code: Option<TableCode>) -> Result<&ListedTable> {
    club.tables.iter().rfind(|it| code.is_none_or(|code| it.code == code)).ok_or_else(|| {
        let why = code.map_or("The club has no table. Open one first.".into(), |code| {
            format!("{code} is not one of the club's tables.")
        });
        Refusal::new(Code::NoTable, why)
    })
}

pub(super) fn unlist(step: &mut Step, by: MemberNumber, code: TableCode) -> Result {
    let club = step.club();
    if listed(club, Some(code))?.opener != by && club.members.get(by).role == Role::Member {
        return refuse("Only an organiser, or whoever opened it, can take a table off the list.");
    }
    step.record(Fact::Unlisted(code));
    Ok(())
}

pub(super) fn call(step: &mut Step, code: Option<TableCode>) -> Result {
    let code = listed(step.club(), code)?.code;
    if step.club().in_play().is_some() {
        return refuse("A stage is in play. Call everyone once it has ended.");
    }
    send(step, code, Vec::from_iter(step.live.presence.iter()));
    step.show(Urgency::Now);
    Ok(())
}
