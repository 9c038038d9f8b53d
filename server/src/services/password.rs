//! The password of a private server.

use std::str::FromStr;

use cardroom_protocol::{Code, Refusal, password_form};
use sha2::{Digest, Sha256};

use crate::config::Limited;
use crate::limits::RateLimiter;
use crate::store::TokenHash;

/// So that `hello` fits the smallest limit on a message.
const LONGEST_BYTES: usize = 128;

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Clone)]
pub(crate) struct Password(String);

impl Password {
    /// Past the limit on wrong tries the right one is refused too, or the limit would slow no guessing.
    pub(crate) fn check(&self, given: &str, limiter: &RateLimiter) -> Result<(), Refusal> {
        limiter.check(Limited::WrongPasswords)?;
        // Hashes are compared, so the time taken tells nothing of the password.
        if Sha256::digest(password_form(given)) == Sha256::digest(&self.0) {
            return Ok(());
        }
        limiter.take(Limited::WrongPasswords)?;
        Err(Refusal::new(Code::BadPassword, "That is not the password. Capitals and small letters differ."))
    }

    /// What is stored, among a player's tokens, to show that this token was let in under this password. The store has
    /// no token, so it gives no way to guess the password. A typed token is read in lower case, so none hashes to it.
    pub(super) fn pass_for(&self, token: &str) -> TokenHash {
        Sha256::digest(format!("PASS {token} {}", self.0)).into()
    }
}

impl FromStr for Password {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let password = password_form(text);
        anyhow::ensure!(
            !password.is_empty(),
            "the password is blank. Give one, or leave --password out to let everyone in"
        );
        anyhow::ensure!(password.len() <= LONGEST_BYTES, "a password has at most {LONGEST_BYTES} bytes");
        Ok(Self(password))
    }
}

pub(crate) fn password_needed() -> Refusal {
    Refusal::new(
        Code::BadPassword,
        "This card room is private. Give its password first: password THE-PASSWORD",
    )
}
