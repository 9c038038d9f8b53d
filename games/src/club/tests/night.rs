//! A club and its tables, with a virtual clock and a seeded generator. Members are numbered from 0, the owner.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::{
    Action, ClubView, ClubYou, Command, Event, Name, PastRound, RankingRow, Refusal, TableCode,
    TournamentPhase, TournamentView,
};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::club::{Club, ClubChange, ClubInput, ClubRecord};
use crate::testing::{command, player};
use crate::{Context, Input, Moment, Table, read_round};

pub(super) struct Night {
    pub club: Club,
    pub now: Moment,
    pub rng: ChaCha8Rng,
    pub tables: BTreeMap<TableCode, Table>,
    pub history: BTreeMap<TableCode, Vec<PastRound>>,
    /// All that any table has told its viewers.
    pub events: Vec<Event>,
    pub records: Vec<ClubRecord>,
    pub journal: Vec<String>,
    pub table_journal: Vec<String>,
    first_snapshot: String,
    pub restore: Option<u64>,
}

fn name(number: usize) -> Name {
    format!("P{number}").parse().unwrap()
}

impl Night {
    pub(super) fn of(members: usize, seed: u64) -> Self {
        let (now, code) = (Moment(1_700_000_000_000), "CLUB".parse().unwrap());
        let (club, _) =
            Club::found(code, "Thursdays".parse().unwrap(), player(0), &name(0), Context::at(now));
        let (first_snapshot, rng) = (club.snapshot(), ChaCha8Rng::seed_from_u64(seed));
        let (tables, history, events, records, journal, table_journal, restore) = Default::default();
        let mut night = Self {
            club,
            now,
            rng,
            tables,
            history,
            events,
            records,
            journal,
            table_journal,
            first_snapshot,
            restore,
        };
        (0..members).for_each(|number| night.join(number).unwrap());
        night
    }

    /// With its first stage's tables open, and nobody at them yet.
    pub(super) fn started(members: usize, plan: Value) -> Self {
        let mut night = Self::of(members, 1);
        night.start(plan);
        night
    }

    pub(super) fn start(&mut self, mut plan: Value) {
        plan["type"] = "create_tournament".into();
        self.send(0, plan).unwrap();
        self.order("start_tournament");
    }

    /// The owner's command, and what the tables do about it.
    pub(super) fn order(&mut self, kind: &str) {
        self.send(0, json!({ "type": kind })).unwrap();
        self.sync();
    }

    pub(super) fn input(&mut self, input: ClubInput) -> Result<ClubChange, Refusal> {
        let change = self.club.decide(Context::at(self.now), input, &mut || self.rng.random())?;
        self.journal.extend(change.step.iter().map(|(_, facts)| facts.clone()));
        self.records.extend(change.records.iter().cloned());
        Ok(change)
    }

    pub(super) fn join(&mut self, number: usize) -> Result<(), Refusal> {
        self.input(ClubInput::Join { player: player(number), name: name(number), code: None }).map(drop)
    }

    pub(super) fn disconnect(&mut self, number: usize, is_chosen: bool) {
        self.input(ClubInput::Disconnect { player: player(number), is_chosen }).unwrap();
    }

    pub(super) fn send(&mut self, number: usize, command: Value) -> Result<ClubChange, Refusal> {
        self.input(ClubInput::Command {
            player: player(number),
            command: serde_json::from_value(command).unwrap(),
        })
    }

    /// Also checks that the refusal has changed nothing.
    pub(super) fn refusal(&mut self, number: usize, command: Value) -> String {
        let before = self.club.snapshot();
        let why =
            self.send(number, command.clone()).err().unwrap_or_else(|| panic!("{command} was accepted"));
        assert_eq!(self.club.snapshot(), before, "{command}");
        why.message
    }

    pub(super) fn view(&self) -> ClubView {
        self.club.view(0..1000)
    }

    pub(super) fn tournament(&self) -> TournamentView {
        self.view().tournament.unwrap()
    }

    pub(super) fn is_over(&self) -> bool {
        self.tournament().phase == TournamentPhase::Over
    }

    pub(super) fn you(&self, number: usize) -> ClubYou {
        self.club.you(player(number), self.now).unwrap()
    }

    pub(super) fn row(&self, number: usize) -> RankingRow {
        self.you(number).ranking.unwrap()
    }

    /// As after a crash: the club comes back from its journal, which must give what it had, and nobody is connected.
    pub(super) fn reload(&mut self) {
        let club = Club::restore(&self.first_snapshot, self.journal.iter().map(String::as_str)).unwrap();
        assert_eq!(club.snapshot(), self.club.snapshot());
        self.club = Club::restore(&club.snapshot(), []).unwrap();
        self.input(ClubInput::Attendance { connected: Vec::new(), restore: self.restore }).unwrap();
        for code in Vec::from_iter(self.tables.keys().copied()) {
            self.load(Table::restore(&self.tables[&code].snapshot(), [], self.now).unwrap());
        }
    }

    fn load(&mut self, table: Table) {
        let code = table.code();
        self.tables.insert(code, table);
        self.at(code, Input::Attendance { connected: Vec::new(), restore: self.restore }).unwrap();
    }

    pub(super) fn at(&mut self, code: TableCode, input: Input) -> Result<(), Refusal> {
        let table = self.tables.get_mut(&code).unwrap();
        let change =
            table.decide(Context::at(self.now), input, &mut || self.rng.random())?.unwrap_or_default();
        self.history
            .entry(code)
            .or_default()
            .extend(change.rounds.iter().map(|it| read_round(&it.record).unwrap()));
        self.events.extend(change.events);
        self.table_journal.push(change.facts);
        Ok(())
    }

    /// Does what the server does between a club and its tables, until nothing more comes of it.
    pub(super) fn sync(&mut self) {
        loop {
            let before = (self.club.seq(), self.club.direction(self.now));
            if self.club.is_opening() {
                let wanted = self.club.stage_tables(|_| true);
                for stage in &wanted {
                    let table = Table::open_for_stage(stage, &mut || self.rng.random()).unwrap();
                    self.load(table);
                }
                self.input(ClubInput::Opened(wanted[0].code)).unwrap();
            }
            for (code, order) in self.club.orders(self.now) {
                self.at(code, Input::Order(order)).unwrap();
                while let Some(job) = self.tables[&code].grading_job(true) {
                    self.at(code, Input::Graded(job.run())).unwrap();
                }
                self.input(ClubInput::Report(self.tables[&code].report(self.now).unwrap())).unwrap();
            }
            if before == (self.club.seq(), self.club.direction(self.now)) {
                return;
            }
        }
    }

    pub(super) fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            let until = self.now + Duration::from_secs(1);
            while let Some((due, code)) =
                self.tables.iter().filter_map(|(&code, it)| Some((it.deadline()?, code))).min()
                && due <= until
            {
                self.now = self.now.max(due);
                self.at(code, Input::Tick).unwrap();
                for job in self.tables.get_mut(&code).unwrap().take_bot_jobs(self.now) {
                    self.at(code, job.run()).unwrap();
                }
            }
            self.now = until;
            self.input(ClubInput::Tick).unwrap();
            self.sync();
        }
    }

    /// Takes the seat that the club has for them.
    pub(super) fn sit(&mut self, number: usize) -> TableCode {
        let code = self.you(number).table.unwrap();
        self.enter(number, code, true).unwrap();
        code
    }

    pub(super) fn enter(&mut self, number: usize, code: TableCode, wants_seat: bool) -> Result<(), Refusal> {
        let (player, name, account) = (player(number), name(number), None);
        self.at(
            code,
            if wants_seat {
                Input::Join { player, name, account }
            } else {
                Input::Watch { player, name, account }
            },
        )
    }

    pub(super) fn say(&mut self, number: usize, code: TableCode, words: &str) -> Result<(), Refusal> {
        self.make(number, code, command(words))
    }

    fn make(&mut self, number: usize, code: TableCode, command: Command) -> Result<(), Refusal> {
        self.at(code, Input::Command { player: player(number), prompt: None, command })
    }

    /// Plays blackjack alone to the end of the match, with this bet and this many cards taken in each hand.
    pub(super) fn play_alone(&mut self, number: usize, bet: u32, hits: usize) -> TableCode {
        let (code, mut taken) = (self.sit(number), 0);
        while let Some(action) = self.tables[&code].you(player(number)).actions.first() {
            let words = match action {
                Action::Bet => format!("bet {bet}"),
                Action::Insure => "insure no".into(),
                _ => if taken < hits { "hit" } else { "stand" }.into(),
            };
            taken = if words == "hit" { taken + 1 } else { 0 };
            self.say(number, code, &words).unwrap();
        }
        self.sync();
        code
    }

    pub(super) fn rounds_left(&self, code: TableCode) -> u32 {
        self.tables[&code].view().table().rounds_left.unwrap()
    }
}
