//! A club in words. Its frames come often and each has everything, so only a look is told whole.

mod lists;
mod members;
mod news;
mod picture;
mod rankings;
mod tournament;

use cardroom_protocol::{ClubCommand, ClubFrame, Event, Name, Role, Update, YourStatus};
pub(super) use lists::{chat, left, programmes, recent_chat, your_clubs};
pub(super) use rankings::results;

/// What has been said about the club that the reader is in.
#[derive(Default)]
pub(super) struct Following {
    /// The latest first page.
    last: Option<Box<ClubFrame>>,
    /// The command whose answer is awaited.
    asked: Option<ClubCommand>,
    told: Told,
}

/// What the reader was last told, where that is not what the last frame had.
#[derive(Default)]
struct Told {
    present: u32,
    tables_left: u32,
    live_rank: Option<u32>,
    name: Option<Name>,
}

impl Following {
    pub(super) fn note_asked(&mut self, command: &ClubCommand) {
        self.asked = Some(command.clone());
    }

    pub(super) fn narrate(&mut self, frame: ClubFrame, is_answer: bool) -> Vec<String> {
        let asked = self.asked.take_if(|_| is_answer);
        if frame.view.after > 0 {
            return picture::further_page(&frame);
        }
        let is_same = |last: &ClubFrame| {
            (last.view.club, last.you.member.player) == (frame.view.club, frame.you.member.player)
        };
        let lines = match (self.last.as_deref().filter(|last| is_same(last)), asked) {
            (None, _) | (_, Some(ClubCommand::JoinClub { .. })) => {
                self.told = Told::of(&frame);
                picture::arrival(&frame)
            }
            (_, Some(ClubCommand::Club { .. })) => {
                self.told = Told::of(&frame);
                picture::whole(&frame)
            }
            (Some(last), None) => news::since(last, &frame, &mut self.told),
            (Some(last), Some(command)) => news::answer(&command, last, &frame, &mut self.told),
        };
        self.last = Some(Box::new(frame));
        lines
    }

    /// For someone who has come to another table while they have a stage to play.
    pub(super) fn way_back(&self, update: &Update) -> Option<String> {
        let you = &self.last.as_ref()?.you;
        let table = you.table.filter(|&own| you.status == YourStatus::Playing && own != update.table)?;
        update
            .about
            .is_some()
            .then(|| format!("Your own table plays on without you. To go back: join {table}"))
    }

    /// The reader has renamed themselves, so it is no news if the club follows.
    pub(super) fn note_name(&mut self, name: &Name) {
        self.told.name = Some(name.clone());
    }

    /// A change of rank waits for the reader's next deal, so that it interrupts no hand.
    pub(super) fn rank_at_deal(&mut self, update: &Update) -> Option<String> {
        let frame = self.last.as_ref().filter(|last| last.you.table == Some(update.table))?;
        let (tournament, rank) = (frame.view.tournament.as_ref()?, frame.you.ranking.as_ref()?.live_rank?);
        let is_dealt = update.events.iter().any(|event| matches!(event, Event::Deal { round: 2.. }));
        (is_dealt
            && update.view.table().tournament.is_some()
            && self.told.live_rank.replace(rank) != Some(rank))
        .then(|| format!("In the tournament you are now {}.", rankings::place(rank, tournament.entrants)))
    }
}

impl Told {
    fn of(frame: &ClubFrame) -> Self {
        let tables_left = frame.view.tournament.as_ref().map_or(0, |it| it.tables_left);
        Self { present: frame.view.present_count, tables_left, live_rank: None, name: None }
    }
}

fn is_organiser(frame: &ClubFrame) -> bool {
    frame.you.member.role > Role::Member
}
