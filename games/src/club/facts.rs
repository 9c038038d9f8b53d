//! The facts that change a club, and how each is applied.

use cardroom_protocol::{Name, PlayerId, PlayerSeed, Role, TableCode, TableName};
use serde::{Deserialize, Serialize};

use super::season::Finish;
use super::{
    Award, Bot, Call, ClubState, Entrant, EntrantNumber, ListedTable, Member, MemberNumber, Membership,
    Phase, Placing, RecoveryCode, Season, Stage, Tournament, Who,
};
use crate::Moment;
use crate::fair::ServerSeed;
use crate::table::SeatResult;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact {
    Named(TableName),
    Locked(bool),
    Closed(bool),
    /// The store was put back to a backup, so every seed that was given is dropped.
    Restored(u64, Moment),
    Joined(Box<Member>),
    Member(MemberNumber, MemberFact),
    Listed(ListedTable),
    Unlisted(TableCode),
    Called(Call, Vec<MemberNumber>),
    Planned(Box<Tournament>),
    Tournament(TournamentFact),
    Finished(Finish, Vec<Award>),
    Cancelled,
    /// Every table of the cancelled stages has ended.
    AbandonedEnded,
    SeasonBegan,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum MemberFact {
    Came(Moment),
    Renamed { name: Name, is_fixed: bool },
    Role(Role),
    Membership(Membership),
    Recovery(Option<RecoveryCode>),
    GivenTo(PlayerId),
    SitsOut(bool),
    AlwaysSitsOut,
    Seeded(PlayerSeed),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TournamentFact {
    /// Takes the place of the deals of the stages that are yet to open.
    Committed(Vec<(ServerSeed, String)>),
    BotAdded(Bot),
    BotRemoved,
    Entered(Vec<Who>),
    /// The decision, which is stored before any of its tables is.
    StageDecided(Stage),
    StageOpened,
    /// For the table at this place in the stage.
    Result(usize, Vec<SeatResult>),
    StageEnding,
    StageRanked(Vec<(EntrantNumber, Placing)>),
    Paused(bool),
}

impl ClubState {
    /// It decides nothing, so a later change of rules cannot change a result. `seq` is yet to rise for this step.
    pub(super) fn apply(&mut self, fact: Fact) {
        let seq = self.seq + 1;
        match fact {
            Fact::Named(name) => self.name = name,
            Fact::Locked(is_locked) => self.is_locked = is_locked,
            Fact::Closed(is_closed) => self.is_closed = is_closed,
            Fact::Restored(id, at) => {
                (self.restore, self.restored_at) = (Some(id), Some(at));
                // A code in the backup may since have been used.
                self.members.iter_mut().for_each(|member| (member.seed, member.recovery) = (None, None));
            }
            Fact::Joined(member) => self.members.add(*member),
            Fact::Member(number, fact) => self.change_member(number, fact, seq),
            Fact::Listed(table) => {
                self.tables.push(table);
                self.has_played = true;
            }
            Fact::Unlisted(code) => {
                self.tables.retain(|table| table.code != code);
                self.members.iter_mut().for_each(|member| _ = member.call.take_if(|call| call.table == code));
            }
            Fact::Called(call, members) => {
                members.into_iter().for_each(|it| self.members.get_mut(it).call = Some(call))
            }
            Fact::Planned(tournament) => {
                self.tournament = Some(*tournament);
                // They were given before this tournament's commits.
                self.members.iter_mut().for_each(|member| member.seed = None);
            }
            Fact::Tournament(fact) => {
                if let TournamentFact::StageDecided(_) = fact {
                    self.has_played = true;
                    self.members.iter_mut().for_each(|member| member.call = None);
                }
                self.tournament.as_mut().expect("there is a tournament").apply(fact, seq);
            }
            Fact::Finished(finish, awards) => {
                self.tournaments_held = finish.tournament;
                self.season.add(finish, &awards);
                awards.iter().for_each(|award| self.members.get_mut(award.member).has_results = true);
                self.end_tournament(Phase::Finished);
            }
            Fact::Cancelled => self.end_tournament(Phase::Cancelled),
            Fact::AbandonedEnded => self.abandoned.clear(),
            Fact::SeasonBegan => self.season = Season::new(self.season.number + 1),
        }
    }

    fn change_member(&mut self, number: MemberNumber, fact: MemberFact, seq: u64) {
        let member = self.members.get_mut(number);
        match fact {
            MemberFact::Came(moment) => member.came_at = moment,
            MemberFact::Role(role) => member.role = role,
            MemberFact::Recovery(code) => member.recovery = code,
            MemberFact::SitsOut(sits_out) => (member.sits_out, member.always_sits_out) = (sits_out, false),
            MemberFact::AlwaysSitsOut => (member.sits_out, member.always_sits_out) = (true, true),
            MemberFact::Seeded(seed) => member.seed = Some(seed),
            MemberFact::Membership(membership) => {
                (member.membership, member.changed_at) = (membership, seq);
                if let Some(tournament) = self.tournament.as_mut().filter(|it| it.is_under_way())
                    && let Some(entrant) = tournament.entrant_of(number)
                {
                    tournament.entrants[entrant as usize].is_disqualified = member.is_barred();
                }
            }
            MemberFact::Renamed { name, is_fixed } => {
                (member.has_fixed_name, member.changed_at) = (is_fixed, seq);
                self.members.rename(number, name);
            }
            MemberFact::GivenTo(player) => {
                member.changed_at = seq;
                self.members.give_to(number, player);
            }
        }
    }

    fn end_tournament(&mut self, how: Phase) {
        let tournament = self.tournament.as_mut().expect("there is a tournament");
        tournament.is_paused = false;
        match std::mem::replace(&mut tournament.phase, how) {
            Phase::Playing(stage) => self.abandoned.extend(stage.tables.iter().map(|table| table.code)),
            Phase::Open => self.tournament = None,
            _ => {}
        }
        self.members
            .iter_mut()
            .for_each(|member| (member.sits_out, member.seed) = (member.always_sits_out, None));
    }
}

impl Tournament {
    fn apply(&mut self, fact: TournamentFact, seq: u64) {
        match (fact, &mut self.phase) {
            (TournamentFact::Committed(deals), _) => drop(self.deals.splice(self.stage as usize.., deals)),
            (TournamentFact::BotAdded(bot), _) => self.bots.push(bot),
            (TournamentFact::BotRemoved, _) => drop(self.bots.pop()),
            (TournamentFact::Paused(is_paused), _) => self.is_paused = is_paused,
            (TournamentFact::Entered(all), _) => {
                self.entrants.extend(all.into_iter().map(|who| Entrant {
                    who,
                    placings: Vec::new(),
                    is_disqualified: false,
                }));
                self.index();
            }
            (TournamentFact::StageDecided(stage), _) => {
                (self.phase, self.stage) = (Phase::Playing(stage), self.stage + 1);
                self.index();
            }
            (TournamentFact::StageOpened, Phase::Playing(stage)) => stage.open_from = Some(seq),
            (TournamentFact::Result(at, seats), Phase::Playing(stage)) => {
                stage.tables[at].result = Some(seats)
            }
            (TournamentFact::StageEnding, Phase::Playing(stage)) => stage.is_ending = true,
            (TournamentFact::StageRanked(placings), Phase::Playing(_)) => {
                placings
                    .into_iter()
                    .for_each(|(entrant, placing)| self.entrants[entrant as usize].placings.push(placing));
                self.phase = Phase::Break;
            }
            _ => unreachable!("a stage's facts are recorded while it is in play"),
        }
    }
}
