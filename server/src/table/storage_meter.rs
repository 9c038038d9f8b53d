//! Charges what a table stores to an address's `stored_kilobytes`.
//!
//! Whoever calls for a round pays for all of it, with the moves of bots, autopilots and clocks, and it is played to its
//! end whatever it costs. So only a round that nobody can pay for is kept from starting, and only those who are over
//! the limit wait for it.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Change, Moment, Table};
use cardroom_protocol::{Command, Refusal};

use super::Viewers;
use crate::config::Limited::StoredKilobytes;
use crate::limits::{Limiter, RateLimiter};

/// The next, and the one after, which a tie carries bets into with nobody asking.
const ROUNDS_COVERED: u64 = 2;
/// About what a row's key and index entries take.
const BYTES_BESIDE_A_ROW: usize = 100;
/// The journal keeps a bounded number of steps, so only large ones can take much room.
const FREE_BYTES_A_STEP: usize = 1000;
/// So that a newcomer who has used none of their limit never waits long for a table to notice.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// What an input asks the table to store.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Demand {
    /// A row for a person or a bot. It can also start a match.
    Seat,
    Round,
}

impl Demand {
    pub(super) fn of(command: &Command, table: &Table) -> Option<Self> {
        match command {
            Command::AddBot { .. } => Some(Self::Seat),
            _ if table.is_in_round() => None,
            _ if command.is_bet() => Some(Self::Round),
            Command::Start {} => Some(Self::Round),
            Command::Again {} => table.listing().stage.map(|_| Self::Round),
            _ => None,
        }
    }
}

/// An address that was within its limit when asked, and the table's latest round then.
pub(super) struct Payer(Arc<RateLimiter>, u64);

pub(super) struct StorageMeter {
    limiter: Arc<Limiter>,
    /// What the steps in the batch will be charged as.
    unstored_bytes: usize,
    payer: Option<Arc<RateLimiter>>,
    /// The last round that the payer has called for.
    covered_to: u64,
    /// When to look again for someone to pay, while the table's own steps wait for that.
    pub waits_until: Moment,
    /// At a tournament's table: who pays for rounds that are played with nobody there.
    pub sponsor: Option<IpAddr>,
}

impl StorageMeter {
    pub(super) fn new(limiter: Arc<Limiter>) -> Self {
        Self { limiter, unstored_bytes: 0, payer: None, covered_to: 0, waits_until: Moment(0), sponsor: None }
    }

    /// Who is to pay if the table accepts the input. None leaves that as it is.
    pub(super) fn admit(
        &self,
        demand: Option<Demand>,
        asker: IpAddr,
        table: &Table,
        viewers: &Viewers,
    ) -> Result<Option<Payer>, Refusal> {
        let Some(demand) = demand else { return Ok(None) };
        let own = self.limiter.for_address(asker);
        if own.wait_for(StoredKilobytes).is_some() && demand == Demand::Round {
            // Others may be waiting for this player, who must not be made to hold them up.
            if self.covers_next_round(table) {
                return Ok(None);
            }
            if table.is_in_match()
                && let Ok(payer) = seated_payer(&self.limiter, table, viewers)
            {
                return Ok(payer);
            }
        }
        own.check(StoredKilobytes).map(|()| Some(Payer(own, table.round())))
    }

    /// Whether the table may take a step by itself, which between rounds can lead to another.
    pub(super) fn admits_tick(&mut self, table: &Table, viewers: &Viewers, now: Moment) -> bool {
        if table.is_in_round() || self.covers_next_round(table) {
            return true;
        }
        // A tournament's table plays with nobody there, so it waits until someone is known who pays for that.
        let sponsor = || {
            let Some(sponsor) = self.sponsor else {
                return table.is_in_tournament().then_some(Err(LONGEST_WAIT));
            };
            let payer = self.limiter.for_address(sponsor);
            Some(payer.wait_for(StoredKilobytes).map_or(Ok(Payer(payer, table.round())), Err))
        };
        match seated_payer(&self.limiter, table, viewers).transpose().or_else(sponsor).transpose() {
            Ok(payer) => self.cover(payer),
            Err(wait) => self.waits_until = now + wait.min(LONGEST_WAIT) + Duration::from_millis(1),
        }
        self.waits_until <= now
    }

    fn covers_next_round(&self, table: &Table) -> bool {
        table.round() < self.covered_to
    }

    pub(super) fn cover(&mut self, payer: Option<Payer>) {
        if let Some(Payer(payer, round)) = payer {
            (self.payer, self.covered_to, self.waits_until) =
                (Some(payer), round + ROUNDS_COVERED, Moment(0));
        }
    }

    /// A round may have been called for before the table was loaded here. The first to come pays for the rest of it.
    pub(super) fn note_arrival(&mut self, address: IpAddr) {
        self.payer.get_or_insert_with(|| self.limiter.for_address(address));
    }

    pub(super) fn add(&mut self, change: &Change) {
        self.unstored_bytes += bytes_of(change);
    }

    pub(super) fn forget_unstored(&mut self) {
        self.unstored_bytes = 0;
    }

    /// For when the batch has been stored.
    pub(super) fn charge(&mut self) {
        let bytes = std::mem::take(&mut self.unstored_bytes);
        if let Some(payer) = self.payer.as_ref().filter(|_| bytes > 0) {
            payer.spend_storage(bytes);
        }
    }
}

/// Someone seated and connected who can pay, an autopilot's player first. None if nobody is there, since no round
/// starts then. The error is how long it will be until one of them can.
fn seated_payer(limiter: &Limiter, table: &Table, viewers: &Viewers) -> Result<Option<Payer>, Duration> {
    let seated = viewers.values().filter_map(|viewer| {
        let (seat, payer) = (table.seat_of(viewer.player)?, limiter.for_address(viewer.address));
        Some((payer.wait_for(StoredKilobytes), seat.autopilot.is_none(), payer))
    });
    match seated.min_by_key(|&(wait, is_by_hand, _)| (wait, is_by_hand)) {
        Some((Some(wait), ..)) => Err(wait),
        best => Ok(best.map(|(.., payer)| Payer(payer, table.round()))),
    }
}

/// What a step adds to the store. Snapshots replace each other, and are left out.
fn bytes_of(change: &Change) -> usize {
    let rounds = change.rounds.iter().map(|it| it.record.len() + it.brief.as_ref().map_or(0, String::len));
    let accounts = change.accounts.iter().filter(|it| it.is_kept()).map(|it| it.write().len());
    let rows: usize = rounds.chain(accounts).map(|bytes| bytes + BYTES_BESIDE_A_ROW).sum();
    rows + change.facts.len().saturating_sub(FREE_BYTES_A_STEP)
}
