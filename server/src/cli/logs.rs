//! The server's log, on standard error.

use std::io::{self, IsTerminal};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Past this, lines are dropped: a log that nobody reads must not stop the tables.
const LINES_QUEUED: usize = 4096;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    /// One object a line
    Json,
}

/// Dropping the guard writes what is queued.
pub(super) fn start(format: Format) -> WorkerGuard {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).with_env_var("CARDROOM_LOG");
    // These log what they send, which has passwords, seeds and hidden cards in it.
    let silenced = ["sqlx", "async_nats", "tungstenite", "tokio_tungstenite"]
        .map(|library| format!("{library}=off").parse().expect("a directive"));
    let filter = silenced.into_iter().fold(filter.from_env_lossy(), EnvFilter::add_directive);
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LINES_QUEUED).finish(io::stderr());
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer);
    let logs = logs.with_target(false).log_internal_errors(false);
    match format {
        Format::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
        Format::Json => logs.json().flatten_event(true).init(),
    }
    guard
}
