//! Keeps a pool's connections open. Each has a task of its own, so that connecting outlasts a caller who gives up.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::{Connection, PgConnection};
use tokio::sync::{Notify, Semaphore, mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::store::TIMEOUT;
use crate::store::postgres::connection::Connector;

/// One that has been idle for longer is pinged first, so that a server that has gone is known to have got nothing.
const TRUSTED_FOR: Duration = Duration::from_millis(20);
/// An idle connection is pinged this often, so that one that was cut is replaced before a player needs it.
const PING_EVERY: Duration = Duration::from_secs(2);
/// Or sooner, if a caller comes.
const RECONNECT_AFTER: Duration = Duration::from_secs(1);

pub(super) struct Slots {
    shared: Arc<Shared>,
    _tasks: JoinSet<()>,
}

struct Shared {
    connector: Connector,
    /// The last is taken first, since it is the likeliest to have a statement prepared.
    idle: Mutex<Vec<Session>>,
    /// A permit for each in `idle`, so that callers are served in order.
    available: Semaphore,
    open: AtomicUsize,
    wanted: Notify,
    /// Why connecting failed, whenever it does while none is open.
    failure: watch::Sender<String>,
}

struct Session {
    db: PgConnection,
    slot: usize,
    /// When it was last lent or given back.
    since: Instant,
    /// To its slot's task, which connects again once this is dropped.
    interrupted: mpsc::UnboundedSender<Session>,
}

/// A connection in a caller's hands. If the caller gives up, it has until `TIMEOUT` after it was lent to answer.
pub(super) struct Loan<'a> {
    session: Option<Session>,
    shared: &'a Shared,
}

impl Slots {
    /// Half are kept open from the start, and the rest are opened when a caller has to wait.
    pub(super) fn new(connector: &Connector, most: usize) -> Self {
        let shared = Arc::new(Shared {
            connector: connector.clone(),
            idle: Mutex::default(),
            available: Semaphore::new(0),
            open: AtomicUsize::new(0),
            wanted: Notify::new(),
            failure: watch::Sender::default(),
        });
        let fill = |slot| {
            let is_kept_open = slot < most.div_ceil(2);
            let spare = is_kept_open.then(|| connector.take_spare()).flatten();
            shared.clone().fill(slot, is_kept_open, spare)
        };
        let tasks = (0..most).map(fill).collect();
        Self { shared, _tasks: tasks }
    }

    /// The first to come free, whether it is new or given back.
    pub(super) async fn lend(&self) -> Result<Loan<'_>, String> {
        loop {
            let mut session = self.shared.take().await?;
            let is_trusted = std::mem::replace(&mut session.since, Instant::now()).elapsed() < TRUSTED_FOR;
            let mut loan = Loan { session: Some(session), shared: &self.shared };
            if is_trusted || loan.db().ping().await.is_ok() {
                return Ok(loan);
            }
            loan.discard();
        }
    }
}

impl Shared {
    async fn fill(self: Arc<Self>, slot: usize, is_kept_open: bool, mut spare: Option<PgConnection>) {
        loop {
            if !is_kept_open {
                self.wanted.notified().await;
            }
            match self.connector.open_session(spare.take()).await {
                Ok(db) => self.keep(slot, db).await,
                Err(why) => {
                    tracing::debug!(%why, "could not connect");
                    if self.open.load(Ordering::Relaxed) == 0 {
                        self.failure.send_replace(why.to_string());
                    }
                    if is_kept_open {
                        let _ = timeout(RECONNECT_AFTER, self.wanted.notified()).await;
                    }
                }
            }
        }
    }

    /// Returns once the connection has been thrown away.
    async fn keep(&self, slot: usize, db: PgConnection) {
        let (interrupted, mut interruptions) = mpsc::unbounded_channel();
        self.open.fetch_add(1, Ordering::Relaxed);
        self.put(Session { db, slot, since: Instant::now(), interrupted });
        loop {
            let mut session = tokio::select! {
                session = interruptions.recv() => match session {
                    Some(session) => session,
                    None => break,
                },
                () = sleep(PING_EVERY) => match self.take_if_unused(slot) {
                    Some(session) => Session { since: Instant::now(), ..session },
                    None => continue,
                },
            };
            // A ping also reads what is left of an earlier answer.
            if matches!(timeout_at(session.since + TIMEOUT, session.db.ping()).await, Ok(Ok(()))) {
                self.put(session);
            }
        }
        self.open.fetch_sub(1, Ordering::Relaxed);
    }

    fn put(&self, session: Session) {
        self.idle.lock().push(Session { since: Instant::now(), ..session });
        self.available.add_permits(1);
    }

    async fn take(&self) -> Result<Session, String> {
        let permit = match self.available.try_acquire() {
            Ok(permit) => permit,
            Err(_) => {
                let mut failure = self.failure.subscribe();
                self.wanted.notify_one();
                tokio::select! {
                    biased;
                    permit = self.available.acquire() => permit.expect("it is never closed"),
                    _ = failure.changed() => return Err(failure.borrow().clone()),
                }
            }
        };
        permit.forget();
        Ok(self.idle.lock().pop().expect("each permit stands for an idle connection"))
    }

    fn take_if_unused(&self, slot: usize) -> Option<Session> {
        let mut idle = self.idle.lock();
        let at = idle.iter().position(|it| it.slot == slot && it.since.elapsed() >= PING_EVERY)?;
        self.available.try_acquire().ok()?.forget();
        Some(idle.remove(at))
    }
}

impl Loan<'_> {
    pub(super) fn db(&mut self) -> &mut PgConnection {
        &mut self.session.as_mut().expect("it is taken only as the loan ends").db
    }

    pub(super) fn give_back(mut self) {
        if let Some(session) = self.session.take() {
            self.shared.put(session);
        }
    }

    pub(super) fn discard(mut self) {
        self.session = None;
    }
}

impl Drop for Loan<'_> {
    /// Otherwise a caller who had waited for a new connection would cost it its life, and so would the next.
    fn drop(&mut self) {
        if let Some(session) = self.session.take() {
            let _ = session.interrupted.clone().send(session);
        }
    }
}
