//! What an actor does with each kind of letter. Nothing here is shown until its batch is stored.

use std::sync::Arc;

use cardroom_games::{Account, Input, Moment, Table};
use cardroom_protocol::{Chat, ChatText, Code, Departure, Frame, PlayerId, Refusal};

use super::audience::{Audience, Member, Recipient};
use super::batch::Batch;
use super::chat_log::ChatLog;
use super::gazette::Gazette;
use super::mail::Note;
use super::neighbours::{Neighbours, origin_of, refuse_lock};
use super::storage_meter::{Demand, Payer, StorageMeter};
use super::{Answer, Ask, Letter, Shown};
use crate::clock::wall_time;
use crate::cluster::Message;
use crate::connection::{ConnectionId, Delivery};
use crate::hall::Hall;
use crate::records;
use crate::store::{AccountRow, Visit};

pub(super) struct Desk<'a> {
    pub hall: &'a Hall,
    pub table: &'a mut Table,
    pub audience: &'a mut Audience,
    pub neighbours: &'a mut Neighbours,
    pub meter: &'a mut StorageMeter,
    pub batch: &'a mut Batch,
    pub snapshot_is_due: &'a mut bool,
    pub gazette: &'a mut Option<Box<Gazette>>,
    pub chat_log: &'a mut ChatLog,
    pub ledger_written: &'a mut Option<u64>,
    pub now: Moment,
}

impl Desk<'_> {
    pub(super) async fn read(&mut self, Letter { from, ticket, posted, ask }: Letter) {
        if let Ask::Detach = ask {
            return self.detach(from);
        }
        let member = self.audience.get(from).cloned();
        let recipient =
            member.as_ref().map(|member| member.recipient.clone()).or_else(|| Recipient::of(self.hall, from));
        // The connection closed while its letter waited.
        let Some(recipient) = recipient else { return };
        if member.is_none() && ask.needs_member() && from.node != self.hall.node {
            // Its node's roll call was lost. This brings another, and then the letter again.
            let note = Note::NotMine(Some(Letter { from, ticket, posted, ask }));
            self.hall.peers().send(from.node, &Message::Table(self.table.code(), note));
            return;
        }
        self.batch.begin_letter(recipient.clone(), ticket);
        let seq = self.table.seq();
        let answer = match (ask, member) {
            (Ask::Enter { visitor, wants_seat }, _) => {
                let account = Box::pin(self.stored_account(visitor.player)).await;
                account.and_then(|account| {
                    self.enter(from, Member::of(*visitor, recipient), wants_seat, account)
                })
            }
            (Ask::Summary(player), _) => Box::pin(self.summary(player)).await,
            (ask, _) if !ask.needs_member() => Ok(self.serve_outsider(ask)),
            (ask, Some(member)) => self.serve_member(from, member, ask),
            (_, None) => Err(not_at_table()),
        };
        self.batch.answer_letter(answer.unwrap_or_else(Answer::Refused), self.table.seq() != seq);
    }

    fn serve_member(&mut self, from: ConnectionId, member: Member, ask: Ask) -> Result<Answer, Refusal> {
        let player = member.player;
        match ask {
            Ask::Move { prompt, command, renews_visit } => {
                refuse_lock(&self.hall.door, self.table, &command)?;
                let solved = self.puzzle_for(&member).map(|puzzle| Box::new((puzzle, (*command).clone())));
                let (payer, round) =
                    (self.payer_for(Demand::of(&command, self.table), &member)?, self.table.round());
                let change = self.decide(Input::Command { player, prompt, command: *command })?;
                self.meter.cover(payer, round);
                if renews_visit {
                    self.note_visit(player);
                }
                let mut shown = self.show_to_mover(change, from, &member);
                shown.solved = solved;
                Ok(Answer::Update(shown))
            }
            Ask::Look => {
                let shown = self.show_to_mover(None, from, &member);
                Ok(self.with_about(shown))
            }
            Ask::LookUp(command) => Ok(Answer::Lookup(self.table.look_up(player, &command)?)),
            Ask::Observation { follow } => {
                let puzzle = self.table.observation(player)?;
                self.audience.admit(from, Member { wants_puzzles: follow, ..member });
                Ok(Answer::Observation(Arc::new(puzzle)))
            }
            Ask::Rules => Ok(Frame::Text { lines: self.table.explain() }.into()),
            Ask::Chat(text) => self.chat(from, member, text),
            Ask::RecentChat => {
                Ok(Frame::RecentChat { table: self.table.code(), lines: self.chat_log.lines_for(player) }
                    .into())
            }
            Ask::Rename(name) => {
                if let Some(change) = self.decide(Input::Rename { player, name: name.clone() })? {
                    self.publish(change, None);
                }
                self.audience.admit(from, Member { name, ..member });
                Ok(Answer::Done)
            }
            Ask::Leave => Ok(self.leave(from, player)),
            _ => unreachable!("the rest need no member"),
        }
    }

    fn serve_outsider(&mut self, ask: Ask) -> Answer {
        match ask {
            Ask::Inspect(sought) => return Answer::Inspection(Box::new(self.inspect(&sought))),
            Ask::WriteAccounts => self.write_accounts(),
            Ask::Remove(player) => self.remove(player),
            Ask::Close => self.close(),
            Ask::Reopen => self.reopen(),
            // It is in use after all, and a fresh snapshot says so.
            Ask::Expire { .. } => *self.snapshot_is_due = true,
            _ => unreachable!("the rest are for members, or are read before this"),
        }
        Answer::Done
    }

    fn payer_for(&self, demand: Option<Demand>, asker: &Member) -> Result<Option<Payer>, Refusal> {
        let admit =
            |demand| self.meter.admit(demand, asker.address, &self.hall.door, self.table, self.audience);
        demand.map_or(Ok(None), admit)
    }

    /// The row of a player who is not seated. One written earlier in this batch is not in the store yet.
    pub(super) async fn stored_account(&mut self, player: PlayerId) -> Result<Option<Account>, Refusal> {
        let code = self.table.code();
        let row = match self.batch.commit.accounts.iter().rfind(|row| row.player == player) {
            _ if self.table.seat_of(player).is_some() => None,
            Some(row) => row.account.clone(),
            None => {
                self.batch.read_failure.clone().map_or(Ok(()), Err)?;
                let row = self.hall.store.account(code, player).await;
                row.map_err(|error| self.batch.read_failure.insert(error.without_doubt().into()).clone())?
            }
        };
        row.map(|row| records::account(code, &row)).transpose()
    }

    async fn summary(&mut self, player: PlayerId) -> Result<Answer, Refusal> {
        let account = self.stored_account(player).await?;
        Ok(Answer::Summary(Box::new(self.table.summary(player, account.as_ref())?)))
    }

    /// A table that someone has only watched is not one of theirs.
    fn note_visit(&mut self, player: PlayerId) {
        if self.table.seat_of(player).is_some() || self.table.creator() == Some(player) {
            self.batch.commit.visits.insert(player, Visit::now(self.table));
        }
    }

    fn enter(
        &mut self,
        from: ConnectionId,
        member: Member,
        wants_seat: bool,
        account: Option<Account>,
    ) -> Result<Answer, Refusal> {
        let (player, name) = (member.player, member.name.clone());
        let is_new_seat = wants_seat && self.table.seat_of(player).is_none();
        let (payer, round) =
            (self.payer_for(is_new_seat.then_some(Demand::Seat), &member)?, self.table.round());
        let input = if wants_seat {
            self.neighbours.admit(&self.hall.door, self.table, self.audience, &member)?;
            Input::Join { player, name, account }
        } else {
            Input::Watch { player, name, account }
        };
        let change = self.decide_from(origin_of(self.table, member.address), input)?;
        self.meter.cover(payer, round);
        self.meter.note_arrival(&self.hall.door, member.address);
        if wants_seat || change.is_some() {
            self.note_visit(player);
        }
        // What happened before they came is no news to them.
        if let (Some(gazette), None) = (&mut self.gazette, self.audience.get(from)) {
            gazette.note_shown(from, gazette.since_seq);
        }
        self.audience.admit(from, member.clone());
        self.chat_log.admit(player, self.table);
        let shown = self.show_to_mover(change, from, &member);
        Ok(self.with_about(shown))
    }

    fn leave(&mut self, from: ConnectionId, player: PlayerId) -> Answer {
        self.audience.dismiss(from);
        let change = self.decide(Input::Leave { player }).expect("leaving is never refused");
        let account =
            change.iter().flat_map(|change| &change.accounts).rfind(|account| account.player() == player);
        // Every match starts with fresh banks.
        let bank = account.and_then(Account::bank).filter(|_| self.table.listing().stage.is_none());
        if let Some(change) = change {
            self.publish(change, None);
        }
        // Their other connections stay, and watch.
        let staying = self.audience.members().find(|(_, member)| member.player == player);
        match staying.map(|(_, member)| member.name.clone()) {
            Some(name) => self.step(Input::Watch { player, name, account: None }),
            None => self.step(Input::Disconnect { player }),
        }
        Frame::Left { table: self.table.code(), why: Departure::Left, bank }.into()
    }

    pub(super) fn detach(&mut self, from: ConnectionId) {
        if let Some(member) = self.audience.forget(from) {
            self.note_if_gone(member.player);
        }
    }

    fn note_if_gone(&mut self, player: PlayerId) {
        if !self.audience.includes(player) {
            self.step(Input::Disconnect { player });
        }
    }

    fn chat(&mut self, from: ConnectionId, member: Member, text: ChatText) -> Result<Answer, Refusal> {
        self.table.check_chat(member.player)?;
        let name = self.table.name_of(member.player).cloned().unwrap_or(member.name);
        let seat = self.table.seat_of(member.player).map(|seat| seat.seat);
        let chat = Arc::new(Chat {
            table: self.table.code(),
            player: member.player,
            name,
            seat,
            text,
            at_ms: self.chat_log.stamp(wall_time()),
        });
        self.chat_log.add(chat.clone());
        for (_, listener) in self.audience.members().filter(|&(connection, _)| connection != from) {
            self.batch.hold(&listener.recipient, Delivery::Chat(chat.clone()));
        }
        Ok(Frame::Chat(Arc::unwrap_or_clone(chat)).into())
    }

    pub(super) fn write_accounts(&mut self) {
        let version = self.table.ledger_version();
        if self.ledger_written.replace(version) != Some(version) {
            self.batch
                .commit
                .accounts
                .extend(self.table.accounts_with_stakes().map(|it| AccountRow::from(&it)));
        }
    }

    fn with_about(&self, mut shown: Shown) -> Answer {
        shown.about = Some(Box::new(self.table.about()));
        Answer::Update(shown)
    }
}

pub(super) fn not_at_table() -> Refusal {
    Refusal::new(Code::NoTable, "You are no longer at this table. Join or watch one.")
}
