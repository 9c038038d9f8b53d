//! What a store that nodes share promises, asked of PostgreSQL and of the simulation's.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::time::{sleep, timeout};

use super::*;

/// No faults, but for the nodes that have died.
#[derive(Default)]
pub(super) struct NoFaults(Mutex<Vec<NodeId>>);

impl Conditions for NoFaults {
    fn outcome_for(&self, _: NodeId) -> StatementOutcome {
        StatementOutcome::Runs(Duration::ZERO, Duration::ZERO)
    }

    fn is_connected(&self, node: NodeId) -> bool {
        !self.0.lock().contains(&node)
    }
}

enum Shared {
    Simulated(Arc<Database>, Arc<NoFaults>),
    #[cfg(feature = "service-tests")]
    Postgres(crate::test_services::Postgres),
}

struct Node {
    store: Box<dyn Store>,
    lease: Arc<Lease>,
    renewing: tokio::task::AbortHandle,
}

impl Shared {
    async fn open(&self, id: i64, is_clustered: bool) -> Node {
        match self {
            Self::Simulated(database, _) => {
                let store = SimulatedStore::open(database.clone(), NodeId(id), is_clustered).await.unwrap();
                Node {
                    lease: store.lease.clone(),
                    renewing: store.renewing.abort_handle(),
                    store: Box::new(store),
                }
            }
            #[cfg(feature = "service-tests")]
            Self::Postgres(postgres) => {
                let store = PostgresStore::open(&postgres.url(), NodeId(id), is_clustered).await.unwrap();
                Node {
                    lease: store.lease.clone(),
                    renewing: store.renewing.abort_handle(),
                    store: Box::new(store),
                }
            }
        }
    }

    /// As if it were frozen until its lease ran out.
    fn freeze(&self, node: &Node) {
        node.renewing.abort();
        match self {
            Self::Simulated(database, _) => database.shorten_leases(LEASE, Some(node.lease.node)),
            #[cfg(feature = "service-tests")]
            Self::Postgres(postgres) => {
                postgres.sql(&format!("UPDATE nodes SET until = now() WHERE id = {}", node.lease.node));
            }
        }
    }

    /// Its connections close. On PostgreSQL its lease is left an hour to run, so that only revoking it can end it.
    fn kill(&self, node: Node) {
        node.renewing.abort();
        match self {
            Self::Simulated(_, conditions) => conditions.0.lock().push(node.lease.node),
            #[cfg(feature = "service-tests")]
            Self::Postgres(postgres) => {
                postgres.sql(&format!(
                    "UPDATE nodes SET until = now() + '1 hour' WHERE id = {}",
                    node.lease.node
                ));
            }
        }
    }
}

impl Node {
    fn hear(&self, hears: &[i64], suspects: &[i64]) {
        let [hears, suspects] = [hears, suspects].map(|ids| ids.iter().copied().map(NodeId).collect());
        self.lease.report(Hearing { hears, suspects });
    }

    async fn until(&self, holds: impl FnMut(&Membership) -> bool) {
        let mut changes = self.lease.membership.subscribe();
        timeout(Duration::from_secs(60), changes.wait_for(holds)).await.unwrap().unwrap();
    }
}

macro_rules! of_every_shared_store {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test(start_paused = true)]
            async fn simulated() {
                let conditions = Arc::<NoFaults>::default();
                super::$test(Shared::Simulated(Database::new(conditions.clone()), conditions)).await;
            }

            #[cfg(feature = "service-tests")]
            #[tokio::test]
            async fn on_postgres() {
                super::$test(Shared::Postgres(crate::test_services::Postgres::start())).await;
            }
        }
    )*};
}

of_every_shared_store!(
    a_table_is_its_nodes_until_the_lease_ends_and_then_that_node_can_store_nothing,
    a_fenced_commit_changes_no_clubs_name_members_or_results,
    a_load_shuts_out_its_own_nodes_earlier_commits,
    a_released_table_is_its_successors_or_with_none_anyones,
    a_silent_node_loses_its_lease_early_only_if_its_connections_have_closed,
    a_node_that_the_rest_cannot_hear_gives_up_its_tables_until_they_can,
    a_node_without_nats_that_thaws_to_find_another_takes_no_new_lease,
);

async fn a_table_is_its_nodes_until_the_lease_ends_and_then_that_node_can_store_nothing(shared: Shared) {
    let (old, table) = (shared.open(1, true).await, code("AAAA"));
    for table in ["AAAA", "BBBB"] {
        old.store.create_table(snapshot(table, 0)).await.unwrap();
    }
    old.store.commit(steps("AAAA", 1..3)).await.unwrap();
    let new = shared.open(2, true).await.store;
    assert_eq!(new.load(table).await, Err(StoreError::Elsewhere(NodeId(1))));

    shared.freeze(&old);
    let (claimed, old, player) = (new.load(table).await.unwrap().unwrap(), old.store, player(0));
    assert!(claimed.is_inherited);
    let accounts = vec![AccountRow { player, merit: 0, is_blank: false, account: Some("rich".into()) }];
    // In one statement, each table is fenced by itself.
    let late =
        tokio::join!(old.commit(Commit { accounts, ..snapshot("AAAA", 3) }), old.commit(steps("BBBB", 1..2)));
    assert_eq!(late, (Err(StoreError::Fenced), Ok(())));
    assert_eq!(old.erase_table(table, 0).await, Err(StoreError::Fenced));
    assert_eq!(old.load(table).await, Err(StoreError::Elsewhere(NodeId(2))));
    new.commit(Commit { epoch: claimed.epoch, ..steps("AAAA", 3..4) }).await.unwrap();
    assert_eq!((stored(&*new, "AAAA").await, new.account(table, player).await), (journal(0, 3), Ok(None)));
}

async fn a_fenced_commit_changes_no_clubs_name_members_or_results(shared: Shared) {
    let store = &*shared.open(1, true).await.store;
    for club in ["AAAA", "BBBB"] {
        store.create_table(clubs::founding(club, 0)).await.unwrap();
    }
    store.load(code("AAAA")).await.unwrap();
    let rows = || clubs::rows(Some("Late"), &[(1, None), (3, Some(5))], &[(RecordKind::Season, 1, "late")]);
    let change = |club| store.commit(Commit { club: rows(), ..steps(club, 1..2) });
    assert_eq!(tokio::join!(change("AAAA"), change("BBBB")), (Err(StoreError::Fenced), Ok(())));
    assert_eq!(store.erase_table(code("AAAA"), 0).await, Err(StoreError::Fenced));
    assert_eq!(clubs::clubs_of(store, 1).await, ["AAAA Zoë's \"night\" 0"]);
    assert_eq!(clubs::clubs_of(store, 3).await, ["BBBB Late 5"]);
    let seasons = [clubs::season(store, "AAAA").await, clubs::season(store, "BBBB").await];
    assert_eq!(seasons.map(Option::unwrap), ["new", "late"]);
}

async fn a_load_shuts_out_its_own_nodes_earlier_commits(shared: Shared) {
    let store = shared.open(1, true).await.store;
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    assert!(!store.load(code("AAAA")).await.unwrap().unwrap().is_inherited);
    assert_eq!(store.commit(steps("AAAA", 1..2)).await, Err(StoreError::Fenced));
}

async fn a_released_table_is_its_successors_or_with_none_anyones(shared: Shared) {
    let (old, new, table) =
        (shared.open(1, true).await.store, shared.open(2, true).await.store, code("AAAA"));
    old.create_table(snapshot("AAAA", 0)).await.unwrap();
    assert_eq!(old.release(table, 7, None).await, Err(StoreError::Fenced));
    assert_eq!(new.load(table).await, Err(StoreError::Elsewhere(NodeId(1))));
    old.release(table, 0, Some(NodeId(2))).await.unwrap();
    assert_eq!(old.commit(steps("AAAA", 1..2)).await, Err(StoreError::Fenced));
    assert_eq!(old.load(table).await, Err(StoreError::Elsewhere(NodeId(2))));
    let [first, second] = [new.load(table).await, new.load(table).await].map(|it| it.unwrap().unwrap());
    assert!(first.is_inherited && !second.is_inherited);
    new.release(table, second.epoch, None).await.unwrap();
    assert!(old.load(table).await.unwrap().unwrap().is_inherited);
}

async fn a_silent_node_loses_its_lease_early_only_if_its_connections_have_closed(shared: Shared) {
    let (old, new, table) = (shared.open(1, true).await, shared.open(2, true).await, code("AAAA"));
    old.store.create_table(snapshot("AAAA", 0)).await.unwrap();
    old.renewing.abort();
    new.hear(&[1, 2], &[1]);
    sleep(Duration::from_millis(500)).await;
    assert_eq!(new.store.load(table).await, Err(StoreError::Elsewhere(NodeId(1))));

    let killed_at = tokio::time::Instant::now();
    let is_simulated = matches!(shared, Shared::Simulated(..));
    shared.kill(old);
    new.until(|membership| membership.others.is_empty()).await;
    assert!(!is_simulated || killed_at.elapsed() < LEASE / 2);
    assert_eq!(stored(&*new.store, "AAAA").await, journal(0, 0));
}

async fn a_node_that_the_rest_cannot_hear_gives_up_its_tables_until_they_can(shared: Shared) {
    let (cut, other) = (shared.open(1, true).await, shared.open(2, true).await);
    cut.store.create_table(snapshot("AAAA", 0)).await.unwrap();
    let term = cut.store.term();
    other.hear(&[2], &[]);
    cut.until(|membership| !membership.is_serving).await;
    assert_eq!((cut.store.term(), stored(&*other.store, "AAAA").await), (None, journal(0, 0)));

    [&cut, &other].into_iter().for_each(|node| node.hear(&[1, 2], &[]));
    cut.until(|membership| membership.is_serving).await;
    assert!(cut.store.term() > term);
}

async fn a_node_without_nats_that_thaws_to_find_another_takes_no_new_lease(shared: Shared) {
    let old = shared.open(1, false).await;
    shared.freeze(&old);
    let (term, new) = (old.store.term(), shared.open(2, false).await);
    assert!(old.lease.renew(false).await.unwrap().is_err());
    new.store.close().await;
    assert!(old.lease.renew(false).await.unwrap().is_ok());
    assert!(old.store.term() > term);
}
