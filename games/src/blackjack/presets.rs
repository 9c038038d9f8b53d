//! Blackjack's five presets, and what each rule may be changed to.

use cardroom_protocol::blackjack::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
use cardroom_protocol::{Chips, GameKind, Overrides, PresetInfo, Refusal, Rules, TableRules};

use crate::overrides::{self, Rule, is_stake};

fn classic() -> BlackjackRules {
    BlackjackRules {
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
    }
}

fn shark() -> BlackjackRules {
    let mut rules = classic();
    rules.dealer = Dealer::Optimal;
    rules
}

fn casino() -> BlackjackRules {
    let mut rules = classic();
    (rules.dealer, rules.ties) = (Dealer::S17, Ties::Push);
    (rules.decks, rules.reshuffle_below) = (6, 75);
    (rules.double, rules.double_after_split, rules.max_hands) = (Double::AnyTwo, true, 2);
    (rules.min_bet, rules.bank, rules.top_up) = (Chips::whole(25), Chips::whole(10_000), true);
    rules
}

fn vegas() -> BlackjackRules {
    let mut rules = casino();
    (rules.dealer, rules.max_hands, rules.split_by) = (Dealer::H17, 4, SplitBy::Value);
    (rules.surrender, rules.insurance) = (Surrender::Late, true);
    (rules.min_bet, rules.max_bet) = (Chips::whole(10), Some(Chips::whole(5000)));
    rules
}

fn trainer() -> BlackjackRules {
    let mut rules = vegas();
    (rules.dealer, rules.table.seats) = (Dealer::S17, 1);
    rules
}

fn named() -> [(&'static str, BlackjackRules, &'static str); 5] {
    [
        ("shark", shark(), "The dealer works out its best play against every hand and stake at the table."),
        ("classic", classic(), "Hit or stand with one deck, against a dealer who draws until it beats you."),
        ("casino", casino(), "Six decks, doubles and splits, and a dealer who stands on 17."),
        ("vegas", vegas(), "Resplits, insurance and surrender, and a dealer who draws on soft 17."),
        ("trainer", trainer(), "A table to yourself with every casino move, for practice."),
    ]
}

const CARDS_KEPT_BACK_A_DECK: u16 = 13;

const RULES: &[Rule<BlackjackRules>] = &[
    Rule::any("dealer", "s17, h17, chase or optimal"),
    Rule {
        name: "decks",
        takes: "a whole number from 1 to 8",
        holds: |rules| (1..=8).contains(&rules.decks),
    },
    Rule::any("reshuffle_below", "a whole number of cards"),
    Rule::any("blackjack_pays", "3:2, 6:5 or 1:1"),
    Rule::any("ties", "push or redeal"),
    Rule::any("double", "none or any_two"),
    Rule::any("double_after_split", "true or false"),
    Rule {
        name: "max_hands",
        takes: "a whole number from 1 to 4",
        holds: |rules| (1..=4).contains(&rules.max_hands),
    },
    Rule::any("split_by", "rank or value"),
    Rule::any("surrender", "none or late"),
    Rule::any("insurance", "true or false"),
    Rule {
        name: "min_bet",
        takes: "chips from 0.01 to 1,000,000,000",
        holds: |rules| is_stake(rules.min_bet),
    },
    Rule {
        name: "max_bet",
        takes: r#"chips from min_bet to 1,000,000,000, or "none" for no limit"#,
        holds: |rules| rules.max_bet.is_none_or(|max| is_stake(max) && max >= rules.min_bet),
    },
    Rule {
        name: "bank",
        takes: "chips from min_bet to 1,000,000,000",
        holds: |rules| is_stake(rules.bank) && rules.bank >= rules.min_bet,
    },
    Rule::any("top_up", "true or false"),
    Rule {
        name: "seats",
        takes: "a whole number from 1 to 7",
        holds: |rules| (1..=7).contains(&rules.table.seats),
    },
];

pub(super) fn all() -> Vec<PresetInfo> {
    let info = |(preset, rules, summary): (&str, _, &str)| PresetInfo {
        preset: preset.into(),
        game: GameKind::Blackjack,
        summary: summary.into(),
        rules: Rules::Blackjack(rules),
    };
    named().map(info).into()
}

/// The rules of a blackjack preset, named in any case, with some of them replaced.
pub fn find(preset: &str, overrides: &Overrides) -> Result<BlackjackRules, Refusal> {
    match crate::preset(preset)? {
        info if info.game == GameKind::Blackjack => rules(&info.preset, overrides),
        info => Err(Refusal::bad_value(format!("{} is not a blackjack preset.", info.preset))),
    }
}

pub(super) fn rules(preset: &str, overrides: &Overrides) -> Result<BlackjackRules, Refusal> {
    let (_, base, _) =
        named().into_iter().find(|(name, ..)| *name == preset).expect("the catalogue found the preset");
    let mut rules = overrides::apply(base, overrides, RULES, |rules| &rules.table)?;
    if overrides.contains_key("decks") && !overrides.contains_key("reshuffle_below") {
        rules.reshuffle_below = CARDS_KEPT_BACK_A_DECK * u16::from(rules.decks);
    }
    Ok(rules)
}
