//! Updates from a table: what just happened, and then what the reader can do about it.

use cardroom_protocol::{
    About, Chips, Departure, Event, Landing, Person, SeatView, Stoppage, TableCode, TestStage, Until, Update,
    View,
};

use super::Names;
use super::games::text_of;
use super::notices::Notices;

/// What has been said about the table that the reader is at.
#[derive(Default)]
pub(super) struct Following {
    /// None away from any table.
    table: Option<TableCode>,
    names: Names,
    notices: Notices,
    /// The round whose betting was last announced.
    opened_round: Option<u64>,
    /// The last prompt, its number, and whether a clock was running on it.
    prompted: Option<(String, u64, bool)>,
    seq: u64,
    is_in_tournament: bool,
    test: Option<TestStage>,
    /// It is a tournament's, and has finished.
    pub is_finished_stage: bool,
}

pub(super) fn narrate(known: &mut Following, update: Update) -> Vec<String> {
    let takes_seat = known.names.reader.is_none() && update.you.seat.is_some();
    let arrives = known.table != Some(update.table) || takes_seat;
    if arrives {
        *known = Following { table: Some(update.table), ..Following::default() };
    }
    // Those who left in this step keep their names until its events are told.
    known.names.reader = update.you.seat.or(known.names.reader);
    for seat in update.view.seats() {
        known.names.by_seat.entry(seat.seat).or_insert_with(|| seat.name.clone());
    }

    let mut lines = Vec::new();
    let shows_all = update.about.is_some() || update.skipped;
    match &update.about {
        Some(about) if arrives => lines.extend(arrival(&update, about)),
        _ if update.skipped => lines.push("You fell behind, so some moves are not shown.".into()),
        _ => {}
    }
    if !shows_all {
        lines.extend(update.you.reason.as_ref().map(|reason| format!("Autopilot: {reason}")));
        lines.extend(events(&update, &mut known.names));
    }
    lines.extend(known.notices.news(&update));
    let test_before = std::mem::replace(&mut known.test, update.you.test);
    lines.extend(test_news(test_before, known.test));
    let by_seat = update.view.seats().into_iter().map(|seat| (seat.seat, seat.name.clone())).collect();
    known.names = Names { reader: update.you.seat, by_seat };

    let game = text_of(&update.view);
    if shows_all {
        lines.extend(game.picture(&update.you, &known.names, arrives));
        (known.opened_round, known.prompted) = (None, None);
    }
    // A match that was ended between rounds has announced the round that the next one starts with.
    if update.view.table().rounds_left == Some(0) {
        known.opened_round = None;
    }
    if let Some(opening) = game.opening(&update.you)
        && known.opened_round.replace(update.view.table().round) != Some(update.view.table().round)
    {
        lines.push(opening);
    }
    let (prompt, number, time_left_ms) = if own_seat(&update).is_some_and(|seat| seat.autopilot.is_some()) {
        ("The autopilot is playing for you. To take over: stop".into(), 0, None)
    } else {
        let number = if update.you.actions.is_empty() { 0 } else { update.you.prompt };
        (game.prompt(&update.you, &known.names), number, update.time_left_ms)
    };
    let stage = update.view.table().tournament;
    (known.is_in_tournament, known.is_finished_stage) = (stage.is_some(), stage.is_some() && game.is_over());
    // A club's orders to its table are stored, and answer no command of the reader's.
    // Nor does the start or end of a test, or of its quiz.
    let is_unasked = known.is_finished_stage || test_before.or(known.test).is_some();
    let is_ordered = std::mem::replace(&mut known.seq, update.seq) != update.seq && is_unasked;
    let before = known.prompted.replace((prompt.clone(), number, time_left_ms.is_some()));
    if before != known.prompted {
        let clock = time_left_ms.map(|left| format!(" [{} s]", left.div_ceil(1000)));
        let pause = stage.filter(|it| it.paused && !game.is_over()).map(|_| " [paused]".into());
        lines.push(prompt + &pause.or(clock).unwrap_or_default());
    } else if lines.is_empty() && update.events.is_empty() && !is_ordered {
        // Every command gets at least a line, even one that changed nothing.
        lines.push(prompt);
    }
    lines
}

fn test_news(before: Option<TestStage>, now: Option<TestStage>) -> Option<String> {
    match (before, now?) {
        (None, TestStage::AwaitingShuffle) => {
            Some("You have not counted this shoe from its start, so quizzes begin after the shuffle.".into())
        }
        (Some(TestStage::AwaitingShuffle), TestStage::UnderWay) => {
            Some("Start counting: quizzes begin with this shoe.".into())
        }
        _ => None,
    }
}

pub(super) fn new_watchers(known: &mut Following, watchers: Vec<Person>) -> Vec<String> {
    known.table.and_then(|_| known.notices.new_watchers(watchers, 0)).into_iter().collect()
}

pub(super) fn left(known: &Following, table: TableCode, why: Departure, bank: Option<Chips>) -> String {
    match (why, known.is_in_tournament, bank) {
        (Departure::Kicked, true, _) => format!("You are removed from {table}."),
        (Departure::Kicked, ..) => format!("You are removed from {table}. Type tables to find another."),
        (Departure::Closed, ..) => format!("The operator has closed {table}. Type tables to find another."),
        (_, true, _) if known.names.reader.is_some() && !known.is_finished_stage => {
            format!("You leave {table}. Your seat plays on, and to take it back: join {table}")
        }
        (_, false, Some(bank)) => format!("You leave {table}. Your bank of {bank} waits for you there."),
        _ => format!("You leave {table}."),
    }
}

fn own_seat(update: &Update) -> Option<SeatView> {
    let listed = update.view.seats().into_iter().find(|seat| Some(seat.seat) == update.you.seat);
    listed.cloned().or_else(|| text_of(&update.view).unlisted_seat(&update.you))
}

fn arrival(update: &Update, about: &About) -> Vec<String> {
    let name = update.view.table().name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
    let privacy = if about.private { ", private" } else { "" };
    let stage = update.view.table().tournament;
    let note = stage
        .map_or(privacy.into(), |it| format!(", table {} in stage {} of {}", it.number, it.stage, it.stages));
    let table = format!("{}{name} ({}{note})", update.table, about.preset);
    let mut lines = vec![match own_seat(update) {
        Some(seat) => format!("You sit at {table} as {}. Type rules to see how it plays.", seat.name),
        None => format!("You are watching {table}."),
    }];
    if stage.is_some() {
        return lines;
    }
    lines.extend(way_to_a_new_game(update, about));
    let offer = if about.rules.table().seats > 1 { "Invite friends" } else { "Friends can watch" };
    lines.extend((!about.invite.is_empty()).then(|| format!("{offer}: {}", about.invite)));
    if let Some(drill) = update.view.table().drill {
        lines.push(format!("This table is a drill: it deals only {}.", drill.deals()));
    } else if update.view.table().stacked {
        lines.push("This table is stacked: its creator chose what comes first.".into());
    }
    lines
}

/// For someone who arrives at a game of their own that had already begun.
fn way_to_a_new_game(update: &Update, about: &About) -> Option<String> {
    let has_just_sat = update.events.iter().any(|event| matches!(event, Event::Joined { .. }));
    let table = update.view.table();
    let is_in_match = text_of(&update.view).is_in_match().map(|is_on| is_on && !has_just_sat);
    let had_begun = is_in_match.unwrap_or(about.rules.table().seats == 1 && table.round > 0);
    (had_begun && update.you.seat.is_some() && !table.stacked)
        .then(|| format!("You carry on where you left off. For a new game: play {} new", about.preset))
}

fn events(update: &Update, names: &mut Names) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = update.events.as_slice();
    while let [event, ..] = rest {
        if let Event::Joined { seat, name } | Event::Renamed { seat, name, .. } = event {
            names.by_seat.insert(*seat, name.clone());
        }
        let (told, used) = match table_event(event, &update.view, names) {
            _ if goes_untold(event, update) => (Vec::new(), 1),
            Some(line) => (vec![line], 1),
            None => text_of(&update.view).tell(rest, &update.you, names),
        };
        lines.extend(told);
        if matches!(*event, Event::SatOut { seat } if names.is_reader(seat))
            && update.view.table().rounds.is_some()
        {
            let table = update.table;
            lines.push(format!(
                "A match goes on betting the least for you. To play again, bet, or type join {table}"
            ));
        }
        rest = &rest[used..];
    }
    lines
}

/// At a tournament's table: entrants coming to it or going on from it, and the shuffle of every duplicate round.
fn goes_untold(event: &Event, update: &Update) -> bool {
    update.view.table().tournament.is_some_and(|stage| match event {
        Event::Away { .. } | Event::Back { .. } | Event::SatOut { .. } => {
            text_of(&update.view).is_in_match() != Some(true) || update.events.contains(&Event::MatchBegan {})
        }
        Event::Shuffled { .. } => stage.duplicate,
        _ => false,
    })
}

fn table_event(event: &Event, view: &View, names: &Names) -> Option<String> {
    Some(match *event {
        Event::Joined { seat, .. } => names.does(seat, "sit down."),
        Event::Leaving { seat, .. } => names.does(seat, text_of(view).leaving()),
        Event::Left { seat, why, .. } => {
            let phrase = match why {
                Departure::Left => "leave.",
                Departure::Kicked => "are removed by the host.",
                Departure::Idle => "lose the seat after ten idle minutes. The bank is kept.",
                Departure::Absent => "are away, so the rematch is for the others.",
                Departure::GaveWay => "leave, to keep a seat free.",
                Departure::Closed => return None,
            };
            names.does(seat, phrase)
        }
        Event::AutopilotOn { seat, autopilot } => {
            let until = if autopilot.until == Until::Shuffle { "the shuffle" } else { "stopped" };
            names.does(seat, &format!("hand over to the {} autopilot, until {until}.", autopilot.style))
        }
        Event::AutopilotOff { seat, why } => {
            let why = match why {
                Landing::Asked | Landing::Disconnected => "",
                Landing::Shuffled => " at the shuffle",
                Landing::OutOfChips => " for want of chips",
            };
            format!("{} autopilot stops{why}.", names.whose(seat))
        }
        Event::Away { seat } => names.does(seat, "are away."),
        Event::Back { seat } => names.does(seat, "are back."),
        Event::Renamed { ref from, ref name, .. } => format!("{from} is now called {name}."),
        Event::SatOut { seat } => names.does(seat, "sit out."),
        Event::TimedOut { seat } => names.does(seat, "run out of time."),
        Event::ToppedUp { seat, amount } => names.does(seat, &format!("top up by {amount}.")),
        Event::Restarted { seat, bank } => names.does(seat, &format!("start again with {bank}.")),
        Event::Locked { locked: true } => "The table is locked.".into(),
        Event::Locked { locked: false } => "The table is open to newcomers.".into(),
        Event::TableNamed { name: Some(ref name) } => format!("The host names the table \"{name}\"."),
        Event::TableNamed { name: None } => "The host removes the table's name.".into(),
        Event::Seeded { seat } => names.does(seat, "give a seed for the next round."),
        Event::Out { seat } => names.does(seat, "are out of the match."),
        Event::MatchBegan {} => "The match begins.".into(),
        Event::MatchStopped { why: Stoppage::Host } if view.table().tournament.is_some() => {
            "An organiser ends the match early.".into()
        }
        Event::MatchStopped { why: Stoppage::Host } => "The host ends the match.".into(),
        Event::MatchStopped { .. } => "The match ends: those who had still to play are gone.".into(),
        Event::Unkicked { .. } => "The host lets a kicked player come back.".into(),
        Event::Rematch { seat } => names.does(seat, "ask for a rematch."),
        Event::Reopened {} => "The table is open for a new match.".into(),
        Event::Bet { seat, amount } => names.does(seat, &format!("bet {amount}.")),
        Event::BetReturned { seat, amount } => format!("{} bet of {amount} is returned.", names.whose(seat)),
        Event::Refilled { cards } => format!("The shoe is empty, and is refilled with {cards} cards."),
        Event::Shuffled { cards } => format!("The dealer shuffles: all {cards} cards are back in the shoe."),
        _ => return None,
    })
}
