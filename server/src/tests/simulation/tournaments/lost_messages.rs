//! One message between a club, its tables and its members at a time, late or lost.

use std::sync::Arc;

use cardroom_protocol::{ClubCode, ClubFrame, Code, Frame, TableCode};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::tests::simulation::client::Client;
use crate::tests::simulation::node::{Deployment, Node};
use crate::tests::simulation::recovery::{SECOND, on_nodes};

impl Client {
    async fn in_club(&mut self, command: Value) -> ClubFrame {
        match self.call(command).await.unwrap() {
            Frame::Club(frame) => *frame,
            other => panic!("{other:?}"),
        }
    }
}

impl Deployment {
    async fn found_club(&self) -> (ClubCode, Client) {
        let mut owner = self.player(&self.nodes()[0], "tables").await;
        (owner.in_club(json!({ "type": "create_club" })).await.view.club, owner)
    }

    async fn member(&self, node: &Arc<Node>, club: ClubCode, code: Value) -> Client {
        let mut member = self.player(node, "tables").await;
        member.in_club(json!({ "type": "join_club", "club": club, "code": code })).await;
        member
    }

    fn other_than(&self, node: &Node) -> Arc<Node> {
        self.nodes().into_iter().find(|it| it.id != node.id).unwrap()
    }

    /// A duplicate stage in play: its club, its owner who sits out, an entrant, and that entrant's table.
    async fn duplicate_stage(&self) -> (ClubCode, Client, Client, TableCode) {
        let (club, mut owner) = self.found_club().await;
        let mut member = self.member(&self.nodes()[0], club, Value::Null).await;
        let games = json!([{ "preset": "casino" }]);
        owner.in_club(json!({ "type": "create_tournament", "games": games, "deal": "duplicate" })).await;
        owner.in_club(json!({ "type": "enter", "playing": false })).await;
        // The stage waits for this one, so that no table is played out meanwhile.
        let _rival = self.member(&self.nodes()[0], club, Value::Null).await;
        owner.in_club(json!({ "type": "start_tournament" })).await;
        let table = member.in_club(json!({ "type": "club" })).await.you.table.unwrap();
        member.must(&format!("join {table}")).await;
        (club, owner, member, table)
    }
}

#[test]
fn a_member_is_shown_as_gone_although_word_of_it_was_lost() {
    on_nodes(2, async |deployment| {
        let (club, _owner) = deployment.found_club().await;
        let (host, other) = (deployment.owner_of(club), deployment.other_than(&deployment.owner_of(club)));
        let mut stayer = deployment.member(&other, club, Value::Null).await;
        let leaver = deployment.member(&other, club, Value::Null).await;
        deployment.world.active_faults().cuts.insert((other.id, host.id));
        drop(leaver);
        sleep(SECOND / 10).await;
        deployment.world.active_faults().cuts.clear();
        stayer.listen_for(3 * SECOND).await.unwrap();
        assert_eq!(stayer.club.unwrap().view.present_count, 2);
    });
}

#[test]
fn a_new_device_gets_its_seat_with_its_first_join() {
    on_nodes(1, async |deployment| {
        let (club, mut owner, lost, table) = deployment.duplicate_stage().await;
        let given = owner.in_club(json!({ "type": "recover_member", "member": lost.player })).await;
        let code = json!(given.recovery.unwrap().code);
        let mut found = deployment.member(&deployment.nodes()[0], club, code).await;
        found.must(&format!("join {table}")).await;
        assert_eq!(found.latest.unwrap().you.seat, Some(0));
    });
}

#[test]
fn a_member_who_is_let_back_gets_their_seat_with_their_first_join() {
    on_nodes(1, async |deployment| {
        let (club, mut owner, mut member, table) = deployment.duplicate_stage().await;
        owner.in_club(json!({ "type": "remove_member", "member": member.player })).await;
        member.listen_for(2 * SECOND).await.unwrap();
        let answer = member.type_in(&format!("join {table}")).await.unwrap();
        assert!(matches!(answer, Frame::Error(refusal) if refusal.code == Code::NotAllowed));

        owner.in_club(json!({ "type": "readmit_member", "member": member.player })).await;
        member.in_club(json!({ "type": "join_club", "club": club })).await;
        member.must(&format!("join {table}")).await;
    });
}

#[test]
fn an_old_device_is_sent_from_a_duplicate_table_although_its_owner_died_before_saying_so() {
    on_nodes(2, async |deployment| {
        let (club, mut owner, first, table) = deployment.duplicate_stage().await;
        let (host, other) = (deployment.owner_of(table), deployment.other_than(&deployment.owner_of(table)));
        let mut old = deployment.player(&other, &format!("resume {}", first.token)).await;
        old.must(&format!("join {table}")).await;
        let given = owner.in_club(json!({ "type": "recover_member", "member": first.player })).await;

        let rewrite = &deployment.network.as_ref().unwrap().rewrite;
        *rewrite.lock() = Some(Box::new(|packet| match packet.contains("\"Removed\"") {
            true => packet.replace("Batch", "Lost"),
            false => packet,
        }));
        let _new = deployment.member(&other, club, json!(given.recovery.unwrap().code)).await;
        while deployment.world.oracle.lock().tables[&table].head().seat_of(first.player.unwrap()).is_some() {
            old.listen_for(SECOND / 10).await.unwrap();
        }
        old.listen_for(SECOND / 10).await.unwrap();
        assert!(old.latest.is_some(), "word of it is lost");
        deployment.kill(&host);
        rewrite.lock().take();
        // The oracle checks that it is shown nothing more.
        old.listen_for(5 * SECOND).await.unwrap();
        assert!(old.latest.is_none());
    });
}
