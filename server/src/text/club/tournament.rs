//! Sentences about a tournament: what it plays, how the reader stands, and what they wait for.

use cardroom_protocol::{
    Chips, ClubFrame, Dealing, Scoring, StageView, TableName, TournamentFormat, TournamentPhase,
    TournamentView, YourStatus,
};
use itertools::Itertools;

use super::is_organiser;
use super::rankings::{place, points, winners};
use crate::text::counted;
use crate::text::lobby::rule;

pub(super) fn title(number: u32, name: Option<&TableName>) -> String {
    name.map_or(format!("Tournament {number}"), |name| format!("Tournament {number}, \"{name}\""))
}

/// A title before a verb.
pub(super) fn subject(tournament: &TournamentView) -> String {
    title(tournament.number, tournament.name.as_ref()) + if tournament.name.is_some() { "," } else { "" }
}

/// `10 rounds of vegas (decks=2)`.
fn game(StageView { preset, rules, rounds, .. }: &StageView) -> String {
    let is_told =
        |name: &str, value: &serde_json::Value| name != "rounds" && (name != "advice" || value == true);
    let rules = rules
        .iter()
        .filter(|(name, value)| is_told(name, value))
        .map(|(name, value)| rule(name, value))
        .join(" ");
    let length = rounds.map_or("a match".into(), |rounds| counted(rounds.into(), "round"));
    if rules.is_empty() { format!("{length} of {preset}") } else { format!("{length} of {preset} ({rules})") }
}

/// Stages count from 1.
pub(super) fn game_of(tournament: &TournamentView, stage: u32) -> String {
    tournament.games.iter().take(stage.max(1) as usize).next_back().map(game).unwrap_or_default()
}

/// How it is played, which does not depend on who has come.
pub(super) fn plan(it: &TournamentView) -> Vec<String> {
    let (games, is_knockout) = (&it.games, it.format == TournamentFormat::Knockout);
    let played = if is_knockout { games.len() } else { it.stages as usize };
    let repeats =
        if played > games.len() { format!(", for {} stages in all", it.stages) } else { String::new() };
    let games = games.iter().take(played).map(game).join(", then ");
    let terms = [
        (is_knockout, "It is a knockout: the better half goes on from each stage.".into()),
        (!is_knockout, "Each stage gives a point for everyone you beat.".into()),
        (it.deal == Dealing::Duplicate, "Everyone plays alone, and is dealt the same cards.".into()),
        (it.score == Scoring::Skill, "Skill counts, not chips: give up least beside exact play.".into()),
        (
            is_knockout || it.stages > 1,
            match it.break_seconds {
                None => "An organiser ends each break.".into(),
                Some(0) => "There are no breaks.".into(),
                Some(seconds) => format!("Breaks last {seconds} s."),
            },
        ),
    ];
    let terms =
        terms.into_iter().filter_map(|(applies, term): (_, String)| applies.then_some(term)).join(" ");
    vec![format!("{} is next: {games}{repeats}.", subject(it)), terms]
}

/// Where it has got to.
pub(super) fn heading(frame: &ClubFrame, it: &TournamentView) -> Vec<String> {
    let (subject, stage) = (subject(it), format!("stage {} of {}", it.stage, it.stages));
    vec![match it.phase {
        TournamentPhase::Open => return plan(it),
        TournamentPhase::Playing => format!("{subject} is in {stage}: {}.", game_of(it, it.stage)),
        TournamentPhase::Break => format!("{subject} has played {stage}."),
        TournamentPhase::Over if it.cancelled => format!("{subject} was cancelled, and has no result."),
        TournamentPhase::Over => {
            format!("{subject} is over. {}", winners(&it.ranking, Some(frame.you.member.player)))
        }
    }]
}

/// None for someone who has no rank.
pub(super) fn standing(frame: &ClubFrame, it: &TournamentView) -> Option<String> {
    let own = frame.you.ranking.as_ref().filter(|_| !it.cancelled)?;
    let with = |total| match it.format {
        TournamentFormat::Points => format!(", with {}", points(total)),
        TournamentFormat::Knockout => String::new(),
    };
    let rank = place(own.rank, it.entrants);
    match (it.phase, own.live_rank.zip(own.live_points)) {
        (TournamentPhase::Over, _) => Some(format!("You finished {rank}{}.", with(own.points))),
        (_, Some((rank, total))) if !own.knocked_out => {
            Some(format!("If the stage ended now you would be {}{}.", place(rank, it.entrants), with(total)))
        }
        (TournamentPhase::Playing, _) if it.stage == 1 => None,
        _ => Some(format!("You are {rank}{}.", with(own.points))),
    }
}

/// How the reader did in the stage that has just ended.
pub(super) fn stage_result(frame: &ClubFrame, it: &TournamentView) -> Option<String> {
    let own = frame.you.ranking.as_ref()?.stage.as_ref().filter(|own| own.stage == it.stage)?;
    let chips =
        own.net.filter(|&net| net != Chips::ZERO).map(|net| format!(" and {} in chips", net.signed()));
    let earned = own.points.filter(|_| it.format == TournamentFormat::Points)?;
    Some(format!("That stage gave you {}{}.", points(earned), chips.unwrap_or_default()))
}

/// The reader's rank, what they wait for, and what they can type.
pub(super) fn outlook(frame: &ClubFrame) -> Vec<String> {
    let standing = frame.view.tournament.as_ref().and_then(|it| standing(frame, it));
    standing.into_iter().chain(waiting(frame)).chain(orders(frame)).collect()
}

pub(super) fn waiting(frame: &ClubFrame) -> Vec<String> {
    let Some(it) = frame.view.tournament.as_ref().filter(|it| it.phase != TournamentPhase::Over) else {
        let how =
            "Waiting for an organiser to set up a tournament. To open a table meanwhile: club table vegas";
        return Vec::from_iter((!is_organiser(frame)).then(|| how.into()));
    };
    let part = match (frame.you.status, it.phase) {
        (YourStatus::Playing, _) => return Vec::from_iter(own_table(frame).into_iter().chain(pause(it))),
        (YourStatus::Entered, TournamentPhase::Open) => "You are entered. To sit it out: enter no",
        (YourStatus::Entered, TournamentPhase::Playing) => "You come in at the next stage.",
        (YourStatus::Entered, _) if it.format == TournamentFormat::Knockout => "You go on to the next stage.",
        (YourStatus::Entered | YourStatus::Idle, _) => "",
        (YourStatus::Finished, _) => "You have played this stage.",
        (YourStatus::Bye, _) => "You have no opponent in this stage, which counts as a win.",
        (YourStatus::KnockedOut, _) => "You are knocked out.",
        (YourStatus::SittingOut, _) => "You sit this tournament out. To play after all: enter",
        (YourStatus::TooLate, _) => "It is too late to enter this tournament.",
    };
    let part = (!part.is_empty()).then(|| part.into());
    part.into_iter().chain([awaited(frame, it)]).chain(pause(it)).collect()
}

fn own_table(frame: &ClubFrame) -> Option<String> {
    let left = frame.you.ranking.as_ref().and_then(|own| own.stage.as_ref()?.rounds_left);
    let left = left.map(|left| format!(", with {} left", counted(left.into(), "round")));
    Some(format!("Your table is {}{}.", frame.you.table?, left.unwrap_or_default()))
}

fn pause(it: &TournamentView) -> Option<String> {
    it.paused.then(|| "The tournament's clocks are paused.".into())
}

pub(super) fn field(it: &TournamentView) -> String {
    let bots = (it.bots > 0).then(|| format!(", counting {}", counted(it.bots.into(), "bot")));
    counted(it.entrants.into(), "entrant") + &bots.unwrap_or_default()
}

/// What has to happen before the tournament moves on.
pub(super) fn awaited(frame: &ClubFrame, it: &TournamentView) -> String {
    let next = format!("stage {} of {}", it.stage + 1, it.stages);
    let game = game_of(it, it.stage + 1);
    match (it.phase, frame.time_left_ms) {
        (TournamentPhase::Open, _) if is_organiser(frame) => format!("So far it has {}.", field(it)),
        (TournamentPhase::Open, _) => {
            format!("Waiting for an organiser to start it, with {} so far.", field(it))
        }
        (TournamentPhase::Playing, _) => tables_left(it),
        (_, Some(left)) => format!("In {} s comes {next}: {game}.", left.div_ceil(1000)),
        (_, None) => format!("Waiting for an organiser to start {next}: {game}."),
    }
}

fn tables_left(it: &TournamentView) -> String {
    if it.tables_left == 0 {
        return "Waiting for the stage to be ranked.".into();
    }
    let in_play = || it.ranking.iter().filter_map(|row| row.stage.as_ref()).filter(|stage| !stage.done);
    // A table that is not on this page may have more.
    let is_whole = it.ranking.len() as u32 == it.entrants;
    let rounds = in_play().filter_map(|stage| stage.rounds_left).max().filter(|&left| is_whole && left > 0);
    let rounds = rounds.map(|left| format!(", with up to {} left", counted(left.into(), "round")));
    let watch = match in_play().find_map(|stage| stage.table) {
        Some(table) => format!(" To look on: watch {table}"),
        None if it.deal == Dealing::Duplicate => " Nobody can watch until the stage ends.".into(),
        None => " Type club for their codes, and watch CODE to look on.".into(),
    };
    format!(
        "Waiting for {} to finish{}.{watch}",
        counted(it.tables_left.into(), "table"),
        rounds.unwrap_or_default()
    )
}

/// What an organiser can type next.
pub(super) fn orders(frame: &ClubFrame) -> Option<String> {
    let state = frame.view.tournament.as_ref().map(|it| (it.phase, it.paused));
    let orders = match state.unwrap_or((TournamentPhase::Over, false)) {
        (TournamentPhase::Over, _) => {
            "To set up a tournament: tournament evening, or programmes for others. For a plain table: club table vegas"
        }
        (TournamentPhase::Open, _) => {
            "When everyone is here: tournament start. To enter a bot: tournament bot"
        }
        (_, true) => "To go on: tournament resume",
        (TournamentPhase::Playing, _) => {
            "As an organiser you can type tournament pause, end stage or tournament cancel."
        }
        (TournamentPhase::Break, _) => "To begin it now: tournament start",
    };
    is_organiser(frame).then(|| orders.into())
}
