//! Frames as lines of plain text, for people in a terminal.

mod chat;
mod club;
mod coaching;
mod columns;
mod devices;
pub(crate) mod figures;
mod game_text;
mod games;
mod help;
mod lobby;
mod matches;
mod names;
mod notices;
mod phrases;
pub(crate) mod plans;
mod records;
mod table;

use cardroom_protocol::{ClubCommand, ClubFrame, Code, Frame, Refusal, Welcome};
pub(crate) use chat::has_recent_chat;
pub(crate) use coaching::refuse_doubtful_number;
pub(crate) use columns::columns;
use columns::headed;
use game_text::{Cells, GameText, HelpSection, plain_cards};
pub(crate) use games::blackjack::{odds, rules};
pub(crate) use games::{csv_cells, video_poker};
pub(crate) use help::{greeting, help, rules_in_general};
use names::Names;
pub(crate) use records::ROUNDS_SHOWN;
use table::Following;

use crate::clock::Clock;

/// Remembers enough of what it has said not to repeat itself.
pub(crate) struct Narrator {
    clock: Clock,
    welcomed: Option<Welcome>,
    table: Following,
    /// Most readers are never in one.
    club: Option<Box<club::Following>>,
    /// The reader's program remembers their token, so it is shown only when they ask.
    is_token_kept: bool,
}

impl Narrator {
    pub(crate) fn new(clock: Clock) -> Self {
        Self { clock, welcomed: None, table: Following::default(), club: None, is_token_kept: false }
    }

    pub(crate) fn for_client(clock: Clock) -> Self {
        Self { is_token_kept: true, ..Self::new(clock) }
    }

    /// Whether the reader is still at a tournament's table that has finished, where nothing more will happen.
    pub(crate) fn is_at_finished_stage(&self) -> bool {
        self.table.is_finished_stage
    }

    /// Before the command is carried out.
    pub(crate) fn note_asked(&mut self, command: &ClubCommand) {
        self.club.get_or_insert_default().note_asked(command);
    }

    /// An answer is told as one to the command last noted, and any other frame only as far as it is news.
    pub(crate) fn narrate_club(&mut self, frame: ClubFrame, is_answer: bool) -> Vec<String> {
        self.club.get_or_insert_default().narrate(frame, is_answer)
    }

    pub(crate) fn narrate(&mut self, frame: Frame) -> Vec<String> {
        match frame {
            Frame::Welcome(welcome) => self.welcome(welcome),
            Frame::Link(link) => devices::link(&link),
            Frame::Qr(qr) => devices::qr(&qr),
            Frame::Tables(tables) => lobby::tables(&tables),
            Frame::YourTables(page) => lobby::your_tables(&page, self.clock.wall_time()),
            Frame::Hidden { table, hidden } => vec![lobby::hidden(table, hidden)],
            Frame::Presets { presets } => lobby::presets(&presets),
            Frame::Update(update) => {
                let rank = self.club.as_mut().and_then(|club| club.rank_at_deal(&update));
                let way_back = self.club.as_ref().and_then(|club| club.way_back(&update));
                rank.into_iter().chain(table::narrate(&mut self.table, *update)).chain(way_back).collect()
            }
            Frame::Left { table, why, bank } => {
                vec![table::left(&std::mem::take(&mut self.table), table, why, bank)]
            }
            Frame::Chat(line) => vec![chat::tagged("chat", &line)],
            Frame::RecentChat { lines, .. } => chat::recent(&lines),
            Frame::Forgotten {} => vec!["You are forgotten, and your token no longer works. Goodbye.".into()],
            Frame::Pong {} => vec!["The server is answering.".into()],
            Frame::Watchers(list) => table::new_watchers(&mut self.table, list.watchers),
            Frame::History(history) => records::history(&history),
            Frame::Standings(standings) => records::standings(&standings),
            Frame::Game(frame) => games::frame(&frame),
            Frame::Stats { table, record, practice } => {
                let mut lines = vec![records::stats(table, record.as_ref())];
                lines.extend(practice.iter().flat_map(|practice| coaching::practice(practice)));
                lines
            }
            Frame::Advice(advice) => games::advice(&advice),
            Frame::Training(training) => coaching::training(&training),
            Frame::Grade(grade) => vec![coaching::grade(&grade)],
            Frame::Quiz(quiz) => coaching::quiz(&quiz),
            Frame::Countdown(countdown) => coaching::countdown(&countdown),
            Frame::CountdownResult(result) => vec![coaching::countdown_result(&result)],
            Frame::Plan(plan) => plans::frame(&plan),
            Frame::Plans { plans } => plans::saved(&plans),
            Frame::Count(check) => vec![coaching::count(&check)],
            Frame::Club(frame) => self.narrate_club(*frame, false),
            Frame::LeftClub { club, why } => {
                self.club = None;
                vec![club::left(club, why)]
            }
            Frame::ClubChat(line) => vec![club::chat(&line)],
            Frame::RecentClubChat { lines, .. } => club::recent_chat(&lines),
            Frame::ClubResults(page) => club::results(&page, self.welcomed.as_ref().map(|it| it.player)),
            Frame::YourClubs { clubs } => club::your_clubs(&clubs, self.clock.wall_time()),
            Frame::Programmes { programmes } => club::programmes(&programmes),
            Frame::Text { lines } => lines,
            Frame::Bye { message } => std::iter::once(message)
                .chain(self.welcomed.as_ref().filter(|_| !self.is_token_kept).map(way_back))
                .collect(),
            Frame::Error(Refusal { code: Code::Warning, message, .. }) => {
                vec![message, "Nothing is done yet. Repeat the move to make it anyway.".into()]
            }
            Frame::Error(refusal) => vec![refusal.message],
        }
    }

    fn welcome(&mut self, welcome: Welcome) -> Vec<String> {
        let before = self.welcomed.replace(welcome.clone());
        let Welcome { name, tables, .. } = &welcome;
        self.club.iter_mut().for_each(|club| club.note_name(name));
        match before.filter(|before| before.player == welcome.player) {
            Some(before) if before.name != *name => return vec![format!("You are now {name}.")],
            Some(_) => return vec![format!("You are {name}."), way_back(&welcome)],
            None => self.table = Following::default(),
        }
        match tables.first() {
            Some(_) => vec![format!("Welcome back, {name}.")],
            None if self.is_token_kept => vec![format!("Hello, {name}.")],
            None => vec![
                format!("Hello, {name}. Your token keeps your seat and chips, so keep it to yourself."),
                way_back(&welcome),
            ],
        }
    }
}

fn way_back(welcome: &Welcome) -> String {
    format!("To come back as {}, type: resume {}", welcome.name, welcome.token)
}

/// `a`, `a or b`, `a, b or c`.
fn listed(items: impl IntoIterator<Item: ToString>, last_joint: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 round`, `2 rounds`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
