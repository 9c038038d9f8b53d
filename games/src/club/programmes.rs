//! The ready-made tournaments.

use cardroom_protocol::{
    Dealing, Overrides, Programme, Refusal, Scoring, StageGame, TournamentFormat, TournamentPlan, ascii_form,
    did_you_mean, quoted,
};

const BREAK_SECONDS: u32 = 20;

/// What `create_tournament` takes for whatever it is not given.
pub(super) fn plain(games: Vec<StageGame>) -> TournamentPlan {
    let (format, stages, deal, score) = Default::default();
    TournamentPlan { games, format, stages, deal, score, break_seconds: Some(BREAK_SECONDS) }
}

/// The first is the one for a group that does not choose.
pub fn programmes() -> Vec<Programme> {
    let game = |preset: &str| StageGame { preset: preset.into(), rules: Overrides::new() };
    let vegas = |rounds: u32| {
        vec![StageGame { rules: Overrides::from_iter([("rounds".into(), rounds.into())]), ..game("vegas") }]
    };
    let all = [
        (
            "evening",
            "Mixed evening",
            "Blackjack, Cows & Bulls, a duel and video poker. Everyone plays all four, for points.",
            plain(["vegas", "cows-and-bulls", "duel", "video-poker"].map(game).into()),
        ),
        (
            "knockout",
            "Knockout",
            "Ten rounds of blackjack a stage. The better half of each table goes on, to a final table.",
            TournamentPlan { format: TournamentFormat::Knockout, ..plain(vec![game("vegas")]) },
        ),
        (
            "class",
            "Class contest",
            "Everyone gets the same 20 rounds of blackjack, and is ranked by skill and not by luck.",
            TournamentPlan { deal: Dealing::Duplicate, score: Scoring::Skill, ..plain(vegas(20)) },
        ),
        (
            "bots",
            "Bot contest",
            "For programs: the same 1,000 rounds of blackjack for each, ranked by chips.",
            TournamentPlan { deal: Dealing::Duplicate, ..plain(vegas(1000)) },
        ),
    ];
    let programme = |(name, title, summary, plan): (&str, &str, &str, _)| Programme {
        programme: name.into(),
        title: title.into(),
        summary: summary.into(),
        plan,
    };
    all.map(programme).into()
}

/// By its name or its title, in any case.
pub(super) fn find(name: &str) -> Result<Programme, Refusal> {
    let wanted = ascii_form(name.trim());
    let is_meant =
        |it: &Programme| [&it.programme, &it.title].iter().any(|it| it.eq_ignore_ascii_case(&wanted));
    programmes().into_iter().find(is_meant).ok_or_else(|| {
        let names: Vec<_> = programmes().into_iter().map(|it| it.programme).collect();
        let (near, all) = (did_you_mean(name, names.iter().map(String::as_str)), names.join(", "));
        Refusal::bad_value(format!("There is no programme {}.{near} The programmes are {all}.", quoted(name)))
    })
}
