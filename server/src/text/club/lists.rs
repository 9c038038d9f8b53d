//! The frames about clubs that need no memory: chat, leaving, a player's clubs and the programmes.

use cardroom_games::Moment;
use cardroom_protocol::{ClubChat, ClubCode, Departure, Programme, YourClub};

use crate::text::lobby::ago;
use crate::text::{columns, headed};

pub(in crate::text) fn chat(line: &ClubChat) -> String {
    format!("[club] {}: {}", line.name, line.text)
}

pub(in crate::text) fn recent_chat(lines: &[ClubChat]) -> Vec<String> {
    if lines.is_empty() {
        return vec!["Nothing has been said in the club lately.".into()];
    }
    lines.iter().map(|line| format!("[club, earlier] {}: {}", line.name, line.text)).collect()
}

pub(in crate::text) fn left(club: ClubCode, why: Departure) -> String {
    match why {
        Departure::Kicked => "You are no longer in the club: an organiser or the server's operator removed you, or your membership moved to another device.".into(),
        Departure::Closed => "The operator has closed the club.".into(),
        _ => format!("You leave the club. To come back: club join {club}"),
    }
}

pub(in crate::text) fn your_clubs(clubs: &[YourClub], now: Moment) -> Vec<String> {
    let Some(latest) = clubs.first() else {
        return vec!["You are in no club. Type club join CODE, or to start one: club new Thursdays".into()];
    };
    let row = |it: &YourClub| {
        [it.club.to_string(), format!("\"{}\"", it.name), ago(now.since(Moment(it.visited_at_ms)))]
    };
    let mut lines = headed("Your clubs:".into(), clubs.iter().map(row));
    lines.push(format!("To go there: club join {}", latest.club));
    lines
}

pub(in crate::text) fn programmes(programmes: &[Programme]) -> Vec<String> {
    let mut lines = columns(programmes.iter().map(|it| [it.programme.clone(), it.summary.clone()]));
    lines.push(
        "An organiser types tournament PROGRAMME, or names the games: tournament vegas rounds=5 duel".into(),
    );
    lines
}
