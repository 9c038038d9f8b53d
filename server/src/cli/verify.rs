//! `cardroom verify`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cardroom_games::Checker;
use cardroom_protocol::{Card, Proof};
use serde::Deserialize;
use serde_json::Value;

use super::{lines, say};
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Proofs as JSON, one a line, such as a table's proofs.jsonl [default: standard input]
    file: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    if args.file.is_none() && io::stdin().is_terminal() {
        eprintln!("Paste proofs, one a line, and end with Ctrl-D.");
    }
    let (mut checker, mut checked, mut failed, mut unread) = (Checker::default(), 0, 0, 0);
    for line in lines::read(args.file.as_deref())? {
        let (number, line) = line?;
        let proof = match parse(&line) {
            Ok(proof) => proof,
            Err(why) => {
                unread += 1;
                say(format_args!("line {number}: not a proof: {why}"));
                continue;
            }
        };
        checked += 1;
        if let Err(why) = checker.check(&proof) {
            failed += 1;
            say(format_args!("line {number}: table {}, round {}: {why}", proof.table, proof.round));
        }
    }
    ensure!(failed == 0, "{failed} of {} failed", counted(checked, "proof"));
    ensure!(
        unread == 0,
        "{} could not be read. Give one proof a line, as in proofs.jsonl",
        counted(unread, "line")
    );
    ensure!(checked > 0, "there are no proofs to check");
    say(format_args!("{} checked, and none failed.", counted(checked, "proof")));
    Ok(())
}

/// Takes a proof by itself, or the event or round of history that carries it.
fn parse(line: &str) -> serde_json::Result<Proof> {
    let value: Value = serde_json::from_str(line)?;
    let proof = value.get("proof").unwrap_or(&value);
    // Read first, since a proof's own error would not say which card is wrong.
    proof.get("cards").map(Vec::<Card>::deserialize).transpose()?;
    Proof::deserialize(proof)
}
