use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::import::checked_size;
use super::*;
use crate::games::grid::GridCause;
use crate::games::mines::tests::{layout, open};
use crate::games::mines::{Layout, Position, Size};

const BOARD_HEADER: &str = "# MINESWEEPER-BOARD v0.1\nrows: 3\ncolumns: 4\nmines: 2\n";

const LAYOUTS: [&str; 23] = [
    "*,1.0,0,0.0\n1,2.0,1,1.0\n0,1.0,*,1.0",
    "EASY\n*...\n....\n..*.\nTest",
    "*...\n\n....\n..*.",
    "4x3x2\nF100\nH211\nHHMH",
    "4x3: my best\n*...\n....\n..*.",
    "1 2 3 4\n* . . .\n. . . .\n. . * .",
    "*...\n....\n..*.",
    "M100\n1211\n01M1",
    "Level 7, 2 mines\n* . . .\n. . . .\n. . * .",
    "4 3 2\n*...\n....\n..*.",
    "4x3x2\n*...\n....\n..*.",
    "*…\n….\n..*.",
    "04 03 00 02 00 00 02 02",
    "0403000202020000",
    "0x04, 0x03, 0x00, 0x02,\n0x00, 0x00, 0x02, 0x02",
    "?b=43&m=g0g",
    "b=0403&m=G0G",
    "https://llamasweeper.com/#/game/board-editor?b=43&m=g0g",
    "Try this: <https://example.org/?m=g0g&amp;b=43>.",
    "4x3:u802",
    "4x3n2:u802",
    "https://example.org/mines.html#4x3%3Au802",
    "rows: 3\ncolumns: 4\nmines: 2\n[view]\n#100\nU211\nUUUU\n[real]\n*100\n# note\n1211\n01*1",
];

fn example() -> Layout {
    layout(&["*...", "....", "..*."])
}

/// The same text as other editors and systems would save it.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.to_owned(),
        format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("\n\n {} \n\n", text.replace('\n', " \n\n  ")),
        format!("My Minesweeper board 12\n\n{text}\n\nSaved by hand"),
    ];
    let mut files: Vec<_> = texts.into_iter().map(String::into_bytes).collect();
    for text in [text, &format!("\u{feff}{text}")] {
        files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    files
}

fn assert_reads(text: &str, expected: &Import) {
    for file in saved_forms(text) {
        let shown = String::from_utf8_lossy(&file);
        assert_eq!(read(&file, None).as_ref(), Ok(expected), "{shown:?}");
    }
}

#[test]
fn the_example_is_written_as_the_formats_specify() {
    let layout = example();
    assert_eq!(text(&layout), "*...\n....\n..*.\n");
    assert_eq!(mbf(&layout), [4, 3, 0, 2, 0, 0, 2, 2]);
    assert!(link(&layout).ends_with("?b=43&m=g0g"));
    assert_eq!(tatham(&layout, Some(3)), "4x3:3,0,u802");
    assert!(board(&layout).ends_with("mines: 2\ngame_mode: classic\n\n[real]\n*100\n1211\n01*1\n"));
    let mut position = Position::hidden(layout.size(), 2);
    open(&mut position, &layout, 3);
    assert_eq!(mine(&position, &[true]), "4x3x2\nF100\nH211\nHHHH\n");
}

#[test]
fn a_layout_is_read_in_every_form_however_it_was_saved() {
    for text in LAYOUTS {
        assert_reads(text, &example().into());
    }
    let tall = Layout::new(Size { rows: 20, cols: 7 }, [0]);
    assert_reads(&format!("?b=720&m=g{}", "0".repeat(27)), &tall.into());
    assert_reads("...\n...", &layout(&["...", "..."]).into());
}

#[test]
fn a_position_is_read_in_every_form_however_it_was_saved() {
    let mut position = Position::hidden(example().size(), 2);
    open(&mut position, &example(), 3);
    let import = |flags: &[usize]| Import::Position {
        position: position.clone(),
        flags: flags.to_vec(),
    };
    assert_reads("4x3x2\nF100\nH211\nHZ?H", &import(&[0]));
    assert_reads(
        &format!("{BOARD_HEADER}[view]\nX100\n#211\nU?@U"),
        &import(&[4]),
    );
    let grid = ".100\n.211\n....";
    for total in [
        "mines: 2",
        "2 mines",
        "Total mines = 2",
        "\"total_mines\": 2,",
        "4x3/2",
        "4x3 2",
        "Minesweeper 7, 2 mines",
        "雷数：2",
        "2",
    ] {
        assert_reads(&format!("{total}\n{grid}"), &import(&[]));
        assert_reads(&format!("{grid}\n{total}"), &import(&[]));
    }
    assert_eq!(read(grid.as_bytes(), Some(2)), Ok(import(&[])));
    let (position, flags) = (Position::hidden(example().size(), 9), Vec::new());
    assert_reads("9\n....\n....\n....", &Import::Position { position, flags });
}

#[test]
fn a_masked_tatham_id_is_unmasked() {
    let rows =
        "******..* ****.*... ..*...*.* *.*...*.. *.....*** *.....*.. *.*.**... ..***.... ..****...";
    let (layout, first) = (layout(&Vec::from_iter(rows.split(' '))), Some(40));
    assert_reads(
        "9x9:4,4,m00b7d48a3e0231c419200",
        &Import::Layout { layout, first },
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    use Cause::*;
    let at = |line, column| Place::Text { line, column };
    let short = Grid(GridCause::RowLength {
        expected: 4,
        found: 3,
    });
    let faults = [
        (" \n", Place::File, Grid(GridCause::NoBoard)),
        ("Dear reader", Place::File, Cause::UNKNOWN_FORMAT),
        (
            "*x..\n....\n..*.",
            at(1, 2),
            Grid(GridCause::Character('x')),
        ),
        ("*...\n...\n..*.", at(2, 4), short),
        ("1 *..\n2 ...", at(1, 1), Grid(GridCause::Spacing)),
        ("XOO\n*..\n...", at(1, 1), Grid(GridCause::Character('X'))),
        ("*..\n...\nsms", at(3, 1), Grid(GridCause::Character('s'))),
        ("*..\n...\nabc", at(3, 1), Grid(GridCause::Character('a'))),
        ("*..\n...\nOX", at(3, 1), Grid(GridCause::Character('O'))),
        ("*..\n...\n\n..*\n...", at(4, 1), Cause::SECOND_BOARD),
        ("*.\n..\n---\n.*\n..", at(4, 1), Cause::SECOND_BOARD),
        (
            "*.\n..\nBoard 2\n.*\n..",
            at(3, 1),
            Grid(GridCause::Character('B')),
        ),
        ("*.\n\n..\n\n\n.*\n\n..", at(6, 1), Cause::SECOND_BOARD),
        ("2x1x1\nH1\n\n2x1x1\n1H", at(4, 1), Cause::SECOND_BOARD),
        (
            "\x04\x03\0\x02\x01\x01",
            Place::Byte(7),
            Bytes {
                expected: 8,
                found: 6,
            },
        ),
        ("\x04\x03\0\x02\x7f\x01", Place::File, Cause::UNKNOWN_FORMAT),
        ("\0\0\0\0\0\0", Place::File, Cause::UNKNOWN_FORMAT),
        ("*F\n..", at(1, 2), Character('F')),
        ("**\n**", Place::File, NoSafeCell),
        (
            "mines: 3\n*...",
            at(1, 1),
            WrongTotal {
                stated: 3,
                found: 1,
            },
        ),
        (".1.1.", Place::File, NoTotal),
        (
            "2x1x1\nH2",
            at(2, 2),
            Number {
                number: 2,
                hidden: 1,
            },
        ),
        (
            "2x1x2\nH1",
            at(1, 1),
            TooManyMines {
                mines: 2,
                hidden: 1,
            },
        ),
        (
            "4x3x2\nH100\nH211",
            at(1, 1),
            Rows {
                expected: 3,
                found: 2,
            },
        ),
        ("51x3x2\nH", at(1, 1), Size { cols: 51, rows: 3 }),
        (
            "04 03 00 02 00 00 02",
            Place::Byte(8),
            Bytes {
                expected: 8,
                found: 7,
            },
        ),
        ("04 03 00 02 00 00 02 0g", at(1, 23), Character('g')),
        ("\x04\x03\0\x01\x04\0", Place::Byte(5), MineOffBoard),
        (
            "\x04\x03\0\x02\x01\x01\x01\x01",
            Place::Byte(7),
            RepeatedMine,
        ),
        ("\0\x03\0\0", Place::Byte(1), Size { cols: 0, rows: 3 }),
        (
            "?b=43&m=g0",
            at(1, 9),
            Digits {
                expected: 3,
                found: 2,
            },
        ),
        ("?b=43&m=g0z", at(1, 11), Character('z')),
        ("?b=43&m=g0h", at(1, 9), MineOffBoard),
        ("?b=4&m=g0g", at(1, 4), Field("b")),
        ("?b=43&m=g0g\n?b=43&m=g00", at(2, 1), Cause::SECOND_BOARD),
        ("4x3:0,0,u802", at(1, 5), FirstClick),
        ("9x9n10#123", at(1, 1), Seed),
        ("9x9:r10,u,0123", at(1, 1), Seed),
        (BOARD_HEADER, Place::File, Field("[real]")),
        ("rows: three\n[real]\n*.", at(1, 7), Field("rows")),
    ];
    for (text, place, cause) in faults {
        assert_eq!(
            read(text.as_bytes(), None),
            Err(cause.at(place)),
            "{text:?}"
        );
    }
}

#[test]
fn what_is_written_is_read_back() {
    let mut rng = StdRng::seed_from_u64(1);
    let sides = [1, 1, 2, 3, 4, 9, 10, 16, 30, 50];
    for _ in 0..200 {
        let [rows, cols] = [(); 2].map(|()| *sides.choose(&mut rng).unwrap());
        let size = Size { rows, cols };
        let (mines, cell) = (
            rng.random_range(0..rows * cols),
            rng.random_range(0..rows * cols),
        );
        let layout = Layout::random(size, mines, cell, &mut rng);
        let hex = mbf(&layout)
            .iter()
            .map(|byte| format!("{byte:02x} "))
            .collect();
        let texts = [
            text(&layout),
            link(&layout),
            board(&layout),
            tatham(&layout, None),
            hex,
        ];
        for file in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([mbf(&layout)])
        {
            assert_eq!(read(&file, None), Ok(layout.clone().into()));
        }

        let mut position = Position::hidden(size, mines);
        open(&mut position, &layout, cell);
        let flagged = Vec::from_iter(position.open.iter().map(|n| n.is_none() && rng.random()));
        let flags = (0..size.cells()).filter(|&cell| flagged[cell]).collect();
        let file = mine(&position, &flagged);
        assert_eq!(
            read(file.as_bytes(), None),
            Ok(Import::Position { position, flags })
        );

        let (first, id) = (Some(cell), tatham(&layout, Some(cell)));
        assert_eq!(
            read(id.as_bytes(), None),
            Ok(Import::Layout { layout, first })
        );
    }
}

#[test]
fn damaged_files_give_a_playable_board_or_a_fault() {
    let mut rng = StdRng::seed_from_u64(2);
    let others = [
        "4x3x2\nF100\nH211\nHHHH",
        "4x3:3,0,m802",
        "2\n.1.\n...",
        "\x04\x03\0\x01\0\0",
    ];
    let samples = [&LAYOUTS[..], &others].concat();
    let insertions = [
        "",
        "\n",
        " ",
        ",",
        ":",
        "#",
        "x",
        "0",
        "雷",
        "İ",
        "\0",
        "18446744073709551615",
    ];
    for _ in 0..10_000 {
        let mut bytes = samples.choose(&mut rng).unwrap().as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let start = rng.random_range(0..=bytes.len());
            let end = bytes.len().min(start + rng.random_range(0..3));
            let mut insertion = insertions.choose(&mut rng).unwrap().as_bytes().to_vec();
            insertion.extend(rng.random_ratio(1, 4).then(|| rng.random::<u8>()));
            bytes.splice(start..end, insertion);
        }
        let size = match read(&bytes, rng.random::<bool>().then_some(2)) {
            Ok(Import::Layout { layout, .. }) => layout.size(),
            Ok(Import::Position { position, .. }) => position.size,
            Err(_) => continue,
        };
        assert!(checked_size(size.cols, size.rows, Place::File).is_ok());
    }
}

#[test]
fn random_bytes_are_an_unknown_format() {
    let mut rng = StdRng::seed_from_u64(3);
    for _ in 0..2000 {
        // Small values make a header like that of MBF.
        let most = *[20, 255].choose(&mut rng).unwrap();
        let bytes =
            Vec::from_iter((0..rng.random_range(64..400)).map(|_| rng.random_range(0..=most)));
        let unknown = Cause::UNKNOWN_FORMAT.at(Place::File);
        assert_eq!(read(&bytes, None), Err(unknown), "{bytes:?}");
    }
}
