//! The betting plans that each player has saved.

use std::sync::Arc;

use cardroom_games::planning::{read_plan, write_plan};
use cardroom_protocol::{Code, PlanRequest, PlayerId, Refusal, SavedPlan, TableName, did_you_mean, quoted};

use super::Result;
use crate::clock::Clock;
use crate::limits::RateLimiter;
use crate::store::{PlanRow, Plans};

const MOST_PLANS: usize = 20;
/// So that all of them fit one frame. Every rule and a ramp of a hundred steps take less.
const LONGEST_BYTES: usize = 2500;

pub(crate) struct SavedPlans {
    pub store: Arc<dyn Plans>,
    pub clock: Clock,
}

impl SavedPlans {
    pub(crate) async fn list(&self, player: Option<PlayerId>) -> Result<Vec<SavedPlan>> {
        let Some(player) = player else { return Ok(Vec::new()) };
        let read = |row: PlanRow| {
            let unreadable =
                |why| Refusal::new(Code::Unavailable, format!("A saved plan cannot be read: {why}."));
            // A name is not checked again, so that a stricter rule can never lose a plan.
            let name = serde_json::from_value(row.name.into()).expect("any text is a stored name");
            Ok(SavedPlan {
                name,
                saved_at_ms: row.saved_at.0,
                request: read_plan(&row.plan).map_err(unreadable)?,
            })
        };
        self.store.plans(player, MOST_PLANS).await?.into_iter().map(read).collect()
    }

    /// By its name, in any case.
    pub(crate) async fn find(&self, player: Option<PlayerId>, typed: &str) -> Result<SavedPlan> {
        let (plans, name) = (self.list(player).await?, TableName::of("plan", typed)?);
        plans.iter().find(|plan| is_same(&plan.name, &name)).cloned().ok_or_else(|| {
            let near = did_you_mean(typed, plans.iter().map(|plan| plan.name.as_str()));
            Refusal::bad_value(format!(
                "You have no plan called {}.{near} To list them: plans",
                quoted(typed)
            ))
        })
    }

    pub(crate) async fn save(
        &self,
        player: PlayerId,
        name: TableName,
        request: PlanRequest,
        payer: &RateLimiter,
    ) -> Result<()> {
        let plan = write_plan(request);
        if plan.len() > LONGEST_BYTES {
            return Err(Refusal::bad_value(
                "That plan is too long to save. Give it a ramp with fewer steps.",
            ));
        }
        let earlier = self.list(Some(player)).await?.into_iter().find(|plan| is_same(&plan.name, &name));
        let name = earlier.map_or(name, |plan| plan.name).to_string();
        payer.spend_storage(plan.len());
        let is_saved = self
            .store
            .save_plan(player, PlanRow { name, saved_at: self.clock.wall_time(), plan }, MOST_PLANS)
            .await?;
        let why = || {
            format!(
                "You have {MOST_PLANS} plans, which is the most. Delete one, or save this under its name."
            )
        };
        is_saved.then_some(()).ok_or_else(|| Refusal::not_allowed(why()))
    }

    pub(crate) async fn delete(&self, player: Option<PlayerId>, typed: &str) -> Result<()> {
        let plan = self.find(player, typed).await?;
        Ok(self.store.delete_plan(player.expect("it is their plan"), plan.name.to_string()).await?)
    }
}

fn is_same(one: &TableName, other: &TableName) -> bool {
    one.as_str().to_lowercase() == other.as_str().to_lowercase()
}
