//! `--data`, and where the data goes without it.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use directories::ProjectDirs;

#[derive(clap::Args)]
pub(super) struct DataFolder {
    /// The folder for cardroom's data [default: cardroom, in the platform's data folder]
    #[arg(long, env = "CARDROOM_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub(super) fn path(&self) -> Result<PathBuf> {
        ensure!(
            self.data.as_ref().is_none_or(|data| data.as_os_str() != "-"),
            "--data takes a folder, and cannot use standard input or output. For a folder named -, give ./-"
        );
        let usual = || Some(ProjectDirs::from("", "", "cardroom")?.data_local_dir().into());
        let path = self.data.clone().or_else(usual);
        path.context("this user has no home folder, so give one for the data with --data")
    }
}
