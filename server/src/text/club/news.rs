//! What has changed between two of a club's frames, as far as it is worth a reader's attention.

use cardroom_protocol::{
    ClubCommand, ClubFrame, Recovery, Role, TournamentPhase, TournamentView, YourStatus, same_name,
};

use super::{Told, is_organiser, members, rankings, tournament};
use crate::text::counted;

const RANKING_ROWS: usize = 10;
const SEASON_ROWS: usize = 5;
/// With more tables than this still playing, they are counted again only once half of them have finished.
const FEW_TABLES: u32 = 3;

pub(super) fn since(before: &ClubFrame, now: &ClubFrame, told: &mut Told) -> Vec<String> {
    let mut lines = members::own_news(&before.you.member, &now.you.member, told.name.as_ref());
    // Someone who has a stage to play hears only of that.
    if now.you.status != YourStatus::Playing {
        lines.extend(members::news(&before.view, now, &mut told.present));
        lines.extend(new_tables(before, now));
    }
    let (was, view) = (&before.view, &now.view);
    lines.extend((was.name != view.name).then(|| format!("The club is now called \"{}\".", view.name)));
    lines.extend((was.locked != view.locked).then(|| lock(view.locked)));
    let season = view.season_info.number;
    if was.season_info.number != season {
        lines.push(format!("Season {season} begins. For the last one: season {}", season - 1));
    }
    lines.extend(view.tournament.iter().flat_map(|it| of_tournament(before, now, it, told)));
    lines.extend(call(before, now));
    lines
}

/// Every command gets at least a line, even one that changed nothing.
pub(super) fn answer(
    command: &ClubCommand,
    before: &ClubFrame,
    now: &ClubFrame,
    told: &mut Told,
) -> Vec<String> {
    use ClubCommand::*;
    let mut lines = since(before, now, told);
    let named = |typed: &str| {
        let known = [before, now].into_iter().flat_map(|frame| &frame.view.members);
        let mut known =
            known.filter(|it| same_name(it.name.as_str(), typed) || it.player.to_string() == typed);
        known.next().map_or(typed.into(), |it| it.name.to_string())
    };
    match command {
        SetRole { member, role: Role::Member } => lines.push(format!("{} is a plain member.", named(member))),
        SetRole { member, .. } => lines.push(format!("{} is an organiser.", named(member))),
        RemoveMember { member } => {
            lines.push(format!("{0} is removed. To undo that: club readmit {0}", named(member)))
        }
        ReadmitMember { member } => lines.push(format!("{} can come back.", named(member))),
        RecoverMember { .. } => lines.extend(now.recovery.iter().flat_map(|it| recovery(now, it))),
        UnlistClubTable { .. } => lines.push("That table is off the club's list. Play there goes on.".into()),
        Call { .. } => lines.push("Everyone who is here is called.".into()),
        Enter { seed: Some(_), .. } => {
            lines.push("Your seed goes into each duplicate stage that is yet to open.".into())
        }
        OpenClubTable { .. } => {
            let how = if is_organiser(now) { " To bring everyone: call" } else { "" };
            lines.push(format!("Your table is open to the club.{how}"));
        }
        _ if !lines.is_empty() => {}
        RenameMember { member, .. } => lines.push(format!("{} is renamed.", named(member))),
        NameClub { .. } => lines.push(format!("The club is called \"{}\".", now.view.name)),
        LockClub { locked } => lines.push(lock(*locked)),
        // The stage itself was told of while its tables were being opened.
        StartTournament {} => lines.push("You have started it.".into()),
        EndStage {} => lines.push("The stage is ending, and will be ranked as it stands.".into()),
        Enter { .. } if now.you.status == YourStatus::Idle => lines.push(match now.you.member.playing {
            true => "You will play in the next tournament.".into(),
            false => "You will sit the next tournament out. To play after all: enter".into(),
        }),
        _ => {
            lines.extend(now.view.tournament.iter().flat_map(|it| tournament::heading(now, it)));
            lines.extend(tournament::outlook(now));
        }
    }
    lines
}

fn recovery(frame: &ClubFrame, Recovery { member, code, seconds, url }: &Recovery) -> [String; 2] {
    [
        format!(
            "On the new device, {} opens {url} or types: club join {} {code}",
            member.name, frame.view.club
        ),
        format!(
            "The code works once, within {} hours. Whoever uses it takes over that membership.",
            seconds / 3600
        ),
    ]
}

fn lock(is_locked: bool) -> String {
    if is_locked { "The club is locked to newcomers." } else { "The club is open to newcomers." }.into()
}

fn new_tables(before: &ClubFrame, now: &ClubFrame) -> Vec<String> {
    let others = now.view.tables.iter().filter(|it| it.opened_by.player != now.you.member.player);
    let new = others.filter(|it| {
        members::is_small(&now.view) && before.view.tables.iter().all(|was| was.table != it.table)
    });
    new.map(|it| {
        format!("{} opens a table of {}. To sit there: join {}", it.opened_by.name, it.preset, it.table)
    })
    .collect()
}

/// To a table that is neither a stage's nor one that the reader has just opened.
fn call(before: &ClubFrame, now: &ClubFrame) -> Option<String> {
    let table = now.you.table.filter(|_| now.you.table_since != before.you.table_since)?;
    let listed = now.view.tables.iter().find(|it| it.table == table)?;
    (listed.opened_by.player != now.you.member.player)
        .then(|| format!("An organiser calls everyone to {table}."))
}

fn of_tournament(before: &ClubFrame, now: &ClubFrame, it: &TournamentView, told: &mut Told) -> Vec<String> {
    use TournamentPhase::{Break, Open, Over, Playing};
    let mut lines = Vec::new();
    // Frames are dropped when they come faster than they are sent, so any phase can follow any other.
    let held = now.view.tournaments_held;
    if held > before.view.tournaments_held && (it.number != held || it.cancelled) {
        lines.push(format!("Tournament {held} is over. For its ranking: results {held}"));
    }
    let was = before.view.tournament.as_ref().filter(|was| was.number == it.number);
    let Some(was) = was.filter(|was| (was.phase, was.stage) == (it.phase, it.stage)) else {
        (told.tables_left, told.live_rank) = (it.tables_left, None);
        lines.extend(match it.phase {
            Open => [tournament::plan(it), tournament::outlook(now)].concat(),
            Playing => stage_begins(was.is_some_and(|was| was.phase == Break), now, it),
            Break => stage_ends(now, it),
            Over => ends(now, it),
        });
        return lines;
    };
    if it.phase == Open && tournament::plan(was) != tournament::plan(it) {
        return [lines, tournament::plan(it), tournament::outlook(now)].concat();
    }
    if it.phase == Open && was.bots != it.bots {
        lines.push(format!("The tournament has {}.", tournament::field(it)));
    }
    let is_waiting = it.phase == Playing && now.you.status != YourStatus::Playing;
    if it.phase != Over && before.you.status != now.you.status {
        told.tables_left = it.tables_left;
        lines.extend(tournament::standing(now, it));
        lines.extend(tournament::waiting(now));
    } else if is_waiting
        && (1..told.tables_left).contains(&it.tables_left)
        && it.tables_left <= FEW_TABLES.max(told.tables_left / 2)
    {
        told.tables_left = it.tables_left;
        lines.push(tournament::awaited(now, it));
    }
    match (was.paused, it.paused) {
        (false, true) => {
            lines.push("An organiser pauses the tournament's clocks. Moves can still be made.".into());
            lines.extend(tournament::orders(now));
        }
        (true, false) => {
            lines.push("The tournament's clocks run again.".into());
            lines.extend((it.phase == Break).then(|| tournament::awaited(now, it)));
        }
        _ => {}
    }
    lines
}

fn stage_begins(has_seen_break: bool, now: &ClubFrame, it: &TournamentView) -> Vec<String> {
    let mut lines = Vec::new();
    if it.stage > 1 && !has_seen_break {
        lines.push(format!("--- Stage {} of {} is over ---", it.stage - 1, it.stages));
        lines.extend(rankings::settled(now, it, RANKING_ROWS));
    }
    let (game, tables) = (tournament::game_of(it, it.stage), counted(it.tables.into(), "table"));
    lines.push(format!("--- Stage {} of {}: {game}, at {tables} ---", it.stage, it.stages));
    if now.you.status != YourStatus::Playing {
        lines.extend(tournament::waiting(now));
    }
    lines.extend(tournament::orders(now).filter(|_| it.stage == 1));
    lines
}

fn stage_ends(now: &ClubFrame, it: &TournamentView) -> Vec<String> {
    let mut lines = vec![format!("--- Stage {} of {} is over ---", it.stage, it.stages)];
    lines.extend(rankings::tournament(now, it, RANKING_ROWS));
    lines.extend((it.entrants as usize > RANKING_ROWS).then(|| "For everyone: club".into()));
    lines.extend(tournament::stage_result(now, it));
    lines.extend(tournament::outlook(now));
    lines
}

fn ends(now: &ClubFrame, it: &TournamentView) -> Vec<String> {
    if it.cancelled {
        return tournament::heading(now, it).into_iter().chain(tournament::orders(now)).collect();
    }
    let winners = rankings::winners(&it.ranking, Some(now.you.member.player));
    let mut lines = vec![format!("--- {} is over --- {winners}", tournament::subject(it))];
    lines.extend(rankings::tournament(now, it, RANKING_ROWS));
    lines.extend(tournament::standing(now, it));
    lines.extend(rankings::season(now, SEASON_ROWS));
    lines.push("For all of either, and to download it: results, or season".into());
    lines.extend(tournament::orders(now));
    lines
}
