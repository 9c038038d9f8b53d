//! Games that are played as matches: when one starts, and rematches.

use cardroom_protocol::{Action, Event, PlayerId, Refusal, SeatNumber, Stage, You};

use super::facts::Fact;
use super::{Game, Room, Step, hosting};

/// The host starts without waiting for the seats to fill, or for everyone to want a rematch.
pub(super) fn start(step: &mut Step, game: &mut dyn Game, host: PlayerId) -> Result<(), Refusal> {
    hosting::require_host(step.room(), host, "start a match")?;
    if let Some(why) = obstacle(step.room(), game) {
        return Err(Refusal::not_allowed(why));
    }
    begin(step, game);
    Ok(())
}

fn obstacle(room: &Room, game: &dyn Game) -> Option<&'static str> {
    Some(match game.format().match_of_at_least {
        None => "This game has no match to start: a round begins when you bet.",
        _ if room.is_in_match() => "The match has already started.",
        _ if room.present() == 0 => "A match needs a person who is seated and connected.",
        Some(fewest) if room.seats.len() < fewest => {
            "A match needs another player. Invite someone, or add a bot."
        }
        Some(_) => return None,
    })
}

pub(super) fn ask_for_rematch(step: &mut Step, seat: SeatNumber) -> Result<(), Refusal> {
    match step.room().stage {
        Some(Stage::Over) if step.room().seat(seat).wish.is_some() => {
            Err(Refusal::not_allowed("You are down for a rematch. It starts when the others ask too."))
        }
        Some(Stage::Over) => {
            step.record(Fact::Ready(seat));
            step.tell(Event::Rematch { seat });
            Ok(())
        }
        _ => Err(Refusal::not_allowed("You can ask for a rematch once a match is over.")),
    }
}

/// Starts the match once the seats are full, or the rematch once all who are waited for want one.
pub(super) fn start_if_due(step: &mut Step, game: &mut dyn Game) {
    let (room, Some(fewest)) = (step.room(), game.format().match_of_at_least) else { return };
    if room.stage == Some(Stage::Over) {
        let is_agreed = room.rematches_asked() > 0
            && room.people().all(|seat| seat.wants_rematch() || !seat.is_waited_for(step.now));
        if room.roll.has_only_newcomers() || (is_agreed && room.seats.len() < room.match_size) {
            step.record(Fact::Reopened);
            step.tell(Event::Reopened {});
        } else if is_agreed && room.seats.values().filter(|seat| seat.wants_rematch()).count() >= fewest {
            begin(step, game);
        }
    }
    let room = step.room();
    if room.stage == Some(Stage::Waiting) && room.free_seats(game.table_rules()) == 0 && room.present() > 0 {
        begin(step, game);
    }
}

fn begin(step: &mut Step, game: &mut dyn Game) {
    step.record(Fact::MatchBegan);
    step.tell(Event::MatchBegan {});
    if let Some(banking) = game.banking() {
        let unequal = step.room().seats().filter(|(_, seat)| seat.account.bank != banking.bank);
        for seat in unequal.map(|(number, _)| number).collect::<Vec<_>>() {
            step.record(Fact::Restarted(seat, banking.bank));
            step.tell(Event::Restarted { seat, bank: banking.bank });
        }
    }
    game.begin_match(step);
}

pub(super) fn offer(room: &Room, game: &dyn Game, you: &mut You) {
    you.may_start = you.host && obstacle(room, game).is_none();
    if room.stage == Some(Stage::Over) && you.seat.is_some_and(|seat| room.seat(seat).wish.is_none()) {
        you.actions.push(Action::Again);
    }
}
