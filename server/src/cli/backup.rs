//! `cardroom backup`.

use std::path::PathBuf;

use anyhow::Result;

use super::data::DataFolder;
use super::say;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The copy to write. It must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let is_elsewhere = std::env::var_os("CARDROOM_DATABASE").is_some_and(|url| !url.is_empty());
    anyhow::ensure!(
        !is_elsewhere,
        "CARDROOM_DATABASE says that the store is in PostgreSQL. Back that up with pg_dump"
    );
    store::back_up(&args.data.path()?, &args.file)?;
    say(format_args!(
        "Wrote {}. To restore it, put it in an empty folder as cardroom.db and give that folder as --data.",
        args.file.display()
    ));
    Ok(())
}
