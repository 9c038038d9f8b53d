//! What hands make, and what holds are called.

use cardroom_protocol::Card;
use cardroom_protocol::video_poker::{Category, Hold};

use super::{cards, fill};
use crate::holds::{DEALS, category, deals, hold_name, is_low_pair};

const IN_THE_RULES: [u32; 10] = [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 337_920, 2_062_860];

#[test]
fn every_deal_falls_in_a_category_as_often_as_the_rules_say() {
    let (mut counts, mut low_pairs) = ([0; 10], 0);
    fill(&mut cards("2c 2d 2h 2s 3c"), 0, &Card::all().collect::<Vec<_>>(), &mut |hand| {
        counts[category(hand) as usize] += 1;
        low_pairs += u32::from(is_low_pair(hand));
    });
    assert_eq!((counts, DEALS), (IN_THE_RULES, IN_THE_RULES));
    // Nine ranks make a low pair for every four that make a high one.
    assert_eq!(low_pairs, 337_920 / 4 * 9);
}

#[test]
fn the_deals_that_differ_by_more_than_suits_stand_for_them_all() {
    let (mut counts, mut kinds) = ([0; 10], 0);
    deals::for_each(|hand, alike| {
        counts[category(hand) as usize] += alike as u32;
        kinds += 1;
    });
    assert_eq!((counts, kinds), (IN_THE_RULES, 134_459));
}

#[test]
fn an_ace_is_high_or_low_but_never_both() {
    assert_eq!(category(&cards("5c Ah 3s 2d 4h")), Category::Straight);
    assert_eq!(category(&cards("Ac Kh Qs Jd Th")), Category::Straight);
    assert_eq!(category(&cards("Qc Kh As 2d 3h")), Category::Nothing);
    assert_eq!(category(&cards("Ad 2d 3d 4d 5d")), Category::StraightFlush);
}

#[test]
fn a_pair_pays_from_jacks_up() {
    let (tens, jacks) = (cards("Tc Th As Kd 3h"), cards("Jc Jh 2s 5d 3h"));
    assert_eq!((category(&tens), is_low_pair(&tens)), (Category::Nothing, true));
    assert_eq!((category(&jacks), is_low_pair(&jacks)), (Category::JacksOrBetter, false));
}

#[test]
fn holds_keep_the_names_that_records_store() {
    for (hand, first, name) in [
        ("Ts Js Qs Ks As", 5, "royal flush"),
        ("Ts Js Qs Ks As", 4, "four to a royal"),
        ("Ts Js Qs Ks As", 3, "three to a royal"),
        ("Ts Js Qs Ks As", 2, "suited ten and high card"),
        ("Ts Js Qs Ks As", 1, "one low card"),
        ("Ts Js Qs Ks As", 0, "nothing"),
        ("Ad 2d 3d 4d 5d", 5, "straight flush"),
        ("Ad 2d 3d 4d 5d", 4, "four to a straight flush"),
        ("Ad 2d 3d 4d 5d", 3, "three to a straight flush"),
        ("Ad 2d 3d 4d 5d", 2, "two to a flush"),
        ("Ad 2d 3d 4d 5d", 1, "one high card"),
        ("7c 7d 7h 7s Kd", 5, "four of a kind"),
        ("7c 7d 7h 7s Kd", 4, "four of a kind"),
        ("7c 7d 7h Ks Kd", 5, "full house"),
        ("7c 7d 7h Ks 2d", 5, "three of a kind and kickers"),
        ("7c 7d 7h Ks Kd", 4, "three of a kind and a kicker"),
        ("7c 7d 7h Ks Kd", 3, "three of a kind"),
        ("Tc Td 7h Ks Kd", 2, "low pair"),
        ("Jc Jd 7h 7s Kd", 5, "two pair and a kicker"),
        ("Jc Jd 7h 7s Kd", 4, "two pair"),
        ("Jc Jd 7h 8s Kd", 4, "pair and kickers"),
        ("Jc Jd 7h 7s Kd", 3, "pair and a kicker"),
        ("Jc Jd 7h 7s Kd", 2, "high pair"),
        ("Ks As 2s 3s 9s", 5, "flush"),
        ("Ks As 2s 3s 9s", 4, "four to a flush"),
        ("Ks As 2s 3s 9s", 3, "three to a flush"),
        ("Ks As 2s 3s 9s", 2, "two suited high cards"),
        ("2c 3d 4h 5s 6c", 5, "straight"),
        ("2c 3d 4h 5s 6c", 4, "open-ended straight"),
        ("2c 3d 4h 6s 9c", 4, "inside straight"),
        ("2c 3d 4h As 9c", 4, "inside straight"),
        ("2c 3d 4h 5s 6c", 3, "three to a straight"),
        ("Jc Qd Kh As 6c", 5, "mixed cards"),
        ("Jc Qd Kh As 6c", 4, "inside straight"),
        ("Jc Qd Kh As 6c", 3, "three high cards"),
        ("Jc Qd Kh As 6c", 2, "two high cards"),
        ("Jc 4d Kh As 6c", 2, "mixed cards"),
    ] {
        assert_eq!(hold_name(&cards(hand), Hold::from_bits((1 << first) - 1)), name, "{first} of {hand}");
    }
}
