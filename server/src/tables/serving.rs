//! A table's loop on the node that owns it: drain the mailbox, decide, commit once, and only then show anyone anything.

use std::mem;
use std::pin::pin;
use std::time::Duration;

use cardroom_games::{Input, Moment, Table};
use cardroom_protocol::Listing;
use tokio::time::{Instant, sleep_until};

use super::actor::{Actor, Fault};
use super::audience::Recipient;
use super::chat_log::ChatLog;
use super::errands::Errands;
use super::gazette::Gazette;
use super::letters::Desk;
use super::mail::{Mail, Note, Upset};
use super::{Answer, Ask};
use crate::clock::wall_time;
use crate::cluster::Message;
use crate::connection::ConnectionId;
use crate::lobby;

const LETTERS_A_COMMIT: usize = 1024;
/// Bounds what a load replays, and lets the journal be trimmed. A snapshot grows with the seats, and so does this.
const STEPS_A_SNAPSHOT: usize = 100;
const STEPS_A_SNAPSHOT_A_SEAT: usize = 4;
const UNLOAD_AFTER: Duration = Duration::from_secs(60);

/// The table in memory, and how far the store's copies of it lag.
pub(super) struct Loaded {
    table: Table,
    /// Of the claim that this copy rests on, and of the lease that the claim was made under.
    epoch: u64,
    term: Option<u64>,
    errands: Errands,
    gazette: Option<Box<Gazette>>,
    chat_log: ChatLog,
    steps_since_snapshot: usize,
    snapshot_is_due: bool,
    ledger_written: Option<u64>,
    /// What the lobby was last told, and whether anyone was at the table then.
    listed: Option<(Listing, bool)>,
    listing_is_due: bool,
    /// When to unload if deserted, or else to renew the listing.
    chores_at: Moment,
    attended: bool,
}

impl Actor {
    pub(super) async fn load(&mut self) -> Result<Box<Loaded>, Fault> {
        let term = self.hall.store.term();
        let journal = self.hall.store.load(self.code).await.map_err(Fault::Store)?;
        let journal = journal.ok_or(Fault::Erased)?;
        if journal.is_inherited || self.relaying.is_some() {
            self.stop_relaying();
            self.gather_audience().await;
        }
        let table = self.restore(&journal)?;
        let now = self.clock.now();
        if let Some((_, first)) = self.audience.members().next() {
            self.meter.note_arrival(&self.hall.door, first.address);
        }
        let mut loaded = Loaded {
            table,
            epoch: journal.epoch,
            term,
            errands: Errands::default(),
            gazette: None,
            chat_log: ChatLog::default(),
            steps_since_snapshot: journal.steps.len(),
            snapshot_is_due: false,
            ledger_written: None,
            listed: None,
            listing_is_due: false,
            chores_at: now + UNLOAD_AFTER,
            attended: !self.audience.is_empty(),
        };
        self.audience.members().for_each(|(_, member)| loaded.chat_log.admit(member.player, &loaded.table));
        let connected =
            self.audience.members().map(|(_, member)| (member.player, member.name.clone())).collect();
        let shown_seq = self.shown_seq;
        self.desk(&mut loaded).resume(Input::Attendance { connected, restore: journal.restore }, shown_seq);
        self.commit(&mut loaded).await?;
        self.release(&loaded);
        Ok(Box::new(loaded))
    }

    /// Returns when the table is unloaded or the server stops.
    pub(super) async fn serve(&mut self, loaded: &mut Loaded) -> Result<(), Fault> {
        let mut alarm = pin!(sleep_until(self.clock.instant(loaded.chores_at)));
        loop {
            let news_at = loaded.gazette.as_ref().map(|gazette| gazette.due);
            let times = [self.tick_at(&loaded.table), news_at];
            let wake_at = self.clock.instant(times.into_iter().flatten().fold(loaded.chores_at, Moment::min));
            if alarm.deadline() != wake_at {
                alarm.as_mut().reset(wake_at);
            }
            let (chosen, first) = tokio::select! {
                biased;
                input = loaded.errands.next() => (Some(input), self.waiting_mail()),
                mail = self.next_mail() => (None, Some(mail)),
                () = &mut alarm => (None, None),
            };
            if Box::pin(self.serve_batch(loaded, chosen, first)).await? {
                return Ok(());
            }
        }
    }

    /// Returns whether it was the last.
    async fn serve_batch(
        &mut self,
        loaded: &mut Loaded,
        chosen: Option<Input>,
        first: Option<Mail>,
    ) -> Result<bool, Fault> {
        // After a freeze, another node may have played on. Even a look or a refusal could then be wrong.
        if loaded.term.is_none() || self.hall.store.term() != loaded.term {
            first.into_iter().for_each(|mail| self.backlog.push_front(mail));
            return Err(Fault::Doubt);
        }
        if self.recovering {
            self.hold_clocks(loaded, first.is_none()).await;
        }
        let watchers = loaded.table.watchers();
        self.drain(loaded, first).await?;
        if loaded.table.watchers() != watchers {
            self.desk(loaded).show_watchers();
        }
        let mut chosen = chosen.filter(|_| !self.stopping);
        while let Some(input) = chosen {
            self.desk(loaded).step(input);
            self.hall.metrics.moved_automatically();
            chosen = loaded.errands.next_finished();
        }

        let now = self.clock.now();
        // After the mail, so that a move that came in time beats its own time-out.
        if self.tick_at(&loaded.table).is_some_and(|due| due <= now)
            && !self.stopping
            && self.meter.admits_tick(&self.hall.door, &loaded.table, &self.audience, now)
        {
            self.desk(loaded).step(Input::Tick);
            loaded.errands.start(&self.hall, &self.audience, &mut loaded.table, now);
        }
        if loaded.gazette.as_ref().is_some_and(|gazette| gazette.due <= now) {
            self.desk(loaded).broadcast_gazette();
        }
        let is_idle = self.do_chores(loaded, now);
        if is_idle || self.stopping {
            self.pack_up(loaded);
        }
        self.commit(loaded).await?;
        self.release(loaded);
        Ok(self.stopping || (is_idle && self.is_unused()))
    }

    /// A fault costs nobody their turn: time-outs wait until a while after the store is known to work again.
    async fn hold_clocks(&mut self, loaded: &mut Loaded, is_alarm: bool) {
        loaded.table.grant_grace(self.clock.now());
        if is_alarm {
            self.recovering = self.hall.store.check().await.is_err();
            self.desk(loaded).show_clocks();
        }
    }

    async fn drain(&mut self, loaded: &mut Loaded, mut next: Option<Mail>) -> Result<(), Fault> {
        let mut count = 0;
        while let Some(mail) = next {
            match mail {
                Mail::Letter(letter)
                    if matches!(letter.ask, Ask::Expire { seq } if seq == loaded.table.seq())
                        && count == 0
                        && self.audience.is_empty() =>
                {
                    return Err(Box::pin(self.erase(loaded, letter.from, letter.ticket)).await);
                }
                Mail::Letter(letter) => self.desk(loaded).read(*letter).await,
                Mail::Note(from, note) => match *note {
                    Note::Rollcall { visitors, .. } => {
                        Box::pin(self.desk(loaded).take_roll_call(visitors)).await
                    }
                    // Only the store can say whether that claim is older than this node's.
                    Note::Claimed => {
                        (loaded.term, self.claimant) = (None, Some(from));
                        self.backlog.push_front(Mail::Upset(Upset::Lapsed));
                        return Ok(());
                    }
                    note => self.turn_away(from, note),
                },
                Mail::Upset(Upset::ClockJumped) => loaded.listing_is_due |= loaded.attended,
                Mail::Upset(upset) => self.desk(loaded).weather(upset),
                Mail::Stop => self.stopping = true,
            }
            count += 1;
            next = (count < LETTERS_A_COMMIT).then(|| self.waiting_mail()).flatten();
        }
        Ok(())
    }

    /// No mail is read meanwhile, so nobody can enter a table that is half gone.
    async fn erase(&mut self, loaded: &Loaded, asker: ConnectionId, ticket: u32) -> Fault {
        let asker = Recipient::of(&self.hall, asker);
        asker.iter().for_each(|asker| self.batch.begin_letter(asker.clone(), ticket));
        loop {
            match self.hall.store.erase_table(self.code, loaded.epoch).await {
                Ok(true) => break,
                Ok(false) => {}
                Err(error) => return Fault::Store(error),
            }
        }
        tracing::debug!(table = %self.code, "expired");
        asker.iter().for_each(|_| self.batch.answer_letter(Answer::Done, true));
        self.release(loaded);
        Fault::Erased
    }

    fn desk<'a>(&'a mut self, loaded: &'a mut Loaded) -> Desk<'a> {
        Desk {
            hall: &self.hall,
            table: &mut loaded.table,
            audience: &mut self.audience,
            neighbours: &mut self.neighbours,
            meter: &mut self.meter,
            batch: &mut self.batch,
            snapshot_is_due: &mut loaded.snapshot_is_due,
            gazette: &mut loaded.gazette,
            chat_log: &mut loaded.chat_log,
            ledger_written: &mut loaded.ledger_written,
            now: self.clock.now(),
        }
    }

    /// Returns whether the table has been deserted for long enough to unload.
    fn do_chores(&mut self, loaded: &mut Loaded, now: Moment) -> bool {
        let attended = !self.audience.is_empty();
        let is_due = attended == loaded.attended && now >= loaded.chores_at;
        if is_due || attended != loaded.attended {
            // Whose addresses hold the seats is remembered for as long as the seats are kept.
            let is_held = !self.neighbours.is_empty() && loaded.table.size() > 1;
            let unload_after = if is_held { Table::SEAT_KEPT } else { UNLOAD_AFTER };
            loaded.chores_at = now + if attended { lobby::LISTED_WHILE_ATTENDED / 2 } else { unload_after };
        }
        loaded.listing_is_due |= attended != loaded.attended || (is_due && attended);
        loaded.attended = attended;
        is_due && !attended
    }

    fn pack_up(&mut self, loaded: &mut Loaded) {
        if loaded.steps_since_snapshot + self.batch.commit.steps.len() > 0 {
            self.desk(loaded).write_accounts();
            loaded.snapshot_is_due = true;
        }
    }

    async fn commit(&mut self, loaded: &mut Loaded) -> Result<(), Fault> {
        let (metered_bytes, mut commit) = (self.batch.metered_bytes, self.batch.take_commit());
        commit.epoch = loaded.epoch;
        loaded.steps_since_snapshot += commit.steps.len();
        let most_steps = STEPS_A_SNAPSHOT.max(STEPS_A_SNAPSHOT_A_SEAT * loaded.table.size());
        if mem::take(&mut loaded.snapshot_is_due) || loaded.steps_since_snapshot >= most_steps {
            commit.snapshot = Some((&loaded.table).into());
            loaded.steps_since_snapshot = 0;
        }
        // A look after a reload must write nothing, so that it works while the disk is full.
        if !loaded.table.is_private() && (!commit.is_empty() || loaded.listing_is_due) {
            let listed = (loaded.table.listing(), !self.audience.is_empty());
            if mem::take(&mut loaded.listing_is_due) || loaded.listed.as_ref() != Some(&listed) {
                commit.listed = Some(lobby::listed(listed.0.clone(), listed.1, wall_time()));
                loaded.listed = Some(listed);
            }
        }
        if commit.is_empty() {
            return Ok(());
        }
        let lobby_changed = commit.listed.is_some();
        let began = Instant::now();
        self.hall.store.commit(commit).await.map_err(Fault::Store)?;
        self.hall.metrics.committed(began.elapsed());
        self.meter.charge(metered_bytes);
        self.recovering = false;
        if lobby_changed {
            self.hall.switchboard.lobby_changed();
            self.hall.tell_other_nodes(&Message::LobbyChanged);
        }
        Ok(())
    }

    fn release(&mut self, loaded: &Loaded) {
        self.shown_seq =
            Some(loaded.gazette.as_ref().map_or(loaded.table.seq(), |gazette| gazette.since_seq));
        self.batch.release(&self.hall, self.audience.keep_changes());
    }
}
