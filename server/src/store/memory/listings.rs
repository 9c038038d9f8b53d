//! The lobby's line for each public table.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::{Listing, Overrides, TableCode};

use super::MemoryStore;
use crate::store::{Listed, ListingQuery, Listings, Result};

#[async_trait]
impl Listings for MemoryStore {
    async fn listings(&self, query: ListingQuery) -> Result<Vec<Listing>> {
        let is_wanted = |Listed { listing, until }: &Listed| {
            (listing.standing || *until > query.now)
                && query.after.is_none_or(|after| !listing.standing && listing.table > after)
                && query.preset.as_ref().is_none_or(|preset| *preset == listing.preset)
        };
        let tables = self.tables.lock();
        let listed =
            tables.values().filter_map(|stored| stored.listed.as_ref()).filter(|listed| is_wanted(listed));
        let mut listings: Vec<_> = listed.map(|listed| listed.listing.clone()).collect();
        listings.sort_by_key(|listing| !listing.standing);
        listings.truncate(query.limit);
        Ok(listings)
    }

    async fn listings_without_rules(&self, _: Moment) -> Result<Vec<TableCode>> {
        Ok(Vec::new())
    }

    async fn add_rules_to_listing(&self, _: TableCode, _: Overrides) -> Result<()> {
        Ok(())
    }
}
