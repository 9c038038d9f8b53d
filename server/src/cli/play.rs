//! `cardroom play`.

use anyhow::Result;
use cardroom_protocol::Name;

use super::data::DataFolder;
use crate::play::{self, Address, Options};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A server, a table or an invite link: ws://, wss://, http:// or https://. Without one you play alone
    #[arg(value_name = "URL")]
    url: Option<Address>,
    /// The game to play: classic if you are alone, or at a server any table of this kind
    #[arg(long, value_name = "PRESET", value_parser = super::serve::preset)]
    preset: Option<String>,
    /// Who to play as. Each name is remembered with its own banks
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    data: DataFolder,
}

pub(super) fn run(args: Args) -> Result<()> {
    let folder = args.data.path().ok().map(|data| data.join("play"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(play::run(Options {
        address: args.url,
        preset: args.preset,
        name: args.name,
        folder,
    }));
    runtime.shutdown_background();
    outcome
}
