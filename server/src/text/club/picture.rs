//! A club as it is: in brief for someone who arrives, and whole for someone who looks.

use cardroom_protocol::{ClubFrame, ClubTable, ClubView, Role, TournamentPhase};

use super::{is_organiser, members, rankings, tournament};
use crate::text::{counted, headed, listed};

pub(super) fn arrival(frame: &ClubFrame) -> Vec<String> {
    let ClubFrame { view, you, .. } = frame;
    let role = match you.member.role {
        Role::Owner => ", its owner",
        Role::Organiser => ", an organiser",
        Role::Member => "",
    };
    let mut lines = vec![format!(
        "You are in the club \"{}\" ({}) as {}{role}. Type club to look, or club say TEXT to chat.",
        view.name, view.club, you.member.name
    )];
    lines.extend(you.member.name.is_guest().then(|| {
        "Type name NAME so that the others know you, or resume TOKEN if you have been here before.".into()
    }));
    lines.extend(invite(frame));
    lines.extend(members::company(frame));
    lines.extend(tables(view));
    lines.extend(view.tournament.iter().flat_map(|it| tournament::heading(frame, it)));
    lines.extend(tournament::outlook(frame));
    lines
}

pub(super) fn whole(frame: &ClubFrame) -> Vec<String> {
    let ClubFrame { view, you, .. } = frame;
    let (size, lock) =
        (counted(view.member_count.into(), "member"), if view.locked { " It is locked." } else { "" });
    let mut lines = vec![format!(
        "The club \"{}\" ({}) has {size}, with {} here.{lock}",
        view.name, view.club, view.present_count
    )];
    lines.extend(invite(frame));
    lines.extend(members::roll(view));
    if is_organiser(frame) && !you.removed.is_empty() {
        let names = listed(you.removed.iter().map(|it| &it.name), "and");
        lines.push(format!("Removed: {names}. To let one back: club readmit NAME"));
    }
    lines.extend(tables(view));
    lines.extend(rankings::season(frame, usize::MAX));
    if let Some(it) = &view.tournament {
        lines.extend(tournament::heading(frame, it));
        lines.extend(rankings::tournament(frame, it, usize::MAX));
        let next = it.commits.get(it.stage as usize).filter(|_| it.phase != TournamentPhase::Over);
        lines.extend(next.map(|commit| {
            format!("The commit of stage {} is {commit}. To add to its seed: enter seed WORD", it.stage + 1)
        }));
    }
    lines.extend(more(view));
    lines.extend(tournament::outlook(frame));
    lines
}

pub(super) fn further_page(frame: &ClubFrame) -> Vec<String> {
    let view = &frame.view;
    let mut lines = members::roll(view);
    lines.extend(rankings::season(frame, usize::MAX));
    if let Some(it) = view.tournament.as_ref().filter(|it| !it.ranking.is_empty()) {
        lines.push(format!("{}:", tournament::title(it.number, it.name.as_ref())));
        lines.extend(rankings::tournament(frame, it, usize::MAX));
    }
    if lines.is_empty() {
        lines.push(format!("The club's lists have no more than {}.", counted(view.after.into(), "row")));
    }
    lines.extend(more(view));
    lines
}

fn more(view: &ClubView) -> Option<String> {
    view.next.map(|next| format!("For more: club more {next}"))
}

fn invite(frame: &ClubFrame) -> Option<String> {
    (!frame.invite.is_empty())
        .then(|| format!("Invite friends: {} (type invite for a QR code)", frame.invite))
}

fn tables(view: &ClubView) -> Vec<String> {
    let row = |it: &ClubTable| {
        let name = it.name.as_ref().map(|name| format!("\"{name}\"")).unwrap_or_default();
        [it.table.to_string(), name, it.preset.clone(), format!("opened by {}", it.opened_by.name)]
    };
    let heading = || "The club's tables, to join or watch:".into();
    if view.tables.is_empty() { Vec::new() } else { headed(heading(), view.tables.iter().map(row)) }
}
