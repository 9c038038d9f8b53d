//! The Open Graph tags from which a messenger draws a link's preview.
//!
//! They are made from the address alone. No table is looked up, so they cannot tell a crawler who plays or whether a
//! code exists, and a copy that a messenger keeps for weeks does not go stale.

use cardroom_protocol::{ClubCode, TableCode};

const GAMES: &str = "Blackjack, a duel, video poker and Cows & Bulls. Play money, no account.";

pub(super) fn of_lobby(base_url: &str) -> String {
    tags(base_url, "", "Cards with friends", GAMES)
}

pub(super) fn of_table(base_url: &str, code: &str) -> String {
    let Ok(code) = code.parse::<TableCode>() else { return of_lobby(base_url) };
    let how = "Open the link to take a seat or watch. Play money, no account.";
    tags(base_url, &format!("t/{code}"), "You are invited to a table", how)
}

pub(super) fn of_club(base_url: &str, code: &str) -> String {
    let Ok(code) = code.parse::<ClubCode>() else { return of_lobby(base_url) };
    let how = "Open the link and give your name. Play money, no account.";
    tags(base_url, &format!("c/{code}"), "You are invited to a game night", how)
}

fn tags(base_url: &str, path: &str, title: &str, description: &str) -> String {
    let properties = [
        ("type", "website"),
        ("site_name", "cardroom"),
        ("title", title),
        ("description", description),
        ("url", &format!("{base_url}/{path}")),
        ("image", &format!("{base_url}/assets/icons/preview.jpg")),
        ("image:width", "1200"),
        ("image:height", "630"),
        ("image:alt", "An ace, a king and stacks of chips on green felt"),
    ];
    let tag = |(name, text)| format!("<meta property=\"og:{name}\" content=\"{}\">\n", escaped(text));
    properties.map(tag).concat() + r#"<meta name="twitter:card" content="summary_large_image">"#
}

/// For a quoted attribute. The base URL can come from the Host header, which may hold quotes.
pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;").replace('>', "&gt;")
}
