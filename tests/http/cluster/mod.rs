//! Two servers on one PostgreSQL.

mod collections;
mod faults;

use std::sync::Barrier;
use std::thread;

use crate::batches::press;
use crate::client::{Answer, Client, Fields};
use crate::crowd::Crowd;
use crate::postgres::{Instance, PASSWORD};
use crate::server::{PATIENCE, Server, eventually, qipan};

struct Cluster {
    east: Server,
    west: Server,
    postgres: Instance,
}

impl Cluster {
    fn start() -> Cluster {
        Cluster::on(Instance::start())
    }

    /// The servers start together.
    fn on(postgres: Instance) -> Cluster {
        let url = postgres.url();
        let start = || Server::with(&["--database", &url, "--metrics"]);
        let (east, west) = together(start, start);
        Cluster {
            east,
            west,
            postgres,
        }
    }

    /// One browser, as each server sees it.
    fn browser(&self) -> [Client; 2] {
        let client = Client::new(&self.east);
        [client.clone(), client.at(&self.west)]
    }

    /// A Xiangqi game that Red made in the east and Black joined in the west.
    fn xiangqi(&self, fields: Fields) -> (String, [Client; 2], [Client; 2]) {
        let (red, black) = (self.browser(), self.browser());
        let game = red[0].start("xiangqi", fields);
        black[1]
            .send(&game, &[("action", "join"), ("name", "Bao")])
            .ok();
        (game, red, black)
    }

    fn count(&self, rows: &str) -> usize {
        self.postgres
            .sql(&format!("SELECT count(*) FROM {rows}"))
            .parse()
            .unwrap()
    }
}

pub fn together<T: Send>(
    one: impl FnOnce() -> T + Send,
    other: impl FnOnce() -> T + Send,
) -> (T, T) {
    let gate = Barrier::new(2);
    thread::scope(|scope| {
        let one = scope.spawn(|| (gate.wait(), one()).1);
        let other = scope.spawn(|| (gate.wait(), other()).1);
        (one.join().unwrap(), other.join().unwrap())
    })
}

fn has_moves(count: usize) -> impl Fn(&Answer) -> bool {
    move |seen| seen.number("moves") == count
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_move_is_seen_by_the_next_request_and_by_every_stream() {
    let cluster = Cluster::start();
    let player = cluster.browser();
    let game = player[0].start("lights", &[]);
    let mut streams = player.each_ref().map(|side| side.stream(&game));
    for press in 0..30 {
        let moved = player[press % 2].click(&game, press).ok();
        assert_eq!(moved.number("moves"), press + 1);
        if press % 3 == 0 {
            assert_eq!(player[1 - press % 2].get(&game).states(), moved.states());
        }
        for stream in &mut streams {
            assert_eq!(stream.until(has_moves(press + 1)).states(), moved.states());
        }
    }
    assert_eq!(cluster.count("qipan_format"), 3);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nothing_is_judged_against_an_old_state() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let game = east.start("mines", &[("board", "*.*\n...\n*..")]);
    west.send(&game, &[("flag", "1")]).ok();
    assert_eq!(east.click(&game, 1).cells("[data-state=flag]"), [1]);
    west.send(&game, &[("flag", "1")]).ok();
    assert_eq!(east.click(&game, 1).cells("[data-state='2']"), [1]);
    assert_eq!(west.click(&game, 0).data("status"), "lost");
    assert_eq!(east.click(&game, 3).status, 409);

    let game = east.start("mines", &[("board", "*.*\n...\n*..")]);
    west.click(&game, 0).ok();
    east.get(&format!("{game}/export?format=text")).ok();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn simultaneous_clicks_all_count_in_one_order() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let game = east.start("lights", &[]);
    let press_a_row = |client: &Client, row: usize| {
        let cells = (0..50).map(|press| 10 * row + press % 10);
        cells.for_each(|cell| drop(client.click(&game, cell).ok()));
    };
    together(
        || together(|| press_a_row(&east, 0), || press_a_row(&east, 1)),
        || together(|| press_a_row(&west, 2), || press_a_row(&west, 3)),
    );
    assert_eq!(west.get(&game).number("moves"), 200);
    for ply in (0..=200).step_by(25) {
        let path = format!("{game}?ply={ply}");
        assert_eq!(east.get(&path).states(), west.get(&path).states());
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn exactly_one_of_two_rival_joins_or_moves_is_taken() {
    let cluster = Cluster::start();
    let (red, [one, _], [_, other]) = (cluster.browser(), cluster.browser(), cluster.browser());
    for _ in 0..15 {
        let game = red[0].start("xiangqi", &[]);
        red[1].get(&game).ok();
        let joins = together(
            || one.act(&game, "join").status,
            || other.act(&game, "join").status,
        );
        assert!(matches!(joins, (200, 409) | (409, 200)), "{joins:?}");
        let play = |side: usize, text| red[side].type_move(&game, text).status;
        let moves = together(|| play(0, "h2e2"), || play(1, "b2e2"));
        assert!(matches!(moves, (200, 409) | (409, 200)), "{moves:?}");
        let loser = if joins.0 == 200 { &other } else { &one };
        assert_eq!(loser.type_move(&game, "h9g7").status, 403);
        assert_eq!(loser.get(&game).number("moves"), 1);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_whole_match_can_change_servers_at_every_step() {
    let cluster = Cluster::start();
    let (game, red, black) = cluster.xiangqi(&[("name", "Ann")]);
    assert!(red[0].get(&game).text("#seat-black").contains("Bao"));
    let mut stream = black[1].stream(&game).within(PATIENCE);
    assert!(stream.next().unwrap().text("#seat-red").contains("Ann"));

    let changes = cluster.count("changes");
    let targets = red[0].click(&game, 70).cells("[data-target]");
    assert!(targets.contains(&67));
    assert_eq!(red[1].get(&game).cells("[data-target]"), targets);
    assert_eq!(cluster.count("changes"), changes);
    assert_eq!(red[1].click(&game, 67).number("moves"), 1);
    black[0].type_move(&game, "h9g7").ok();

    red[0].say(&game, "好棋").ok();
    stream.until(|seen| seen.text("#chat").contains("好棋"));
    red[0].act(&game, "draw").ok();
    stream.until(|seen| seen.has("#do-accept"));
    assert_eq!(black[1].act(&game, "draw").data("status"), "draw");
    red[0].act(&game, "review").ok();
    stream.until(|seen| seen.has("#graph"));

    let again = |client: &Client| client.act(&game, "again").location();
    let (rematch, same) = together(|| again(&red[0]), || again(&black[1]));
    assert_eq!(rematch, same);
    black[0].type_move(&rematch, "h2e2").ok();

    let phone = cluster.browser();
    phone[0]
        .post(&red[1].get(&rematch).link("#seat-link"), &[])
        .location();
    assert_eq!(phone[1].type_move(&rematch, "h9g7").number("moves"), 2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn presence_crosses_servers_and_lapses_with_a_killed_one() {
    let mut cluster = Cluster::start();
    let (game, red, black) = cluster.xiangqi(&[]);
    let changes = cluster.count("changes");
    let mut stream = red[0].stream(&game).within(PATIENCE);
    let away = stream.next().unwrap().text("#seat-black .presence");
    let _others = (
        black[1].stream(&game),
        Client::new(&cluster.west).stream(&game),
    );
    stream.until(|seen| {
        seen.has("[data-watchers='1']") && seen.text("#seat-black .presence") != away
    });
    cluster.west.kill();
    stream.until(|seen| !seen.has("#watchers") && seen.text("#seat-black .presence") == away);
    assert_eq!(cluster.count("changes"), changes);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn hints_recent_games_and_best_times_cross_servers() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let puzzle = east.start("lights", &[]);
    let mut stream = west.stream(&puzzle);
    let hint = east.act(&puzzle, "hint").cells("[data-hint]");
    assert_eq!(
        stream
            .until(|seen| seen.has("[data-hint]"))
            .cells("[data-hint]"),
        hint
    );
    assert_eq!(west.get("/").link("#recent a"), puzzle);

    let game = east.start("mines", &[]);
    east.click(&game, 40).ok();
    let layout = cluster
        .postgres
        .sql("SELECT body FROM changes WHERE game = 2 AND version = 2");
    let cells = layout.chars().filter(|cell| "*.".contains(*cell));
    for (safe, _) in cells.enumerate().filter(|&(_, cell)| cell == '.') {
        east.click(&game, safe);
    }
    assert_eq!(west.get(&game).data("status"), "won");
    assert_eq!(west.get("/me/best").all("dd").len(), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_does_no_work_for_games_that_it_does_not_show() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let shown = east.start("lights", &[]);
    let mut stream = west.stream(&shown);
    let crowd = Crowd::start(std::slice::from_ref(&east), 2);
    crowd.wait_for_answers(100);
    east.click(&shown, 0).ok();
    stream.until(has_moves(1));
    assert!(
        west.get("/metrics")
            .body
            .contains("\nqipan_games_in_memory 1\n")
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_wrong_password_is_explained_and_never_printed() {
    let postgres = Instance::start();
    let url = postgres.url().replace('@', "-not@");
    for arguments in [
        &["--database", &url][..],
        &["backup", "file", "--database", &url],
        &["--help"],
    ] {
        let mut command = qipan();
        command
            .env("QIPAN_DATABASE", &url)
            .env("QIPAN_LISTEN", "127.0.0.1:0")
            .env("RUST_LOG", "trace");
        let output = command.args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!printed.contains(PASSWORD), "{printed}");
        assert_eq!(
            printed.contains("Check the user and password"),
            arguments.len() == 2
        );
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_from_sqlite_keeps_every_link_and_seat() {
    let mut old = Server::start();
    let (red, black) = (Client::new(&old), Client::new(&old));
    let game = red.start("xiangqi", &[("minutes", "5")]);
    black.act(&game, "join").ok();
    red.type_move(&game, "h2e2").ok();
    let watch = red.get(&game).link("#watch-link");
    let puzzle = red.start("mines", &[("level", "expert")]);
    let board = red.click(&puzzle, 200).states();
    old.kill();

    let postgres = Instance::start();
    let url = postgres.url();
    let copy = || {
        qipan()
            .current_dir(&old.folder)
            .args(["copy", &url])
            .output()
            .unwrap()
    };
    assert!(String::from_utf8_lossy(&copy().stdout).contains("2 games"));
    let cluster = Cluster::on(postgres);
    let (red, black) = (red.at(&cluster.east), black.at(&cluster.west));
    assert_eq!(red.get(&puzzle).states(), board);
    assert_eq!(red.get("/").all("#recent a").len(), 2);
    assert_eq!(red.type_move(&game, "h9g7").status, 409);
    black.type_move(&game, "h9g7").ok();
    red.start("lights", &[]);

    let again = copy();
    assert!(
        !again.status.success() && String::from_utf8_lossy(&again.stderr).contains("already holds")
    );
    assert_eq!(red.get(&watch).number("moves"), 2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn clicks_that_are_sent_to_both_servers_count_once() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let game = east.start("lights", &[]);
    let send = |client| press(client, &game, 1, 1, &[3; 20]).ok().number("moves");
    assert_eq!(together(|| send(&east), || send(&west)), (20, 20));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_study_is_edited_and_followed_across_servers() {
    let cluster = Cluster::start();
    let (coach, helper) = (cluster.browser(), cluster.browser());
    let study = coach[0].start("xiangqi/study", &[]);
    let watch = helper[1].get(&study).link("#watch-link");
    let mut pupil = Client::new(&cluster.west).stream(&watch);
    coach[0].click(&study, 70).ok();
    assert_eq!(coach[1].click(&study, 67).number("node"), 1);
    let comment = |editor: &Client, text| {
        editor
            .send(&study, &[("node", "1"), ("comment", text)])
            .status
    };
    let written = together(
        || comment(&coach[0], "East"),
        || comment(&helper[1], "West"),
    );
    assert_eq!(written, (200, 200));
    coach[0]
        .send(&study, &[("node", "1"), ("move", "h9g7")])
        .ok();
    let seen = pupil.until(has_moves(2));
    assert!(seen.text("#tree").contains("East") && seen.text("#tree").contains("West"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_analysis_that_is_asked_of_one_server_deepens_on_the_others_stream() {
    let cluster = Cluster::start();
    let [east, west] = cluster.browser();
    let study = east.start("xiangqi/study", &[]);
    let mut stream = west.stream(&study).within(PATIENCE);
    stream.until(|seen| seen.has("#do-analyse"));
    let changes = cluster.count("changes");
    east.act(&study, "analyse").ok();
    stream.until(|seen| seen.all("[data-line]").len() == 3);
    assert_eq!(cluster.count("changes"), changes);
    east.act(&study, "stop_analysis").ok();
    stream.until(|seen| !seen.has("#bar"));
}
