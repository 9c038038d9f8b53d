//! Every unordered set of cards that is not bust, listed once and linked to the sets that one more card makes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::cards::Total;

/// A place in `all()`. A set comes after every set with fewer cards.
pub(super) type Id = u16;

pub(super) const EMPTY: Id = 0;

pub(super) struct Holding {
    /// How many cards of each value.
    pub counts: [u8; 10],
    pub size: u8,
    pub total: Total,
    /// How many values, from the ace up, it can take without busting.
    safe: u8,
    next: [Id; 10],
}

impl Holding {
    /// By the value of the next card, as far as those that bust it.
    #[inline]
    pub(super) fn next(&self) -> &[Id] {
        &self.next[..usize::from(self.safe)]
    }
}

#[inline]
pub(super) fn all() -> &'static [Holding] {
    static ALL: LazyLock<Vec<Holding>> = LazyLock::new(list);
    &ALL
}

#[inline]
pub(super) fn get(id: Id) -> &'static Holding {
    &all()[usize::from(id)]
}

/// The cards must not be bust.
pub(super) fn find(kinds: impl IntoIterator<Item = usize>) -> Id {
    kinds.into_iter().fold(EMPTY, |id, kind| get(id).next()[kind])
}

fn list() -> Vec<Holding> {
    let holding = |counts, size, total| Holding { counts, size, total, safe: 0, next: [EMPTY; 10] };
    let mut all = vec![holding([0; 10], 0, Total::default())];
    let mut ids = FxHashMap::default();
    let mut done = 0;
    while let Some(&Holding { counts, size, total, .. }) = all.get(done) {
        for kind in 0..10 {
            let (mut counts, total) = (counts, total.with(kind as u8 + 1));
            if total.is_bust() {
                break;
            }
            counts[kind] += 1;
            let id = *ids.entry(counts).or_insert_with(|| {
                all.push(holding(counts, size + 1, total));
                (all.len() - 1) as Id
            });
            all[done].next[kind] = id;
            all[done].safe += 1;
        }
        done += 1;
    }
    all
}
