//! The club as a durable actor: its state machine, the connections in it, and its dealings with its tables.

mod actor;
mod broadcast;
mod handlers;
mod inspection;
mod requests;
mod table_jobs;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use actor::{ClubActor, Resources};
pub(crate) use broadcast::{PAGE, largest_page};
use cardroom_games::TableReport;
use cardroom_protocol::{ClubCode, Code, PlayerId, Refusal};
pub(crate) use inspection::{ClubInspection, Member, MemberFilter, TournamentProgress};
pub(crate) use requests::{ClubRequest, MemberRequest};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::actor::Registry;
use crate::tasks;

pub(crate) type ClubRegistry = Arc<Registry<ClubActor>>;
type Context = crate::actor::Context<ClubActor>;

const ANSWER_WITHIN: Duration = Duration::from_secs(4);

/// A member's connection.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Attendee {
    pub player: PlayerId,
    pub address: IpAddr,
}

pub(crate) fn no_such_club(club: ClubCode) -> Refusal {
    Refusal::new(Code::NoTable, format!("There is no club {club}. Check the link or the code."))
}

/// Takes each result that this node's tables store to its club, on whichever node that is.
pub(crate) async fn forward_results(
    mut results: mpsc::UnboundedReceiver<TableReport>,
    clubs: ClubRegistry,
) -> Infallible {
    while let Some(report) = results.recv().await {
        let clubs = clubs.clone();
        tasks::spawn(async move {
            clubs.call(report.club, |done| ClubRequest::Report(Box::new(report), done), ANSWER_WITHIN).await
        });
    }
    std::future::pending().await
}
