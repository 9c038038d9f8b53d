//! The words of `tournament`: a programme, or presets that each have their rules after them, and its own fields.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use super::create::rule_value;
use super::{club_words_after, switch, table_name, whole_number};
use crate::{
    ClubCommand, Overrides, Refusal, StageGame, TournamentFormat, ascii_form, did_you_mean, given_twice,
    quoted,
};

/// Each field that takes one of a few words, which may also stand alone. Any other word is a preset.
const CHOICES: [(&str, &[&str]); 4] = [
    ("format", &["points", "knockout"]),
    ("deal", &["shared", "duplicate"]),
    ("score", &["chips", "skill"]),
    ("programme", &["evening", "class", "bots"]),
];
/// They join a list of games, or complete a programme's title.
const FILLERS: [&str; 4] = ["and", "then", "mixed", "contest"];

pub(super) fn parse(text: &str) -> Result<ClubCommand, Refusal> {
    let (name, text) = table_name::take_from(text)?;
    let text = ascii_form(&text).to_lowercase().replace(" =", "=").replace("= ", "=");
    let (mut programme, mut format, mut stages, mut deal, mut score, mut break_seconds, mut advice) =
        Default::default();
    let (mut games, mut given) = (Vec::<StageGame>::new(), BTreeSet::new());
    for word in text.split_whitespace().map(|word| word.trim_matches(',')) {
        let (key, value) = match word.split_once('=') {
            Some(("break", value)) => ("break_seconds".into(), value),
            Some((key, value)) => (key.replace('-', "_"), value),
            None if word.is_empty() || FILLERS.contains(&word) => continue,
            None if word == "advice" => (word.into(), "yes"),
            None => (field_of(word)?.into(), word),
        };
        match key.as_str() {
            "games" | "game" | "preset" => {
                games.extend(
                    value
                        .split(',')
                        .map(|preset| StageGame { preset: preset.into(), rules: Overrides::new() }),
                );
                continue;
            }
            "programme" => programme = Some(value.to_owned()),
            "format" => format = Some(choice(&key, value)?),
            "deal" => deal = Some(choice(&key, value)?),
            "score" => score = Some(choice(&key, value)?),
            "stages" => {
                stages = Some(whole_number(value).map_err(|_| not_taken(&key, "a whole number", value))?)
            }
            "break_seconds" if matches!(value, "none" | "null" | "off") => break_seconds = Some(None),
            "break_seconds" => {
                let why = |_| not_taken(&key, "a whole number, or none to wait for an organiser", value);
                break_seconds = Some(Some(whole_number(value).map_err(why)?));
            }
            "advice" => advice = Some(switch(value).ok_or_else(|| not_taken(&key, "yes or no", value))?),
            rule => {
                let why = || {
                    format!(
                        "{} is no field of a tournament. A game's rules go after its preset: tournament vegas rounds=5",
                        quoted(rule)
                    )
                };
                let game = games.last_mut().ok_or_else(|| Refusal::bad_message(why()))?;
                if game.rules.insert(rule.into(), rule_value(rule, value)?).is_some() {
                    return Err(Refusal::bad_value(given_twice(rule)));
                }
                continue;
            }
        }
        if !given.insert(key.clone()) {
            return Err(Refusal::bad_value(given_twice(&key)));
        }
    }
    if games.is_empty() && programme.is_none() && format == Some(TournamentFormat::Knockout) {
        (programme, format) = (Some("knockout".into()), None);
    }
    let games = (!games.is_empty()).then_some(games);
    Ok(ClubCommand::CreateTournament {
        programme,
        name,
        games,
        format,
        stages,
        deal,
        score,
        break_seconds,
        advice,
    })
}

/// The server knows the presets, so only a word that is one slip from one of the others is refused here.
fn field_of(word: &str) -> Result<&'static str, Refusal> {
    if let Some((field, _)) = CHOICES.iter().find(|(_, words)| words.contains(&word)) {
        return Ok(field);
    }
    let known =
        CHOICES.iter().flat_map(|(_, words)| words.iter().copied()).chain(club_words_after(&["tournament"]));
    let why = match known.min_by_key(|known| strsim::damerau_levenshtein(word, known)) {
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("{} needs to say what it counts, as in rounds=5 or stages=3.", quoted(word))
        }
        Some(near) if near == word => format!("{word} is a command of its own: tournament {word}"),
        Some(near) if strsim::damerau_levenshtein(word, near) == 1 => {
            format!("tournament does not know {}. Did you mean {near}?", quoted(word))
        }
        _ => return Ok("games"),
    };
    Err(Refusal::bad_message(why))
}

fn choice<T: DeserializeOwned>(field: &str, value: &str) -> Result<T, Refusal> {
    serde_json::from_value(value.into()).map_err(|_| {
        let words = CHOICES.iter().find(|(name, _)| *name == field).map_or(&[][..], |(_, words)| words);
        let mut refusal = not_taken(field, &words.join(" or "), value);
        refusal.message += &did_you_mean(value, words.iter().copied());
        refusal
    })
}

fn not_taken(field: &str, takes: &str, value: &str) -> Refusal {
    Refusal::bad_value(format!("{field} takes {takes}, not {}.", quoted(value)))
}
