//! What other programs expect of a web server.

use std::io::{BufRead, BufReader};

use crate::client::{Answer, Client};
use crate::server::Server;
use crate::xiangqi::Match;

#[test]
fn head_is_answered_wherever_get_is() {
    let server = Server::start();
    let Match { red, game, .. } = Match::new(&server, &[]);
    let seat = red.get(&game).link("#seat-link");
    let mut paths = [
        "/",
        "/me",
        "/me/best",
        "/lights",
        "/mines/import",
        "/healthz",
    ]
    .map(String::from)
    .to_vec();
    paths.extend(
        ["", "/qr", "/export", "/turn", "/move", "/chat"].map(|end| format!("{game}{end}")),
    );
    paths.extend([format!("{seat}/qr"), seat]);
    for path in paths {
        let (head, get) = (Answer::to(red.request("HEAD", &path)), red.get(&path));
        assert!(head.status < 400 && head.body.is_empty(), "{path}");
        assert_eq!(
            (head.status, head.header("content-type")),
            (get.status, get.header("content-type"))
        );
    }
    let stream = Answer::to(red.request("HEAD", &format!("{game}/events")));
    assert_eq!(stream.header("content-type"), Some("text/event-stream"));
    let refusal = Answer::to(red.request("PUT", "/lights"));
    assert_eq!(
        (refusal.status, refusal.header("allow")),
        (405, Some("POST, GET, HEAD"))
    );
}

#[test]
fn a_link_has_a_whole_preview() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[]);
    let watch = player.get(&game).link("#watch-link");
    for path in ["/", &watch] {
        let page = player.get(path);
        let property = |name| page.attribute(&format!("[property='og:{name}']"), "content");
        assert_eq!(property("type"), "website");
        assert_eq!(property("url"), format!("{}{path}", server.url));
        let image = player.get(property("image").strip_prefix(&server.url).unwrap());
        assert_eq!(image.header("content-type"), Some("image/png"));
    }
}

#[test]
#[ignore = "slow"]
fn a_ping_has_the_data_field_that_an_event_source_needs() {
    let server = Server::start();
    let player = Client::new(&server);
    let events = format!("{}/events", player.start("lights", &[]));
    let lines = BufReader::new(player.request("GET", &events).send().unwrap()).lines();
    let mut from_ping = lines
        .map(Result::unwrap)
        .skip_while(|line| line != "event: ping");
    assert_eq!(from_ping.nth(1).unwrap(), "data:");
}
