//! A tournament from stage to stage: deciding on one, taking its tables' results, ranking it, and the end.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::TableCode;

use crate::club::facts::TournamentFact;
use crate::club::orders::has_gone;
use crate::club::scoring::{score_stage, standings};
use crate::club::season::Finish;
use crate::club::seating::{Seating, seat};
use crate::club::{
    Award, ClubState, EntrantNumber, Fact, Membership, Phase, Presence, SeatedTable, Stage, Step, Tournament,
    Urgency, Who, records,
};
use crate::fair::{Draws, MOST_SEEDS};
use crate::table::TableReport;

const HALF_POINTS_FOR_TAKING_PART: u32 = 2;

/// Those who would enter if a stage opened now.
pub(in crate::club) fn newcomers(club: &ClubState, tournament: &Tournament, presence: &Presence) -> Vec<Who> {
    let is_first = tournament.stage == 0;
    let is_new = |&member: &_| club.members.get(member).plays() && tournament.entrant_of(member).is_none();
    let members = presence.iter().filter(is_new).filter(|_| is_first || !tournament.plan.is_knockout());
    members
        .map(Who::Member)
        .chain(tournament.bots.iter().filter(|_| is_first).cloned().map(Who::Bot))
        .collect()
}

fn tournament<'a>(step: &'a Step) -> &'a Tournament {
    step.club().tournament.as_ref().expect("there is a tournament")
}

/// The entrants who play on, in the order of standing.
fn field(tournament: &Tournament) -> Vec<EntrantNumber> {
    let (places, all) =
        (standings(tournament, &BTreeMap::new()), 0..tournament.entrants.len() as EntrantNumber);
    let mut field = Vec::from_iter(all.filter(|&it| tournament.seats_again(tournament.entrant(it))));
    field.sort_by_key(|&it| places[it as usize].rank);
    field
}

/// Ends the tournament instead if too few are left.
pub(in crate::club) fn open_next(step: &mut Step) {
    let mut newcomers = newcomers(step.club(), tournament(step), &step.live.presence);
    if newcomers.len() + field(tournament(step)).len() < 2 {
        return finish(step);
    }
    step.change.starts_tournament = tournament(step).stage == 0;
    let mut lot = Draws::new(step.secret(), step.club().code, 0, &[]);
    (1..newcomers.len()).for_each(|last| newcomers.swap(last, lot.pick(last as u32 + 1) as usize));
    step.play(TournamentFact::Entered(newcomers));

    let (club, tournament) = (step.club(), tournament(step));
    let field = field(tournament);
    let Seating { tables, bye } = seat(tournament, &field);
    let table = |(entrants, number)| {
        let code = tournament.key.code(&format!("stage {} table {number}", tournament.stage + 1));
        SeatedTable { code, entrants, result: None }
    };
    let member = |entrant| tournament.entrant(entrant).member();
    let is_unexpected = |&entrant: &_| has_gone(club, step.live, tournament.entrant(entrant), step.now);
    let seeds = field.iter().filter_map(|&entrant| club.members.get(member(entrant)?).seed.clone());
    step.play(TournamentFact::StageDecided(Stage {
        tables: tables.into_iter().zip(1..).map(table).collect(),
        bye,
        unexpected: field.iter().copied().filter(is_unexpected).collect(),
        seeds: seeds.take(MOST_SEEDS).collect(),
        decided_at: club.seq + 1,
        restore: club.restore,
        open_from: None,
        is_ending: false,
        index: Default::default(),
    }));
}

pub(in crate::club) fn note_opened(step: &mut Step, first: TableCode) {
    if step.club().in_play().is_some_and(|(_, it)| it.open_from.is_none() && it.tables[0].code == first) {
        step.play(TournamentFact::StageOpened);
        step.show(Urgency::Now);
    }
}

/// A table's result is taken once, however often and however late it comes.
pub(in crate::club) fn take_report(step: &mut Step, report: TableReport) {
    let found = step
        .club()
        .in_play()
        .and_then(|(tournament, stage)| Some((tournament, stage, stage.find(report.table)?)));
    let Some((tournament, stage, at)) = found else {
        if report.is_released {
            note_ended(step, report.table);
        }
        return;
    };
    let (table, last) = (&stage.tables[at], step.live.reports.get(&report.table));
    if last.is_some_and(|last| *last == report || last.is_released)
        || (table.result.is_some() && !report.is_final)
    {
        return;
    }
    let is_news =
        last.is_none_or(|last| last.seats != report.seats || last.rounds_left != report.rounds_left);
    if report.is_final && table.result.is_none() {
        let members = Vec::from_iter(table.entrants.iter().filter_map(|&it| tournament.entrant(it).member()));
        // The last result is shown to everyone with the ranking that it leads to.
        if stage.unfinished().nth(1).is_some() {
            members.into_iter().for_each(|member| step.show_to(member));
        }
        step.play(TournamentFact::Result(at, report.seats.clone()));
    } else if is_news {
        step.has_reordered = true;
        step.show(Urgency::Soon);
    }
    step.live.reports.insert(report.table, report);
}

pub(in crate::club) fn note_ended(step: &mut Step, table: TableCode) {
    if step.club().abandoned.contains(&table) {
        step.live.ended.insert(table);
    }
    if !step.live.ended.is_empty() && step.live.ended.len() == step.club().abandoned.len() {
        step.live.ended.clear();
        step.record(Fact::AbandonedEnded);
    }
}

/// Does all that follows from an input without waiting for anyone.
pub(in crate::club) fn advance(step: &mut Step) {
    let mut has_ranked = false;
    if let Some((tournament, stage)) = step.club().in_play() {
        // Whoever is shown that a duplicate stage has ended must find its tables open to them.
        let is_released =
            |table: &SeatedTable| step.live.reports.get(&table.code).is_some_and(|it| it.is_released);
        if stage.unfinished().next().is_none()
            && (!tournament.plan.is_duplicate() || stage.tables.iter().all(is_released))
        {
            rank_stage(step);
            has_ranked = true;
        }
    }
    // With nobody there, a tournament waits: it holds nobody up, and an outage does not play it out.
    let in_break = step.club().under_way().filter(|it| matches!(it.phase, Phase::Break) && !it.is_paused);
    let seconds = in_break.and_then(|it| it.plan.break_seconds).filter(|_| !step.live.presence.is_empty());
    let ends =
        seconds.map(|seconds| step.live.break_ends.unwrap_or(step.now + Duration::from_secs(seconds.into())));
    step.live.break_ends = ends.filter(|&ends| step.now < ends);
    match ends {
        Some(ends) if ends <= step.now => open_next(step),
        _ if has_ranked => step.show(Urgency::Now),
        _ => {}
    }
}

fn rank_stage(step: &mut Step) {
    let (tournament, stage) = step.club().in_play().expect("a stage is in play");
    let placings = score_stage(tournament, stage, |table| table.result.as_deref().unwrap_or_default());
    let is_last = match tournament.plan.is_knockout() {
        true => placings.values().all(|it| !it.goes_on),
        false => tournament.stage == tournament.plan.stages,
    };
    step.play(TournamentFact::StageRanked(placings.into_iter().collect()));
    step.live.reports.clear();
    if is_last {
        finish(step);
    }
}

fn finish(step: &mut Step) {
    let (club, tournament) = (step.club(), tournament(step));
    let places = standings(tournament, &BTreeMap::new());
    let awards = tournament.entrants.iter().zip(places).filter_map(|(entrant, place)| {
        let member =
            entrant.member().filter(|&it| club.members.get(it).membership != Membership::Replaced)?;
        Some(Award {
            member,
            half_points: HALF_POINTS_FOR_TAKING_PART + place.half_points,
            has_won: place.rank == 1,
        })
    });
    let (name, entrants) = (tournament.name.clone(), tournament.entrants.len() as u32);
    let finish = Finish { tournament: tournament.number, name, ended_at: step.wall_time, entrants };
    let record = records::of_tournament(club, tournament, step.wall_time);
    step.record(Fact::Finished(finish, awards.collect()));
    step.change.records.extend([record, records::of_season(step.club())]);
    step.show(Urgency::Now);
}
