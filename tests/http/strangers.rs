//! What keeps a public server safe from its visitors.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::client::{Answer, Client};
use crate::server::{Server, eventually};
use crate::xiangqi::Match;

#[test]
fn a_cross_site_post_is_refused() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    for (name, value) in [
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
        ("Origin", "http://example.org"),
        ("Origin", "null"),
    ] {
        let stranger = player.with_header(name, value);
        stranger.click(&game, 0).refused(403, "another site");
        stranger
            .post("/me", &[("name", "x")])
            .refused(403, "another site");
        assert_eq!(stranger.get(&game).number("moves"), 0);
    }
    player
        .with_header("Sec-Fetch-Site", "same-origin")
        .click(&game, 0)
        .ok();
    player
        .with_header("Host", "den.test:81")
        .with_header("Origin", "http://den.test:81")
        .click(&game, 0)
        .ok();
}

#[test]
fn pages_carry_their_guards_and_the_log_holds_no_secret() {
    let server = Server::with(&["--log-format", "json"]);
    let player = Client::new(&server);
    let started = player.post("/xiangqi", &[]);
    let cookie = started.header("set-cookie").unwrap();
    assert!(
        cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Lax")
            && !cookie.contains("Secure")
    );
    let game = started.location();
    let page = player.get(&game);
    assert!(
        page.header("content-security-policy")
            .unwrap()
            .starts_with("default-src 'self'")
    );
    assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
    assert_eq!(page.header("referrer-policy"), Some("same-origin"));
    assert_eq!(page.header("cache-control"), Some("private, no-store"));
    assert!(page.header("x-robots-tag").unwrap().contains("noindex"));
    assert!(!page.has("script:not([src]), style, [style]"));
    assert_eq!(player.get("/metrics").status, 404);
    player.get("/g/nothing").refused(404, "no such game");

    let secret = &cookie["qipan=".len()..cookie.find(';').unwrap()];
    let stored = ["qipan.db", "qipan.db-wal"]
        .map(|name| std::fs::read(server.folder.path().join(name)).unwrap());
    assert!(!String::from_utf8_lossy(&stored.concat()).contains(secret));
    let log = server.log();
    assert!(log.contains("/g/{key}") && !log.contains(&game[3..]) && !log.contains(secret));
    assert!(
        log.lines()
            .all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok())
    );
}

fn behind_proxy(server: &Server, address: &str) -> Client {
    Client::new(server).with_header("X-Forwarded-For", address)
}

/// How many games start before the first refusal.
fn allowed(client: &Client, most: usize) -> usize {
    (0..most)
        .take_while(|_| client.post("/lights", &[("size", "2")]).status == 303)
        .count()
}

#[test]
fn one_address_is_limited_but_a_classroom_is_not() {
    let server = Server::with(&["--trust-proxy"]);
    let school = behind_proxy(&server, "192.0.2.1");
    for _ in 0..40 {
        let game = school.start("mines", &[]);
        school.act(&game, "hint").ok();
        (0..5).for_each(|cell| drop(school.send(&game, &[("flag", &cell.to_string())]).ok()));
    }
    assert!((200..2000).contains(&allowed(&school, 2000)));
    // What a client writes into the header itself comes before the proxy's entry.
    let disguised = behind_proxy(&server, "192.0.2.77, 192.0.2.1");
    let refusal = eventually("a refusal", || {
        Some(disguised.post("/lights", &[])).filter(|answer| answer.status != 303)
    });
    assert!(
        refusal
            .refused(429, "Too many new games")
            .header("retry-after")
            .is_some()
    );
    assert_eq!(allowed(&behind_proxy(&server, "192.0.2.2"), 1), 1);
}

#[test]
fn streams_are_limited_and_given_back() {
    let server = Server::with(&["--trust-proxy"]);
    let client = behind_proxy(&server, "2001:db8::1");
    let game = client.start("lights", &[("size", "2")]);
    let mut streams: Vec<_> = (0..249).map(|_| client.stream(&game)).collect();
    // A playback that would outlast the test's patience, unless it stops when its reader goes.
    let long = client.start("lights", &[]);
    client.send(&long, &[("cell", "0"), ("more", &"cell=0 ".repeat(98))]);
    streams.extend(client.stream_at(&format!("{long}/playback?speed=0.5")));
    let neighbour = behind_proxy(&server, "2001:db8::2");
    let open = || {
        neighbour
            .request("GET", &format!("{game}/events"))
            .send()
            .unwrap()
            .status()
    };
    assert_eq!(open(), 429);
    streams.pop();
    eventually("a free stream", || (open() == 200).then_some(()));
}

#[test]
fn forwarding_headers_count_only_when_trusted() {
    for (flags, trusted) in [
        (&[][..], false),
        (&["--trust-proxy", "--no-rate-limit"], true),
    ] {
        let server = Server::with(flags);
        let client = behind_proxy(&server, "192.0.2.1")
            .with_header("X-Forwarded-Host", "games.example.org")
            .with_header("X-Forwarded-Proto", "https");
        let started = client.post("/lights", &[]);
        assert_eq!(
            started.header("set-cookie").unwrap().contains("Secure"),
            trusted
        );
        let page = client.get(&started.location());
        assert_eq!(
            page.attribute("#watch-link", "href")
                .starts_with("https://games.example.org/"),
            trusted
        );
        assert_eq!(allowed(&client, 400), 400);
    }
}

#[test]
fn an_oversized_or_foreign_body_is_refused_with_its_cause() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    player
        .say(&game, &"x".repeat(70_000))
        .refused(413, "64 KiB");
    assert!(
        player
            .post(&format!("{game}/chat"), &[("text", &"x".repeat(70_000))])
            .refused(413, "64 KiB")
            .has("#board")
    );
    let json = player
        .request("POST", &format!("{game}/move"))
        .header("content-type", "application/json");
    Answer::to(json.body("{\"cell\": 1}")).refused(422, "not a form");
}

const FIELDS: [&str; 31] = [
    "size",
    "rows",
    "cols",
    "start",
    "board",
    "level",
    "mines",
    "no_guess",
    "side",
    "opponent",
    "minutes",
    "increment",
    "clock",
    "fen",
    "handicap",
    "name",
    "rank",
    "text",
    "game",
    "from",
    "lang",
    "pieces",
    "notation",
    "back",
    "format",
    "ply",
    "flip",
    "cell",
    "flag",
    "chord",
    "move",
];
const JUNK: [&str; 18] = [
    "-1",
    "999999",
    "18446744073709551616",
    "1e309",
    "NaN",
    "-0.5",
    "0x10",
    "２",
    "\0",
    "\r\n\r\n",
    "%",
    "<b>\"'&",
    "\u{202e}\u{feff}",
    "炮二平十",
    "z9z9",
    "9/9/9 w",
    "*.\n*",
    "[FEN \"",
];
const FILES: [&[u8]; 6] = [
    b"[Red \"a\"]\n1. h2e2 {b} (1. b2e2) h9g7 1-0",
    b"[DhtmlXQ][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][/DhtmlXQ]",
    b"XQ\x12\xff\0\0\0\0",
    b"4x3x2\nH100\nH211\nHHHH",
    b"\x04\x03\0\x02\0\0\x02\x02",
    b"9x9:4,4,m00b7d48a3e0231c419200",
];

fn spoiled(rng: &mut StdRng) -> Vec<u8> {
    let mut file = FILES.choose(rng).unwrap().to_vec();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(..file.len());
        match rng.random_range(0..3) {
            0 => file[at] = rng.random(),
            1 => file.truncate(at + 1),
            _ => drop(file.splice(at..at, JUNK.choose(rng).unwrap().bytes())),
        }
    }
    file
}

#[test]
fn thousands_of_malformed_requests_break_and_change_nothing() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    let player = &pair.red;
    let games = [
        player.start("lights", &[]),
        player.start("mines", &[]),
        pair.game.clone(),
    ];
    let before = games
        .each_ref()
        .map(|game| player.get(game).all("#board")[0].html());
    let mut routes = ["/", "/me", "/me/best", "/healthz", "/g/%ff", "/assets/%00"]
        .map(String::from)
        .to_vec();
    for (kind, game) in ["lights", "mines", "xiangqi"].iter().zip(&games) {
        routes.extend(["", "/import"].map(|end| format!("/{kind}{end}")));
        routes.extend(
            ["", "/move", "/move", "/export", "/qr", "/turn", "/seat/x"]
                .map(|end| format!("{game}{end}")),
        );
    }
    // Almost any text is a fair chat line, so that route gets a game of its own.
    routes.push(format!("{}/chat", player.start("lights", &[("size", "2")])));

    let rng = &mut StdRng::seed_from_u64(1);
    for _ in 0..3000 {
        let route = routes.choose(rng).unwrap();
        let mut fields: Vec<_> = FIELDS
            .sample(rng, 4)
            .map(|name| (*name, *JUNK.choose(rng).unwrap()))
            .collect();
        fields.extend(
            rng.random_bool(0.2)
                .then(|| ("action", *JUNK.choose(rng).unwrap())),
        );
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(&fields)
            .finish();
        let client = player.with_header("HX-Request", ["true", "false"].choose(rng).unwrap());
        let raw = |kind: &str, body| {
            Answer::to(
                client
                    .request("POST", route)
                    .header("content-type", kind)
                    .body::<Vec<u8>>(body),
            )
        };
        let answer = match rng.random_range(0..8) {
            0 => client.get(&format!("{route}?{query}")),
            1 => raw(
                "multipart/form-data; boundary=x",
                [b"--x\r\n", &spoiled(rng)[..]].concat(),
            ),
            2 => raw("application/x-www-form-urlencoded", spoiled(rng)),
            3..6 if route.ends_with("import") => client.upload(route, &spoiled(rng)),
            _ => client.post(route, &fields),
        };
        assert!(
            answer.status < 500,
            "{} from {route} for {fields:?}",
            answer.status
        );
    }
    player
        .post("/me", &[("lang", "en"), ("pieces", "characters")])
        .location();
    assert_eq!(
        games
            .each_ref()
            .map(|game| player.get(game).all("#board")[0].html()),
        before
    );
    assert!(!server.log().contains("panic"));
}

#[test]
fn the_case_of_an_action_neither_dodges_a_limit_nor_loses_a_seat() {
    let server = Server::with(&["--trust-proxy"]);
    let (creator, friend) = (behind_proxy(&server, "192.0.2.1"), Client::new(&server));
    let game = creator.start("xiangqi", &[("side", "black")]);
    friend.act(&game, "Join").ok();
    friend.type_move(&game, "h2e2").ok();

    let puzzle = creator.start("lights", &[("size", "2")]);
    let refusal = (0..1500)
        .map(|_| creator.act(&puzzle, "AGAIN"))
        .find(|answer| answer.status != 200);
    refusal.unwrap().refused(429, "Too many new games");
}

#[test]
#[ignore = "slow in a debug build"]
fn a_log_that_has_grown_too_large_takes_no_more_but_leads_on() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("rows", "50"), ("cols", "50"), ("mines", "200")]);
    let post = |field| player.post(&format!("{game}/move"), &[field]);
    let mut answers = (0..20_000)
        .flat_map(|_| [("cell", "1275"), ("action", "undo")])
        .map(post);
    answers
        .find(|answer| answer.status == 422)
        .unwrap()
        .refused(422, "limit");
    player.click(&player.act(&game, "again").location(), 0).ok();
}
