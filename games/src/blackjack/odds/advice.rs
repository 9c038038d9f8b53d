//! The odds of one hand: the value of each move, and how the round is likely to end.

use cardroom_protocol::blackjack::{Chances, DealerOdds, Double, HandOdds, MoveValues, TotalChance};
use cardroom_protocol::{Action, Refusal};

use super::short_shoe::{self, Refill, ShortShoe};
use super::{
    Freedom, HandQuestion, House, Id, Measure, Moves, Pool, Split, TOTALS, Tree, holdings, total_of,
};
use crate::cards::{ACE, TEN, Total, Unseen, completes_natural, kind};

/// Refuses a hand that is bust or has fewer than two cards, and a shoe without even the hole card.
pub fn hand_odds(question: &HandQuestion) -> Result<HandOdds, Refusal> {
    let spot = Spot::new(question)?;
    let Found { ev, mut totals, wins, ties } = match spot.total.best() {
        _ if spot.in_play == 0.0 => spot.beaten(),
        21 if question.cards.len() == 2 && !question.from_split => spot.natural(),
        _ if short_shoe::can_run_out(&spot.pool, 0) => spot.short(),
        _ => spot.ample(),
    };
    let best = ev.best().0;
    let no_natural = spot.refill.no_natural(question.unseen, spot.up);
    let natural = (!spot.house.peeks).then_some(1.0 - no_natural);
    totals[21] += natural.unwrap_or(0.0);
    let (win, tie) = if best == Action::Surrender { (0.0, 0.0) } else { (chance(wins), chance(ties)) };
    let can_end_on = |total: u8| totals[usize::from(total)] > 1e-14;
    let lowest = (4..17).find(|&total| can_end_on(total)).unwrap_or(17);
    let total_chance = |total| TotalChance { total, chance: chance(totals[usize::from(total)]) };
    let splits_into_company = ev.split.is_some() && spot.house.heeds_others();
    Ok(HandOdds {
        ev,
        best,
        bust: chance(spot.bust()),
        dealer: DealerOdds {
            totals: (lowest..=21).map(total_chance).collect(),
            bust: chance(1.0 - totals.iter().sum::<f64>()),
            natural: natural.map(chance),
        },
        chances: Chances { win, tie, lose: chance(1.0 - win - tie) },
        // Half of the bet is staked, at 2:1.
        insurance: (spot.up == ACE && !question.peeked).then_some(1.0 - 1.5 * no_natural),
        others_stand: spot.house.has_company() || splits_into_company,
    })
}

/// The `best` of `hand_odds`, for less work.
pub(in crate::blackjack) fn best_move(question: &HandQuestion) -> Result<Action, Refusal> {
    let spot = Spot::new(question)?;
    if spot.in_play == 0.0 || spot.total.best() == 21 || short_shoe::can_run_out(&spot.pool, 0) {
        return Ok(hand_odds(question)?.best);
    }
    Ok(spot.weigh().0.best().0)
}

/// Rounding can leave a sure thing just outside its range.
fn chance(sum: f64) -> f64 {
    if sum < 1e-14 { 0.0 } else { sum.min(1.0) }
}

/// All given that the hand is played, and `totals` without a natural. `wins` and `ties` are for the best move.
struct Found {
    ev: MoveValues,
    totals: [f64; TOTALS],
    wins: f64,
    ties: f64,
}

struct Spot<'a> {
    question: &'a HandQuestion,
    house: House,
    /// The unseen cards, the hand and the up card.
    pool: Pool,
    refill: Refill,
    hand: Id,
    total: Total,
    up: usize,
    moves: Moves,
    /// The chance that the hand gets to be played.
    in_play: f64,
}

impl<'a> Spot<'a> {
    fn new(question: &'a HandQuestion) -> Result<Self, Refusal> {
        let total = total_of(&question.cards)?;
        if question.unseen.cards_left() == 0 && question.rules.hole_card {
            return Err(Refusal::bad_value("No card is unseen, but the dealer's hole card must be."));
        }
        let (kinds, up) = (question.cards.iter().map(|&card| kind(card)), kind(question.up));
        let pool = kinds.clone().fold(question.unseen.with(up), Unseen::with);
        let refill = Refill::new(question.rules.decks, &pool);
        let moves = match question.cards[..] {
            [first, second] if total.best() < 21 => {
                Moves { split: question.moves.split && kind(first) == kind(second), ..question.moves }
            }
            _ => Moves::default(),
        };
        let house = House::new(&question.rules, &question.others, question.bet);
        Ok(Self {
            question,
            in_play: refill.in_play(&house, question.unseen, up),
            house,
            pool: pool.into(),
            refill,
            hand: holdings::find(kinds),
            total,
            up,
            moves,
        })
    }

    /// Turns worths, in `Measure::Return`, into the values of the legal moves.
    fn values(&self, stand: f64, hit: f64, double: impl FnOnce() -> f64, split: Option<f64>) -> MoveValues {
        let value = |worth: f64| worth / self.in_play - 1.0;
        MoveValues {
            stand: value(stand),
            hit: (self.total.best() < 21 && !self.moves.no_hit).then(|| value(hit)),
            double: self.moves.double.then(|| value(double())),
            split: split.map(value),
            surrender: self.moves.surrender.then_some(-0.5),
        }
    }

    fn found(&self, ev: MoveValues, totals: [f64; TOTALS], wins: f64, ties: f64) -> Found {
        let given_play = |joint: f64| joint / self.in_play;
        Found { ev, totals: totals.map(given_play), wins: given_play(wins), ties: given_play(ties) }
    }

    /// The value of each move in a shoe that cannot run out, with the workings.
    fn weigh(&self) -> (MoveValues, Tree<'_, 1>, Option<Split<'_, 1>>) {
        let Self { question, house, pool, up, .. } = self;
        let double = if self.moves.double { Double::AnyTwo } else { Double::None };
        let freedom = if self.moves.no_hit { Freedom::None } else { Freedom::Draw(double) };
        let tree = Tree::new(house, *pool, [*up], self.hand, freedom);
        let split = self.moves.split.then(|| {
            let most_hands = (question.rules.max_hands + 1).saturating_sub(question.hands).max(2);
            Split::new(&question.rules, house, *pool, [*up], kind(question.cards[0]), most_hands)
        });
        let split_worth = split.as_ref().map(|split| split.worth(0));
        let ev = self.values(tree.stand[0][0], tree.hit[0][0], || tree.double(0)[0], split_worth);
        (ev, tree, split)
    }

    fn ample(&self) -> Found {
        let (ev, tree, split) = self.weigh();
        let totals = self.house.totals(&self.pool, self.up, self.hand);

        let measure = |tree: &Tree<1>, measure| tree.script(0).replay(&tree.pool, measure)[0][0];
        let (wins, ties) = match (ev.best(), &split) {
            ((Action::Split, _), Some(split)) => {
                (measure(&split.hand, Measure::Wins), measure(&split.hand, Measure::Ties))
            }
            ((Action::Surrender, _), _) => (0.0, 0.0),
            ((best, value), _) => {
                let total = usize::from(self.total.best());
                let ties = if best == Action::Stand { totals[total] } else { measure(&tree, Measure::Ties) };
                let per_stake = if best == Action::Double { value / 2.0 } else { value };
                (((per_stake + 1.0) * self.in_play - ties) / 2.0, ties)
            }
        };
        self.found(ev, totals, wins, ties)
    }

    fn short(&self) -> Found {
        let Self { question, total, up, .. } = *self;
        let (left, mut short) = (question.unseen, ShortShoe::new(&self.house, self.refill));
        let (stand, hit) = (short.stand(left, total, up, 1), short.hit(left, total, up));
        let double = short.double(left, total, up);
        let freedom = question.rules.after_splitting(kind(question.cards[0]));
        let split = self.moves.split.then(|| short.split(left, kind(question.cards[0]), up, freedom));
        let ev = self.values(stand.worth, hit.worth, || double.worth, split.map(|split| split.worth));
        let best = match (ev.best().0, split) {
            (Action::Hit, _) => hit,
            (Action::Double, _) => double,
            (Action::Split, Some(split)) => split,
            _ => stand,
        };
        self.found(ev, short.totals(left, total, up, 1), best.wins, best.ties)
    }

    /// The dealer does not draw against a natural, so its totals are those of its two cards.
    fn natural(&self) -> Found {
        let mut totals = [0.0; TOTALS];
        for (hole, chance, _) in self.refill.draws(self.question.unseen, 0) {
            if completes_natural(self.up) != Some(hole) {
                totals[usize::from(holdings::get(holdings::find([self.up, hole])).total.best())] += chance;
            }
        }
        let wins = self.refill.no_natural(self.question.unseen, self.up);
        let stand = self.question.rules.natural_pays() * (wins / self.in_play);
        let ev = MoveValues { stand, hit: None, double: None, split: None, surrender: None };
        self.found(ev, totals, wins, self.in_play - wins)
    }

    /// Every card that could be in the hole makes a natural, so the round ends before any move.
    fn beaten(&self) -> Found {
        let is_natural = self.hand == holdings::find([ACE, TEN]) && !self.question.from_split;
        let lost = |is_legal: bool| is_legal.then_some(-1.0);
        let ev = MoveValues {
            stand: if is_natural { 0.0 } else { -1.0 },
            hit: lost(self.total.best() < 21 && !self.moves.no_hit),
            double: lost(self.moves.double),
            split: lost(self.moves.split),
            surrender: lost(self.moves.surrender),
        };
        let totals = std::array::from_fn(|total| f64::from(total == 21));
        Found { ev, totals, wins: 0.0, ties: is_natural.into() }
    }

    /// The peek bears on the next card too: the cards that cannot be in the hole are likelier to be in the shoe.
    fn bust(&self) -> f64 {
        let draws = self.refill.draws(self.question.unseen, self.house.peeks.into());
        let busts = draws.filter(|&(kind, ..)| self.total.with(kind as u8 + 1).is_bust());
        let given_play = |left| match self.in_play {
            0.0 => 1.0,
            in_play => self.refill.in_play(&self.house, left, self.up) / in_play,
        };
        busts.map(|(_, chance, left)| chance * given_play(left)).sum()
    }
}
