//! The runtime with an actor that is not a table, and what crosses between nodes.

use std::future::pending;

use futures_util::future::join_all;
use serde::Deserialize;

use super::remote_batch::{Packer, RemoteBatch};
use super::*;
use crate::ids::NodeId;
use crate::outbox::{Delivery, Encoded, EncodedUpdate, ReplyType, Returns, SharedPart};
use crate::store::{Commit, InjectedFault, MemoryStore, Usage};

const WITHIN: Duration = Duration::from_secs(5);

struct Counter {
    total: u64,
    seq: u64,
}

#[derive(Serialize, Deserialize)]
enum CounterRequest {
    Add(u64, Returns<u64>),
    /// Panics with its step half taken.
    Break(Returns<()>),
}

impl ReplyType for u64 {}

impl Actor for Counter {
    const NAME: &str = "counter";
    type Request = CounterRequest;
    type Subscriber = ();
    type Resources = ();
    type Transient = ();

    fn not_found(_: ActorId) -> Refusal {
        Refusal::bad_value("There is no such counter.")
    }

    fn refusal_for_outsider(_: &CounterRequest) -> Option<Refusal> {
        None
    }

    fn load(journal: &Journal, _: &mut Context<Self>) -> Result<Self, UnreadableData> {
        let (seq, total): (u64, u64) = serde_json::from_str(&journal.snapshot)?;
        let added: u64 = journal.steps.iter().map(|step| step.parse::<u64>().unwrap()).sum();
        Ok(Self { total: total + added, seq: seq + journal.steps.len() as u64 })
    }

    async fn handle(
        &mut self,
        cx: &mut Context<Self>,
        _: Recipient,
        request: CounterRequest,
    ) -> Result<Reply, Refusal> {
        let CounterRequest::Add(amount, total) = request else {
            self.total += 1000;
            panic!("as it was asked to")
        };
        (self.total, self.seq) = (self.total + amount, self.seq + 1);
        cx.batch.commit.steps.push((self.seq, amount.to_string()));
        Ok(total.with(self.total))
    }

    async fn attached(&mut self, _: &mut Context<Self>, _: Recipient, (): ()) {}
    fn detached(&mut self, _: &mut Context<Self>, (): ()) {}
    fn recover(&mut self, _: &mut Context<Self>, _: Disruption) {}
    fn into_transient(self) {}
    fn inherit(&mut self, _: &mut Context<Self>, (): ()) {}
    fn advance(&mut self, _: &mut Context<Self>) {}
    fn before_commit(&mut self, _: &mut Context<Self>, _: bool) {}
    fn after_commit(&mut self, _: &mut Context<Self>) {}

    fn deadline(&self, _: &Context<Self>) -> Option<Moment> {
        None
    }

    async fn job_finished(&mut self) {
        pending().await
    }

    fn seq(&self) -> u64 {
        self.seq
    }

    fn snapshot(&self, saved_at: Moment) -> Snapshot {
        let state = format!("[{},{}]", self.seq, self.total);
        Snapshot { seq: self.seq, state, usage: Usage::Played, creator: None, saved_at }
    }

    fn steps_a_snapshot(&self) -> usize {
        3
    }

    fn unload_after(&self, _: &Context<Self>) -> Duration {
        UNLOAD_AFTER
    }
}

fn id() -> ActorId {
    "COUNT".parse().unwrap()
}

async fn counters() -> (Arc<Registry<Counter>>, Arc<MemoryStore>) {
    let store = Arc::<MemoryStore>::default();
    let snapshot = Some(Counter { total: 0, seq: 0 }.snapshot(Moment(0)));
    store.create_table(Commit { snapshot, ..Commit::new(id()) }).await.unwrap();
    let runtime = Runtime {
        clock: Clock::new(|| Moment(0)),
        cluster: Cluster::alone(NodeId(1)),
        connections: ConnectionRegistry::new(NodeId(1)),
        journals: store.clone(),
        health: store.clone(),
        metrics: Arc::default(),
    };
    (Registry::new(Arc::new(runtime), || ()), store)
}

async fn add(counters: &Arc<Registry<Counter>>, amount: u64) -> Result<u64, Code> {
    counters
        .call(id(), |total| CounterRequest::Add(amount, total), WITHIN)
        .await
        .map_err(|refusal| refusal.code)
}

#[tokio::test(start_paused = true)]
async fn an_actor_keeps_what_was_answered_through_a_panic_a_failed_commit_and_unloading() {
    let (counters, store) = counters().await;
    assert_eq!(join_all([1, 2, 3, 4].map(|amount| add(&counters, amount))).await, [1, 3, 6, 10].map(Ok));
    assert_eq!(add(&counters, 5).await, Ok(15));

    let refusal = counters.call(id(), CounterRequest::Break, WITHIN).await.unwrap_err();
    assert_eq!(refusal.message, "This counter hit a fault, so nothing was done. Try again shortly.");
    *store.fault.lock() = Some(InjectedFault::Refused);
    assert_eq!(add(&counters, 100).await, Err(Code::Unavailable));
    *store.fault.lock() = None;

    tokio::time::sleep(2 * UNLOAD_AFTER).await;
    assert_eq!((counters.count_loaded(), add(&counters, 6).await), (0, Ok(21)));
}

#[tokio::test(start_paused = true)]
async fn an_actor_expires_only_if_it_has_taken_no_step_since() {
    let (counters, _) = counters().await;
    add(&counters, 7).await.unwrap();
    counters.expire(id(), 0, WITHIN).await.unwrap();
    assert_eq!(add(&counters, 1).await, Ok(8));
    counters.expire(id(), 2, WITHIN).await.unwrap();
    assert_eq!(add(&counters, 1).await, Err(Code::BadValue));
}

#[test]
fn a_reply_has_its_type_on_another_node_and_a_reply_of_another_type_is_no_panic() {
    let sent = serde_json::to_string(&Returns::new().with(21)).unwrap();
    assert_eq!(u64::from_reply(serde_json::from_str(&sent).unwrap()), Some(21));
    assert_eq!(<()>::from_reply(serde_json::from_str(&sent).unwrap()), None);
}

#[test]
fn an_update_for_thousands_crosses_once_in_batches_that_nats_takes() {
    let (view, events) = (Encoded::Json(r#""the view""#.repeat(5000).into()), Encoded::Json("[]".into()));
    let shared = Arc::new(SharedPart { table: id(), seq: 7, follows: 6, events, view });
    let mut packer = Packer::<()>::default();
    for number in 0..3000 {
        let (shared, you) = (shared.clone(), Encoded::Json(format!(r#"{{"seat":{number}}}"#).into()));
        let (time_left_ms, skipped, about, observation, decision) = Default::default();
        let update = EncodedUpdate { shared, you, time_left_ms, skipped, about, observation, decision };
        packer.add(ConnectionId { node: NodeId(1), number }, Delivery::Update(update));
    }
    let sent: Vec<_> = packer.finish().map(|batch| serde_json::to_string(&batch).unwrap()).collect();
    assert!(sent.len() > 1 && sent.iter().all(|json| json.len() < 1 << 20));
    assert_eq!(sent.concat().matches("the view").count(), 5000);

    let received = |sent: &[String]| {
        let mut parts = Vec::new();
        let batches = sent.iter().map(|json| serde_json::from_str::<RemoteBatch<()>>(json).unwrap());
        batches.flat_map(|batch| batch.unpack(&mut parts)).collect::<Vec<_>>()
    };
    let is_whole =
        |(_, delivery): &(_, Delivery)| matches!(delivery, Delivery::Update(it) if it.shared.seq == 7);
    assert_eq!(received(&sent).into_iter().filter(is_whole).count(), 3000);
    assert_eq!(received(&sent[1..]).len(), 0);
}
