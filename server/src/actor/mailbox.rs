//! The receiving end of an actor's mail.

use std::collections::VecDeque;

use tokio::sync::mpsc;

use super::Actor;
use super::messages::Mail;

pub(super) struct Mailbox<A: Actor> {
    pub receiver: mpsc::Receiver<Mail<A>>,
    /// Mail that was put aside. It comes first.
    pub backlog: VecDeque<Mail<A>>,
}

impl<A: Actor> Mailbox<A> {
    /// Safe to cancel.
    pub(super) async fn next(&mut self) -> Mail<A> {
        match self.backlog.pop_front() {
            Some(mail) => mail,
            None => self.receiver.recv().await.unwrap_or(Mail::Stop),
        }
    }

    pub(super) fn try_next(&mut self) -> Option<Mail<A>> {
        self.backlog.pop_front().or_else(|| self.receiver.try_recv().ok())
    }

    /// Whether it is empty, and only the registry can write to it.
    pub(super) fn is_unused(&self) -> bool {
        self.backlog.is_empty() && self.receiver.sender_strong_count() == 1 && self.receiver.is_empty()
    }
}
