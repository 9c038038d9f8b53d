//! The operator's orders. `cardroom admin` sends one over a WebSocket, and gets one report.

mod loaded_actors;
mod orders;
mod search;

use std::str::FromStr;
use std::time::Duration;

use cardroom_protocol::{TableCode, ascii_form, words};
pub(crate) use loaded_actors::{LoadedActors, LoadedActorsMessage};
pub(crate) use orders::Admin;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::club::{ClubInspection, Member};
use crate::limits::Sanction;
use crate::table::{Inspection, Person};

const SHORTEST_SECRET: usize = 16;
pub(crate) const ORDER_WITHIN: Duration = Duration::from_secs(60);

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Clone)]
pub(crate) struct AdminSecret(String);

impl AdminSecret {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Hashes are compared, so the time taken tells nothing of the secret.
    pub(crate) fn matches(&self, given: &[u8]) -> bool {
        Sha256::digest(given) == Sha256::digest(&self.0)
    }
}

impl FromStr for AdminSecret {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let secret = text.trim();
        anyhow::ensure!(
            secret.len() >= SHORTEST_SECRET && secret.bytes().all(|byte| byte.is_ascii_graphic()),
            "an admin secret is at least {SHORTEST_SECRET} ASCII characters, with no spaces. To make one: openssl rand -hex 16"
        );
        Ok(Self(secret.into()))
    }
}

#[derive(clap::Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    /// List the tables that are in use or in the lobby
    Tables,
    /// List the clubs that are in use
    Clubs,
    /// List who is at a table or in a club, or at every table and in every club
    Players {
        /// The table's or the club's code
        #[arg(value_name = "CODE", value_parser = code)]
        table: Option<TableCode>,
    },
    /// Take a player's seat and send them away from the table and the club. They can come back
    Kick(Who),
    /// Keep a player or an address from chatting and from changing name
    Mute(Imposing),
    /// Lift a mute
    Unmute(Lifting),
    /// Kick a player or an address, disconnect them, and keep them out
    Ban(Imposing),
    /// Lift a ban
    Unban(Lifting),
    /// List the bans and mutes in force
    Bans,
    /// Keep everyone out of a table or a club, and settle its hands or cancel its tournament. Its records are kept
    Close {
        /// Its code
        #[arg(value_name = "CODE", value_parser = code)]
        table: TableCode,
    },
    /// Let people into a closed table or club again
    Reopen {
        /// Its code
        #[arg(value_name = "CODE", value_parser = code)]
        table: TableCode,
    },
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(crate) struct Who {
    /// A player's name or id, an address, or a range such as 192.0.2.0/24
    who: String,
    /// Look for them only at this table, or in this club
    #[arg(long, visible_alias = "club", value_name = "CODE", value_parser = code)]
    table: Option<TableCode>,
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(crate) struct Imposing {
    #[command(flatten)]
    who: Who,
    /// How long it lasts, such as 2h or 7days [default: until it is lifted]
    #[arg(long = "for", value_name = "TIME", value_parser = term)]
    term: Option<Duration>,
}

/// A complaint comes with a link, or with a club's code in the two halves that a projector shows.
fn code(text: &str) -> Result<TableCode, &'static str> {
    let text = ascii_form(text.trim());
    let in_link =
        words::club_code_in(&text).or(words::without_query(&text).rsplit_once("/t/").map(|it| it.1));
    let code = in_link.unwrap_or(&text).replace(['-', ' '], "").parse();
    code.map_err(|_| "give the code of a table or a club, such as MAIN, or its link")
}

fn term(text: &str) -> Result<Duration, &'static str> {
    let term = humantime::parse_duration(&ascii_form(text)).ok();
    term.filter(|term| !term.is_zero()).ok_or("give a time such as 30min, 2h or 7days")
}

#[derive(clap::Args, Serialize, Deserialize)]
pub(crate) struct Lifting {
    /// A name, id, address or range, as `bans` lists it
    who: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Report {
    Tables(Vec<Inspection>),
    Clubs(Vec<ClubInspection>),
    Players(Vec<Person>),
    Bans(Vec<Sanction>),
    Done(String),
}

/// A report, and whatever it may lack.
#[derive(Serialize, Deserialize)]
pub(crate) struct Outcome {
    #[serde(flatten)]
    pub report: Report,
    /// Beside `players`, each of whom has a table: those who were found in clubs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Member>,
    pub warnings: Vec<String>,
}
