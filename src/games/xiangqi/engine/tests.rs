use std::collections::HashSet;

use rand::{SeedableRng, rngs::StdRng};

use super::{
    super::{Move, NO_CAPTURE_LIMIT, Position, Side},
    *,
};

const NEVER: &dyn Fn(f32) -> bool = &|_| false;
const AT_ONCE: &dyn Fn(f32) -> bool = &|_| true;

fn game(fen: &str, moves: &str) -> History {
    let mut history = History::new(Position::from_fen(fen).unwrap());
    for mv in moves.split_whitespace() {
        assert_eq!(
            history.position().judge(mv.parse().unwrap()),
            Ok(()),
            "{mv}"
        );
        history.push(mv.parse().unwrap());
    }
    history
}

fn levels() -> impl Iterator<Item = Level> + Clone {
    (1..=8).filter_map(Level::new)
}

#[test]
fn a_mate_in_two_is_found_and_counted() {
    let history = game("4k4/9/9/9/9/9/9/9/R8/R2K5 w", "");
    let choice = Engine::new().assess(&history, 20_000, NEVER).unwrap();
    assert_eq!(plies_to_mate(choice.score), Some(3));
}

#[test]
fn every_level_moves_even_with_no_time_and_only_if_it_can() {
    let (mut engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(1));
    let (start, stalemate) = (
        History::new(Position::start()),
        game("3k5/4R4/9/9/9/9/9/9/9/4K4 b", ""),
    );
    for level in levels() {
        let choice = engine.choose(&start, level, AT_ONCE, &mut rng).unwrap();
        assert_eq!(start.position().judge(choice.best), Ok(()));
        assert_eq!(engine.choose(&stalemate, level, AT_ONCE, &mut rng), None);
    }
}

#[test]
fn every_level_varies_its_opening() {
    let (mut engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(2));
    for level in levels() {
        let mut opening = || {
            let mut history = History::new(Position::start());
            for _ in 0..4 {
                history.push(
                    engine
                        .choose(&history, level, AT_ONCE, &mut rng)
                        .unwrap()
                        .best,
                );
            }
            history.moves().to_vec()
        };
        let openings: HashSet<Vec<Move>> = (0..6).map(|_| opening()).collect();
        assert!(openings.len() >= 5, "{level:?}: {openings:?}");
    }
}

#[test]
fn the_first_level_sometimes_takes_a_protected_piece_with_its_rook() {
    let history = game("1rbakab2/9/9/1n2p1p1p/9/9/4P1P1P/6N2/4A4/1RB1KAB2 w", "");
    let (mut engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(3));
    let mut blunders = |level| {
        let choices =
            (0..40).map(|_| engine.choose(&history, Level::new(level).unwrap(), NEVER, &mut rng));
        choices
            .flatten()
            .filter(|choice| choice.best.to_string() == "b0b6")
            .count()
    };
    assert!((5..30).contains(&blunders(1)));
    assert_eq!(blunders(3), 0);
}

#[test]
fn no_level_repeats_a_check_or_a_chase_until_it_loses() {
    let (checks, chase) = (
        "3k5/R8/9/9/9/9/9/2r6/1r7/5K3 w",
        "4k4/9/9/9/9/r1r6/3C5/4B4/9/5K3 w",
    );
    let cases = [
        // The opponent's reply would bring the third occurrence.
        (game(checks, "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8"), "a9a8"),
        (game(chase, "d3f3 c4g4 f3d3 g4c4 d3f3 c4g4"), "f3d3"),
        // The offender's own move would.
        (
            game(
                "R2k5/9/9/9/9/9/9/2r6/1r7/5K3 b",
                "d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9",
            ),
            "a8a9",
        ),
    ];
    let (mut engine, mut rng) = (Engine::new(), StdRng::seed_from_u64(4));
    for (history, losing) in &cases {
        for level in levels().cycle().take(16) {
            let choice = engine.choose(history, level, AT_ONCE, &mut rng).unwrap();
            assert_ne!(choice.best.to_string(), *losing, "{level:?}");
        }
    }
}

#[test]
fn endless_checks_are_not_taken_for_a_draw() {
    let history = game("3k5/R8/9/9/9/9/9/2r6/1r7/5K3 w", "");
    assert!(Engine::new().assess(&history, 20_000, NEVER).unwrap().score < -ROOK / 2);
}

#[test]
fn the_no_capture_limit_is_seen_coming() {
    let score = |plies| {
        let history = game(&format!("4k4/4a4/9/9/9/9/9/9/9/R2K5 b - - {plies} 80"), "");
        Engine::new().assess(&history, 5_000, NEVER).unwrap().score
    };
    assert!(score(0) < -ROOK / 2);
    assert_eq!(score(NO_CAPTURE_LIMIT - 1), 0);
}

/// Plays Red at `level` against the best defence that `nodes` can find.
fn winner(fen: &str, level: Level, nodes: u64) -> Option<Side> {
    // The top level gets about as many nodes as the one below.
    let polls = std::cell::Cell::new(0);
    let time_up = |_| level == Level::TOP && polls.replace(polls.get() + 1) > 80;
    let (mut red, mut black, mut rng) = (Engine::new(), Engine::new(), StdRng::seed_from_u64(5));
    let mut history = game(fen, "");
    loop {
        if let Some(ruling) = history.ruling() {
            return ruling.winner();
        }
        let choice = match history.position().turn() {
            Side::Red => red.choose(&history, level, &time_up, &mut rng),
            Side::Black => black.assess(&history, nodes, NEVER),
        };
        history.push(choice.unwrap().best);
        polls.set(0);
    }
}

#[test]
fn even_the_first_level_finishes_off_a_bare_general() {
    for fen in [
        "4k4/9/9/9/9/9/9/9/9/R2K5",
        "4k4/9/9/9/9/9/9/9/9/1N1K5",
        "4k4/9/9/9/9/9/2P6/9/9/3K5",
    ] {
        assert_eq!(
            winner(fen, Level::new(1).unwrap(), 1000),
            Some(Side::Red),
            "{fen}"
        );
    }
}

#[test]
#[ignore = "slow in a debug build"]
fn the_textbook_wins_are_won() {
    let endings = [
        "3aka3/9/9/9/9/9/9/9/9/R2K5",
        "2b1k1b2/9/9/9/9/9/9/9/9/R2K5",
        "2bak4/4a4/9/9/9/9/9/9/9/R2K5",
        "2b1k1b2/4a4/9/9/9/9/9/9/9/R2K5",
        "4k4/9/2n6/9/9/9/9/9/9/R2K5",
        "4k4/9/2c6/9/9/9/9/9/9/R2K5",
        "4k4/9/9/9/9/9/9/1C7/9/3K1A3",
        "3aka3/9/9/9/9/9/9/1C7/9/3K1A3",
        "4k4/4a4/9/9/9/9/9/9/9/1N1K5",
        "3aka3/9/9/9/9/9/2P3P2/9/9/3K5",
        "2bakab2/9/9/9/9/9/9/9/9/R2K4R",
        "2bakab2/9/9/9/9/9/2P6/9/9/R2K5",
        "2bakab2/9/9/9/9/9/9/1C7/4A4/1N1K1AB2",
    ];
    let unwon: Vec<_> = endings
        .iter()
        .flat_map(|fen| levels().skip(6).map(move |level| (fen, level)))
        .filter(|&(fen, level)| winner(fen, level, 20_000) != Some(Side::Red))
        .collect();
    assert!(unwon.is_empty(), "{unwon:?}");
}

#[test]
fn other_games_leave_no_trace() {
    let history = game(&Position::start().fen(), "h2e2 h9g7");
    let other = game(&Position::start().fen(), "b2e2");
    let choose = |engine: &mut Engine, history| {
        engine.choose(
            history,
            Level::new(5).unwrap(),
            NEVER,
            &mut StdRng::seed_from_u64(6),
        )
    };
    let mut used = Engine::new();
    choose(&mut used, &other);
    assert_eq!(
        choose(&mut used, &history),
        choose(&mut Engine::new(), &history)
    );
    assert_eq!(
        used.assess(&history, 3000, NEVER),
        Engine::new().assess(&history, 3000, NEVER)
    );
}

/// Panics at an illegal move.
fn played_out(history: &History, line: &Variation) -> History {
    let moves = Vec::from_iter(line.moves.iter().map(Move::to_string));
    game(&history.position().fen(), &moves.join(" "))
}

#[test]
fn each_round_gives_whole_legal_lines_best_first() {
    let (history, mut rounds) = (History::new(Position::start()), Vec::new());
    let mut report = |round: &Progress| rounds.push(round.clone());
    let manner = Manner {
        lines: 3,
        ..Manner::exact(&history, Limits::depth(7))
    };
    Engine::new().analyse(&history, &manner, NEVER, &mut report);
    assert_eq!(rounds.len(), 7);
    for Progress { depth, lines, .. } in rounds {
        let firsts = HashSet::<Move>::from_iter(lines.iter().map(|line| line.moves[0]));
        assert!(firsts.len() == 3 && lines.is_sorted_by_key(|line| -line.score));
        for line in &lines {
            assert!(played_out(&history, line).moves().len() as i32 >= depth - 2);
        }
    }
}

#[test]
fn a_mating_line_ends_in_the_mate() {
    let history = game("4k4/9/9/9/9/9/9/9/R8/R2K5 w", "");
    let line = Engine::new().best_line(&history, 20_000).unwrap();
    assert_eq!((Eval::of(line.score), line.moves.len()), (Eval::Mate(2), 3));
    assert!(
        played_out(&history, &line)
            .position()
            .legal_moves()
            .is_empty()
    );
    for eval in [Eval::Mate(2), Eval::Mate(-50), Eval::Centipawns(-35)] {
        assert_eq!(Eval::of(eval.score()), eval);
    }
}

#[test]
fn analyses_that_take_short_turns_still_deepen() {
    let start = Position::start().fen();
    let mut analyses = ["", "h2e2"].map(|moves| (game(&start, moves), Progress::default()));
    let mut engine = Engine::new();
    for _ in 0..100 {
        for (history, progress) in &mut analyses {
            let polls = std::cell::Cell::new(0);
            engine.resume(history, progress, 3, 9, &|_| {
                polls.replace(polls.get() + 1) > 8
            });
        }
    }
    for (history, progress) in analyses {
        assert_eq!((progress.depth, progress.lines.len()), (9, 3));
        played_out(&history, &progress.lines[2]);
    }
}

#[test]
fn only_the_moves_that_take_a_loose_rook_reach_its_score() {
    let history = game("4k4/9/9/9/R3r3R/9/9/9/9/3K5 w", "");
    let moves = Engine::new().moves_reaching(&history, 5_000, ROOK * 7 / 4);
    let quiet = "d0d1".parse().unwrap();
    assert!(moves.contains(&"a5e5".parse().unwrap()) && moves.contains(&"i5e5".parse().unwrap()));
    assert!(!moves.contains(&quiet), "{moves:?}");
}

#[test]
fn helpers_add_their_nodes_but_never_to_a_search_that_must_be_repeatable() {
    let history = History::new(Position::start());
    let mut engine = Engine::new();
    engine.set_threads(3);
    assert_eq!(
        engine.assess(&history, 5_000, NEVER),
        Engine::new().assess(&history, 5_000, NEVER)
    );
    let (polls, is_helped) = (std::cell::Cell::new(0), std::cell::Cell::new(false));
    let time_up = |_| {
        polls.set(polls.get() + 1);
        is_helped.get() || polls.get() > 1_000
    };
    let choice = engine.analyse(
        &history,
        &Manner::exact(&history, Limits::NONE),
        &time_up,
        &mut |round| {
            is_helped.set(round.nodes > (polls.get() + 1) * NODES_PER_POLL);
        },
    );
    assert!(is_helped.get());
    played_out(&history, &choice.unwrap());
}
