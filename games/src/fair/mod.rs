//! Provably fair dealing: a commit before the round, draws that follow from it, and a proof afterwards.

mod checker;
mod draws;
#[cfg(test)]
mod tests;

use cardroom_protocol::{PlayerSeed, SeatNumber, TableCode};
pub use checker::{Checker, Forgery};
pub(crate) use draws::Draws;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Names this scheme in everything that is hashed.
const SCHEME: &str = "cardroom-1";
/// Seeds beyond this many, in seat order, are left out.
pub(crate) const MOST_SEEDS: usize = 64;

/// For codes that people type. It has no 0, O, 1, I or L, which are mistaken for each other.
pub const CODE_LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
/// Of a tournament's tables. It is about 59 bits, since such a code is worked out and cannot be drawn again if taken.
pub const STAGE_CODE_LENGTH: usize = 12;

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

    /// Another seed, which tells nothing of this one.
    pub(crate) fn derive(self, purpose: &str) -> Self {
        Self(Sha256::digest(format!("{SCHEME}|derive|{purpose}|{}", self.to_hex())).into())
    }

    /// For a code that nobody can guess, and that tells nothing of this seed.
    pub(crate) fn letters(self, purpose: &str, length: usize) -> String {
        let mut number =
            u128::from_be_bytes(*self.derive(purpose).0.first_chunk().expect("a seed has 32 bytes"));
        let base = CODE_LETTERS.len() as u128;
        let next = |_| {
            let letter = CODE_LETTERS[(number % base) as usize];
            number /= base;
            char::from(letter)
        };
        (0..length).map(next).collect()
    }

    pub(crate) fn code(self, purpose: &str) -> TableCode {
        self.letters(purpose, STAGE_CODE_LENGTH).parse().expect("a code is letters and digits")
    }

    /// Covers the source too: a commit to the seed alone could be opened with another shoe.
    pub(crate) fn commit(self, table: TableCode, round: u64, source: &str) -> String {
        hex::encode(Sha256::digest(format!("{SCHEME}|{table}|{round}|{source}|{}", self.to_hex())))
    }
}

/// What all the tables of a duplicate stage deal from. Draws depend on the round's number, so one seed serves them all.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DuplicateDeal {
    pub secret: ServerSeed,
    /// The entrants' own.
    pub seeds: Vec<PlayerSeed>,
}
