//! The rules that the odds depend on, in brief.

use cardroom_protocol::blackjack::{BlackjackRules, Dealer, Double, SplitBy, Surrender};

use crate::text::counted;

pub(crate) fn describe(rules: &BlackjackRules) -> Vec<String> {
    let dealer = match rules.dealer {
        Dealer::S17 => "stands on soft 17",
        Dealer::H17 => "draws on soft 17",
        Dealer::Chase => "draws until it beats you",
        Dealer::Optimal => "plays at its best",
    };
    let (decks, (won, staked)) = (counted(rules.decks.into(), "deck"), rules.blackjack_pays.odds());
    let hole = if rules.hole_card { "" } else { ", no hole card" };
    let double = match rules.double {
        Double::None => "No double",
        Double::AnyTwo => "Double",
        Double::NineToEleven => "Double on 9 to 11",
        Double::TenOrEleven => "Double on 10 or 11",
    };
    let is_barred = rules.double != Double::None && rules.max_hands > 1 && !rules.double_after_split;
    let after_split = if is_barred { ", not after a split" } else { "" };
    let split = match (rules.max_hands, rules.split_by) {
        (1, _) => "no split".into(),
        (hands, SplitBy::Rank) => format!("split by rank to {hands} hands"),
        (hands, SplitBy::Value) => format!("split to {hands} hands"),
    };
    let resplit = if rules.resplit_aces && rules.max_hands > 2 { "; resplit aces" } else { "" };
    let hit = if rules.hit_split_aces && rules.max_hands > 1 { "; hit split aces" } else { "" };
    let surrender = match rules.surrender {
        Surrender::None => "no surrender",
        Surrender::Late => "surrender",
        Surrender::Early => "early surrender",
        Surrender::EarlyTen => "early surrender, not against an ace",
    };
    let insurance = if rules.insurance { "insurance" } else { "no insurance" };
    let moves = format!("{double}{after_split}; {split}{resplit}{hit}; {surrender}; {insurance}.");
    let first = format!("{decks}, the dealer {dealer}{hole}, blackjack pays {won}:{staked}.");
    std::iter::once(first).chain(textwrap::wrap(&moves, 80).into_iter().map(String::from)).collect()
}
