//! Servers that are killed, and a database that stops.

use std::time::Instant;

use super::*;

fn running_clock(page: &Answer) -> u128 {
    page.attribute("[data-down]", "data-down").parse().unwrap()
}

/// The first board from the server that is wanted, however often its stream ends.
fn watch_until(client: &Client, game: &str, wanted: impl Fn(&Answer) -> bool) -> Answer {
    for _ in 0..100 {
        let mut stream = eventually("a stream", || client.try_stream(game)).within(PATIENCE);
        if let Some(board) = std::iter::from_fn(|| stream.next()).find(&wanted) {
            return board;
        }
    }
    panic!("the wanted board never came");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_flag_falls_once_whichever_servers_are_alive() {
    let mut cluster = Cluster::start();
    for (round, kill) in [(1, false), (2, true)] {
        let (game, red, black) = cluster.xiangqi(&[("minutes", "0.05")]);
        red[0].type_move(&game, "h2e2").ok();
        let version = black[0].type_move(&game, "h9g7").number("version");
        if kill {
            cluster.east.kill();
        }
        // Nobody looks at the game until it has ended.
        let later = format!("changes WHERE game = {round} AND version > {version}");
        eventually("the flag", || (cluster.count(&later) > 0).then_some(()));
        let page = red[1].get(&game);
        assert_eq!(
            (page.data("status"), page.data("reason")),
            ("black-wins", "timeout")
        );
        assert_eq!(cluster.count(&later), 1);
    }
    assert_eq!(cluster.count("games WHERE due IS NOT NULL"), 0);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_computer_moves_once_even_if_its_server_is_killed() {
    let mut cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let game = east.start("xiangqi", &[("opponent", "computer"), ("level", "8")]);
    let mut stream = west.stream(&game).within(PATIENCE);
    // No opening book has an answer to this.
    east.type_move(&game, "e0e1").ok();
    cluster.east.kill();
    assert_eq!(cluster.count("changes"), 2);
    stream.until(has_moves(2));

    cluster.east.restart();
    east.type_move(&game, "e1e0").ok();
    stream.until(has_moves(4));
    eventually("the work to end", || {
        (cluster.count("games WHERE due IS NOT NULL") == 0).then_some(())
    });
    assert_eq!(
        (east.get(&game).number("moves"), cluster.count("changes")),
        (4, 5)
    );
}

fn outlasts(begin: impl Fn(&mut Instance), end: impl Fn(&mut Instance)) {
    let mut cluster = Cluster::start();
    let (game, red, black) = cluster.xiangqi(&[("minutes", "5")]);
    let mut stream = black[1].stream(&game).within(PATIENCE);
    red[0].type_move(&game, "h2e2").ok();
    let started = Instant::now();
    let before = running_clock(&black[0].type_move(&game, "h9g7"));

    begin(&mut cluster.postgres);
    let down = Instant::now();
    for side in &red {
        side.type_move(&game, "h0g2").refused(503, "database");
        eventually("ill health", || {
            (side.get("/healthz").status == 503).then_some(())
        });
    }
    let outage = down.elapsed();
    end(&mut cluster.postgres);

    eventually("health", || {
        (red[0].get("/healthz").status == 200).then_some(())
    });
    let charged = before.saturating_sub(running_clock(&red[0].get(&game).ok()));
    assert!(
        charged <= (started.elapsed() - outage).as_millis(),
        "{charged} ms"
    );
    assert_eq!(red[0].type_move(&game, "h0g2").number("moves"), 3);
    stream.until(has_moves(3));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_restart_of_the_database_costs_no_time_and_no_move() {
    outlasts(Instance::stop, Instance::start_again);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_frozen_database_costs_no_time_and_no_move() {
    outlasts(|postgres| postgres.freeze(), |postgres| postgres.thaw());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn streams_catch_up_on_notifications_that_they_missed() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let game = east.start("lights", &[]);
    let mut stream = west.stream(&game).within(PATIENCE);
    east.click(&game, 0).ok();
    stream.until(has_moves(1));
    // A change that notifies nobody, and then the loss of every connection.
    cluster
        .postgres
        .sql("INSERT INTO changes SELECT game, 3, at, body FROM changes WHERE version = 2");
    cluster.postgres.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'qipan'",
    );
    assert_eq!(stream.until(has_moves(2)).number("lit"), 0);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn every_answered_move_outlives_each_server_and_the_database() {
    let mut cluster = Cluster::start();
    let clients = [&cluster.east, &cluster.west].map(Client::without_cookies);
    let crowd = Crowd::start(&clients, 3);
    let watch = |(client, game): (&Client, &String)| {
        let (client, game) = (client.clone(), game.clone());
        let last = |seen: &Answer| seen.body.contains("That was all");
        thread::spawn(move || watch_until(&client, &game, last).states())
    };
    let pairs = crowd
        .games
        .iter()
        .flat_map(|game| clients.iter().map(move |client| (client, game)));
    let watchers: Vec<_> = pairs.map(watch).collect();

    for _ in 0..3 {
        for server in [&mut cluster.east, &mut cluster.west] {
            crowd.wait_for_answers(100);
            server.kill();
            crowd.wait_for_answers(30);
            server.restart();
        }
        crowd.wait_for_answers(100);
        cluster.postgres.kill();
        cluster.postgres.start_again();
    }
    crowd.wait_for_answers(100);

    let mut watchers = watchers.into_iter();
    for (game, presses) in crowd.check(|sql| cluster.postgres.sql(sql)) {
        let last = clients[0].say(&game, "That was all").ok();
        assert_eq!(last.number("moves"), presses);
        for watcher in watchers.by_ref().take(2) {
            assert_eq!(watcher.join().unwrap(), last.states());
        }
    }
}
