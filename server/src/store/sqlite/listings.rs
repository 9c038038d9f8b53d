//! The lobby's line for each public table.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::{Chips, Listing, Overrides, TableCode, TableName};
use rusqlite::{Connection, Row, params};
use serde_json::json;

use super::executor::{Executor, parsed, run, unreadable};
use crate::store::{Listed, ListingQuery, Listings, Result, signed};

#[async_trait]
impl<E: Executor> Listings for E {
    async fn listings(&self, query: ListingQuery) -> Result<Vec<Listing>> {
        let sql = "SELECT code, game, preset, standing, seats, players, present, locked, min_bet, stage,
                coalesce(changed_rules, '{}'), name FROM listings
            WHERE (standing OR until > ?1) AND (?2 IS NULL OR NOT standing AND code > ?2) AND (?3 IS NULL OR preset = ?3)
            ORDER BY standing DESC, code LIMIT ?4";
        let ListingQuery { after, preset, now, limit } = query;
        self.select(sql, (now.0, after.map(|code| code.to_string()), preset, signed(limit)), read_listing)
            .await
    }

    async fn listings_without_rules(&self, now: Moment) -> Result<Vec<TableCode>> {
        let sql = "SELECT code FROM listings WHERE (standing OR until > ?) AND changed_rules IS NULL";
        self.select(sql, [now.0], |row| parsed(row, 0)).await
    }

    async fn add_rules_to_listing(&self, table: TableCode, changed_rules: Overrides) -> Result<()> {
        let sql = "UPDATE listings SET changed_rules = ? WHERE code = ? AND changed_rules IS NULL";
        self.update(sql, (json!(changed_rules).to_string(), table.to_string())).await.map(drop)
    }
}

fn read_listing(row: &Row) -> rusqlite::Result<Listing> {
    Ok(Listing {
        table: parsed(row, 0)?,
        name: parsed(row, 11)?,
        game: parsed(row, 1)?,
        preset: row.get(2)?,
        standing: row.get(3)?,
        seats: row.get(4)?,
        players: row.get(5)?,
        present: row.get(6)?,
        locked: row.get(7)?,
        min_bet: row.get::<_, Option<i64>>(8)?.map(Chips::from_hundredths),
        stage: parsed(row, 9)?,
        changed_rules: serde_json::from_str(&row.get::<_, String>(10)?).map_err(unreadable(10))?,
    })
}

pub(super) fn write_listing(db: &Connection, Listed { listing, until }: &Listed) -> rusqlite::Result<()> {
    let Listing { table, preset, standing, seats, players, present, locked, .. } = listing;
    let (game, stage, rules) = (json!(listing.game), json!(listing.stage), json!(listing.changed_rules));
    let (code, game, stage, rules) = (table.as_str(), game.as_str(), stage.as_str(), rules.to_string());
    let (min_bet, name) =
        (listing.min_bet.map(Chips::hundredths), listing.name.as_ref().map(TableName::as_str));
    let values = params![
        code, game, preset, standing, seats, players, present, locked, min_bet, stage, until.0, rules, name
    ];
    run(db, "REPLACE INTO listings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
}

pub(super) fn delete_expired_listings(db: &Connection, now: Moment) -> rusqlite::Result<()> {
    run(db, "DELETE FROM listings WHERE NOT standing AND until <= ?", [now.0])
}

/// Whoever was connected to the last server is not connected to this one.
pub(super) fn mark_everyone_absent(db: &Connection) -> rusqlite::Result<()> {
    run(db, "UPDATE listings SET present = 0 WHERE present > 0", [])
}
