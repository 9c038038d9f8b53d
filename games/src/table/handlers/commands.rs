//! Sends a player's command to whatever handles it: the table's own parts, or the game.

use cardroom_protocol::{Code, Command, Event, Landing, PlayerId, PlayerSeed, Refusal, SeatNumber, Style};

use super::playing_style::PlayingStyle;
use super::{
    Result, autopilot, banking, bots, count_tests, fixed_length, hosting, kicks, matches, refuse, seating,
};
use crate::Entropy;
use crate::table::{Fact, Game, Step, TestChange};

pub(crate) fn handle(
    step: &mut Step,
    game: &mut dyn Game,
    player: PlayerId,
    prompt: Option<u64>,
    command: Command,
    entropy: Entropy,
) -> Result {
    match command {
        Command::Lock { locked } => return hosting::lock(step, player, locked),
        Command::NameTable { name } => return hosting::name_table(step, game, player, name.as_deref()),
        Command::Kick { player: target } => return kicks::kick(step, game, player, &target),
        Command::Unkick { player: target } => return kicks::unkick(step, player, &target),
        Command::AddBot { style, system, indices, ramp } => {
            return bots::add(
                step,
                game,
                player,
                PlayingStyle::of(style, Style::Basic, system, indices, ramp)?,
                entropy,
            );
        }
        Command::Start {} => return matches::start(step, game, player),
        Command::End {} => return matches::end(step, game, player),
        Command::RemoveBot {} => return bots::remove_latest(step, game, player),
        _ => {}
    }
    let table = step.table();
    let Some(seat) = table.seat_of(player) else {
        return refuse(format!("You are watching. To play, join {}.", table.code));
    };
    // An autopilot raises the prompt faster than its owner can follow, and must still stop when told.
    if let Command::Autopilot { until: None, .. } = command {
        autopilot::stop(step, seat, Landing::Asked);
        return Ok(());
    }
    if prompt.is_some_and(|prompt| prompt != table.seat(seat).account.prompt) {
        let why = "The table has moved on since that prompt, so nothing was done.";
        return Err(Refusal::new(Code::Stale, why));
    }
    match command {
        Command::Seed { seed } => return give_seed(step, seat, seed),
        Command::SitOut {} => {
            seating::sit_out(step, game, seat);
            return Ok(());
        }
        Command::Autopilot { style, until: Some(until), paced, system, indices, ramp } => {
            let style = PlayingStyle::of(style, Style::Perfect, system, indices, ramp)?;
            autopilot::engage(step, game, seat, style, until, paced)?;
            count_tests::change(step, game, player, TestChange::End);
        }
        Command::TopUp { amount } => banking::top_up(step, game, seat, amount)?,
        Command::Again {} if table.stage.is_some() => matches::ask_for_rematch(step, seat)?,
        Command::Again {} => banking::start_again(step, game, seat)?,
        mut command => {
            fixed_length::require_part(table, seat)?;
            game.act(step, seat, &command)?;
            if let Some(seed) = command.seed_mut().and_then(Option::take)
                && step.table().duplicate().is_none()
            {
                step.record(Fact::Seeded(seat, seed));
            }
        }
    }
    step.note_move(seat);
    Ok(())
}

fn give_seed(step: &mut Step, seat: SeatNumber, seed: PlayerSeed) -> Result {
    if step.table().duplicate().is_some() {
        return refuse(
            "A duplicate stage takes its seeds before it opens. Give yours to the club, with enter.",
        );
    }
    // Given any sooner, the server could choose its own seed to suit it.
    if step.table().is_in_round() {
        return refuse("Give your seed once this round ends and the next one's commit is shown.");
    }
    step.record(Fact::Seeded(seat, seed));
    step.tell(Event::Seeded { seat });
    Ok(())
}
