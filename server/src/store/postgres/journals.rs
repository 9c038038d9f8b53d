//! Each table's snapshot, steps and accounts, as the node that runs it writes and reads them.

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};
use sqlx::PgConnection;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::restore_detection::detect_restore;
use super::{PostgresStore, signed, timed_out, writer};
use crate::ids::NodeId;
use crate::store::{Commit, EXPIRY_BATCH, Journal, Journals, Result, StoreError, TIMEOUT, check_steps};

#[async_trait]
impl Journals for PostgresStore {
    async fn create_table(&self, first: Commit) -> Result<bool> {
        self.pool.run(async |db| writer::create(db, self.node, &first).await).await
    }

    async fn has_table(&self, table: TableCode) -> Result<bool> {
        let sql =
            "SELECT true FROM owners WHERE code = $1 AND NOT EXISTS (SELECT FROM clubs WHERE code = $1)";
        let query = query!(sql, table.as_str());
        Ok(self.pool.read_value(query).await?.unwrap_or(false))
    }

    async fn commit(&self, commit: Commit) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        let written = async {
            self.commits.send((commit, reply)).await.ok()?;
            answer.await.ok()
        };
        let answered = timeout(TIMEOUT, written).await.ok().flatten();
        let outcome = answered.unwrap_or_else(|| Err(StoreError::Unknown(timed_out())));
        if outcome != Err(StoreError::Fenced) {
            self.last_write.record(outcome.as_ref().copied());
        }
        outcome
    }

    async fn load(&self, table: TableCode) -> Result<Option<Journal>> {
        self.lease.require()?;
        let claiming =
            self.pool.run(async |db| claim(db, table, self.node, self.lease.trusts_expiry()).await);
        claiming.await.map_err(StoreError::without_doubt)?
    }

    async fn release(&self, table: TableCode, epoch: u64, to: Option<NodeId>) -> Result<()> {
        let sql = "UPDATE owners SET node = $3, epoch = epoch + 1, handed_over = true WHERE code = $1 AND epoch = $2";
        let is_released =
            self.pool.write(query!(sql, table.as_str(), signed(epoch), to.map_or(0, |to| to.0))).await?;
        is_released.then_some(()).ok_or(StoreError::Fenced)
    }

    async fn snapshot(&self, table: TableCode) -> Result<Option<String>> {
        self.pool.read_value(query!("SELECT snapshot FROM tables WHERE code = $1", table.as_str())).await
    }

    async fn erase_table(&self, table: TableCode, epoch: u64) -> Result<bool> {
        let sql = "WITH held AS (
                SELECT code FROM owners WHERE code = $1 AND epoch = $2 FOR UPDATE
            ), some_rounds AS (
                DELETE FROM rounds WHERE code = $1 AND EXISTS (SELECT FROM held)
                    AND round = ANY (ARRAY(SELECT round FROM rounds WHERE code = $1 LIMIT $3)) RETURNING 1
            ), some_accounts AS (
                DELETE FROM accounts WHERE code = $1 AND EXISTS (SELECT FROM held)
                    AND player = ANY (ARRAY(SELECT player FROM accounts WHERE code = $1 LIMIT $3)) RETURNING 1
            ), some_visits AS (
                DELETE FROM visits WHERE code = $1 AND EXISTS (SELECT FROM held)
                    AND player = ANY (ARRAY(SELECT player FROM visits WHERE code = $1 LIMIT $3)) RETURNING 1
            ), bare AS (
                SELECT FROM held WHERE (SELECT count(*) FROM some_rounds) < $3 AND (SELECT count(*) FROM some_accounts) < $3
                    AND (SELECT count(*) FROM some_visits) < $3
            ), its_listing AS (DELETE FROM listings WHERE code = $1 AND EXISTS (SELECT FROM bare)),
            its_members AS (DELETE FROM memberships WHERE code = $1 AND EXISTS (SELECT FROM bare)),
            its_results AS (DELETE FROM club_records WHERE code = $1 AND EXISTS (SELECT FROM bare)),
            its_club AS (DELETE FROM clubs WHERE code = $1 AND EXISTS (SELECT FROM bare)),
            its_steps AS (DELETE FROM steps WHERE code = $1 AND EXISTS (SELECT FROM bare)),
            its_snapshot AS (DELETE FROM tables WHERE code = $1 AND EXISTS (SELECT FROM bare)),
            its_owner AS (DELETE FROM owners WHERE code = $1 AND EXISTS (SELECT FROM bare))
            SELECT EXISTS (SELECT FROM bare) FROM held";
        let erased =
            self.pool.fetch(query!(sql, table.as_str(), signed(epoch), signed(EXPIRY_BATCH))).await?.pop();
        erased.map(|(is_gone,)| is_gone).ok_or(StoreError::Fenced)
    }

    async fn account(&self, table: TableCode, player: PlayerId) -> Result<Option<String>> {
        let sql = "SELECT account FROM accounts WHERE player = $1 AND code = $2";
        self.pool.read_value(query!(sql, player.0, table.as_str())).await
    }

    fn term(&self) -> Option<u64> {
        self.lease.term()
    }
}

/// A node with no row has resigned or died, and node 0 is nobody. One whose lease has run out is replaced only if `$3`.
const CLAIM: &str = "WITH before AS (SELECT node <> $2 OR handed_over FROM owners WHERE code = $1)
    UPDATE owners SET node = $2, handed_over = false, epoch = greatest(epoch + 1, (SELECT first_epoch FROM origin))
    WHERE code = $1 AND (
        node = $2 OR NOT EXISTS (SELECT FROM nodes WHERE id = node AND serving AND (until > now() OR NOT $3))
    )
    RETURNING epoch, (SELECT * FROM before)";

const READ: &str = "SELECT seq, snapshot,
        ARRAY(SELECT seq FROM steps WHERE code = $1 ORDER BY seq),
        ARRAY(SELECT facts FROM steps WHERE code = $1 ORDER BY seq),
        (SELECT restore FROM origin)
    FROM tables WHERE code = $1";

/// The new epoch shuts out every earlier commit that has not landed, this node's own too. The journal is read by a
/// later statement, which therefore sees every one that has.
async fn claim(
    db: &mut PgConnection,
    table: TableCode,
    node: NodeId,
    trusts_expiry: bool,
) -> sqlx::Result<Result<Option<Journal>>> {
    detect_restore(db).await?;
    let claim = sqlx::query_as(CLAIM).bind(table.as_str()).bind(node.0).bind(trusts_expiry);
    let Some::<(i64, bool)>((epoch, is_inherited)) = claim.fetch_optional(&mut *db).await? else {
        let owner = sqlx::query_scalar("SELECT node FROM owners WHERE code = $1").bind(table.as_str());
        let owner = owner.fetch_optional(db).await?;
        return Ok(owner.map_or(Ok(None), |owner| Err(StoreError::Elsewhere(NodeId(owner)))));
    };
    let (seq, snapshot, seqs, steps, restore): (i64, String, Vec<i64>, Vec<String>, Option<i64>) =
        sqlx::query_as(READ).bind(table.as_str()).fetch_one(db).await?;
    let checked = check_steps(table, seq as u64, seqs.into_iter().map(|seq| seq as u64));
    let (epoch, restore) = (epoch as u64, restore.map(|id| id as u64));
    Ok(checked.map(|()| Some(Journal { snapshot, steps, epoch, is_inherited, restore })))
}
