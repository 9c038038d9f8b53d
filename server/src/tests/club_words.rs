//! Clubs on a socket that speaks words: what a person is told, and what they are spared.

use cardroom_protocol::{ClubCommand, Command, words};

use super::*;

/// Nothing that is due in these tests takes longer.
const QUIET_FOR: Duration = Duration::from_secs(3);
/// What means something only at a table that has a host.
const OF_HOSTED_TABLES: [&str; 6] = ["host", "/t/", "rematch", "Type start", "waits for you", "left off"];

struct Person {
    socket: WebSocketStream<DuplexStream>,
    transcript: String,
}

impl Person {
    async fn at(house: &House, path: &str) -> Self {
        let (socket, _) = client_async(format!("ws://house{path}"), house.connect_from(HOME)).await.unwrap();
        Self { socket, transcript: String::new() }
    }

    /// Ada, who owns a new club, and that club's code.
    async fn founder(house: &House) -> (Self, String) {
        let mut ada = Self::at(house, "/").await;
        let code = word_after(&ada.types("name Ada\nclub new Thursdays").await, "/c/");
        (ada, code)
    }

    async fn member(house: &House, club: &str, name: &str) -> Self {
        let mut person = Self::at(house, &format!("/c/{club}")).await;
        person.types(&format!("name {name}")).await;
        person
    }

    /// All that comes until the socket falls quiet.
    async fn hears(&mut self) -> String {
        let mut heard = String::new();
        while let Ok(message) = timeout(QUIET_FOR, self.socket.next()).await {
            if let Message::Text(line) = message.unwrap().unwrap() {
                heard += &format!("{line}\n");
            }
        }
        self.transcript += &heard;
        heard
    }

    async fn types(&mut self, words: &str) -> String {
        self.socket.send(Message::text(words)).await.unwrap();
        self.hears().await
    }
}

fn word_after(heard: &str, start: &str) -> String {
    let (_, rest) = heard.split_once(start).unwrap_or_else(|| panic!("no `{start}` in:\n{heard}"));
    rest.split_whitespace().next().unwrap().into()
}

#[track_caller]
fn assert_in_order(heard: &str, parts: &[&str]) {
    parts.iter().fold(heard, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{heard}")).1
    });
}

#[tokio::test(start_paused = true)]
async fn a_person_is_carried_through_two_stages_to_the_podium_with_no_join() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let mut bob = Person::member(&house, &club, "Bob").await;
    ada.types("tournament video-poker rounds=1 duel rounds=1 break_seconds=none").await;
    assert_in_order(&bob.hears().await, &["1 round of video-poker, then 1 round of duel", "You are entered"]);

    let started = ada.types("tournament start").await;
    assert_eq!(started.matches("Stage 1 of 2: 1 round of video-poker").count(), 1, "{started}");
    assert_in_order(
        &bob.hears().await,
        &["Stage 1 of 2", "You sit at", "Round 1 of 1, in stage 1 of 2", "Type deal"],
    );
    let watch = word_after(
        &ada.types("deal 1\nhold all").await,
        "Waiting for 1 table to finish, with up to 1 round left. To look on: watch",
    );
    assert_in_order(&ada.types(&format!("watch {watch}")).await, &["You are watching", "Waiting for Bob."]);
    assert_in_order(
        &bob.types("deal 1\nhold all").await,
        &[
            "Stage 1 of 2 is over",
            "Bob (you)",
            "That stage gave you",
            " of 2, with ",
            "Waiting for an organiser to start stage 2 of 2",
        ],
    );

    // The table that has finished has nobody at it to hear, and nothing to start.
    assert_eq!(bob.types("say ready").await, "[club] Bob: ready\n");
    assert_in_order(
        &ada.types("start").await,
        &["[club] Bob: ready", "Stage 2 of 2: 1 round of duel", "You sit at"],
    );
    for _ in 0..2 {
        ada.types("bet 10\nstand").await;
        bob.types("bet 10\nstand").await;
    }
    ada.hears().await;
    for person in [&ada, &bob] {
        assert_in_order(
            &person.transcript,
            &["Stage 2 of 2", "Tournament 1 is over", "You finished", "Season 1, after 1 tournament"],
        );
        let (_, evening) = person.transcript.split_once("Stage 1 of 2").unwrap();
        assert!(!OF_HOSTED_TABLES.iter().any(|word| evening.contains(word)), "{evening}");
    }
    assert_in_order(
        &bob.types("results").await,
        &["had 2 entrants and 2 stages", "By stage", "/tournament-1.csv"],
    );
    assert_in_order(&bob.types("season").await, &["Season 1", "Bob (you)", "/season-1.csv"]);
}

#[tokio::test(start_paused = true)]
async fn a_token_brings_a_person_back_to_their_hand_in_mid_stage() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let mut bob = Person::member(&house, &club, "Bob").await;
    ada.types("tournament video-poker\nstart").await;
    let hand = word_after(&bob.types("deal 1").await, "You bet 1 coin.");
    let resume = format!("resume {}", word_after(&bob.transcript, "type: resume"));
    drop(bob);

    let mut bob = Person::at(&house, "/").await;
    assert_in_order(&bob.types(&resume).await, &["Your clubs:", &format!("club join {club}")]);
    let mut bob = Person::at(&house, &format!("/c/{club}")).await;
    assert_in_order(
        &bob.types(&resume).await,
        &["as Bob", "stage 1 of 1", "10 rounds left", &hand, "Type hold"],
    );
    assert_in_order(&ada.types("club").await, &["has 2 members"]);

    let table = word_after(&bob.types("leave").await, "Your seat plays on, and to take it back: join");
    assert_in_order(&bob.types("play vegas").await, &[&format!("To go back: join {table}")]);
}

#[tokio::test(start_paused = true)]
async fn a_membership_that_moves_in_mid_stage_brings_its_seat_with_it() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let _bob = Person::member(&house, &club, "Bob").await;
    ada.types("enter no\ntournament video-poker duplicate\ntournament bot\nstart").await;
    let link = word_after(&ada.types("club recover Bob").await, "opens");
    let heard = Person::at(&house, "/").await.types(&format!("join {link}")).await;
    assert_in_order(&heard, &["as Bob", "You sit at", "Type deal"]);
    assert!(!heard.contains("nobody can watch"), "{heard}");
}

#[tokio::test(start_paused = true)]
async fn someone_who_watches_the_table_whose_seat_they_take_over_is_not_away_from_it() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let mut bob = Person::member(&house, &club, "Bob").await;
    ada.types("tournament video-poker\nstart").await;
    let table = word_after(&bob.hears().await, "You sit at");
    let link = word_after(&ada.types("club recover Bob").await, "opens");
    let mut device = house.guest("name Bo").await;
    device.type_in(&format!("watch {table}")).await;
    device.type_in(&format!("join {link}")).await;
    let seen = device.look().await;
    assert_eq!((&seen["you"]["seat"], &seen["view"]["seats"][0]["away"]), (&json!(0), &json!(false)));
}

#[tokio::test(start_paused = true)]
async fn a_hand_is_interrupted_by_a_pause_but_not_by_others_scores_or_arrivals() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let mut bob = Person::member(&house, &club, "Bob").await;
    ada.types("tournament video-poker turn_seconds=none\nstart").await;
    bob.types("deal 1").await;
    let _cy = Person::member(&house, &club, "Cy").await;
    ada.types("deal 5\nhold none\ndeal 5\nhold none").await;
    assert_eq!(bob.hears().await, "");
    ada.types("tournament pause").await;
    assert_in_order(&bob.hears().await, &["pauses the tournament's clocks"]);
    assert!(!bob.types("hold all").await.contains("In the tournament"));
    assert_in_order(&bob.types("deal 1").await, &["In the tournament you are now ", " of 2.", "Type hold"]);
}

#[tokio::test(start_paused = true)]
async fn with_no_break_the_ranking_comes_before_the_next_stage() {
    let house = House::open();
    let (mut ada, _) = Person::founder(&house).await;
    ada.types("tournament video-poker stages=2 break=0\ntournament bot\nstart").await;
    assert_in_order(
        &ada.types("end stage").await,
        &[
            "An organiser ends the match early",
            "Stage 1 of 2 is over",
            "Ada (you)",
            "Stage 2 of 2",
            "You sit at",
        ],
    );
    assert_in_order(&ada.types("tournament cancel").await, &["was cancelled"]);
}

#[tokio::test(start_paused = true)]
async fn a_crowd_is_counted_and_not_named_until_someone_looks() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let mut crowd = Vec::new();
    for number in 1..=120 {
        let mut guest = house.guest(&format!("name Pupil {number}")).await;
        guest.type_in(&format!("club join {club}")).await;
        crowd.push(tokio::spawn(async move { guest.hear_for(3600).await }));
        // From here each pair of arrivals is pushed by itself.
        if number >= 40 && number % 2 == 0 {
            ada.hears().await;
        }
    }
    let (_, heard) = ada.transcript.split_once("/c/").unwrap();
    assert!(
        (3..10).contains(&heard.matches("The club has").count()) && !heard.contains("Pupil 4"),
        "{heard}"
    );

    assert_in_order(&ada.types("club").await, &["121 members", "Pupil 49.", "club more 50"]);
    assert_in_order(&ada.types("club more 100").await, &["Here: Pupil 100,", "Pupil 120."]);
    assert_eq!(ada.types("club organiser Pupil 99").await, "Pupil 99 is an organiser.\n");
    let ended = ada.types("enter no\ntournament vegas\nstart\nend stage").await;
    assert_in_order(&ended, &["at 18 tables", "Tournament 1 is over", "Season 1"]);
    assert!(ended.lines().count() < 45, "{ended}");
}

#[tokio::test(start_paused = true)]
async fn every_command_is_answered_even_if_it_changes_nothing() {
    let house = House::open();
    let (mut ada, club) = Person::founder(&house).await;
    let mut bob = Person::member(&house, &club, "Bob").await;
    ada.hears().await;
    for (typed, answer) in [
        ("club lock", "is locked"),
        ("club unlock", "is open"),
        ("club name Fridays", "\"Fridays\""),
        ("club organiser bob", "Bob is an organiser"),
        ("club demote bob", "Bob is a plain member"),
        ("club recover bob", "#member="),
        ("enter no", "out"),
        ("enter", "You will play"),
        ("tournament class", "dealt the same cards"),
        ("enter seed lucky7", "Your seed goes into"),
        ("club table duel", "To bring everyone: call"),
        ("call", "is called"),
        ("club more 50", "no more than 50 rows"),
        ("season", "no tournament yet"),
    ] {
        for _ in 0..2 {
            assert_in_order(&ada.types(typed).await, &[answer]);
        }
        // Reading answers the server's pings.
        bob.hears().await;
    }
    assert_in_order(
        &bob.transcript,
        &["now an organiser", "Ada opens a table of duel", "calls everyone", "You sit at"],
    );
}

#[test]
fn the_words_tell_every_programme_from_every_preset() {
    let read = |word: &str| match words::parse(&format!("tournament {word}"), &Default::default()) {
        Ok(Command::Club(command)) => match *command {
            ClubCommand::CreateTournament { programme, games, .. } => {
                (programme, games.map(|it| it[0].preset.clone()))
            }
            other => panic!("{word}: {other:?}"),
        },
        other => panic!("{word}: {other:?}"),
    };
    for it in cardroom_games::programmes() {
        assert_eq!(
            [read(&it.programme), read(&it.title)],
            [(); 2].map(|()| (Some(it.programme.clone()), None))
        );
    }
    for it in cardroom_games::presets() {
        assert_eq!(read(&it.preset), (None, Some(it.preset.clone())));
    }
}
