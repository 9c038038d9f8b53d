//! A few connections for reading, used off the async threads and never in the writer's way.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::{failed, files, timed_out};
use crate::store::{Result, StoreError, TIMEOUT};

const READERS: usize = 3;

pub(super) struct Readers {
    idle: Arc<Mutex<Vec<Connection>>>,
    permits: Arc<Semaphore>,
}

impl Readers {
    /// Opens them all now, so that reads go on when the process has run out of file descriptors.
    pub(super) fn open(database: &Path) -> rusqlite::Result<Self> {
        let open = |_| {
            let db = files::connect(database)?;
            db.execute_batch("PRAGMA query_only = ON; PRAGMA cache_size = -128; PRAGMA temp_store = MEMORY; SELECT * FROM probe WHERE 0;")?;
            Ok(db)
        };
        let idle = (0..READERS).map(open).collect::<rusqlite::Result<_>>()?;
        Ok(Self { idle: Arc::new(Mutex::new(idle)), permits: Arc::new(Semaphore::new(READERS)) })
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let closed = || StoreError::Failed("the store is closed".into());
        let read = async {
            let (permit, idle) =
                (self.permits.clone().acquire_owned().await.map_err(|_| closed())?, self.idle.clone());
            // The permit goes with the query, so that reads stuck on a stalled disk cannot pile up threads.
            let task = tokio::task::spawn_blocking(move || {
                let db = idle.lock().pop().ok_or_else(closed)?;
                let found = query(&db);
                idle.lock().push(db);
                drop(permit);
                found.inspect_err(|error| tracing::error!(%error, "a read failed")).map_err(failed)
            });
            task.await.map_err(|_| closed())?
        };
        timeout(TIMEOUT, read).await.unwrap_or_else(|_| Err(StoreError::Failed(timed_out())))
    }

    pub(super) fn close(&self) {
        self.permits.close();
        self.idle.lock().clear();
    }
}
