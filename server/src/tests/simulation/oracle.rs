//! What must always hold. It replays each commit as it lands, and holds every update to what was stored.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_games::{Moment, Table, read_round};
use cardroom_protocol::{
    About, Chips, Event, PastRound, PastSeat, PlayerId, SeatNumber, TableCode, Update, View, blackjack,
    cows_and_bulls, duel,
};

use super::tournaments::ClubOracle;
use crate::ids::NodeId;
use crate::store::{Commit, Usage};

pub(super) type Tables = BTreeMap<TableCode, Stored>;

#[derive(Default)]
pub(super) struct Oracle {
    pub tables: Tables,
    /// A run has one at most.
    pub club: Option<ClubOracle>,
    /// The newest `seq` that each client has been shown.
    pub newest_shown: BTreeMap<PlayerId, u64>,
    /// For each marked move that was stored, the sending that made it.
    made: BTreeMap<String, String>,
    /// The sendings of which their player was told that nothing was done.
    refused: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Stored {
    /// The table after each step.
    states: BTreeMap<u64, Table>,
    events: BTreeMap<u64, Vec<Event>>,
    epoch: u64,
    pub rounds: Vec<PastRound>,
    /// From the finished rounds.
    nets: BTreeMap<PlayerId, Chips>,
}

impl Stored {
    pub(super) fn head(&self) -> &Table {
        self.states.last_key_value().expect("a table begins with a snapshot").1
    }

    pub(super) fn first(&self) -> &Table {
        self.states.first_key_value().expect("a table begins with a snapshot").1
    }

    pub(super) fn rounds_of(&self, seat: SeatNumber) -> impl Iterator<Item = &PastSeat> {
        self.rounds.iter().flat_map(|round| &round.seats).filter(move |it| it.seat == seat)
    }

    pub(super) fn net_of(&self, seat: SeatNumber) -> Chips {
        self.rounds_of(seat).map(|it| it.net).sum()
    }

    fn check_chips(&self) {
        let table = self.head();
        let rows = table.accounts_with_stakes().map(|it| it.standing(0)).filter(|_| !table.is_in_round());
        for (row, seat) in rows.zip(0..) {
            // A tournament's seat can pass to another player, with its chips.
            let won = match table.is_in_tournament() {
                true => self.net_of(seat),
                false => self.nets.get(&row.player).copied().unwrap_or(Chips::ZERO),
            };
            assert_eq!(
                row.net,
                won,
                "{}'s chips at {} are not those of their rounds",
                row.name,
                table.code()
            );
        }
    }
}

impl Oracle {
    pub(super) fn stored(&mut self, commit: &Commit, by: NodeId, owner: NodeId) {
        if let Some(club) = self.club.as_mut().filter(|club| club.code == commit.table) {
            assert_eq!(by, owner, "the club took a commit from before the latest claim");
            return club.stored(commit, &self.tables);
        }
        if commit.snapshot.as_ref().is_some_and(|it| it.usage == Usage::UnplayedClub) {
            self.club = Some(ClubOracle::new(commit));
            return;
        }
        let (code, stored) = (commit.table, self.tables.entry(commit.table).or_default());
        let had_result = !stored.states.is_empty() && stored.head().has_result();
        assert!(!had_result || commit.rounds.is_empty(), "{code} played on after its result");
        assert!(
            by == owner && commit.epoch >= stored.epoch,
            "{code} took a commit from before the latest claim"
        );
        stored.epoch = commit.epoch;
        for (seq, facts) in &commit.steps {
            assert_eq!(*seq, stored.head().seq() + 1, "a step of {code} is lost or doubled");
            stored
                .states
                .insert(*seq, Table::restore(&stored.head().snapshot(), [&**facts], Moment(0)).unwrap());
            for mark in facts.split('"').filter(|text| text.starts_with("mark")) {
                let first = self.made.entry(move_of(mark).into()).or_insert_with(|| mark.into());
                assert_eq!(first, mark, "a move was made twice");
                assert!(!self.refused.contains(mark), "{mark} was refused, and then made");
            }
        }
        if let Some(snapshot) = &commit.snapshot {
            let table = Table::restore(&snapshot.state, [], Moment(0)).unwrap();
            assert!(
                stored.states.range(snapshot.seq + 1..).next().is_none(),
                "a snapshot of {code} loses steps"
            );
            if stored.states.is_empty() && table.is_in_tournament() {
                self.club.as_ref().unwrap().opened(&table);
            }
            let view = table.view();
            assert_eq!(
                stored.states.entry(snapshot.seq).or_insert(table).view(),
                view,
                "a snapshot is not its steps"
            );
        }
        for round in commit.rounds.iter().map(|it| read_round(&it.record).unwrap()) {
            let net = round.seats.iter().fold(Chips::ZERO, |net, seat| net + seat.net);
            assert!(
                net == Chips::ZERO || !matches!(stored.head().view(), View::Duel(_)),
                "a duel made chips"
            );
            round
                .seats
                .iter()
                .for_each(|seat| *stored.nets.entry(seat.player).or_insert(Chips::ZERO) += seat.net);
            stored.rounds.push(round);
        }
        stored.check_chips();
    }

    /// `before` is the update that the same socket had last.
    pub(super) fn shown(&mut self, client: &str, player: PlayerId, update: &Update, before: Option<&Update>) {
        let (code, seq) = (update.table, update.seq);
        let stored = self.tables.get_mut(&code).unwrap();
        let state =
            stored.states.get(&seq).unwrap_or_else(|| panic!("{code} {seq} was shown before it was stored"));
        assert_eq!(update.view, state.view(), "{client}: {code} has two views at {seq}");
        let mut you = update.you.clone();
        // These are not stored.
        (you.reason, you.watching, you.watchers) = Default::default();
        let own = state.you(player);
        // A watcher's powers depend on who else is watching, which is not stored either.
        let is_own = if own.seat.is_some() { you == own } else { (you.seat, &you.game) == (None, &own.game) };
        assert!(is_own, "{client} got another's `you` at {seq}: {you:?}");
        assert!(keeps_secrets(&update.view), "{client} was sent a hidden card: {:?}", update.view);

        // A duplicate table sends no proofs.
        let rounds_left = |table: &Table| table.view().table().rounds_left;
        let ends_round = update.events.iter().any(|event| matches!(event, Event::Proof { .. }))
            || (state.is_sealed()
                && stored
                    .states
                    .range(..seq)
                    .next_back()
                    .is_some_and(|(_, last)| rounds_left(last) != rounds_left(state)));
        if state.is_in_round() && !ends_round {
            let unseen = &secrets_in(&update.events) - &secrets_in(&update.view);
            assert!(unseen.is_empty(), "{client} was sent {unseen:?}, which the view at {seq} hides");
        }
        if !update.events.is_empty() {
            let events = stored.events.entry(seq).or_insert_with(|| update.events.clone());
            assert_eq!(*events, update.events, "{client}: {code} has two sets of events at {seq}");
        }
        if let Some(&Update { seq: last, .. }) = before {
            assert!(seq >= last, "{client} went back from {last} to {seq}");

            let is_whole = update.skipped || update.about.is_some();
            assert!(
                seq <= last + 1 || is_whole,
                "{client} lost updates from {last} to {seq}, and was not told"
            );
        }
        self.newest_shown.insert(player, seq);
    }

    /// `about` is what the socket was told as it entered.
    pub(super) fn check_rules(&self, client: &str, about: &About, update: &Update) {
        let rules = self.tables[&update.table].states[&update.seq].about().rules;
        assert_eq!(about.rules, rules, "{client} is at a table whose rules it was not shown");
    }

    pub(super) fn accepted(&self, player: PlayerId, prompt: u64, mark: Option<String>, answer: &Update) {
        let before = self.tables[&answer.table].states[&(answer.seq - 1)].you(player);
        assert!(prompt == before.prompt, "a move was made twice or late, at {}", answer.seq);
        if let Some(mark) = mark {
            assert_eq!(self.made.get(move_of(&mark)), Some(&mark), "a move was answered, and lost");
        }
    }

    pub(super) fn refused(&mut self, mark: String) {
        assert_ne!(self.made.get(move_of(&mark)), Some(&mark), "a move was made, and refused");
        self.refused.insert(mark);
    }
}

/// A mark names a move, and then which sending of it this is.
fn move_of(mark: &str) -> &str {
    mark.rsplit_once('s').expect("a mark has both").0
}

/// Every card, and every four digits.
pub(super) fn secrets_in(value: &impl serde::Serialize) -> BTreeSet<String> {
    let json = serde_json::to_string(value).unwrap();
    let is_card = |text: &str| matches!(text.as_bytes(), [_, b'c' | b'd' | b'h' | b's']) && text != "id";
    let is_secret =
        |text: &&str| is_card(text) || (text.len() == 4 && text.bytes().all(|it| it.is_ascii_digit()));
    json.split('"').filter(is_secret).map(String::from).collect()
}

fn keeps_secrets(view: &View) -> bool {
    match view {
        View::Blackjack(view)
            if matches!(view.phase, blackjack::Phase::Insurance | blackjack::Phase::Playing) =>
        {
            view.dealer.cards.iter().flatten().count() <= 1
        }
        View::Duel(view) if view.phase == duel::Phase::Playing => view
            .seats
            .iter()
            .flat_map(|seat| &seat.hands)
            .all(|hand| hand.cards.iter().flatten().count() <= 1),
        View::CowsAndBulls(view) if view.phase == cows_and_bulls::Phase::Playing => {
            view.secret.is_none() && view.seats.iter().all(|seat| seat.search.digits.is_empty())
        }
        _ => true,
    }
}
