//! Checking the store, and closing it.

use async_trait::async_trait;

use super::MemoryStore;
use crate::store::{Health, Result, StoreError};

#[async_trait]
impl Health for MemoryStore {
    async fn check(&self) -> Result<()> {
        self.fault.lock().map_or(Ok(()), |_| Err(StoreError::Failed("faulty".into())))
    }

    async fn close(&self) {}
}
