use std::time::Duration;

use qipan::games::xiangqi::{History, Position};
use qipan::uci::Outside;

use crate::client::{Answer, Client};
use crate::server::{LONG_PATIENCE, PATIENCE, Server};
use crate::xiangqi::{Match, QUICK_MATE, outcome};

fn against(player: &Client, level: &str, more: &[(&str, &str)]) -> String {
    player.start(
        "xiangqi",
        &[&[("opponent", "computer"), ("level", level)], more].concat(),
    )
}

fn after(player: &Client, game: &str, moves: usize) -> Answer {
    player
        .stream(game)
        .within(PATIENCE)
        .until(|board| board.number("moves") == moves)
}

#[test]
fn the_players_move_shows_at_once_and_the_answer_follows() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = against(&player, "8", &[]);
    assert_eq!(player.type_move(&game, "h2e2").number("moves"), 1);
    assert!(after(&player, &game, 2).has("[data-your-turn]"));
    assert_eq!(player.act(&game, "takeback").number("moves"), 0);
    Client::new(&server)
        .act(&game, "join")
        .refused(409, "taken");
}

#[test]
fn the_computer_opens_as_red_and_in_a_rematch() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = against(&player, "1", &[("side", "black"), ("handicap", "rook")]);
    assert!(
        after(&player, &game, 1)
            .text("#seat-red")
            .contains("Computer, level 1")
    );

    let game = against(&player, "2", &[]);
    player.act(&game, "resign").ok();
    after(&player, &player.act(&game, "again").location(), 1);
}

#[test]
fn a_draw_is_accepted_only_when_the_computer_is_not_better() {
    let server = Server::start();
    let player = Client::new(&server);
    let behind = against(&player, "3", &[("fen", "3k5/9/r8/9/9/9/9/9/4A4/4K4 w")]);
    assert!(
        player
            .act(&behind, "draw")
            .text("#status")
            .contains("declined")
    );
    let ahead = against(&player, "3", &[("fen", "3k5/4a4/9/9/9/9/R8/9/9/4K4 w")]);
    assert_eq!(outcome(&player.act(&ahead, "draw")), ("draw", "agreement"));
}

#[test]
fn hints_are_for_practice_only() {
    let server = Server::start();
    let player = Client::new(&server);
    let mate_in_one = ("fen", "rnbakabnr/9/9/4C4/9/7C1/9/9/9/3K5 w");
    for game in [
        against(&player, "1", &[mate_in_one]),
        player.start("xiangqi", &[("side", "both"), mate_in_one]),
    ] {
        let hinted = player.act(&game, "hint");
        player
            .click(&game, hinted.cells("[data-hint=from]")[0])
            .ok();
        assert_eq!(
            player
                .click(&game, hinted.cells("[data-hint=to]")[0])
                .data("status"),
            "red-wins"
        );
    }
    let pair = Match::new(&server, &[]);
    pair.red.act(&pair.game, "hint").refused(409, "two people");
    pair.red
        .act(&pair.game, "review")
        .refused(409, "once the game is over");
}

#[test]
fn a_review_shows_its_progress_then_the_blunder_and_a_better_move() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    pair.play(QUICK_MATE);
    assert!(pair.black.act(&pair.game, "review").has("progress"));
    let reviewed = pair
        .black
        .stream(&pair.game)
        .within(LONG_PATIENCE)
        .until(|board| board.has("#graph"));
    assert_eq!(
        reviewed
            .attribute("#graph polyline", "points")
            .split_whitespace()
            .count(),
        8
    );
    assert!(reviewed.has("#move-list a[href='?ply=5'] .blunder"));
    let replay = pair.red.get(&format!("{}?ply=5", pair.game));
    assert!(
        replay.attribute("[data-hint=from]", "data-state") >= "a",
        "Black's piece"
    );
    assert!(
        replay.has("#arrow")
            && replay.has("[data-hint=to]")
            && replay.text("#status").contains("Better was")
    );
}

#[cfg(unix)]
#[test]
fn an_outside_engine_plays_the_top_level_until_it_fails() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("engine");
    // It knows one move, which is legal only once.
    let script = "#!/bin/sh\nwhile read -r word _; do case $word in\n\
                  uci) echo uciok;; isready) echo readyok;; go) echo bestmove a0a1;;\nesac; done\n";
    std::fs::write(&path, script).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let server = Server::inside(folder, &["--engine", path.to_str().unwrap()]);
    let player = Client::new(&server);
    let game = against(&player, "8", &[("side", "black")]);
    assert_eq!(after(&player, &game, 1).text("#move-list a"), "R9+1");
    assert!(!server.log().contains("takes over"));
    player.type_move(&game, "h9g7").ok();
    after(&player, &game, 3);
    assert!(server.log().contains("the built-in one takes over"));
}

#[cfg(unix)]
#[test]
fn an_outside_move_that_would_lose_by_repetition_is_replaced() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("engine");
    // It checks for ever.
    let script = "#!/bin/sh\nwhile read -r line; do case $line in\n\
                  uci) echo uciok;; isready) echo readyok;; go*) echo bestmove $best;;\n\
                  position*d9d8) best=a9a8;; position*3k5*) best=a8a9;; position*) best=a0a1;;\nesac; done\n";
    std::fs::write(&path, script).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let server = Server::inside(folder, &["--engine", path.to_str().unwrap()]);
    let player = Client::new(&server);
    let fields = [("side", "black"), ("fen", "3k5/R8/9/9/9/9/9/9/9/5K3 w")];
    let game = against(&player, "8", &fields);
    for (plies, reply) in [(1, "d9d8"), (3, "d8d9"), (5, "d9d8")] {
        after(&player, &game, plies);
        player.type_move(&game, reply).ok();
    }
    after(&player, &game, 7);
    let moves = player
        .get(&format!("{game}?notation=iccs"))
        .text("#move-list a");
    let last = moves.strip_prefix("a8a9d9d8a9a8d8d9a8a9d9d8").unwrap();
    assert_ne!(last, "a9a8");
    assert!(!server.log().contains("takes over"));
}

/// The outside engine here says when its search has begun, and ends it only when told to.
#[cfg(unix)]
mod during_a_search {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::server::eventually;

    const ENGINE: &str = r#"#!/bin/sh
while read -r word rest; do case $word in
  uci) echo uciok;;
  isready) echo readyok;;
  position) position=$rest;;
  go) case $position in
    *h2e2) touch searching; while [ -e hold ]; do sleep 0.05; done; echo bestmove a9a8;;
    *b2e2) echo bestmove i9i8;;
    *) echo bestmove a0a1;;
  esac;;
esac; done
"#;

    /// A timed game in which the computer is searching for its first move.
    fn start() -> (Server, Client, String) {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("engine");
        fs::write(&path, ENGINE).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        fs::write(folder.path().join("hold"), "").unwrap();
        let server = Server::inside(folder, &["--engine", path.to_str().unwrap()]);
        let player = Client::new(&server);
        let game = against(&player, "8", &[("minutes", "5")]);
        player.type_move(&game, "h2e2").ok();
        wait_for_a_search(&server);
        assert_eq!(player.get(&game).number("moves"), 1);
        (server, player, game)
    }

    fn wait_for_a_search(server: &Server) {
        let sign = server.folder.path().join("searching");
        eventually("a search", || fs::remove_file(&sign).ok());
    }

    fn end_the_search(server: &Server) {
        fs::remove_file(server.folder.path().join("hold")).unwrap();
    }

    #[test]
    fn a_restart_still_gets_the_move() {
        let (mut server, player, game) = start();
        server.restart();
        wait_for_a_search(&server);
        end_the_search(&server);
        let answered = after(&player, &game, 2);
        assert!(answered.data("fen").starts_with("1nbakabnr/r8/"));
        assert!(answered.has("#seat-red [data-down]"));
    }

    #[test]
    fn a_takeback_discards_the_result_though_it_would_be_legal_after_the_next_move() {
        let (server, player, game) = start();
        assert_eq!(player.act(&game, "takeback").number("moves"), 0);
        player.type_move(&game, "b2e2").ok();
        end_the_search(&server);
        let answered = after(&player, &game, 2);
        assert!(answered.data("fen").starts_with("rnbakabn1/8r/"));
    }

    #[test]
    fn a_resignation_discards_the_result() {
        let (server, player, game) = start();
        player.act(&game, "resign").ok();
        end_the_search(&server);
        // A game has one job at a time, so the review follows the search.
        player.act(&game, "review").ok();
        let reviewed = (player.stream(&game).within(PATIENCE)).until(|board| board.has("#graph"));
        assert_eq!(reviewed.number("moves"), 1);
        assert_eq!(outcome(&reviewed), ("black-wins", "resignation"));
    }
}

#[test]
#[cfg(unix)]
fn a_link_named_qipan_uci_starts_as_the_engine() {
    let folder = tempfile::TempDir::new().unwrap();
    let link = folder.path().join("qipan-uci");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_qipan"), &link).unwrap();
    // It sets `UCI_Variant`, so the ranks are 1-10.
    let mut engine = Outside::start(&link).unwrap();
    let mut game = History::new(Position::start());
    for _ in 0..4 {
        game.push(engine.best_move(&game, Duration::from_millis(10)).unwrap());
    }
    assert_eq!(
        engine.perft(&Position::start(), 1, PATIENCE).unwrap(),
        Some(44)
    );
}
