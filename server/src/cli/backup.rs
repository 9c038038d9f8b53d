//! `cardroom backup`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::data_folder::DataFolder;
use super::say;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The copy to write, which must not exist yet, or - for standard output
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let is_elsewhere = std::env::var_os("CARDROOM_DATABASE").is_some_and(|url| !url.is_empty());
    ensure!(
        !is_elsewhere,
        "CARDROOM_DATABASE says that the store is in PostgreSQL. Back that up with pg_dump"
    );
    if args.file.as_os_str() == "-" {
        ensure!(
            !io::stdout().is_terminal(),
            "a backup is not text, so it is not written to a terminal. Add > FILE, or a pipe"
        );
        return store::back_up_to_stream(&args.data.path()?, &mut io::stdout().lock());
    }
    store::back_up(&args.data.path()?, &args.file)?;
    say(format_args!(
        "Wrote {}. To restore it, put it in an empty folder as cardroom.db and give that folder as --data.",
        args.file.display()
    ));
    Ok(())
}
