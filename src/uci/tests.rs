use std::{
    io::{self, BufRead, BufReader, Cursor, Write},
    thread,
};

use super::serve;
use crate::games::xiangqi::Position;

fn answers(script: impl Into<Vec<u8>>) -> String {
    let mut output = Vec::new();
    serve(Cursor::new(script.into()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn best_moves(answers: &str) -> Vec<&str> {
    answers
        .lines()
        .filter_map(|line| line.strip_prefix("bestmove "))
        .collect()
}

#[test]
fn a_piped_script_is_answered_in_order_and_in_full() {
    let answers = answers(
        "uci\r\nisready\nposition startpos moves h2e2\ngo depth 3\nposition startpos\ngo perft 2\nquit\n",
    );
    assert!(
        answers.contains("uciok\nreadyok\n") && answers.contains("info depth 3 "),
        "{answers}"
    );
    assert!(answers.ends_with("\nNodes searched: 1920\n"), "{answers}");
    let reply = best_moves(&answers)[0].parse().unwrap();
    assert_eq!(
        Position::start()
            .after("h2e2".parse().unwrap())
            .judge(reply),
        Ok(())
    );
}

#[test]
fn every_kind_of_limit_ends_in_a_legal_move() {
    let limits = [
        "movetime 5",
        "movetime -1",
        "nodes 0",
        "nodes 500",
        "depth 0",
        "wtime 1100 btime 1 winc 4",
        "infinite",
        "depth 60\nquit",
        "depth x",
        "depth 1 searchmoves z9z9",
        "mate 64 movetime 1",
        "",
    ];
    for limit in limits {
        let answers = answers(format!("go {limit}"));
        let best = best_moves(&answers)[0].parse().unwrap();
        assert!(
            answers
                .rsplit(" pv ")
                .next()
                .unwrap()
                .starts_with(&format!("{best}")),
            "{answers}"
        );
        assert_eq!(Position::start().judge(best), Ok(()), "{limit}");
    }
}

#[test]
fn a_mate_is_announced_and_a_mated_side_has_no_move() {
    let fen = "position fen 3k5/R8/9/9/9/9/9/9/9/4K4 w";
    let answers = answers(format!("{fen}\ngo depth 3\n{fen} moves a8e8\ngo depth 3"));
    assert!(answers.contains("score mate 1 "), "{answers}");
    assert_eq!(best_moves(&answers)[1], "(none)");
}

#[test]
fn multipv_gives_that_many_whole_lines() {
    let set = "setoption name MultiPV value";
    let answers = answers(format!("{set} 2\n{set} 0\ngo depth 4"));
    assert!(
        answers.starts_with("info string MultiPV takes"),
        "{answers}"
    );
    let last = answers.lines().filter(|it| it.starts_with("info depth 4 "));
    let lengths = last.map(|it| it.split(" pv ").nth(1).unwrap().split(' ').count());
    assert_eq!(lengths.filter(|&moves| moves >= 3).count(), 2, "{answers}");
}

#[test]
fn bad_input_is_named_and_does_no_harm() {
    let mut script =
        b"\xff\xfe\nposition fen 9/9\ngo perft 99\nposition startpos moves h3e3\ngo depth 1\n"
            .to_vec();
    script.extend("x".repeat(3 << 20).bytes().chain(*b"\nisready\n"));
    let answers = answers(script);
    for words in [
        "unknown command",
        "bad FEN",
        "perft takes",
        "h3e3 is not",
        "(none)",
        "too long\nreadyok",
    ] {
        assert!(answers.contains(words), "{words}: {answers}");
    }
}

#[test]
fn a_search_answers_isready_and_ends_on_stop() {
    let ((input, mut commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let server = thread::spawn(|| serve(BufReader::new(input), output));
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
    let mut ask = |command: &str| {
        writeln!(commands, "{command}").unwrap();
        replies
            .find(|line| !line.starts_with("info depth"))
            .unwrap()
    };
    for go in ["go infinite", "go infinite depth 1", "go movetime 3600000"] {
        assert_eq!(ask(&format!("{go}\nisready")), "readyok");
        assert!(ask("stop").starts_with("bestmove "));
    }
    assert_eq!(
        ask("go infinite\nponderhit\nsetoption name Threads value 1\nisready"),
        "readyok"
    );
    assert!(ask("stop").starts_with("bestmove "));
    for (go, end) in [
        ("go ponder movetime 1", "ponderhit"),
        ("go ponder depth 1", "ponderhit"),
        ("go ponder wtime 1 btime 1", "stop"),
    ] {
        assert_eq!(ask(&format!("{go}\nisready")), "readyok");
        assert_eq!(ask("isready"), "readyok");
        assert!(ask(end).starts_with("bestmove "));
    }
    assert!(ask("setoption name Ponder value true\ngo depth 4").contains(" ponder "));
    assert_eq!(ask("go perft 12\nstop"), "info string perft was stopped");
    drop(commands);
    server.join().unwrap().unwrap();
}

#[test]
fn the_ranks_are_1_to_10_once_the_variant_is_set() {
    let variant = "uci\nsetoption name UCI_Variant value xiangqi";
    let answers = answers(format!(
        "{variant}\nposition startpos moves h3e3\ngo depth 2 searchmoves h10g8\ngo perft 1\nposition startpos moves h2e2"
    ));
    assert_eq!(best_moves(&answers), ["h10g8"]);
    for words in [
        " pv h10g8 ",
        "\na10a9: 1\n",
        "h2e2 is not a legal move (ranks are 1-10)",
    ] {
        assert!(answers.contains(words), "{words}: {answers}");
    }
}

#[test]
fn a_position_needs_no_word_before_it() {
    let answers = answers(
        "fen 3k5/9/2P6/9/9/9/9/9/9/4K4 w - - 0 1 moves c7c8\ngo depth 1\nstartpos moves h2e2\ngo depth 1 searchmoves b9c7",
    );
    assert_eq!(best_moves(&answers), ["(none)", "b9c7"]);
}

#[test]
fn ucci_has_its_own_words() {
    let answers = answers(
        "ucci\nsetoption usemillisec true\nsetoption hashsize 4\nsetoption threads 0\nstop\nposition fen 3k5/9/9/9/9/9/9/9/8r/4K4 w\n\
         go time 1050 increment 10 opptime 9\nbanmoves e0f0\ngo depth 2\nquit",
    );
    let said = Vec::from_iter(answers.lines().filter(|it| {
        !["id ", "option ", "info depth", "info time"]
            .iter()
            .any(|start| it.starts_with(start))
    }));
    assert_eq!(
        said,
        ["ucciok", "nobestmove", "bestmove e0f0", "nobestmove", "bye"]
    );
    assert!(
        answers.contains("info depth 1 score -") && !answers.contains(" cp "),
        "{answers}"
    );
}

#[test]
fn go_mate_finds_a_sacrifice_and_ends_without_a_mate_too() {
    let fen = "4k1b1r/4a4/4b4/6P1p/2pR5/1R7/9/4BC3/4c1r2/1cBAK4 w";
    let answers = answers(format!(
        "position fen {fen}\ngo mate 5\nposition fen 3k5/9/9/9/9/9/9/9/9/2B1K1p2 w\ngo mate 1"
    ));
    assert!(
        answers.contains(" score mate 5 ") && answers.contains(" pv b4b9 "),
        "{answers}"
    );
    assert_eq!(best_moves(&answers).len(), 2);
}

#[test]
fn threads_and_the_table_can_be_set_within_limits() {
    let set = |name, value| format!("setoption name {name} value {value}\n");
    let script = [
        set("Hash", 1),
        set("Threads", 3),
        set("Threads", 65),
        set("Hash", 0),
    ]
    .concat();
    let answers = answers(script + "go depth 7");
    assert!(
        answers
            .starts_with("info string Threads takes a value from 1 to 64\ninfo string Hash takes"),
        "{answers}"
    );
    assert!(
        answers.contains("info depth 7 ")
            && Position::start()
                .judge(best_moves(&answers)[0].parse().unwrap())
                .is_ok()
    );
}
