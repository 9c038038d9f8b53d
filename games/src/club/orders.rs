//! What a club wants of its tournament's tables: which to open, and how each is to go on.

use cardroom_protocol::{Person, Scoring, TableCode};

use super::step::Live;
use super::{
    ClubState, Entrant, EntrantNumber, Layout, PlannedGame, SeatedTable, Stage, Tournament, Who, seating,
};
use crate::Moment;
use crate::fair::{DuplicateDeal, ServerSeed};
use crate::table::{Direction, Occupant, Sitter, StageTable, Table, TableOrder, Terms};

/// None unless the tables of a stage are open.
pub(super) fn direction(club: &ClubState, live: &Live, now: Moment) -> Option<Direction> {
    let (tournament, stage) = club.in_play().filter(|(_, stage)| stage.open_from.is_some())?;
    let awaits_nobody =
        |table: &SeatedTable| live.reports.get(&table.code).is_some_and(|it| !it.awaits_anyone);
    // Until then a table whose players have gone stands still, so that they lose nothing if they come back in time.
    let is_held_up = || {
        !live.presence.is_empty() && !live.presence.awaits_all(now) && stage.unfinished().all(awaits_nobody)
    };
    Some(match stage.unfinished().next() {
        None => Direction::Release,
        _ if stage.is_ending => Direction::End,
        _ if tournament.is_paused => Direction::Pause,
        _ if is_held_up() => Direction::PlayOut,
        _ => Direction::Play,
    })
}

/// One for each table that the club is waiting for.
pub(super) fn all(club: &ClubState, live: &Live, now: Moment) -> Vec<(TableCode, TableOrder)> {
    let release =
        |&code| (code, TableOrder { direction: Direction::Release, occupants: Vec::new(), gone: Vec::new() });
    let mut orders =
        Vec::from_iter(club.abandoned.iter().filter(|code| !live.ended.contains(code)).map(release));
    if let Some(((tournament, stage), direction)) = club.in_play().zip(direction(club, live, now)) {
        let is_awaited = |table: &&SeatedTable| match direction {
            Direction::Release => !live.reports.get(&table.code).is_some_and(|it| it.is_released),
            _ => table.result.is_none(),
        };
        let order = |table: &SeatedTable| {
            let gone = table
                .entrants
                .iter()
                .zip(0..)
                .filter(|&(&it, _)| has_gone(club, live, tournament.entrant(it), now));
            let (occupants, gone) =
                (occupants(club, tournament, stage, table), gone.map(|(_, seat)| seat).collect());
            (table.code, TableOrder { direction, occupants, gone })
        };
        orders.extend(stage.tables.iter().filter(is_awaited).map(order));
    }
    orders
}

/// Whether no table need wait for them to come.
pub(super) fn has_gone(club: &ClubState, live: &Live, entrant: &Entrant, now: Moment) -> bool {
    let is_missed = |member| live.presence.is_empty() || live.presence.awaits(member, now);
    entrant.member().is_some_and(|member| !club.members.get(member).plays() || !is_missed(member))
}

fn occupants(club: &ClubState, tournament: &Tournament, stage: &Stage, table: &SeatedTable) -> Vec<Occupant> {
    let occupant = |(&entrant, seat)| {
        let member = club.members.get(tournament.entrant(entrant).member()?);
        let (player, is_barred) = (member.player, member.is_barred());
        (member.changed_at > stage.decided_at).then(|| Occupant {
            seat,
            player,
            name: member.name.clone(),
            is_barred,
        })
    };
    table.entrants.iter().zip(0..).filter_map(occupant).collect()
}

/// The tables of the stage in play that are wanted.
pub(super) fn stage_tables(club: &ClubState, is_wanted: impl Fn(TableCode) -> bool) -> Vec<StageTable> {
    let Some((tournament, stage)) = club.in_play() else { return Vec::new() };
    let stages = count_stages(tournament);
    let sitter = |&number: &EntrantNumber| {
        let entrant = tournament.entrant(number);
        let (Person { player, name }, is_expected) =
            (club.person(entrant), !stage.unexpected.contains(&number));
        Sitter {
            player,
            name,
            bot: if let Who::Bot(bot) = &entrant.who { Some(bot.style) } else { None },
            is_expected,
        }
    };
    let deal = |&(secret, _): &(_, _)| DuplicateDeal { secret, seeds: stage.seeds.clone() };
    let table = |(table, number): (&SeatedTable, u32)| {
        let terms = Terms {
            club: club.code,
            stage: tournament.stage,
            stages,
            number,
            is_graded: tournament.plan.score == Scoring::Skill,
            duplicate: tournament.deals.get(tournament.stage as usize - 1).map(deal),
            restore: stage.restore,
        };
        stage_table(table.code, tournament.game(), terms, table.entrants.iter().map(sitter).collect())
    };
    stage.tables.iter().zip(1..).filter(|(table, _)| is_wanted(table.code)).map(table).collect()
}

fn stage_table(code: TableCode, game: &PlannedGame, terms: Terms, sitters: Vec<Sitter>) -> StageTable {
    let mut rules = game.rules.clone();
    if game.layout != Layout::Pairs {
        rules.insert("seats".into(), sitters.len().max(1).into());
    }
    StageTable { code, preset: game.preset.clone(), rules, terms, sitters }
}

/// What every table of a duplicate stage with this seed will show before its first round.
pub(super) fn first_commit(club: &ClubState, game: &PlannedGame, secret: ServerSeed) -> String {
    let duplicate = Some(DuplicateDeal { secret, seeds: Vec::new() });
    let terms =
        Terms { club: club.code, stage: 0, stages: 0, number: 0, is_graded: false, duplicate, restore: None };
    let table =
        Table::open_for_stage(&stage_table(club.code, game, terms, Vec::new()), &mut Default::default);
    table.ok().and_then(|table| table.view().table().commit.clone()).expect("a plan's games were checked")
}

/// For a tournament that has started. In a knockout, as many as those who are still in will need.
pub(super) fn count_stages(tournament: &Tournament) -> u32 {
    let playing_on = || tournament.entrants.iter().filter(|it| tournament.seats_again(it)).count();
    match tournament.in_play() {
        _ if !tournament.plan.is_knockout() => tournament.plan.stages,
        Some(stage) => {
            let field =
                stage.tables.iter().map(|it| it.entrants.len()).sum::<usize>() + stage.bye.iter().count();
            seating::final_stage(tournament, tournament.stage, field)
        }
        None if tournament.is_under_way() => {
            seating::final_stage(tournament, tournament.stage + 1, playing_on())
        }
        None => tournament.stage,
    }
}
