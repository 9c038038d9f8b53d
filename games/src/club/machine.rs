//! The club as a state machine: each input is taken in one step.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use cardroom_protocol::{
    ClubCode, ClubView, ClubYou, MemberRow, Name, Person, PlayerId, Refusal, Role, TableCode, TableName,
};

use super::handlers::{self, entry, moderation, stages, tables};
use super::step::Live;
use super::views::{Rankings, Views};
use super::{ClubChange, ClubInput, ClubState, Fact, Step, Tournament, orders, records};
use crate::table::{Context, Direction, StageTable, TableOrder};
use crate::{Entropy, Moment, UnreadableData, stored};

pub struct Club {
    state: ClubState,
    live: Live,
    rankings: OnceLock<Rankings>,
}

impl Club {
    pub const UNNAMED: &str = "Game night";
    pub const RECOVERY_LASTS: Duration = moderation::RECOVERY_LASTS;
    /// Text that only a closed club's snapshot has. Quotes in a name are escaped.
    pub const CLOSED_IN_SNAPSHOT: &str = r#""is_closed":true"#;

    fn around(state: ClubState) -> Self {
        Self { state, live: Live::default(), rankings: OnceLock::new() }
    }

    /// The club's first snapshot holds its owner, so the change's step is not to be journalled.
    pub fn found(
        code: ClubCode,
        name: TableName,
        owner: PlayerId,
        owner_name: &Name,
        context: Context,
    ) -> (Self, ClubChange) {
        let (mut club, entropy) = (Self::around(ClubState::new(code, name.clone())), &mut Default::default);
        let mut step = Step::new(&mut club.state, &mut club.live, context, entropy);
        entry::admit(&mut step, owner, owner_name, Role::Owner).expect("a new club has room");
        let records = vec![records::of_season(step.club())];
        let change = ClubChange { step: None, name: Some(name), records, ..step.finish() };
        (club, change)
    }

    /// From a snapshot and each later step's journal entry. The next input should be [`ClubInput::Attendance`].
    pub fn restore<'a>(
        snapshot: &str,
        steps: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, UnreadableData> {
        let mut state: ClubState = stored::read(snapshot)?;
        state.members.index();
        state.tournament.iter_mut().for_each(Tournament::index);
        for step in steps {
            stored::read::<Vec<Fact>>(step)?.into_iter().for_each(|fact| state.apply(fact));
            state.seq += 1;
        }
        Ok(Self::around(state))
    }

    /// The whole state, secrets included.
    pub fn snapshot(&self) -> String {
        stored::write(&self.state)
    }

    /// Takes one step: the input, and all that follows from it at once. A refusal leaves the club as it was.
    pub fn decide(
        &mut self,
        context: Context,
        input: ClubInput,
        entropy: Entropy,
    ) -> Result<ClubChange, Refusal> {
        let mut step = Step::new(&mut self.state, &mut self.live, context, entropy);
        match input {
            ClubInput::Join { player, name, code } => entry::join(&mut step, player, name, code)?,
            ClubInput::Disconnect { player, is_chosen } => entry::disconnect(&mut step, player, is_chosen),
            ClubInput::Rename { player, name } => {
                let member = handlers::member(step.club(), player)?;
                entry::follow_name(&mut step, member, &name);
            }
            ClubInput::Command { player, command } => handlers::command(&mut step, player, command)?,
            ClubInput::List { player, table } => tables::list(&mut step, player, table)?,
            ClubInput::Attendance { connected, restore } => {
                entry::take_attendance(&mut step, connected, restore)
            }
            ClubInput::Reconnect(player) => entry::reconnect(&mut step, player),
            ClubInput::Outage => step.live.presence.await_all(step.now),
            ClubInput::Opened(first) => stages::note_opened(&mut step, first),
            ClubInput::Report(report) => stages::take_report(&mut step, report),
            ClubInput::Missing(table) => stages::note_ended(&mut step, table),
            ClubInput::Close(is_closed) => handlers::close(&mut step, is_closed),
            ClubInput::Forget(player) => entry::forget(&mut step, player),
            ClubInput::Tick => {}
        }
        stages::advance(&mut step);
        if step.has_reordered {
            self.rankings.take();
        }
        Ok(step.finish())
    }

    /// When the club next wants [`ClubInput::Tick`]: at the end of a break.
    pub fn deadline(&self) -> Option<Moment> {
        self.live.break_ends
    }

    /// Whether a stage has been decided on whose tables may not all be stored. Store them, and say [`ClubInput::Opened`].
    pub fn is_opening(&self) -> bool {
        self.state.in_play().is_some_and(|(_, stage)| stage.open_from.is_none())
    }

    /// The tables of the stage in play that are wanted, in order. Each is the same whenever it is asked for.
    pub fn stage_tables(&self, is_wanted: impl Fn(TableCode) -> bool) -> Vec<StageTable> {
        orders::stage_tables(&self.state, is_wanted)
    }

    /// How the stage in play is to go on.
    pub fn direction(&self, now: Moment) -> Option<Direction> {
        orders::direction(&self.state, &self.live, now)
    }

    /// One for each table that the club is waiting for. Each is answered with a [`ClubInput::Report`].
    pub fn orders(&self, now: Moment) -> Vec<(TableCode, TableOrder)> {
        orders::all(&self.state, &self.live, now)
    }

    /// Differs from an earlier value if the orders have changed in more than their direction, and should not wait.
    pub fn orders_version(&self) -> (usize, Option<u64>) {
        (self.state.abandoned.len(), self.state.members.iter().map(|(_, member)| member.changed_at).max())
    }

    fn views(&self) -> Views<'_> {
        let rankings = self.rankings.get_or_init(|| Rankings::of(&self.state, &self.live));
        Views { club: &self.state, live: &self.live, rankings }
    }

    /// With these rows of each long list.
    pub fn view(&self, rows: Range<usize>) -> ClubView {
        self.views().page(rows)
    }

    /// All of the view's `members`.
    pub fn members(&self) -> Vec<MemberRow> {
        let views = self.views();
        views.members().map(|number| views.member_row(number)).collect()
    }

    pub fn you(&self, player: PlayerId, wall_time: Moment) -> Result<ClubYou, Refusal> {
        Ok(self.views().you(handlers::member(&self.state, player)?, wall_time))
    }

    /// Who has each of these memberships now.
    pub fn people(&self, numbers: &[u32]) -> Vec<Option<Person>> {
        let person = |&number| {
            (number < self.state.members.next_number()).then(|| self.state.members.get(number).person())
        };
        numbers.iter().map(person).collect()
    }

    /// The name that this player speaks under, if they may.
    pub fn speaker(&self, player: PlayerId) -> Result<Name, Refusal> {
        let number = handlers::member(&self.state, player)?;
        let is_entrant = self.state.under_way().is_some_and(|it| it.entrant_of(number).is_some());
        let member = self.state.members.get(number);
        if self.state.has_secrets() && (is_entrant || member.role == Role::Member) {
            return Err(Refusal::not_allowed(
                "What one player knows in this stage would help another, so the club's chat is off until it ends.",
            ));
        }
        Ok(member.name.clone())
    }

    pub fn role_of(&self, player: PlayerId) -> Option<Role> {
        handlers::member(&self.state, player).ok().map(|number| self.state.members.get(number).role)
    }

    pub fn owner(&self) -> PlayerId {
        self.state.members.get(0).player
    }

    pub fn seq(&self) -> u64 {
        self.state.seq
    }

    /// How many have ever been members.
    pub fn size(&self) -> usize {
        self.state.members.next_number() as usize
    }

    /// Whether it has had a table or started a tournament.
    pub fn has_played(&self) -> bool {
        self.state.has_played
    }

    pub fn is_closed(&self) -> bool {
        self.state.is_closed
    }
}
