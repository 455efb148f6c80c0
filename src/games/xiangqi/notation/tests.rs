use super::*;
use crate::games::xiangqi::{Illegal, Record, Role, Tree, records};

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
        assert_eq!(written[..3], [row[2], row[3], row[1]]);
        for (text, notation) in written.iter().zip(Notation::ALL) {
            assert_eq!(read_as(&position, text, notation), Ok(mv), "{text}");
        }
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

#[test]
fn traditional_and_vietnamese_moves_are_written_and_read() {
    for (fen, mv, traditional, vietnamese) in [
        (START, "h2e2", "炮二平五", "P2-5"),
        (START, "b0c2", "馬八進七", "M8.7"),
        (START, "e0e1", "帥五進一", "Tg5.1"),
        (START, "c0e2", "相七進五", "T7.5"),
        (TWO_CANNONS, "h2h0", "後炮退二", "Ps/2"),
        (THREE_PAWNS, "e6d6", "中兵平六", "Bg-6"),
        (FOUR_PAWNS, "e7e8", "一兵進一", "Bt.1"),
        (FOUR_PAWNS, "e6d6", "二兵平六", "25=6"),
        (TWO_TANDEMS, "c7c8", "三兵進一", "B7t.1"),
    ] {
        let (position, mv) = (Position::from_fen(fen).unwrap(), mv.parse().unwrap());
        for (notation, text) in [
            (Notation::Traditional, traditional),
            (Notation::Vietnamese, vietnamese),
        ] {
            assert_eq!(write(&position, mv, notation), text);
            assert_eq!(read_as(&position, text, notation), Ok(mv));
        }
    }
}

#[test]
fn a_move_that_fits_two_notations_is_read_in_the_usual_one() {
    let position = Position::from_fen("5k3/9/9/7P1/9/9/9/7C1/9/3K5 w").unwrap();
    let read = |usual| read_as(&position, "P2.1", usual).unwrap().to_string();
    assert_eq!(
        [Notation::Wxf, Notation::Vietnamese].map(read),
        ["h6i6", "h2h3"]
    );
    let tree = Tree::from_line(position, &["h2h3".parse().unwrap()]);
    let pgn = records::write_pgn(&Record::new(tree.clone()), Notation::Vietnamese);
    assert_eq!(records::read(pgn.as_bytes()).unwrap().tree, tree);
}
