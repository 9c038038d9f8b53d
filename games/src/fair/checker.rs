//! Checks proofs: each by itself, and against the rounds on either side of it.

use std::collections::HashMap;

use cardroom_protocol::{Card, Drawn, Proof, TableCode};

use super::{Draws, MOST_SEEDS, ServerSeed};
use crate::cards::{Shoe, card_source};

/// Remembers the proofs that held, which may come in any order and from any number of tables.
#[derive(Default)]
pub struct Checker {
    held: HashMap<(TableCode, u64), Held>,
    /// The first proof that was seen of each duplicate deal.
    duplicates: HashMap<TableCode, Proof>,
}

struct Held {
    proof: Proof,
    shoes: Option<Shoes>,
}

/// The number of decks, and the shoe before the round and after it.
type Shoes = (u8, Shoe, Shoe);

/// Why a proof does not hold.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Forgery {
    #[error("{0}")]
    Malformed(&'static str),
    #[error("the commit is not the hash of this table, round, source and seed")]
    Commit,
    /// `place` counts from 1.
    #[error("card {place} is {claimed}, but the seeds draw {drawn}")]
    Card { place: usize, claimed: Card, drawn: Card },
    #[error("the secret is {claimed:?}, but the seeds draw {drawn:?}")]
    Secret { claimed: String, drawn: String },
    #[error("the shoe of round {round} is not whole, and has {has} of {card} where round {} left {left}", round - 1)]
    Shoe { round: u64, card: Card, has: u8, left: u8 },
    #[error("the shoe of round {0} is not whole, and has another number of decks than the round before")]
    Decks(u64),
    #[error("an earlier line gives a different proof of this round")]
    Rival,
    #[error("an earlier line of the same duplicate deal has other seeds or another shoe")]
    UnlikeDuplicate,
}

impl Checker {
    pub fn check(&mut self, proof: &Proof) -> Result<(), Forgery> {
        let new = Held { shoes: redraw(proof)?, proof: proof.clone() };
        if proof.played_at.is_some()
            && !is_same_deal(self.duplicates.entry(proof.table).or_insert_with(|| proof.clone()), proof)
        {
            return Err(Forgery::UnlikeDuplicate);
        }
        let table = proof.played_at.unwrap_or(proof.table);
        let at = |round: Option<u64>| self.held.get(&(table, round?));
        if at(Some(proof.round)).is_some_and(|known| known.proof != *proof) {
            return Err(Forgery::Rival);
        }
        if let Some(last) = at(proof.round.checked_sub(1)) {
            new.follows(last)?;
        }
        if let Some(next) = at(proof.round.checked_add(1)) {
            next.follows(&new)?;
        }
        self.held.insert((table, proof.round), new);
        Ok(())
    }
}

fn is_same_deal(one: &Proof, other: &Proof) -> bool {
    let has_same_shoe = match (&one.drawn, &other.drawn) {
        (Drawn::Cards { shoe: one, .. }, Drawn::Cards { shoe: other, .. }) => one == other,
        _ => false,
    };
    has_same_shoe && one.seed.eq_ignore_ascii_case(&other.seed) && one.seeds == other.seeds
}

impl Held {
    fn follows(&self, last: &Self) -> Result<(), Forgery> {
        let round = self.proof.round;
        let Some((decks, shoe, _)) = &self.shoes else { return Ok(()) };
        if *shoe == Shoe::whole(*decks) {
            return Ok(());
        }
        let (.., left) = last.shoes.as_ref().filter(|last| last.0 == *decks).ok_or(Forgery::Decks(round))?;
        match Card::all().find(|&card| shoe.count(card) != left.count(card)) {
            Some(card) => Err(Forgery::Shoe { round, card, has: shoe.count(card), left: left.count(card) }),
            None => Ok(()),
        }
    }
}

/// Makes the round's draws again.
fn redraw(proof: &Proof) -> Result<Option<Shoes>, Forgery> {
    let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(Forgery::Malformed(otherwise)) };
    let secret = hex::FromHex::from_hex(&proof.seed).map(ServerSeed);
    let secret = secret.map_err(|_| Forgery::Malformed("the seed is not 64 hex digits"))?;
    let Proof { table, round, .. } = *proof;
    require(round > 0, "rounds count from 1")?;
    require(proof.seeds.len() <= MOST_SEEDS, "a round takes at most 64 players' seeds")?;
    let open = |source: &str| {
        let is_committed = secret.commit(table, round, source).eq_ignore_ascii_case(&proof.commit);
        is_committed.then(|| Draws::new(secret, table, round, &proof.seeds)).ok_or(Forgery::Commit)
    };
    match &proof.drawn {
        &Drawn::Cards { decks, ref shoe, ref cards } => {
            let before = Shoe::try_from(shoe.clone()).map_err(Forgery::Malformed)?;
            require((1..=8).contains(&decks), "a shoe has 1 to 8 decks")?;
            let fits = Card::all().all(|card| before.count(card) <= decks);
            require(fits, "the shoe has more of a card than its decks do")?;
            require(round > 1 || before == Shoe::whole(decks), "the first round's shoe is not whole")?;
            require(!cards.is_empty(), "it lists no cards")?;
            let after = redraw_cards(open(&card_source(decks, shoe))?, decks, before.clone(), cards)?;
            Ok(Some((decks, before, after)))
        }
        Drawn::Secret { leading_zero, secret: claimed } => {
            let numbers = (if *leading_zero { 0 } else { 1000 }..10_000).map(|number| format!("{number:04}"));
            let secrets: Vec<_> =
                numbers.filter(|it| it.chars().all(|digit| it.matches(digit).count() == 1)).collect();
            let index = open(&secrets.len().to_string())?.pick(secrets.len() as u32);
            let drawn = secrets[index as usize].to_string();
            if drawn != *claimed {
                return Err(Forgery::Secret { claimed: claimed.clone(), drawn });
            }
            Ok(None)
        }
    }
}

fn redraw_cards(mut draws: Draws, decks: u8, mut shoe: Shoe, cards: &[Card]) -> Result<Shoe, Forgery> {
    for (index, &claimed) in cards.iter().enumerate() {
        if shoe.len() == 0 {
            shoe = Shoe::refill(decks, cards[..index].iter().copied());
        }
        let drawn = shoe.nth(draws.pick(shoe.len()));
        if drawn != claimed {
            return Err(Forgery::Card { place: index + 1, claimed, drawn });
        }
        shoe.remove(drawn);
    }
    Ok(shoe)
}
