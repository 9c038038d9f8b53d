//! Random legal and illegal play under random rules.

use cardroom_protocol::{Action, Command, Refusal};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;

use super::{Rig, Subject, command};

pub(super) const PLAYERS: usize = 5;

#[derive(Clone, Debug)]
pub(super) enum Operation {
    /// Someone who has a move makes one.
    Legal(Index, Index, Index),
    Any(usize, Option<u64>, Command),
    Join(usize),
    Watch(usize),
    Leave(usize),
    Disconnect(usize),
    /// Up to this many milliseconds pass, stopping at the first deadline.
    Wait(u64),
    /// The oldest bot job comes back, however much has happened since.
    BotJob,
    Restart,
    /// A restart from a backup of that moment.
    RestoreBackup,
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    table: (&'static str, Value),
    standing: bool,
    seed: u64,
    pub operations: Vec<Operation>,
}

pub(super) fn script<S: Subject>() -> impl Strategy<Value = Script> {
    let table_words = [
        "top up",
        "top up 3",
        "top up -1",
        "again",
        "sit out",
        "seed abc",
        "lock",
        "unlock",
        "kick P1",
        "kick P3",
        "add bot",
        "add bot counter",
        "remove bot",
        "autopilot basic",
        "autopilot counter until stopped",
        "stop",
        "start",
        "end",
        "unkick P1",
        "kick Twin",
    ];
    let any_command =
        prop_oneof![2 => S::any_move(), 1 => prop::sample::select(table_words.to_vec()).prop_map(command)];
    let operation = prop_oneof![
        50 => any::<(Index, Index, Index)>().prop_map(|(who, what, how)| Operation::Legal(who, what, how)),
        20 => (0..PLAYERS, prop::option::weighted(0.2, 0..20u64), any_command).prop_map(|(who, prompt, command)| Operation::Any(who, prompt, command)),
        10 => (0..PLAYERS).prop_map(Operation::Join),
        1 => (0..PLAYERS).prop_map(Operation::Watch),
        2 => (0..PLAYERS).prop_map(Operation::Leave),
        2 => (0..PLAYERS).prop_map(Operation::Disconnect),
        15 => Just(Operation::BotJob),
        15 => prop::sample::select(vec![100, 5_000, 31_000, 700_000]).prop_map(Operation::Wait),
        1 => Just(Operation::Restart),
    ];
    (S::table(), prop::bool::weighted(0.2), any::<u64>(), prop::collection::vec(operation, 50..250))
        .prop_map(|(table, standing, seed, operations)| Script { table, standing, seed, operations })
}

/// A script in which people come and go, and bots are seated, far more often than anyone moves.
pub(super) fn restless_script<S: Subject>() -> impl Strategy<Value = Script> {
    let table_words = vec!["add bot", "remove bot", "autopilot", "stop", "start", "sit out"];
    let operation = prop_oneof![
        5 => any::<(Index, Index, Index)>().prop_map(|(who, what, how)| Operation::Legal(who, what, how)),
        3 => (0..PLAYERS, prop::sample::select(table_words)).prop_map(|(who, words)| Operation::Any(who, None, command(words))),
        8 => (0..PLAYERS).prop_map(Operation::Join),
        1 => (0..PLAYERS).prop_map(Operation::Watch),
        2 => (0..PLAYERS).prop_map(Operation::Leave),
        7 => (0..PLAYERS).prop_map(Operation::Disconnect),
        1 => Just(Operation::BotJob),
        8 => prop::sample::select(vec![100, 400, 5_000, 31_000]).prop_map(Operation::Wait),
    ];
    (script::<S>(), prop::collection::vec(operation, 100..300))
        .prop_map(|(script, operations)| Script { operations, ..script })
}

impl Script {
    /// The same, with the store put back to a backup at each of these places.
    pub(super) fn with_restores(mut self, places: &[Index]) -> Self {
        places.iter().for_each(|place| {
            self.operations.insert(place.index(self.operations.len()), Operation::RestoreBackup)
        });
        self
    }

    pub(super) fn open(&self, stack: &[String]) -> Rig {
        Rig::open(self.table.0, &self.table.1, stack, (!self.standing).then_some(0), self.seed).unwrap()
    }
}

pub(super) fn perform<S: Subject>(rig: &mut Rig, operation: &Operation) -> Result<(), Refusal> {
    rig.events.clear();
    match *operation {
        Operation::Legal(who, what, how) => {
            let movers: Vec<_> =
                rig.connected.iter().copied().filter(|&number| !rig.you(number).actions.is_empty()).collect();
            if !movers.is_empty() {
                let (mover, you) = (*who.get(&movers), rig.you(*who.get(&movers)));
                let command = match *what.get(&you.actions) {
                    Action::TopUp => Command::TopUp { amount: you.max_top_up },
                    Action::Again => Command::Again {},
                    action => S::legal_move(action, &you, how),
                };
                rig.send(mover, Some(you.prompt), command).expect("a listed move is accepted");
                assert!(rig.you(mover).prompt > you.prompt, "an accepted move raises the prompt");
            }
        }
        Operation::Any(who, prompt, ref command) if rig.connected.contains(&who) => {
            rig.send(who, prompt, command.clone())?
        }
        Operation::Any(..) => {}
        Operation::Join(who) => rig.join(who)?,
        Operation::Watch(who) => rig.enter(who, "Twin", false)?,
        Operation::Leave(who) => rig.leave(who),
        Operation::Disconnect(who) => rig.disconnect(who),
        Operation::Wait(milliseconds) => {
            let end = crate::Moment(rig.now.0 + milliseconds);
            rig.now = rig.table.deadline().map_or(end, |deadline| deadline.clamp(rig.now, end));
            rig.tick();
        }
        Operation::BotJob => drop(rig.run_bot_job()),
        Operation::Restart => rig.restart(),
        Operation::RestoreBackup => rig.restore_backup(),
    }
    Ok(())
}
