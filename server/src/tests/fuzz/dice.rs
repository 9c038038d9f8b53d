//! The fuzzer's choices, and the awkward values that it chooses from.

use cardroom_protocol::Card;
use cardroom_protocol::cows_and_bulls::Digits;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// The ends of the integer types and of the server's own ranges, and what is barely a number.
#[rustfmt::skip]
const EDGE_NUMBERS: &[&str] = &[
    "0", "-0", "-1", "0.01", "0.001", "0.03", "0.5", "1.0", "12.5", "21", "52", "100", "101", "255", "256", "-720",
    "840", "32767", "-32768", "60000", "65535", "65536", "86400", "100000", "999999999.99", "1000000000",
    "1000000000.01", "2147483647", "-2147483648", "4294967295", "4294967296", "10000000000000",
    "9007199254740993", "92233720368547758", "-92233720368547758", "92233720368547758.07", "9223372036854775807",
    "-9223372036854775808", "18446744073709551615", "18446744073709551616", "1e2", "1e308", "5e-324",
];

/// Controls, invisible characters, wide ones, and those whose length changes with their case or normal form.
#[rustfmt::skip]
const ODD_TEXTS: &[&str] = &[
    "\0", "\t", "\n", "\r\n", "\x0b", "\x1b[2J", "\x7f", "\u{85}", "\u{9b}", "\u{a0}", "\u{a8}", "\u{ad}",
    "\u{301}", "\u{200b}", "\u{200d}", "\u{2028}", "\u{202e}", "\u{3164}", "\u{fe0f}", "\u{feff}", "\u{fdfa}",
    "\u{ffff}", "\u{10ffff}", "é", "ß", "İ", "ǅ", "ﬃ", "\u{212a}", "１", "٣", "½", "−", "€", "♠", "漢", "🂡",
    "👩‍👩‍👧", "\"", "\\", "{", "}\n{", "[", "=", ",", ".", "-", "$", "/", "/t/", "%", " ", "",
];

pub(crate) struct Dice {
    rng: ChaCha8Rng,
    /// Codes, tokens, names and ids that the server has given out, which chance would never find.
    learnt: Vec<String>,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), learnt: vec!["MAIN".into()] }
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(..limit)
    }

    pub(crate) fn millis(&mut self, range: std::ops::Range<u64>) -> std::time::Duration {
        std::time::Duration::from_millis(self.rng.random_range(range))
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub(crate) fn number(&mut self) -> String {
        if self.one_in(2) { self.below(9).to_string() } else { (*self.pick(EDGE_NUMBERS)).into() }
    }

    pub(crate) fn odd_text(&mut self) -> &'static str {
        ODD_TEXTS[self.below(ODD_TEXTS.len())]
    }

    pub(crate) fn card(&mut self) -> Card {
        Card::from_index(self.below(Card::COUNT)).unwrap()
    }

    /// From few digits, so that guesses often find a stacked secret.
    pub(crate) fn digits(&mut self) -> Digits {
        loop {
            let values =
                if self.one_in(2) { [1, 2, 3, 4 + self.below(3)] } else { [10; 4].map(|n| self.below(n)) };
            if let Some(digits) = Digits::new(values.map(|value| value as u8)) {
                return digits;
            }
        }
    }

    pub(crate) fn learn(&mut self, text: impl ToString) {
        let text = text.to_string();
        if !self.learnt.contains(&text) {
            self.learnt.push(text);
        }
    }

    pub(crate) fn recall(&mut self) -> String {
        let index = self.below(self.learnt.len());
        self.learnt[index].clone()
    }
}
