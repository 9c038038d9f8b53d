//! Finds the ramp that wins most within a spread and a risk.
//!
//! For a given variance, the win is largest when each bet is in proportion to its count's edge over its mean square,
//! as far as the spread allows. So only that proportion is searched for, and the unit is the largest that the risk
//! and the table allow.

use cardroom_protocol::{Chips, Ramp};

use super::{Figures, PlanTerms};
use crate::blackjack::simulation::CountResult;

/// The rarest counts at each end, up to this share of the rounds, bet as their neighbour does.
const TAIL: f64 = 5e-4;
const PROPORTIONS_TRIED: i32 = 700;

/// If none wins it gives the one that loses least, and if none fits the bankroll the one that needs least.
pub(super) fn find(terms: &PlanTerms, results: &[CountResult]) -> Ramp {
    let (min_bet, max_bet) = (terms.rules.min_bet, terms.rules.max_bet.unwrap_or(Chips::MAX_BET));
    let minimums_in_max = max_bet.hundredths() / min_bet.hundredths();
    let (fewest, most) =
        (i64::from(!terms.spread.may_watch), minimums_in_max.min(terms.spread.most_units.into()));
    let merits = rising_merits(results);
    let units = |proportion: f64, count: i32| {
        let merit = merits.iter().rfind(|&&(from, _)| from <= count).unwrap_or(&merits[0]).1;
        ((proportion * merit).round() as i64).clamp(fewest, most)
    };
    let candidate = |proportion: f64| {
        let at_minimum = Figures::of(results, |count| min_bet.times(units(proportion, count), 1).to_f64());
        let needed = at_minimum.bankroll_for(terms.risk).unwrap_or(f64::INFINITY);
        let top = Some(units(proportion, i32::MAX)).filter(|&units| units > 0)?;
        let minimums_a_unit = ((terms.bankroll.to_f64() / needed) as i64).min(minimums_in_max / top);
        Some((
            (at_minimum.win * minimums_a_unit as f64, -needed, at_minimum.win),
            proportion,
            minimums_a_unit.max(1),
        ))
    };
    let candidates = (0..PROPORTIONS_TRIED).filter_map(|step| candidate(1.02_f64.powi(step)));
    match candidates.reduce(|best, next| if next.0 > best.0 { next } else { best }) {
        Some((_, proportion, minimums)) => {
            Ramp::of(|count| min_bet.times(minimums * units(proportion, count), 1))
        }
        None => Ramp::of(|_| min_bet),
    }
}

/// Each edge over its mean square, with the count from which it holds. Neighbours are pooled wherever sampling
/// error would make a higher count look worse.
fn rising_merits(results: &[CountResult]) -> Vec<(i32, f64)> {
    let (mut pools, mut below) = (Vec::<(i32, f64, f64)>::new(), 0.0);
    for result in results {
        let mut pool = (result.count, result.frequency * result.edge, result.frequency * result.mean_square);
        let mut is_in_tail = !(TAIL..1.0 - TAIL).contains(&below);
        while let Some(last) = pools.pop_if(|last| is_in_tail || last.1 * pool.2 >= pool.1 * last.2) {
            (pool, is_in_tail) = ((last.0, last.1 + pool.1, last.2 + pool.2), false);
        }
        pools.push(pool);
        below += result.frequency;
    }
    pools.into_iter().map(|(from, edge, mean_square)| (from, edge / mean_square)).collect()
}
