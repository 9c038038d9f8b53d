//! A way into a server from its own process, with no port open.

use std::sync::Arc;

use tokio::io::{DuplexStream, duplex};
use tokio::sync::mpsc;

use crate::hall::Hall;

const BUFFER_BYTES: usize = 4096;

pub(crate) struct Hatch(mpsc::UnboundedSender<DuplexStream>);

struct Arrivals(mpsc::UnboundedReceiver<DuplexStream>);

impl Hatch {
    pub(crate) fn to(hall: Arc<Hall>) -> Self {
        let (hatch, arrivals) = mpsc::unbounded_channel();
        tokio::spawn(axum::serve(Arrivals(arrivals), super::routes(hall)).into_future());
        Self(hatch)
    }

    /// A connection that speaks HTTP.
    pub(crate) fn connect(&self) -> DuplexStream {
        let (near, far) = duplex(BUFFER_BYTES);
        // If the server has gone, so has the far end, which the near one then shows.
        let _ = self.0.send(far);
        near
    }
}

impl axum::serve::Listener for Arrivals {
    type Io = DuplexStream;
    type Addr = ();

    async fn accept(&mut self) -> (DuplexStream, ()) {
        let Some(stream) = self.0.recv().await else { return std::future::pending().await };
        (stream, ())
    }

    fn local_addr(&self) -> std::io::Result<()> {
        Ok(())
    }
}
