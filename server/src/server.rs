//! Runs the server on a listener until told to stop, and then stops it in order.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use crate::cluster::Message;
use crate::hall::Hall;
use crate::http;

/// Left to itself, the kernel queues megabytes for each reader who has stalled.
const SEND_BUFFER_BYTES: usize = 32 * 1024;

// With the store's own limit these stay under 5 s, whatever has stalled.
const TIME_FOR_TABLES: Duration = Duration::from_millis(2200);
const TIME_FOR_GOODBYES: Duration = Duration::from_millis(1000);
/// Letters that other nodes sent before they heard of the handover are returned to them.
const TIME_FOR_STRAYS: Duration = Duration::from_millis(200);

pub(crate) async fn run(
    listener: TcpListener,
    hall: Arc<Hall>,
    told_to_stop: impl Future<Output = ()>,
) -> io::Result<()> {
    let serving = axum::serve(listener.tap_io(tune), http::routes(hall.clone()));
    tokio::select! {
        result = serving => result?,
        () = told_to_stop => tracing::info!("stopping"),
    }
    stop(&hall).await;
    Ok(())
}

pub(crate) async fn stop(hall: &Hall) {
    // Tables go first: moves in flight get their answers, and nobody is recorded as having walked away.
    if timeout(TIME_FOR_TABLES, hall.tables.stop()).await.is_err() {
        tracing::warn!("some tables did not stop in time; they resume from the journal");
    }
    hall.store.close().await;
    hall.peers.iter().for_each(|peers| peers.send_to_all(&Message::Farewell));
    let lingering = sleep(if hall.peers.is_some() { TIME_FOR_STRAYS } else { Duration::ZERO });
    let _ = tokio::join!(timeout(TIME_FOR_GOODBYES, hall.switchboard.close()), lingering);
}

fn tune(socket: &mut TcpStream) {
    if let Err(error) = socket
        .set_nodelay(true)
        .and_then(|()| SockRef::from(&*socket).set_send_buffer_size(SEND_BUFFER_BYTES))
    {
        tracing::debug!(%error, "could not tune a socket");
    }
}
