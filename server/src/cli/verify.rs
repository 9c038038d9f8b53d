//! `cardroom verify`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use cardroom_games::Checker;
use cardroom_protocol::{Card, Proof};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::json_input;
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Proofs as JSON, one after another or in an array, such as a table's proofs.jsonl [default: standard input]
    file: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    if args.file.is_none() && io::stdin().is_terminal() {
        eprintln!("Paste proofs, and end with Ctrl-D.");
    }
    let (mut checker, mut checked, mut failed, mut unread) = (Checker::default(), 0, 0, 0);
    for item in json_input::read(args.file.as_deref())? {
        let (position, value) = item?;
        let proof = match value.and_then(proof_in) {
            Ok(proof) => proof,
            Err(why) => {
                unread += 1;
                say!("{position}: not a proof: {why}");
                continue;
            }
        };
        checked += 1;
        if let Err(why) = checker.check(&proof) {
            failed += 1;
            say!(
                "{position}: table {}, round {}: {why}",
                proof.played_at.unwrap_or(proof.table),
                proof.round
            );
        }
    }
    ensure!(failed == 0, "{failed} of {} failed", counted(checked, "proof"));
    if unread > 0 {
        bail!("{} could not be read. Give proofs as JSON, as in proofs.jsonl", counted(unread, "item"));
    }
    ensure!(checked > 0, "there are no proofs to check");
    say!("{} checked, and none failed.", counted(checked, "proof"));
    Ok(())
}

/// Takes a proof by itself, or the event or round of history that carries it.
fn proof_in(mut value: Value) -> Result<Proof, String> {
    // Here and below, only one of the two would be checked.
    if has(&value, "proof") && has(&value, "seed") {
        return Err("it has a proof's own fields, and another proof inside it".into());
    }
    let mut proof = value.get_mut("proof").map(Value::take).unwrap_or(value);
    if has(&proof, "cards") && has(&proof, "secret") {
        return Err("it has both cards and a secret".into());
    }
    for name in ["round", "decks"] {
        proof.get_mut(name).into_iter().for_each(json_input::unquote_numbers);
    }
    check_fields(&proof)?;
    Proof::deserialize(proof).map_err(|why| why.to_string())
}

/// A proof's own error would not say which field is at fault.
fn check_fields(proof: &Value) -> Result<(), String> {
    require::<String>(proof, "table", "a code")?;
    require::<u64>(proof, "round", "a whole number")?;
    require::<String>(proof, "commit", "a string of hex digits")?;
    require::<String>(proof, "seed", "a string of hex digits")?;
    require::<Vec<String>>(proof, "seeds", "a list of strings")?;
    if has(proof, "secret") {
        require::<String>(proof, "secret", "a string of four digits")?;
        return require::<bool>(proof, "leading_zero", "true or false");
    }
    require::<u8>(proof, "decks", "a whole number from 1 to 8")?;
    require::<String>(proof, "shoe", "a string of 52 digits")?;
    require::<Vec<String>>(proof, "cards", "a list of cards")?;
    Vec::<Card>::deserialize(&proof["cards"]).map(drop).map_err(|why| why.to_string())
}

fn require<T: DeserializeOwned>(proof: &Value, name: &str, takes: &str) -> Result<(), String> {
    match T::deserialize(&proof[name]) {
        Ok(_) => Ok(()),
        Err(_) if has(proof, name) => Err(format!("{name} takes {takes}")),
        Err(_) => Err(format!("it has no {name}")),
    }
}

fn has(object: &Value, name: &str) -> bool {
    !object[name].is_null()
}
