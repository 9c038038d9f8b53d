//! What standing is worth against each of the four dealers.
//!
//! The hole card is taken to be drawn after the player's cards, which changes no chance. A worth here counts
//! only the rounds in which it makes no natural, so the peek is conditioned on by one division at the very end.
//! With no peek there is no division: a natural returns nothing, as a bust does.

use std::cell::RefCell;

use cardroom_protocol::Chips;
use cardroom_protocol::blackjack::Dealer;

use super::lanes::{LANES, Lanes, Run};
use super::{Id, OddsRules, Plan, Pool, Stop, TOTALS, holdings, plan};
use crate::blackjack::{LiveHand, TOLERANCE};
use crate::cards::completes_natural;

/// What is being counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// The stake that comes back, with its winnings. Unlike the gain, this is zero for a bust.
    Return,
    Wins,
    Ties,
}

impl Measure {
    /// A loss is worth nothing.
    pub(super) fn win_and_tie(self) -> (f64, f64) {
        match self {
            Self::Return => (2.0, 1.0),
            Self::Wins => (1.0, 0.0),
            Self::Ties => (0.0, 1.0),
        }
    }
}

/// A dealer, and the other hands that it plays against.
pub(super) struct House {
    dealer: Dealer,
    pub peeks: bool,
    best_other: u8,
    /// In units of the player's bet.
    other_stakes: f64,
    /// What standing on each total takes from the others, beyond what a bust does.
    other_takes: [f64; TOTALS],
}

/// One lane's work: the dealer plays against `hand`, and its total is then compared with `total`.
#[derive(Clone, Copy)]
struct Seat {
    hand: Id,
    total: u8,
    answer: u16,
}

impl House {
    pub(super) fn new(rules: &OddsRules, others: &[LiveHand], bet: Chips) -> Self {
        let dealer = rules.dealer;
        let is_heeded = heeds_hands(dealer);
        let others = others.iter().filter(|other| is_heeded && other.total <= 21);
        let share = |other: &LiveHand| other.stake.to_f64() / bet.max(Chips::from_hundredths(1)).to_f64();
        let take = |total: usize, other: &LiveHand| {
            f64::from(total.cmp(&other.total.into()) as i8 + 1) * share(other)
        };
        Self {
            dealer,
            peeks: rules.hole_card,
            best_other: others.clone().map(|other| other.total).max().unwrap_or(0),
            other_stakes: others.clone().map(share).sum(),
            other_takes: std::array::from_fn(|total| others.clone().map(|other| take(total, other)).sum()),
        }
    }

    pub(super) fn alone(rules: &OddsRules) -> Self {
        Self::new(rules, &[], Chips::ZERO)
    }

    /// The chance that the hand gets to be played, once it and `up` have left `pool`. Only then can it stake more.
    #[inline]
    pub(super) fn in_play(&self, pool: &Pool, hand: Id, up: usize) -> f64 {
        let Some(hole) = completes_natural(up).filter(|_| self.peeks) else { return 1.0 };
        let hand = holdings::get(hand);
        let left = pool.size - f64::from(hand.size) - 1.0;
        1.0 - (pool.cards[hole] - f64::from(hand.counts[hole])) / left.max(1.0)
    }

    pub(super) fn heeds_others(&self) -> bool {
        heeds_hands(self.dealer)
    }

    pub(super) fn has_company(&self) -> bool {
        self.best_other > 0
    }

    pub(super) fn chooses(&self) -> bool {
        self.dealer == Dealer::Optimal
    }

    /// Whether doubling the stake can change how the dealer plays.
    pub(super) fn heeds_stakes(&self) -> bool {
        self.chooses() && self.has_company()
    }

    pub(super) fn stop(&self, total: u8) -> Stop {
        match self.dealer {
            Dealer::S17 => Stop::Seventeen,
            Dealer::H17 => Stop::HardSeventeen,
            Dealer::Chase | Dealer::Optimal => Stop::Above(total.max(self.best_other).min(20)),
        }
    }

    /// The house's take from standing on `dealer`, beyond what a bust leaves it.
    #[inline(always)]
    pub(super) fn take(&self, dealer: usize, total: f64, stake: f64) -> f64 {
        self.other_takes[dealer] + compare(total, dealer as f64, 0.0, stake, 2.0 * stake)
    }

    pub(super) fn tolerance(&self, stake: f64) -> f64 {
        TOLERANCE * (stake + self.other_stakes)
    }

    /// The worth of standing on each hand, against one up card or all ten. Both are still in `pool`.
    pub(super) fn stand<const UPS: usize>(
        &self,
        pool: &Pool,
        ups: [usize; UPS],
        hands: &[Id],
        stake: f64,
        measure: Measure,
    ) -> Vec<[f64; UPS]> {
        let seat = |(&hand, answer)| Seat { hand, total: holdings::get(hand).total.best(), answer };
        let mut seats: Vec<_> = hands.iter().zip(0..).map(seat).collect();
        if self.heeds_others() {
            seats.sort_unstable_by_key(|seat| seat.total);
        }
        let mut worths = vec![[0.0; UPS]; hands.len()];
        for seats in seats.chunk_by(|one, next| self.stop(one.total) == self.stop(next.total)) {
            self.play(pool, ups, seats, stake, measure, &mut worths);
        }
        worths
    }

    /// The chance of each total that the dealer can stand on against this hand.
    pub(super) fn totals(&self, pool: &Pool, up: usize, hand: Id) -> [f64; TOTALS] {
        let lowest = if self.chooses() { 4 } else { self.stop(holdings::get(hand).total.best()).lowest() };
        let seats: Vec<_> = (lowest..=21).map(|total| Seat { hand, total, answer: total.into() }).collect();
        let mut chances = [[0.0]; TOTALS];
        self.play(pool, [up], &seats, 1.0, Measure::Ties, &mut chances);
        chances.map(|[chance]| chance)
    }

    /// The dealer has one `Stop` for all of these seats.
    fn play<const UPS: usize>(
        &self,
        pool: &Pool,
        ups: [usize; UPS],
        seats: &[Seat],
        stake: f64,
        measure: Measure,
        worths: &mut [[f64; UPS]],
    ) {
        thread_local!(static RUN: RefCell<Run> = RefCell::default());
        let stop = self.stop(holdings::get(seats[0].hand).total.best());
        let plan = plan::plan(stop, (UPS == 1).then_some(ups[0]));
        let lowest = if self.chooses() { 4 } else { stop.lowest().into() };
        RUN.with_borrow_mut(|run| {
            run.fit(plan);
            let batches =
                Batches { house: self, run, plan, lowest, pool, ups, seats, stake, measure, worths };
            pulp::Arch::new().dispatch(batches);
        });
    }
}

#[inline(always)]
fn compare(total: f64, dealer: f64, higher: f64, equal: f64, lower: f64) -> f64 {
    let unequal = if total > dealer { higher } else { lower };
    if total == dealer { equal } else { unequal }
}

/// The work that `pulp` compiles once for each width of vector, to choose among them when it runs.
struct Batches<'a, const UPS: usize> {
    house: &'a House,
    run: &'a mut Run,
    plan: &'a Plan,
    /// The lowest total that the dealer can stand on.
    lowest: usize,
    pool: &'a Pool,
    ups: [usize; UPS],
    seats: &'a [Seat],
    stake: f64,
    measure: Measure,
    worths: &'a mut [[f64; UPS]],
}

impl<const UPS: usize> pulp::WithSimd for Batches<'_, UPS> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Self { house, run, plan, lowest, pool, ups, seats, stake, measure, worths } = self;
        let (all, (win, tie)) = (holdings::all(), measure.win_and_tie());
        for seats in seats.chunks(LANES) {
            let (mut compared, mut faced) = (Lanes::default(), Lanes::default());
            for lane in 0..LANES {
                let seat = seats[lane.min(seats.len() - 1)];
                let hand = &all[usize::from(seat.hand)];
                (compared.0[lane], faced.0[lane]) = (seat.total.into(), hand.total.best().into());
                for kind in 0..10 {
                    run.shoe[kind].0[lane] = pool.cards[kind] - f64::from(hand.counts[kind]);
                }
            }
            // A plan's worths are measured from that of a dealer's bust, which is a win.
            for dealer in lowest..TOTALS {
                run.values[dealer] =
                    Lanes::from_fn(|lane| compare(compared.0[lane], dealer as f64, 0.0, tie - win, -win));
            }
            if house.chooses() {
                for dealer in lowest..TOTALS {
                    run.takes[dealer] = Lanes::from_fn(|lane| house.take(dealer, faced.0[lane], stake));
                }
                run.choose(plan, house.tolerance(stake));
            } else {
                run.follow(plan);
            }
            for (column, (&up, &slot)) in ups.iter().zip(&plan.ups).enumerate() {
                let (values, no_natural) = (&run.values[usize::from(slot)], run.no_natural(up));
                for (lane, seat) in seats.iter().enumerate() {
                    worths[usize::from(seat.answer)][column] = values.0[lane] + win * no_natural.0[lane];
                }
            }
        }
    }
}

/// Whether the players' totals decide when this dealer stops.
pub(super) fn heeds_hands(dealer: Dealer) -> bool {
    matches!(dealer, Dealer::Chase | Dealer::Optimal)
}
