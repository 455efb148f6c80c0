use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

fn board(rows: &[&str]) -> Board {
    Board::read(rows.join("\n").as_bytes()).unwrap()
}

/// The length of the solver's answer, after checking that it wins.
fn par(board: &Board) -> Option<usize> {
    let presses = solve(board)?;
    let mut board = board.clone();
    presses.iter().for_each(|&cell| board.press(cell));
    assert!(board.is_solved());
    Some(presses.len())
}

fn check_tables(folder: &str) {
    let table = |name: &str| -> Vec<Vec<String>> {
        let path = format!("{}/{folder}/{name}", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let fields = |line: &str| line.split('\t').map(String::from).collect();
        text.lines().skip(1).map(fields).collect()
    };
    let (sizes, positions) = (table("lights.tsv"), table("lights-positions.tsv"));
    assert!(sizes.len() >= 30 && positions.len() >= 40);
    for row in sizes {
        let side = row[0].parse().unwrap();
        assert_eq!(
            par(&Board::dark(side, side)),
            row[2].parse().ok(),
            "{row:?}"
        );
    }
    for row in positions {
        let lines = row[2].as_bytes().chunks(row[1].parse().unwrap());
        let board = Board::read(&lines.collect::<Vec<_>>().join(&b'\n')).unwrap();
        assert_eq!(par(&board), row[3].parse().ok(), "{row:?}");
    }
}

#[test]
fn par_matches_the_tables() {
    check_tables("tests/data");
}

#[test]
#[ignore = "reads ../shared"]
fn par_matches_the_shared_tables() {
    check_tables("../shared/puzzles");
}

#[test]
fn par_matches_brute_force_on_every_small_board() {
    for (rows, cols) in [(1, 5), (5, 1), (2, 3), (3, 2), (2, 5), (3, 3)] {
        let cells = rows * cols;
        let mut fewest = vec![None; 1 << cells];
        for presses in 0..1_usize << cells {
            let mut board = Board::dark(rows, cols);
            (0..cells)
                .filter(|c| presses >> c & 1 == 1)
                .for_each(|c| board.press(c));
            let toggled: usize = (0..cells).map(|c| usize::from(board.is_lit(c)) << c).sum();
            let length = presses.count_ones() as usize;
            fewest[toggled] = Some(fewest[toggled].unwrap_or(length).min(length));
        }
        for (dark, &fewest) in fewest.iter().enumerate() {
            let digits: Vec<_> = (0..cells).map(|c| b'1' - (dark >> c & 1) as u8).collect();
            let text = digits.chunks(cols).collect::<Vec<_>>().join(&b'\n');
            assert_eq!(par(&Board::read(&text).unwrap()), fewest);
        }
    }
}

#[test]
fn a_press_toggles_a_cross_that_does_not_wrap() {
    let mut lights = Board::dark(3, 4);
    lights.press(7);
    lights.press(12);
    assert_eq!(lights, board(&["0001", "0011", "0001"]));
    assert_eq!(lights.lit(), 4);
}

#[test]
fn scrambles_are_unsolved_and_a_hint_brings_them_one_press_nearer() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..500 {
        let (rows, cols) = (rng.random_range(1..=14), rng.random_range(1..=14));
        let mut board = Board::scramble(rows, cols, &mut rng);
        assert_eq!(Board::read(board.text().as_bytes()).unwrap(), board);
        let presses = solve(&board).unwrap();
        board.press(presses[0]);
        assert_eq!(par(&board), Some(presses.len() - 1));
    }
}

#[test]
fn the_stored_form_is_a_list_of_rows() {
    let (board, json) = (board(&["011", "100"]), r#"["011","100"]"#);
    assert_eq!(serde_json::to_string(&board).unwrap(), json);
    assert_eq!(serde_json::from_str::<Board>(json).unwrap(), board);
    assert!(serde_json::from_str::<Board>(r#"["011","10"]"#).is_err());
}

#[test]
fn a_board_is_read_however_it_was_saved() {
    let texts = [
        "011\r\n100\r\n",
        "011\r100",
        "\u{feff}\n\n  011 \n\n\t100\n\n",
        "0 1 1\n1\u{a0}0 0",
        "0,1,1,\n1,0,0,\n,,,",
        "[[0, 1, 1],\n [1, 0, 0]]",
        "My puzzle 1\n===\n3x20\n011\n# the last row\n100\nGood luck!",
        "０１１\n１００",
        "[[0,1,1],[1,0,0]]",
        "// Mine\n```json\n[[0,1,1],[1,0,0]]\n```",
        "[\n [\n  0,\n  1,\n  1\n ],\n [\n  1,\n  0,\n  0\n ]\n]",
        "[[0. 1. 1.]\n [1. 0. 0.]]",
        "0.0,1.00,1E+00\n1.0,0.00,0E+00",
    ];
    let expected = Ok(board(&["011", "100"]));
    for text in texts {
        assert_eq!(Board::read(text.as_bytes()), expected, "{text:?}");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let marked = "\u{feff}".encode_utf16().chain(text.encode_utf16());
            assert_eq!(
                Board::read(&Vec::from_iter(marked.flat_map(unit))),
                expected
            );
        }
    }
    for legacy in [encoding_rs::GB18030, encoding_rs::BIG5] {
        let (bytes, ..) = legacy.encode("我的第一局\n０１１\n１００");
        assert_eq!(Board::read(&bytes), expected);
    }
    assert_eq!(
        Board::read(b"Caf\xe9 puzzle\n0\xa01\xa01\n1\xa00\xa00"),
        expected
    );
    assert_eq!(
        Board::read(b"0\x001\x001\x00\n\x001\x000\x000\x00"),
        expected
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    let short = BoardCause::RowLength {
        expected: 3,
        found: 2,
    };
    let too_large = BoardCause::TooLarge { max: 14 };
    let faults = [
        ("", 1, 1, BoardCause::NoBoard),
        ("011\n1 2 0\n111", 2, 3, BoardCause::Character('2')),
        ("O1l\n100\n111", 1, 1, BoardCause::Character('O')),
        ("011\nanother\n100", 2, 1, BoardCause::Character('a')),
        ("NaN,1,1\n1,0,0", 1, 1, BoardCause::Character('N')),
        ("011 top row\n100", 1, 5, BoardCause::Character('t')),
        ("#DIV/0!,1,1\n1,0,0", 1, 1, BoardCause::Character('#')),
        ("0.5,1,1\n1,0,0", 1, 2, BoardCause::Character('.')),
        ("n/a,1,1\n1,0,0", 1, 1, BoardCause::Character('n')),
        ("XOO\n100\n111", 1, 1, BoardCause::Character('X')),
        ("100\n111\nxoox", 3, 1, BoardCause::Character('x')),
        ("10\n11\n\n01\n00", 4, 1, BoardCause::SecondBoard),
        ("\x7fELF\x02\x01\n101\n", 1, 1, BoardCause::UnknownFormat),
        ("01\n100\n111", 1, 3, short),
        ("1,,\n,1,", 2, 2, BoardCause::Spacing),
        ("011 100", 1, 1, BoardCause::Spacing),
        (&"0".repeat(15), 1, 15, too_large),
        (&"0\n".repeat(15), 15, 1, too_large),
    ];
    for (text, line, column, cause) in faults {
        let expected = Err(BoardError {
            line,
            column,
            cause,
        });
        assert_eq!(Board::read(text.as_bytes()), expected, "{text:?}");
    }
}

#[test]
fn any_bytes_give_a_board_or_a_fault() {
    let mut rng = StdRng::seed_from_u64(2);
    let alphabet = b"000111\n\n\r ,x\0\xff\xfe\xe2";
    for _ in 0..5000 {
        let byte = |rng: &mut StdRng| alphabet[rng.random_range(0..alphabet.len())];
        let bytes: Vec<_> = (0..rng.random_range(0..20))
            .map(|_| byte(&mut rng))
            .collect();
        if let Ok(board) = Board::read(&bytes) {
            assert_eq!(Board::read(board.text().as_bytes()), Ok(board));
        }
    }
}
