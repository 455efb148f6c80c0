//! Clocks, offers, rematches, presence and seat links.

use std::time::{Duration, Instant};

use crate::client::{Answer, Client};
use crate::server::{PATIENCE, Server, eventually};
use crate::xiangqi::{Match, QUICK_MATE, outcome};

fn running(board: &Answer) -> u64 {
    board.attribute("[data-down]", "data-down").parse().unwrap()
}

#[test]
fn clocks_start_once_each_side_has_moved_and_gain_the_increment() {
    let server = Server::start();
    assert!(!Match::new(&server, &[]).play("h2e2 h9g7").has(".clock"));
    let pair = Match::new(&server, &[("minutes", "10"), ("increment", "600")]);
    assert!(!pair.play("h2e2").has("[data-down]"));
    let board = pair.play("h9g7");
    assert!(board.has("#seat-red [data-down]") && running(&board) <= 600_000);
    assert_eq!(board.text("#seat-black .clock"), "10:00");
    assert!(running(&pair.play("h0g2 i9h9")) > 1_000_000);
}

#[test]
fn a_flag_falls_with_nobody_looking_and_the_game_out_of_memory() {
    let server = Server::with(&["--idle-seconds", "0"]);
    let pair = Match::new(&server, &[("minutes", "0.02")]);
    pair.play("h2e2 h9g7");
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let timeouts = "SELECT count(*) FROM changes WHERE body LIKE '%timeout%'";
    eventually("the flag", || {
        (database.query_row(timeouts, [], |row| row.get::<_, i64>(0)) == Ok(1)).then_some(())
    });
    let page = (pair.red.stream(&pair.game)).until(|board| board.has("[data-reason]"));
    assert_eq!(outcome(&page), ("black-wins", "timeout"));
    assert_eq!(page.text("#seat-red .clock"), "0:00");
    pair.red.type_move(&pair.game, "h0g2").refused(409, "over");
}

#[test]
fn an_outage_is_charged_to_nobody_and_the_flag_falls_after_it() {
    let mut server = Server::start();
    let pair = Match::new(&server, &[("minutes", "0.1")]);
    let deadline = Instant::now() + Duration::from_millis(running(&pair.play("h2e2 h9g7")) + 1500);
    server.kill();
    eventually("the clock's time to have passed", || {
        (Instant::now() > deadline).then_some(())
    });
    server.restart();
    let mut stream = pair.black.stream(&pair.game).within(PATIENCE);
    assert_eq!(stream.next().unwrap().data("status"), "playing");
    assert_eq!(
        outcome(&stream.until(|board| board.has("[data-reason]"))),
        ("black-wins", "timeout")
    );
}

#[test]
fn a_draw_offer_is_declined_lapses_or_is_accepted() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    let Match { red, black, game } = &pair;
    red.act(game, "draw").ok();
    assert_eq!(red.act(game, "draw").data("status"), "playing");
    red.act(game, "decline").refused(409, "no offer");
    assert!(black.get(game).has("#do-accept[value=accept]") && !red.get(game).has("#do-accept"));
    assert!(
        black
            .act(game, "decline")
            .text("#status")
            .contains("Black declined the draw")
    );

    red.act(game, "draw").ok();
    assert!(!pair.play("h2e2").has("#offer"));
    assert_eq!(black.act(game, "draw").data("status"), "playing");
    assert_eq!(outcome(&red.act(game, "draw")), ("draw", "agreement"));
}

#[test]
fn a_takeback_returns_to_the_askers_last_move() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    let Match { red, black, game } = &pair;
    pair.play("h2e2");
    black.act(game, "takeback").refused(409, "no move");
    let version = pair.play("h9g7 h0g2").number("version");
    assert_eq!(black.act(game, "takeback").number("moves"), 3);
    let board = red.act(game, "takeback");
    assert_eq!(board.number("moves"), 1);
    assert!(board.number("version") > version);
    red.act(game, "takeback").ok();
    assert_eq!(black.act(game, "takeback").number("moves"), 0);
}

#[test]
fn one_browser_on_both_sides_needs_nobodys_consent() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("xiangqi", &[("side", "both")]);
    player.type_move(&game, "h2e2").ok();
    player.type_move(&game, "h9g7").ok();
    assert_eq!(player.act(&game, "takeback").number("moves"), 1);
    assert_eq!(
        outcome(&player.act(&game, "resign")),
        ("red-wins", "resignation")
    );
}

#[test]
fn a_rematch_swaps_the_colours_and_brings_everyone_along() {
    let server = Server::start();
    let pair = Match::new(&server, &[("name", "Mei"), ("minutes", "5")]);
    let Match { red, black, game } = &pair;
    red.act(game, "again").refused(409, "once the game is over");
    let watcher = Client::new(&server);
    let mut stream = watcher.stream(&red.get(game).link("#watch-link"));
    pair.play(QUICK_MATE);

    let rematch = black.act(game, "again").location();
    assert_eq!(red.get(game).link("#next-link"), rematch);
    assert_eq!(red.act(game, "again").location(), rematch);
    red.type_move(&rematch, "h2e2")
        .refused(409, "not your turn");
    let board = black.type_move(&rematch, "h2e2").ok();
    assert!(
        board.text("#seat-black").contains("Mei") && board.text("#seat-black").contains("5:00")
    );
    let offered = stream
        .until(|board| board.has("#next-link"))
        .link("#next-link");
    assert_eq!(offered, red.get(&rematch).link("#watch-link"));
}

#[test]
fn the_table_shows_who_is_there() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let mut stream = red.stream(&game);
    let page = red.get(&game);
    assert!(page.has("#seat-black .away") && page.text("title").starts_with('●'));
    assert!(!black.get(&game).text("title").starts_with('●'));

    let watch = page.link("#watch-link");
    let company = [
        black.stream(&game),
        Client::new(&server).stream(&watch),
        black.stream(&watch),
    ];
    stream.until(|board| board.has("#seat-black .connected") && board.has("[data-watchers='2']"));
    drop(company);
    stream.until(|board| board.has("#seat-black .away") && !board.has("#watchers"));

    assert_eq!(black.get(&format!("{game}/turn")).body, "not yours");
    stream.until(|board| board.has("#seat-black .connected"));
    red.type_move(&game, "h2e2").ok();
    assert_eq!(black.get(&format!("{game}/turn")).body, "yours");
    black.get(&format!("{game}/turn?closed=1")).ok();
    assert!(red.get(&game).has("#seat-black .away"));
}

#[test]
fn a_seat_link_shares_a_seat_and_is_shown_to_nobody_else() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let page = red.get(&game);
    let (link, watch) = (page.link("#seat-link"), page.link("#watch-link"));
    let key = link.rsplit('/').next().unwrap();
    red.say(&game, &format!("mine is {link}")).ok();
    for seen in [
        black.get(&game),
        red.get(&watch),
        red.stream(&game).next().unwrap(),
        Client::new(&server).get(&game),
    ] {
        assert!(!seen.body.contains(key));
    }

    let phone = Client::new(&server);
    assert_eq!(phone.get(&link).attribute("main form", "action"), link);
    phone.type_move(&game, "h2e2").refused(403, "no seat");
    assert_eq!(phone.post(&link, &[]).location(), game);
    phone.type_move(&game, "h2e2").ok();
    black.type_move(&game, "h9g7").ok();
    red.type_move(&game, "h0g2").ok();
    black.post(&link, &[]).refused(409, "other side");
    assert_eq!(phone.post(&link.replace(&game, &watch), &[]).status, 404);
}

#[test]
fn a_seat_has_one_name_which_its_holder_can_set_or_clear() {
    let server = Server::start();
    let [red, phone, black] = [(); 3].map(|()| Client::new(&server));
    let game = red.start("xiangqi", &[]);
    assert!(red.get(&game).has("#rename [name=name]"));
    phone
        .post(&red.get(&game).link("#seat-link"), &[])
        .location();
    let rename = |name| {
        red.send(
            &game,
            &[("action", "rename"), ("rename", "on"), ("name", name)],
        )
    };
    rename("Lin").ok();
    let names = |board: Answer| [board.text("#seat-red b"), board.text("#lines b")];
    assert_eq!(names(phone.say(&game, "hello")), ["Lin", "Lin"]);
    assert_eq!(names(rename("")), ["Red", "Red"]);

    black.post("/me", &[("name", "Wu")]).location();
    black.act(&game, "rename").refused(403, "no seat");
    let joined = black.send(&game, &[("action", "join"), ("rename", "on"), ("name", "")]);
    assert_eq!(joined.text("#seat-black b"), "Black");
}

#[test]
fn an_old_seat_link_carries_over_to_the_rematches() {
    let server = Server::start();
    let Match { red, game, .. } = Match::new(&server, &[]);
    let link = red.get(&game).link("#seat-link");
    let rematch = |game: &str| {
        red.act(game, "resign").ok();
        red.act(game, "again").location()
    };
    let third = rematch(&rematch(&game));
    let phone = Client::new(&server);
    assert_eq!(phone.post(&link, &[]).location(), game);
    phone.type_move(&third, "h2e2").ok();
}

#[test]
fn a_rematch_that_has_expired_can_be_asked_for_again() {
    let mut server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    red.act(&game, "resign").ok();
    let expired = red.act(&game, "again").location();
    server.kill();
    let eight_days_ago = "UPDATE games SET created_at = created_at - 8 * 86400000";
    let database = rusqlite::Connection::open(server.database()).unwrap();
    database.execute_batch(eight_days_ago).unwrap();
    server.restart();
    eventually("expiry", || (red.get(&expired).status == 404).then_some(()));
    let page = red.get(&game);
    assert!(page.has("#do-again") && !page.has("#next-link"));
    let rematch = red.act(&game, "again").location();
    assert_eq!(black.act(&game, "again").location(), rematch);
    black.type_move(&rematch, "h2e2").ok();
}

#[test]
fn two_who_ask_for_a_rematch_at_once_get_one_game() {
    let server = Server::start();
    for _ in 0..5 {
        let Match { red, black, game } = Match::new(&server, &[]);
        red.act(&game, "resign").ok();
        let [first, second] = std::thread::scope(|scope| {
            let asking =
                [&red, &black].map(|player| scope.spawn(|| player.act(&game, "again").location()));
            asking.map(|thread| thread.join().unwrap())
        });
        assert_eq!(first, second);
        assert_eq!(red.get("/").all("#recent a").len(), 2);
    }
}

#[test]
fn a_draw_offer_outlasts_a_takeback_request() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    let Match { red, black, game } = &pair;
    pair.play("h2e2 h9g7");
    red.act(game, "draw").ok();
    black.act(game, "takeback").ok();
    assert_eq!(
        red.act(game, "decline").text("#offer p"),
        "Red offers a draw."
    );
    red.act(game, "takeback").ok();
    assert_eq!(outcome(&black.act(game, "draw")), ("draw", "agreement"));
}
