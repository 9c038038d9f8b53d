//! The events of a blackjack round, told as a story.

use std::collections::BTreeMap;

use cardroom_protocol::blackjack::{
    BlackjackEvent, BlackjackView, DealerDecision, DealerReason, Settlement, Why,
};
use cardroom_protocol::{Action, Card, Chips, Event, GameEvent, SeatNumber};

use crate::text::phrases::{cards, total};
use crate::text::{Names, columns, figures};

pub(super) fn tell(events: &[Event], view: &BlackjackView, names: &Names) -> (Vec<String>, usize) {
    let has_split = |seat| view.seats.iter().any(|known| known.sitter.seat == seat && known.hands.len() > 1);
    let on_hand =
        |seat, hand: usize| if has_split(seat) { format!(" on hand {}", hand + 1) } else { String::new() };
    match (&events[0], events.get(1).and_then(BlackjackEvent::of)) {
        (Event::Deal { .. }, _) => deal(events, names),
        (&Event::Moved { seat, hand, action }, next) => {
            let place = if action == Action::Split { String::new() } else { on_hand(seat, hand) };
            let (phrase, used) = match (action, next) {
                (
                    Action::Hit | Action::Double,
                    Some(&BlackjackEvent::Card { card, total: held, soft, .. }),
                ) => (format!("{action}{place}: {} makes {}.", card.pretty(), total(held, soft)), 2),
                _ => (format!("{action}{place}."), 1),
            };
            (vec![names.does(seat, &phrase)], used)
        }
        (Event::Game(GameEvent::Blackjack(event)), _) => (vec![own_event(event, names, on_hand)], 1),
        _ => (Vec::new(), 1),
    }
}

fn own_event(event: &BlackjackEvent, names: &Names, on_hand: impl Fn(SeatNumber, usize) -> String) -> String {
    match *event {
        BlackjackEvent::BetHidden { seat } => names.does(seat, "place a hidden bet."),
        BlackjackEvent::Card { seat, hand, card, total: held, soft } => {
            let (whose, card) = (names.whose(seat), card.pretty());
            format!("{whose} hand {} gets {card}, making {}.", hand + 1, total(held, soft))
        }
        BlackjackEvent::Insured { seat, amount: Chips::ZERO } => names.does(seat, "decline insurance."),
        BlackjackEvent::Insured { seat, amount } => {
            names.does(seat, &format!("take insurance for {amount}."))
        }
        BlackjackEvent::Peeked { natural: true } => "Dealer checks the hole card: blackjack.".into(),
        BlackjackEvent::Peeked { natural: false } => "Dealer checks the hole card: no blackjack.".into(),
        BlackjackEvent::InsuranceSettled { seat, stake, paid } => match paid {
            Chips::ZERO => format!("{} insurance of {stake} is lost.", names.whose(seat)),
            _ => format!("{} insurance wins {}.", names.whose(seat), paid - stake),
        },
        BlackjackEvent::Revealed { card, total: held, soft } => {
            format!("Dealer turns over {}, making {}.", card.pretty(), total(held, soft))
        }
        BlackjackEvent::DealerDecided(decision) => dealer_decision(&decision),
        BlackjackEvent::DealerCard { card, total: held, soft } => {
            format!("Dealer gets {}, making {}.", cards(&[card]), total(held, soft))
        }
        BlackjackEvent::Settled(ref result) => settlement(result, names, &on_hand(result.seat, result.hand)),
    }
}

/// Everyone's first two cards, as a small table.
fn deal(events: &[Event], names: &Names) -> (Vec<String>, usize) {
    let mut hands = BTreeMap::<SeatNumber, (Vec<Card>, String)>::new();
    let (mut dealer, mut used) = (Vec::new(), 0);
    while dealer.len() < 2 && used < events.len() {
        match BlackjackEvent::of(&events[used]) {
            Some(&BlackjackEvent::Card { seat, card, total: held, soft, .. }) => {
                let (cards, worth) = hands.entry(seat).or_default();
                cards.push(card);
                *worth = if held == 21 { "blackjack!".into() } else { total(held, soft) };
            }
            Some(&BlackjackEvent::DealerCard { card, .. }) if dealer.is_empty() || card.is_none() => {
                dealer.push(card)
            }
            None if matches!(events[used], Event::Deal { .. } | Event::Refilled { .. }) => {}
            // With no hole card, the deal ends with the players' cards.
            _ => break,
        }
        used += 1;
    }
    let players =
        hands.into_iter().map(|(seat, (held, worth))| [names.name(seat).into(), cards(&held), worth]);
    (columns(std::iter::once(["Dealer".into(), cards(&dealer), String::new()]).chain(players)), used)
}

fn dealer_decision(decision: &DealerDecision) -> String {
    let verb = if decision.draws { "draws" } else { "stands" };
    let deed = format!("Dealer {verb} on {}", total(decision.total, decision.soft));
    let chips = |take: Option<f64>| figures::chips(take.unwrap_or_default()).signed();
    match decision.reason {
        DealerReason::UnderSeventeen => format!("{deed}: it must, below 17."),
        DealerReason::SoftSeventeen => format!("{deed}: it must, at this table."),
        DealerReason::SeventeenOrMore => format!("{deed}: it must, from 17."),
        DealerReason::Behind => format!("{deed}: it does not yet beat {}.", decision.best_hand),
        DealerReason::Ahead => format!("{deed}: it beats every hand."),
        DealerReason::TwentyOne => format!("{deed}."),
        DealerReason::ExpectedTake => {
            let (stand, draw) = (chips(decision.stand), chips(decision.draw));
            format!("{deed}: the house makes {stand} by standing, {draw} on average by drawing.")
        }
    }
}

fn settlement(result: &Settlement, names: &Names, on_hand: &str) -> String {
    let Settlement { seat, total, dealer_total, net, .. } = *result;
    let why = match result.why {
        Why::Natural => "blackjack!".into(),
        Why::DealerNatural => "the dealer has blackjack.".into(),
        Why::BothNaturals => "blackjack against blackjack.".into(),
        Why::Higher => format!("{total} beats the dealer's {dealer_total}."),
        Why::Lower => format!("the dealer's {dealer_total} beats {total}."),
        Why::Equal => format!("{total} against {dealer_total}."),
        Why::Bust => format!("bust with {total}."),
        Why::DealerBust => format!("the dealer busts with {dealer_total}."),
        Why::Surrendered => "surrendered, for half the bet back.".into(),
    };
    let phrase = match net.cmp(&Chips::ZERO) {
        std::cmp::Ordering::Greater => format!("win {net}{on_hand}: {why}"),
        std::cmp::Ordering::Less => format!("lose {}{on_hand}: {why}", -net),
        std::cmp::Ordering::Equal if result.redeal => format!("tie: {why} The bet stays for a redeal."),
        std::cmp::Ordering::Equal => format!("tie{on_hand}: {why} The bet is returned."),
    };
    names.does(seat, &phrase)
}
