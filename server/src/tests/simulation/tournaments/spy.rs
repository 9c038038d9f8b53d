//! Tries to read others' tables. A spy is handed their codes, so that only the server's refusals keep it out.

use std::time::Duration;

use cardroom_protocol::{Frame, TableCode};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;

use super::oracle::End;
use super::run::Evening;
use crate::tests::simulation::client::{Client, Lost};

const FILES: [&str; 3] = ["history.csv", "totals.csv", "proofs.jsonl"];
const DOWNLOAD_WITHIN: Duration = Duration::from_secs(6);

/// The oracle checks whatever comes back.
pub(super) async fn pry(evening: &Evening, client: &mut Client) -> Result<(), Lost> {
    let world = &evening.deployment.world;
    let codes =
        evening.oracle(|club, _| Vec::from_iter(club.stages.iter().rev().take(2).flat_map(|it| it.codes())));
    if codes.is_empty() {
        return Ok(());
    }
    let table = codes[world.below(codes.len()).min(world.below(codes.len()))];
    if world.below(3) == 0 {
        let file = *world.dice().pick(&FILES);
        download(evening, table, file).await;
        return Ok(());
    }
    let verb = *world.dice().pick(&["watch", "join"]);
    if let Frame::Error(_) = client.type_in(&format!("{verb} {table}")).await? {
        evening.oracle(|club, tables| {
            club.is_secret(table, tables).then(|| club.note("spies kept from a table"))
        });
    }
    client.type_in("history").await?;
    client.type_in("standings").await.map(drop)
}

/// None unless the server gives the file.
pub(super) async fn download(evening: &Evening, table: TableCode, file: &str) -> Option<String> {
    let (world, node) = (&evening.deployment.world, evening.deployment.any_node()?);
    let was_ranked =
        evening.oracle(|club, _| matches!(club.stage_of(table).unwrap().end, Some(End::Ranked(_))));
    let mut response = String::new();
    let get = async {
        let mut stream = node.connect().await?;
        stream.write_all(format!("GET /t/{table}/{file} HTTP/1.0\r\n\r\n").as_bytes()).await.ok()?;
        stream.read_to_string(&mut response).await.ok()
    };
    let _ = timeout(DOWNLOAD_WITHIN, get).await;
    // The head has the real date in it.
    let (head, body) = response.split_once("\r\n\r\n")?;
    let status = head.split(' ').nth(1)?;
    world.note_seen("a spy", &format!("{table}/{file} {status} {body}"));
    evening.oracle(|club, tables| {
        assert!(
            status != "200" || !club.is_secret(table, tables),
            "a duplicate table's {file} was given out early"
        );
        assert!(status != "403" || !was_ranked, "{table} is still shut after its stage was ranked");
        (status == "403").then(|| club.note("spies kept from a download"));
    });
    (status == "200").then(|| body.into())
}
