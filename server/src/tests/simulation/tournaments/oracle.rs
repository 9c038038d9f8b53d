//! What must always hold of a club. It replays each commit as it lands, and holds every frame to what was stored.

use std::collections::BTreeMap;

use cardroom_games::{Club, Moment, Table};
use cardroom_protocol::{
    ClubFrame, ClubResults, ClubView, Dealing, GameKind, PlayerId, Scoring, TableCode, TournamentFormat,
    TournamentView,
};

use super::recount::{self, Placing, Standing};
use super::secrecy::Secrets;
use super::stored_club::{Membership, Phase, Seating, StoredClub, Who};
use crate::store::Commit;
use crate::tests::simulation::oracle::Tables;

pub(in crate::tests::simulation) struct ClubOracle {
    pub code: TableCode,
    /// How often the run came to each of the cases that it is there for.
    pub reached: BTreeMap<String, u64>,
    /// Every one that the club has decided on, in order.
    pub(super) stages: Vec<Stage>,
    pub(super) secrets: Secrets,
    /// The club after each step.
    states: BTreeMap<u64, StoredClub>,
    epoch: u64,
    /// By entrant of the latest tournament, as they stand or as they stood at its end.
    removed: Vec<bool>,
    /// Each finished tournament, by entrant.
    finished: Vec<Vec<Standing>>,
    /// Each member's points, tournaments and wins.
    season: BTreeMap<usize, (f64, u32, u32)>,
}

pub(super) struct Stage {
    /// Its tournament's.
    pub key: String,
    /// As the stage began.
    pub plan: TournamentView,
    pub entrants: Vec<Who>,
    pub seating: Seating,
    pub end: Option<End>,
}

pub(super) enum End {
    Ranked(Vec<Placing>),
    Cancelled,
}

impl Stage {
    pub(super) fn codes(&self) -> impl Iterator<Item = TableCode> {
        self.seating.tables.iter().map(|table| table.code)
    }

    pub(super) fn placings(&self) -> &[Placing] {
        if let Some(End::Ranked(placings)) = &self.end { placings } else { &[] }
    }

    pub(super) fn is_played_out(&self, tables: &Tables) -> bool {
        self.codes().all(|code| tables.get(&code).is_some_and(|it| it.head().has_result()))
    }
}

impl ClubOracle {
    pub(in crate::tests::simulation) fn new(first: &Commit) -> Self {
        let club = StoredClub::of(Club::restore(&first.snapshot.as_ref().unwrap().state, []).unwrap());
        let (reached, stages, secrets, epoch, removed, finished, season) = Default::default();
        let states = [(club.view.seq, club)].into();
        Self { code: first.table, reached, stages, secrets, states, epoch, removed, finished, season }
    }

    pub(super) fn head(&self) -> &StoredClub {
        self.states.last_key_value().expect("a club begins with a snapshot").1
    }

    pub(super) fn note(&mut self, case: impl Into<String>) {
        *self.reached.entry(case.into()).or_default() += 1;
    }

    pub(super) fn stage_of(&self, table: TableCode) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.codes().any(|code| code == table))
    }

    /// Whether this player has ever had that place in the club.
    fn has_been(&self, player: PlayerId, who: Who) -> bool {
        let knows =
            |state: &&StoredClub| !matches!(who, Who::Member(number) if number >= state.members.len());
        self.states.values().filter(knows).any(|state| state.player_of(who) == player)
    }

    pub(super) fn has_seat_at(&self, player: PlayerId, code: TableCode) -> bool {
        let stage = self.stage_of(code).expect("the table is of a stage");
        let table = stage.seating.tables.iter().find(|it| it.code == code).unwrap();
        table.entrants.iter().any(|&entrant| self.has_been(player, stage.entrants[entrant]))
    }

    pub(in crate::tests::simulation) fn stored(&mut self, commit: &Commit, tables: &Tables) {
        assert!(commit.epoch >= self.epoch, "the club took a commit from before the latest claim");
        self.epoch = commit.epoch;
        for (seq, facts) in &commit.steps {
            assert_eq!(*seq, self.head().view.seq + 1, "a step of the club is lost or doubled");
            let next = StoredClub::of(Club::restore(&self.head().club.snapshot(), [&**facts]).unwrap());
            if self.head().is_under_way() || next.is_under_way() {
                self.removed = next.removed();
            }
            self.follow_stage(&next, tables);
            self.follow_new_stage(&next, tables);
            self.check_ranking(&next);
            self.check_season(&next);
            self.secrets.follow(&next);
            self.states.insert(*seq, next);
        }
        if let Some(snapshot) = &commit.snapshot {
            assert!(snapshot.state == self.head().club.snapshot(), "a club's snapshot is not its steps");
        }
    }

    /// For a tournament's table as it is first stored.
    pub(in crate::tests::simulation) fn opened(&self, table: &Table) {
        let (code, shown) = (table.code(), table.view().table().tournament.unwrap());
        let stage = self.stage_of(code).expect("a table was opened that its club had not stored");
        let seated = &stage.seating.tables[shown.number as usize - 1];
        assert_eq!((shown.stage, code), (stage.plan.stage, seated.code), "a table was opened twice");
        assert_eq!(table.size(), seated.entrants.len());
        for (account, &entrant) in table.accounts().zip(&seated.entrants) {
            assert!(self.has_been(account.player(), stage.entrants[entrant]), "{code} seats a stranger");
        }
    }

    fn placings(&self, key: &str) -> Vec<Placing> {
        self.stages.iter().filter(|stage| stage.key == key).flat_map(Stage::placings).copied().collect()
    }

    /// The one that was in play goes on with the same seats, or is cancelled, or is ranked.
    fn follow_stage(&mut self, next: &StoredClub, tables: &Tables) {
        let Some(stage) = self.stages.last().filter(|stage| stage.end.is_none()) else { return };
        let tournament = next.tournament.as_ref().filter(|it| it.key == stage.key).expect("a stage is lost");
        let end = match &tournament.phase {
            Phase::Playing(seating) if next.view.tournament.as_ref().unwrap().stage == stage.plan.stage => {
                assert_eq!(seating.tables, stage.seating.tables, "a stage was seated twice");
                let is_stored = |code| tables.contains_key(&code);
                assert!(seating.open_from.is_none() || stage.codes().all(is_stored), "a table is missing");
                self.stages.last_mut().unwrap().seating = seating.clone();
                return;
            }
            Phase::Cancelled => End::Cancelled,
            _ => {
                assert!(stage.is_played_out(tables), "a stage was ranked while a table was playing");
                End::Ranked(recount::stage(
                    &stage.plan,
                    &stage.seating,
                    tables,
                    &self.placings(&stage.key),
                    &self.removed,
                ))
            }
        };
        cases(stage, &end).for_each(|case| self.note(format!("stages {case}")));
        self.stages.last_mut().unwrap().end = Some(end);
    }

    /// It seats all who play on, once each.
    fn follow_new_stage(&mut self, next: &StoredClub, tables: &Tables) {
        let Some((tournament, plan)) = next.tournament.as_ref().zip(next.view.tournament.clone()) else {
            return;
        };
        let Phase::Playing(seating) = &tournament.phase else { return };
        if self.stages.last().is_some_and(|stage| stage.end.is_none()) {
            return;
        }
        let earlier = Vec::from_iter(self.stages.iter().filter(|stage| stage.key == tournament.key));
        assert_eq!(plan.stage as usize, earlier.len() + 1, "a stage is skipped or played twice");
        assert!(earlier.iter().all(|stage| stage.is_played_out(tables)), "an earlier stage is still playing");
        let has_latecomer =
            earlier.last().is_some_and(|last| last.entrants.len() < tournament.entrants.len());
        assert!(!has_latecomer || plan.format == TournamentFormat::Points, "a knockout took a latecomer");

        let entrants = Vec::from_iter(tournament.entrants.iter().map(|it| it.who));
        let is_once = |who| entrants.iter().filter(|&it| it == who).count() == 1;
        assert!(entrants.iter().all(is_once), "someone is entered twice");
        let mut seated =
            Vec::from_iter(seating.tables.iter().flat_map(|it| it.entrants.clone()).chain(seating.bye));
        seated.sort();
        assert_eq!(seated, self.field(next), "those who are seated are not those who play on");
        if has_latecomer {
            self.note("stages with a latecomer");
        }
        self.stages.push(Stage {
            key: tournament.key.clone(),
            plan,
            entrants,
            seating: seating.clone(),
            end: None,
        });
    }

    /// The entrants who are due in the next stage.
    fn field(&self, state: &StoredClub) -> Vec<usize> {
        let (tournament, plan) = state.tournament.as_ref().zip(state.view.tournament.as_ref()).unwrap();
        let placings = self.placings(&tournament.key);
        let is_out = |entrant| {
            plan.format == TournamentFormat::Knockout
                && placings.iter().any(|it| it.entrant == entrant && !it.goes_on)
        };
        (0..tournament.entrants.len()).filter(|&it| !self.removed[it] && !is_out(it)).collect()
    }

    fn check_ranking(&mut self, next: &StoredClub) {
        let Some((tournament, shown)) = next.tournament.as_ref().zip(next.view.tournament.as_ref()) else {
            return;
        };
        let ranking = recount::ranking(
            shown.format,
            &self.removed[..tournament.entrants.len()],
            &self.placings(&tournament.key),
        );
        let players = tournament.entrants.iter().map(|it| next.player_of(it.who));
        assert_eq!(
            standings(&next.view),
            players.zip(ranking.clone()).collect(),
            "the ranking is not the recount"
        );

        let was_finished = self.head().tournament.as_ref().is_some_and(|it| it.phase == Phase::Finished);
        if tournament.phase != Phase::Finished || was_finished {
            return;
        }
        let had_every_stage = shown.format == TournamentFormat::Points && shown.stage == shown.stages;
        assert!(had_every_stage || self.field(next).len() < 2, "a tournament ended too soon");
        let merits = Vec::from_iter(ranking.iter().map(|it| -i64::from(it.rank)));
        for (entrant, merit) in tournament.entrants.iter().zip(&merits) {
            if let Who::Member(member) = entrant.who
                && next.members[member].membership != Membership::Replaced
            {
                let (points, tournaments, wins) = self.season.entry(member).or_default();
                *points += 1.0 + recount::points(merit, &merits);
                (*tournaments, *wins) = (*tournaments + 1, *wins + u32::from(*merit == -1));
            }
        }
        self.finished.push(ranking);
        self.note("tournaments finished");
    }

    fn check_season(&mut self, next: &StoredClub) {
        if next.view.season_info.number != self.head().view.season_info.number {
            self.season.clear();
            self.note("new seasons");
        }
        let all = Vec::from_iter(self.season.values().map(|&(points, ..)| points));
        let recounted = self.season.iter().map(|(&member, &totals)| {
            (next.members[member].player, (recount::rank(&totals.0, &all), totals))
        });
        let shown =
            next.view.season.iter().map(|it| (it.player, (it.rank, (it.points, it.tournaments, it.wins))));
        assert_eq!(BTreeMap::from_iter(shown), recounted.collect(), "the season is not the recount");
        assert_eq!(next.view.tournaments_held as usize, self.finished.len());
    }

    /// `before` is the frame that the same socket had last.
    pub(in crate::tests::simulation) fn shown(
        &self,
        client: &str,
        player: PlayerId,
        frame: &ClubFrame,
        before: Option<&ClubFrame>,
    ) {
        let (ClubFrame { view, you, .. }, seq) = (frame, frame.view.seq);
        let state =
            self.states.get(&seq).unwrap_or_else(|| panic!("club {seq} was shown before it was stored"));
        assert!(before.is_none_or(|it| it.view.seq <= seq), "{client} went back to club {seq}");
        let progress = |view: &ClubView| {
            view.tournament.as_ref().map(|it| (it.number, it.phase, it.stage, it.paused, it.tables_left))
        };
        assert_eq!(
            (progress(view), standings(view), &view.season, view.member_count),
            (progress(&state.view), standings(&state.view), &state.view.season, state.view.member_count),
            "{client}: the club has two views at {seq}"
        );
        let own = state.club.you(player, Moment(0)).expect("the club was shown to someone who is not in it");
        assert_eq!(
            (you.member.player, you.status),
            (player, own.status),
            "{client} got another's `you` at {seq}"
        );
        assert_eq!(you.table, own.table, "{client} has two tables at {seq}");
        if let Some(code) = you.table {
            let Some(Phase::Playing(seating)) = state.tournament.as_ref().map(|it| &it.phase) else {
                panic!("{client} is sent to {code} with no stage in play")
            };
            let is_theirs =
                |&it: &usize| state.player_of(state.tournament.as_ref().unwrap().entrants[it].who) == player;
            let theirs = seating.tables.iter().filter(|table| table.entrants.iter().any(is_theirs));
            assert_eq!(
                Vec::from_iter(theirs.map(|it| it.code)),
                [code],
                "{client} is sent to another's table"
            );
        }
        super::secrecy::check_frame(client, frame);
    }

    pub(in crate::tests::simulation) fn read_back(&mut self, results: &ClubResults) {
        let Some(summary) = &results.tournament else { return };
        let mut recounted = self.finished[summary.number as usize - 1].clone();
        for row in &results.ranking {
            let shown = Standing { rank: row.rank, points: row.points, net: row.net };
            recounted
                .remove(recounted.iter().position(|&it| it == shown).expect("a result is not the recount"));
            assert_eq!(row.points, row.stages.iter().filter_map(|it| it.points).sum::<f64>());
        }
        assert_eq!(recounted, [], "results are missing");
        self.note("results read back");
    }
}

fn standings(view: &ClubView) -> BTreeMap<PlayerId, Standing> {
    let rows = view.tournament.iter().flat_map(|it| &it.ranking);
    rows.map(|row| (row.player, Standing { rank: row.rank, points: row.points, net: row.net })).collect()
}

fn cases(Stage { plan, seating, .. }: &Stage, end: &End) -> impl Iterator<Item = &'static str> + use<> {
    let game = recount::game_of(plan, plan.stage).game;
    let if_ranked = [
        (game == GameKind::Blackjack, "of blackjack"),
        (game == GameKind::Duel, "of duel"),
        (game == GameKind::VideoPoker, "of video poker"),
        (game == GameKind::CowsAndBulls, "of an arena"),
        (plan.deal == Dealing::Duplicate, "of duplicate"),
        (plan.score == Scoring::Skill, "of skill"),
        (plan.format == TournamentFormat::Knockout, "of a knockout"),
        (plan.bots > 0, "with bots"),
        (seating.bye.is_some(), "with a bye"),
        (seating.is_ending, "ended early"),
    ];
    let is_ranked = matches!(end, End::Ranked(_));
    let all = if_ranked.into_iter().filter(move |&(holds, _)| holds && is_ranked).map(|(_, case)| case);
    all.chain([if is_ranked { "ranked" } else { "cancelled" }])
}
