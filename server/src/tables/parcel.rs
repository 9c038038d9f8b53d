//! What one commit has for the connections on another node. An update's public part crosses once, however many get it.

use std::sync::Arc;

use cardroom_protocol::Chat;
use serde::{Deserialize, Serialize};

use super::audience::Visitor;
use super::shown::Public;
use super::{Answer, Shown};
use crate::connection::{ConnectionId, Delivery};

/// With the most that one more item can add, this stays under NATS's megabyte.
const PARCEL_BYTES: usize = 768 * 1024;
// The most that these take as JSON.
const OWN_PART_BYTES: usize = 12 * 1024;
const OTHER_ANSWER_BYTES: usize = 64 * 1024;
const SMALL_BYTES: usize = 384;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Parcel {
    /// How many public parts came in this commit's earlier parcels. These are numbered on from there.
    publics_before: usize,
    publics: Vec<Arc<Public>>,
    /// Connections that have entered or changed, or with None, left.
    pub members: Vec<(ConnectionId, Option<Visitor>)>,
    items: Vec<(ConnectionId, Item)>,
}

#[derive(Serialize, Deserialize)]
enum Item {
    /// With a ticket, if it is an answer.
    Shown(Option<u32>, Shown<usize>),
    /// The same line as the item before.
    ChatAgain,
    Other(Delivery),
}

#[derive(Default)]
pub(super) struct Packer {
    full: Vec<Parcel>,
    open: Parcel,
    bytes: usize,
    publics: Vec<Arc<Public>>,
    last_chat: Option<Arc<Chat>>,
}

impl Packer {
    pub(super) fn add_member(&mut self, connection: ConnectionId, visitor: Option<Visitor>) {
        self.make_room(SMALL_BYTES);
        self.open.members.push((connection, visitor));
    }

    pub(super) fn add(&mut self, to: ConnectionId, delivery: Delivery) {
        self.make_room(match delivery {
            Delivery::Update(_) | Delivery::Answer { answer: Answer::Update(_), .. } | Delivery::Chat(_) => {
                OWN_PART_BYTES
            }
            _ => OTHER_ANSWER_BYTES,
        });
        let last_chat = self.last_chat.take();
        let item = match delivery {
            Delivery::Update(shown) => Item::Shown(None, self.number(shown)),
            Delivery::Answer { ticket, answer: Answer::Update(shown) } => {
                Item::Shown(Some(ticket), self.number(shown))
            }
            Delivery::Chat(chat) => {
                let is_again = last_chat.is_some_and(|last| Arc::ptr_eq(&last, &chat));
                self.last_chat = Some(chat.clone());
                if is_again { Item::ChatAgain } else { Item::Other(Delivery::Chat(chat)) }
            }
            other => Item::Other(other),
        };
        self.open.items.push((to, item));
    }

    fn number(&mut self, shown: Shown) -> Shown<usize> {
        let number =
            self.publics.iter().rposition(|known| Arc::ptr_eq(known, &shown.public)).unwrap_or_else(|| {
                // They cross as strings, in which each quote takes two bytes.
                self.bytes += 2 * (shown.public.events.len() + shown.public.view.len());
                self.open.publics.push(shown.public.clone());
                self.publics.push(shown.public.clone());
                self.publics.len() - 1
            });
        shown.with_public(number)
    }

    fn make_room(&mut self, bytes: usize) {
        if self.bytes + bytes > PARCEL_BYTES {
            let next = Parcel { publics_before: self.publics.len(), ..Parcel::default() };
            self.full.push(std::mem::replace(&mut self.open, next));
            (self.bytes, self.last_chat) = (0, None);
        }
        self.bytes += bytes;
    }

    pub(super) fn finish(self) -> impl Iterator<Item = Parcel> {
        self.full.into_iter().chain([self.open])
    }
}

impl Parcel {
    /// `publics` carries over from the parcel before. If that one was lost, so is any update that needs it.
    pub(super) fn unpack(self, publics: &mut Vec<Arc<Public>>) -> Vec<(ConnectionId, Delivery)> {
        if self.publics_before == 0 {
            publics.clear();
        }
        if self.publics_before == publics.len() {
            publics.extend(self.publics);
        } else {
            publics.clear();
        }
        let mut last_chat = None;
        let unpack = |(to, item)| {
            let delivery = match item {
                Item::Shown(ticket, shown) => {
                    let public = publics.get(shown.public)?.clone();
                    let shown = shown.with_public(public);
                    match ticket {
                        Some(ticket) => Delivery::Answer { ticket, answer: Answer::Update(shown) },
                        None => Delivery::Update(shown),
                    }
                }
                Item::Other(Delivery::Chat(chat)) => Delivery::Chat(Arc::clone(last_chat.insert(chat))),
                Item::ChatAgain => Delivery::Chat(last_chat.clone()?),
                Item::Other(delivery) => delivery,
            };
            Some((to, delivery))
        };
        self.items.into_iter().filter_map(unpack).collect()
    }

    pub(super) fn addressees(&self) -> impl Iterator<Item = ConnectionId> {
        self.items.iter().map(|&(to, _)| to)
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::connection::Switchboard;
    use crate::ids::NodeId;

    #[test]
    fn an_update_for_thousands_crosses_once_in_parcels_that_nats_takes() {
        let (view, events) = (r#""the view""#.repeat(5000).into(), "[]".into());
        let public = Arc::new(Public { table: "TEST".parse().unwrap(), seq: 7, events, view });
        let (to, mut packer) = (Switchboard::new(NodeId(1)).connect().id, Packer::default());
        for seat in 0..3000 {
            let you = crate::tables::Own(format!(r#"{{"seat":{seat}}}"#).into());
            let (time_left_ms, about, puzzle, solved) = Default::default();
            let shown =
                Shown { public: public.clone(), you, time_left_ms, skipped: false, about, puzzle, solved };
            packer.add(to, Delivery::Update(shown));
        }
        let sent: Vec<_> = packer.finish().map(|parcel| serde_json::to_string(&parcel).unwrap()).collect();
        assert!(sent.len() > 1 && sent.iter().all(|json| json.len() < 1 << 20));
        assert_eq!(sent.concat().matches("the view").count(), 5000);

        let received = |sent: &[String]| {
            let mut publics = Vec::new();
            let parcels = sent.iter().map(|json| serde_json::from_str::<Parcel>(json).unwrap());
            parcels.flat_map(|parcel| parcel.unpack(&mut publics)).collect::<Vec<_>>()
        };
        let is_whole = |(_, delivery): &(_, Delivery)| matches!(delivery, Delivery::Update(shown) if shown.public.seq == 7);
        assert_eq!(received(&sent).into_iter().filter(is_whole).count(), 3000);
        assert_eq!(received(&sent[1..]).len(), 0);
    }
}
