use std::collections::{HashMap, VecDeque};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const CLASSIC: Variant = Variant {
    wraps: false,
    three_colours: false,
    goal: Goal::Lit,
};
const TORUS: Variant = Variant {
    wraps: true,
    ..CLASSIC
};
const THREE_COLOURS: Variant = Variant {
    three_colours: true,
    ..CLASSIC
};

pub(super) fn variants() -> [Variant; 8] {
    std::array::from_fn(|bits| Variant {
        wraps: bits & 1 != 0,
        three_colours: bits & 2 != 0,
        goal: [Goal::Lit, Goal::Dark][bits / 4],
    })
}

fn read_classic(bytes: &[u8]) -> Result<Board, BoardError> {
    read(bytes, CLASSIC).map(|(board, _)| board)
}

pub(super) fn board(rows: &[&str]) -> Board {
    Board::try_from(Vec::from_iter(rows.iter().map(|row| row.to_string()))).unwrap()
}

/// The length of the solver's answer, after checking that it wins and claims to be the shortest.
fn par(board: &Board, variant: Variant) -> Option<usize> {
    let solution = solver::solve_within(board, variant, usize::MAX)?;
    let mut board = board.clone();
    (solution.presses.iter()).for_each(|&cell| board.press(cell, variant));
    assert!(board.is_solved(variant) && solution.is_shortest);
    Some(solution.presses.len())
}

/// The board whose digits, from the first cell on, are those of `number` from the lowest.
fn numbered(rows: usize, cols: usize, variant: Variant, number: usize) -> Board {
    let colours = variant.colours();
    let digit = |cell| (number / colours.pow(cell as u32) % colours).to_string();
    let row = |row| String::from_iter((row * cols..(row + 1) * cols).map(digit));
    Board::try_from(Vec::from_iter((0..rows).map(row))).unwrap()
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
            par(&Board::filled(side, side, Lamp::Off), CLASSIC),
            row[2].parse().ok(),
            "{row:?}"
        );
    }
    for row in positions {
        let lines = row[2].as_bytes().chunks(row[1].parse().unwrap());
        let board = read_classic(&lines.collect::<Vec<_>>().join(&b'\n')).unwrap();
        assert_eq!(par(&board, CLASSIC), row[3].parse().ok(), "{row:?}");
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
    for variant in variants() {
        let largest = if variant.three_colours {
            (4, 2)
        } else {
            (2, 5)
        };
        for (rows, cols) in [(1, 1), (1, 5), (2, 2), (2, 3), (3, 2), largest] {
            let boards = 0..variant.colours().pow((rows * cols) as u32);
            let boards = Vec::from_iter(boards.map(|it| numbered(rows, cols, variant, it)));
            // Breadth first, backward from the goal.
            let goal = boards.iter().find(|it| it.is_solved(variant)).unwrap();
            let mut fewest = HashMap::from([(goal.lamps().to_vec(), 0)]);
            let mut queue = VecDeque::from([(goal.clone(), 0)]);
            while let Some((board, presses)) = queue.pop_front() {
                for cell in 0..board.cells() {
                    let mut before = board.clone();
                    before.take_back(cell, variant);
                    fewest.entry(before.lamps().to_vec()).or_insert_with(|| {
                        queue.push_back((before, presses + 1));
                        presses + 1
                    });
                }
            }
            for board in boards {
                let fewest = fewest.get(board.lamps()).copied();
                assert_eq!(par(&board, variant), fewest, "{variant:?} {board:?}");
            }
        }
    }
}

/// One board in n can be solved exactly if each of those has n solutions.
#[test]
fn the_share_of_boards_that_can_be_solved_is_the_known_one() {
    for (side, variant, solutions) in [(5, THREE_COLOURS, 27), (4, TORUS, 1), (5, TORUS, 256)] {
        let solved = Board::filled(side, side, Lamp::On);
        let compares_all = |most| {
            solver::solve_within(&solved, variant, most)
                .unwrap()
                .is_shortest
        };
        assert_eq!((1..).find(|&most| compares_all(most)), Some(solutions));
    }
}

#[test]
fn a_press_changes_a_cross() {
    let pressed = |rows, variant, cells: &[usize]| {
        let mut lights = Board::filled(rows, 4, Lamp::Off);
        cells.iter().for_each(|&cell| lights.press(cell, variant));
        Vec::from(lights)
    };
    assert_eq!(pressed(3, CLASSIC, &[7, 12]), ["0001", "0011", "0001"]);
    assert_eq!(pressed(3, TORUS, &[3]), ["1011", "0001", "0001"]);
    assert_eq!(pressed(2, TORUS, &[0]), ["1101", "1000"]);
    assert_eq!(pressed(1, THREE_COLOURS, &[0, 1, 1]), ["0010"]);
    assert_eq!(pressed(1, THREE_COLOURS, &[0, 1]), ["1120"]);
}

#[test]
fn scrambles_survive_as_text_and_a_hint_brings_them_one_press_nearer() {
    let mut rng = StdRng::seed_from_u64(1);
    for variant in variants().repeat(25) {
        let (rows, cols) = (rng.random_range(1..=14), rng.random_range(1..=14));
        let mut board = Board::scramble(rows, cols, variant, &mut rng);
        let text = write(&board, variant);
        assert_eq!(read(text.as_bytes(), CLASSIC), Ok((board.clone(), variant)));
        let presses = solve(&board, variant).unwrap().presses;
        board.press(presses[0], variant);
        let left = solve(&board, variant).unwrap().presses;
        assert_eq!(left.len(), presses.len() - 1);
    }
}

#[test]
fn hints_lead_straight_to_the_win_where_not_all_solutions_are_compared() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut longer = 0;
    for variant in [TORUS, THREE_COLOURS].repeat(10) {
        let mut board = Board::scramble(5, 5, variant, &mut rng);
        let hint = |board: &Board| solver::solve_within(board, variant, 4).unwrap();
        let bound = hint(&board).presses.len();
        longer += usize::from(Some(bound) > par(&board, variant));
        for left in (1..=bound).rev() {
            let solution = hint(&board);
            assert_eq!(
                (solution.presses.len(), solution.is_shortest),
                (left, false)
            );
            board.press(solution.presses[0], variant);
        }
        assert!(board.is_solved(variant));
    }
    assert!(longer > 0);
}

#[test]
fn a_files_rules_add_to_those_asked_for() {
    let all = variants()[7];
    for text in [
        "012\n# colours=3 goal=dark",
        "#Goal=Dark, colors=3\r\n0,1,2",
    ] {
        assert_eq!(read(text.as_bytes(), TORUS), Ok((board(&["012"]), all)));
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
        assert_eq!(read_classic(text.as_bytes()), expected, "{text:?}");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let marked = "\u{feff}".encode_utf16().chain(text.encode_utf16());
            assert_eq!(
                read_classic(&Vec::from_iter(marked.flat_map(unit))),
                expected
            );
        }
    }
    for legacy in [encoding_rs::GB18030, encoding_rs::BIG5] {
        let (bytes, ..) = legacy.encode("我的第一局\n０１１\n１００");
        assert_eq!(read_classic(&bytes), expected);
    }
    assert_eq!(
        read_classic(b"Caf\xe9 puzzle\n0\xa01\xa01\n1\xa00\xa00"),
        expected
    );
    assert_eq!(
        read_classic(b"0\x001\x001\x00\n\x001\x000\x000\x00"),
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
        assert_eq!(read_classic(text.as_bytes()), expected, "{text:?}");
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
        if let Ok(board) = read_classic(&bytes) {
            assert_eq!(read_classic(write(&board, CLASSIC).as_bytes()), Ok(board));
        }
    }
}
