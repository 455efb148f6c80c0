//! Minesweeper replays from other programs, and the analysis of any ended game.

use crate::client::Client;
use crate::server::Server;

/// A beginner's board, won by an opening, a wasted click, a flag and a chord.
fn replay(player: &str) -> String {
    let board = format!("0*0000000\n{}*********\n", "000000000\n".repeat(7));
    format!(
        "Player: {player}\nTime: 3.25\nBoard:\n{board}Events:\n0.00 lr (72 72)\n0.50 lr (72 72)\n\
         1.00 rc (24 8)\n1.10 rr (24 8)\n3.25 mr (8 24)\n"
    )
}

fn import(player: &Client, file: &str) -> String {
    player.upload("/mines/import", file.as_bytes()).location()
}

#[test]
fn a_replay_opens_as_an_ended_game_that_counts_for_nobody() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, &replay("<b>Ann</b>"));
    let page = player.get(&game).ok();
    assert_eq!(
        ["status", "time", "3bv", "moves"].map(|it| page.data(it)),
        ["won", "3250", "2", "3"]
    );
    assert_eq!(page.text("#recorded bdi"), "<b>Ann</b>");
    assert_eq!(page.text("[data-figure=throughput] dd"), "67%");
    assert_eq!(page.text("[data-figure=efficiency] dd"), "50%");
    assert!(!page.has("#new-best") && !page.text("#status").contains("You"));
    assert!(player.get("/").has("#recent li"));
    assert!(!player.get("/me/stats").has("[data-category]"));
    assert!(!player.get("/me/best").body.contains("3.25"));

    assert_eq!(
        player
            .get(&format!("{game}?ply=2"))
            .cells("[data-state=flag]"),
        [1]
    );
    player.act(&game, "undo").refused(409, "over");
    player.click(&game, 1).refused(409, "over");
    for action in ["retry", "again"] {
        let copy = player.get(&player.act(&game, action).location());
        assert!(copy.has("#board[data-status=playing][data-assisted]"));
    }
}

#[test]
fn a_replay_plays_back_with_its_own_times() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, &replay(""));
    let mut stream = player
        .stream_at(&format!("{game}/playback?ply=1&speed=8"))
        .unwrap();
    let frames = [(); 5].map(|()| stream.next().unwrap());
    let shown = frames.map(|frame| format!("{} at {}", frame.data("moves"), frame.text("#time")));
    assert_eq!(shown, ["1 at 0", "2 at 1", "2 at 2", "2 at 3", "3 at 3"]);
}

#[test]
fn a_replay_that_stops_early_is_a_record_unless_it_claims_an_end() {
    let server = Server::start();
    let player = Client::new(&server);
    let cut = replay("").replace("3.25 mr (8 24)\n", "");
    let refused = player.upload("/mines/import", cut.as_bytes());
    assert_eq!(refused.refused(422, "cut off").code(), "recording-no-end");
    let game = import(&player, &cut.replace("Time: 3.25\n", ""));
    assert_eq!(player.get(&game).data("status"), "record");
    assert!(
        player
            .get(&format!("{game}/export?format=text"))
            .body
            .starts_with(".*.")
    );
}

#[test]
fn a_replay_may_be_larger_than_a_board() {
    let server = Server::start();
    let player = Client::new(&server);
    let moves = |count| replay("") + &"4.00 mv (10 10)\n".repeat(count);
    import(&player, &moves(30_000));
    for (file, limit) in [(moves(300_000), "4 MiB"), (".".repeat(300_000), "256 KiB")] {
        player
            .upload("/mines/import", file.as_bytes())
            .refused(413, limit);
    }
}

#[test]
fn the_analysis_of_a_replay_counts_its_clicks_and_its_time() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = import(&player, &replay(""));
    let page = player.get(&player.get(&game).link("#analysis-link")).ok();
    assert_eq!(page.attribute("#guesses", "data-count"), "0");
    assert_eq!(page.attribute("#clicks", "data-left"), "2");
    assert_eq!(
        page.each("[data-kind]", "data-kind"),
        ["safe", "chord", "flag"]
    );
    assert_eq!(
        page.each("[data-kind]", "data-millis"),
        ["0", "2250", "1000"]
    );
    assert_eq!(
        page.each("#pauses a", "href"),
        [3, 2].map(|ply| format!("{game}?ply={ply}"))
    );
}

#[test]
fn our_own_game_is_analysed_once_it_has_ended_and_under_either_key() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("board", "*....*")]);
    let watch = player.get(&game).link("#watch-link");
    player.click(&game, 1).ok();
    for path in [&game, &watch] {
        player
            .get(&format!("{path}/analysis"))
            .refused(409, "once the game is over");
    }
    assert!(!player.click(&game, 0).has("[data-figure=efficiency]"));
    let page = player.get(&format!("{watch}/analysis")).ok();
    assert_eq!(
        page.each("#guesses li", "data-risk"),
        ["0.3333333", "0.5000000"]
    );
    assert_eq!(page.link("[data-hit] a"), format!("{watch}?ply=2"));
    assert!(page.text("[data-hit]").contains("risked only 33%"));
    assert!(!page.body.contains(&game[3..]) && !page.has("[data-safe-cell]"));

    let game = player.start("mines", &[("board", "..*.\n....\n....")]);
    player.click(&game, 8).ok();
    player.click(&game, 2).ok();
    let page = player.get(&format!("{game}/analysis"));
    assert_eq!(
        page.attribute("[data-hit][data-risk='1.0000000']", "data-safe-cell"),
        "3"
    );

    let lights = player.start("lights", &[]);
    assert_eq!(player.get(&format!("{lights}/analysis")).status, 404);
}
