//! Who is in a club, and who has come or gone.

use cardroom_protocol::{ClubFrame, ClubView, MemberRow, Name, Role};

use crate::text::{counted, listed};

/// With more present than this, comings and goings are counted and not named.
const SMALL_CLUB: u32 = 30;
/// A crowd is counted again once it has changed by this part, or by `SMALLEST_CHANGE` if that is more.
const CHANGE_ONE_IN: u32 = 5;
const SMALLEST_CHANGE: u32 = 10;
const NAMED_ON_ARRIVAL: usize = 12;

pub(super) fn is_small(view: &ClubView) -> bool {
    view.present_count <= SMALL_CLUB && present(view).count() as u32 == view.present_count
}

fn present(view: &ClubView) -> impl Iterator<Item = &MemberRow> {
    view.members.iter().filter(|member| member.present)
}

fn with_notes(member: &MemberRow) -> String {
    let role = (member.role > Role::Member).then(|| member.role.to_string());
    let notes = Vec::from_iter(role.into_iter().chain((!member.playing).then(|| "sits out".into())));
    if notes.is_empty() { member.name.to_string() } else { format!("{} ({})", member.name, notes.join(", ")) }
}

/// None if the reader is alone.
pub(super) fn company(ClubFrame { view, you, .. }: &ClubFrame) -> Option<String> {
    let others = present(view).filter(|member| member.player != you.member.player);
    let mut names = Vec::from_iter(others.take(NAMED_ON_ARRIVAL).map(with_notes));
    let more = (view.present_count as usize).saturating_sub(names.len() + 1);
    names.extend((more > 0).then(|| format!("{more} more")));
    (!names.is_empty()).then(|| format!("Also here: {}.", listed(names, "and")))
}

/// All of this page's.
pub(super) fn roll(view: &ClubView) -> Vec<String> {
    let part = |(heading, is_present)| {
        let names = Vec::from_iter(view.members.iter().filter(|it| it.present == is_present).map(with_notes));
        (!names.is_empty()).then(|| format!("{heading}: {}.", names.join(", ")))
    };
    [("Here", true), ("Away", false)].into_iter().filter_map(part).collect()
}

/// `told` is how many the reader last heard were present.
pub(super) fn news(
    before: &ClubView,
    ClubFrame { view, you, .. }: &ClubFrame,
    told: &mut u32,
) -> Vec<String> {
    let count = view.present_count;
    if !is_small(before) || !is_small(view) {
        if count.abs_diff(*told) < SMALLEST_CHANGE.max(*told / CHANGE_ONE_IN) {
            return Vec::new();
        }
        *told = count;
        return vec![format!("The club has {} here.", counted(count.into(), "member"))];
    }
    *told = count;
    // A membership that moves to another player keeps its name.
    let only_in = |one, other| {
        let is_missing = |member: &&MemberRow| {
            present(other).all(|it| it.player != member.player && it.name != member.name)
        };
        Vec::from_iter(present(one).filter(is_missing).map(|member| &member.name))
    };
    let mut moves = Vec::new();
    for (names, verb) in [(only_in(view, before), "come"), (only_in(before, view), "gone")] {
        let has = if names.len() == 1 { "has" } else { "have" };
        moves.extend((!names.is_empty()).then(|| format!("{} {has} {verb}.", listed(names, "and"))));
    }
    let mut lines = Vec::from_iter(
        (!moves.is_empty()).then(|| format!("{} The club has {count} here.", moves.join(" "))),
    );
    for member in view.members.iter().filter(|member| member.player != you.member.player) {
        let Some(was) = before.members.iter().find(|was| was.player == member.player) else { continue };
        lines.extend(
            (was.name != member.name).then(|| format!("{} is now called {}.", was.name, member.name)),
        );
        lines.extend(
            (was.playing && !member.playing).then(|| format!("{} sits this tournament out.", member.name)),
        );
    }
    lines
}

/// What an organiser has done to the reader, who may have `chosen` a name themselves.
pub(super) fn own_news(before: &MemberRow, now: &MemberRow, chosen: Option<&Name>) -> Vec<String> {
    let role = (before.role != now.role).then(|| match now.role {
        Role::Member => "You are no longer an organiser.".into(),
        _ => "You are now an organiser. Type help for what you can do.".into(),
    });
    let name = (before.name != now.name && chosen != Some(&now.name))
        .then(|| format!("The club now knows you as {}.", now.name));
    role.into_iter().chain(name).collect()
}
