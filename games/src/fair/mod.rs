//! Provably fair dealing: a commit before the round, draws that follow from it, and a proof afterwards.

mod checker;
mod draws;
#[cfg(test)]
mod tests;

use cardroom_protocol::{SeatNumber, TableCode};
pub use checker::{Checker, Forgery};
pub(crate) use draws::Draws;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Names this scheme in everything that is hashed.
const SCHEME: &str = "cardroom-1";
/// Seeds beyond this many, in seat order, are left out.
pub(crate) const MOST_SEEDS: usize = 64;

/// Gives 32 bytes that nobody can predict, each time it is called.
pub type Entropy<'a> = &'a mut dyn FnMut() -> [u8; 32];

/// The server's seed for one round. It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ServerSeed(#[serde(with = "hex")] pub [u8; 32]);

impl ServerSeed {
    pub(crate) fn to_hex(self) -> String {
        hex::encode(self.0)
    }

    pub(crate) fn salt(self, seat: SeatNumber) -> u64 {
        let hash = Sha256::digest(format!("{SCHEME}|salt|{seat}|{}", self.to_hex()));
        u64::from_be_bytes(*hash.first_chunk().expect("a hash is longer than a salt"))
    }

    /// Covers the source too: a commit to the seed alone could be opened with another shoe.
    pub(crate) fn commit(self, table: TableCode, round: u64, source: &str) -> String {
        hex::encode(Sha256::digest(format!("{SCHEME}|{table}|{round}|{source}|{}", self.to_hex())))
    }
}
