//! The operator's orders. `cardroom admin` or the operator's page sends one, and gets one report.

mod loaded_actors;
mod orders;
mod search;
mod status;

use std::str::FromStr;
use std::time::Duration;

use cardroom_protocol::{TableCode, ascii_form, words};
pub(crate) use loaded_actors::{LoadedActors, LoadedActorsMessage};
pub(crate) use orders::Admin;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
pub(crate) use status::{Monitor, Status};

use super::BackupReport;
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
    /// Show whether the server is healthy, and how busy it is
    Status {
        /// How far back to look, up to 1day
        #[arg(long, value_name = "TIME", default_value = "1h", value_parser = term)]
        over: Duration,
    },
    /// List the backups that the server has taken
    Backups,
    /// Take a backup now, into the server's folder of backups
    Backup,
    /// Print all that is stored on a player, as JSON
    Export {
        /// An id, or a name that only one player has
        player: String,
    },
    /// Delete a player, and take their names out of history and clubs. It cannot be undone
    Forget {
        /// An id, or a name that only one player has
        player: String,
        /// Do it. Without this, it only says who is meant
        #[arg(long)]
        yes: bool,
    },
    /// List the tables that are in use, in the lobby or closed
    Tables,
    /// List the clubs that are in use or closed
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
    Status(Status),
    Backups(BackupReport),
    Export(Value),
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
