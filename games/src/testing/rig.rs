//! A table with a virtual clock, a seeded generator and a pretend store. Players are numbered from 0.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use cardroom_protocol::{Code, Command, Event, Name, PastRound, PlayerId, Refusal, You, words};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{Account, BotJob, Context, Input, LookupStep, Moment, Opening, Table, read_round};

pub(crate) struct Rig {
    pub table: Table,
    pub now: Moment,
    rng: ChaCha8Rng,
    pub connected: BTreeSet<usize>,
    /// The stored rows.
    pub accounts: BTreeMap<PlayerId, Account>,
    pub history: Vec<PastRound>,
    pub first_snapshot: String,
    pub journal: Vec<String>,
    /// Of the latest input.
    pub events: Vec<Event>,
    /// Handed out, and not yet run.
    pub bot_jobs: VecDeque<BotJob>,
    /// Of the latest automatic move.
    pub reason: Option<(PlayerId, String)>,
    restore: Option<u64>,
}

pub(crate) fn player(number: usize) -> PlayerId {
    PlayerId(Uuid::from_u128(number as u128 + 1))
}

pub(crate) fn command(line: &str) -> Command {
    words::parse(line, &You::default()).unwrap()
}

/// A standing table with no stack.
pub(crate) fn opening<'a>(preset: &'a str, rules: &'a Value) -> Opening<'a> {
    let (code, rules) = ("TEST".parse().unwrap(), rules.as_object().unwrap());
    Opening { code, preset, rules, stack: &[], drill: None, private: false, creator: None, replaces: None }
}

impl Rig {
    /// An empty table. `creator` is None for a standing one.
    pub(crate) fn open(
        preset: &str,
        rules: &Value,
        stack: &[String],
        creator: Option<usize>,
        seed: u64,
    ) -> Result<Self, Refusal> {
        Self::of(&Opening { stack, creator: creator.map(player), ..opening(preset, rules) }, seed)
    }

    pub(crate) fn of(opening: &Opening, seed: u64) -> Result<Self, Refusal> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let table = Table::open(opening, &mut || rng.random())?;
        Ok(Self {
            first_snapshot: table.snapshot(),
            table,
            now: Moment(1_700_000_000_000),
            rng,
            connected: BTreeSet::new(),
            accounts: BTreeMap::new(),
            history: Vec::new(),
            journal: Vec::new(),
            events: Vec::new(),
            bot_jobs: VecDeque::new(),
            reason: None,
            restore: None,
        })
    }

    /// A table that player 0 created, with each of the first `players` in the seat of their number.
    pub(crate) fn seated(preset: &str, players: usize, rules: Value, stack: &str) -> Self {
        let stack: Vec<_> = stack.split_whitespace().map(String::from).collect();
        let mut rig = Self::open(preset, &rules, &stack, Some(0), 1).unwrap();
        (0..players).for_each(|number| rig.join(number).unwrap());
        rig
    }

    pub(crate) fn input(&mut self, input: Input) -> Result<(), Refusal> {
        self.events.clear();
        let Some(change) = self.table.decide(Context::at(self.now), input, &mut || self.rng.random())? else {
            return Ok(());
        };
        for account in change.accounts {
            self.accounts.insert(account.player(), Account::read(&account.write()).unwrap());
        }
        self.history.extend(change.rounds.iter().map(|round| read_round(&round.record).unwrap()));
        self.journal.push(change.facts);
        self.events = change.events;
        self.reason = change.reason;
        self.connected.retain(|&number| Some(player(number)) != change.kicked);
        Ok(())
    }

    pub(crate) fn join(&mut self, number: usize) -> Result<(), Refusal> {
        self.enter(number, &format!("P{number}"), true)
    }

    pub(crate) fn enter(&mut self, number: usize, name: &str, wants_seat: bool) -> Result<(), Refusal> {
        let (player, name): (_, Name) = (player(number), name.parse()?);
        let account = self.accounts.get(&player).cloned();
        self.input(if wants_seat {
            Input::Join { player, name, account }
        } else {
            Input::Watch { player, name, account }
        })?;
        self.connected.insert(number);
        Ok(())
    }

    pub(crate) fn leave(&mut self, number: usize) {
        self.input(Input::Leave { player: player(number) }).unwrap();
    }

    pub(crate) fn disconnect(&mut self, number: usize) {
        self.connected.remove(&number);
        self.input(Input::Disconnect { player: player(number) }).unwrap();
    }

    pub(crate) fn send(
        &mut self,
        number: usize,
        prompt: Option<u64>,
        command: Command,
    ) -> Result<(), Refusal> {
        self.input(Input::Command { player: player(number), prompt, command })
    }

    /// Makes moves that must be accepted, written as in `0 bet 25, 1 stand`.
    #[track_caller]
    pub(crate) fn play(&mut self, moves: &str) {
        for line in moves.split(", ") {
            let (number, words) = line.split_once(' ').unwrap();
            if let Err(refusal) = self.send(number.parse().unwrap(), None, command(words)) {
                panic!("`{line}` was refused: {refusal}");
            }
        }
    }

    #[track_caller]
    pub(crate) fn refuses(&mut self, line: &str, code: Code, cause: &str) {
        let (number, words) = line.split_once(' ').unwrap();
        let refusal = self.send(number.parse().unwrap(), None, command(words)).expect_err(line);
        assert!(refusal.code == code && refusal.message.contains(cause), "{line}: {refusal:?}");
    }

    pub(crate) fn tick(&mut self) {
        self.input(Input::Tick).unwrap();
        self.bot_jobs.extend(self.table.take_bot_jobs(self.now));
    }

    /// False if none was waiting.
    pub(crate) fn run_bot_job(&mut self) -> bool {
        self.bot_jobs.pop_front().map(|job| self.input(job.run()).unwrap()).is_some()
    }

    /// Lets time pass. At each deadline on the way it ticks, and makes the automatic moves.
    pub(crate) fn wait_ms(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        for _ in 0..10_000 {
            let Some(deadline) = self.table.deadline().filter(|&deadline| deadline <= end) else {
                self.now = end;
                return;
            };
            self.now = self.now.max(deadline);
            self.tick();
            while self.run_bot_job() {}
        }
        panic!("the table's deadline never moves on");
    }

    pub(crate) fn restored(&self) -> Table {
        Table::restore(&self.first_snapshot, self.journal.iter().map(String::as_str), self.now).unwrap()
    }

    /// As after a crash: rebuilt from the store, with nobody connected.
    pub(crate) fn restart(&mut self) {
        self.table = self.restored();
        self.connected.clear();
        self.bot_jobs.clear();
        self.input(Input::Attendance { connected: Vec::new(), restore: self.restore }).unwrap();
    }

    /// As after the store was put back to a backup of this very moment.
    pub(crate) fn restore_backup(&mut self) {
        self.restore = Some(self.restore.unwrap_or(0) + 1);
        self.restart();
    }

    /// The frame for a command that needs nothing but the table and its history.
    pub(crate) fn look_up(&self, number: usize, line: &str) -> Result<Value, Refusal> {
        let Command::Query(query) = command(line) else { panic!("{line} is not a query") };
        let mut step = self.table.look_up(player(number), &query)?.next_step();
        loop {
            step = match step {
                LookupStep::Done(frame) => return Ok(json!(frame)),
                LookupStep::Compute(sum) => return Ok(json!(sum())),
                LookupStep::ReadHistory(rounds, then) => {
                    then(self.history.iter().rfind(|past| rounds.contains(&past.round)))?
                }
            }
        }
    }

    pub(crate) fn you(&self, number: usize) -> You {
        self.table.you(player(number))
    }

    pub(crate) fn view(&self) -> Value {
        serde_json::to_value(self.table.view()).unwrap()
    }

    /// The result of a match of fixed length: each player's rank, seat, bank and rounds lasted.
    pub(crate) fn ranking(&self) -> Value {
        let placings = self.table.ranking().expect("the match is over");
        placings.iter().map(|it| json!([it.rank, it.seat, it.bank, it.rounds])).collect()
    }

    /// One field of every seat.
    pub(crate) fn each_seat(&self, field: &str) -> Value {
        self.view()["seats"].as_array().unwrap().iter().map(|seat| seat[field].clone()).collect()
    }

    /// Each player's account: live if they are seated, and otherwise as stored.
    pub(crate) fn all_accounts(&self) -> Vec<Account> {
        let mut accounts = self.accounts.clone();
        accounts.extend(self.table.accounts().map(|account| (account.player(), account.clone())));
        accounts.into_values().collect()
    }
}
