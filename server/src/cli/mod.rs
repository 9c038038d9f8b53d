//! The command line.

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
macro_rules! say {
    ($($line:tt)*) => {
        _ = writeln!(&mut std::io::stdout() as &mut dyn std::io::Write, $($line)*)
    };
}

mod address;
mod admin;
mod backup;
mod chart;
mod count_options;
mod data_folder;
mod health;
mod https;
mod json_input;
mod load;
mod logs;
mod migrate;
mod numbers;
mod odds;
mod plan;
mod play;
mod restore;
mod rule_options;
mod serve;
mod simulate;
mod verify;
mod workers;

use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

/// A self-hosted multiplayer card game server. Play money only.
#[derive(Parser)]
#[command(name = "cardroom", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve(Box<serve::Args>),
    /// Play in this terminal, alone or at a server
    Play(play::Args),
    /// Work out the exact odds of a blackjack or video poker hand, or of the next round
    Odds(odds::Args),
    /// Print basic strategy for any blackjack rules, and a count's indices
    Chart(chart::Args),
    /// Make a card counter's betting plan for any blackjack rules
    Plan(plan::Args),
    /// Measure the edge of a style of blackjack over many rounds
    Simulate(simulate::Args),
    /// Check proofs of fair dealing
    Verify(verify::Args),
    /// Give a running server an order: list, kick, ban, close, back up, export or forget
    Admin(admin::Args),
    /// Copy the store to a new file, even while the server runs
    Backup(backup::Args),
    /// Check a backup, and put it in the store's place. What it replaces is kept
    Restore(restore::Args),
    /// Copy a data folder, whole, into an empty PostgreSQL database
    Migrate(migrate::Args),
    /// Play many tables against a server of your own, and time the moves
    Load(load::Args),
    /// Exit 0 if the server on this machine is healthy
    Health(health::Args),
    /// Print the protocol's JSON Schema
    Schema,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let given = without_empty_variables(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&given).unwrap_or_else(|error| error.exit());
    // Each connection is a file, and the usual soft limit is 1,024. If this fails, that limit stands.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let outcome = match cli.command.unwrap_or(Command::Serve(Box::new(cli.serve))) {
        Command::Serve(args) => serve::run(*args),
        Command::Play(args) => play::run(args),
        Command::Odds(args) => odds::run(args),
        Command::Chart(args) => chart::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Admin(args) => admin::run(args),
        Command::Backup(args) => backup::run(&args),
        Command::Restore(args) => restore::run(&args),
        Command::Migrate(args) => migrate::run(&args),
        Command::Load(args) => load::run(args),
        Command::Health(args) => health::run(&args),
        Command::Schema => {
            say!("{:#}", cardroom_protocol::schema());
            Ok(())
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("cardroom: {error:#}");
    ExitCode::FAILURE
}

/// An empty variable means unset, which is how Compose passes on one that is.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |arg: &Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    command
        .mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg })
        .mut_subcommands(without_empty_variables)
}

fn say_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    say!("{}", serde_json::to_string(value)?);
    Ok(())
}
