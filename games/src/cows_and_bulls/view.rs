//! What can be seen of an arena. `search` gives digits only with a rank, which comes when the match is over.

use cardroom_protocol::cows_and_bulls::{ArenaSeat, ArenaView, ArenaYou, Board, Phase, Placing, Search};
use cardroom_protocol::{Action, GameYou, SeatNumber, View, You};

use super::{Arena, Finisher, Match, Searcher, Try};
use crate::table::{TableState, Views};

/// A larger table shows only its leaders.
const SHOWN_WHOLE: usize = 100;
const LEADERS: usize = 10;
/// Turns times seats. It keeps the largest frame under 64 KiB.
const CLUES_A_FRAME: usize = 1200;
const PLACES_A_PAGE: usize = 50;

impl Views for Arena {
    fn view(&self, table: &TableState) -> View {
        let (current, shown) = (self.on_show(table), shown_seats(self, table));
        let over = current.filter(|current| current.is_over());
        let turn = current.map_or(0, |current| current.turn);
        let first_turn = first_turn(turn, shown.len());
        let winner =
            over.and_then(Match::winner).filter(|winner| !table.has_successor(winner.seat, winner.player));
        let leaders = self.live().into_iter().flat_map(Match::leaders_first).take(shown.len());
        let ranking = over.into_iter().flat_map(|current| ranking(current, 0, first_turn)).take(LEADERS);
        View::CowsAndBulls(ArenaView {
            table: table.view(),
            phase: if over.is_some() {
                Phase::Over
            } else {
                current.map_or(Phase::Waiting, |_| Phase::Playing)
            },
            turn,
            turn_limit: self.rules.turn_limit,
            players: table.seats().len() as u32,
            free_seats: table.free_seats(&self.rules.table),
            found: current.map_or(0, |current| current.found),
            to_guess: current.map_or(0, |current| current.to_guess().len() as u32),
            first_turn,
            leaders: leaders.collect(),
            rematches: table.rematches_asked() as u32,
            seats: shown.into_iter().map(|number| seat(self, table, number, first_turn)).collect(),
            secret: over.map(|current| current.secret),
            winners: winner.map(|winner| winner.seat).into_iter().collect(),
            ranking: ranking.collect(),
        })
    }

    fn offer(&self, table: &TableState, number: SeatNumber, you: &mut You) {
        let guesses = Some(self.part_of(table, number).into_iter().flat_map(Searcher::guesses).collect());
        if self.live().is_some_and(|current| current.may_guess(number)) {
            you.actions.push(Action::Guess);
        }
        let is_left_out = table.seats().len() > SHOWN_WHOLE && !shown_seats(self, table).contains(&number);
        let own = is_left_out.then(|| Box::new(seat(self, table, number, 1)));
        you.game = GameYou::CowsAndBulls(ArenaYou { guesses, own });
    }
}

fn first_turn(turn: u32, seats: usize) -> u32 {
    turn.saturating_sub((CLUES_A_FRAME / seats.max(1)) as u32) + 1
}

fn shown_seats(game: &Arena, table: &TableState) -> Vec<SeatNumber> {
    let in_order = table.seats().map(|(number, _)| number);
    let mut shown: Vec<_> = match game.on_show(table) {
        _ if in_order.len() <= SHOWN_WHOLE => return in_order.collect(),
        None => in_order.take(LEADERS).collect(),
        Some(current) if current.is_over() => {
            current.ranking.iter().take(LEADERS).map(|finisher| finisher.seat).collect()
        }
        Some(current) => current.leaders_first().take(LEADERS).collect(),
    };
    shown.retain(|&seat| table.occupant(seat).is_some());
    shown.sort_unstable();
    shown
}

fn seat(game: &Arena, table: &TableState, number: SeatNumber, first_turn: u32) -> ArenaSeat {
    let search = game.part_of(table, number).map(|searcher| search(searcher, first_turn));
    ArenaSeat { sitter: table.seat_view(number), search: search.unwrap_or_default() }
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

fn ranking(current: &Match, after: usize, first_turn: u32) -> impl Iterator<Item = Placing> {
    let place = move |finisher: &Finisher| placing(finisher, &current.searchers[&finisher.seat], first_turn);
    current.ranking.iter().skip(after).map(place)
}

pub(super) fn placing(finisher: &Finisher, searcher: &Searcher, first_turn: u32) -> Placing {
    let Finisher { seat, player, ref name, .. } = *finisher;
    Placing { seat, player, name: name.clone(), search: search(searcher, first_turn) }
}

pub(super) fn board(game: &Arena, table: &TableState, after: u32) -> Board {
    let current = game.on_show(table);
    let page = PLACES_A_PAGE.min(CLUES_A_FRAME / current.map_or(1, |current| current.turn as usize));
    let seated = |number| {
        let ArenaSeat { sitter, search, .. } = seat(game, table, number, 1);
        Placing { seat: number, player: sitter.player, name: sitter.name, search }
    };
    let mut places: Vec<_> = match current {
        None => table.seats().skip(after as usize).take(page + 1).map(|(number, _)| seated(number)).collect(),
        Some(current) if current.is_over() => ranking(current, after as usize, 1).take(page + 1).collect(),
        Some(current) => current.leaders_first().skip(after as usize).take(page + 1).map(seated).collect(),
    };
    let next = (places.len() > page).then(|| after + page as u32);
    places.truncate(page);
    Board { table: table.code, seq: table.seq, after, places, next }
}
