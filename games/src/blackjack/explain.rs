//! A table's blackjack rules, in sentences.

use cardroom_protocol::blackjack::{BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};

pub(super) fn rules(rules: &BlackjackRules) -> Vec<String> {
    let (won, staked) = rules.blackjack_pays.odds();
    let dealer = match rules.dealer {
        Dealer::S17 => "The dealer draws to 17, and stands on soft 17.",
        Dealer::H17 => "The dealer draws to 17, and draws on soft 17 too.",
        Dealer::Chase => "The dealer draws until it beats every hand still in play, or busts.",
        Dealer::Optimal => {
            "The dealer draws whenever that raises the house's expected take. It knows which cards are left, never which is next."
        }
    };
    let mut lines = vec![
        "Get closer to 21 than the dealer without going over. Court cards count 10, an ace 11 or 1.".into(),
        dealer.into(),
        format!("A win pays 1:1. Blackjack, 21 on your first two cards, pays {won}:{staked}."),
        match rules.ties {
            Ties::Push => "A tie returns your bet.".into(),
            Ties::Redeal => "A tie is dealt again: your bet stays on the table.".into(),
        },
        "Hit takes a card; stand ends your turn.".into(),
    ];
    if rules.double != Double::None {
        let after_split = match (rules.max_hands, rules.double_after_split) {
            (1, _) => "",
            (_, true) => ", after a split too",
            (_, false) => ", but not after a split",
        };
        let hands = doubled_hands(rules.double);
        lines.push(format!("Double on {hands}{after_split}: twice the bet, and one more card."));
    }
    if rules.max_hands > 1 {
        let pair = if rules.split_by == SplitBy::Rank { "rank" } else { "value" };
        lines.push(format!(
            "Split two cards of one {pair}, into up to {} hands. {}",
            rules.max_hands,
            split_aces(rules)
        ));
    }
    lines.extend(match rules.surrender {
        Surrender::None => None,
        Surrender::Late => Some("Surrender as your first move to get half your bet back.".into()),
        Surrender::Early => Some("Surrender as your first move to get half your bet back, even from a dealer blackjack.".into()),
        Surrender::EarlyTen => Some("Surrender as your first move, but not against an ace, to get half your bet back, even from a dealer blackjack.".into()),
    });
    if !rules.hole_card {
        lines.push("The dealer takes its second card after you have played. Its blackjack then takes doubles and splits too.".into());
    }
    if rules.insurance {
        lines.push(
            "When the dealer shows an ace, insurance costs half your bet and pays 2:1 on a dealer blackjack."
                .into(),
        );
    }
    let decks = if rules.decks == 1 { "One deck".into() } else { format!("{} decks", rules.decks) };
    lines.push(match rules.reshuffle_below {
        0 | 1 => format!("{decks}, shuffled once the cards run out."),
        below if below >= 52 * u16::from(rules.decks) => format!("{decks}, shuffled after every round."),
        below => format!("{decks}, shuffled when a round leaves fewer than {below} cards."),
    });
    lines.push(match rules.max_bet {
        Some(max) => format!("Bets are from {} to {max}.", rules.min_bet),
        None => format!("Bets are from {} up to all you have.", rules.min_bet),
    });
    if rules.rounds.is_some() {
        lines.extend([
            "The first seat moves round by one each round. Bets in the last round are hidden until all are in.".into(),
            "Whoever is late or away bets the minimum and stands.".into(),
        ]);
    }
    lines
}

/// Completes "Double on …".
pub(super) fn doubled_hands(double: Double) -> &'static str {
    match double {
        Double::None => "nothing",
        Double::AnyTwo => "any two cards",
        Double::NineToEleven => "two cards that make a hard 9, 10 or 11",
        Double::TenOrEleven => "two cards that make a hard 10 or 11",
    }
}

fn split_aces(rules: &BlackjackRules) -> &'static str {
    match (rules.hit_split_aces, rules.resplit_aces && rules.max_hands > 2) {
        (false, false) => "Split aces get one card each.",
        (false, true) => "Split aces get one card each, and can be split again.",
        (true, false) => "Split aces are played on like other hands, but not split again.",
        (true, true) => "Split aces are played on like other hands.",
    }
}
