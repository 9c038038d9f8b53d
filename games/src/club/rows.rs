//! An entrant's row of a ranking.

use cardroom_protocol::{Person, RankingRow, StagePlacing};

use super::season::points;
use super::{Entrant, Placing, Who};
use crate::table::Skill;

/// Over the stages that have ended.
pub(super) fn ranking_row(entrant: &Entrant, Person { player, name }: Person, rank: u32) -> RankingRow {
    RankingRow {
        player,
        name,
        bot: if let Who::Bot(bot) = &entrant.who { Some(bot.style) } else { None },
        rank,
        points: points(entrant.half_points()),
        net: entrant.net(),
        skill: entrant.placings.iter().filter_map(|it| it.skill).reduce(|sum, it| sum + it).map(Skill::view),
        knocked_out: false,
        live_rank: None,
        live_points: None,
        stage: entrant.placings.last().map(stage_placing),
        stages: Vec::new(),
    }
}

pub(super) fn stage_placing(
    &Placing { stage, table, rank, half_points, net, skill, .. }: &Placing,
) -> StagePlacing {
    StagePlacing {
        stage,
        table,
        bye: table.is_none(),
        done: true,
        rounds_left: None,
        rank: Some(rank),
        points: Some(points(half_points)),
        net: Some(net),
        skill: skill.map(Skill::view),
    }
}
