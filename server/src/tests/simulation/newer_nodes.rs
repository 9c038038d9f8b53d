//! A node beside newer ones, which are played by rewriting what crosses the bus.

use cardroom_protocol::{Code, Frame};

use super::client::Client;
use super::node::Deployment;
use super::recovery::{SECOND, on_nodes};

impl Deployment {
    fn rewrite(&self, old: &'static str, new: &'static str) {
        *self.network.as_ref().unwrap().rewrite.lock() =
            Some(Box::new(move |packet| packet.replace(old, new)));
    }

    async fn in_words(
        &self,
        node: &std::sync::Arc<super::node::Node>,
        table: impl std::fmt::Display,
    ) -> Client {
        let mut reader = Client::connect(&self.world, node, "Eve", &format!("/t/{table}")).await.unwrap();
        reader.listen_for(SECOND).await.unwrap();
        reader
    }

    async fn reply_in_words(&self, reader: &mut Client, words: &str) -> String {
        reader.lines.clear();
        reader.say(words.into()).await.unwrap();
        reader.listen_for(SECOND).await.unwrap();
        reader.lines.join("\n")
    }
}

#[test]
fn a_text_socket_is_told_all_but_an_event_or_a_move_that_its_node_does_not_know() {
    on_nodes(2, async |deployment| {
        let (table, _, other, mut player) = deployment.relayed("create casino stack=Ts,9d,6h,7s").await;
        player.must("leave").await;
        let mut reader = deployment.in_words(&other, table).await;
        deployment
            .rewrite(r#"[{\"type\":\"bet\""#, r#"[{\"type\":\"confetti\",\"seat\":0},{\"type\":\"bet\""#);
        assert!(deployment.reply_in_words(&mut reader, "bet 100").await.contains("10♠ 6♥"));
        deployment.rewrite(r#"\"actions\":["#, r#"\"actions\":[\"juggle\","#);
        assert!(deployment.reply_in_words(&mut reader, "look").await.contains("stand"));
        deployment.rewrite(r#"\"game\":\"blackjack\""#, r#"\"game\":\"whist\""#);
        assert!(deployment.reply_in_words(&mut reader, "look").await.contains("newer server"));
    });
}

#[test]
fn an_unknown_request_is_refused_and_other_unknown_messages_cost_nothing_else() {
    on_nodes(2, async |deployment| {
        let (_, _, _, mut player) = deployment.relayed("create casino").await;
        deployment.rewrite(r#""Look""#, r#""Peek""#);
        let answer = player.type_in("look").await.unwrap();
        assert!(
            matches!(&answer, Frame::Error(it) if it.code == Code::Unavailable && it.message.contains("too old"))
        );

        deployment.rewrite(r#""items":["#, r#""more":1,"items":[[{"node":1,"number":0},{"Fanfare":1}],"#);
        player.must("look").await;
        deployment.rewrite(r#"[["table","#, r#"[["club",{}],["cluster","Waving"],["table","#);
        player.must("bet 100").await;
    });
}
