//! A crowded table answers each move at once, and tells the rest on a tick.

use futures_util::future::join_all;

use super::*;

/// Players in an arena whose secret is 0472, with nothing left to read.
async fn arena(house: &House, players: usize) -> Vec<Guest> {
    let mut guests = vec![house.guest("name P").await];
    guests[0].must(&format!("create cows-and-bulls seats={players} stack=0472")).await;
    for _ in 1..players {
        let mut guest = house.guest("name P").await;
        guest.must(&format!("join {}", guests[0].table)).await;
        guests.push(guest);
    }
    all_hear(&mut guests).await;
    guests
}

async fn all_hear(guests: &mut [Guest]) -> Vec<Vec<Value>> {
    join_all(guests.iter_mut().map(|guest| guest.hear_for(2))).await
}

fn clues(updates: &[Value]) -> Vec<u64> {
    let events = updates.iter().flat_map(|update| update["events"].as_array().unwrap());
    events.filter(|event| event["type"] == "clue").map(|event| event["seat"].as_u64().unwrap()).collect()
}

#[tokio::test(start_paused = true)]
async fn in_a_class_everyone_hears_each_clue_once_and_in_order() {
    let house = House::open();
    let mut guests = arena(&house, 30).await;
    let mut answers = Vec::new();
    for guest in &mut guests[..20] {
        answers.push(guest.must("1234").await);
    }
    let looked = guests[25].must("look").await;
    for (seat, later) in all_hear(&mut guests).await.into_iter().enumerate() {
        assert!(later.len() <= 1, "one tick covers them all");
        let first = answers.get(seat).or((seat == 25).then_some(&looked));
        let heard: Vec<_> = first.cloned().into_iter().chain(later).collect();
        assert_eq!(clues(&heard), (0..20).collect::<Vec<_>>(), "seat {seat}");
        assert_eq!(heard.last().unwrap()["view"], looked["view"]);
    }
}

#[tokio::test(start_paused = true)]
async fn what_one_player_is_sent_in_a_turn_does_not_grow_with_the_crowd() {
    let mut bytes = Vec::new();
    for players in [110, 440] {
        let house = House::open();
        let mut guests = arena(&house, players).await;
        let mut answers = Vec::new();
        for guest in guests.iter_mut().rev() {
            answers.push(guest.must("1234").await);
        }
        let heard = [answers.swap_remove(0)].into_iter().chain(all_hear(&mut guests).await.pop().unwrap());
        let heard: Vec<_> = heard.collect();
        assert_eq!((clues(&heard), &heard[1]["view"]["turn"]), (vec![players as u64 - 1], &2.into()));
        bytes.push(heard.iter().map(|update| update.to_string().len()).sum::<usize>());
    }
    assert!(bytes[1] < bytes[0] + 50 && bytes[0] < 6000, "{bytes:?}");
}

#[tokio::test(start_paused = true)]
async fn news_held_back_when_the_store_fails_is_made_good() {
    let house = House::open();
    let mut guests = arena(&house, 10).await;
    guests[0].must("1234").await;
    house.suffer(Some(InjectedFault::Refused));
    assert_eq!(guests[1].ask("1234").await["code"], "unavailable");
    house.suffer(None);
    let heard = all_hear(&mut guests).await.pop().unwrap();
    assert_eq!((&heard[0]["skipped"], &heard[0]["view"]["to_guess"]), (&true.into(), &9.into()));
}

#[tokio::test(start_paused = true)]
async fn no_frame_reaches_64_kib_when_a_crowd_times_out_and_its_history_is_read() {
    let house = House::open();
    let mut guests = arena(&house, 400).await;
    let heard = join_all(guests.iter_mut().map(|guest| guest.hear_for(13 * 60))).await.pop().unwrap();
    assert_eq!(heard.last().unwrap()["view"]["phase"], "over");
    assert!(has_event(&heard, "timed_out"), "a player hears of their own seat");
    let history = guests[0].must("history").await;
    assert_eq!(history["rounds"][0]["players"], 400);
    assert!(heard.iter().chain([&history]).all(|frame| frame.to_string().len() < 64 * 1024));
}
