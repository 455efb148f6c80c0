use super::*;
use crate::games::xiangqi::{History, Piece, Ruling};

fn moves(text: &str) -> Vec<Move> {
    text.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

fn verdict(fen: &str, cycle: &str) -> Verdict {
    let (start, cycle) = (Position::from_fen(fen).unwrap(), moves(cycle));
    let mut position = start.clone();
    for &mv in &cycle {
        assert_eq!(position.judge(mv), Ok(()), "{mv} in {position:?}");
        position.play_unchecked(mv);
    }
    assert_eq!(position.key(), start.key());
    judge(&start, &cycle)
}

fn red_loses(by: Role, chased: Option<Role>) -> Verdict {
    Verdict::Loses(Offence {
        offender: Side::Red,
        by: vec![by],
        chased,
    })
}

#[test]
fn perpetual_check_loses_but_a_check_every_other_move_does_not() {
    let fen = "3k5/R8/9/9/9/9/9/9/9/5K3 w";
    let checks = red_loses(Role::Rook, None);
    assert_eq!(verdict(fen, "a8a9 d9d8 a9a8 d8d9"), checks);
    let fen = "3k5/9/R8/9/9/9/9/9/9/5K3 w";
    assert_eq!(verdict(fen, "a7a9 d9d8 a9a7 d8d9"), Verdict::Draw);
}

#[test]
fn a_rook_may_chase_a_cannon_only_while_it_is_protected() {
    let cycle = "a4b4 b7a7 b4a4 a7b7";
    let chase = red_loses(Role::Rook, Some(Role::Cannon));
    assert_eq!(verdict("3k5/9/1c7/9/9/R8/9/9/9/5K3 w", cycle), chase);
    let protected = "3k5/9/1c5r1/9/9/R8/9/9/9/5K3 w";
    assert_eq!(verdict(protected, cycle), Verdict::Draw);
}

#[test]
fn a_horse_or_cannon_may_not_chase_even_a_protected_rook() {
    let fen = "3k5/9/1r5r1/9/PP7/9/C8/9/9/5K3 w";
    let chase = red_loses(Role::Cannon, Some(Role::Rook));
    assert_eq!(verdict(fen, "a3b3 b7a7 b3a3 a7b7"), chase);
}

#[test]
fn offering_an_exchange_and_chasing_with_a_pawn_are_allowed() {
    let rooks = "3k5/9/1r7/9/9/R8/9/9/9/5K3 w";
    assert_eq!(verdict(rooks, "a4b4 b7a7 b4a4 a7b7"), Verdict::Draw);
    let pawn = "3k5/9/1c7/P8/9/9/9/9/9/5K3 w";
    assert_eq!(verdict(pawn, "a6b6 b7a7 b6a6 a7b7"), Verdict::Draw);
}

#[test]
fn chasing_two_pieces_in_turn_is_allowed() {
    let fen = "3k5/9/c8/9/1c7/9/R8/9/9/5K3 w";
    assert_eq!(verdict(fen, "a3b3 d9d8 b3a3 d8d9"), Verdict::Draw);
}

fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(format!("../shared/xiangqi/{name}")).unwrap();
    let cells = |row: &str| row.split('\t').map(String::from).collect();
    text.lines().skip(1).map(cells).collect()
}

/// The result and reason of a table's game, which must end on its last move and no earlier.
fn outcome(row: &[String], mirror: bool, swap: bool) -> (&'static str, &'static str) {
    let place = |point: Point| {
        let (file, rank) = (point.file(), point.rank());
        let file = if mirror { 8 - file } else { file };
        Point::at(file, if swap { 9 - rank } else { rank }).unwrap()
    };
    let colour = |side: Side| if swap { !side } else { side };
    let start = Position::from_fen(&row[0]).unwrap();
    let pieces = Point::all().filter_map(|point| {
        let Piece { side, role } = start.piece_at(point)?;
        let side = colour(side);
        Some((place(point), Piece { side, role }))
    });
    let mut history = History::new(Position::from_pieces(pieces, colour(start.turn())).unwrap());
    let mut warned = Vec::new();
    for mv in moves(&row[1]) {
        let (from, to) = (place(mv.from), place(mv.to));
        assert_eq!(history.ruling(), None, "{row:?}");
        assert_eq!(history.position().judge(Move { from, to }), Ok(()));
        if let Some(Verdict::Loses(offence)) = history.warning()
            && offence.offender == history.position().turn()
        {
            warned.push(offence.offender);
        }
        history.push(Move { from, to });
    }
    let Some(Ruling::Perpetual(offence)) = history.ruling() else {
        assert_eq!(history.ruling(), Some(Ruling::Repetition), "{row:?}");
        return ("draw", "repetition");
    };
    assert!(warned.contains(&offence.offender), "{row:?}");
    let result = ["black-wins", "red-wins"][colour(offence.offender).index()];
    match offence.chased {
        Some(_) => (result, "perpetual-chase"),
        None => (result, "perpetual-check"),
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_published_ruling_holds_also_mirrored_and_with_colours_swapped() {
    let rows = table("repetition.tsv");
    assert!(rows.len() > 100);
    for row in rows {
        let reason = match row[3].as_str() {
            "mutual-check" | "mutual-chase" => "repetition",
            reason => reason,
        };
        for (mirror, swap) in [(false, false), (false, true), (true, false), (true, true)] {
            assert_eq!(outcome(&row, mirror, swap), (&*row[2], reason), "{row:?}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_disputed_rulings_agree_as_often_as_the_docs_say() {
    let rows = table("repetition-hard.tsv");
    let agreeing = |column: usize| {
        let agrees = |row: &&Vec<String>| outcome(row, false, false).0 == row[column];
        rows.iter().filter(agrees).count()
    };
    // With the source, Fairy-Stockfish, Pikafish and the plain reading of the rules.
    assert_eq!([2, 3, 4, 5].map(agreeing), [0, 2, 0, 6]);
}
