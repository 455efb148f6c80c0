//! The home page, replays, languages, assets, and playing with no script.

use crate::client::Client;
use crate::server::Server;
use crate::xiangqi::Match;

#[test]
fn home_offers_three_games_and_lists_this_browsers_own() {
    let server = Server::start();
    let (player, friend) = (Client::new(&server), Client::new(&server));
    assert_eq!(player.get("/").all(".card").len(), 3);
    let (older, newer) = (player.start("lights", &[]), player.start("mines", &[]));
    let home = player.get("/");
    let listed: Vec<_> = home
        .all("#recent a")
        .iter()
        .map(|link| link.attr("href").unwrap())
        .collect();
    assert_eq!(listed, [&newer, &older]);
    friend.get(&older).ok();
    assert!(!friend.get("/").has("#recent a"));
    friend.click(&older, 0).ok();
    assert_eq!(friend.get("/").link("#recent a"), older);
}

#[test]
fn a_replay_shows_any_move_and_leads_back_to_the_live_board() {
    let server = Server::start();
    let player = Client::new(&server);
    for (kind, layout) in [("lights", "000\n000\n000"), ("mines", "*..\n...\n..*")] {
        let game = player.start(kind, &[("board", layout)]);
        let boards = [
            player.get(&game),
            player.click(&game, 1),
            player.click(&game, 3),
            player.click(&game, 0),
        ];
        for (ply, board) in boards.iter().enumerate() {
            let replay = player.get(&format!("{game}?ply={ply}"));
            assert_eq!(
                (replay.number("moves"), replay.states()),
                (ply, board.states())
            );
            assert!(replay.has("#stream"));
            assert_eq!(replay.has("#replaying"), ply < 3);
        }
        let replay = player.get(&format!("{game}?ply=1&play=1"));
        let playback = replay.attribute("#playback", "hx-sse:connect");
        assert_eq!(playback, format!("{game}/playback?ply=1"));
        for (step, ply) in [("first", 0), ("previous", 0), ("next", 2), ("last", 3)] {
            let query = replay.attribute(&format!("#to-{step}"), "href");
            assert_eq!(player.get(&format!("{game}{query}")).number("moves"), ply);
        }
        assert_eq!(
            player
                .get(&format!("{game}?ply=99999999999999999999"))
                .number("moves"),
            3
        );
        player.get(&format!("{game}?ply=x")).refused(422, "ply");
    }
}

#[test]
fn with_no_script_a_click_leads_back_to_its_cell_in_the_same_mode() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[]);
    let post = |fields| player.post(&format!("{game}/move"), fields);
    let back = post(&[("mode", "flag"), ("cell", "7")]).location();
    assert_eq!(back, format!("{game}?mode=flag#c7"));
    assert!(player.get(&back).has("[name=mode][value=flag][checked]"));
    assert_eq!(
        post(&[("mode", "dig"), ("cell", "40")]).location(),
        format!("{game}#c40")
    );
    assert!(
        post(&[("cell", "81")])
            .refused(422, "no such cell")
            .has("#board")
    );
    assert_eq!(player.get(&format!("{game}/move")).location(), game);
    assert!(
        player
            .with_header("HX-Request", "true")
            .get(&game)
            .has("head title"),
        "a page is never a bare fragment"
    );
}

#[test]
fn with_no_script_only_a_waiting_page_refreshes() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let refreshes =
        |client: &Client, path: &str| client.get(path).body.contains("http-equiv=\"refresh\"");
    assert!(refreshes(&black, &game) && !refreshes(&red, &game));
    assert!(refreshes(&red, &red.get(&game).link("#watch-link")));
    assert!(!refreshes(&black, &black.get(&game).link("#refresh a")));
}

#[test]
fn two_viewers_of_one_game_each_get_their_own_language() {
    let server = Server::start();
    let english = Client::new(&server);
    let chinese = Client::new(&server).with_header("Accept-Language", "zh-CN,zh;q=0.9,en;q=0.8");
    let game = english.start("lights", &[("board", "00")]);
    let streams = [english.stream(&game), chinese.stream(&game)];
    english.click(&game, 0).ok();
    for (mut stream, words) in streams.into_iter().zip(["You win", "你赢了"]) {
        assert!(
            stream
                .until(|board| board.data("status") == "won")
                .text("#status")
                .contains(words)
        );
    }
    chinese.click(&game, 0).refused(409, "已经结束");

    assert_eq!(
        chinese
            .post("/me", &[("lang", "en"), ("back", &game)])
            .location(),
        game
    );
    assert_eq!(chinese.get(&game).attribute("html", "lang"), "en");
    chinese.post("/me", &[("lang", "fr")]).refused(422, "lang");
}

#[test]
fn every_page_renders_in_both_languages() {
    let server = Server::start();
    for (language, tag) in [("en", "en"), ("zh", "zh-Hans")] {
        let player = Client::new(&server).with_header("Accept-Language", language);
        for kind in ["lights", "mines", "xiangqi"] {
            for path in [
                "/".into(),
                format!("/{kind}"),
                format!("/{kind}/import"),
                player.start(kind, &[]),
            ] {
                let page = player.get(&path).ok();
                assert_eq!(page.attribute("html", "lang"), tag);
                assert!(
                    !page
                        .attribute("meta[property='og:description']", "content")
                        .is_empty()
                );
            }
        }
    }
}

#[test]
fn preferences_are_kept_and_lead_back_only_to_this_site() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("xiangqi", &[]);
    let referred = player.with_header("Referer", &format!("{}{game}", server.url));
    assert_eq!(
        referred
            .post("/me", &[("name", "梅; =&"), ("pieces", "symbols")])
            .location(),
        game
    );
    for back in [
        "//example.org",
        "https://example.org/",
        "/\\example.org",
        "/\r\nX: y",
    ] {
        assert_eq!(player.post("/me", &[("back", back)]).location(), "/");
    }
    let page = player.get(&player.start("xiangqi", &[]));
    assert_eq!(
        (
            page.text("#seat-red b").as_str(),
            page.all("#board .piece svg").len()
        ),
        ("梅; =&", 32)
    );
    player
        .post("/me", &[("name", &"n".repeat(41))])
        .refused(422, "40");
    player
        .post("/me", &[("rename", "on"), ("name", "")])
        .location();
    assert_eq!(
        player
            .get(&player.start("xiangqi", &[]))
            .text("#seat-red b"),
        "Red"
    );
}

#[test]
fn assets_are_built_in_cached_by_hash_and_replaceable() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("app.css"), "body { color: teal }").unwrap();
    let (plain, themed) = (
        Server::start(),
        Server::with(&["--static", folder.path().to_str().unwrap()]),
    );
    let [usual, replaced] = [&plain, &themed].map(|server| {
        let player = Client::new(server);
        let page = player.get(&player.start("xiangqi", &[]));
        for tag in page.all("script, link") {
            let asset = player
                .get(tag.attr("src").or(tag.attr("href")).unwrap())
                .ok();
            assert!(
                asset.header("cache-control").unwrap().contains("immutable")
                    && !asset.bytes.is_empty()
            );
        }
        assert_eq!(
            player.get("/assets/app.js?v=old").header("cache-control"),
            Some("no-cache")
        );
        assert_eq!(player.get("/assets/%2e%2e%2fqipan.db").status / 100, 4);
        let url = page.attribute("link[rel=stylesheet]", "href");
        (url.to_owned(), player.get(url))
    });
    assert_ne!(usual.0, replaced.0);
    assert!(
        usual
            .1
            .header("content-type")
            .unwrap()
            .starts_with("text/css")
    );
    assert_eq!(replaced.1.body, "body { color: teal }");
}
