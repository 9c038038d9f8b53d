//! Where a server is, from whatever link to it was given.

use std::str::FromStr;

use axum::http::Uri;
use cardroom_protocol::{ClubCommand, LinkCode, Refusal, TableCode, ascii_form, words};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ServerUrl {
    /// Such as `wss://example.org/cards`, with no slash at the end.
    pub server: String,
    pub table: Option<TableCode>,
    /// For a club's link: the command that joins it.
    pub club: Option<Box<ClubCommand>>,
    /// From a link that another device gave.
    pub code: Option<LinkCode>,
}

impl FromStr for ServerUrl {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let expected =
            || Refusal::bad_value("give an address such as ws://localhost:7076, or an invite link");
        let text = ascii_form(text.trim());
        let parts = text.split_once("://").filter(|(scheme, _)| !scheme.contains(['?', '#']));
        let (scheme, rest) = parts.unwrap_or(("ws", &text));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => return Err(expected()),
        };
        let uri: Uri =
            format!("{scheme}://{}", words::without_query(rest)).parse().map_err(|_| expected())?;
        let host = uri.authority().ok_or_else(expected)?.as_str().to_ascii_lowercase();
        if host.contains('@') {
            return Err(Refusal::bad_value("cardroom takes no user or password in an address"));
        }
        let path = uri.path().trim_end_matches('/');
        let club = words::club_code_in(path).map(|_| words::join_club(&text)).transpose()?.map(Box::new);
        let (root, table) = match path.rsplit_once(if club.is_some() { "/c/" } else { "/t/" }) {
            Some((root, _)) if club.is_some() => (root, None),
            Some((root, code)) => (root, Some(code.parse()?)),
            None => (path.strip_suffix("/ws").unwrap_or(path), None),
        };
        let code = words::device_code_in(&text).map(|code| code.parse()).transpose()?;
        Ok(Self { server: format!("{scheme}://{host}{root}"), table, club, code })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_link_to_a_server_or_a_table_will_do() {
        for (text, server, table) in [
            ("localhost:7076", "ws://localhost:7076", None),
            ("ws://localhost:7076/ws", "ws://localhost:7076", None),
            (" http://[::1]:7076/t/main/\n", "ws://[::1]:7076", Some("MAIN")),
            (
                "localhost:７０７６/t/k۷qm2x/?from=<a b>&to=http://x/t/Y",
                "ws://localhost:7076",
                Some("K7QM2X"),
            ),
            ("HTTPS://Example.org/cards/t/K7QM2X?from=chat#top", "wss://example.org/cards", Some("K7QM2X")),
        ] {
            let table = table.map(|code| code.parse().unwrap());
            assert_eq!(text.parse(), Ok(ServerUrl { server: server.into(), table, club: None, code: None }));
        }
        let club: ServerUrl = "https://example.org/cards/c/K7QM2X4PAB/#member=ABCD-2345".parse().unwrap();
        let join = ClubCommand::JoinClub { club: "K7QM2X4PAB".into(), code: "ABCD2345".parse().ok() };
        assert_eq!((club.server.as_str(), club.club), ("wss://example.org/cards", Some(Box::new(join))));
        let linked: ServerUrl = "https://example.org/#link=K7QM-2X4P?from=chat".parse().unwrap();
        assert_eq!(linked.code, "K7QM2X4P".parse().ok());
        assert!(
            ["", "ftp://example.org", "ws://", "ws://a b"]
                .iter()
                .all(|text| text.parse::<ServerUrl>().is_err())
        );
    }
}
