//! What Tab completes: commands, presets, codes, members, rules, and the words that follow some commands.

use std::collections::BTreeSet;
use std::sync::Arc;

use cardroom_protocol::{ClubCode, ClubFrame, Frame, TableCode, words};
use itertools::Itertools;
use parking_lot::Mutex;
use rustyline::completion::{Completer, Pair};
use rustyline::{Context, Helper, Highlighter, Hinter, Validator};
use serde_json::json;

use crate::config::DEFAULT_PRESET;

const TOURNAMENT_WORDS: [&str; 6] = ["knockout", "duplicate", "skill", "stages=", "break_seconds=", "name="];

/// Its clones share the codes: the session adds them, and the editor's thread reads them.
#[derive(Clone, Default, Helper, Highlighter, Hinter, Validator)]
pub(super) struct Completion(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    tables: BTreeSet<TableCode>,
    clubs: BTreeSet<ClubCode>,
    /// Those on the club's latest page.
    members: Vec<String>,
}

impl Completion {
    pub(super) fn add_club(&self, ClubFrame { view, you, .. }: &ClubFrame) {
        let mut known = self.0.lock();
        let in_play =
            view.tournament.iter().flat_map(|it| &it.ranking).filter_map(|row| row.stage.as_ref()?.table);
        known.tables.extend(view.tables.iter().map(|it| it.table).chain(in_play));
        known.clubs.insert(view.club);
        let names = view.members.iter().map(|it| &it.name).chain(you.removed.iter().map(|it| &it.name));
        known.members = names.map(ToString::to_string).collect();
    }

    pub(super) fn add_codes(&self, frame: &Frame) {
        let Known { tables: codes, clubs: club_codes, .. } = &mut *self.0.lock();
        match frame {
            Frame::Welcome(welcome) => codes.extend(&welcome.tables),
            Frame::Tables(page) => codes.extend(page.tables.iter().map(|listing| listing.table)),
            Frame::YourTables(page) => codes.extend(page.tables.iter().map(|entry| entry.table)),
            Frame::YourClubs { clubs } => club_codes.extend(clubs.iter().map(|it| it.club)),
            Frame::Update(update) => codes.extend([update.table]),
            _ => {}
        }
    }

    /// The words that can follow these, which are in lower case.
    fn after(&self, earlier: &[&str]) -> Vec<String> {
        let one_of = |words: &[&str]| Vec::from_iter(words.iter().map(|&word| word.to_owned()));
        let presets = || cardroom_games::presets().into_iter().map(|it| it.preset);
        match earlier {
            [] => one_of(&words::VERBS),
            ["join" | "sit" | "watch" | "hide" | "unhide" | "call"] | ["club", "unlist"] => {
                self.0.lock().tables.iter().map(TableCode::to_string).collect()
            }
            ["play" | "create" | "new"] | ["club", "table"] => presets().collect(),
            ["club", "join"] => self.0.lock().clubs.iter().map(ClubCode::to_string).collect(),
            ["club", "organiser" | "demote" | "remove" | "readmit" | "recover" | "rename"] => {
                self.0.lock().members.clone()
            }
            ["club", "table", given @ ..] => options(given, &["name="]),
            ["tournament"] => {
                let programmes = cardroom_games::programmes().into_iter().map(|it| it.programme);
                programmes
                    .chain(presets())
                    .chain(one_of(&words::club_words_after(earlier)))
                    .unique()
                    .collect()
            }
            ["club" | "season" | "end"] | ["tournament", "remove"] => {
                one_of(&words::club_words_after(earlier))
            }
            ["tournament", "start" | "pause" | "resume" | "cancel"] => Vec::new(),
            ["tournament", given @ ..] if given != ["bot"] => {
                let game = given.iter().rposition(|word| cardroom_games::preset(word).is_ok());
                let rules = game.map(|at| options(&given[at..], &[])).unwrap_or_default();
                presets().chain(rules).chain(one_of(&TOURNAMENT_WORDS)).collect()
            }
            ["enter"] => one_of(&["no", "seed"]),
            ["play", given @ ..] => options(given, &["private", "new"]),
            ["create" | "new", given @ ..] => {
                options(given, &["private", "watch", "name=", "stack=", "drill="])
            }
            ["mine"] => one_of(&["hidden"]),
            ["bet"] => one_of(&["all", "min"]),
            ["hold"] => one_of(&["all", "none"]),
            ["drill"] => one_of(&["pairs", "soft", "stiff", "mistakes"]),
            ["train"] => one_of(&["basic", "exact", "off"]),
            ["odds" | "warn" | "test"] => one_of(&["on", "off"]),
            ["add" | "remove"] => one_of(&["bot"]),
            ["add" | "tournament", "bot"] | ["autopilot" | "auto"] => {
                one_of(&["basic", "counter", "perfect"])
            }
            _ => Vec::new(),
        }
    }
}

/// The rules of the preset among the `given` words, and the `others`, less those that have been given.
fn options(given: &[&str], others: &[&str]) -> Vec<String> {
    let preset = given.iter().chain([&DEFAULT_PRESET]).find_map(|word| cardroom_games::preset(word).ok());
    let rules = json!(preset.map(|info| info.rules));
    let rules = rules.as_object().into_iter().flatten().map(|(rule, _)| format!("{rule}="));
    let options = rules.chain(others.iter().map(|&word| word.into()));
    options.filter(|option| !given.iter().any(|word| word.starts_with(option))).collect()
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let (earlier, begun) = (line[..start].to_lowercase(), line[start..cursor].to_lowercase());
        let mut found = self.after(&earlier.split_whitespace().collect::<Vec<_>>());
        found.retain(|word| word.to_lowercase().starts_with(&begun));
        found.sort();
        let pair = |word: String| {
            let replacement = if word.ends_with('=') { word.clone() } else { format!("{word} ") };
            Pair { display: word, replacement }
        };
        Ok((start, found.into_iter().map(pair).collect()))
    }
}

#[cfg(test)]
mod tests {
    use cardroom_protocol::You;
    use rustyline::history::DefaultHistory;

    use super::*;

    fn offered(line: &str) -> Vec<String> {
        let history = DefaultHistory::new();
        let (_, found) = Completion::default().complete(line, line.len(), &Context::new(&history)).unwrap();
        found.into_iter().map(|pair| pair.replacement).collect()
    }

    #[test]
    fn the_rules_on_offer_are_the_presets_own_and_not_yet_given() {
        assert_eq!(offered("Play Video-Poker pa"), ["pace_ms=", "paytable="]);
        assert_eq!(offered("create vegas dealer=h17 DE"), ["decks="]);
        assert_eq!(offered("tournament duel rounds=2 video-poker pay"), ["paytable="]);
        assert_eq!(offered("club re"), ["readmit ", "recover ", "remove ", "rename "]);
        assert_eq!(offered("say Zoë pl"), [""; 0]);
    }

    #[test]
    fn a_word_that_is_offered_is_understood() {
        for start in [
            "mine ",
            "drill ",
            "train ",
            "odds ",
            "warn ",
            "test ",
            "add bot ",
            "autopilot ",
            "play ",
            "season ",
            "end ",
            "club table ",
            "tournament bot ",
        ] {
            assert!(!offered(start).is_empty(), "{start}");
            for word in offered(start) {
                assert!(words::parse(&format!("{start}{word}"), &You::default()).is_ok(), "{start}{word}");
            }
        }
    }
}
