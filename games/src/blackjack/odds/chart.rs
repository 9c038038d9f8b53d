//! Basic strategy for any rules: the best move by total or pair, for the two-card hands of a full shoe.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use cardroom_protocol::{Action, Card};
use rustc_hash::FxHashMap;

use super::short_shoe::Refill;
use super::{
    EMPTY, EVERY_UP, Freedom, House, Moves, OddsRules, Split, Tree, first_two, holdings, no_natural,
};
use crate::cards::{Total, Unseen, kind, value};

/// There are a few thousand sets of rules at most.
fn slot(rules: OddsRules) -> Arc<OnceLock<Arc<Chart>>> {
    type Charts = FxHashMap<OddsRules, Arc<OnceLock<Arc<Chart>>>>;
    static CHARTS: LazyLock<Mutex<Charts>> = LazyLock::new(Mutex::default);
    CHARTS.lock().expect("nothing panics while adding an entry").entry(rules).or_default().clone()
}

/// Worked out the first time that these rules are asked for, which takes about as long as `shoe_odds`.
pub fn chart(rules: OddsRules) -> Arc<Chart> {
    slot(rules).get_or_init(|| Arc::new(Chart::new(&rules))).clone()
}

pub(in crate::blackjack) fn is_charted(rules: OddsRules) -> bool {
    slot(rules).get().is_some()
}

/// A row of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Situation {
    Hard(u8),
    Soft(u8),
    /// By the value of each card, from 1 for aces.
    Pair(u8),
}

const ROWS: usize = 43;

impl Situation {
    /// A pair that cannot be split counts by its total. The cards must not be bust.
    pub(in crate::blackjack) fn of(cards: &[Card], moves: Moves) -> Self {
        match cards {
            &[first, _] if moves.split => Self::Pair(value(first)),
            _ => Self::by_total(Total::of(cards)),
        }
    }

    #[inline]
    pub(in crate::blackjack) fn by_total(total: Total) -> Self {
        if total.is_soft() { Self::Soft(total.best()) } else { Self::Hard(total.best()) }
    }

    #[inline]
    fn row(self) -> usize {
        usize::from(match self {
            Self::Hard(total) => total.min(21),
            Self::Soft(total) => total.clamp(11, 21) + 11,
            Self::Pair(value) => value.clamp(1, 10) + 32,
        })
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hard(total) => write!(f, "hard {total}"),
            Self::Soft(total) => write!(f, "soft {total}"),
            Self::Pair(1) => f.write_str("a pair of aces"),
            Self::Pair(value) => write!(f, "a pair of {value}s"),
        }
    }
}

/// The first move that is wanted and open is made, in the order of these fields.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    surrender: bool,
    split: bool,
    double: bool,
    hit: bool,
}

#[derive(Debug)]
pub struct Chart {
    cells: [[Cell; 10]; ROWS],
}

/// Each move's worth, summed over some hands by their chances.
#[derive(Clone, Copy, Default)]
struct Worths {
    stand: f64,
    hit: f64,
    double: f64,
    surrender: f64,
}

impl Worths {
    fn cell(self, rules: &OddsRules, split: Option<f64>) -> Cell {
        let plain = self.stand.max(self.hit);
        let whole = if rules.double { plain.max(self.double) } else { plain };
        let best = split.map_or(whole, |split| split.max(whole));
        Cell {
            surrender: rules.surrender && self.surrender > best,
            split: best > whole,
            double: whole > plain,
            hit: self.hit > self.stand,
        }
    }
}

impl Chart {
    fn new(rules: &OddsRules) -> Self {
        let (house, shoe) = (House::alone(rules.dealer), Unseen::whole(rules.decks.max(1)));
        let tree = Tree::new(&house, shoe, EVERY_UP, EMPTY, Freedom::of(rules.double));
        let mut cells = [[Cell::default(); 10]; ROWS];
        let mut sums = [[Worths::default(); 10]; ROWS];
        for (cards @ [first, second], dealt, left) in first_two(Refill::new(rules.decks, &shoe), shoe) {
            let hand = holdings::find(cards);
            let (total, place) =
                (holdings::get(hand).total, tree.place(hand).expect("a full shoe deals any hand"));
            if total.best() == 21 {
                continue;
            }
            let split = (first == second && rules.max_hands > 1)
                .then(|| Split::new(rules, &house, shoe, EVERY_UP, first, rules.max_hands));
            // A pair has its own row, so it counts towards its total's only if no other two cards make that.
            let counts_by_total = split.is_none() || matches!(total.hard(), 2 | 4 | 20);
            for (up, double) in tree.double(place).into_iter().enumerate() {
                let (stand, hit) = (tree.stand[place][up], tree.hit[place][up]);
                let worths = Worths { stand, hit, double, surrender: no_natural(&shoe, hand, up) / 2.0 };
                if let Some(split) = &split {
                    cells[Situation::Pair(first as u8 + 1).row()][up] =
                        worths.cell(rules, Some(split.worth(up)));
                }
                if counts_by_total {
                    let (sum, chance) =
                        (&mut sums[Situation::by_total(total).row()][up], dealt * f64::from(left.0[up]));
                    sum.stand += chance * stand;
                    sum.hit += chance * hit;
                    sum.double += chance * double;
                    sum.surrender += chance * worths.surrender;
                }
            }
        }
        for situation in (4..=20).map(Situation::Hard).chain((12..=20).map(Situation::Soft)) {
            cells[situation.row()] = sums[situation.row()].map(|sum| sum.cell(rules, None));
        }
        Self { cells }
    }

    /// Always a legal move.
    #[inline]
    pub fn play(&self, situation: Situation, up: Card, moves: Moves) -> Action {
        self.play_if(situation, up, |action| match action {
            Action::Surrender => moves.surrender,
            Action::Split => moves.split,
            _ => moves.double,
        })
    }

    /// Asks whether a move is open only if the chart wants it.
    #[inline]
    pub(crate) fn play_if(&self, situation: Situation, up: Card, is_open: impl Fn(Action) -> bool) -> Action {
        let cell = self.cells[situation.row()][kind(up)];
        if cell.surrender && is_open(Action::Surrender) {
            Action::Surrender
        } else if cell.split && is_open(Action::Split) {
            Action::Split
        } else if cell.double && is_open(Action::Double) {
            Action::Double
        } else if cell.hit {
            Action::Hit
        } else {
            Action::Stand
        }
    }
}
