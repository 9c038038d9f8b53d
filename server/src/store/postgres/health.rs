//! Checking the store, and closing it.

use async_trait::async_trait;

use super::PostgresStore;
use crate::store::{Health, Result};

#[async_trait]
impl Health for PostgresStore {
    async fn check(&self) -> Result<()> {
        self.lease.require()?;
        let sql = "UPDATE nodes SET clustered = clustered WHERE id = $1";
        let probe = async {
            let outcome = self.pool.write(query!(sql, self.node.0)).await.map(drop);
            self.last_write.record(outcome.as_ref().copied());
            outcome
        };
        self.last_write.check(probe).await
    }

    async fn close(&self) {
        self.renewing.abort();
        self.lease.resign().await;
    }
}
