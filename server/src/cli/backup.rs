//! `cardroom backup`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::data_folder::DataFolder;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The copy to write, which must not exist yet, or - for standard output
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub(super) fn refuse_postgres(instead: &str) -> Result<()> {
    if std::env::var_os("CARDROOM_DATABASE").is_some_and(|url| !url.is_empty()) {
        bail!("CARDROOM_DATABASE says that the store is in PostgreSQL. {instead}");
    }
    Ok(())
}

pub(super) fn run(args: &Args) -> Result<()> {
    refuse_postgres("Back that up with pg_dump")?;
    if args.file.as_os_str() == "-" {
        if io::stdout().is_terminal() {
            bail!("a backup is not text, so it is not written to a terminal. Add > FILE, or a pipe");
        }
        return store::back_up_to_stream(&args.data.path()?, &mut io::stdout().lock());
    }
    store::back_up(&args.data.path()?, &args.file)?;
    say!("Wrote {0}. To restore it: cardroom restore {0}", args.file.display());
    Ok(())
}
