use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use super::*;
use crate::games::xiangqi::mate::{BUDGET, MateSearch};
use crate::games::xiangqi::{History, Move, Point, Position, Ruling, Side};
use crate::games::{Decision, Game, GameResult, Now, Seats, SolverJob};

/// Either rook can begin: `b5b8 e8e9 a7a9` is the known way.
const TWO_ROOKS: &str = "9/4k4/R8/8p/1R7/9/9/9/9/3K5 w";

fn puzzle(source: Source, tasks: Vec<Task>) -> Puzzle {
    Puzzle::start(Setup {
        source,
        tasks: tasks.into(),
    })
}

fn mate(fen: &str) -> Puzzle {
    puzzle(
        Source::Shipped,
        vec![Task::find_mate(&Position::from_fen(fen).unwrap()).unwrap()],
    )
}

fn act(puzzle: &mut Puzzle, action: Action) -> Result<Status, Refusal> {
    match puzzle.decide(&None, Seats::NONE, action, Now::default(), &mut rand::rng())? {
        Decision::Nothing => {}
        Decision::Work(job) => return act(puzzle, job.run(&mut rand::rng())),
        Decision::Effect(effect) => effect
            .events
            .into_iter()
            .for_each(|it| puzzle.evolve(it, 0)),
    }
    Ok(puzzle.attempt().status)
}

fn play(puzzle: &mut Puzzle, mv: &str) -> Result<Status, Refusal> {
    act(puzzle, Action::Move(mv.parse().unwrap()))
}

fn follow_hints(puzzle: &mut Puzzle) {
    while puzzle.attempt().status != Status::Solved {
        let next = puzzle.attempt().solution()[puzzle.attempt().right];
        act(puzzle, Action::Move(next)).unwrap();
    }
}

fn ruling(task: &Task, line: &[Move]) -> Option<Ruling> {
    let mut history = History::new(task.start.clone());
    for &mv in line {
        assert_eq!(
            history.position().judge(mv),
            Ok(()),
            "{mv} in {:?}",
            task.start
        );
        history.push(mv);
    }
    history.ruling()
}

fn result(puzzle: &Puzzle) -> Option<GameResult> {
    puzzle.progress().outcome()?.result
}

#[test]
fn every_lesson_can_be_solved_and_its_mates_are_shortest() {
    assert!(LESSONS.len() >= 12);
    for lesson in LESSONS.iter() {
        let mut puzzle = puzzle(Source::Lesson(lesson.id.into()), lesson.tasks.clone());
        for (index, task) in lesson.tasks.iter().enumerate() {
            assert_eq!(result(&puzzle), None);
            act(&mut puzzle, Action::Open(index)).unwrap();
            follow_hints(&mut puzzle);
            for line in &task.lines {
                let winner = ruling(task, line).and_then(|it| it.winner());
                let must_win = task.mate_in.is_some() || line.len() == 8;
                assert!(
                    !must_win || winner == Some(task.start.turn()),
                    "{:?}",
                    task.start
                );
            }
            if let Some(moves) = task.mate_in {
                assert_eq!(
                    MateSearch::new(BUDGET)
                        .mate(&task.start, moves)
                        .unwrap()
                        .moves,
                    moves
                );
            }
        }
        assert_eq!(
            puzzle.progress().outcome().unwrap().category,
            Some(lesson.id)
        );
    }
}

#[test]
fn any_move_that_mates_in_time_is_right() {
    // The soldier can stalemate in two ways.
    for mv in ["c7c8", "c7d7"] {
        let mut puzzle = mate("3k5/9/2P6/9/9/9/9/9/9/4K4 w");
        assert_eq!(play(&mut puzzle, mv), Ok(Status::Solved));
        assert_eq!(result(&puzzle), Some(GameResult::Win));
    }
    let start = mate(TWO_ROOKS);
    let is_right = |&mv: &Move| {
        let mut puzzle = start.clone();
        let is_right = act(&mut puzzle, Action::Move(mv)) == Ok(Status::Playing);
        if is_right {
            follow_hints(&mut puzzle);
            assert_eq!(
                ruling(puzzle.task(), &puzzle.attempt().moves)
                    .unwrap()
                    .winner(),
                Some(Side::Red)
            );
            assert_eq!(puzzle.attempt().moves.len(), 3);
        }
        is_right
    };
    assert!(
        start
            .task()
            .start
            .legal_moves()
            .into_iter()
            .filter(is_right)
            .count()
            > 1
    );
}

#[test]
fn a_wrong_move_is_refuted_and_can_be_taken_back() {
    let mut puzzle = mate(TWO_ROOKS);
    assert_eq!(play(&mut puzzle, "a7e7"), Ok(Status::Missed));
    assert_eq!(puzzle.attempt().moves[1].to_string(), "e8e7");
    assert_eq!(result(&puzzle), Some(GameResult::Loss));
    assert_eq!(play(&mut puzzle, "b5b8"), Err(Refusal::Failed));
    assert_eq!(act(&mut puzzle, Action::Hint), Ok(Status::Playing));
    assert!(puzzle.attempt().moves.is_empty());
    assert_eq!(act(&mut puzzle, Action::Solution), Ok(Status::Revealed));
    assert_eq!(puzzle.attempt().moves.len(), 3);
    act(&mut puzzle, Action::Retry).unwrap();
    follow_hints(&mut puzzle);
    assert_eq!(act(&mut puzzle, Action::Retry), Err(Refusal::Solved));
    assert_eq!(result(&puzzle), Some(GameResult::Loss));
    let wrong = Activity::Wrong(vec!["a7e7".parse().unwrap()]);
    let told = [
        wrong,
        Activity::Helped(Help::Hint),
        Activity::Helped(Help::Solution),
        Activity::Solved,
    ];
    assert_eq!(puzzle.activities, told.map(|it| (0, it)));
}

#[test]
fn only_so_many_wrong_moves_are_listed() {
    let mut puzzle = puzzle(Source::Given, LESSONS[0].tasks.clone());
    for _ in 0..MOST_WRONG_MOVES + 5 {
        assert_eq!(play(&mut puzzle, "c1c2"), Ok(Status::Missed));
        act(&mut puzzle, Action::Retry).unwrap();
    }
    assert_eq!(puzzle.activities.len(), MOST_WRONG_MOVES);
}

#[test]
fn the_shipped_puzzles_are_many_spread_and_all_different() {
    assert_eq!(SHIPPED.len(), include_str!("mates.tsv").lines().count() - 1);
    let mut seen = HashSet::new();
    for Shipped { task, .. } in SHIPPED.iter() {
        assert_eq!(
            ruling(task, &task.lines[0]).and_then(|it| it.winner()),
            Some(task.start.turn())
        );
        let side = task.start.turn();
        let as_the_solver_sees_it = |is_mirrored: bool| {
            Vec::from_iter(Point::all().map(|point| {
                let point = if is_mirrored { point.mirrored() } else { point };
                task.start
                    .piece_at(point.seen_by(side))
                    .map(|it| (it.role, it.side == side))
            }))
        };
        assert!(seen.insert(as_the_solver_sees_it(false).min(as_the_solver_sees_it(true))));
    }
    for moves in 1..=5 {
        assert!(
            SHIPPED
                .iter()
                .filter(|it| it.task.mate_in == Some(moves))
                .count()
                >= 400
        );
    }
    assert_ne!(of_the_day(1).unwrap().id, of_the_day(2).unwrap().id);
}

#[test]
#[ignore = "slow in a debug build"]
fn a_sample_of_the_shipped_lengths_is_proved_again() {
    for Shipped { id, task, .. } in SHIPPED.iter().step_by(41) {
        let mut search = MateSearch::new(BUDGET);
        assert_eq!(
            search.mate(&task.start, 5).map(|it| it.moves),
            task.mate_in,
            "{id}"
        );
        assert!(search.is_exact(), "{id}");
    }
}

#[test]
#[ignore = "needs Fairy-Stockfish"]
fn fairy_stockfish_finds_the_same_lengths_in_a_sample() {
    let mut peer = Command::new("/usr/games/fairy-stockfish")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, output) = (peer.stdin.take().unwrap(), peer.stdout.take().unwrap());
    let mut output = BufReader::new(output).lines().map(Result::unwrap);
    writeln!(input, "uci\nsetoption name UCI_Variant value xiangqi").unwrap();
    for Shipped { id, task, .. } in SHIPPED.iter().step_by(21) {
        let moves = task.mate_in.unwrap();
        writeln!(
            input,
            "ucinewgame\nposition fen {id} - - 0 1\ngo mate {moves} nodes 20000000"
        )
        .unwrap();
        let said = output
            .by_ref()
            .take_while(|line| !line.starts_with("bestmove"));
        let last = said.filter(|line| line.contains(" score ")).last().unwrap();
        assert!(
            last.contains(&format!(" score mate {moves} ")),
            "{id}: {last}"
        );
    }
    drop(input);
    peer.wait().unwrap();
}

#[test]
#[ignore = "reads ../shared"]
fn the_classical_mates_become_puzzles_with_their_own_solutions() {
    let table = std::fs::read_to_string("../shared/xiangqi/mates.tsv").unwrap();
    let mut shorter = Vec::new();
    for row in table.lines().skip(1) {
        let row = Vec::from_iter(row.split('\t'));
        let mut puzzle = mate(row[0]);
        if puzzle.task().mate_in != row[1].parse().ok() {
            shorter.push((row[1], puzzle.task().mate_in));
        }
        assert_eq!(
            play(&mut puzzle, &row[2][..4]),
            Ok(Status::Playing),
            "{}",
            row[0]
        );
        follow_hints(&mut puzzle);
        assert_eq!(
            puzzle.attempt().moves.len(),
            2 * puzzle.task().mate_in.unwrap() - 1,
            "{}",
            row[0]
        );
    }
    // One book's line is not the shortest. Fairy-Stockfish finds the mate in 5 too.
    assert_eq!(shorter, [("7", Some(5))]);
}
