//! Blackjack's presets, and what each rule may be changed to.

use cardroom_protocol::blackjack::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
use cardroom_protocol::{
    Chips, GameKind, Overrides, PresetInfo, Refusal, Rules, TableRules, ascii_form, quoted,
};
use serde_json::Value;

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
        resplit_aces: false,
        hit_split_aces: false,
        hole_card: true,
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
    let mut european = BlackjackRules { dealer: Dealer::S17, hole_card: false, max_hands: 2, ..vegas };
    (european.double, european.surrender) = (Double::NineToEleven, Surrender::None);
    let mut double_deck = BlackjackRules { decks: 2, reshuffle_below: cards_not_dealt(2, 60.0), ..vegas };
    (double_deck.double, double_deck.surrender) = (Double::TenOrEleven, Surrender::None);
    let all = [
        ("shark", shark, "The dealer works out its best play against every hand and stake at the table."),
        ("classic", classic, "Hit or stand with one deck, against a dealer who draws until it beats you."),
        ("casino", casino, "Six decks, doubles and splits, and a dealer who stands on 17."),
        ("vegas", vegas, "Resplits, insurance and surrender, and a dealer who draws on soft 17."),
        ("trainer", trainer, "A table to yourself with every casino move, for practice."),
        (
            "european",
            european,
            "No hole card, so a dealer blackjack takes doubles and splits too. Double on 9 to 11.",
        ),
        ("double-deck", double_deck, "Two decks with 60% dealt, and doubles on 10 or 11 only."),
    ];
    all.map(|(name, rules, summary)| (name, Rules::Blackjack(rules), summary)).into()
}

const CARDS_KEPT_BACK_A_DECK: u16 = 13;
/// Not a rule of its own, but another way to give `reshuffle_below`.
const PENETRATION: &str = "penetration";

const RULES: &[Rule] = &[
    Rule::any("dealer", "s17, h17, chase or optimal"),
    Rule::DECKS,
    Rule::any("reshuffle_below", "a whole number of cards"),
    Rule::any(PENETRATION, "the percentage of the shoe that is dealt, above 1 and up to 100"),
    Rule::any("blackjack_pays", "3:2, 6:5 or 1:1"),
    Rule::any("ties", "push or redeal"),
    Rule::any("double", "none, any_two, 9-11 or 10-11"),
    Rule::flag("double_after_split"),
    Rule::within("max_hands", 1, 4, "a whole number from 1 to 4"),
    Rule::any("split_by", "rank or value"),
    Rule::flag("resplit_aces"),
    Rule::flag("hit_split_aces"),
    Rule::flag("hole_card"),
    Rule::any("surrender", "none, late, early or early_ten"),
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
    rules.reshuffle_below = match (overrides.get(PENETRATION), overrides.contains_key("reshuffle_below")) {
        (Some(_), true) => {
            return Err(Refusal::bad_value(
                "penetration and reshuffle_below say the same thing. Give one of them.",
            ));
        }
        (Some(given), false) => cards_not_dealt(rules.decks, percent_dealt(given)?),
        (None, false) if overrides.contains_key("decks") => CARDS_KEPT_BACK_A_DECK * u16::from(rules.decks),
        (None, _) => rules.reshuffle_below,
    };
    conflict(&rules).map_or(Ok(rules), |why| Err(Refusal::bad_value(why)))
}

fn cards_not_dealt(decks: u8, percent_dealt: f64) -> u16 {
    (52.0 * f64::from(decks) * (100.0 - percent_dealt) / 100.0).round() as u16
}

fn percent_dealt(given: &Value) -> Result<f64, Refusal> {
    let text = given.as_str().map_or_else(|| given.to_string(), ascii_form);
    let percent = text.trim().trim_end_matches(['%', '٪']).trim().replace(',', ".").parse().ok();
    percent.filter(|&percent| percent > 1.0 && percent <= 100.0).ok_or_else(|| {
        let takes = "the percentage of the shoe that is dealt, above 1 and up to 100, such as 75";
        Refusal::bad_value(format!("{PENETRATION} takes {takes}, not {}.", quoted(&text)))
    })
}

fn conflict(rules: &BlackjackRules) -> Option<&'static str> {
    match (rules.hole_card, rules.surrender, rules.dealer) {
        (false, _, Dealer::Chase | Dealer::Optimal) => {
            Some("hole_card can be false only with the dealer s17 or h17. Give dealer too.")
        }
        (false, Surrender::Late, _) => Some(
            "surrender can be late only with a hole_card. With none, give surrender as none, early or early_ten.",
        ),
        (true, Surrender::Early | Surrender::EarlyTen, _) => Some(
            "surrender can be early only with no hole card. Give hole_card as false, or surrender as late.",
        ),
        _ => None,
    }
}
