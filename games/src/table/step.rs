//! One step in the making: it applies facts as they are decided, and gathers what must be stored and shown.

use std::sync::Arc;

use cardroom_protocol::{Chips, Command, Drawn, Event, GameKind, Name, PlayerId, SeatNumber, TableCode};
use serde::Serialize;

use super::record::{self, FinishedRound, StoredProof};
use super::{Account, Context, Deal, Decision, Fact, InPlay, Score, TableState};
use crate::Moment;
use crate::fair::{Draws, ServerSeed};
use crate::observation::{GameObservation, Strategy};
use crate::stored::VERSION;

const PLAYERS_IN_BRIEF: usize = 100;

/// What one step did. Store it before showing anyone its events or the table.
#[derive(Default)]
pub struct Change {
    pub seq: u64,
    /// The journal entry, for [`Table::restore`](super::Table::restore).
    pub facts: String,
    /// Rows to write: players who sat down or left.
    pub accounts: Vec<Account>,
    pub rounds: Vec<FinishedRound>,
    pub events: Vec<Event>,
    /// Whose connections must be sent away.
    pub kicked: Option<PlayerId>,
    /// Why a bot or an autopilot made this move. It is for that player alone, since it can give the count away.
    pub reason: Option<(PlayerId, String)>,
}

pub(crate) struct Step<'a> {
    state: &'a mut TableState,
    pub now: Moment,
    pub(super) context: Context,
    facts: Vec<u8>,
    pub(super) change: Change,
    draws: Option<Draws>,
    pub(super) asked_anew: bool,
    pub(super) reach: Reach,
}

/// Whom a step has changed, as far as the table's own facts tell.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Nobody,
    Mover(SeatNumber),
    Anyone,
}

impl<'a> Step<'a> {
    pub(super) fn new(state: &'a mut TableState, context: Context) -> Self {
        Self {
            state,
            now: context.now,
            context,
            facts: Vec::new(),
            change: Change::default(),
            draws: None,
            asked_anew: false,
            reach: Reach::Nobody,
        }
    }

    pub(crate) fn table(&self) -> &TableState {
        self.state
    }

    pub(super) fn record(&mut self, fact: Fact) {
        self.reach = match (self.reach, &fact) {
            (Reach::Nobody, &Fact::Moved(seat)) => Reach::Mover(seat),
            (Reach::Mover(mover), &Fact::Active(seat, _)) if seat == mover => self.reach,
            _ => Reach::Anyone,
        };
        self.write(&fact);
        self.state.apply(fact);
    }

    /// This seat has answered, so its prompt rises and it is not idle.
    pub(super) fn note_move(&mut self, seat: SeatNumber) {
        self.record(Fact::Moved(seat));
        self.note_activity(seat);
    }

    pub(super) fn note_activity(&mut self, seat: SeatNumber) {
        if !self.state.seat(seat).is_bot() {
            self.record(Fact::Active(seat, self.now));
        }
    }

    /// This player is connected under this name, or with None, is not. It is not journalled.
    pub(super) fn note_connection(&mut self, player: PlayerId, name: Option<Name>) {
        self.state.watchers.note_connection(&self.state.index, player, name);
    }

    /// Journals a fact that the game applies to itself.
    pub(crate) fn log(&mut self, fact: &impl Serialize) {
        /// Reads back as `Fact::Game`.
        #[derive(Serialize)]
        struct GameFact<F> {
            game: F,
        }
        self.write(&GameFact { game: fact });
    }

    fn write(&mut self, fact: &impl Serialize) {
        if self.facts.is_empty() {
            self.facts.reserve(256);
            self.facts.extend(format!("[{VERSION},[").bytes());
        } else {
            self.facts.push(b',');
        }
        serde_json::to_writer(&mut self.facts, fact).expect("facts serialise");
    }

    /// Tells everyone at the table.
    pub(crate) fn tell(&mut self, event: impl Into<Event>) {
        self.change.events.push(event.into());
    }

    /// Puts a new question to a seat: their prompt rises and the clock starts again.
    pub(crate) fn ask(&mut self, seat: SeatNumber) {
        self.asked_anew = true;
        self.record(Fact::Asked(seat));
    }

    /// Puts a new question to everyone.
    pub(crate) fn ask_all(&mut self) {
        self.asked_anew = true;
        self.record(Fact::AskedAll);
    }

    pub(crate) fn bank(&self, seat: SeatNumber) -> Chips {
        self.state.seat(seat).account.bank
    }

    /// Takes chips that the seat is known to have.
    pub(crate) fn charge(&mut self, seat: SeatNumber, amount: Chips) {
        assert!(amount <= self.bank(seat), "a stake is checked against the bank before it is taken");
        self.pay(seat, -amount);
    }

    pub(crate) fn pay(&mut self, seat: SeatNumber, amount: Chips) {
        if amount != Chips::ZERO {
            self.record(Fact::Bank(seat, (self.bank(seat) + amount).min(Chips::MAX_BANK)));
        }
    }

    pub(super) fn commit_to(&mut self, seed: [u8; 32], source: &str) {
        let secret = self.state.duplicate_secret().unwrap_or(ServerSeed(seed));
        self.record(Fact::Committed(
            secret,
            secret.commit(deal_code(self.state), self.state.round + 1, source),
        ));
    }

    /// Comes before a move that has a right answer, whoever or whatever makes it.
    pub(crate) fn note_decision(
        &mut self,
        kind: GameKind,
        seat: SeatNumber,
        made: impl Into<Command>,
        faced: impl FnOnce(&TableState) -> Arc<dyn Strategy>,
    ) {
        if self.state.is_graded() {
            let faced = GameObservation { kind, strategy: faced(self.state) };
            self.record(Fact::Decided(Box::new(Decision { seat, faced, made: made.into() })));
        }
    }

    /// Fixes the players' seeds, after which the game may draw.
    pub(crate) fn begin_round(&mut self) {
        self.record(Fact::RoundBegan);
        self.tell(Event::Deal { round: self.state.round });
    }

    /// The round's next fair draw: one of `0..count`.
    pub(crate) fn pick(&mut self, count: u32) -> u32 {
        let table = &*self.state;
        let resume = || {
            let (deal, in_play) = round_in_play(table);
            let mut draws = Draws::new(deal.secret, deal_code(table), table.round, &in_play.seeds);
            draws.words_used = in_play.words_used;
            draws
        };
        self.draws.get_or_insert_with(resume).pick(count)
    }

    /// Publishes the proof and files the round, with the game's own `record` of it. Pay everyone first.
    /// `scores` come best first, and `record` is told how many of them to cover, since thousands may play.
    pub(crate) fn end_round<R: Serialize>(
        &mut self,
        game: GameKind,
        scores: Vec<Score>,
        drawn: Drawn,
        record: impl Fn(usize) -> R,
    ) {
        let (deal, in_play) = round_in_play(self.state);
        let (table, round, ended_at) = (deal_code(self.state), self.state.round, self.context.wall_time);
        let played_at = self.state.duplicate().map(|_| self.state.code);
        let proof = (!self.state.stacked).then(|| {
            let (commit, seed, seeds) = (deal.commit.clone(), deal.secret.to_hex(), in_play.seeds.clone());
            StoredProof { table, played_at, round, commit, seed, seeds, drawn }
        });
        let write = |players| {
            record::write(self.state, ended_at, game, &scores[..players], proof.as_ref(), &record(players))
        };
        let brief = (scores.len() > PLAYERS_IN_BRIEF).then(|| write(PLAYERS_IN_BRIEF));
        self.change.rounds.push(FinishedRound { round, ended_at, record: write(scores.len()), brief });
        if let Some(proof) = proof.filter(|_| played_at.is_none()) {
            self.tell(Event::Proof { proof: Box::new(proof.into()) });
        }
        self.record(Fact::RoundEnded(scores));
        (self.draws, self.asked_anew) = (None, true);
    }

    pub(crate) fn end_match(&mut self, winners: Vec<SeatNumber>) {
        self.record(Fact::MatchEnded);
        self.tell(Event::MatchOver { winners });
    }

    /// The table waits for its seats to fill, as before its first match.
    pub(crate) fn await_new_match(&mut self) {
        self.record(Fact::Reopened);
        self.tell(Event::Reopened {});
    }

    pub(super) fn finish(mut self) -> Option<Change> {
        if let Some(draws) = self.draws.take() {
            self.record(Fact::Drew(draws.words_used));
        }
        if self.facts.is_empty() {
            return None;
        }
        self.facts.extend(b"]]");
        self.state.seq += 1;
        let facts = String::from_utf8(self.facts).expect("JSON is UTF-8");
        Some(Change { seq: self.state.seq, facts, ..self.change })
    }
}

/// What commits and draws call the table.
fn deal_code(table: &TableState) -> TableCode {
    table.duplicate_secret().map_or(table.code, |secret| secret.code("deal"))
}

fn round_in_play(table: &TableState) -> (&Deal, &InPlay) {
    let deal = table.deal.as_ref();
    deal.zip(deal.and_then(|deal| deal.in_play.as_ref())).expect("a round is in play")
}
