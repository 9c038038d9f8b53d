//! Proofs with known answers, and the statistics of the draw.

use cardroom_protocol::{Card, Drawn, Proof};
use sha2::{Digest, Sha256};

use super::{Checker, Draws, Forgery, ServerSeed};
use crate::cards::{Shoe, card_source};

fn proofs(lines: &str) -> Vec<Proof> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn genuine() -> Vec<Proof> {
    proofs(include_str!("../../../tests/data/proofs.jsonl"))
}

fn check_all(proofs: &[Proof]) -> Result<(), Forgery> {
    let mut checker = Checker::default();
    proofs.iter().try_for_each(|proof| checker.check(proof))
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

#[test]
fn genuine_proofs_hold_in_either_order_and_when_repeated() {
    let mut proofs = [genuine(), genuine()].concat();
    assert_eq!((proofs.len(), check_all(&proofs)), (12, Ok(())));
    proofs.reverse();
    assert_eq!(check_all(&proofs), Ok(()));
}

#[test]
fn each_forged_proof_fails_for_what_was_changed() {
    let forged = proofs(include_str!("../../../tests/data/proofs-forged.jsonl"));
    let faults: Vec<_> = forged.iter().map(|proof| Checker::default().check(proof).unwrap_err()).collect();
    assert_eq!(faults[0], Forgery::Card { place: 4, claimed: card("As"), drawn: card("5c") });
    assert!(matches!(faults[1], Forgery::Card { place: 1, .. }), "the seeds are swapped");
    assert_eq!(faults[2..4], [Forgery::Commit, Forgery::Commit]);
    assert_eq!(faults[4], Forgery::Secret { claimed: "1234".into(), drawn: "8791".into() });
    assert_eq!(faults[5..], [Forgery::Malformed("the first round's shoe is not whole")]);
}

/// A proof that holds by itself: one card, honestly drawn from this shoe.
fn honest_round(round: u64, decks: u8, shoe: &Shoe) -> Proof {
    let (secret, table) = (ServerSeed([7; 32]), genuine()[0].table);
    let cards = vec![shoe.nth(Draws::new(secret, table, round, &[]).pick(shoe.len()))];
    let commit = secret.commit(table, round, &card_source(decks, &shoe.digits()));
    let drawn = Drawn::Cards { decks, shoe: shoe.digits(), cards };
    Proof { table, played_at: None, round, commit, seed: secret.to_hex(), seeds: Vec::new(), drawn }
}

#[test]
fn a_card_palmed_between_rounds_is_named_whichever_round_comes_first() {
    let Drawn::Cards { shoe, .. } = genuine().remove(1).drawn else { panic!() };
    let mut shoe = Shoe::try_from(shoe).unwrap();
    shoe.remove(card("As"));
    let (first, second) = (genuine().remove(0), honest_round(2, 6, &shoe));
    let palmed = Err(Forgery::Shoe { round: 2, card: card("As"), has: 5, left: 6 });
    assert_eq!(Checker::default().check(&second), Ok(()));
    assert_eq!(check_all(&[first.clone(), second.clone()]), palmed);
    assert_eq!(check_all(&[second, first]), palmed);
}

#[test]
fn a_whole_shoe_may_follow_any_round_but_a_round_has_one_proof() {
    let shuffled = honest_round(2, 1, &Shoe::whole(1));
    assert_eq!(check_all(&[genuine().remove(0), shuffled.clone()]), Ok(()));
    assert_eq!(check_all(&[genuine().remove(1), shuffled]), Err(Forgery::Rival));
}

#[test]
fn a_shoe_cannot_hold_more_than_its_decks() {
    let fault = Checker::default().check(&honest_round(2, 1, &Shoe::whole(2)));
    assert_eq!(fault, Err(Forgery::Malformed("the shoe has more of a card than its decks do")));
}

const DEALS: usize = 20_000;
/// A statistic this many standard deviations from its mean has a chance of about one in 10,000.
const TOO_FAR: f64 = 3.9;

/// Deals whole decks, 1,040,000 draws in all. Returns how far from chance are the counts of each card at each
/// position, and of each card after each other card.
fn deviations(pick: impl Fn(&mut Draws, u32, u32) -> u32) -> [f64; 2] {
    let (mut by_position, mut by_pair) = ([[0u32; 52]; 52], [[0u32; 52]; 52]);
    for round in 1..=DEALS as u64 {
        let secret = ServerSeed(Sha256::digest(round.to_be_bytes()).into());
        let mut draws = Draws::new(secret, "MAIN".parse().unwrap(), round, &[]);
        let (mut shoe, mut last) = (Shoe::whole(1), None::<(u32, Card)>);
        for counts in &mut by_position {
            let index = pick(&mut draws, shoe.len(), last.map_or(u32::MAX, |(index, _)| index));
            let card = shoe.nth(index);
            shoe.remove(card);
            counts[card.index()] += 1;
            if let Some((_, before)) = last.replace((index, card)) {
                by_pair[before.index()][card.index()] += 1;
            }
        }
    }
    // Both tables expect DEALS / 52 in each cell that can be filled. A cell is filled at most once a deal, so its
    // variance is 51/52 of that, and the statistic's mean is 51/52 for each cell.
    let deviation = |cells: Vec<u32>| {
        let expected = DEALS as f64 / 52.0;
        let chi_square: f64 = cells.iter().map(|&seen| (f64::from(seen) - expected).powi(2) / expected).sum();
        let mean = cells.len() as f64 * 51.0 / 52.0;
        ((chi_square - mean) / (2.0 * mean).sqrt()).abs()
    };
    let off_diagonal = by_pair.as_flattened().iter().enumerate().filter(|(cell, _)| cell % 53 != 0);
    [deviation(by_position.as_flattened().to_vec()), deviation(off_diagonal.map(|(_, &seen)| seen).collect())]
}

#[test]
fn a_million_draws_pass_chi_square_by_position_and_by_pair() {
    let found = deviations(|draws, left, _| draws.pick(left));
    assert!(found.iter().all(|&deviation| deviation < TOO_FAR), "{found:?}");
}

#[test]
fn a_draw_with_modulo_bias_fails_by_position() {
    let [by_position, _] = deviations(|draws, left, _| draws.pick(256) % left);
    assert!(by_position > TOO_FAR, "{by_position}");
}

#[test]
fn a_draw_that_sometimes_takes_the_neighbouring_card_fails_by_pair() {
    let sticky = |draws: &mut Draws, left, last| {
        if last < left && draws.pick(100) == 0 { last } else { draws.pick(left) }
    };
    let [_, by_pair] = deviations(sticky);
    assert!(by_pair > TOO_FAR, "{by_pair}");
}
