//! Video poker's preset, what each rule may be changed to, and the rules in sentences.

use cardroom_protocol::video_poker::{Category, MOST_COINS, Paytable, PokerRules};
use cardroom_protocol::{Chips, GameKind, Overrides, PresetInfo, Refusal, Rules, TableRules};

use crate::overrides::{self, Rule, is_stake};

fn jacks_or_better() -> PokerRules {
    PokerRules {
        table: TableRules { seats: 1, turn_seconds: Some(30), pace_ms: 600, advice: true, chat: true },
        paytable: Paytable::NineSix,
        late_bet: false,
        bank: Chips::whole(1000),
        top_up: true,
    }
}

const RULES: &[Rule<PokerRules>] = &[
    Rule::any("paytable", "9/6, 9/5, 8/6, 8/5, 7/5 or 6/5"),
    Rule::any("late_bet", "true or false"),
    Rule {
        name: "bank",
        takes: "chips from 1 to 1,000,000,000",
        holds: |rules| is_stake(rules.bank) && rules.bank >= Chips::whole(1),
    },
    Rule::any("top_up", "true or false"),
    Rule { name: "seats", takes: "only 1", holds: |rules| rules.table.seats == 1 },
];

pub(super) fn presets() -> Vec<PresetInfo> {
    vec![PresetInfo {
        preset: "video-poker".into(),
        game: GameKind::VideoPoker,
        summary: "Jacks or Better: five cards, one draw, and an advisor that knows the best hold.".into(),
        rules: Rules::VideoPoker(jacks_or_better()),
    }]
}

pub(super) fn with(overrides: &Overrides) -> Result<PokerRules, Refusal> {
    overrides::apply(jacks_or_better(), overrides, RULES, |rules| &rules.table)
}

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
    lines
}
