//! A table's task while another node owns it: it passes letters on, and hands out what comes back.
//!
//! It keeps the audience that is on this node, so that it can name them to a new owner, or become that owner.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal};
use tokio::time::{Instant, timeout_at};

use super::actor::Actor;
use super::audience::{Member, Recipient};
use super::letters::not_at_table;
use super::mail::{Mail, Note, Upset};
use super::parcel::Parcel;
use super::shown::Public;
use super::{Answer, Ask, Letter};
use crate::connection::{ConnectionId, Delivery, no_answer};
use crate::ids::NodeId;

/// A letter that is not sent within this long is refused, so that it cannot act after its connection has given up.
const HOLD_FOR: Duration = Duration::from_secs(3);
const RETRY_EVERY: Duration = Duration::from_millis(40);
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// When this node stops: how long the answers that are on their way get.
const LAST_ANSWERS: Duration = Duration::from_millis(150);
const VISITORS_A_NOTE: usize = 1000;

/// What outlasts a change of owner.
#[derive(Default)]
pub(super) struct Relaying {
    /// Letters that no owner has read.
    held: VecDeque<Letter>,
    publics: Vec<Arc<Public>>,
    /// Connections that may have missed an update, and have had none since.
    behind: BTreeSet<ConnectionId>,
}

impl Relaying {
    pub(super) fn take_held(&mut self) -> impl Iterator<Item = Letter> {
        self.held.drain(..)
    }
}

impl Actor {
    /// Returns whether the task is done. If not, the owner must be asked for afresh.
    pub(super) async fn relay(&mut self, mut owner: NodeId) -> bool {
        self.shown_seq = None;
        self.recovering = false;
        self.dismiss_other_nodes();
        if !self.audience.is_empty() {
            self.call_roll(owner);
        }
        // Set once the owner is in doubt. The pause keeps a handover from being polled in a tight loop.
        let (mut ask_again_at, mut stop_at) = (None, self.stopping.then(Instant::now));
        let mut check_at = Instant::now() + CHECK_EVERY;
        loop {
            self.send_held(Some(owner).filter(|_| ask_again_at.is_none()));
            let retry_at = (!self.relaying().held.is_empty()).then(|| Instant::now() + RETRY_EVERY);
            let wake_at =
                [ask_again_at, stop_at, retry_at].into_iter().flatten().fold(check_at, Instant::min);
            let mail = timeout_at(wake_at, self.next_mail()).await.ok();
            let now = Instant::now();
            match mail {
                Some(Mail::Letter(letter)) => self.take_letter(owner, *letter),
                Some(Mail::Note(from, note)) => match *note {
                    Note::Parcel(parcel) if from == owner => self.hand_out(owner, parcel),
                    Note::Claimed => {
                        (owner, ask_again_at) = (from, None);
                        self.call_roll(owner);
                    }
                    Note::NotMine(letter) => {
                        self.relaying().held.extend(letter);
                        ask_again_at = ask_again_at.or((from == owner).then_some(now + RETRY_EVERY));
                    }
                    note => self.turn_away(from, note),
                },
                Some(Mail::Upset(Upset::Gap(node))) if node == owner => {
                    self.relaying().publics.clear();
                    self.relaying().behind =
                        self.audience.members().map(|(connection, _)| connection).collect();
                    self.call_roll(owner);
                }
                Some(Mail::Upset(Upset::Gone(node))) if node == owner => ask_again_at = Some(now),
                Some(Mail::Upset(Upset::Lapsed)) => ask_again_at = Some(now),
                Some(Mail::Stop) => (self.stopping, stop_at) = (true, stop_at.or(Some(now + LAST_ANSWERS))),
                Some(Mail::Upset(_)) | None => {}
            }
            if now >= check_at {
                check_at = now + CHECK_EVERY;
                if self.is_unused() {
                    return true;
                }
                ask_again_at = ask_again_at.or((!self.hall.peers().holds_lease(owner)).then_some(now));
            }
            match (stop_at, ask_again_at) {
                (Some(at), _) if at <= now => return true,
                (None, Some(at)) if at <= now => return false,
                (Some(_), _) => ask_again_at = None,
                _ => {}
            }
        }
    }

    pub(super) fn relaying(&mut self) -> &mut Relaying {
        self.relaying.get_or_insert_default()
    }

    fn take_letter(&mut self, owner: NodeId, letter: Letter) {
        match letter.ask {
            _ if letter.from.node != self.hall.node => self.turn_away(letter.from.node, Note::Letter(letter)),
            // If this is lost, the gap that it leaves brings an update, which is answered with another.
            Ask::Detach => {
                self.audience.forget(letter.from);
                self.relaying().held.retain(|held| held.from != letter.from);
                self.note(owner, Note::Letter(letter));
            }
            _ => self.relaying().held.push_back(letter),
        }
    }

    /// To an owner that can be heard, since a frozen one could act on a letter long after it was given up on.
    fn send_held(&mut self, owner: Option<NodeId>) {
        let owner = owner.filter(|&owner| self.hall.peers().is_reachable(owner));
        let switchboard = self.hall.switchboard.clone();
        let is_late = |letter: &Letter| switchboard.age_of(letter) >= HOLD_FOR;
        while let Some(letter) =
            self.relaying().held.pop_front_if(|letter| owner.is_some() || is_late(letter))
        {
            match owner.filter(|_| !is_late(&letter)) {
                _ if letter.ask.needs_member() && self.audience.get(letter.from).is_none() => {
                    self.refuse(&letter, not_at_table())
                }
                Some(owner) => self.note(owner, Note::Letter(letter)),
                None => self.refuse(&letter, out_of_reach()),
            }
        }
    }

    fn call_roll(&mut self, owner: NodeId) {
        // One can close while word of its entering is on the way.
        let closed = self
            .audience
            .members()
            .filter(|&(connection, _)| self.hall.switchboard.outbox(connection).is_none());
        for connection in closed.map(|(connection, _)| connection).collect::<Vec<_>>() {
            self.audience.forget(connection);
        }
        let visitors = self.audience.members().map(|(connection, member)| (connection, member.visitor()));
        let mut visitors: Vec<_> = visitors.collect();
        loop {
            let rest = visitors.split_off(visitors.len().min(VISITORS_A_NOTE));
            self.note(owner, Note::Rollcall { visitors, is_last: rest.is_empty() });
            if rest.is_empty() {
                return;
            }
            visitors = rest;
        }
    }

    fn hand_out(&mut self, owner: NodeId, mut parcel: Parcel) {
        let mut leavers = Vec::new();
        for (connection, visitor) in std::mem::take(&mut parcel.members) {
            match visitor.zip(self.hall.switchboard.outbox(connection)) {
                Some((visitor, outbox)) => {
                    self.audience.keep(connection, Member::of(visitor, Recipient::Here(outbox)))
                }
                None => leavers.extend(self.audience.forget(connection).map(|_| connection)),
            }
        }
        let mut strangers = BTreeSet::<ConnectionId>::new();
        for (to, mut delivery) in parcel.unpack(&mut self.relaying().publics) {
            if let Delivery::Update(shown) | Delivery::Answer { answer: Answer::Update(shown), .. } =
                &mut delivery
            {
                shown.skipped |= self.relaying().behind.remove(&to);
            }
            let recipient = self.audience.get(to).map(|member| member.recipient.clone());
            if recipient.is_none() && matches!(delivery, Delivery::Update(_)) && !leavers.contains(&to) {
                strangers.insert(to);
            } else if let Some(Recipient::Here(outbox)) = recipient.or_else(|| Recipient::of(&self.hall, to))
            {
                outbox.push(delivery);
            }
        }
        strangers.into_iter().for_each(|from| self.note(owner, Note::Letter(Letter::detach(from))));
    }

    /// Deals with a note that was meant for a role that this task does not have.
    pub(super) fn turn_away(&mut self, from: NodeId, note: Note) {
        match note {
            Note::Letter(Letter { ask: Ask::Detach, from: connection, .. }) => {
                drop(self.audience.forget(connection))
            }
            Note::Letter(letter) => self.note(from, Note::NotMine(Some(letter))),
            Note::Rollcall { .. } => self.note(from, Note::NotMine(None)),
            Note::NotMine(letter) => {
                let is_in_time = |letter: &Letter| self.hall.switchboard.age_of(letter) < HOLD_FOR;
                self.backlog.extend(letter.filter(is_in_time).map(Mail::from));
            }
            // A former owner's answers stand, but not its word on who has entered or left.
            Note::Parcel(parcel) => {
                let changed: BTreeSet<_> = parcel.members.iter().map(|&(connection, _)| connection).collect();
                for (to, delivery) in parcel.unpack(&mut Vec::new()) {
                    if let (Delivery::Answer { ticket, answer }, Some(outbox)) =
                        (delivery, self.hall.switchboard.outbox(to))
                    {
                        let answer =
                            if changed.contains(&to) { Answer::Refused(no_answer()) } else { answer };
                        outbox.push(Delivery::Answer { ticket, answer });
                    }
                }
            }
            Note::Claimed => {}
        }
    }

    /// Tells the nodes whose connections were here to find the new owner.
    fn dismiss_other_nodes(&mut self) {
        for node in
            self.audience.nodes().into_iter().filter(|&node| node != self.hall.node).collect::<Vec<_>>()
        {
            self.audience.forget_node(node);
            self.note(node, Note::NotMine(None));
        }
    }
}

fn out_of_reach() -> Refusal {
    let why = "The table's server cannot be reached just now, so nothing was done. Try again shortly.";
    Refusal::new(Code::Unavailable, why)
}
