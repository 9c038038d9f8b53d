//! What a club does with each input. A handler refuses before it changes anything, or records facts in the step.

pub(super) mod entry;
pub(super) mod moderation;
pub(super) mod organising;
pub(super) mod stages;
pub(super) mod tables;

use cardroom_protocol::{ClubCommand, Code, Departure, PlayerId, Refusal, Role, Style, TableName};

use super::{ClubState, Fact, MemberNumber, Step};

type Result<T = ()> = std::result::Result<T, Refusal>;

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Refusal::not_allowed(why))
}

pub(super) fn member(club: &ClubState, player: PlayerId) -> Result<MemberNumber> {
    let found = club.members.number_of(player).filter(|&it| club.members.get(it).is_active());
    found.ok_or_else(|| Refusal::new(Code::NoTable, "You are no longer in this club."))
}

/// Completes "Only an organiser can …". None for what any member may do.
fn organisers_purpose(command: &ClubCommand) -> Option<&'static str> {
    use ClubCommand::*;
    Some(match command {
        NameClub { .. } => "name the club",
        LockClub { .. } => "lock or unlock the club",
        RemoveMember { .. } => "remove a member",
        ReadmitMember { .. } => "let a member back",
        RenameMember { .. } => "rename a member",
        RecoverMember { .. } => "give a member a code",
        Call { .. } => "call everyone to a table",
        CreateTournament { .. } => "set up a tournament",
        AddEntrantBot { .. } | RemoveEntrantBot {} => "add or remove a bot",
        StartTournament {} => "start the tournament or end a break",
        PauseTournament { .. } => "pause the tournament or let it go on",
        EndStage {} => "end a stage",
        CancelTournament {} => "cancel the tournament",
        NewSeason {} => "start a new season",
        _ => return None,
    })
}

pub(super) fn command(step: &mut Step, player: PlayerId, command: ClubCommand) -> Result {
    let by = member(step.club(), player)?;
    if let Some(purpose) = organisers_purpose(&command)
        && step.club().members.get(by).role == Role::Member
    {
        return refuse(format!("Only an organiser can {purpose}."));
    }
    match command {
        ClubCommand::NameClub { name } => {
            let name = TableName::of("club", &name)?;
            step.change.name = Some(name.clone());
            step.record(Fact::Named(name));
        }
        ClubCommand::LockClub { locked } => step.record(Fact::Locked(locked)),
        ClubCommand::LeaveClub { .. } => entry::leave_for_good(step, by)?,
        ClubCommand::SetRole { member, role } => moderation::set_role(step, by, &member, role)?,
        ClubCommand::RemoveMember { member } => moderation::remove(step, by, &member)?,
        ClubCommand::ReadmitMember { member } => moderation::readmit(step, &member)?,
        ClubCommand::RenameMember { member, name } => moderation::rename(step, by, &member, &name)?,
        ClubCommand::RecoverMember { member } => moderation::give_code(step, by, &member)?,
        ClubCommand::UnlistClubTable { table } => tables::unlist(step, by, table.parse()?)?,
        ClubCommand::Call { table } => tables::call(step, table.map(|it| it.parse()).transpose()?)?,
        command @ ClubCommand::CreateTournament { .. } => organising::create(step, command)?,
        ClubCommand::Enter { playing, seed, always } => organising::enter(step, by, playing, always, seed)?,
        ClubCommand::AddEntrantBot { style } => organising::add_bot(step, style.unwrap_or(Style::Basic))?,
        ClubCommand::RemoveEntrantBot {} => organising::remove_bot(step)?,
        ClubCommand::StartTournament {} => organising::start(step)?,
        ClubCommand::PauseTournament { paused } => organising::pause(step, paused)?,
        ClubCommand::EndStage {} => organising::end_stage(step)?,
        ClubCommand::CancelTournament {} => organising::cancel(step)?,
        ClubCommand::NewSeason {} => organising::new_season(step)?,
        _ => return refuse("That command changes nothing in a club."),
    }
    Ok(())
}

pub(super) fn close(step: &mut Step, is_closed: bool) {
    if is_closed {
        let _ = organising::cancel(step);
        for member in Vec::from_iter(step.live.presence.iter()) {
            entry::send_away(step, member, Departure::Closed);
        }
    }
    step.record(Fact::Closed(is_closed));
}
