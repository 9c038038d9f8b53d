//! The state that every table has whatever its game.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{
    Autopilot, Drill, MatchView, Name, PlayerId, PlayerSeed, Restore, SeatNumber, SeatView, Stage, TableCode,
    TableName, TableRules, TableView,
};
use serde::{Deserialize, Serialize};

use super::{
    Assignment, AutopilotSetting, CountTest, Direction, Progress, Ranking, Seat, SeatIndex, Watchers,
};
use crate::Moment;
use crate::fair::ServerSeed;

#[derive(Serialize, Deserialize)]
pub(crate) struct TableState {
    pub code: TableCode,
    pub(super) preset: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<TableName>,
    pub(super) private: bool,
    pub(super) stacked: bool,
    pub(super) drill: Option<Drill>,
    /// None at a standing table, and at a tournament's.
    pub(super) creator: Option<PlayerId>,
    pub(super) creator_present: bool,
    /// As [`Game::host_starts`](super::Game::host_starts) had it when the table opened.
    #[serde(default)]
    pub(super) host_starts: bool,
    pub(super) locked: bool,
    /// Those whom the host keeps out, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) kicked: Vec<KickedPlayer>,
    /// Those who may come back, although their stored account says that they were kicked.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) unkicked: BTreeSet<PlayerId>,
    /// Nobody may enter, even to watch.
    pub(super) closed: Option<Closure>,
    pub seq: u64,
    pub round: u64,
    /// Boxed, since a map keeps room for eleven.
    pub(super) seats: BTreeMap<SeatNumber, Box<Seat>>,
    /// None only within the step that ends a round.
    pub(super) deal: Option<Deal>,
    /// Present if the game is played as matches.
    pub stage: Option<Stage>,
    /// Present if those matches have a fixed length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) progress: Option<Progress>,
    /// How many began the latest match.
    pub(super) match_size: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) match_began_at: Option<Moment>,
    /// The store's latest return to a backup that this table has dealt with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) restore_id: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) restored: Option<RestorePoint>,
    /// Present at a tournament's table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) assignment: Option<Box<Assignment>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) tests: BTreeMap<PlayerId, CountTest>,
    #[serde(skip)]
    pub(super) index: SeatIndex,
    #[serde(skip)]
    pub(super) watchers: Watchers,
    /// Rises whenever a name, a bank or a total changes.
    #[serde(skip)]
    pub(super) ledger_edits: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct KickedPlayer {
    pub player: PlayerId,
    pub name: Name,
}

/// When the store was put back to a backup, and the first round that the backup had not finished.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct RestorePoint {
    pub at_ms: u64,
    pub from_round: u64,
}

/// Why a table is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closure {
    Ordered,
    /// It is no longer one of the standing tables.
    Retired,
}

/// The randomness of the round in play, or between rounds of the next.
#[derive(Serialize, Deserialize)]
pub(super) struct Deal {
    pub secret: ServerSeed,
    pub commit: String,
    pub in_play: Option<InPlay>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct InPlay {
    pub seeds: Vec<PlayerSeed>,
    pub words_used: u32,
}

impl TableState {
    pub(crate) fn occupant(&self, seat: SeatNumber) -> Option<&Seat> {
        self.seats.get(&seat).map(Box::as_ref)
    }

    pub(crate) fn seat(&self, seat: SeatNumber) -> &Seat {
        self.seats.get(&seat).expect("the seat is occupied")
    }

    /// The occupied seats, in order.
    pub(crate) fn seats(&self) -> impl ExactSizeIterator<Item = (SeatNumber, &Seat)> {
        self.seats.iter().map(|(&number, seat)| (number, &**seat))
    }

    pub(crate) fn seats_where(&self, qualifies: impl Fn(&Seat) -> bool) -> Vec<SeatNumber> {
        self.seats().filter(|(_, seat)| qualifies(seat)).map(|(number, _)| number).collect()
    }

    /// The seat that this player plays from.
    pub(super) fn seat_of(&self, player: PlayerId) -> Option<SeatNumber> {
        self.seat_kept_for(player).filter(|&seat| !self.seat(seat).is_leaving())
    }

    /// Their seat, even if they have left it with a hand still to be settled.
    pub(super) fn seat_kept_for(&self, player: PlayerId) -> Option<SeatNumber> {
        self.index.seat_of(player)
    }

    /// The seats that are not bots'.
    pub(super) fn people(&self) -> impl Iterator<Item = &Seat> {
        self.seats.values().map(Box::as_ref).filter(|seat| !seat.is_bot())
    }

    /// How many people are seated and connected.
    pub(crate) fn present(&self) -> usize {
        self.index.present().len()
    }

    /// Whether a seated person is connected, or the table's creator, or else a tournament needs it to play.
    pub(crate) fn is_attended(&self) -> bool {
        self.plays_on() || self.creator_present
    }

    /// Whether a seated person is connected, or else a tournament needs it to play.
    pub(crate) fn plays_on(&self) -> bool {
        self.present() > 0
            || self.is_directed(|direction| direction == Direction::PlayOut || self.index.people == 0)
    }

    pub(crate) fn clocks_run(&self) -> bool {
        self.is_attended() && !self.is_paused()
    }

    /// Whether the server opened it, to stay open.
    pub(super) fn is_standing(&self) -> bool {
        self.creator.is_none() && self.assignment.is_none()
    }

    /// Whether another person is seated and connected.
    pub(super) fn has_company_for(&self, seat: &Seat) -> bool {
        self.present() > usize::from(seat.is_present() && !seat.is_bot())
    }

    /// Whether a match waits for this seat. Sitting out spares others a wait, so with nobody to spare it does nothing.
    pub(crate) fn awaits(&self, seat: SeatNumber, now: Moment) -> bool {
        let seat = self.seat(seat);
        seat.is_waited_for(now) || (seat.is_present() && self.index.people_active == 0)
    }

    /// Whether every person has left, but for seats that the game still holds.
    pub(crate) fn is_forsaken(&self) -> bool {
        self.index.people == self.index.people_leaving && self.assignment.is_none()
    }

    pub(crate) fn free_seats(&self, rules: &TableRules) -> u32 {
        rules.seats - self.seats.len() as u32
    }

    pub(crate) fn rematches_asked(&self) -> usize {
        self.index.askers_present
    }

    /// Why there is no move to make between matches.
    pub(crate) fn no_match(&self) -> &'static str {
        match self.stage {
            Some(Stage::Over) if self.assignment.is_some() => "This table has played its stage.",
            _ if self.assignment.is_some() => {
                "The stage has not started here. It starts when its players have come."
            }
            Some(Stage::Over) => "The match is over. To ask for a rematch: again",
            _ if self.host_starts => "The match has not started. It starts when the host says start.",
            _ => "The match has not started. It starts when the seats are full, or when the host says start.",
        }
    }

    /// Whether someone else now has the seat that this player had.
    pub(crate) fn has_successor(&self, seat: SeatNumber, player: PlayerId) -> bool {
        self.occupant(seat).is_some_and(|occupant| occupant.account.player != player)
    }

    pub(super) fn is_in_match(&self) -> bool {
        self.stage == Some(Stage::UnderWay)
    }

    pub(crate) fn is_in_fixed_match(&self) -> bool {
        self.progress.is_some() && self.is_in_match()
    }

    /// Whether this is the time before or after a match.
    pub(crate) fn is_between_matches(&self) -> bool {
        matches!(self.stage, Some(Stage::Waiting | Stage::Over))
    }

    /// With any round in play.
    pub(crate) fn rounds_left(&self) -> Option<u32> {
        let progress = self.progress.as_ref()?;
        Some(if self.stage == Some(Stage::Over) { 0 } else { progress.rounds - progress.played })
    }

    pub(super) fn is_out(&self, seat: SeatNumber) -> bool {
        self.progress.as_ref().is_some_and(|progress| progress.out.contains(&seat))
    }

    /// The result of a match of fixed length, while it is over.
    pub(crate) fn ranking(&self) -> Option<&Ranking> {
        self.progress.as_ref().filter(|_| self.stage == Some(Stage::Over)).map(|progress| &progress.ranking)
    }

    pub(crate) fn match_view(&self, rules: &TableRules) -> Option<MatchView> {
        self.progress.as_ref().map(|Progress { ranking, .. }| MatchView {
            free_seats: self.free_seats(rules),
            winners: self.winners(ranking),
            ranking: ranking.placings(),
        })
    }

    /// A seat that someone else has since taken is left out.
    pub(crate) fn winners(&self, ranking: &Ranking) -> Vec<SeatNumber> {
        let still_theirs = ranking.winners().filter(|&(seat, player)| !self.has_successor(seat, player));
        still_theirs.map(|(seat, _)| seat).collect()
    }

    /// A number for this seat and round that no player can know, and that tells nothing of the draws.
    pub(crate) fn salt(&self, seat: SeatNumber) -> u64 {
        self.deal.as_ref().map_or(0, |deal| deal.secret.salt(seat))
    }

    pub(crate) fn is_in_round(&self) -> bool {
        self.deal.as_ref().is_some_and(|deal| deal.in_play.is_some())
    }

    /// The creator while they are connected; otherwise the connected player who has been seated longest.
    pub(super) fn host(&self) -> Option<PlayerId> {
        let longest_seated = || self.index.present().next().map(|seat| self.seat(seat).account.player);
        match self.creator {
            Some(creator) if self.creator_present => Some(creator),
            Some(_) if self.host_starts => None,
            _ if self.assignment.is_some() => None,
            _ => longest_seated(),
        }
    }

    pub(crate) fn seat_view(&self, number: SeatNumber) -> SeatView {
        let seat = self.seat(number);
        SeatView {
            seat: number,
            player: seat.account.player,
            name: seat.account.name.clone(),
            bank: seat.account.bank().unwrap_or_default(),
            away: !seat.is_present(),
            sitting_out: seat.sitting_out_since.is_some(),
            rematch: self.stage == Some(Stage::Over) && self.assignment.is_none() && seat.wants_rematch(),
            out: self.is_out(number),
            bot: seat.account.bot,
            autopilot: seat.autopilot.map(|AutopilotSetting { style, until }| Autopilot { style, until }),
        }
    }

    pub(crate) fn view(&self) -> TableView {
        TableView {
            name: self.name.clone(),
            round: self.round,
            rounds: self.progress.as_ref().map(|progress| progress.rounds),
            rounds_left: self.rounds_left(),
            commit: self.deal.as_ref().filter(|_| !self.stacked).map(|deal| deal.commit.clone()),
            host: self.host().and_then(|host| self.seat_of(host)),
            host_starts: self.host_starts,
            locked: self.locked,
            stacked: self.stacked,
            drill: self.drill,
            restored: self.restored.map(|RestorePoint { at_ms, from_round }| Restore { at_ms, from_round }),
            tournament: self.assignment.as_deref().map(Assignment::view),
        }
    }
}
