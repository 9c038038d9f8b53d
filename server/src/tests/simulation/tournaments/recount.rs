//! Scores a tournament again by the rules in the manual, from its tables' stored rounds and with none of the club's code.

use cardroom_games::Moment;
use cardroom_protocol::{
    Chips, Dealing, GameKind, PastGame, Scoring, TournamentFormat, TournamentView, cows_and_bulls,
};
use serde_json::json;

use super::stored_club::Seating;
use crate::tests::simulation::oracle::{Stored, Tables};

/// Compared item by item. The greater is the better.
type Merit = Vec<i64>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Placing {
    pub entrant: usize,
    pub stage: u32,
    pub rank: u32,
    pub points: f64,
    pub net: Chips,
    /// Under `skill`, in billionths of a bet.
    pub given_up: i64,
    pub goes_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Standing {
    pub rank: u32,
    pub points: f64,
    pub net: Chips,
}

pub(super) fn rank<M: PartialOrd>(own: &M, all: &[M]) -> u32 {
    1 + all.iter().filter(|&other| other > own).count() as u32
}

/// One for each who ranks below, and a half for each other who ties.
pub(super) fn points<M: PartialOrd>(own: &M, all: &[M]) -> f64 {
    let (below, level) =
        (all.iter().filter(|&it| it < own).count(), all.iter().filter(|&it| it == own).count());
    below as f64 + (level - 1) as f64 / 2.0
}

pub(super) fn game_of(plan: &TournamentView, stage: u32) -> &cardroom_protocol::StageView {
    plan.games.get(stage as usize - 1).or(plan.games.last()).unwrap()
}

/// `plan` is the tournament as it was shown during the stage, and `earlier` the placings of the stages before.
pub(super) fn stage(
    plan: &TournamentView,
    seating: &Seating,
    tables: &Tables,
    earlier: &[Placing],
    removed: &[bool],
) -> Vec<Placing> {
    let (game, mut merits, mut placings) = (game_of(plan, plan.stage), Vec::new(), Vec::new());
    let blank = |entrant| Placing {
        entrant,
        stage: plan.stage,
        rank: 0,
        points: 0.0,
        net: Chips::ZERO,
        given_up: 0,
        goes_on: false,
    };
    for table in &seating.tables {
        let stored = &tables[&table.code];
        for (&entrant, seat) in table.entrants.iter().zip(0..) {
            merits.push(match game.game {
                GameKind::CowsAndBulls => by_search(stored, seat),
                GameKind::Duel => vec![by_chips(stored, seat).cmp(&by_chips(stored, 1 - seat)) as i64],
                _ if plan.score == Scoring::Skill => by_skill(stored, seat),
                _ => by_chips(stored, seat),
            });
            placings.push(Placing {
                net: stored.net_of(seat),
                given_up: given_up(stored, seat),
                ..blank(entrant)
            });
        }
    }
    if let Some(entrant) = seating.bye {
        merits.push(vec![1]);
        placings.push(blank(entrant));
    }
    for (placing, own) in placings.iter_mut().zip(&merits) {
        (placing.rank, placing.points) = (rank(own, &merits), points(own, &merits));
    }
    if plan.format == TournamentFormat::Knockout {
        send_on(plan, seating, earlier, removed, &mut placings);
    }
    placings
}

/// How many rounds the seat played, and whether it then could not afford another.
fn lasted(table: &Stored, seat: u32) -> (i64, bool) {
    let first = table.first();
    let bank = first.accounts().nth(seat as usize).unwrap().bank().unwrap() + table.net_of(seat);
    (table.rounds_of(seat).count() as i64, bank < first.listing().min_bet.unwrap())
}

fn by_chips(table: &Stored, seat: u32) -> Merit {
    let (rounds, is_out) = lasted(table, seat);
    vec![if is_out { rounds } else { i64::MAX }, table.net_of(seat).hundredths()]
}

/// The one figure that is not in a table's history.
fn given_up(table: &Stored, seat: u32) -> i64 {
    let report = json!(table.head().report(Moment(0)).unwrap());
    report["seats"][seat as usize]["skill"]["given_up"].as_i64().unwrap_or(0)
}

fn by_skill(table: &Stored, seat: u32) -> Merit {
    let (rounds, is_out) = lasted(table, seat);
    let is_out_early = is_out && rounds < table.first().view().table().rounds.unwrap().into();
    vec![i64::from(rounds > 0 && !is_out_early), -(given_up(table, seat) / rounds.max(1))]
}

/// Finders in the arena's own order, and then the rest by their best clue.
fn by_search(table: &Stored, seat: u32) -> Merit {
    let [round] = &table.rounds[..] else { panic!("an arena's stage is one match") };
    let PastGame::CowsAndBulls(past) = &round.game else { panic!("it is an arena") };
    let cows_and_bulls::Search { found, rank, clues, .. } =
        &past.ranking.iter().find(|it| it.seat == seat).unwrap().search;
    match clues.iter().flatten().max() {
        _ if *found => vec![2, -i64::from(rank.unwrap())],
        Some(&[bulls, cows]) => vec![1, bulls.into(), cows.into()],
        None => vec![0],
    }
}

fn send_on(
    plan: &TournamentView,
    seating: &Seating,
    earlier: &[Placing],
    removed: &[bool],
    placings: &mut [Placing],
) {
    let game = game_of(plan, plan.stage);
    let is_by_table =
        game.game == GameKind::Duel || (game.game == GameKind::Blackjack && plan.deal == Dealing::Shared);
    let in_final = match game.game {
        GameKind::Blackjack if is_by_table => game.rules["seats"].as_u64().unwrap() as usize,
        _ => 2,
    };
    if placings.len() <= in_final {
        return;
    }
    let group = |it: &Placing| {
        is_by_table.then(|| seating.tables.iter().position(|table| table.entrants.contains(&it.entrant)))
    };
    // Entrants are numbered by lot.
    let merit = |it: &Placing| {
        let net = it.net + earlier.iter().filter(|old| old.entrant == it.entrant).map(|old| old.net).sum();
        vec![i64::from(!removed[it.entrant]), -i64::from(it.rank), net.hundredths(), -(it.entrant as i64)]
    };
    let all = placings.to_vec();
    for placing in placings {
        let rivals = Vec::from_iter(all.iter().filter(|it| group(it) == group(placing)).map(merit));
        placing.goes_on = rank(&merit(placing), &rivals) as usize <= rivals.len().div_ceil(2);
    }
}

/// By entrant, from the placings of the stages that have ended.
pub(super) fn ranking(format: TournamentFormat, removed: &[bool], placings: &[Placing]) -> Vec<Standing> {
    let own = |entrant| placings.iter().filter(move |it| it.entrant == entrant);
    let totals = |entrant| {
        (own(entrant).map(|it| it.points).sum::<f64>(), own(entrant).map(|it| it.net).sum::<Chips>())
    };
    let merit = |entrant| match (format, own(entrant).next_back(), totals(entrant)) {
        (TournamentFormat::Points, _, (points, net)) => vec![(2.0 * points) as i64, net.hundredths()],
        (_, Some(last), _) => vec![last.stage.into(), last.goes_on.into(), -i64::from(last.rank)],
        (_, None, _) => Vec::new(),
    };
    let merits = Vec::from_iter(
        removed.iter().enumerate().map(|(entrant, &is_removed)| (!is_removed, merit(entrant))),
    );
    let standing = |entrant: usize| {
        let (points, net) = totals(entrant);
        Standing { rank: rank(&merits[entrant], &merits), points, net }
    };
    (0..removed.len()).map(standing).collect()
}
