//! The operator's bans and mutes.

use async_trait::async_trait;

use super::MemoryStore;
use crate::limits::{Penalty, Sanction, Target};
use crate::store::{Result, Sanctions};

#[async_trait]
impl Sanctions for MemoryStore {
    async fn sanctions(&self) -> Result<Vec<Sanction>> {
        Ok(self.sanctions.lock().clone())
    }

    async fn save_sanction(&self, sanction: Sanction) -> Result<()> {
        self.lift_sanction(sanction.penalty, sanction.target).await?;
        self.sanctions.lock().push(sanction);
        Ok(())
    }

    async fn lift_sanction(&self, penalty: Penalty, target: Target) -> Result<()> {
        self.sanctions.lock().retain(|it| (it.penalty, it.target) != (penalty, target));
        Ok(())
    }
}
