//! A tournament's ranking and a season's, as columns.

use cardroom_protocol::{
    Chips, ClubFrame, ClubResults, Name, PlayerId, RankingRow, SeasonRow, SeasonView, TournamentFormat,
    TournamentView,
};

use super::tournament::title;
use crate::text::figures::percent;
use crate::text::{columns, counted, listed};

const WINNERS_NAMED: usize = 3;

/// `3rd of 14`.
pub(super) fn place(rank: u32, of: u32) -> String {
    let ending = match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{rank}{ending} of {of}")
}

/// `1 point`, `2.5 points`.
pub(super) fn points(points: f64) -> String {
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

/// `Ada wins!`, from the first page of a final ranking.
pub(super) fn winners(ranking: &[RankingRow], reader: Option<PlayerId>) -> String {
    let name =
        |row: &RankingRow| if Some(row.player) == reader { "You".into() } else { row.name.to_string() };
    match Vec::from_iter(ranking.iter().filter(|row| row.rank == 1))[..] {
        [only] if Some(only.player) == reader => "You win!".into(),
        [only] => format!("{} wins!", only.name),
        ref all if all.len() > WINNERS_NAMED => "First place is shared.".into(),
        ref all => format!("{} share first place!", listed(all.iter().copied().map(name), "and")),
    }
}

/// At most so many of the page's rows, and on the first page the reader's own wherever it is.
pub(super) fn tournament(frame: &ClubFrame, tournament: &TournamentView, most: usize) -> Vec<String> {
    let own = frame.you.ranking.as_ref().filter(|_| frame.view.after == 0);
    let rows = with_own(&tournament.ranking, most, own, |row| row.player);
    entrants(&rows, tournament.format, Some(frame.you.member.player))
}

/// As `tournament`, without the stage in play.
pub(super) fn settled(frame: &ClubFrame, tournament: &TournamentView, most: usize) -> Vec<String> {
    let rows = with_own(&tournament.ranking, most, frame.you.ranking.as_ref(), |row| row.player);
    let settled = |row: &RankingRow| RankingRow {
        live_rank: None,
        stage: row.stage.clone().filter(|_| row.knocked_out),
        ..row.clone()
    };
    let rows = Vec::from_iter(rows.into_iter().map(settled));
    entrants(&Vec::from_iter(&rows), tournament.format, Some(frame.you.member.player))
}

pub(super) fn season(ClubFrame { view, you, .. }: &ClubFrame, most: usize) -> Vec<String> {
    let rows =
        with_own(&view.season, most, you.season.as_ref().filter(|_| view.after == 0), |row| row.player);
    if rows.is_empty() { Vec::new() } else { season_table(&view.season_info, &rows, Some(you.member.player)) }
}

pub(in crate::text) fn results(page: &ClubResults, reader: Option<PlayerId>) -> Vec<String> {
    let (mut lines, word) = match (&page.tournament, &page.season_info) {
        (Some(it), _) => {
            let (field, stages) =
                (counted(it.entrants.into(), "entrant"), counted(it.stages.into(), "stage"));
            let heading = format!(
                "{}, in season {}, had {field} and {stages}:",
                title(it.number, it.name.as_ref()),
                it.season
            );
            let rows = entrants(&Vec::from_iter(&page.ranking), it.format, reader);
            ([vec![heading], rows].concat(), format!("results {}", it.number))
        }
        (None, Some(it)) if it.tournaments == 0 => {
            return vec![format!("Season {} has had no tournament yet.", it.number)];
        }
        (None, Some(it)) => {
            (season_table(it, &Vec::from_iter(&page.season), reader), format!("season {}", it.number))
        }
        (None, None) => return vec!["There are no results to show.".into()],
    };
    lines.extend(page.next.map(|next| format!("For more: {word} after {next}")));
    lines.extend((!page.csv.is_empty()).then(|| format!("Download it all: {}", page.csv)));
    lines
}

fn with_own<'a, R>(rows: &'a [R], most: usize, own: Option<&'a R>, player: fn(&R) -> PlayerId) -> Vec<&'a R> {
    let first = &rows[..rows.len().min(most)];
    first.iter().chain(own.filter(|own| first.iter().all(|row| player(row) != player(own)))).collect()
}

fn marked(name: &Name, player: PlayerId, reader: Option<PlayerId>) -> String {
    if Some(player) == reader { format!("{name} (you)") } else { name.to_string() }
}

fn entrants(rows: &[&RankingRow], format: TournamentFormat, reader: Option<PlayerId>) -> Vec<String> {
    let has_chips = rows.iter().any(|row| row.net != Chips::ZERO);
    let cells = |row: &&RankingRow| {
        let (stage, blank) = (row.stage.as_ref(), String::new);
        let in_play = stage.filter(|it| !it.done);
        let note = match (stage, in_play.and_then(|it| it.rounds_left)) {
            (Some(it), _) if row.knocked_out => format!("out in stage {}", it.stage),
            (Some(it), _) if it.bye => format!("bye in stage {}", it.stage),
            (_, Some(left)) => format!("{} left", counted(left.into(), "round")),
            _ => blank(),
        };
        let stage_ranks = row.stages.iter().map(|it| it.rank.map_or("-".into(), |rank| rank.to_string()));
        [
            row.rank.to_string(),
            marked(&row.name, row.player, reader),
            if format == TournamentFormat::Points { row.points.to_string() } else { blank() },
            if has_chips { row.net.signed() } else { blank() },
            row.skill.map_or_else(blank, |skill| format!("{:.4}", skill.given_up)),
            row.skill.map_or_else(blank, |skill| percent(skill.accuracy)),
            Vec::from_iter(stage_ranks).join(" "),
            row.live_rank.map_or_else(blank, |rank| rank.to_string()),
            in_play.and_then(|it| it.table).map_or_else(blank, |table| table.to_string()),
            note,
        ]
    };
    let headings =
        ["#", "Player", "Points", "Chips", "Given up", "Accuracy", "By stage", "Rank now", "Table", ""];
    titled(headings, rows.iter().map(cells).collect())
}

fn season_table(info: &SeasonView, rows: &[&SeasonRow], reader: Option<PlayerId>) -> Vec<String> {
    let cells = |row: &&SeasonRow| {
        let name = marked(&row.name, row.player, reader);
        [
            row.rank.to_string(),
            name,
            row.points.to_string(),
            row.tournaments.to_string(),
            row.wins.to_string(),
        ]
    };
    let heading =
        format!("Season {}, after {}:", info.number, counted(info.tournaments.into(), "tournament"));
    [vec![heading], titled(["#", "Player", "Points", "Played", "Won"], rows.iter().map(cells).collect())]
        .concat()
}

/// A column with nothing in it is left out, heading and all.
fn titled<const N: usize>(headings: [&str; N], rows: Vec<[String; N]>) -> Vec<String> {
    let is_used = |column: usize| rows.iter().any(|row| !row[column].is_empty());
    let headings =
        std::array::from_fn(|column| if is_used(column) { headings[column] } else { "" }.to_owned());
    columns((!rows.is_empty()).then_some(headings).into_iter().chain(rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_teens_are_all_th() {
        let places =
            [1, 2, 3, 4, 11, 12, 13, 21, 102, 113].map(|rank| place(rank, 200).replace(" of 200", ""));
        assert_eq!(places.join(" "), "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th");
    }
}
