//! The engine's lines in a study.

use crate::client::{Answer, Client};
use crate::server::{PATIENCE, Server, eventually};

const MATE_IN_TWO: &str = "4k4/9/9/9/9/9/9/9/R8/R2K5 w";

fn lines(page: &Answer) -> Vec<&str> {
    let found = page.all("[data-line]").into_iter();
    found.filter_map(|it| it.attr("data-line")).collect()
}

fn depth(page: &Answer) -> usize {
    page.attribute("#analysis", "data-depth").parse().unwrap()
}

fn page_with_lines(reader: &Client, path: &str) -> Answer {
    eventually("lines", || {
        Some(reader.get(path)).filter(|it| it.has("[data-line]"))
    })
}

#[test]
fn three_lines_deepen_over_the_stream_and_a_press_puts_one_into_the_tree() {
    let server = Server::start();
    let editor = Client::new(&server);
    let study = editor.start("xiangqi/study", &[]);
    let before = editor.get(&study);
    let mut stream = editor.stream(&study).within(PATIENCE);
    assert!(!before.has("[data-line]") && before.has("#do-analyse"));
    editor.act(&study, "analyse").ok();
    let first = stream.until(|it| it.has("[data-line]"));
    let deeper = stream.until(|it| depth(it) > depth(&first).max(3));
    assert!(deeper.has("#bar") && deeper.all("[data-line][data-score]").len() == 3);
    assert_eq!(deeper.data("version"), before.data("version"));

    let line = deeper.attribute("#line-2", "value");
    assert!(line == lines(&deeper)[1] && line.contains(' '));
    assert_eq!(editor.type_move(&study, line).ok().number("moves"), 1);
    let pgn = editor.get(&format!("{study}/export?format=pgn&notation=iccs"));
    let pgn = pgn.body.to_lowercase().replace('-', "");
    assert!(line.split(' ').all(|mv| pgn.contains(mv)), "{pgn}");
    assert!(!editor.act(&study, "stop_analysis").has("[data-line]"));
}

#[test]
fn each_reader_gets_the_lines_of_their_own_node_from_the_movers_side() {
    let server = Server::start();
    let (editor, watcher) = (Client::new(&server), Client::new(&server));
    let study = editor.start("xiangqi/study", &[("fen", MATE_IN_TWO)]);
    let watched = editor.get(&study).link("#watch-link");
    assert_eq!(watcher.act(&watched, "analyse").code(), "watching-only");
    editor.act(&study, "analyse").ok();
    let finished = |reader: &Client, path: String| {
        eventually("a mate", || {
            Some(reader.get(&path)).filter(|it| it.has("#line-1[data-mate]"))
        })
    };
    let start = finished(&editor, format!("{study}?node=0"));
    assert_eq!(start.attribute("#line-1", "data-mate"), "2");
    editor.type_move(&study, lines(&start)[0]).ok();
    let next = finished(&watcher, format!("{watched}?node=1"));
    assert_eq!(next.attribute("#line-1[disabled]", "data-mate"), "-1");
    assert_eq!(next.text("#line-1 b"), "#1");
    let mated = editor.get(&format!("{study}?node=3"));
    assert!(mated.text("#analysis").contains("Nothing") && !mated.has("noscript"));
}

#[test]
fn a_page_with_no_script_refreshes_and_a_computers_move_gets_its_turn_meanwhile() {
    let server = Server::start();
    let player = Client::new(&server);
    let study = player.start("xiangqi/study", &[]);
    assert!(!player.get(&study).body.contains("http-equiv"));
    let asked = player.post(&format!("{study}/move"), &[("action", "analyse")]);
    assert_eq!(asked.status, 303);
    assert!(page_with_lines(&player, &study).body.contains("http-equiv"));
    let game = player.start("xiangqi", &[("opponent", "computer"), ("side", "black")]);
    (player.stream(&game).within(PATIENCE)).until(|it| it.number("moves") == 1);
    assert!(!player.get(&study).has("[data-finished]"));
}

#[cfg(unix)]
mod outside {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn server(go: &str) -> Server {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("engine");
        let script = format!(
            "#!/bin/sh\nwhile read -r line; do case $line in
            uci) echo 'option name MultiPV type spin'; echo uciok;; isready) echo readyok;;
            *'MultiPV value 3') three=on;;
            go*) if [ $three ]; then {go}; fi; echo bestmove a0a1;;\nesac; done\n"
        );
        fs::write(&path, script).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        Server::inside(folder, &["--engine", path.to_str().unwrap()])
    }

    fn analysed(server: &Server) -> Answer {
        let editor = Client::new(server);
        let study = editor.start("xiangqi/study", &[]);
        editor.act(&study, "analyse").ok();
        page_with_lines(&editor, &study)
    }

    #[test]
    fn its_lines_are_shown_as_far_as_they_are_legal() {
        let page = analysed(&server(
            "echo info depth 30 multipv 1 score cp 77 pv a0a1 a9a8 a1a9
            echo info depth 30 multipv 2 score mate -4 pv e0e1",
        ));
        assert_eq!(lines(&page), ["a0a1 a9a8", "e0e1"]);
        assert!(page.has("[data-finished] [data-score='77'] + [data-mate='-4']"));
    }

    #[test]
    fn the_built_in_engine_stands_in_for_one_with_no_legal_line() {
        for go in ["echo info depth 9 score cp 1 pv a0a9", "exit"] {
            assert_eq!(lines(&analysed(&server(go))).len(), 3);
        }
    }
}
