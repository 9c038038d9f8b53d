//! What a table shows of itself: to everyone, to one player, and to the lobby.

use std::any::Any;
use std::time::Duration;

use cardroom_protocol::{
    About, GameKind, Listing, MatchPlacing, Name, PlayerId, Refusal, SeatNumber, SeatView, TableCode, View,
    Voided, Watchers, You,
};

use super::handlers::{banking, hosting, matches};
use super::{Account, Closure, CountTest, Ranking, Table, TableState, explain, observe};
use crate::{Moment, Observation};

impl Table {
    pub fn code(&self) -> TableCode {
        self.state.code
    }

    pub fn seq(&self) -> u64 {
        self.state.seq
    }

    pub fn view(&self) -> View {
        self.game.view(&self.state)
    }

    pub fn you(&self, player: PlayerId) -> You {
        let (table, game, mut you) = (&self.state, self.game.as_ref(), You::default());
        hosting::offer(table, game, player, &mut you);
        if let Some(number) = table.seat_of(player) {
            let seat = table.seat(number);
            (you.seat, you.bank, you.prompt) = (Some(number), seat.account.bank(), seat.account.prompt);
            you.voided = seat.voided.map(|it| Voided { round: it.round, returned: it.returned });
            you.timed_out = table.is_in_round() && seat.timed_out_in == Some(table.round);
            game.offer(table, number, &mut you);
            banking::offer(table, game, number, &mut you);
        }
        matches::offer(table, game, &mut you);
        you.test = table.tests.get(&player).map(|test| test.stage);
        you
    }

    /// What this player's advice is worked out from, where the rules allow advice.
    pub fn observation(&self, player: PlayerId) -> Result<Observation, Refusal> {
        if !self.game.table_rules().advice {
            return Err(Refusal::not_allowed("This table's rules allow no advice, odds or training."));
        }
        let test = self.state.tests.get(&player).map(CountTest::observed);
        Ok(Observation { test, ..observe(&self.state, self.game.as_ref(), self.state.seat_of(player)) })
    }

    /// For a query that only the game of this kind can answer.
    pub(crate) fn game_as<G: Any>(&self, kind: GameKind) -> Result<(&G, &TableState), Refusal> {
        let game = (&*self.game as &dyn Any).downcast_ref().map(|game| (game, &self.state));
        let why = || format!("That is for {}. Here, try look, history or standings.", kind.title());
        game.ok_or_else(|| Refusal::not_allowed(why()))
    }

    /// How many seats are taken.
    pub fn size(&self) -> usize {
        self.state.seats.len()
    }

    pub fn time_left(&self, viewer: Option<SeatNumber>, now: Moment) -> Option<Duration> {
        self.timer.shown_to(viewer).map(|due| due.since(now))
    }

    /// The seat that this player plays from.
    pub fn seat_of(&self, player: PlayerId) -> Option<SeatView> {
        self.state.seat_of(player).map(|number| self.state.seat_view(number))
    }

    /// The live accounts of those seated. Their stored rows lag behind.
    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.state.seats.values().map(|seat| &seat.account)
    }

    /// The same as standings show them: a stake is its player's until its round is settled.
    pub fn accounts_with_stakes(&self) -> impl Iterator<Item = Account> {
        self.state.seats().map(|(number, seat)| {
            let mut account = seat.account.clone();
            account.bank += self.game.stake(number);
            account
        })
    }

    /// As the creator is shown them: how many, and the latest. They change with no step.
    pub fn watchers(&self) -> Watchers {
        let (watching, watchers) = hosting::watchers(&self.state, self.game.as_ref());
        Watchers { table: self.state.code, watching, watchers }
    }

    /// What this player or watcher is called here.
    pub fn name_of(&self, player: PlayerId) -> Option<&Name> {
        let seated = self.state.seat_kept_for(player).map(|seat| &self.state.seat(seat).account.name);
        seated.or_else(|| Some(&self.state.watchers.get(player)?.name))
    }

    /// Differs from an earlier value if what those accounts show in standings may have changed since.
    pub fn ledger_version(&self) -> u64 {
        self.state.ledger_edits
    }

    pub fn check_chat(&self, player: PlayerId) -> Result<(), Refusal> {
        // Leaving, or watching from another connection, is no way round a silence.
        let silence = match self.state.seat_kept_for(player) {
            None if self.state.creator == Some(player) => None,
            seat => self.game.silence(seat),
        };
        let why = if self.game.table_rules().chat { silence } else { Some("Chat is off at this table.") };
        why.map_or(Ok(()), |why| Err(Refusal::not_allowed(why)))
    }

    pub fn is_private(&self) -> bool {
        self.state.private
    }

    /// Whether its creator, or a drill, chooses cards.
    pub fn is_stacked(&self) -> bool {
        self.state.stacked
    }

    pub fn host(&self) -> Option<PlayerId> {
        self.state.host()
    }

    pub fn closure(&self) -> Option<Closure> {
        self.state.closed
    }

    pub fn creator(&self) -> Option<PlayerId> {
        self.state.creator
    }

    /// Whether the server opened it, and not a player.
    pub fn is_standing(&self) -> bool {
        self.state.is_standing()
    }

    /// How many deals there have been.
    pub fn round(&self) -> u64 {
        self.state.round
    }

    /// `invite` is left empty: a table does not know where it is served.
    pub fn about(&self) -> About {
        let TableState { preset, private, .. } = &self.state;
        let (preset, rules) = (preset.clone(), self.game.rules());
        About { preset, private: *private, standing: self.is_standing(), rules, invite: String::new() }
    }

    pub fn listing(&self) -> Listing {
        Listing { changed_rules: self.changed_rules(), ..self.listing_without_rules() }
    }

    /// Cheap enough for every step, which cannot change the rules.
    pub fn listing_without_rules(&self) -> Listing {
        let table = &self.state;
        Listing {
            table: table.code,
            name: table.name.clone(),
            game: self.game.entry().kind,
            preset: table.preset.clone(),
            standing: table.is_standing() && table.closed.is_none(),
            seats: self.game.table_rules().seats,
            players: table.seats.len() as u32,
            present: table.present() as u32,
            locked: table.locked,
            min_bet: self.game.banking().map(|banking| banking.min_bet),
            stage: table.stage,
            changed_rules: Default::default(),
        }
    }

    pub fn explain(&self) -> Vec<String> {
        explain::rules(&self.state, self.game.as_ref())
    }

    /// The latest `now` that is part of the stored state. No later input's should be before it.
    pub fn latest_moment(&self) -> Moment {
        let seats = self.state.seats.values();
        let moments = seats.flat_map(|seat| [seat.away_since, seat.sitting_out_since, seat.active_at]);
        moments.chain([self.state.match_began_at]).flatten().max().unwrap_or_default()
    }

    pub fn is_in_round(&self) -> bool {
        self.state.is_in_round()
    }

    /// The result of a match of fixed length, first to last, from its end until the table is set for the next.
    pub fn ranking(&self) -> Option<Vec<MatchPlacing>> {
        self.state.ranking().map(Ranking::placings)
    }

    pub fn is_in_match(&self) -> bool {
        self.state.is_in_match()
    }
}
