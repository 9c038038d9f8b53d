//! `cardroom play`.

use anyhow::Result;
use cardroom_protocol::{Name, Overrides};

use super::data_folder::DataFolder;
use super::rule_options;
use crate::client::ServerUrl;
use crate::client::terminal::{self, GameChoice};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A server, or the link of a table or a club: ws://, wss://, http:// or https://. Without one you play alone
    #[arg(value_name = "URL")]
    url: Option<ServerUrl>,
    /// The game to play: classic if you are alone, or at a server your own or any table of this kind
    #[arg(long, value_name = "PRESET", value_parser = super::serve::preset)]
    preset: Option<String>,
    /// The preset's rules to change, as JSON or as words: '{"decks":2}' or decks=2,dealer=h17
    #[arg(long, value_parser = rule_options::overrides)]
    rules: Vec<Overrides>,
    /// Start a new game instead of carrying on your last
    #[arg(long)]
    new: bool,
    /// Who to play as. Each name is remembered with its own banks
    #[arg(long)]
    name: Option<Name>,
    /// The password of a private server. Without it, you are asked once
    #[arg(
        long,
        env = "CARDROOM_PASSWORD",
        hide_env_values = true,
        value_name = "TEXT",
        allow_hyphen_values = true
    )]
    password: Option<String>,
    #[command(flatten)]
    data: DataFolder,
}

pub(super) fn run(args: Args) -> Result<()> {
    let folder = args.data.path().ok().map(|data| data.join("play"));
    let rules = args.rules.into_iter().try_fold(Overrides::new(), rule_options::merged)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let choice = GameChoice { preset: args.preset, rules, new: args.new };
    let outcome = runtime.block_on(terminal::run(args.url, choice, args.name, args.password, folder));
    runtime.shutdown_background();
    outcome
}
