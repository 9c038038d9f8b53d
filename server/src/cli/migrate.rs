//! `cardroom migrate`.

use anyhow::Result;

use super::data_folder::DataFolder;
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    data: DataFolder,
    /// The empty PostgreSQL database to copy into
    #[arg(long, env = "CARDROOM_DATABASE", hide_env_values = true, value_name = "postgres://…")]
    database: String,
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn run(args: &Args) -> Result<()> {
    let folder = args.data.path()?;
    let counts = store::import(&folder, &args.database).await?;
    let counts: Vec<_> = counts.iter().map(|(table, rows)| format!("{table} {rows}")).collect();
    say!("Copied these rows: {}.", counts.join(", "));
    say!("{} is left as it was. From now on, serve with --database.", folder.display());
    Ok(())
}
