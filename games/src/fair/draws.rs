//! A round's stream of uniform draws. It uses no library's shuffle, so no upgrade can change a result.

use cardroom_protocol::{PlayerSeed, TableCode};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::{SCHEME, ServerSeed};

const WORDS_A_BLOCK: u32 = 8;

pub(crate) struct Draws {
    /// Keyed, and fed everything up to the block's number.
    mac: Hmac<Sha256>,
    /// Set it to take up a stream where an earlier step left off.
    pub words_used: u32,
    block: Option<(u32, [u8; 32])>,
}

impl Draws {
    pub(crate) fn new(secret: ServerSeed, table: TableCode, round: u64, seeds: &[PlayerSeed]) -> Self {
        let seeds: Vec<_> = seeds.iter().map(PlayerSeed::as_str).collect();
        let mut mac = Hmac::<Sha256>::new_from_slice(&secret.0).expect("HMAC takes a key of any length");
        mac.update(format!("{SCHEME}|{table}|{round}|{}|", seeds.join(",")).as_bytes());
        Self { mac, words_used: 0, block: None }
    }

    /// One of `0..count`, each as likely as the others.
    pub(crate) fn pick(&mut self, count: u32) -> u32 {
        let span = 1u64 << 32;
        let unbiased_below = span - span % u64::from(count);
        loop {
            let word = self.next_word();
            if u64::from(word) < unbiased_below {
                return word % count;
            }
        }
    }

    fn next_word(&mut self) -> u32 {
        let (number, place) = (self.words_used / WORDS_A_BLOCK, self.words_used % WORDS_A_BLOCK);
        let bytes = match self.block {
            Some((held, bytes)) if held == number => bytes,
            _ => self.mac.clone().chain_update(number.to_string()).finalize().into_bytes().into(),
        };
        self.block = Some((number, bytes));
        self.words_used += 1;
        u32::from_be_bytes(bytes.as_chunks().0[place as usize])
    }
}
