//! The duel's preset, what each rule may be changed to, and the rules in sentences.

use cardroom_protocol::duel::DuelRules;
use cardroom_protocol::{Chips, Rules, TableRules};

use crate::overrides::Rule;
use crate::table::Preset;

pub(super) fn presets() -> Vec<Preset> {
    let rules = DuelRules {
        table: TableRules { seats: 2, turn_seconds: Some(30), pace_ms: 600, advice: false, chat: true },
        decks: 1,
        min_bet: Chips::whole(10),
        bank: Chips::whole(100),
        host_starts: false,
        rounds: None,
    };
    let summary = "Blackjack against a friend or a bot, with no dealer, until one bank is empty.";
    vec![("duel", Rules::Duel(rules), summary)]
}

pub(super) const RULES: &[Rule] = &[
    Rule::DECKS,
    Rule::MIN_BET,
    Rule::BANK,
    Rule::flag("host_starts"),
    Rule::ROUNDS,
    Rule::within("seats", 2, 7, "a whole number from 2 to 7"),
];

pub(super) fn explain(rules: &DuelRules) -> Vec<String> {
    let DuelRules { table: TableRules { seats, .. }, decks, min_bet, bank, .. } = rules;
    let shoe = if *decks == 1 { "One deck is".into() } else { format!("{decks} decks are") };
    vec![
        format!(
            "Blackjack between up to {seats} players, with no dealer. Everyone starts with {bank} chips."
        ),
        format!(
            "You take turns to open. The opener names the stake, from {min_bet} up to the smallest bank."
        ),
        format!("{shoe} shuffled every round. Only your first card is face up."),
        "From the opener on, each hits or stands. Court cards count 10, an ace 11 or 1, and over 21 is bust."
            .into(),
        "The best hand takes the pot, and 21 in two cards beats any other 21. Tied best hands share it."
            .into(),
        "If everyone ties, the round is dealt again for the same stake.".into(),
        match rules.rounds {
            None => "The match ends when a bank is empty or a player leaves. The largest bank wins.".into(),
            Some(_) => {
                "Whoever is late or away names the least stake and stands. The last one in wins.".into()
            }
        },
    ]
}
