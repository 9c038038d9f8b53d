//! Limits, retention and metrics, as they apply to clubs.

use super::*;
use crate::store::{Clubs, History};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

pub(super) fn bare(kind: &str) -> Value {
    json!({ "type": kind })
}

fn one_hand() -> Value {
    json!({ "type": "create_tournament", "games": [{ "preset": "video-poker", "rules": { "rounds": 1 } }] })
}

pub(super) async fn order(guest: &mut Guest, command: Value) -> Value {
    let answer = guest.call(command.clone()).await;
    assert_ne!(answer["type"], "error", "{command}: {answer}");
    answer
}

/// Ada's club, with Bob in it.
pub(super) async fn club_of_two(house: &House) -> (String, [Guest; 2]) {
    let (mut ada, mut bob) =
        (house.guest_from(HOME, "name Ada").await, house.guest_from(HOME, "name Bob").await);
    let club = order(&mut ada, bare("create_club")).await["club"].take();
    order(&mut bob, json!({ "type": "join_club", "club": club })).await;
    (club.as_str().unwrap().into(), [ada, bob])
}

/// Returns the table that Bob played at.
async fn hold_a_tournament(members: &mut [Guest; 2]) -> String {
    order(&mut members[0], one_hand()).await;
    order(&mut members[0], bare("start_tournament")).await;
    for member in members.iter_mut() {
        let table = order(member, bare("club")).await["you"]["table"].take();
        member.join(table.as_str().unwrap()).await;
        order(member, bare("deal")).await;
        order(member, json!({ "type": "draw", "hold": [] })).await;
    }
    while members[0].hear().await["tournament"]["phase"] != "over" {}
    members[1].table.clone()
}

fn keeping(retention: &str) -> House {
    House::with(Settings { retention: toml::from_str(retention).unwrap(), ..Settings::default() })
}

impl House {
    /// Lets what nobody is connected to unload, and sweeps this many days later.
    async fn sweep_after(&self, days: i64) {
        tokio::time::sleep(Duration::from_secs(120)).await;
        self.move_wall_clock(days * DAY_MS);
        let _ = timeout(Duration::from_secs(90), self.app.run_background_work()).await;
    }

    async fn has_club(&self, club: &str) -> bool {
        self.store.has_club(club.parse().unwrap()).await.unwrap()
    }

    async fn knows(&self, token: &str) -> bool {
        self.socket_from(HOME).await.ask(&format!("resume {token}")).await["type"] == "welcome"
    }
}

#[tokio::test(start_paused = true)]
async fn each_club_command_that_costs_something_meets_its_limit() {
    for (limit, command) in [
        ("new_tables", bare("create_club")),
        ("new_tables", bare("open_club_table")),
        ("chat", json!({ "type": "club_chat", "text": "Hello" })),
        ("chat_per_address", json!({ "type": "chat", "text": "Hello" })),
        ("new_bots", bare("add_entrant_bot")),
        ("device_codes", json!({ "type": "recover_member", "member": "Bob" })),
        ("device_codes", json!({ "type": "join_club", "club": "AAAAAAAAAA", "code": "AAAAAAAA" })),
        ("wrong_codes", json!({ "type": "join_club", "club": "AAAAAAAAAA" })),
        ("lookups", json!({ "type": "name_club", "name": "Fridays" })),
        ("lookups", json!({ "type": "club", "after": 50 })),
        ("lookups", one_hand()),
    ] {
        let house = House::limited(&format!("{limit} = {{ burst = 8, per_second = 0.001 }}"));
        let (_, [mut ada, _bob]) = club_of_two(&house).await;
        order(&mut ada, one_hand()).await;
        let mut limits = Vec::new();
        for _ in 0..9 {
            limits.push(ada.call(command.clone()).await["limit"].take());
        }
        assert_eq!([&limits[0], &limits[8]], [&Value::Null, &json!(limit)], "{command}");
        order(&mut ada, bare("club")).await;
        order(&mut ada, bare("leave_club")).await;
    }
}

#[tokio::test(start_paused = true)]
async fn an_address_that_has_stored_its_fill_starts_nothing_and_can_still_cancel() {
    let house = House::limited("stored_kilobytes = { burst = 100, per_second = 0.001 }");
    let (_, [mut ada, _bob]) = club_of_two(&house).await;
    order(&mut ada, one_hand()).await;
    house.app.limiter.for_address(HOME.parse().unwrap()).spend_storage(200_000);
    for kind in ["create_club", "open_club_table", "start_tournament"] {
        assert_eq!(ada.call(bare(kind)).await["limit"], "stored_kilobytes", "{kind}");
    }
    order(&mut ada, bare("cancel_tournament")).await;
}

#[tokio::test(start_paused = true)]
async fn going_to_ones_table_takes_no_lookup() {
    let house = House::limited("lookups = { burst = 10, per_second = 0.001 }");
    let (_, [mut ada, mut bob]) = club_of_two(&house).await;
    order(&mut ada, one_hand()).await;
    order(&mut ada, bare("start_tournament")).await;
    while bob.call(bare("your_clubs")).await["limit"] != "lookups" {}
    let table = order(&mut bob, bare("club")).await["you"]["table"].take();
    assert_eq!(bob.join(table.as_str().unwrap()).await["you"]["seat"], 0);
}

#[tokio::test(start_paused = true)]
async fn a_class_of_250_on_one_network_meets_no_limit_in_a_tournament() {
    let house = House::limited("");
    let (club, first) = club_of_two(&house).await;
    let mut class = Vec::from(first);
    for number in 2..250 {
        let mut pupil = house.guest_from(HOME, &format!("name Pupil{number}")).await;
        order(&mut pupil, json!({ "type": "join_club", "club": club })).await;
        class.push(pupil);
    }
    order(&mut class[0], one_hand()).await;
    order(&mut class[0], bare("start_tournament")).await;
    let play = async |pupil: &mut Guest| {
        let table = order(pupil, bare("club")).await["you"]["table"].take();
        for command in
            [json!({ "type": "join", "table": table }), bare("deal"), json!({ "type": "draw", "hold": [] })]
        {
            order(pupil, command).await;
        }
        while pupil.hear().await["tournament"]["phase"] != "over" {}
    };
    futures_util::future::join_all(class.iter_mut().map(play)).await;
    assert!(!house.app.runtime.metrics.page(0, 0).contains("limited_total"));
}

#[tokio::test(start_paused = true)]
async fn a_tournament_is_counted_once_it_is_stored_and_a_cancelled_one_is_not_finished() {
    let house = House::open();
    let (_, mut members) = club_of_two(&house).await;
    hold_a_tournament(&mut members).await;
    let ada = &mut members[0];
    order(ada, one_hand()).await;
    house.suffer(Some(InjectedFault::Refused));
    assert_eq!(ada.call(bare("start_tournament")).await["code"], "unavailable");
    house.suffer(None);
    ada.hear_for(5).await;
    order(ada, bare("start_tournament")).await;
    order(ada, bare("cancel_tournament")).await;
    let page = house.app.runtime.metrics.page(0, 0);
    for line in ["cardroom_tournaments_started_total 2\n", "cardroom_tournaments_finished_total 1\n"] {
        assert!(page.contains(line), "{page}");
    }
}

#[tokio::test(start_paused = true)]
async fn by_default_only_a_club_that_never_played_expires_and_then_its_members_do() {
    let house = keeping("");
    let (unplayed, idlers) = club_of_two(&house).await;
    let (played, [mut ada, bob]) = club_of_two(&house).await;
    order(&mut ada, json!({ "type": "set_role", "member": "Bob", "role": "organiser" })).await;
    order(&mut ada, bare("open_club_table")).await;
    let ([_, idler], organiser) = (idlers.map(|it| it.token), bob.token.clone());
    drop((ada, bob));

    house.sweep_after(29).await;
    assert!(house.has_club(&unplayed).await);
    house.sweep_after(2).await;
    assert_eq!([house.has_club(&unplayed).await, house.has_club(&played).await], [false, true]);
    assert_eq!([house.knows(&idler).await, house.knows(&organiser).await], [false, true]);
}

#[tokio::test(start_paused = true)]
async fn an_idle_club_expires_and_a_visit_puts_that_off() {
    let house = keeping("idle_clubs = '90days'");
    let (club, mut members) = club_of_two(&house).await;
    hold_a_tournament(&mut members).await;
    let [_, token] = members.map(|it| it.token);
    let visit = async || {
        let mut bob = house.guest(&format!("resume {token}")).await;
        let listed = bob.call(bare("your_clubs")).await["clubs"].as_array().unwrap().len();
        (listed, bob.call(json!({ "type": "join_club", "club": club })).await["type"].take())
    };
    for _ in 0..2 {
        house.sweep_after(60).await;
        assert_eq!(visit().await, (1, json!("club")));
    }
    house.sweep_after(91).await;
    assert_eq!(visit().await, (0, json!("error")));
}

#[tokio::test(start_paused = true)]
async fn a_clubs_results_outlast_its_rounds_and_its_tables() {
    for (retention, has_table) in [("history = '1day'", true), ("idle_tables = '1day'", false)] {
        let house = keeping(retention);
        let (club, mut members) = club_of_two(&house).await;
        let table = hold_a_tournament(&mut members).await;
        let before = order(&mut members[1], bare("club_results")).await;
        let [_, token] = members.map(|it| it.token);
        let oldest_round = async || house.store.oldest_round(table.parse().unwrap()).await.unwrap();
        assert_eq!(oldest_round().await, Some(1));

        house.sweep_after(2).await;
        let mut bob = house.guest(&format!("resume {token}")).await;
        assert_eq!((oldest_round().await, bob.join(&table).await["type"] == "update"), (None, has_table));
        let club = order(&mut bob, json!({ "type": "join_club", "club": club })).await;
        assert_eq!(club["season"].as_array().unwrap().len(), 2);
        assert_eq!(order(&mut bob, bare("club_results")).await, before);
    }
}
