//! Following a club: going where it sends the player, and seeding and checking its duplicate stages.

use std::time::Duration;

use cardroom_protocol::{ClubCode, ClubCommand, ClubFrame, Command, Frame, Refusal, TableCode};

use super::{Disconnected, LONGEST_WAIT_MS, PlaySession, Server};
use crate::client::terminal::duplicate_check::{DuplicateChecker, Promise};
use crate::client::terminal::proof_check::fresh_seed;
use crate::text::counted;

const CALL_TRIES: u32 = 5;
const CALL_TRIED_EVERY: Duration = Duration::from_millis(200);
const ROUNDS_A_PAGE: u32 = 100;
/// So that checking one stage cannot keep the player from the next for long.
const MOST_WAITS: u32 = 3;

pub(super) struct FollowedClub {
    code: ClubCode,
    /// `you.table` and `you.table_since`, as last shown.
    destination: Option<(TableCode, u64)>,
    /// The destination is new, and the player is yet to be taken there.
    is_called: bool,
    pub duplicates: DuplicateChecker,
}

impl FollowedClub {
    pub(super) fn call(&self) -> Option<TableCode> {
        self.destination.filter(|_| self.is_called).map(|(table, _)| table)
    }

    /// For when the connection has become another player's.
    pub(super) fn start_afresh(&mut self) {
        *self = Self::new(self.code);
    }

    fn new(code: ClubCode) -> Self {
        Self { code, destination: None, is_called: false, duplicates: DuplicateChecker::default() }
    }
}

impl PlaySession<'_> {
    pub(super) fn show_club(&mut self, mut frame: ClubFrame, is_answer: bool) {
        self.note_club(&frame);
        match self.server {
            Server::InProcess(..) => frame.invite.clear(),
            Server::Remote(_) => {
                let links =
                    [&mut frame.invite].into_iter().chain(frame.recovery.as_mut().map(|it| &mut it.url));
                links.for_each(|link| self.correct_link(link, "/c/"));
            }
        }
        self.screen.show(self.narrator.narrate_club(frame, is_answer), false);
    }

    fn note_club(&mut self, frame: &ClubFrame) {
        self.screen.completion.add_club(frame);
        self.club.take_if(|club| club.code != frame.view.club);
        let club = self.club.get_or_insert_with(|| FollowedClub::new(frame.view.club));
        let destination = frame.you.table.zip(frame.you.table_since);
        club.is_called |= std::mem::replace(&mut club.destination, destination) != destination;
        club.duplicates.note_club(frame);
    }

    /// Does whatever the club's frames have called for, including any that come meanwhile.
    pub(super) async fn follow_club(&mut self) -> Result<(), Disconnected> {
        while let Some(club) = &mut self.club {
            if let Some((table, promise)) = club.duplicates.take_ended() {
                self.check_stage(table, &promise).await?;
            } else if let Some(table) = club.call() {
                club.is_called = false;
                self.go_to(table).await?;
            } else if club.duplicates.take_wish_for_seed() {
                let enter = ClubCommand::Enter { playing: None, seed: fresh_seed(), always: false };
                // It is refused if the last stage has opened meanwhile, and then there is nothing to do.
                if let Frame::Club(frame) = self.request(enter.into()).await? {
                    self.show_club(*frame, false);
                }
            } else {
                break;
            }
        }
        Ok(())
    }

    async fn go_to(&mut self, table: TableCode) -> Result<(), Disconnected> {
        let Ok(answer) = self.sit_where_called(table).await else {
            self.club.iter_mut().for_each(|club| club.is_called = true);
            return Err(Disconnected);
        };
        let is_refused = matches!(answer, Frame::Error(_));
        self.show_answer(answer).await?;
        if is_refused {
            self.screen.warn(format!("Your club wants you at {table}. To try again: join {table}"));
        }
        Ok(())
    }

    /// The table may be moving to another node.
    async fn sit_where_called(&mut self, table: TableCode) -> Result<Frame, Disconnected> {
        for _ in 0..CALL_TRIES {
            match self.request(Command::join(table.as_str())).await? {
                Frame::Error(_) => tokio::time::sleep(CALL_TRIED_EVERY).await,
                answer => return Ok(answer),
            }
        }
        self.sit_or_watch(table).await
    }

    /// On a new socket, or as another player. Returns any refusal unshown.
    pub(super) async fn rejoin_club(&mut self) -> Result<Option<Refusal>, Disconnected> {
        let Some(club) = self.club.as_ref().map(|club| club.code.to_string()) else { return Ok(None) };
        match self.request(ClubCommand::JoinClub { club, code: None }.into()).await? {
            Frame::Error(refusal) => return Ok(Some(refusal)),
            answer => self.show(answer),
        }
        Ok(None)
    }

    /// Only a table's viewer can read its history.
    async fn check_stage(&mut self, table: TableCode, promise: &Promise) -> Result<(), Disconnected> {
        let (mut proofs, mut before, mut waits) = (Vec::new(), None, 0);
        let is_read = self.table == Some(table)
            && loop {
                match self.request(Command::History { before, limit: Some(ROUNDS_A_PAGE) }).await? {
                    Frame::History(page) if page.rounds.iter().all(|round| round.proof.is_some()) => {
                        proofs.extend(page.rounds.into_iter().filter_map(|round| round.proof));
                        before = page.next;
                        if before.is_none() {
                            break true;
                        }
                    }
                    Frame::Error(Refusal { retry_after_ms: Some(wait_ms @ ..=LONGEST_WAIT_MS), .. })
                        if waits < MOST_WAITS =>
                    {
                        waits += 1;
                        tokio::time::sleep(Duration::from_millis(wait_ms.into())).await;
                    }
                    _ => break false,
                }
            };
        let line = match promise.fault_in(&proofs) {
            Some((round, fault)) => {
                self.screen
                    .warn(format!("WARNING: round {round} at {table} was not dealt as promised: {fault}."));
                return Ok(());
            }
            None if !is_read => {
                let site = self.server.name().replacen("ws", "http", 1);
                let file = if self.server.is_in_process() {
                    String::new()
                } else {
                    format!("  To do that, give cardroom verify the file {site}/t/{table}/proofs.jsonl")
                };
                format!("The proofs at {table} were not checked.{file}")
            }
            None if proofs.is_empty() => return Ok(()),
            None if promise.is_replaced => {
                "That stage's proofs hold, but it opened under a new commit before you could give a new seed."
                    .into()
            }
            None => {
                format!("The proofs hold for your {} in that stage.", counted(proofs.len() as u64, "round"))
            }
        };
        self.screen.show(vec![line], false);
        Ok(())
    }
}
