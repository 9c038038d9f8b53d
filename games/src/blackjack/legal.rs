//! Which moves a hand may make, and the reason when it may not.

use cardroom_protocol::blackjack::{BlackjackRules, Double, SplitBy, Surrender};
use cardroom_protocol::{Action, Chips, Code, Refusal};

use super::{Hand, Round, explain};
use crate::cards::value;

pub(super) const MOVES: [Action; 5] =
    [Action::Hit, Action::Stand, Action::Double, Action::Split, Action::Surrender];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    NotAtThisTable,
    NotTwoCards,
    AfterSplit,
    NotAPair,
    NotSameRank,
    TooManyHands,
    NotEnoughChips,
    OneCardOnly,
    AcesSplitOnce,
    WrongTotal,
    AgainstAnAce,
}

/// What stops this move on a hand whose turn it is, if anything does.
#[inline]
pub(super) fn obstacle(
    rules: &BlackjackRules,
    round: &Round,
    hand: &Hand,
    bank: Chips,
    action: Action,
) -> Option<Obstacle> {
    let is_offered = match action {
        Action::Hit => return takes_one_card(rules, hand).then_some(Obstacle::OneCardOnly),
        Action::Double => rules.double != Double::None,
        Action::Split => rules.max_hands > 1,
        Action::Surrender => rules.surrender != Surrender::None,
        _ => return None,
    };
    if !is_offered {
        return Some(Obstacle::NotAtThisTable);
    }
    let &[first, second] = &hand.cards[..] else { return Some(Obstacle::NotTwoCards) };
    match action {
        Action::Surrender if hand.from_split => Some(Obstacle::AfterSplit),
        Action::Surrender => {
            (!rules.surrender.allows(value(round.dealer[0]) == 1)).then_some(Obstacle::AgainstAnAce)
        }
        Action::Double if takes_one_card(rules, hand) => Some(Obstacle::OneCardOnly),
        Action::Double if hand.from_split && !rules.double_after_split => Some(Obstacle::AfterSplit),
        Action::Double if !rules.double.allows(hand.cards.total().best()) => Some(Obstacle::WrongTotal),
        Action::Split if value(first) != value(second) => Some(Obstacle::NotAPair),
        Action::Split if hand.is_split_ace() && !rules.resplit_aces => Some(Obstacle::AcesSplitOnce),
        Action::Split if rules.split_by == SplitBy::Rank && first.rank() != second.rank() => {
            Some(Obstacle::NotSameRank)
        }
        Action::Split if round.hands_of(hand.seat).count() >= rules.max_hands.into() => {
            Some(Obstacle::TooManyHands)
        }
        _ => (bank < hand.bet).then_some(Obstacle::NotEnoughChips),
    }
}

#[inline]
pub(super) fn takes_one_card(rules: &BlackjackRules, hand: &Hand) -> bool {
    hand.is_split_ace() && !rules.hit_split_aces
}

/// Whether the player has a choice to make on a hand that has its two cards.
#[inline]
pub(super) fn has_choice(
    rules: &BlackjackRules,
    round: &Round,
    hand: &Hand,
    bank: impl FnOnce() -> Chips,
) -> bool {
    hand.is_open()
        && (!takes_one_card(rules, hand) || obstacle(rules, round, hand, bank(), Action::Split).is_none())
}

impl Obstacle {
    pub(super) fn refusal(
        self,
        rules: &BlackjackRules,
        action: Action,
        hand: &Hand,
        instead: &str,
    ) -> Refusal {
        let action = action.as_str();
        let why = match self {
            Self::NotAtThisTable => format!("This table's rules do not let you {action}."),
            Self::NotTwoCards => format!("You can only {action} on your first two cards."),
            Self::AfterSplit => format!("You cannot {action} after a split."),
            Self::NotAPair => "You can only split a pair.".into(),
            Self::NotSameRank => "At this table a pair must be of one rank: K-K splits, K-J does not.".into(),
            Self::TooManyHands => "You have as many hands as this table allows.".into(),
            Self::OneCardOnly => "At this table a split ace gets one card only.".into(),
            Self::AcesSplitOnce => "At this table aces split only once.".into(),
            Self::WrongTotal => {
                format!("At this table you can double only on {}.", explain::doubled_hands(rules.double))
            }
            Self::AgainstAnAce => "At this table you cannot surrender against an ace.".into(),
            Self::NotEnoughChips => format!("You need another {} in your bank to {action}.", hand.bet),
        };
        let code = if self == Self::NotEnoughChips { Code::NotEnoughChips } else { Code::NotAllowed };
        Refusal::new(code, format!("{why} {instead}"))
    }
}
