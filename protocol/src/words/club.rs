//! The words for a club. Each command goes by its JSON `type`, and by the phrases that people would try.

use itertools::Itertools;

use super::pasted::{club_code_in, recovery_code_in, table_code_in};
use super::table_name::unquoted;
use super::{Line, about_bots, create, optional, plain_word, switch, tournament, whole_number, yes_or_no};
use crate::{ClubCommand, Command, LinkCode, Refusal, Role, ascii_form, did_you_mean, given_twice, quoted};

const CLUB_CODE_LENGTH: usize = 10;
const LONGEST_PHRASE: usize = 3;
/// The `season` of `club_results` that stands for the one under way.
const THIS_SEASON: u32 = 0;

/// Each line has the ways to say one thing. `read` knows it by the first, and the second is the one to suggest.
const PHRASES: &[&[&str]] = &[
    &["create_club", "club new", "club create", "new club"],
    &["join_club", "club join"],
    &["club", "club more", "club look", "club members", "club tables", "ranking"],
    &["leave_club", "club leave"],
    &["your_clubs", "clubs", "my clubs"],
    &["programmes", "programmes", "programs"],
    &["club_results", "results"],
    &["season", "season", "club season"],
    &["new_season", "season new"],
    &["club_chat", "club chat"],
    &["club_say", "club say"],
    &["recent_club_chat"],
    &["name_club", "club name"],
    &["lock_club", "club lock"],
    &["unlock_club", "club unlock"],
    &["set_role"],
    &["club_promote", "club organiser", "club organizer"],
    &["club_demote", "club demote"],
    &["remove_member", "club remove", "club kick"],
    &["readmit_member", "club readmit", "club unkick"],
    &["rename_member", "club rename"],
    &["recover_member", "club recover"],
    &["open_club_table", "club table"],
    &["unlist_club_table", "club unlist"],
    &["call", "call", "club call"],
    &["club_invite", "club invite"],
    &["tournament", "tournament"],
    &["create_tournament", "tournament new", "new tournament", "tournament create"],
    &["bot_contest", "tournament bots", "tournament bot contest"],
    &["enter", "enter"],
    &["add_entrant_bot", "tournament bot", "tournament add"],
    &["remove_entrant_bot", "tournament remove bot"],
    &["start_tournament", "tournament start"],
    &["pause_tournament", "tournament pause", "pause"],
    &["resume_tournament", "tournament resume", "tournament unpause", "unpause"],
    &["end_stage", "end stage", "end the stage", "tournament end stage"],
    &["cancel_tournament", "tournament cancel"],
];

/// The words that can come next, in the phrases about a club that begin with these.
pub fn club_words_after(earlier: &[&str]) -> Vec<&'static str> {
    let next = |phrase: &&'static str| {
        let mut words = phrase.split(' ');
        earlier.iter().all(|&word| words.next() == Some(word)).then(|| words.next())?
    };
    PHRASES.iter().filter_map(|ways| next(ways.get(1)?)).unique().collect()
}

/// None for a line that is not about a club.
pub(super) fn read(line: Line) -> Result<Option<Command>, Refusal> {
    use ClubCommand::*;
    if matches!(line.verb, "join" | "sit" | "watch" | "resume") && club_code_in(line.rest).is_some() {
        return Ok(Some(join(line.rest)?.into()));
    }
    let Some((meaning, line)) =
        split_phrase(line).filter(|&(meaning, phrase)| !is_older(meaning, line, phrase))
    else {
        return Ok(None);
    };
    let (rest, alone) = (line.rest, |command: ClubCommand| line.alone(command.into()).map(Some));
    let name = |example| line.needs(example).map(|name| unquoted(&name).to_owned());
    let switched = |field| yes_or_no(line.verb, value_of(field, rest));
    Ok(Some(Command::from(match meaning {
        "create_club" => CreateClub { name: optional(value_of("name", rest), |it| Ok(unquoted(it).into()))? },
        "join_club" => join(value_of("club", &line.needs("K7QM2X4PAB")?))?,
        "club" if line.verb == "club more" => Club { after: Some(whole_number(&line.needs("50")?)?) },
        "club" => Club { after: optional(value_of("after", rest), page)? },
        "leave_club" => LeaveClub { for_good: for_good(line)? },
        "your_clubs" => return alone(YourClubs {}),
        "programmes" => return alone(Programmes {}),
        "club_results" => results(rest)?,
        "season" => results(&format!("season {rest}"))?,
        "new_season" => return alone(NewSeason {}),
        "club_chat" if rest.is_empty() => RecentClubChat {},
        "club_chat" | "club_say" => ClubChat { text: line.needs("good luck")?.parse()? },
        "recent_club_chat" => return alone(RecentClubChat {}),
        "name_club" => NameClub { name: unquoted(value_of("name", &line.needs("Thursdays")?)).into() },
        "lock_club" => LockClub { locked: switched("locked")? },
        "unlock_club" => return alone(LockClub { locked: false }),
        "set_role" => set_role(line)?,
        "club_promote" => SetRole { member: name("Ada")?, role: Role::Organiser },
        "club_demote" => SetRole { member: name("Ada")?, role: Role::Member },
        "remove_member" => RemoveMember { member: name("Ada")? },
        "readmit_member" => ReadmitMember { member: name("Ada")? },
        "rename_member" => rename(line)?,
        "recover_member" => RecoverMember { member: name("Ada")? },
        "open_club_table" => open_table(line)?,
        "unlist_club_table" => UnlistClubTable { table: table_code_in(&line.needs("K7QM2X")?) },
        "call" => Call { table: optional(rest, |it| Ok(table_code_in(it)))? },
        "club_invite" => return line.alone(Command::Qr { text: None }).map(Some),
        "tournament" if rest.is_empty() => Club { after: None },
        "tournament" | "create_tournament" => tournament::parse(rest)?,
        "bot_contest" => tournament::parse(&format!("bots {rest}"))?,
        "enter" => enter(rest)?,
        "add_entrant_bot" => {
            AddEntrantBot { style: optional(&about_bots(value_of("style", rest)), str::parse)? }
        }
        "remove_entrant_bot" => return alone(RemoveEntrantBot {}),
        "start_tournament" => return alone(StartTournament {}),
        "pause_tournament" => PauseTournament { paused: switched("paused")? },
        "resume_tournament" => return alone(PauseTournament { paused: false }),
        "end_stage" => return alone(EndStage {}),
        "cancel_tournament" => return alone(CancelTournament {}),
        _ => unreachable!("each line of PHRASES has an arm"),
    })))
}

/// The meaning of the longest phrase that begins the line, and the line with that phrase as its verb.
fn split_phrase(line: Line<'_>) -> Option<(&'static str, Line<'_>)> {
    let (mut typed, mut rest, mut found) = (line.verb.to_owned(), line.rest, None);
    for _ in 0..LONGEST_PHRASE {
        let is_typed = |way: &&&str| way.bytes().filter(u8::is_ascii_alphabetic).eq(typed.bytes());
        let known = PHRASES.iter().find_map(|ways| Some((ways[0], *ways.iter().rfind(is_typed)?)));
        found = known.map(|(meaning, verb)| (meaning, Line { verb, rest, ..line })).or(found);
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        let word = plain_word(word);
        if word.is_empty() {
            break;
        }
        (typed, rest) = (typed + &word, after);
    }
    found
}

/// `join CLUB`, `name Club King` and `remove Member` are about a table or a player who is called that.
fn is_older(meaning: &str, line: Line, phrase: Line) -> bool {
    match (line.verb, meaning) {
        ("name", "name_club") => true,
        ("join", "join_club") | ("remove", "remove_member") => phrase.rest.is_empty(),
        _ => false,
    }
}

/// The text without a `field=` before it.
fn value_of<'a>(field: &str, text: &'a str) -> &'a str {
    let labelled = text.split_once(['=', '＝']).filter(|(key, _)| plain_word(key.trim()) == field);
    labelled.map_or(text, |(_, value)| value.trim())
}

/// What follows `club`, if it is no phrase's.
fn page(rest: &str) -> Result<u32, Refusal> {
    whole_number(rest).map_err(|_| {
        let word = rest.split(' ').next().unwrap_or_default();
        let near = did_you_mean(word, club_words_after(&["club"])).replace("mean ", "mean club ");
        let advice = if near.is_empty() {
            " Type club to look, club new NAME, club join CODE, or help."
        } else {
            &near
        };
        Refusal::bad_message(format!("There is no command {}.{advice}", quoted(&format!("club {word}"))))
    })
}

/// A link or a code, which a projector shows in two halves, and then any code from an organiser.
pub fn join(text: &str) -> Result<ClubCommand, Refusal> {
    let (first, after) = text.split_once(' ').unwrap_or((text, ""));
    let is_whole = |code: &str| code.chars().filter(|c| c.is_alphanumeric()).count() == CLUB_CODE_LENGTH;
    let mut splits = text.match_indices(' ').map(|(at, _)| text.split_at(at));
    let (club, code) = match club_code_in(first) {
        Some(club) => (club.into(), recovery_code_in(first).unwrap_or(after)),
        None => {
            let (club, code) = splits.find(|(club, _)| is_whole(club)).unwrap_or((text, ""));
            (table_code_in(club), code)
        }
    };
    let why = |_| Refusal::bad_value("A code from an organiser is eight letters and digits, like K7QM-2X4P.");
    let code = optional(value_of("code", code.trim()), str::parse::<LinkCode>).map_err(why)?;
    Ok(ClubCommand::JoinClub { club, code })
}

fn for_good(Line { verb, rest, .. }: Line) -> Result<bool, Refusal> {
    let plain = plain_word(rest).replace([' ', '='], "");
    let answer = match plain.strip_prefix("forgood") {
        Some("") => Some(true),
        Some(answer) => switch(answer),
        None => rest.is_empty().then_some(false),
    };
    answer.ok_or_else(|| {
        Refusal::bad_message(format!("Type {verb}, or to stop being a member: {verb} for good"))
    })
}

/// `3`, `tournament 3`, `season` or `season 2`, and then `after 50`.
fn results(rest: &str) -> Result<ClubCommand, Refusal> {
    let rest = ascii_form(rest).to_lowercase().replace('=', " ");
    let (which, after) = rest.split_once("after").unwrap_or((&rest, ""));
    let (which, after) = (which.trim(), optional(after.trim(), whole_number)?);
    let how = |_| {
        Refusal::bad_value(
            "Type results or season, with a number for an earlier one. To start afresh: season new",
        )
    };
    let number = |text: &str| optional(text.trim(), whole_number).map_err(how);
    let (tournament, season) = match which.strip_prefix("season") {
        Some(which) => (None, number(which)?.or(Some(THIS_SEASON))),
        None => (number(which.trim_start_matches("tournament"))?, None),
    };
    Ok(ClubCommand::ClubResults { tournament, season, after })
}

/// `Ada organiser`.
fn set_role(Line { verb, rest, .. }: Line) -> Result<ClubCommand, Refusal> {
    let (member, role) = rest.rsplit_once(' ').unwrap_or_default();
    let role = match plain_word(value_of("role", role)).as_str() {
        "organiser" | "organizer" => Role::Organiser,
        "member" => Role::Member,
        "owner" => Role::Owner,
        _ => return Err(Refusal::bad_message(format!("Type {verb} NAME organiser, or {verb} NAME member."))),
    };
    Ok(ClubCommand::SetRole { member: unquoted(member).into(), role })
}

/// It splits at the last `to`, since the old name is not the organiser's choice.
fn rename(Line { verb, rest, .. }: Line) -> Result<ClubCommand, Refusal> {
    let words: Vec<_> = rest.split(' ').collect();
    let (member, name) = match words.iter().rposition(|word| plain_word(word) == "to") {
        Some(at) => (words[..at].join(" "), words[at + 1..].join(" ")),
        None => words.into_iter().map(String::from).collect_tuple().unwrap_or_default(),
    };
    if member.is_empty() || name.is_empty() {
        return Err(Refusal::bad_message(format!("{verb} needs two names, as in: {verb} Guest 2 to Ada")));
    }
    Ok(ClubCommand::RenameMember { member: unquoted(&member).into(), name: unquoted(&name).into() })
}

fn open_table(Line { verb, rest, .. }: Line) -> Result<ClubCommand, Refusal> {
    match create::parse(value_of("preset", rest))? {
        Command::Create { preset, rules, name, stack, drill: None, watch: false, .. } if stack.is_empty() => {
            Ok(ClubCommand::OpenClubTable { preset, rules, name })
        }
        _ => Err(Refusal::bad_message(format!(
            "{verb} takes a preset, rules and a name: {verb} vegas decks=2 name=Friday"
        ))),
    }
}

/// `no`, `playing=no`, `seed lucky7`, or nothing.
fn enter(rest: &str) -> Result<ClubCommand, Refusal> {
    let (rest, mut playing, mut seed) = (ascii_form(rest).replace('=', " "), None, None);
    let how =
        || Refusal::bad_value("Type enter to play, enter no to sit this tournament out, or enter seed WORD.");
    let mut words = rest.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("playing"));
    while let Some(word) = words.next() {
        let repeated = match word.eq_ignore_ascii_case("seed") {
            true => seed.replace(words.next().ok_or_else(how)?.parse()?).map(|_| "seed"),
            false => playing.replace(switch(word).ok_or_else(how)?).map(|_| "playing"),
        };
        if let Some(key) = repeated {
            return Err(Refusal::bad_value(given_twice(key)));
        }
    }
    Ok(ClubCommand::Enter { playing, seed, always: false })
}
