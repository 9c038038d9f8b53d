//! What a counter does at the count in hand, and why.

use std::ops::RangeInclusive;

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Action, Chips, Counting};

use crate::blackjack::counting::{self, CountedGame};
use crate::blackjack::odds::{self, Decision, HandQuestion, Situation};
use crate::cards::{Count, Unseen, kind};

/// Within this many of its index, a move takes some counting to get right.
const NEAR: i32 = 3;

pub(super) struct Counter<'a> {
    rules: &'a BlackjackRules,
    counting: Counting,
    game: CountedGame,
    count: Count,
    is_count_shown: bool,
}

impl<'a> Counter<'a> {
    pub(super) fn new(
        rules: &'a BlackjackRules,
        counting: Counting,
        unseen: &Unseen,
        drilled_depth: Option<u16>,
    ) -> Self {
        let reshuffle_below = drilled_depth.unwrap_or(rules.reshuffle_below);
        let game = CountedGame { reshuffle_below, ..CountedGame::new(rules, &counting) };
        let count = Count::of(counting.system, rules.decks, unseen);
        Self { rules, counting, game, count, is_count_shown: drilled_depth.is_some() }
    }

    /// Whether its indices have been worked out.
    pub(super) fn is_ready(&self) -> bool {
        self.game.has_playbook()
    }

    /// The counts that a person may fairly have gone by.
    pub(super) fn estimates(&self) -> RangeInclusive<i32> {
        if self.is_count_shown { self.count.whole()..=self.count.whole() } else { self.count.estimates() }
    }

    /// `a true count of +3`.
    pub(super) fn named_count(&self) -> String {
        format!(
            "a {} count of {}",
            if self.count.is_balanced { "true" } else { "running" },
            signed(self.count.whole())
        )
    }

    /// No round is dealt unless someone bets, so one that the ramp would watch gets the minimum.
    pub(super) fn bet_at(&self, count: i32, funds: Chips) -> Chips {
        odds::within_limits(self.rules, counting::ramp_bet(self.rules, &self.counting, count), funds)
    }

    pub(super) fn bet(&self, funds: Chips) -> Decision<Chips> {
        let (count, at) = (self.count.whole(), self.named_count());
        let choice = self.bet_at(count, funds);
        let reason = match counting::ramp_bet(self.rules, &self.counting, count) {
            Chips::ZERO => format!("At {at} the ramp watches, so this is the least that can be bet."),
            wanted if wanted == choice => format!("At {at} the ramp bets {wanted}."),
            wanted => format!("At {at} the ramp bets {wanted}, and this is the nearest that can be bet."),
        };
        Decision { choice, reason }
    }

    pub(super) fn insures_at(&self, count: i32) -> bool {
        self.game.playbook().insures(count)
    }

    /// With its sign.
    pub(super) fn insurance_index(&self) -> Option<String> {
        self.game.playbook().insurance_index.map(signed)
    }

    pub(super) fn insure(&self) -> Decision<bool> {
        let reason = match self.insurance_index() {
            Some(index) => format!("This is {}, and insurance pays from {index}.", self.named_count()),
            None => "With no index for it, a counter never insures.".into(),
        };
        Decision { choice: self.insures_at(self.count.whole()), reason }
    }

    pub(super) fn play_at(&self, count: i32, question: &HandQuestion) -> Action {
        let situation = Situation::of(&question.cards, question.moves);
        self.game.playbook().chart.play(situation, kind(question.up), question.moves, count)
    }

    /// The index that this move turns on: one that is near, or one that has been passed.
    pub(super) fn index(&self, question: &HandQuestion) -> Option<i32> {
        let count = self.count.whole();
        let departs = self.play_at(count, question) != odds::play(question).choice;
        let reach = if departs { 2 * cardroom_protocol::FURTHEST_COUNT } else { NEAR };
        let mut nearest_first = (0..reach).flat_map(|step| [count - step, count + step + 1]);
        nearest_first.find(|&index| self.play_at(index - 1, question) != self.play_at(index, question))
    }

    /// `hit below 0, and stand from there`.
    pub(super) fn named_index(&self, index: i32, question: &HandQuestion) -> String {
        format!(
            "{} below {}, and {} from there",
            self.play_at(index - 1, question),
            signed(index),
            self.play_at(index, question)
        )
    }

    pub(super) fn play(&self, question: &HandQuestion) -> Decision<Action> {
        let Some(index) = self.index(question) else { return odds::play(question) };
        let (situation, up) = (Situation::of(&question.cards, question.moves), odds::named(question.up));
        let reason = format!(
            "This is {}. With {situation} against {up}, {}.",
            self.named_count(),
            self.named_index(index, question)
        );
        Decision { choice: self.play_at(self.count.whole(), question), reason }
    }
}

fn signed(count: i32) -> String {
    if count == 0 { "0".into() } else { format!("{count:+}") }
}
