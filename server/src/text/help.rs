//! The fixed texts: the greeting, the list of commands, and the rules away from any table.

use super::{HelpSection, columns, games};

pub(crate) fn greeting() -> Vec<String> {
    vec!["Welcome to cardroom. Play money only. Type help at any time.".into()]
}

const BEFORE_THE_GAMES: &[HelpSection] = &[(
    "Finding a game",
    &[
        ("name NAME", "pick or change your name"),
        ("resume TOKEN", "come back to your seats and banks; token shows yours"),
        ("link", "get a code that another device can resume with"),
        ("forget me", "delete all that this server keeps on you"),
        ("tables, presets", "list the open tables, or the kinds of table"),
        ("mine, hide CODE", "list your own tables, or take one off that list"),
        ("join CODE", "sit down; watch CODE only looks on"),
        ("play PRESET", "carry on your game of that kind, or find one; add new for another"),
        ("create PRESET", "host a table: create vegas decks=2 rounds=10 private"),
    ],
)];

const AFTER_THE_GAMES: &[HelpSection] = &[
    (
        "Learning",
        &[
            ("hint, odds, count", "the best move or bet, the figures behind it, the count"),
            ("odds on", "get them with every choice; odds off stops"),
            ("train, train exact", "grade your moves by basic strategy, or by exact play"),
            ("warn on", "be stopped before a mistake; warn off ends that"),
            ("test", "play without advice, and be quizzed on the count"),
            ("drill pairs", "or soft, stiff, mistakes, indices: only those hands"),
            ("autopilot, stop", "have your seat played until the shuffle, or take over"),
        ],
    ),
    (
        "Counting",
        &[
            ("plan PRESET", "a betting plan: plan vegas decks=2 bankroll=10000"),
            ("plan save NAME, plans", "keep it, or list yours; also plan open and plan delete"),
            ("practise, practise NAME", "train on a plan; add bots=3 or drill=indices"),
            ("train count", "grade bets and index plays: train count system=ko"),
            ("count 3, true 1", "say what the running or the true count is"),
            ("countdown", "count a deck against the clock"),
        ],
    ),
    (
        "At the table",
        &[
            ("look, rules, invite", "show the table, its rules, or its link as a QR code"),
            ("say TEXT, chat", "say something, or see what was said lately"),
            ("history, standings, stats", "past rounds, the ranking, your own record"),
            ("sit out, leave", "skip rounds, or give up your seat; your bank waits"),
            ("quit, exit", "leave and disconnect"),
        ],
    ),
    (
        "Clubs",
        &[
            ("club new NAME, clubs", "start a club, or list yours; club join CODE enters one"),
            ("club, club say TEXT", "show its members and rankings, or chat; club leave goes"),
            ("club table PRESET", "open a table that all members see"),
            ("enter no, enter", "sit a tournament out, or play after all"),
            ("results, season", "a tournament's result, or the season; add a number for earlier"),
        ],
    ),
    (
        "Organising a club",
        &[
            ("tournament evening", "set one up; see programmes, or: tournament vegas rounds=5 duel"),
            ("tournament start", "also tournament bot, pause, resume or cancel; and end stage"),
            ("call, season new", "bring everyone to the latest table; start a new season"),
            ("club remove NAME", "also club readmit, recover, organiser or demote"),
            ("club rename A to B", "also club name TEXT, club lock and club unlock"),
        ],
    ),
    (
        "Hosting",
        &[
            ("add bot, remove bot", "seat a bot (basic, counter or perfect), or send it away"),
            ("title TEXT, untitle", "name the table, or remove its name"),
            ("start, end", "begin a match without waiting, or cut one short"),
            ("lock, unlock", "keep newcomers out, or let them in"),
            ("kick NAME, unkick NAME", "keep a player or a watcher out, or let them back"),
        ],
    ),
];

pub(crate) fn help() -> Vec<String> {
    let sections = [BEFORE_THE_GAMES, &games::HELP.concat(), AFTER_THE_GAMES].concat();
    let commands = sections.iter().flat_map(|(_, commands)| commands.iter());
    let mut rows = columns(commands.map(|&(words, meaning)| [words.into(), meaning.into()])).into_iter();
    let mut lines = Vec::new();
    for (heading, commands) in &sections {
        lines.push(heading.to_string());
        lines.extend(rows.by_ref().take(commands.len()));
    }
    lines
}

pub(crate) fn rules_in_general() -> Vec<String> {
    let mut lines = vec![
        "Blackjack: bet, then get closer to 21 than the dealer without going over.".into(),
        "Court cards count 10, an ace 11 or 1. Hit takes a card; stand ends your turn.".into(),
        "Each table has rules of its own: type rules again once you are at one.".into(),
    ];
    lines.extend(super::lobby::presets(&cardroom_games::presets()));
    lines
}
