//! One seed's run: a club on one to five nodes, a minute and a half of faults, and a calm in which all must end.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cardroom_protocol::{ClubCode, ClubFrame, Dealing, Frame, LinkCode, PlayerId, TournamentPhase};
use parking_lot::Mutex;
use serde_json::json;

use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::member::{Member, Role};
use super::oracle::{ClubOracle, Stage};
use super::spy::download;
use crate::tests::simulation::client::Client;
use crate::tests::simulation::faults;
use crate::tests::simulation::node::Deployment;
use crate::tests::simulation::oracle::Tables;
use crate::tests::simulation::run::Report;
use crate::tests::simulation::world::World;

const FAULTS_LAST: Duration = Duration::from_secs(90);
/// A member who vanished is noticed within 40 s, and one who has left on purpose is back within as long.
const SETTLE_WITHIN: Duration = Duration::from_secs(100);
/// Each of a few stages may wait for the absent, and then time them out turn by turn.
const END_WITHIN: Duration = Duration::from_secs(600);

const LEASES_RENEWED_WITHIN: Duration = Duration::from_secs(10);

/// What the members share.
pub(super) struct Evening {
    pub deployment: Arc<Deployment>,
    pub seed: u64,
    pub club: ClubCode,
    /// The latest frame of each member who has reason to think that they are in the club.
    pub frames: Mutex<BTreeMap<String, ClubFrame>>,
    /// From the organiser, for whoever takes it.
    pub recovery: Mutex<Option<LinkCode>>,
    is_calm: AtomicBool,
}

impl Evening {
    pub(super) fn is_calm(&self) -> bool {
        self.is_calm.load(Ordering::Relaxed)
    }

    /// In some runs nobody makes another move once all is calm, and the tournament must end all the same.
    pub(super) fn is_deserted(&self) -> bool {
        self.is_calm() && self.seed.is_multiple_of(3)
    }

    pub(super) fn oracle<T>(&self, read: impl FnOnce(&mut ClubOracle, &Tables) -> T) -> T {
        let oracle = &mut *self.deployment.world.oracle.lock();
        read(oracle.club.as_mut().expect("the club is founded"), &oracle.tables)
    }

    /// `exception` names something of which it is not yet true.
    async fn eventually(
        &self,
        what: &str,
        within: Duration,
        exception: impl Fn(&mut ClubOracle, &Tables) -> Option<String>,
    ) {
        let give_up_at = Instant::now() + within;
        while let Some(exception) = self.oracle(&exception) {
            assert!(Instant::now() < give_up_at, "it is never true that {what}: see {exception}");
            sleep(Duration::from_millis(250)).await;
        }
        self.deployment.world.trace(format_args!("now {what}"));
    }

    async fn await_true_frames(&self) {
        self.eventually("every member is shown the club as it is", SETTLE_WITHIN, |club, _| {
            let frames = self.frames.lock();
            let there = BTreeSet::from_iter(frames.values().map(|frame| frame.you.member.player));
            let is_true = |frame| present(frame) == there && frame.view.seq == club.head().view.seq;
            let behind = frames.iter().find(|(_, frame)| !is_true(frame));
            behind.map(|(name, frame)| {
                format!("{name}, who has {:?} of {there:?} at {}", present(frame), frame.view.seq)
            })
        })
        .await
    }
}

fn present(frame: &ClubFrame) -> BTreeSet<PlayerId> {
    frame.view.members.iter().filter(|it| it.present).map(|it| it.player).collect()
}

pub(super) async fn run(seed: u64) -> Report {
    let (world, nodes) = (World::new(seed, None), 1 + seed % 5);
    let deployment = Deployment::new(world.clone(), nodes > 1 || world.below(2) == 0);
    for _ in 0..nodes {
        deployment.start_node().await;
    }
    let (evening, members, owners_token) = gather(&deployment, seed).await;
    faults::inflict(&deployment, FAULTS_LAST).await;
    evening.is_calm.store(true, Ordering::Relaxed);
    world.trace("the faults have stopped");

    evening.await_true_frames().await;
    evening
        .eventually("the tournament ends", END_WITHIN, |club, _| {
            let tournament =
                club.head().view.tournament.as_ref().filter(|it| it.phase != TournamentPhase::Over);
            tournament.map(|it| format!("stage {}, {:?}", it.stage, it.phase))
        })
        .await;
    evening
        .eventually("every table ends, and is open to all", SETTLE_WITHIN, |club, tables| {
            let has_ended = |code: &_| tables[code].head().has_result() && !tables[code].head().is_sealed();
            opened(club)
                .flat_map(|(_, stage)| stage.codes())
                .find(|code| !has_ended(code))
                .map(|it| it.to_string())
        })
        .await;
    evening.await_true_frames().await;
    // One by one, so that someone is still on their node to be shown that they have gone.
    for (name, member) in members.into_iter().rev() {
        drop(member);
        evening.frames.lock().remove(&name);
        evening.await_true_frames().await;
    }
    sleep(LEASES_RENEWED_WITHIN).await;
    read_everything_back(&evening, &owners_token).await;
    let reached = evening.oracle(|club, _| club.reached.clone());
    Report { digest: world.digest(), faults: world.faults(), reached }
}

/// Nobody was told of the tables of a stage that was cancelled before they were all stored.
fn opened(club: &ClubOracle) -> impl Iterator<Item = (usize, &Stage)> {
    club.stages.iter().enumerate().filter(|(_, stage)| stage.seating.open_from.is_some())
}

/// Also returns the owner's token.
async fn gather(
    deployment: &Arc<Deployment>,
    seed: u64,
) -> (Arc<Evening>, Vec<(String, AbortOnDropHandle<()>)>, String) {
    use Role::*;
    let (world, mut clients) = (&deployment.world, Vec::new());
    let mut roles = vec![Organises, Plays, *world.dice().pick(&[NewDevice, TakesOver])];
    for _ in 0..=world.below(3) {
        roles.push(*world.dice().pick(&[
            Plays,
            Plays,
            Plays,
            Plays,
            ComesLate,
            ComesLate,
            Idles,
            FollowsInWords,
        ]));
    }
    for (number, role) in roles.into_iter().enumerate() {
        let (name, node) = (format!("M{number}"), deployment.any_node().unwrap());
        let mut client = Client::connect(world, &node, &name, "/ws").await.unwrap();
        client.must(&format!("name {name}")).await;
        clients.push((name, role, client));
    }
    let owner = &mut clients[0].2;
    let Ok(Frame::Club(founded)) = owner.call(json!({ "type": "create_club" })).await else {
        panic!("no club")
    };
    let (frames, recovery, is_calm) = Default::default();
    let (club, deployment, owners_token) = (founded.view.club, deployment.clone(), owner.token.clone());
    let evening = Arc::new(Evening { deployment, seed, club, frames, recovery, is_calm });
    let member = |(name, role, client): (String, _, Client)| {
        let member = Member { evening: evening.clone(), name: name.clone(), token: client.token, role };
        (name, AbortOnDropHandle::new(tokio::spawn(member.run())))
    };
    let members = clients.into_iter().map(member).collect();
    (evening, members, owners_token)
}

/// The owner comes back to an empty club, and checks its results and its duplicate deals.
async fn read_everything_back(evening: &Evening, token: &str) {
    let (world, node) = (&evening.deployment.world, evening.deployment.any_node().unwrap());
    let mut owner = Client::connect(world, &node, "M0", "/ws").await.unwrap();
    owner.must(&format!("resume {token}")).await;
    let (join, give_up_at) =
        (json!({ "type": "join_club", "club": evening.club }), Instant::now() + SETTLE_WITHIN);
    // A claim that ran late, long ago, fences the next commit.
    while let Frame::Error(refusal) = owner.call(join.clone()).await.unwrap() {
        assert!(Instant::now() < give_up_at, "the owner is never let in: {refusal}");
        sleep(Duration::from_millis(500)).await;
    }
    while owner.club.as_ref().expect("the owner is let in").view.present_count > 1 {
        assert!(Instant::now() < give_up_at, "someone who has gone is shown as present for ever");
        owner.listen_for(Duration::from_millis(500)).await.unwrap();
    }
    let view = owner.club.clone().unwrap().view;
    for number in 1..=view.tournaments_held {
        let answer = owner.call(json!({ "type": "club_results", "tournament": number })).await.unwrap();
        assert!(matches!(answer, Frame::ClubResults(_)), "{answer:?}");
    }
    let answer =
        owner.call(json!({ "type": "club_results", "season": view.season_info.number })).await.unwrap();
    assert!(matches!(&answer, Frame::ClubResults(it) if it.season == view.season), "{answer:?}");

    let duplicates = evening.oracle(|club, _| {
        let all = opened(club).filter(|(_, stage)| stage.plan.deal == Dealing::Duplicate);
        Vec::from_iter(all.map(|(at, stage)| (at, Vec::from_iter(stage.codes()))))
    });
    for (at, codes) in duplicates {
        let mut proofs = Vec::new();
        for table in codes {
            let file = download(evening, table, "proofs.jsonl").await.expect("proofs can be downloaded");
            proofs.extend(
                file.lines().map(|line| serde_json::from_str::<cardroom_protocol::Proof>(line).unwrap()),
            );
        }
        evening.oracle(|club, tables| club.check_deal(at, &proofs, tables));
    }
}
