//! `cardroom restore`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::backup::refuse_postgres;
use super::data_folder::DataFolder;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The backup, which is left as it is
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub(super) fn run(args: &Args) -> Result<()> {
    refuse_postgres("Restore that with pg_restore")?;
    ensure!(args.file.as_os_str() != "-", "a backup is restored from a file, so save it as one first");
    let folder = args.data.path()?;
    let kept_in = store::restore(&args.file, &folder)?;
    say!("Restored {} into {}. Start the server to use it.", args.file.display(), folder.display());
    if let Some(kept_in) = kept_in {
        say!("What it replaced is kept. To go back, restore {}", kept_in.join("cardroom.db").display());
    }
    Ok(())
}
