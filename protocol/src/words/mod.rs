//! The word grammar: what people type, read as the same commands that JSON gives.

mod club;
#[cfg(test)]
mod club_tests;
mod coaching;
#[cfg(test)]
mod counting_tests;
mod create;
mod pasted;
mod plans;
mod settings;
mod table_name;
#[cfg(test)]
mod tests;
mod tournament;
mod typos;

pub use club::{club_words_after, join as join_club};
pub use create::lifts_limit;
use itertools::Itertools;
use pasted::table_code_in;
pub use pasted::{club_code_in, device_code_in, without_query};
pub use typos::VERBS;

use crate::games::WORDS;
use crate::{Action, Chips, Command, Refusal, Topic, You, ascii, ascii_form, quoted, tidy};

/// Phrases that people type as two words.
const PHRASES: &[(&str, &str)] = &[
    ("top up", "topup"),
    ("sit out", "sitout"),
    ("all in", "allin"),
    ("play again", "again"),
    ("my tables", "mine"),
    ("your tables", "mine"),
    ("end match", "end"),
    ("end the match", "end"),
];

/// The verb of a line that is only a number. No typed verb has a digit.
pub(crate) const NUMBER: &str = "0";

/// A game's own words.
pub(crate) struct Words {
    /// Those that are suggested and completed, likeliest first.
    pub verbs: &'static [&'static str],
    pub phrases: &'static [(&'static str, &'static str)],
    /// None for a line that is not this game's. A game may take over a shared word, or one of an earlier game's,
    /// while a move of its own is due.
    pub read: fn(Line) -> Result<Option<Command>, Refusal>,
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub verb: &'a str,
    pub rest: &'a str,
    pub you: &'a You,
}

impl Line<'_> {
    pub(crate) fn alone(self, command: Command) -> Result<Command, Refusal> {
        let why = || format!("{0} takes nothing after it. Type just {0}.", self.verb);
        if self.rest.is_empty() { Ok(command) } else { Err(Refusal::bad_message(why())) }
    }

    pub(crate) fn needs(self, example: &str) -> Result<String, Refusal> {
        let why = || format!("{0} needs more, as in: {0} {example}", self.verb);
        if self.rest.is_empty() { Err(Refusal::bad_message(why())) } else { Ok(self.rest.into()) }
    }
}

/// Reads one line. `you`, from the latest update, gives meaning to `bet all`, `hold As` and a bare number.
pub fn parse(line: &str, you: &You) -> Result<Command, Refusal> {
    let text = tidy(line);
    let (verb, rest) = split_verb(text.strip_prefix('/').unwrap_or(&text));
    let (verb, rest) = if looks_like_amount(&text) { (NUMBER, &*text) } else { (&*verb, rest) };
    let line = Line { verb, rest, you };
    if let Some(command) = WORDS.iter().rev().find_map(|words| (words.read)(line).transpose()) {
        return command;
    }
    if let Some(command) = club::read(line)? {
        return Ok(command);
    }
    let (alone, needs) = (|command| line.alone(command), |example| line.needs(example));
    let any_text = || (!rest.is_empty()).then(|| rest.to_owned());
    match verb {
        "start" => alone(Command::Start {}),
        "end" => alone(Command::End {}),
        "bet" | "b" | "rebet" => bet(rest, you),
        "allin" | "all" => bet("all", you).and_then(alone),
        "topup" | "rebuy" => Ok(Command::TopUp { amount: optional(rest, amount)? }),
        "again" | "rematch" => again(verb, rest, you),
        "sitout" => alone(Command::SitOut {}),
        "seed" => Ok(Command::Seed { seed: needs("lucky7")?.parse()? }),
        "name" | "nick" => Ok(Command::hello(Some(needs("Ada")?), None, None)),
        "hello" | "hi" => Ok(Command::hello(any_text(), None, None)),
        "resume" => needs("YOUR-TOKEN").map(resume),
        "token" => Ok(Command::hello(None, any_text(), None)),
        "password" => {
            Ok(Command::Hello { name: None, token: None, code: None, password: Some(needs("THE-PASSWORD")?) })
        }
        "forget" => Ok(Command::Forget { confirm: rest.eq_ignore_ascii_case("me yes") }),
        "link" => alone(Command::Link {}),
        "invite" | "qr" => alone(Command::Qr { text: None }),
        "tables" | "lobby" | "list" => {
            Ok(Command::Tables { after: optional(rest, str::parse)?, follow: false })
        }
        "mine" => your_tables(rest),
        "hide" | "unhide" => {
            Ok(Command::Hide { table: table_code_in(&needs("K7QM2X")?), hidden: verb == "hide" })
        }
        "title" => {
            Ok(Command::NameTable { name: Some(table_name::unquoted(&needs("Friday night")?).into()) })
        }
        "untitle" => alone(Command::NameTable { name: None }),
        "presets" | "games" => alone(Command::Presets {}),
        "create" | "new" => create::parse(rest),
        "join" | "sit" => Ok(Command::join(table_code_in(&needs("MAIN")?))),
        "play" => create::play(&needs("shark")?),
        "watch" => Ok(Command::Watch { table: table_code_in(&needs("MAIN")?) }),
        "look" | "l" | "bank" | "table" => alone(Command::Look {}),
        "leave" => alone(Command::Leave {}),
        "lock" => Ok(Command::Lock { locked: yes_or_no(verb, rest)? }),
        "unlock" => alone(Command::Lock { locked: false }),
        "remove" if about_bots(rest).is_empty() && !rest.is_empty() => Ok(Command::RemoveBot {}),
        "kick" | "remove" => Ok(Command::Kick { player: needs("Ada")? }),
        "unkick" => Ok(Command::Unkick { player: needs("Ada")? }),
        "add" | "addbot" | "bot" => coaching::add_bot(&about_bots(rest)),
        "removebot" => alone(Command::RemoveBot {}),
        "autopilot" | "auto" => coaching::autopilot(rest),
        "stop" => coaching::autopilot("off").and_then(alone),
        "hint" => alone(Command::Advice { topic: Topic::Hint }),
        "odds" | "advice" => coaching::odds(rest),
        "count" => coaching::count(rest),
        "true" | "tc" => coaching::true_count(rest),
        "countdown" => Ok(Command::Countdown { running_count: optional(rest, whole_number)? }),
        "plan" => plans::plan(rest),
        "plans" => alone(Command::Plans {}),
        "practise" | "practice" => plans::practise(rest),
        "train" => coaching::train(rest),
        "test" => Ok(coaching::test(yes_or_no(verb, rest)?)),
        "warn" => Ok(coaching::warn(yes_or_no(verb, rest)?)),
        "drill" => create::parse(&format!("trainer drill={}", needs("pairs")?)),
        "chat" if rest.is_empty() => Ok(Command::RecentChat {}),
        "say" | "chat" => Ok(Command::Chat { text: needs("good luck")?.parse()? }),
        "history" => history(rest),
        "standings" => Ok(Command::Standings { after: optional(rest, whole_number)? }),
        "stats" => alone(Command::Stats {}),
        "rules" => alone(Command::Rules {}),
        "ping" => alone(Command::Ping {}),
        "help" | "?" => Ok(Command::Help {}),
        "quit" | "exit" | "q" | "bye" => alone(Command::Quit {}),
        NUMBER => bare_number(rest, you),
        _ => Err(typos::unknown(&text)),
    }
}

/// The first word, or known phrase, in lower case and without `_` or `-`; and what follows it.
fn split_verb(line: &str) -> (String, &str) {
    for (phrase, verb) in PHRASES.iter().chain(WORDS.iter().flat_map(|words| words.phrases)) {
        if let Some((start, rest)) = line.split_at_checked(phrase.len())
            && start.eq_ignore_ascii_case(phrase)
            && (rest.is_empty() || rest.starts_with(' '))
        {
            return ((*verb).into(), rest.trim_start());
        }
    }
    // `bet25` and `bet$25` have no space to split at.
    let end = line.find(|c: char| matches!(ascii(c), ' ' | '$' | '0'..='9')).unwrap_or(line.len());
    let (verb, rest) = line.split_at(end);
    (plain_word(verb), rest.trim_start())
}

fn plain_word(word: &str) -> String {
    ascii_form(word).trim_end_matches(['!', '.']).to_lowercase().replace(['_', '-'], "")
}

fn resume(secret: String) -> Command {
    let code = device_code_in(&secret).unwrap_or(&secret).parse().ok();
    Command::hello(None, code.is_none().then_some(secret), code)
}

/// `mine`, `mine 10`, `mine hidden` or `mine hidden 10`.
fn your_tables(rest: &str) -> Result<Command, Refusal> {
    let rest = rest.to_lowercase();
    let (hidden, after) = rest.strip_prefix("hidden").map_or((false, &*rest), |after| (true, after.trim()));
    let after =
        optional(after, whole_number).map_err(|_| Refusal::bad_message("Type mine, or mine hidden."))?;
    Ok(Command::YourTables { after, hidden })
}

/// `history`, `history 5` for the last five rounds, `history before 40`, or both.
fn history(rest: &str) -> Result<Command, Refusal> {
    let rest = rest.to_lowercase();
    let (limit, before) = rest.split_once("before").unwrap_or((&rest, ""));
    Ok(Command::History {
        before: optional(before.trim(), whole_number)?,
        limit: optional(limit.trim(), whole_number)?,
    })
}

fn bet(rest: &str, you: &You) -> Result<Command, Refusal> {
    // With no limits to go by, any amount draws the table's own reason why there is no betting now.
    let or_any = |limit: Option<Chips>| limit.unwrap_or(Chips::whole(1));
    let amount = match rest.to_lowercase().as_str() {
        "all" | "all in" | "all-in" | "allin" | "max" => or_any(you.max_bet),
        "min" => or_any(you.min_bet),
        "" | "again" | "same" if you.last_bet.is_none() && you.actions.contains(&Action::Bet) => {
            let least = or_any(you.min_bet).max(Chips::whole(10)).min(or_any(you.max_bet));
            let why = format!("You have no bet to repeat yet. Give an amount: bet {least}");
            return Err(Refusal::bad_message(why));
        }
        "" | "again" | "same" => or_any(you.last_bet),
        _ => amount(rest)?,
    };
    Ok(Command::Bet { amount, seed: None })
}

fn amount(text: &str) -> Result<Chips, Refusal> {
    text.to_lowercase().trim_end_matches("chips").trim_end_matches("chip").parse()
}

fn looks_like_amount(line: &str) -> bool {
    let plain = ascii_form(line);
    plain.trim_start_matches(['$', '€', '£', '-', '+', '.', ' ']).starts_with(|c: char| c.is_ascii_digit())
}

/// For a number that no game has taken.
fn bare_number(line: &str, you: &You) -> Result<Command, Refusal> {
    if you.actions.first() == Some(&Action::Bet) {
        return Ok(Command::Bet { amount: amount(line)?, seed: None });
    }
    let instead = match &you.actions[..] {
        [] => "Type help for the commands.".into(),
        open => format!("You can: {}.", open.iter().join(", ")),
    };
    Err(Refusal::not_allowed(format!("A number alone is a bet or a guess, and none is due. {instead}")))
}

/// It is the obvious word for another round, so it takes a `yes` to throw chips away.
fn again(verb: &str, rest: &str, you: &You) -> Result<Command, Refusal> {
    match (switch(rest), you.bank.zip(you.again_discards)) {
        (Some(true), _) => Ok(Command::Again {}),
        _ if !rest.is_empty() => Err(Refusal::bad_message(format!("Type just {verb}, or {verb} yes."))),
        (_, None) => Ok(Command::Again {}),
        (_, Some((bank, discarded))) => Err(Refusal::not_allowed(format!(
            "Start a new run with {}, and give up your bank of {bank}? To do that: again yes. For another round: {}",
            bank - discarded,
            you.actions.iter().find(|action| !action.is_banking()).unwrap_or(&Action::Bet)
        ))),
    }
}

pub(crate) fn yes_or_no(verb: &str, rest: &str) -> Result<bool, Refusal> {
    match rest {
        "" => Ok(true),
        _ => switch(rest).ok_or_else(|| Refusal::bad_value(format!("Type {verb} yes or {verb} no."))),
    }
}

fn switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" => Some(true),
        "no" | "n" | "false" | "off" => Some(false),
        _ => None,
    }
}

pub(crate) fn whole_number<T: std::str::FromStr>(text: &str) -> Result<T, Refusal> {
    let refuse = |_| Refusal::bad_value(format!("{} is not a whole number.", quoted(text)));
    ascii_form(text).parse().map_err(refuse)
}

pub(crate) fn optional<T>(
    rest: &str,
    read: impl FnOnce(&str) -> Result<T, Refusal>,
) -> Result<Option<T>, Refusal> {
    (!rest.is_empty()).then(|| read(rest)).transpose()
}

/// What is left of `a basic bot` once the words that say nothing new are gone.
fn about_bots(rest: &str) -> String {
    let is_filler = |word: &str| ["a", "the", "bot", "bots"].contains(&word.to_lowercase().as_str());
    rest.split_whitespace().filter(|word| !is_filler(word)).join(" ")
}
