//! What a club shows of itself: to every member, and to one.

use std::collections::BTreeMap;
use std::ops::Range;

use cardroom_protocol::{
    ClubTable, ClubView, ClubYou, MemberRow, RankingRow, Role, StagePlacing, TableCode, TournamentPhase,
    TournamentView, YourStatus,
};

use super::handlers::stages::newcomers;
use super::orders::count_stages;
use super::rows::{ranking_row, stage_placing};
use super::scoring::{Place, score_stage, standings};
use super::season::points;
use super::seating::final_stage;
use super::step::Live;
use super::{
    ClubState, EntrantNumber, ListedTable, MemberNumber, Membership, Phase, Placing, SeatedTable, Tournament,
};
use crate::Moment;

const REMOVED_LISTED: usize = 20;

/// The order of the long lists, which takes a sort to work out and so is kept until it changes.
#[derive(Default)]
pub(super) struct Rankings {
    /// First to last.
    entrants: Vec<EntrantNumber>,
    /// By entrant.
    places: Vec<Place>,
    /// As the stage in play would be ranked if it ended now. Both are empty while its scores are hidden.
    live_placings: BTreeMap<EntrantNumber, Placing>,
    live_places: Vec<Place>,
    season: Vec<(MemberNumber, u32)>,
    season_ranks: BTreeMap<MemberNumber, u32>,
}

impl Rankings {
    pub(super) fn of(club: &ClubState, live: &Live) -> Self {
        let season = club.season.order();
        let mut all = Self { season_ranks: season.iter().copied().collect(), season, ..Self::default() };
        let Some(tournament) = &club.tournament else { return all };
        all.places = standings(tournament, &BTreeMap::new());
        // At a duplicate table, what a round did to another's bank tells how to bet on it.
        if let Some(stage) = tournament.in_play().filter(|_| !tournament.plan.is_duplicate()) {
            all.live_placings = score_stage(tournament, stage, |table| {
                let reported = live.reports.get(&table.code).map(|it| &it.seats);
                table.result.as_ref().or(reported).map_or(&[][..], Vec::as_slice)
            });
            all.live_places = standings(tournament, &all.live_placings);
        }
        all.entrants = (0..tournament.entrants.len() as EntrantNumber).collect();
        all.entrants.sort_by_key(|&it| {
            (all.places[it as usize].rank, all.live_places.get(it as usize).map(|it| it.rank))
        });
        all
    }
}

pub(super) struct Views<'a> {
    pub club: &'a ClubState,
    pub live: &'a Live,
    pub rankings: &'a Rankings,
}

impl Views<'_> {
    pub(super) fn page(&self, rows: Range<usize>) -> ClubView {
        let Self { club, live, rankings } = self;
        let member_count = club.members.count_active();
        let longest = member_count.max(rankings.entrants.len()).max(rankings.season.len());
        let season_row = |&ranked: &(_, _)| club.season.row(ranked, club.members.get(ranked.0).person());
        let table = |ListedTable { code, name, game, preset, opener }| ClubTable {
            table: code,
            name,
            game,
            preset,
            opened_by: club.members.get(opener).person(),
        };
        ClubView {
            club: club.code,
            name: club.name.clone(),
            seq: club.seq,
            locked: club.is_locked,
            restored_at_ms: club.restored_at.map(|at| at.0),
            member_count: member_count as u32,
            present_count: live.presence.iter().len() as u32,
            members: self.members().take(rows.end).skip(rows.start).map(|it| self.member_row(it)).collect(),
            tables: club.tables.iter().rev().cloned().map(table).collect(),
            tournament: club.tournament.as_ref().map(|it| self.tournament(it, &rows)),
            season: rankings.season.iter().take(rows.end).skip(rows.start).map(season_row).collect(),
            season_info: club.season.view(),
            tournaments_held: club.tournaments_held,
            after: rows.start as u32,
            next: (rows.end < longest).then_some(rows.end as u32),
        }
    }

    /// Those who are present first.
    pub(super) fn members(&self) -> impl Iterator<Item = MemberNumber> {
        let Self { club, live, .. } = self;
        let absent = club.members.iter().filter(|&(number, it)| it.is_active() && !live.presence.has(number));
        live.presence.iter().chain(absent.map(|(number, _)| number))
    }

    pub(super) fn member_row(&self, number: MemberNumber) -> MemberRow {
        let (member, present) = (self.club.members.get(number), self.live.presence.has(number));
        MemberRow {
            player: member.player,
            name: member.name.clone(),
            role: member.role,
            present,
            playing: !member.sits_out,
        }
    }

    fn tournament(&self, tournament: &Tournament, rows: &Range<usize>) -> TournamentView {
        let (plan, stage, is_open) =
            (&tournament.plan, tournament.in_play(), matches!(tournament.phase, Phase::Open));
        let entrants = if is_open {
            newcomers(self.club, tournament, &self.live.presence).len()
        } else {
            tournament.entrants.len()
        };
        let stages = if is_open && plan.is_knockout() {
            final_stage(tournament, 1, entrants)
        } else {
            count_stages(tournament)
        };
        let ranked = self.rankings.entrants.iter().take(rows.end).skip(rows.start);
        TournamentView {
            number: tournament.number,
            name: tournament.name.clone(),
            phase: match tournament.phase {
                Phase::Open => TournamentPhase::Open,
                Phase::Playing(_) => TournamentPhase::Playing,
                Phase::Break => TournamentPhase::Break,
                Phase::Finished | Phase::Cancelled => TournamentPhase::Over,
            },
            format: plan.format,
            deal: plan.deal,
            score: plan.score,
            break_seconds: plan.break_seconds,
            games: plan.game_views(),
            stage: tournament.stage,
            stages,
            paused: tournament.is_paused,
            cancelled: matches!(tournament.phase, Phase::Cancelled),
            entrants: entrants as u32,
            bots: tournament.bots.len() as u32,
            tables: stage.map_or(0, |it| it.tables.len() as u32),
            tables_left: stage.map_or(0, |it| it.unfinished().count() as u32),
            commits: tournament
                .deals
                .iter()
                .take(stages as usize)
                .map(|(_, commit)| commit.clone())
                .collect(),
            ranking: ranked.map(|&entrant| self.ranking_row(tournament, entrant)).collect(),
        }
    }

    fn ranking_row(&self, tournament: &Tournament, number: EntrantNumber) -> RankingRow {
        let (entrant, Rankings { places, live_placings, live_places, .. }) =
            (tournament.entrant(number), self.rankings);
        let row = ranking_row(entrant, self.club.person(entrant), places[number as usize].rank);
        let (live_rank, so_far) =
            (live_places.get(number as usize).map(|it| it.rank), live_placings.get(&number));
        RankingRow {
            knocked_out: self.is_knocked_out(tournament, number),
            live_rank,
            live_points: live_rank.map(|_| row.points + points(so_far.map_or(0, |it| it.half_points))),
            stage: self.in_stage(tournament, number).or(row.stage.clone()),
            ..row
        }
    }

    /// Nobody is, in a final.
    fn is_knocked_out(&self, tournament: &Tournament, number: EntrantNumber) -> bool {
        let entrant = tournament.entrant(number);
        let was_in_final = matches!(tournament.phase, Phase::Finished)
            && entrant.placings.last().is_some_and(|it| it.stage == tournament.stage);
        tournament.is_knocked_out(entrant) && !was_in_final
    }

    /// None unless they are in the stage in play.
    fn in_stage(&self, tournament: &Tournament, number: EntrantNumber) -> Option<StagePlacing> {
        let (stage, so_far) =
            (tournament.in_play()?, self.rankings.live_placings.get(&number).map(stage_placing));
        let Some(SeatedTable { code, result, .. }) = stage.table_of(number) else { return so_far };
        let (table, bye, done, rounds_left, rank, points, net, skill) = Default::default();
        let hidden =
            StagePlacing { stage: tournament.stage, table, bye, done, rounds_left, rank, points, net, skill };
        let shown = so_far.unwrap_or(hidden);
        let rounds_left = self.live.reports.get(code).map_or(tournament.game().rounds, |it| it.rounds_left);
        let table = shown.table.filter(|_| stage.open_from.is_some());
        Some(StagePlacing {
            table,
            done: result.is_some(),
            rounds_left: rounds_left.filter(|_| result.is_none()),
            ..shown
        })
    }

    pub(super) fn you(&self, number: MemberNumber, wall_time: Moment) -> ClubYou {
        let (club, member) = (self.club, self.club.members.get(number));
        let entrant = club.tournament.as_ref().and_then(|it| Some((it, it.entrant_of(number)?)));
        let (status, seat) = self.part_of(number);
        let call = member.call.filter(|call| wall_time < call.until && status != YourStatus::Playing);
        let (table, table_since) = seat.or(call.map(|call| (call.table, call.seq))).unzip();
        let mut removed = Vec::new();
        if member.role > Role::Member {
            removed.extend(
                club.members.iter().map(|(_, it)| it).filter(|it| it.membership == Membership::Removed),
            );
            removed.sort_by_key(|it| std::cmp::Reverse(it.changed_at));
        }
        ClubYou {
            member: self.member_row(number),
            table,
            table_since,
            status,
            ranking: entrant.map(|(tournament, entrant)| self.ranking_row(tournament, entrant)),
            season: self
                .rankings
                .season_ranks
                .get(&number)
                .map(|&rank| club.season.row((number, rank), member.person())),
            seed: member.seed.clone(),
            removed: removed.iter().take(REMOVED_LISTED).map(|it| it.person()).collect(),
        }
    }

    /// With any table of theirs that is open and unfinished, and the `seq` from which it has been.
    fn part_of(&self, number: MemberNumber) -> (YourStatus, Option<(TableCode, u64)>) {
        let is_to_end = |it: &&Tournament| it.is_under_way() || matches!(it.phase, Phase::Open);
        let Some(tournament) = self.club.tournament.as_ref().filter(is_to_end) else {
            return (YourStatus::Idle, None);
        };
        let (entrant, stage, plan) = (tournament.entrant_of(number), tournament.in_play(), &tournament.plan);
        let status = match entrant
            .zip(stage)
            .and_then(|(entrant, stage)| Some((stage.table_of(entrant)?, stage)))
        {
            _ if entrant.is_some_and(|it| self.is_knocked_out(tournament, it)) => YourStatus::KnockedOut,
            _ if self.club.members.get(number).sits_out => YourStatus::SittingOut,
            Some((table, _)) if table.result.is_some() => YourStatus::Finished,
            Some((table, stage)) => {
                return (YourStatus::Playing, stage.open_from.map(|seq| (table.code, seq)));
            }
            None if entrant.is_some() && stage.is_some_and(|it| it.bye == entrant) => YourStatus::Bye,
            None if tournament.stage == plan.stages => YourStatus::TooLate,
            None if plan.is_knockout() && entrant.is_none() && tournament.stage > 0 => YourStatus::TooLate,
            None => YourStatus::Entered,
        };
        (status, None)
    }
}
