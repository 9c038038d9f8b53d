//! Video poker's preset, what each rule may be changed to, and the rules in sentences.

use cardroom_protocol::video_poker::{Category, MOST_COINS, Paytable, PokerRules};
use cardroom_protocol::{Chips, Rules, TableRules};

use crate::overrides::Rule;
use crate::table::Preset;

pub(super) fn presets() -> Vec<Preset> {
    let rules = PokerRules {
        table: TableRules { seats: 1, turn_seconds: Some(30), pace_ms: 600, advice: true, chat: true },
        paytable: Paytable::NineSix,
        late_bet: false,
        bank: Chips::whole(1000),
        top_up: true,
        rounds: None,
    };
    let summary = "Jacks or Better: five cards, one draw, and an advisor that knows the best hold.";
    vec![("video-poker", Rules::VideoPoker(rules), summary)]
}

pub(super) const RULES: &[Rule] = &[
    Rule::any("paytable", "9/6, 9/5, 8/6, 8/5, 7/5 or 6/5"),
    Rule::flag("late_bet"),
    Rule::chips("bank", Some(1.0), "chips from 1 to 1,000,000,000"),
    Rule::flag("top_up"),
    Rule::ROUNDS,
    Rule::within("seats", 1, 1, "only 1"),
];

pub(super) fn explain(rules: &PokerRules) -> Vec<String> {
    let pays = |&hand: &Category| format!("{} {}", hand.name(), rules.paytable.per_coin(hand, 1));
    let paying: Vec<_> = Category::ALL.iter().filter(|&&hand| hand != Category::Nothing).map(pays).collect();
    let royal = rules.paytable.per_coin(Category::RoyalFlush, MOST_COINS);
    let mut lines = vec![
        "Bet 1 to 5 coins, of one chip each, and get five cards from a fresh deck.".into(),
        "Hold any of them. The rest are replaced once, and the hand that you end with is paid.".into(),
        format!("The bet is spent. Each coin returns: {}.", paying.join(", ")),
        format!(
            "With five coins a royal flush returns {royal} for each. A pair below jacks returns nothing."
        ),
        "An ace is high or low in a straight, never both.".into(),
    ];
    if rules.late_bet {
        lines.push("You may change your bet after seeing the five cards: hold 1 3 coins 5".into());
    }
    if rules.rounds.is_some() {
        lines.push("If you are late or away, you play one coin and hold all five cards.".into());
    }
    lines
}
