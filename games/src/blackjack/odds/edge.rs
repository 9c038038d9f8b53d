//! The odds of the next round from a shoe: the best move on every deal, weighted by its chance.

use cardroom_protocol::CountSystem;
use cardroom_protocol::blackjack::{ShoeOdds, SplitBy, TotalChance};

use super::short_shoe::{self, Refill, ShortShoe};
use super::{EMPTY, Freedom, House, OddsRules, ShoeQuestion, Split, TOTALS, Tree, holdings};
use crate::Count;
use crate::cards::{ACE, TEN, Unseen};

pub(super) const EVERY_UP: [usize; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/// Exact for one player alone at the table.
pub fn shoe_odds(question: &ShoeQuestion) -> ShoeOdds {
    let ShoeQuestion { rules, unseen } = *question;
    let mut totals = [0.0; TOTALS];
    for (cards, chance, _) in first_two(Refill::new(rules.decks, &unseen), unseen) {
        totals[usize::from(holdings::get(holdings::find(cards)).total.best())] += chance;
    }
    let count = Count::of(CountSystem::HI_LO, rules.decks, &unseen);
    ShoeOdds {
        edge: edge(&rules, unseen),
        natural: totals[21],
        totals: (4..=21).map(|total| TotalChance { total, chance: totals[usize::from(total)] }).collect(),
        cards_left: unseen.cards_left(),
        running_count: count.running,
        true_count: count.per_deck(),
    }
}

/// The player's two cards in the order dealt, with their chance and what they leave.
fn first_two(refill: Refill, shoe: Unseen) -> impl Iterator<Item = ([usize; 2], f64, Unseen)> {
    refill.draws(shoe, 0).flat_map(move |(first, chance, left)| {
        refill.draws(left, 0).map(move |(second, then, left)| ([first, second], chance * then, left))
    })
}

fn edge(rules: &OddsRules, shoe: Unseen) -> f64 {
    let (house, refill) = (House::alone(rules), Refill::new(rules.decks, &shoe));
    let (freedom, pool) = (Freedom::Draw(rules.double), shoe.into());
    let mut solver = if short_shoe::can_run_out(&pool, 0) {
        Solver::ShortShoe(ShortShoe::new(&house, refill))
    } else {
        Solver::Ample(Box::new(Tree::new(&house, pool, EVERY_UP, EMPTY, freedom)))
    };

    let mut edge = 0.0;
    for (cards @ [first, second], dealt, left) in first_two(refill, shoe) {
        let hand = holdings::find(cards);
        let total = holdings::get(hand).total;
        let may_split = if first == second && rules.max_hands > 1 { pairs(rules, &shoe, first) } else { 0.0 };
        let split = (may_split > 0.0 && matches!(solver, Solver::Ample(_)))
            .then(|| Split::new(rules, &house, pool, EVERY_UP, first, rules.max_hands));
        for (up, chance, left) in refill.draws(left, 0) {
            let no_natural = refill.no_natural(left, up);
            let insurance =
                if rules.insurance && up == ACE { (1.0 - 1.5 * no_natural).max(0.0) } else { 0.0 };
            if total.best() == 21 {
                edge += dealt * chance * (insurance + no_natural * rules.natural_pays());
                continue;
            }
            let (played, split) = match &mut solver {
                Solver::Ample(tree) => (
                    tree.best[tree.place(hand).expect("the hand was dealt from this shoe")][up],
                    split.as_ref().map(|split| split.worth(up)),
                ),
                Solver::ShortShoe(short) => (
                    short.best(left, total, up, freedom).worth,
                    (may_split > 0.0)
                        .then(|| short.split(left, first, up, rules.after_splitting(first)).worth),
                ),
            };
            let whole = if rules.surrender.allows(up == ACE) {
                played.max(refill.in_play(&house, left, up) / 2.0)
            } else {
                played
            };
            let gain_by_split = split.map_or(0.0, |split| may_split * (split - whole).max(0.0));
            edge += dealt * chance * (insurance + whole + gain_by_split - 1.0);
        }
    }
    edge
}

enum Solver<'a> {
    Ample(Box<Tree<'a, 10>>),
    ShortShoe(ShortShoe<'a>),
}

/// The chance that two cards of this value may be split. Ten-values are taken to be spread evenly over their ranks.
fn pairs(rules: &OddsRules, shoe: &Unseen, kind: usize) -> f64 {
    if kind != TEN || rules.split_by == SplitBy::Value {
        return 1.0;
    }
    let tens = shoe.0[TEN];
    let of_one_rank = |rank: u16| f64::from((tens + rank) / 4);
    let pairs: f64 = (0..4).map(|rank| of_one_rank(rank) * (of_one_rank(rank) - 1.0)).sum();
    pairs / (f64::from(tens) * (f64::from(tens) - 1.0)).max(1.0)
}
