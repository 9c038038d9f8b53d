//! The stored JSON of what every table has.

use cardroom_protocol::Listing;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::StoredListing;
use crate::table::facts::Fact;
use crate::table::opening::Snapshot;
use crate::table::record::{Record, StoredProof};
use crate::table::{Account, TableState};
use crate::testing::stored::assert_unchanged;

#[derive(Serialize, Deserialize)]
struct ListingRow(#[serde(with = "StoredListing")] Listing);

#[test]
fn stored_json_is_unchanged() {
    let samples = include_str!("stored.txt");
    assert_unchanged::<Snapshot<TableState>>(samples, "snapshot");
    assert_unchanged::<Fact>(samples, "fact");
    assert_unchanged::<Account>(samples, "account");
    assert_unchanged::<ListingRow>(samples, "listing");
    assert_unchanged::<Record<StoredProof, Box<RawValue>>>(samples, "round");
}
