//! Links with a trailing slash, or in the wrong case, reach what they mean.

use url::Url;

use super::*;

#[tokio::test(start_paused = true)]
async fn a_page_is_found_at_the_root_and_under_a_proxys_path() {
    let house = with_standing_tables("").await;
    for (typed, meant) in [
        ("/t/MAIN/", "/t/MAIN"),
        ("/t/main/?from=chat&x=%2F", "/t/MAIN?from=chat&x=%2F"),
        ("/T/MAIN", "/t/MAIN"),
        ("/t/main/history.csv/", "/t/MAIN/history.csv"),
        ("/t/", "/"),
        ("/t", "/"),
        ("/schema.json/", "/schema.json"),
        ("/healthz/", "/healthz"),
    ] {
        let (head, _) = house.request(&format!("GET {typed} HTTP/1.1\nHost: house")).await;
        let location = head.lines().find_map(|line| line.strip_prefix("location: ")).expect(typed);
        for root in ["https://example.org", "https://example.org/games/cards"] {
            let reached = Url::parse(&format!("{root}{typed}")).unwrap().join(location).unwrap();
            assert_eq!(reached.as_str(), format!("{root}{meant}"));
        }
        assert!(
            house.request(&format!("GET {meant} HTTP/1.1\nHost: house")).await.0.starts_with("HTTP/1.1 200")
        );
    }
    for (path, status) in
        [("/t/main", 200), ("/nowhere/", 404), ("/t/MAIN/a/b", 404), ("//example.com/", 404)]
    {
        let (head, _) = house.request(&format!("GET {path} HTTP/1.1\nHost: house")).await;
        assert!(head.starts_with(&format!("HTTP/1.1 {status}")), "{path}: {head}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_socket_opens_there_with_no_redirect() {
    let house = with_standing_tables("").await;
    let (mut words, _) =
        client_async("ws://house/t/main/?x=1", house.connect_from("127.0.0.1")).await.unwrap();
    while !words.next().await.unwrap().unwrap().to_text().unwrap().contains("/t/MAIN") {}

    let (socket, _) = client_async("ws://house/ws/", house.connect_from("127.0.0.1")).await.unwrap();
    let mut program = Guest { socket, token: String::new(), table: String::new() };
    assert_eq!(program.must("watch MAIN").await["view"]["seats"][0]["name"], "Guest");
}
