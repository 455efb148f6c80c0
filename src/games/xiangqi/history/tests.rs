use super::*;
use crate::games::xiangqi::{Offence, Role};

const LONE_ROOK: &str = "3k5/R8/9/9/9/9/9/9/9/5K3 w";

fn play(history: &mut History, moves: &str) {
    for mv in moves.split_whitespace() {
        let mv = mv.parse().unwrap();
        assert_eq!(history.position().judge(mv), Ok(()), "{mv}");
        let foreseen = history.ruling_after(mv);
        history.push(mv);
        assert_eq!(history.ruling(), foreseen, "{mv}");
    }
}

fn game(fen: &str, moves: &str) -> History {
    let mut history = History::new(Position::from_fen(fen).unwrap());
    play(&mut history, moves);
    history
}

#[test]
fn a_loss_by_repetition_is_seen_a_reply_ahead() {
    let loses = |moves, mv: &str| game(LONE_ROOK, moves).loses_by_repetition(mv.parse().unwrap());
    let twice = "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8";
    assert!(loses(twice, "a9a8"));
    assert!(!loses(twice, "a9b9"));
    assert!(!loses("a8a9 d9d8", "a9a8"));
    assert!(
        !loses("a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8", "d8d9"),
        "it wins"
    );
}

fn by_red(by: Role, chased: Option<Role>) -> Offence {
    Offence {
        offender: Side::Red,
        by: vec![by],
        chased,
    }
}

#[test]
fn a_side_with_no_move_loses_in_check_or_not() {
    let winner = Side::Red;
    let mate = game("3k5/R8/9/9/9/9/9/9/9/4K4 w", "a8a5 d9d8 a5d5");
    assert_eq!(mate.ruling(), Some(Ruling::Checkmate { winner }));
    let stalemate = game(LONE_ROOK, "f0e0");
    assert_eq!(stalemate.ruling(), Some(Ruling::Stalemate { winner }));
}

#[test]
fn the_checker_is_warned_at_the_second_occurrence_and_loses_at_the_third() {
    let offence = by_red(Role::Rook, None);
    let mut history = game(LONE_ROOK, "a8a9 d9d8 a9a8");
    assert_eq!(history.warning(), None);
    for mv in ["d8d9", "a8a9", "d9d8", "a9a8"] {
        play(&mut history, mv);
        assert_eq!(history.warning(), Some(Verdict::Loses(offence.clone())));
        assert_eq!(history.ruling(), None);
    }
    play(&mut history, "d8d9");
    assert_eq!(history.ruling(), Some(Ruling::Perpetual(offence)));
}

#[test]
fn varying_ends_the_warning() {
    let history = game(LONE_ROOK, "a8a9 d9d8 a9a8 d8d9 a8a1");
    assert_eq!(history.warning(), None);
}

#[test]
fn the_offender_is_warned_in_a_new_position_that_is_one_move_from_the_loss() {
    let fen = "3k5/9/9/9/1c7/9/9/9/1R7/5K3 b";
    let mut history = game(fen, "b5a5 b1a1 a5b5 a1b1 b5c5 b1c1 c5b5");
    let offence = by_red(Role::Rook, Some(Role::Cannon));
    assert_eq!(history.warning(), Some(Verdict::Loses(offence.clone())));
    play(&mut history, "c1b1");
    assert_eq!(history.ruling(), Some(Ruling::Perpetual(offence)));
}

#[test]
fn an_elephant_chases_the_rook_that_it_uncovers_an_attack_on() {
    let fen = "4k4/9/9/9/9/r1r6/3C5/4B4/9/5K3 w";
    let ruling = game(fen, &"d3f3 c4g4 f3d3 g4c4 ".repeat(2)).ruling();
    let offence = by_red(Role::Elephant, Some(Role::Rook));
    assert_eq!(ruling, Some(Ruling::Perpetual(offence)));
    assert_eq!(ruling.unwrap().winner(), Some(Side::Black));
}

#[test]
fn a_takeback_rolls_back_the_occurrences_and_the_count() {
    let shuffle = "b0c2 b9c7 c2b0 c7b9 ";
    let mut history = game(&Position::start().fen(), &shuffle.repeat(2));
    assert_eq!(history.ruling(), Some(Ruling::Repetition));
    while history.pop().is_some() {}
    assert_eq!((history.quiet_plies(), history.warning()), (0, None));
    play(&mut history, shuffle);
    assert_eq!(history.ruling(), None);
    assert_eq!(history.warning(), Some(Verdict::Draw));
}

#[test]
fn only_a_capture_or_a_mate_beats_the_no_capture_limit() {
    let fen = "3k5/9/9/9/R7p/9/P8/9/9/4K4 w - - 119 80";
    assert_eq!(game(fen, "a3a4").ruling(), Some(Ruling::NoCapture));
    assert_eq!(
        game(fen, "a5d5").ruling().unwrap().winner(),
        Some(Side::Red)
    );
    let capture = game(fen, "a5i5");
    assert_eq!((capture.ruling(), capture.quiet_plies()), (None, 0));
    assert_eq!(capture.captured(0).unwrap().role, Role::Pawn);
    assert_eq!(capture.captured(1), None);
}

#[test]
fn checks_past_the_tenth_and_their_replies_are_not_counted() {
    let mut history = game(LONE_ROOK, &"a8a9 d9d8 a9a8 d8d9 ".repeat(7));
    assert_eq!(history.quiet_plies(), 20);
    play(&mut history, "a8a1 d9d8");
    assert_eq!(history.quiet_plies(), 22);
}

#[test]
fn the_game_is_drawn_when_the_last_attacker_is_taken() {
    let mut history = game("3k5/3P5/9/9/9/9/9/9/4A4/5K3 b", "");
    assert_eq!(history.ruling(), None);
    play(&mut history, "d9d8");
    assert_eq!(history.ruling(), Some(Ruling::Material));
}
