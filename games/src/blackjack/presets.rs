//! Blackjack's five presets, and what each rule may be changed to.

use cardroom_protocol::blackjack::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
use cardroom_protocol::{Chips, GameKind, Overrides, PresetInfo, Refusal, Rules, TableRules};

use crate::overrides::{self, Rule};
use crate::table::Preset;

pub(super) fn all() -> Vec<Preset> {
    let classic = BlackjackRules {
        table: TableRules { seats: 7, turn_seconds: Some(30), pace_ms: 600, advice: true, chat: true },
        dealer: Dealer::Chase,
        decks: 1,
        reshuffle_below: 26,
        blackjack_pays: BlackjackPays::ThreeToTwo,
        ties: Ties::Redeal,
        double: Double::None,
        double_after_split: false,
        max_hands: 1,
        split_by: SplitBy::Rank,
        surrender: Surrender::None,
        insurance: false,
        min_bet: Chips::from_hundredths(1),
        max_bet: None,
        bank: Chips::whole(1000),
        top_up: false,
        rounds: None,
    };
    let shark = BlackjackRules { dealer: Dealer::Optimal, ..classic };

    let mut casino = BlackjackRules { dealer: Dealer::S17, ties: Ties::Push, ..classic };
    (casino.decks, casino.reshuffle_below) = (6, 75);
    (casino.double, casino.double_after_split, casino.max_hands) = (Double::AnyTwo, true, 2);
    (casino.min_bet, casino.bank, casino.top_up) = (Chips::whole(25), Chips::whole(10_000), true);

    let mut vegas = BlackjackRules { dealer: Dealer::H17, max_hands: 4, split_by: SplitBy::Value, ..casino };
    (vegas.surrender, vegas.insurance) = (Surrender::Late, true);
    (vegas.min_bet, vegas.max_bet) = (Chips::whole(10), Some(Chips::whole(5000)));

    let trainer =
        BlackjackRules { table: TableRules { seats: 1, ..vegas.table }, dealer: Dealer::S17, ..vegas };
    let all = [
        ("shark", shark, "The dealer works out its best play against every hand and stake at the table."),
        ("classic", classic, "Hit or stand with one deck, against a dealer who draws until it beats you."),
        ("casino", casino, "Six decks, doubles and splits, and a dealer who stands on 17."),
        ("vegas", vegas, "Resplits, insurance and surrender, and a dealer who draws on soft 17."),
        ("trainer", trainer, "A table to yourself with every casino move, for practice."),
    ];
    all.map(|(name, rules, summary)| (name, Rules::Blackjack(rules), summary)).into()
}

const CARDS_KEPT_BACK_A_DECK: u16 = 13;

const RULES: &[Rule] = &[
    Rule::any("dealer", "s17, h17, chase or optimal"),
    Rule::DECKS,
    Rule::any("reshuffle_below", "a whole number of cards"),
    Rule::any("blackjack_pays", "3:2, 6:5 or 1:1"),
    Rule::any("ties", "push or redeal"),
    Rule::any("double", "none or any_two"),
    Rule::flag("double_after_split"),
    Rule::within("max_hands", 1, 4, "a whole number from 1 to 4"),
    Rule::any("split_by", "rank or value"),
    Rule::any("surrender", "none or late"),
    Rule::flag("insurance"),
    Rule::MIN_BET,
    Rule::chips("max_bet", None, r#"chips from min_bet to 1,000,000,000, or "none" for no limit"#),
    Rule::BANK,
    Rule::flag("top_up"),
    Rule::ROUNDS,
    Rule::within("seats", 1, 7, "a whole number from 1 to 7"),
];

/// The rules of a blackjack preset, with some of them replaced.
pub fn rules(preset: &PresetInfo, overrides: &Overrides) -> Result<BlackjackRules, Refusal> {
    match preset.game {
        GameKind::Blackjack => with(&preset.rules, overrides),
        _ => Err(Refusal::bad_value(format!("{} is not a blackjack preset.", preset.preset))),
    }
}

pub(super) fn with(preset: &Rules, overrides: &Overrides) -> Result<BlackjackRules, Refusal> {
    let mut rules: BlackjackRules = overrides::apply(preset, overrides, RULES)?;
    if overrides.contains_key("decks") && !overrides.contains_key("reshuffle_below") {
        rules.reshuffle_below = CARDS_KEPT_BACK_A_DECK * u16::from(rules.decks);
    }
    Ok(rules)
}
