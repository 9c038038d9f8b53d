//! Who sits with whom in a stage, and how many stages a knockout needs.

use super::pairing::pair;
use super::{EntrantNumber, Layout, Placing, Tournament};

pub(super) struct Seating {
    pub tables: Vec<Vec<EntrantNumber>>,
    pub bye: Option<EntrantNumber>,
}

/// For the next stage. `field` is in the order of standing.
pub(super) fn seat(tournament: &Tournament, field: &[EntrantNumber]) -> Seating {
    let plan = &tournament.plan;
    let layout = plan.game(tournament.stage + 1).layout;
    if layout != Layout::Pairs {
        let mut rest = field.iter().copied();
        let tables = table_sizes(layout, field.len()).map(|size| rest.by_ref().take(size).collect());
        return Seating { tables: tables.collect(), bye: None };
    }
    let meetings = |one, other: Option<EntrantNumber>| {
        let is_meeting = |it: &&Placing| it.opponent == other && (other.is_some() || it.table.is_none());
        tournament.entrant(one).placings.iter().filter(is_meeting).count()
    };
    // In a knockout, no two who have met are both still in.
    let duels =
        (1..=plan.stages).filter(|&stage| !plan.is_knockout() && plan.game(stage).layout == Layout::Pairs);
    let pairs = pair(field, duels.count(), meetings);
    Seating {
        tables: pairs.iter().filter_map(|&(one, other)| Some(vec![one, other?])).collect(),
        bye: pairs.iter().find(|(_, other)| other.is_none()).map(|&(one, _)| one),
    }
}

/// The fewest tables, as even as can be, the larger first. A bye counts as a table of one.
fn table_sizes(layout: Layout, field: usize) -> impl Iterator<Item = usize> {
    let tables = match layout {
        Layout::Tables(seats) => field.div_ceil(seats),
        Layout::Alone => field,
        Layout::Pairs => field.div_ceil(2),
        Layout::Together => 1,
    };
    (0..tables).map(move |at| field / tables + usize::from(at < field % tables))
}

/// Whether a knockout ends with a stage of this many.
pub(super) fn is_final(layout: Layout, field: usize) -> bool {
    field <= if let Layout::Tables(seats) = layout { seats } else { 2 }
}

/// Whether a knockout halves each table, and not the whole field.
pub(super) fn halves_each_table(layout: Layout) -> bool {
    matches!(layout, Layout::Tables(_) | Layout::Pairs)
}

pub(super) fn better_half(count: usize) -> usize {
    count.div_ceil(2)
}

/// The number of a knockout's final, if this many play in this stage.
pub(super) fn final_stage(tournament: &Tournament, mut stage: u32, mut field: usize) -> u32 {
    loop {
        let layout = tournament.plan.game(stage).layout;
        field = match layout {
            _ if is_final(layout, field) => return stage,
            _ if halves_each_table(layout) => table_sizes(layout, field).map(better_half).sum(),
            _ => better_half(field),
        };
        stage += 1;
    }
}
