//! Links, streams, chat, and games that outlive the process.

use crate::client::Client;
use crate::server::{Server, eventually};
use crate::xiangqi::Match;

const KINDS: [&str; 3] = ["lights", "mines", "xiangqi"];

#[test]
fn the_watch_link_shows_the_game_and_never_the_play_key() {
    let server = Server::start();
    let player = Client::new(&server);
    for kind in KINDS {
        let game = player.start(kind, &[("side", "both")]);
        let watch = player.get(&game).link("#watch-link");
        let mut stream = player.stream(&watch);
        assert_eq!(stream.next().unwrap().data("game"), kind);
        player
            .say(
                &game,
                &format!(
                    "come to {}{game} or x{}x",
                    server.url,
                    game[3..].to_uppercase()
                ),
            )
            .ok();
        let seen = [
            stream.until(|board| board.has("#lines p")),
            player.get(&watch),
            player.get(&format!("{watch}?ply=0")),
            player.get(&format!("{watch}/export")),
            player.click(&watch, 0).refused(403, "watch link"),
            player.say(&watch, "hello").refused(403, "watch link"),
            player
                .post(&format!("{watch}/move"), &[("action", "again")])
                .refused(403, "watch link"),
        ];
        assert!(
            seen.iter()
                .all(|answer| !answer.body.to_lowercase().contains(&game[3..]))
        );
        let qr = |path| player.get(&format!("{path}/qr")).ok().body;
        assert!(qr(&watch).contains("<svg") && qr(&watch) != qr(&game));
    }
}

#[test]
fn everyone_on_the_old_board_is_offered_the_new_one() {
    let server = Server::start();
    let (player, friend) = (Client::new(&server), Client::new(&server));
    let game = player.start("lights", &[("size", "4")]);
    let watch = player.get(&game).link("#watch-link");
    let again = player.act(&game, "again").location();
    assert_eq!(player.get(&again).cells("").len(), 16);
    assert_eq!(friend.get(&game).link("#next-link"), again);
    assert_eq!(
        friend
            .post(&format!("{game}/move"), &[("action", "again")])
            .location(),
        again
    );

    let mut stream = friend.stream(&watch);
    let larger = player.start("lights", &[("size", "5"), ("after", &game[3..])]);
    let larger_watch = player.get(&larger).link("#watch-link");
    stream.until(|board| board.link("#next-link") == larger_watch);
    friend.start("lights", &[("after", &watch[3..])]);
    assert_eq!(
        player.get(&game).link("#next-link"),
        larger,
        "a watcher cannot lead the players away"
    );
}

#[test]
fn chat_stays_text_and_is_bounded() {
    let server = Server::start();
    let player = Client::new(&server);
    player
        .post("/me", &[("name", "<img src=x>\r\nevent: x")])
        .location();
    let game = player.start("mines", &[]);
    let mut stream = player.stream(&game);
    player
        .say(&game, "<script>alert(1)</script>\r\n\r\ndata: \u{0}&amp;")
        .ok();
    let seen = stream.until(|board| board.has("#lines p"));
    assert_eq!(
        seen.text("#lines p"),
        "<img src=x>  event: x <script>alert(1)</script>    data:  &amp;"
    );
    assert!(!seen.has("script, img"));

    let long = "长".repeat(501);
    let page = player
        .post(&format!("{game}/chat"), &[("text", &long)])
        .refused(422, "500");
    assert_eq!(page.attribute("#say input", "value"), long);
    player.say(&game, " ").refused(422, "empty");
    (0..59).for_each(|line| drop(player.say(&game, &line.to_string())));
    let last = player.say(&game, "59");
    assert_eq!(last.all("#lines p").len(), 50);
    assert!(last.text("#lines p:last-child").ends_with("59"));

    let pair = Match::new(&server, &[]);
    player.say(&pair.game, "psst").refused(403, "no seat");
}

#[test]
fn every_game_is_as_it_was_after_a_kill() {
    let mut server = Server::start();
    let pair = Match::new(&server, &[]);
    let player = &pair.red;
    pair.play("h2e2 h9g7");
    pair.black.act(&pair.game, "draw").ok();
    let games = [
        player.start("lights", &[("start", "scramble")]),
        player.start("mines", &[("level", "expert")]),
        pair.game.clone(),
    ];
    let before = games.each_ref().map(|game| {
        player.say(game, "back soon").ok();
        player.click(game, 64).ok()
    });
    server.restart();
    for (game, before) in games.iter().zip(before) {
        let after = player.get(game);
        assert_eq!(
            after.all("#board")[0].html(),
            before.all("#board")[0].html()
        );
        assert_eq!(after.text("#status, #chat"), before.text("#status, #chat"));
    }
    assert_eq!(player.click(&pair.game, 1).number("moves"), 3);
    assert_eq!(player.get("/").all("#recent a").len(), 3);
}

#[test]
fn an_idle_game_leaves_memory_and_comes_back() {
    let server = Server::with(&["--idle-seconds", "0", "--metrics"]);
    let player = Client::new(&server);
    let (idle, watched) = (player.start("lights", &[]), player.start("lights", &[]));
    let mut stream = player.stream(&watched);
    player.click(&idle, 0).ok();
    eventually("eviction", || {
        player
            .get("/metrics")
            .body
            .contains("qipan_games_in_memory 1\n")
            .then_some(())
    });
    assert_eq!(player.click(&idle, 99).number("lit"), 6);
    player.click(&watched, 0).ok();
    stream.until(|board| board.number("lit") == 3);
}

#[test]
fn unplayed_games_expire_and_played_ones_only_if_asked() {
    let mut server = Server::start();
    let player = Client::new(&server);
    let [unplayed, played] = [(); 2].map(|()| player.start("lights", &[]));
    player.click(&played, 0).ok();
    server.kill();
    let eight_days_ago = "UPDATE games SET created_at = created_at - 8 * 86400000, changed_at = changed_at - 8 * 86400000;
                          UPDATE changes SET at = at - 8 * 86400000";
    rusqlite::Connection::open(server.database())
        .unwrap()
        .execute_batch(eight_days_ago)
        .unwrap();
    server.restart();
    eventually("expiry", || {
        (player.get(&unplayed).status == 404).then_some(())
    });
    player.get(&played).ok();

    server.kill();
    let database = server.database();
    let forgetful = Server::with(&["--database", database.to_str().unwrap(), "--keep-days", "5"]);
    eventually("retention", || {
        (player.at(&forgetful).get(&played).status == 404).then_some(())
    });
}

#[test]
fn links_say_how_far_they_reach() {
    let local = Server::start();
    let player = Client::new(&local);
    let page = player.get(&player.start("lights", &[]));
    assert!(
        page.attribute("#watch-link", "href")
            .starts_with(&local.url)
    );
    for words in [&local.sharing, &page.text("#share")] {
        assert!(words.contains("this computer alone") && words.contains("--listen"));
    }

    let public = Server::with(&["--public-url", "https://games.example.org/"]);
    let player = Client::new(&public);
    let game = player.start("lights", &[]);
    let page = player.get(&game);
    assert_eq!(
        page.attribute("#play-link", "href"),
        format!("https://games.example.org{game}")
    );
    assert!(!page.text("#share").contains("alone"));
}

#[test]
fn links_use_the_network_address_when_the_server_listens_there() {
    let server = Server::with(&["--listen", "0.0.0.0:0"]);
    assert!(server.url.starts_with("http://127.0.0.1:"));
    let player = Client::new(&server);
    let page = player.get(&player.start("lights", &[]));
    let on_a_network = if_addrs::get_if_addrs()
        .unwrap()
        .iter()
        .any(|card| !card.is_loopback() && card.ip().is_ipv4());
    let printed = server
        .sharing
        .find("http://")
        .map(|at| &server.sharing[at..]);
    assert_eq!(printed.is_some(), on_a_network);
    assert!(printed.is_none_or(|url| !url.contains("//127.") && !url.contains("//0.0.0.0")));
    assert!(
        page.attribute("#watch-link", "href")
            .starts_with(printed.unwrap_or(&server.url))
    );
}
