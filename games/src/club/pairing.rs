//! Pairs a field for duels: by standing, with no pair or bye repeated while that can be avoided.
//!
//! An odd field is made even by one more place, and whoever meets that place has the bye.

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use super::EntrantNumber;

/// Places in the field, from 0 for its leader.
type Pairs = Vec<(usize, usize)>;

/// `field` is in the order of standing. `meetings` counts how often an entrant has met another, or with None had a
/// bye. `duels` is how many stages of them the tournament has in all.
pub(super) fn pair(
    field: &[EntrantNumber],
    duels: usize,
    meetings: impl Fn(EntrantNumber, Option<EntrantNumber>) -> usize,
) -> Vec<(EntrantNumber, Option<EntrantNumber>)> {
    let places = field.len().next_multiple_of(2);
    let met = |one: usize, other: usize| meetings(field[one.min(other)], field.get(one.max(other)).copied());
    let repeats = |pairs: &Pairs| pairs.iter().map(|&(one, other)| met(one, other)).sum::<usize>();
    let mut pairs = by_standing(places, &met);
    // While each has met fewer than half, new pairs always exist. Past that, one stage's can leave none for a later one.
    if duels > places / 2 {
        let gaps = |pairs: &Pairs| pairs.iter().map(|&(one, other)| one.abs_diff(other)).sum::<usize>();
        let best = round_robin(field, places).min_by_key(|round| (repeats(round), gaps(round)));
        pairs = best.filter(|round| repeats(round) <= repeats(&pairs)).unwrap_or(pairs);
    }
    pairs.sort_by_key(|&(one, other)| one.min(other));
    pairs.iter().map(|&(one, other)| (field[one.min(other)], field.get(one.max(other)).copied())).collect()
}

/// Each takes the nearest whom they have not met. If that strands some, ever more of the last pairs are made afresh.
fn by_standing(places: usize, met: &impl Fn(usize, usize) -> usize) -> Pairs {
    let mut left: Vec<_> = (0..places).rev().collect();
    let (mut pairs, mut stranded) = (Pairs::new(), Vec::new());
    while let Some(one) = left.pop() {
        match left.iter().rposition(|&other| met(one, other) == 0) {
            Some(at) => pairs.push((one, left.remove(at))),
            None => stranded.push(one),
        }
    }
    let mut undone = 1;
    while !stranded.is_empty() {
        let is_whole_field = undone >= pairs.len();
        let freed = pairs.drain(pairs.len().saturating_sub(undone)..).flat_map(|(one, other)| [one, other]);
        let pool: Vec<_> = freed.chain(stranded).collect();
        let (new, rest) = most_new_pairs(&pool, met);
        pairs.extend(new);
        (stranded, undone) = (rest, 2 * undone);
        if is_whole_field {
            pairs.extend(stranded.chunks(2).map(|two| (two[0], two[1])));
            break;
        }
    }
    pairs
}

/// Also returns those who are left over.
fn most_new_pairs(pool: &[usize], met: &impl Fn(usize, usize) -> usize) -> (Pairs, Vec<usize>) {
    let all = (0..pool.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let new = all.filter(|&(one, other)| met(pool[one], pool[other]) == 0);
    let graph = UnGraph::<(), ()>::from_edges(new.map(|(one, other)| (one as u32, other as u32)));
    let matching = maximum_matching(&graph);
    let pairs = matching.edges().map(|(one, other)| (pool[one.index()], pool[other.index()])).collect();
    let is_left_over = |&at: &usize| !matching.contains_node(NodeIndex::new(at));
    (pairs, (0..pool.len()).filter(is_left_over).map(|at| pool[at]).collect())
}

/// The rounds in which everyone meets everyone once. They go by entrants' numbers, so they are the same at each stage.
fn round_robin(field: &[EntrantNumber], places: usize) -> impl Iterator<Item = Pairs> {
    let mut circle: Vec<_> = (0..places).collect();
    circle.sort_by_key(|&place| field.get(place).copied());
    let (hub, rim) = (circle.remove(0), places - 1);
    (0..rim).map(move |round| {
        let across =
            (1..=rim / 2).map(|step| (circle[(round + step) % rim], circle[(round + rim - step) % rim]));
        across.chain([(hub, circle[round])]).collect()
    })
}
