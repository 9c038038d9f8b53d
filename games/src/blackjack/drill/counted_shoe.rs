//! Makes a part-dealt shoe whose count is close to an index.

use cardroom_protocol::Card;

use crate::cards::{Count, Shoe};
use crate::table::{DrilledIndices, Step};

/// How far from the index the count is. Below zero, the index is not reached.
const OFFSETS: [i32; 6] = [-2, -1, -1, 0, 0, 1];
/// Enough for any one round.
const FEWEST_UNSEEN: u16 = 20;
const SWAPS_TRIED: usize = 5000;

/// The shoe has the cards of the `opening` in it, and has that count once they are showing.
pub(super) fn near(
    index: i32,
    drilled: &DrilledIndices,
    decks: u8,
    opening: &[Card],
    step: &mut Step,
) -> Shoe {
    let (system, cards) = (drilled.counting.0.system, 52 * u16::from(decks));
    let mut pick = |count: usize| step.pick(count as u32) as usize;
    let fewest = drilled.reshuffle_below.clamp(FEWEST_UNSEEN, cards / 2);
    let cards_unseen = fewest + pick(usize::from(cards * 2 / 3 - fewest)) as u16;
    let offset = OFFSETS[pick(OFFSETS.len())];
    // Few cards are left of some shoes, and then no running count makes just that true count.
    let miss = |running: &i32| {
        let count =
            Count { running: *running, is_balanced: system.is_balanced(), decks, cards_unseen }.whole();
        ((count < index) != (offset < 0), (count - index - offset).abs())
    };
    let closest = (-i32::from(cards)..=cards.into()).map(|running| miss(&running)).min();
    let fitting: Vec<_> =
        (-i32::from(cards)..=cards.into()).filter(|running| Some(miss(running)) == closest).collect();
    let wanted = fitting[pick(fitting.len())];

    let mut rest = Shoe::whole(decks);
    opening.iter().for_each(|&card| _ = rest.remove(card));
    let mut unseen: Vec<_> = rest.cards().collect();
    let mut discards: Vec<_> =
        (cards_unseen.into()..unseen.len()).map(|_| unseen.swap_remove(pick(unseen.len()))).collect();
    let mut short = wanted
        - system.start(decks)
        - discards.iter().chain(opening).map(|&card| system.tag(card)).sum::<i32>();
    for _ in 0..SWAPS_TRIED {
        if short == 0 {
            break;
        }
        let (coming, going) = (pick(discards.len()), pick(unseen.len()));
        let rise = system.tag(unseen[going]) - system.tag(discards[coming]);
        if (short - rise).abs() < short.abs() {
            std::mem::swap(&mut discards[coming], &mut unseen[going]);
            short -= rise;
        }
    }
    let mut shoe = Shoe::whole(decks);
    discards.into_iter().for_each(|card| _ = shoe.remove(card));
    shoe
}
