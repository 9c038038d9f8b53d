//! How a tournament is to be played, checked once and with every default filled in.

use cardroom_protocol::{
    Dealing, GameKind, Overrides, Refusal, Scoring, StageGame, StageView, TournamentFormat, TournamentPlan,
};
use serde::{Deserialize, Serialize};

use crate::catalogue::{format, preset};
use crate::table::{Opening, Table};

pub(super) const MOST_STAGES: u32 = 20;
const USUAL_ROUNDS: u32 = 10;
const LONGEST_BREAK_SECONDS: u32 = 3600;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    /// One a stage. The last repeats.
    pub games: Vec<PlannedGame>,
    pub format: TournamentFormat,
    /// In a knockout, the most that any field needs.
    pub stages: u32,
    pub deal: Dealing,
    pub score: Scoring,
    pub break_seconds: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlannedGame {
    pub preset: String,
    pub game: GameKind,
    /// Those that differ from the preset's.
    pub rules: Overrides,
    pub rounds: Option<u32>,
    pub layout: Layout,
}

/// How a game seats a field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Layout {
    /// Against the house, at tables with this many seats, which is more than one.
    Tables(usize),
    Alone,
    Pairs,
    Together,
}

impl Plan {
    /// `advice` is for the games whose rules do not say.
    pub(super) fn check(asked: TournamentPlan, advice: bool) -> Result<Self, Refusal> {
        let TournamentPlan { games, format, stages, deal, score, break_seconds } = asked;
        let bad = |why: String| Err(Refusal::bad_value(why));
        let stages = match (format, stages) {
            _ if games.is_empty() => {
                return bad("A tournament needs games: at least one preset, or else a programme.".into());
            }
            _ if games.len() > MOST_STAGES as usize => {
                return bad(format!("games has at most {MOST_STAGES}, one a stage."));
            }
            (TournamentFormat::Knockout, Some(_)) => {
                return bad(
                    "stages is only for the format points. A knockout has as many as its field needs.".into(),
                );
            }
            (TournamentFormat::Knockout, None) => MOST_STAGES,
            (_, Some(stages)) if !(1..=MOST_STAGES).contains(&stages) => {
                return bad(format!("stages takes a whole number from 1 to {MOST_STAGES}, not {stages}."));
            }
            (_, stages) => stages.unwrap_or(games.len() as u32),
        };
        if break_seconds.is_some_and(|seconds| seconds > LONGEST_BREAK_SECONDS) {
            return bad(format!(
                "break_seconds takes 0 to {LONGEST_BREAK_SECONDS}, or null to wait for an organiser."
            ));
        }
        let is_several = games.len() > 1;
        let check = |(game, number)| {
            PlannedGame::check(game, deal, score, advice).map_err(|why| match is_several {
                true => Refusal::new(why.code, format!("Game {number}: {why}")),
                false => why,
            })
        };
        let games = games.into_iter().zip(1..).map(check).collect::<Result<_, _>>()?;
        Ok(Self { games, format, stages, deal, score, break_seconds })
    }

    /// Stages count from 1.
    pub(super) fn game(&self, stage: u32) -> &PlannedGame {
        &self.games[(stage as usize).clamp(1, self.games.len()) - 1]
    }

    pub(super) fn is_knockout(&self) -> bool {
        self.format == TournamentFormat::Knockout
    }

    pub(super) fn is_duplicate(&self) -> bool {
        self.deal == Dealing::Duplicate
    }

    pub(super) fn game_views(&self) -> Vec<StageView> {
        let view =
            |PlannedGame { preset, game, rules, rounds, .. }| StageView { preset, game, rules, rounds };
        self.games.iter().cloned().map(view).collect()
    }
}

impl PlannedGame {
    fn check(
        StageGame { preset: name, mut rules }: StageGame,
        deal: Dealing,
        score: Scoring,
        advice: bool,
    ) -> Result<Self, Refusal> {
        let bad = |why: String| Err(Refusal::bad_value(why));
        let game = preset(&name)?.game;
        let (format, title) = (format(game), game.title());
        let is_between_players = format.match_of_at_least.is_some();
        if is_between_players && deal == Dealing::Duplicate {
            return bad(format!(
                "duplicate is for blackjack and video poker, which can be played alone, and not for {title}."
            ));
        }
        if is_between_players && score == Scoring::Skill {
            return bad(format!(
                "skill is for blackjack and video poker, whose decisions can be graded, and not for {title}."
            ));
        }
        let has_given_seats = rules.contains_key("seats");
        rules.entry("advice").or_insert(advice.into());
        if !format.is_simultaneous {
            rules.entry("rounds").or_insert(USUAL_ROUNDS.into());
        }
        let code = "TRIAL".parse().expect("it is a code");
        let table = Table::open(&Opening::private(code, &name, &rules), &mut Default::default)?;
        let (listing, rounds) = (table.listing(), table.view().table().rounds);
        let layout = match listing.seats {
            _ if format.is_simultaneous => Layout::Together,
            _ if rounds.is_none() => {
                return bad("A stage must end, so rounds takes a whole number from 1 to 1000.".into());
            }
            2 if is_between_players => Layout::Pairs,
            _ if is_between_players => {
                return bad("A tournament's duels are in pairs, so seats takes only 2.".into());
            }
            1 => Layout::Alone,
            _ if deal == Dealing::Shared => Layout::Tables(listing.seats as usize),
            _ if has_given_seats => {
                return bad("Under duplicate everyone plays alone, so seats takes only 1.".into());
            }
            _ => Layout::Alone,
        };
        Ok(Self { preset: listing.preset, game, rules: listing.changed_rules, rounds, layout })
    }
}
