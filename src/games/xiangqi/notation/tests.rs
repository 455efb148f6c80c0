use super::*;
use crate::games::xiangqi::{Illegal, Role};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
const TWO_CANNONS: &str = "5k3/9/9/9/7C1/9/9/7C1/9/3K5 w";
const THREE_PAWNS: &str = "5k3/9/4P4/4P4/4P4/9/9/9/9/3K5 w";
const FOUR_PAWNS: &str = "5k3/9/4P4/4P4/4P4/4P4/9/9/9/3K5 w";
const TWO_TANDEMS: &str = "5k3/9/2P3P2/9/2P3P2/9/9/9/9/3K5 w";

fn read_in(fen: &str, text: &str) -> Result<Move, MoveError> {
    read(&Position::from_fen(fen).unwrap(), text)
}

#[test]
fn every_row_of_the_table_is_written_and_read() {
    let table = include_str!("../../../../tests/data/xiangqi-notation.tsv");
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 80);
    for row in &rows[1..] {
        let position = Position::from_fen(row[0]).unwrap();
        let mv: Move = row[1].parse().unwrap();
        let written = Notation::ALL.map(|notation| write(&position, mv, notation));
        assert_eq!(written, [row[2], row[3], row[1]]);
        for text in row[1..].iter().filter(|text| !text.is_empty()) {
            assert_eq!(read(&position, text), Ok(mv), "{text} in {position:?}");
        }
    }
}

#[test]
fn other_spellings_are_read() {
    let elephants = "5k3/9/9/9/9/2B6/9/9/9/2BK5 w";
    for (fen, mv, spellings) in [
        (START, "h2e2", "砲二平五,包2平５,炮 2 平 5, c2.5!,Ｃ２＝５"),
        (START, "h2e2", "H2-E2,h2 - e2,H2e2,h2 e2,ｈ２ｅ２"),
        (START, "b0c2", "傌八進七,馬８进７,N8+7,h8+7?!"),
        (START, "c0e2", "象七进五,B7+5"),
        (TWO_CANNONS, "h2h0", "後砲退二,-C-2,炮后退二,后炮二退二"),
        (TWO_CANNONS, "h5h9", "炮二进四,C2+4"),
        (elephants, "c4e2", "前相退五,E+-5"),
        (THREE_PAWNS, "e6d6", "P.=6,P==6,Pb.6,二兵平六,中五平六"),
        (FOUR_PAWNS, "e7d7", "前兵平六,P+=6,Pa=6"),
        (FOUR_PAWNS, "e5d5", "３卒平６"),
        (TWO_TANDEMS, "c7c8", "Pc+1,前兵七进一,+7+1"),
    ] {
        for text in spellings.split(',') {
            assert_eq!(read_in(fen, text), Ok(mv.parse().unwrap()), "{text}");
        }
    }
}

#[test]
fn each_refusal_says_what_is_wrong() {
    use MoveError::{Illegal as Because, NoSuchMove, Unreadable};
    for text in [
        "",
        "hello",
        "h2",
        "j2e2",
        "C2=0",
        "炮二平",
        "h2e2e4",
        "Che2",
    ] {
        assert_eq!(read_in(START, text), Err(Unreadable), "{text}");
    }
    for (text, error) in [
        ("炮三平五", NoSuchMove),
        ("前炮平五", NoSuchMove),
        ("车一退一", NoSuchMove),
        ("马二进四", Because(Illegal::HorseLegBlocked)),
        ("H2+7", Because(Illegal::WrongShape(Role::Horse))),
        ("R1+5", Because(Illegal::PathBlocked)),
        ("兵五平四", Because(Illegal::PawnSidewaysBeforeRiver)),
        ("h9g7", Because(Illegal::NotYourPiece)),
    ] {
        assert_eq!(read_in(START, text), Err(error), "{text}");
    }
    let both = ["h5e5", "h2e2"].map(|mv| mv.parse().unwrap()).into();
    assert_eq!(
        read_in(TWO_CANNONS, "炮二平五"),
        Err(MoveError::Ambiguous(both))
    );
}
