//! `cardroom migrate`.

use anyhow::Result;

use super::data_folder::DataFolder;
use super::say;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    data: DataFolder,
    /// The empty PostgreSQL database to copy into
    #[arg(long, env = "CARDROOM_DATABASE", hide_env_values = true, value_name = "postgres://…")]
    database: String,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (folder, runtime) =
        (args.data.path()?, tokio::runtime::Builder::new_current_thread().enable_all().build()?);
    let counts = runtime.block_on(store::import(&folder, &args.database))?;
    let counts: Vec<_> = counts.iter().map(|(table, rows)| format!("{table} {rows}")).collect();
    say(format_args!("Copied these rows: {}.", counts.join(", ")));
    say(format_args!("{} is left as it was. From now on, serve with --database.", folder.display()));
    Ok(())
}
