//! What can be seen of an arena. `search` gives digits only with a rank, which comes when the match is over.

use cardroom_protocol::arena::{ArenaSeat, ArenaView, Board, Phase, Placing, Search};
use cardroom_protocol::{Action, SeatNumber, You};

use super::hunt::{Finisher, Hunt, Searcher, Try};
use super::state::Arena;
use crate::table::Room;

/// A larger table shows only its leaders.
const SHOWN_WHOLE: usize = 100;
const LEADERS: usize = 10;
/// Turns times seats. It keeps the largest frame under 64 KiB.
const CLUES_A_FRAME: usize = 1200;
const PLACES_A_PAGE: usize = 50;

pub(super) fn public(game: &Arena, room: &Room) -> ArenaView {
    let (hunt, shown) = (game.on_show(room), shown_seats(game, room));
    let over = hunt.filter(|hunt| hunt.is_over());
    let turn = hunt.map_or(0, |hunt| hunt.turn);
    let first_turn = first_turn(turn, shown.len());
    let winner = over.and_then(Hunt::winner).filter(|winner| !room.has_successor(winner.seat, winner.player));
    ArenaView::builder()
        .table(room.view())
        .phase(hunt.map_or(Phase::Waiting, |hunt| if hunt.is_over() { Phase::Over } else { Phase::Playing }))
        .turn(turn)
        .turn_limit(game.rules.turn_limit)
        .players(room.seats().len() as u32)
        .free_seats(room.free_seats(&game.rules.table))
        .found(hunt.map_or(0, |hunt| hunt.found))
        .to_guess(hunt.map_or(0, |hunt| hunt.to_guess().len() as u32))
        .first_turn(first_turn)
        .leaders(game.live().into_iter().flat_map(|hunt| hunt.leaders_first().take(shown.len())).collect())
        .rematches(room.rematches_asked() as u32)
        .seats(shown.into_iter().map(|number| seat(game, room, number, first_turn)).collect())
        .secret(over.map(|hunt| hunt.secret))
        .winners(winner.map(|winner| winner.seat).into_iter().collect())
        .ranking(over.into_iter().flat_map(|hunt| ranking(hunt, 0, first_turn).take(LEADERS)).collect())
        .build()
}

fn first_turn(turn: u32, seats: usize) -> u32 {
    turn.saturating_sub((CLUES_A_FRAME / seats.max(1)) as u32) + 1
}

fn shown_seats(game: &Arena, room: &Room) -> Vec<SeatNumber> {
    let in_order = room.seats().map(|(number, _)| number);
    let mut shown: Vec<_> = match game.on_show(room) {
        _ if in_order.len() <= SHOWN_WHOLE => return in_order.collect(),
        None => in_order.take(LEADERS).collect(),
        Some(hunt) if hunt.is_over() => {
            hunt.ranking.iter().take(LEADERS).map(|finisher| finisher.seat).collect()
        }
        Some(hunt) => hunt.leaders_first().take(LEADERS).collect(),
    };
    shown.retain(|&seat| room.occupant(seat).is_some());
    shown.sort_unstable();
    shown
}

fn seat(game: &Arena, room: &Room, number: SeatNumber, first_turn: u32) -> ArenaSeat {
    let search = game.part_of(room, number).map(|searcher| search(searcher, first_turn));
    ArenaSeat::builder().sitter(room.seat_view(number)).search(search.unwrap_or_default()).build()
}

fn search(searcher: &Searcher, first_turn: u32) -> Search {
    let turns = searcher.turns.iter().skip(first_turn as usize - 1);
    let revealed = turns.clone().filter(|_| searcher.rank.is_some());
    Search {
        clues: turns.map(|turn| turn.map(|Try(_, bulls, cows)| [bulls, cows])).collect(),
        digits: revealed.map(|turn| turn.map(|Try(digits, ..)| digits)).collect(),
        guesses: searcher.guesses().count() as u32,
        found: searcher.has_found(),
        time_ms: searcher.time_ms,
        rank: searcher.rank,
    }
}

fn ranking(hunt: &Hunt, after: usize, first_turn: u32) -> impl Iterator<Item = Placing> {
    let place = move |finisher: &Finisher| placing(finisher, &hunt.searchers[&finisher.seat], first_turn);
    hunt.ranking.iter().skip(after).map(place)
}

pub(super) fn placing(finisher: &Finisher, searcher: &Searcher, first_turn: u32) -> Placing {
    let Finisher { seat, player, ref name, .. } = *finisher;
    Placing { seat, player, name: name.clone(), search: search(searcher, first_turn) }
}

pub(super) fn offer(game: &Arena, room: &Room, number: SeatNumber, you: &mut You) {
    you.guesses = Some(game.part_of(room, number).into_iter().flat_map(Searcher::guesses).collect());
    if game.live().is_some_and(|hunt| hunt.may_guess(number)) {
        you.actions.push(Action::Guess);
    }
    if room.seats().len() > SHOWN_WHOLE && !shown_seats(game, room).contains(&number) {
        you.own = Some(Box::new(seat(game, room, number, 1)));
    }
}

pub(super) fn board(game: &Arena, room: &Room, after: u32) -> Board {
    let hunt = game.on_show(room);
    let page = PLACES_A_PAGE.min(CLUES_A_FRAME / hunt.map_or(1, |hunt| hunt.turn as usize));
    let seated = |number| {
        let ArenaSeat { sitter, search, .. } = seat(game, room, number, 1);
        Placing { seat: number, player: sitter.player, name: sitter.name, search }
    };
    let mut places: Vec<_> = match hunt {
        None => room.seats().skip(after as usize).take(page + 1).map(|(number, _)| seated(number)).collect(),
        Some(hunt) if hunt.is_over() => ranking(hunt, after as usize, 1).take(page + 1).collect(),
        Some(hunt) => hunt.leaders_first().skip(after as usize).take(page + 1).map(seated).collect(),
    };
    let next = (places.len() > page).then(|| after + page as u32);
    places.truncate(page);
    Board::builder().table(room.code()).seq(room.seq()).after(after).places(places).next(next).build()
}
