//! An actor's reply, and how a request names the type of it.

use std::any::Any;
use std::marker::PhantomData;

use cardroom_protocol::Frame;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::EncodedUpdate;

/// A field of a request, which holds the caller and the handler to one type of reply. It takes the place of a
/// one-shot channel, which could not cross between nodes or keep its order among updates.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Returns<T>(PhantomData<fn(T)>);

impl<T: ReplyType> Returns<T> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }

    pub(crate) fn with(self, value: T) -> Reply {
        value.into_reply()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    /// These two are still news to a client if they come after it has given up waiting.
    Update(EncodedUpdate),
    Frame(Box<Frame>),
    Other(Box<dyn Erased>),
    /// An update that a direct write has already given to the socket. False if a flush must follow.
    #[serde(skip)]
    Written {
        is_sent: bool,
    },
}

pub(crate) trait ReplyType: Serialize + DeserializeOwned + Send + 'static {
    fn into_reply(self) -> Reply {
        Reply::Other(Box::new(self))
    }

    /// None if it comes from a node of another version, which answers that request differently.
    fn from_reply(reply: Reply) -> Option<Self> {
        let Reply::Other(erased) = reply else { return None };
        match (erased as Box<dyn Any>).downcast() {
            Ok(value) => Some(*value),
            Err(remote) => serde_json::from_str(remote.downcast::<Box<RawValue>>().ok()?.get()).ok(),
        }
    }
}

impl ReplyType for () {}

impl ReplyType for EncodedUpdate {
    fn into_reply(self) -> Reply {
        Reply::Update(self)
    }

    fn from_reply(reply: Reply) -> Option<Self> {
        if let Reply::Update(update) = reply { Some(update) } else { None }
    }
}

impl ReplyType for Frame {
    fn into_reply(self) -> Reply {
        Reply::Frame(Box::new(self))
    }

    fn from_reply(reply: Reply) -> Option<Self> {
        if let Reply::Frame(frame) = reply { Some(*frame) } else { None }
    }
}

/// The value itself on the node that made it, and its JSON on any other.
pub(crate) trait Erased: Any + Send {
    fn to_json(&self) -> Box<RawValue>;
}

impl<T: Serialize + Send + 'static> Erased for T {
    fn to_json(&self) -> Box<RawValue> {
        to_raw_value(self).expect("a reply serialises")
    }
}

impl Serialize for dyn Erased {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn Erased> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Box::new(Box::<RawValue>::deserialize(deserializer)?))
    }
}
