//! A club in words.

use cardroom_protocol::Frame;

pub(super) fn narrate(frame: &Frame) -> Vec<String> {
    vec![serde_json::to_string(frame).expect("a frame serialises")]
}
