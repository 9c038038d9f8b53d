//! Randomness, which is one of the server's four seams.

use std::sync::Arc;

use cardroom_games::CODE_LETTERS;
use rand::rngs::{StdRng, SysRng};
use rand::{RngExt, SeedableRng, TryRng};

#[derive(Clone)]
pub(crate) struct Random(Arc<dyn Fn() -> [u8; 32] + Send + Sync>);

impl Random {
    pub(crate) fn new(source: impl Fn() -> [u8; 32] + Send + Sync + 'static) -> Self {
        Self(Arc::new(source))
    }

    pub(crate) fn bytes(&self) -> [u8; 32] {
        self.0()
    }

    pub(crate) fn generator(&self) -> StdRng {
        StdRng::from_seed(self.bytes())
    }

    /// For a code that people type.
    pub(crate) fn letters(&self, length: usize) -> String {
        let mut generator = self.generator();
        (0..length).map(|_| char::from(CODE_LETTERS[generator.random_range(..CODE_LETTERS.len())])).collect()
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the seam")]
pub(crate) fn system_entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
    bytes
}
