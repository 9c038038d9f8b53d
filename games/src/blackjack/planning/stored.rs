//! A saved plan as it is stored.

use cardroom_protocol::{Chips, CountSystem, IndexSet, Overrides, PlanRequest, Ramp, Spread};
use serde::{Deserialize, Serialize};

use crate::stored::{self, UnreadableData};

#[derive(Serialize, Deserialize)]
struct StoredPlan(#[serde(with = "Fields")] PlanRequest);

#[derive(Serialize, Deserialize)]
#[serde(remote = "PlanRequest")]
struct Fields {
    preset: Option<String>,
    rules: Overrides,
    system: CountSystem,
    indices: IndexSet,
    ramp: Option<Ramp>,
    bankroll: Option<Chips>,
    spread: Spread,
    risk: Option<f64>,
    rounds_per_hour: Option<u32>,
    hours: Option<u32>,
    rounds: Option<u64>,
}

pub fn write_plan(request: PlanRequest) -> String {
    stored::write(&StoredPlan(request))
}

pub fn read_plan(text: &str) -> Result<PlanRequest, UnreadableData> {
    stored::read(text).map(|StoredPlan(request)| request)
}
