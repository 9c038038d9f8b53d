//! The commands that set up a tournament and steer it.

use cardroom_protocol::{ClubCommand, Name, PlayerSeed, Refusal, Style, TableName, TournamentPlan};

use super::{Result, refuse, stages};
use crate::club::facts::{MemberFact, TournamentFact};
use crate::club::{
    Bot, ClubState, Fact, MemberNumber, Phase, Plan, Step, Tournament, Urgency, orders, programmes, records,
};

const MOST_BOTS: usize = 100;
const NO_TOURNAMENT: &str = "No tournament is under way.";

pub(super) fn create(step: &mut Step, command: ClubCommand) -> Result {
    let ClubCommand::CreateTournament {
        programme,
        name,
        games,
        format,
        stages,
        deal,
        score,
        break_seconds,
        advice,
    } = command
    else {
        unreachable!("it is called for this command")
    };
    if step.club().under_way().is_some() {
        return refuse("A tournament is under way, and a club has one at a time. Finish or cancel it first.");
    }
    let programme = programme.map(|name| programmes::find(&name)).transpose()?;
    let name = name.or(programme.as_ref().map(|it| it.title.clone()));
    let name = name.map(|name| TableName::of("tournament", &name)).transpose()?;
    let usual = programme.map_or(programmes::plain(Vec::new()), |it| it.plan);
    let asked = TournamentPlan {
        games: games.unwrap_or(usual.games),
        format: format.unwrap_or(usual.format),
        stages: stages.or(usual.stages),
        deal: deal.unwrap_or(usual.deal),
        score: score.unwrap_or(usual.score),
        break_seconds: break_seconds.unwrap_or(usual.break_seconds),
    };
    let plan = Plan::check(asked, advice.unwrap_or(false))?;
    let mut tournament = Tournament::new(step.club().tournaments_held + 1, name, plan, step.secret());
    tournament.bots = open(step.club()).map(|replaced| replaced.bots.clone()).unwrap_or_default();
    step.record(Fact::Planned(Box::new(tournament)));
    commit_to_deals(step);
    Ok(())
}

/// Chooses the seed of each duplicate stage that is yet to open. That comes before any entrant's seed is taken.
pub(in crate::club) fn commit_to_deals(step: &mut Step) {
    let key = step.secret();
    let club = step.club();
    if let Some(tournament) = open(club).ok().or(club.under_way()).filter(|it| it.plan.is_duplicate()) {
        let deal = |stage| {
            let secret = key.derive(&format!("stage {stage}"));
            (secret, orders::first_commit(club, tournament.plan.game(stage), secret))
        };
        step.play(TournamentFact::Committed(
            (tournament.stage + 1..=tournament.plan.stages).map(deal).collect(),
        ));
    }
}

fn open(club: &ClubState) -> Result<&Tournament> {
    match &club.tournament {
        Some(tournament) if matches!(tournament.phase, Phase::Open) => Ok(tournament),
        Some(tournament) if tournament.is_under_way() => refuse("The tournament has already started."),
        _ => refuse("There is no tournament to come. An organiser sets one up with create_tournament."),
    }
}

pub(super) fn enter(
    step: &mut Step,
    member: MemberNumber,
    playing: Option<bool>,
    always: bool,
    seed: Option<PlayerSeed>,
) -> Result {
    let club = step.club();
    if always && playing != Some(false) {
        return Err(Refusal::bad_value("always goes with playing: false."));
    }
    let playing = playing.or(seed.is_none().then_some(true));
    if let Some(seed) = seed {
        let takes_seeds = |it: &Tournament| it.plan.is_duplicate() && it.stage < it.plan.stages;
        if !open(club).ok().or(club.under_way()).is_some_and(takes_seeds) {
            return refuse(
                "The club takes seeds only for duplicate stages that are yet to open. Give yours at your table.",
            );
        }
        step.amend(member, MemberFact::Seeded(seed));
    }
    let own = step.club().members.get(member);
    match playing {
        Some(_) if always && !own.always_sits_out => step.amend(member, MemberFact::AlwaysSitsOut),
        Some(playing) if playing == own.sits_out => step.amend(member, MemberFact::SitsOut(!playing)),
        _ => {}
    }
    step.show_to(member);
    Ok(())
}

pub(super) fn add_bot(step: &mut Step, style: Style) -> Result {
    let bots = &open(step.club())?.bots;
    if bots.len() == MOST_BOTS {
        return refuse(format!("A tournament has at most {MOST_BOTS} bots."));
    }
    let name = match bots.iter().filter(|bot| bot.style == style).count() {
        0 => Name::bot(style),
        alike => Name::bot(style).numbered(alike + 1),
    };
    let player = step.new_id();
    step.play(TournamentFact::BotAdded(Bot { player, name, style }));
    Ok(())
}

pub(super) fn remove_bot(step: &mut Step) -> Result {
    if open(step.club())?.bots.is_empty() {
        return refuse("There is no bot to remove.");
    }
    step.play(TournamentFact::BotRemoved);
    Ok(())
}

pub(super) fn start(step: &mut Step) -> Result {
    let club = step.club();
    if club.under_way().is_none_or(|it| it.in_play().is_some()) {
        let count = stages::newcomers(club, open(club)?, &step.live.presence).len();
        if count < 2 {
            let has = if count == 0 { "none" } else { "only one" };
            return Err(Refusal::not_allowed(format!(
                "A tournament needs at least two entrants, and this has {has}. Wait for another member, or add a bot."
            )));
        }
    }
    if club.under_way().is_some_and(|it| it.is_paused) {
        step.play(TournamentFact::Paused(false));
    }
    stages::open_next(step);
    Ok(())
}

pub(super) fn pause(step: &mut Step, paused: bool) -> Result {
    let Some(tournament) = step.club().under_way() else { return refuse(NO_TOURNAMENT) };
    if tournament.is_paused != paused {
        step.play(TournamentFact::Paused(paused));
        step.show(Urgency::Now);
    }
    Ok(())
}

pub(super) fn end_stage(step: &mut Step) -> Result {
    match step.club().in_play() {
        None => return refuse("No stage is in play."),
        Some((_, stage)) if stage.is_ending => {}
        Some(_) => step.play(TournamentFact::StageEnding),
    }
    Ok(())
}

pub(super) fn cancel(step: &mut Step) -> Result {
    if open(step.club()).is_err() && step.club().under_way().is_none() {
        return refuse(NO_TOURNAMENT);
    }
    step.record(Fact::Cancelled);
    step.live.reports.clear();
    step.show(Urgency::Now);
    Ok(())
}

pub(super) fn new_season(step: &mut Step) -> Result {
    let season = &step.club().season;
    if step.club().under_way().is_some() {
        return refuse("A tournament is under way. Start a new season once it has ended.");
    }
    if season.tournaments == 0 {
        return refuse(format!("Season {} has had no tournament yet, so it is still new.", season.number));
    }
    step.record(Fact::SeasonBegan);
    step.change.records.push(records::of_season(step.club()));
    Ok(())
}
