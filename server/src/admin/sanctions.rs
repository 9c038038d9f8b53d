//! Keeps this node's copy of the bans and mutes in step with the store's.

use std::convert::Infallible;
use std::time::Duration;

use tokio::time::sleep;

use crate::hall::Hall;
use crate::store::Result;

/// Word of a change can be lost between nodes.
const READ_EVERY: Duration = Duration::from_secs(15);

/// Whoever is newly banned is disconnected.
pub(crate) async fn read_sanctions(hall: &Hall) -> Result<()> {
    // In turn, so that an older read cannot overwrite a newer.
    let _turn = hall.door.sanctions.reading.lock().await;
    if hall.door.sanctions.replace(hall.store.sanctions().await?) {
        hall.switchboard.sanctions_changed();
    }
    Ok(())
}

pub(crate) async fn follow_sanctions(hall: &Hall) -> Infallible {
    loop {
        sleep(READ_EVERY).await;
        // The store logs its own faults, and the copy stands meanwhile.
        let _ = read_sanctions(hall).await;
    }
}
