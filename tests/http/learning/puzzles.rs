use std::collections::HashSet;

use qipan::games::xiangqi::puzzle::SHIPPED;

use super::{TWO_ROOKS, solve};
use crate::client::Client;
use crate::deployment::Deployment;
use crate::server::Server;

on_both_databases!(
    a_puzzle_is_missed_retried_and_solved,
    the_rating_and_the_history_follow_the_player
);

fn a_puzzle_is_missed_retried_and_solved(site: Deployment) {
    let (player, watcher) = (site.east(), site.west());
    let game = player.start("xiangqi/puzzle", &[("fen", TWO_ROOKS)]);
    let page = player.get(&game);
    assert_eq!(
        [page.data("status"), page.data("mate-in")],
        ["playing", "2"]
    );
    let watch = page.link("#watch-link");
    let mut stream = watcher.stream(&watch);
    watcher.type_move(&watch, "b5b8").refused(403, "watch link");
    player
        .type_move(&game, "b5c6")
        .refused(409, "does not move like that");

    let missed = player.type_move(&game, "a7e7").ok();
    assert_eq!(
        (missed.data("status"), missed.number("moves")),
        ("failed", 2)
    );
    assert!(missed.text("#feedback").contains("After R9=5 comes K5+1"));
    stream.until(|it| it.data("status") == "failed");
    assert_eq!(player.type_move(&game, "b5b8").code(), "retry-first");

    let player = site.moved(&player);
    assert_eq!(player.act(&game, "retry").number("moves"), 0);
    // By two clicks, as with no script.
    assert_eq!(player.click(&game, 37).cells("[aria-pressed]"), [37]);
    let right = player.click(&game, 10);
    assert_eq!(
        (
            right.data("status"),
            right.number("moves"),
            right.data("mate-in")
        ),
        ("playing", 2, "2")
    );
    assert_eq!(player.type_move(&game, "a7a9").data("status"), "solved");
    stream.until(|it| it.data("status") == "solved");
}

#[test]
fn the_solution_is_nowhere_until_it_is_asked_for() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start(
        "xiangqi/puzzle",
        &[("fen", "4k4/9/4N4/8p/9/9/1C7/9/9/3K5 w")],
    );
    player.post("/me", &[("notation", "iccs")]);
    let studied = || {
        let study = player.start("xiangqi/study", &[("from", &game)]);
        player.get(&format!("{study}/export?notation=iccs")).body
    };
    let exported = || {
        player
            .get(&format!("{game}/export?format=pgn&notation=iccs"))
            .body
    };
    let first = player.stream(&game).next().unwrap();
    for text in [
        player.get(&game).body,
        player.get(&format!("{game}?ply=1")).body,
        first.body,
        exported(),
        studied(),
        player.get("/me/data").body,
    ] {
        assert!(!text.contains("b3e3") && !text.contains("B3-E3") && !text.contains("data-hint"));
    }
    player.type_move(&game, "b3b4").ok();
    assert!(!exported().contains("B3-E3"));
    assert!(studied().contains("B3-E3") && studied().contains("B3-B4"));
    let hinted = player.act(&game, "hint");
    assert!(hinted.text("#feedback").contains("cannon on b3") && !hinted.body.contains("b3e3"));
    assert!(
        player
            .act(&game, "hint")
            .text("#feedback")
            .contains("b3e3: move the cannon to the right")
    );
    let shown = player.act(&game, "solution");
    assert_eq!((shown.data("status"), shown.number("moves")), ("failed", 1));
    assert!(exported().contains("B3-E3"));
}

#[test]
fn a_position_without_a_mate_is_refused_with_its_cause() {
    let server = Server::start();
    let player = Client::new(&server);
    for (fen, code) in [
        ("3k5/9/9/9/9/9/9/9/9/2B1K1p2 w", "no-mate"),
        ("3k5/2P6/9/9/9/9/9/9/9/4K4 b", "fen-already-over"),
        ("9/9", "fen-ranks"),
    ] {
        let refusal = player.post("/xiangqi/puzzle", &[("fen", fen)]);
        assert_eq!(
            (
                refusal.status,
                refusal.code(),
                refusal.attribute("[name=fen]", "value")
            ),
            (422, code, fen)
        );
    }
}

#[test]
fn a_puzzle_link_gives_a_try_of_ones_own() {
    let server = Server::start();
    let (player, friend) = (Client::new(&server), Client::new(&server));
    let game = player.start(
        "xiangqi/puzzle",
        &[("fen", &format!("{TWO_ROOKS} - - 119 80"))],
    );
    solve(&player, &game);
    let link = player
        .get(&game)
        .attribute("#puzzle-link", "href")
        .to_owned();
    let form = friend.get(&link[link.find("/xiangqi/").unwrap()..]);
    let own = friend.start(
        "xiangqi/puzzle",
        &[("fen", form.attribute("[name=fen]", "value"))],
    );
    assert_eq!(friend.get(&own).data("status"), "playing");
}

fn the_rating_and_the_history_follow_the_player(site: Deployment) {
    let player = site.east();
    let next = |player: &Client| {
        let game = player.start("xiangqi/puzzle", &[]);
        (player.get(&game).data("fen").to_owned(), game)
    };
    let rating = |player: &Client| {
        player
            .get("/xiangqi/puzzle")
            .attribute("#puzzle-rating", "data-rating")
            .parse::<i64>()
            .unwrap()
    };
    let (missed, game) = next(&player);
    player.act(&game, "hint").ok();
    let low = rating(&player);
    solve(&player, &game);
    assert!(low < 800 && rating(&player) == low);

    let (solved, game) = next(&player);
    solve(&player, &game);
    assert!(rating(&player) > low);
    let before = rating(&player);
    let player = player.sign_up("Lin");
    let laptop = site.west().sign_in("Lin");
    assert_eq!(rating(&laptop), before);
    let later = Vec::from_iter((0..5).map(|_| next(&laptop).0));
    assert_eq!(later[4], missed);
    assert_eq!(
        HashSet::<&String>::from_iter(later.iter().chain([&solved])).len(),
        6
    );
    assert!(SHIPPED.iter().any(|it| solved.starts_with(it.id)));

    let today = |player: &Client| player.start("xiangqi/puzzle", &[("daily", "on")]);
    assert_eq!(today(&player), today(&laptop));
    let stranger = site.west();
    assert_ne!(today(&stranger), today(&player));
    assert_eq!(
        stranger.get(&today(&stranger)).data("fen"),
        player.get(&today(&player)).data("fen")
    );
}
