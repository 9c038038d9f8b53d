//! What one commit has for the connections on another node. An update's shared part crosses once, however many get it.

use std::sync::Arc;

use cardroom_protocol::{Chat, ClubView, Refusal};
use serde::{Deserialize, Serialize};

use crate::ids::ConnectionId;
use crate::outbox::{ClubUpdate, Delivery, Encoded, EncodedUpdate, Lenient, Reply, SharedPart};

/// With the most that one more item can add, this stays under NATS's megabyte.
const BATCH_BYTES: usize = 768 * 1024;
// The most that these take as JSON.
const OWN_PART_BYTES: usize = 12 * 1024;
const OTHER_REPLY_BYTES: usize = 64 * 1024;
const SUBSCRIBER_BYTES: usize = 384;

#[derive(Serialize, Deserialize)]
pub(super) struct RemoteBatch<S> {
    /// How many shared parts came in this commit's earlier batches. These are numbered on from there.
    parts_before: usize,
    parts: Vec<Arc<SharedPart>>,
    /// Connections that have subscribed or changed, or with None, left.
    pub subscribers: Vec<(ConnectionId, Option<S>)>,
    items: Vec<(ConnectionId, Lenient<Item>)>,
}

#[derive(Serialize, Deserialize)]
enum Item {
    /// With a ticket, if it is a reply.
    Update(Option<u32>, EncodedUpdate<usize>),
    /// The same line as the item before.
    ChatAgain,
    /// With the same view as the last club frame in this batch.
    ClubAgain(Box<ClubUpdate<()>>),
    Other(Delivery),
}

pub(super) struct Packer<S> {
    full: Vec<RemoteBatch<S>>,
    open: RemoteBatch<S>,
    bytes: usize,
    parts: Vec<Arc<SharedPart>>,
    last_chat: Option<Arc<Chat>>,
    last_club_view: Option<Arc<Encoded<ClubView>>>,
}

impl<S> Default for Packer<S> {
    fn default() -> Self {
        Self {
            full: Vec::new(),
            open: RemoteBatch::after(0),
            bytes: 0,
            parts: Vec::new(),
            last_chat: None,
            last_club_view: None,
        }
    }
}

impl<S> Packer<S> {
    pub(super) fn add_subscriber(&mut self, connection: ConnectionId, subscriber: Option<S>) {
        self.make_room(SUBSCRIBER_BYTES);
        self.open.subscribers.push((connection, subscriber));
    }

    pub(super) fn add(&mut self, to: ConnectionId, delivery: Delivery) {
        self.make_room(match delivery {
            Delivery::Update(_)
            | Delivery::Reply { reply: Ok(Reply::Update(_)), .. }
            | Delivery::Chat(_)
            | Delivery::Club(_)
            | Delivery::ClubChat(_) => OWN_PART_BYTES,
            _ => OTHER_REPLY_BYTES,
        });
        let last_chat = self.last_chat.take();
        let item = match delivery {
            Delivery::Update(update) => Item::Update(None, self.number(update)),
            Delivery::Reply { ticket, reply: Ok(Reply::Update(update)) } => {
                Item::Update(Some(ticket), self.number(update))
            }
            Delivery::Chat(chat) => {
                let is_again = last_chat.is_some_and(|last| Arc::ptr_eq(&last, &chat));
                self.last_chat = Some(chat.clone());
                if is_again { Item::ChatAgain } else { Item::Other(Delivery::Chat(chat)) }
            }
            Delivery::Club(update) => match self.last_club_view.replace(update.view.clone()) {
                Some(last) if Arc::ptr_eq(&last, &update.view) => {
                    Item::ClubAgain(Box::new(update.with_view(())))
                }
                _ => {
                    self.bytes += 2 * update.view.json_bytes();
                    Item::Other(Delivery::Club(update))
                }
            },
            other => Item::Other(other),
        };
        self.open.items.push((to, Lenient(Some(item))));
    }

    fn number(&mut self, update: EncodedUpdate) -> EncodedUpdate<usize> {
        let part = &update.shared;
        let number = self.parts.iter().rposition(|known| Arc::ptr_eq(known, part)).unwrap_or_else(|| {
            // JSON crosses as a string, in which each quote takes two bytes.
            self.bytes += 2 * (part.events.json_bytes() + part.view.json_bytes());
            self.open.parts.push(part.clone());
            self.parts.push(part.clone());
            self.parts.len() - 1
        });
        update.with_shared(number)
    }

    fn make_room(&mut self, bytes: usize) {
        if self.bytes + bytes > BATCH_BYTES {
            self.full.push(std::mem::replace(&mut self.open, RemoteBatch::after(self.parts.len())));
            (self.bytes, self.last_chat, self.last_club_view) = (0, None, None);
        }
        self.bytes += bytes;
    }

    pub(super) fn finish(self) -> impl Iterator<Item = RemoteBatch<S>> {
        self.full.into_iter().chain([self.open])
    }
}

impl<S> RemoteBatch<S> {
    fn after(parts_before: usize) -> Self {
        Self { parts_before, parts: Vec::new(), subscribers: Vec::new(), items: Vec::new() }
    }

    pub(super) fn refusal(to: ConnectionId, ticket: u32, why: Refusal) -> Self {
        let item = Item::Other(Delivery::Reply { ticket, reply: Err(why) });
        Self { items: vec![(to, Lenient(Some(item)))], ..Self::after(0) }
    }

    /// `parts` carries over from the batch before. If that one was lost, so is any update that needs it.
    pub(super) fn unpack(self, parts: &mut Vec<Arc<SharedPart>>) -> Vec<(ConnectionId, Delivery)> {
        if self.parts_before != parts.len() {
            parts.clear();
        }
        if self.parts_before == parts.len() {
            parts.extend(self.parts);
        }
        let (mut last_chat, mut last_club_view) = (None, None);
        let unpack = |(to, Lenient(item))| {
            let delivery = match item? {
                Item::Update(ticket, update) => {
                    let part = parts.get(update.shared)?.clone();
                    match (ticket, update.with_shared(part)) {
                        (Some(ticket), update) => {
                            Delivery::Reply { ticket, reply: Ok(Reply::Update(update)) }
                        }
                        (None, update) => Delivery::Update(update),
                    }
                }
                Item::Other(Delivery::Chat(chat)) => Delivery::Chat(Arc::clone(last_chat.insert(chat))),
                Item::ChatAgain => Delivery::Chat(last_chat.clone()?),
                Item::Other(Delivery::Club(update)) => {
                    last_club_view = Some(update.view.clone());
                    Delivery::Club(update)
                }
                Item::ClubAgain(update) => {
                    Delivery::Club(Box::new(update.with_view(last_club_view.clone()?)))
                }
                Item::Other(delivery) => delivery,
            };
            Some((to, delivery))
        };
        self.items.into_iter().filter_map(unpack).collect()
    }

    pub(super) fn recipients(&self) -> impl Iterator<Item = ConnectionId> {
        self.items.iter().map(|&(to, _)| to)
    }
}
