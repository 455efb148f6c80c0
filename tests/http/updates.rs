//! Updates: a page that has taken them equals a fresh one, and they are small.

use std::io::Read;

use flate2::read::GzDecoder;
use qipan::games::xiangqi::{Move, Position};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use scraper::{ElementRef, Node};

use crate::client::{Answer, Client, Fields};
use crate::server::Server;

fn digest(page: &Answer) -> &str {
    page.attribute("#digest", "data-digest")
}

fn base(update: &Answer) -> Option<&str> {
    update.all("#game")[0].attr("data-base")
}

/// What `page` shows once it has taken `update`, as `docs/http.md` tells a client to.
fn take(page: &Answer, update: &Answer) -> Answer {
    assert!(base(update).is_none_or(|base| base == digest(page)));
    let mut html = String::new();
    write(update.all("#game")[0], page, update, &mut html);
    Answer::of(html)
}

/// Writes an element in one spelling, without the timer's reading.
fn write<'a>(mut element: ElementRef<'a>, page: &'a Answer, update: &'a Answer, html: &mut String) {
    let id = element
        .attr("id")
        .map_or("#board tbody".into(), |id| format!("#{id}"));
    if element.attr("data-kept").is_some() {
        element = page.all(&id)[0];
    } else if element.attr("name") == Some("cell") {
        element = update.all(&id).pop().unwrap_or(element);
    }
    let name = element.value().name();
    let mut attributes = Vec::from_iter(element.value().attrs());
    attributes.retain(|(name, _)| !["data-base", "data-up"].contains(name));
    attributes.sort();
    *html += &format!("<{name}");
    for (name, value) in attributes {
        *html += &format!(" {name}=\"{}\"", html_escape::encode_safe(value));
    }
    *html += ">";
    for child in element.children().filter(|_| id != "#time") {
        match (ElementRef::wrap(child), child.value()) {
            (Some(child), _) => write(child, page, update, html),
            (_, Node::Text(text)) => *html += &html_escape::encode_safe(text.trim()),
            _ => {}
        }
    }
    *html += &format!("</{name}>");
}

fn fresh(client: &Client, game: &str) -> Answer {
    let page = client.get(game).ok();
    take(&page, &page)
}

/// The route and the field of something that a player might send. It may well be refused.
fn random_request(page: &Answer, rng: &mut StdRng) -> (&'static str, &'static str, String) {
    let actions = [
        "hint", "undo", "undo", "chances", "restart", "draw", "again",
    ];
    let cell = page.cells("").choose(rng).unwrap().to_string();
    match (rng.random_range(0..10), page.data("game")) {
        (0, _) => ("chat", "text", format!("<b id=\"{cell}\"> & </section>")),
        (1 | 2, _) => ("move", "action", actions.choose(rng).unwrap().to_string()),
        (3 | 4, "mines") => ("move", "flag", cell),
        (4.., "xiangqi") => {
            let legal = Position::from_fen(page.data("fen")).unwrap().legal_moves();
            (
                "move",
                "move",
                legal.choose(rng).map_or(cell, ToString::to_string),
            )
        }
        _ => ("move", "cell", cell),
    }
}

#[test]
fn a_page_that_took_the_updates_equals_a_fresh_one() {
    let server = Server::start();
    let games: [(&str, Fields); 4] = [
        ("lights", &[("size", "3")]),
        (
            "mines",
            &[("board", "*.....\n......\n...*..\n......\n.*...*")],
        ),
        ("xiangqi", &[("side", "both")]),
        (
            "xiangqi",
            &[("side", "both"), ("fen", "3k5/9/r8/9/9/9/9/8R/9/4K4 b")],
        ),
    ];
    for (seed, (kind, setup)) in games.into_iter().enumerate() {
        let rng = &mut StdRng::seed_from_u64(seed as u64);
        let player = Client::new(&server);
        let game = player.start(kind, setup);
        let watcher = Client::new(&server).with_header("Accept-Language", "zh");
        let watch = player.get(&game).link("#watch-link");
        let mut stream = watcher.with_header("Qipan-Updates", "on").stream(&watch);
        let first = stream.next().unwrap();
        let (mut played, mut watched) = (fresh(&player, &game), take(&first, &first));
        let mut updates = 0;
        for step in 0..50 {
            let (route, name, value) = random_request(&played, rng);
            let fields = [(name, value.as_str()), ("have", digest(&played))];
            let htmx = player.with_header("HX-Request", "true");
            let answer = htmx.post(&format!("{game}/{route}"), &fields);
            // Without an answer to take, the next update must span two changes.
            if answer.has("#game") && rng.random_bool(0.8) {
                updates += usize::from(base(&answer).is_some());
                played = take(&played, &answer);
                assert_eq!(
                    played.body,
                    fresh(&player, &game).body,
                    "{kind}, step {step}"
                );
            }
            let wanted = fresh(&watcher, &watch);
            while digest(&watched) != digest(&wanted) {
                let update = stream.next().unwrap();
                assert!(base(&update).is_some());
                watched = take(&watched, &update);
            }
            assert_eq!(watched.body, wanted.body, "watching {kind}, step {step}");
        }
        assert!(updates > 10, "{kind} had {updates} updates");
        assert_playback_updates_fit(&player, &game);
    }
}

/// A playback's updates lead from one earlier position to the next, which no click does.
fn assert_playback_updates_fit(client: &Client, game: &str) {
    let path = format!("{game}/playback?speed=8");
    let asking = client.with_header("Qipan-Updates", "on");
    let [mut whole, mut updates] = [client, &asking].map(|it| it.stream_at(&path).unwrap());
    let mut page = client.get(game);
    while let Some(frame) = whole.next() {
        page = take(&page, &updates.next().unwrap());
        assert_eq!(page.body, take(&frame, &frame).body);
    }
}

#[test]
fn a_move_is_as_small_after_300_plies() {
    let server = Server::start();
    let player = Client::new(&server).with_header("Accept-Encoding", "gzip");
    let game = player.start("xiangqi", &[("side", "both"), ("minutes", "60")]);
    let (rng, mut page) = (
        &mut StdRng::seed_from_u64(1),
        Client::new(&server).get(&game),
    );
    let mut position = Position::from_fen(page.data("fen")).unwrap();
    for ply in 1..=302 {
        // Few captures and no checks keep the game going.
        let moves = position.legal_moves();
        let takes = position.quiet_plies() > 40;
        let suits = |mv: &&Move| {
            position.piece_at(mv.to).is_some() == takes && !position.after(**mv).in_check()
        };
        let suited = Vec::from_iter(moves.iter().filter(suits).copied());
        let mv = *suited.choose(rng).or(moves.choose(rng)).unwrap();
        position.play_unchecked(mv);
        let answer = player.send(&game, &[("move", &mv.to_string()), ("have", digest(&page))]);
        let (bytes, mut update) = (answer.bytes.len(), String::new());
        page = match GzDecoder::new(&answer.bytes[..]).read_to_string(&mut update) {
            Ok(_) => Answer::of(update),
            Err(_) => answer,
        };
        assert_eq!(page.number("moves"), ply);
        // The first is whole, and headers take the rest of 3 kB.
        assert!(ply == 1 || bytes <= 2500, "{bytes} bytes at ply {ply}");
        assert!(page.all("#move-list a").len() <= 21);
    }
}

#[test]
fn a_page_whose_state_is_in_doubt_gets_the_whole_fragment() {
    let mut server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let cells = |client: &Client, have: &str| {
        let answer = client.send(&game, &[("cell", "0"), ("have", have)]).ok();
        (answer.cells("").len(), digest(&answer).to_owned())
    };
    assert_eq!(cells(&player, "").0, 100);
    let (sent, have) = cells(&player, "7");
    assert_eq!(sent, 100);
    let (sent, have) = cells(&player, &have);
    assert_eq!(sent, 3);
    let chinese = player.with_header("Accept-Language", "zh");
    assert_eq!(cells(&chinese, &have).0, 100);
    server.restart();
    assert_eq!(cells(&player.at(&server), &have).0, 100);
}

#[test]
fn a_stream_that_asks_for_nothing_gets_whole_fragments_uncompressed() {
    let server = Server::start();
    let player = Client::new(&server).with_header("Accept-Encoding", "gzip");
    let game = player.start("lights", &[]);
    let mut stream = player.stream(&game);
    stream.next();
    player.click(&game, 0);
    assert_eq!(stream.next().unwrap().cells("").len(), 100);
}

#[test]
fn a_large_update_is_compressed() {
    let server = Server::start();
    let player = Client::new(&server);
    let layout = "*".repeat(30) + &format!("\n{}", ".".repeat(30)).repeat(15);
    let game = player.start("mines", &[("board", &layout)]);
    let page = player.get(&game);
    let flood = [("cell", "479"), ("have", digest(&page))];
    let answer = player
        .with_header("Accept-Encoding", "gzip")
        .send(&game, &flood);
    let update = std::io::read_to_string(GzDecoder::new(&answer.bytes[..])).unwrap();
    assert_eq!(Answer::of(update).cells("").len(), 450);
}

#[test]
fn a_click_comes_back_once_in_the_answer_or_else_on_the_stream() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let mut stream = player.with_header("Qipan-Updates", "7").stream(&game);
    let click = |sender, have: &str| {
        let fields = [
            ("cell", "0"),
            ("sender", sender),
            ("have", have),
            ("streaming", "on"),
        ];
        player.send(&game, &fields)
    };
    let answer = click("7", digest(&stream.next().unwrap())).ok();
    player.click(&game, 50);
    let friends = stream.next().unwrap();
    assert_eq!(base(&friends), Some(digest(&answer)));

    // This answer is for what the page had before the friend's click, so it does not fit.
    click("7", digest(&answer)).ok();
    let made_up = stream.next().unwrap();
    assert_eq!(
        (base(&made_up), made_up.number("moves")),
        (Some(digest(&friends)), 3)
    );

    assert_eq!(
        click("8", digest(&made_up)).status,
        204,
        "its stream is on another server"
    );
}

#[cfg(unix)]
#[test]
fn a_compressed_stream_is_whole_gzip_when_the_server_stops() {
    let mut server = Server::start();
    let player = Client::new(&server).with_header("Accept-Encoding", "gzip");
    let game = player.start("lights", &[]);
    let stream = player
        .request("GET", &format!("{game}/events"))
        .header("Qipan-Updates", "on");
    let mut stream = std::io::BufReader::new(GzDecoder::new(stream.send().unwrap()));
    let mut read_past = |mark: &str| {
        let mut lines = std::io::BufRead::lines(&mut stream);
        assert!(lines.any(|line| line.unwrap().contains(mark)));
    };
    read_past("data-digest");
    player.click(&game, 0);
    read_past("data-base");
    server.terminate();
    stream.read_to_string(&mut String::new()).unwrap();
}
