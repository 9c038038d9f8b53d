//! Tests on the count: beginning each on a fresh shoe, and setting its quizzes.

use cardroom_protocol::{Chips, Event, Landing, PlayerId, TestStage};

use super::autopilot;
use crate::Entropy;
use crate::table::{CountTest, Fact, Game, Step, TableState, TestChange};

const ROUNDS_A_QUIZ: u64 = 3;
/// Beyond this many, a connection that is being tested still gets no advice, but no quizzes either.
const MOST_TESTED: usize = 500;

pub(crate) fn change(step: &mut Step, game: &dyn Game, player: PlayerId, change: TestChange) {
    let table = step.table();
    match (change, table.tests.get(&player).copied()) {
        (TestChange::Begin, None) if game.table_rules().advice => {
            let stage = if game.has_fresh_shoe() { TestStage::UnderWay } else { TestStage::AwaitingShuffle };
            let test = CountTest { stage, since_round: table.round, quizzes: 0, is_open: false };
            let (seat, has_room) = (table.seat_of(player), table.tests.len() < MOST_TESTED);
            // An autopilot's reasons would give away the count and the answers.
            seat.into_iter().for_each(|seat| autopilot::stop(step, seat, Landing::Asked));
            if has_room {
                step.record(Fact::Tested(player, Some(test)));
            }
        }
        (TestChange::CloseQuiz, Some(test)) if test.is_open => {
            step.record(Fact::Tested(player, Some(CountTest { is_open: false, ..test })))
        }
        (TestChange::End, Some(_)) => step.record(Fact::Tested(player, None)),
        _ => {}
    }
}

/// Brings every test up to date with what this step has done.
pub(super) fn follow(step: &mut Step, game: &mut dyn Game, entropy: Entropy) {
    if step.table().tests.is_empty() {
        return;
    }
    if is_shuffle_wanted(step.table(), game) {
        game.shuffle(step);
        step.commit_to(entropy(), &game.source());
    }
    let has = |is_it: fn(&Event) -> bool| step.change.events.iter().any(is_it);
    let dealt = has(|event| matches!(event, Event::Deal { .. }));
    let shuffled = has(|event| matches!(event, Event::Shuffled { .. }));
    let has_new_count = !step.change.rounds.is_empty() && !shuffled && game.format().keeps_shoe;
    if !(dealt || shuffled || has_new_count) {
        return;
    }
    let round = step.table().round;
    for (player, old) in step.table().tests.clone() {
        let closed = CountTest { is_open: false, ..old };
        let new = match old.stage {
            // They have missed cards, so their test starts over if they come back.
            _ if dealt && !step.table().watchers.is_connected(player) => None,
            TestStage::AwaitingShuffle if shuffled => {
                Some(CountTest { stage: TestStage::UnderWay, since_round: round, ..closed })
            }
            TestStage::UnderWay if has_new_count && round >= old.since_round + ROUNDS_A_QUIZ => {
                Some(CountTest { since_round: round, quizzes: old.quizzes + 1, is_open: true, ..old })
            }
            _ => Some(closed),
        };
        if new != Some(old) {
            step.record(Fact::Tested(player, new));
        }
    }
}

/// Whether the only person seated is waiting for a shuffle. It makes a new commit, so they must have staked nothing
/// and given no seed on the old one. At a standing table it would be a way to climb the standings.
fn is_shuffle_wanted(table: &TableState, game: &dyn Game) -> bool {
    let is_waiting =
        |player| table.tests.get(player).is_some_and(|test| test.stage == TestStage::AwaitingShuffle);
    table.index.people == 1
        && table.stage.is_none()
        && !table.is_standing()
        && !table.is_in_round()
        && !game.has_fresh_shoe()
        && table.seats().any(|(number, seat)| {
            is_waiting(&seat.account.player)
                && seat.seed.is_none()
                && game.pending_stake(number) == Chips::ZERO
        })
}
