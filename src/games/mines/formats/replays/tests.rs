use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::mines::formats::{Cause, FormatError, Place};
use crate::games::mines::{Clicks, End, Layout, Mines, Replay, Setup, Size};
use crate::games::{Game, Millis, Now, Seats};

fn read(bytes: &[u8]) -> Option<Result<Replay, FormatError>> {
    read_replay(bytes, &mut StdRng::seed_from_u64(1))
}

/// The end, the time, the 3BV and the number of moves.
fn outcome(replay: &Replay) -> (End, Millis, usize, usize) {
    let (game, ui_state) = (
        Mines::start(Setup::Replay(replay.clone())),
        Default::default(),
    );
    let view = game.view(&ui_state, Seats::NONE, None, Now::default());
    let outcome = view.outcome.unwrap();
    (outcome.end, outcome.time, outcome.bbbv, view.moves)
}

/// One game on `*.. / ...`: an opening, a flag, and a chord that wins. Each has EVF's code, the
/// time, and a pixel.
const GAME: [(u8, u16, u8, u8); 8] = [
    (2, 0, 40, 8),
    (3, 0, 40, 8),
    (4, 200, 8, 8),
    (5, 250, 8, 8),
    (2, 400, 24, 24),
    (4, 450, 24, 24),
    (3, 600, 24, 24),
    (5, 650, 24, 24),
];

fn rawvf(header: &str, events: &str) -> Vec<u8> {
    format!(
        "{header}\nBoard:\n*00\n000\nEvents:\n{}\n",
        events.replace("; ", "\n")
    )
    .into()
}

/// That game, by Ann, in each format that has no shuffled bits.
fn files() -> [Vec<u8>; 6] {
    let events = |write: &dyn Fn(u8, [u8; 2], u8, u8) -> Vec<u8>| {
        (GAME.map(|(code, time, x, y)| write(code, time.to_be_bytes(), x, y))).concat()
    };
    let avf = GAME.map(|(code, time, x, y)| {
        let kind = [3, 5, 9, 17][usize::from(code) - 2];
        [kind, 0, 1, x, (time / 10) as u8, 0, 0, y]
    });
    let mut before = (0, 0, 0);
    let evf_4 = GAME.map(|(code, time, x, y)| {
        let (then, from_x, from_y) = std::mem::replace(&mut before, (time, x, y));
        let step = |to: u8, from: u8| (i16::from(to) - i16::from(from)).to_be_bytes();
        let pause = (time - then).to_be_bytes();
        [
            &[255][..],
            &pause,
            &[code, 0],
            &step(x, from_x),
            &step(y, from_y),
        ]
        .concat()
    });
    let rmv = |start: &[u8], lengths: &[u8], properties: &[u8], (left, top): (u8, u8)| {
        let events =
            events(&|code, [high, low], x, y| vec![code, 0, high, low, 0, 0, x + left, 0, y + top]);
        let sections = b"\0\x01\x03Ann\0\0\0\0\x03\x02\0\x01\0\0";
        [
            start,
            lengths,
            &[0, 0, 0, 76, 0, 1],
            sections,
            properties,
            &events,
            &[28, 0, 0, 16, 0],
        ]
        .concat()
    };
    let text = GAME.map(|(code, time, x, y)| {
        let kind = ["lc", "lr", "rc", "rr"][usize::from(code) - 2];
        format!("0.{time:03} {kind} ({x} {y})")
    });
    [
        [
            b"4\0\0\0\0\x06\x02\x01\0\x01\x01\x01[x[3|B2T1.60]\0\0",
            avf.as_flattened(),
            b"\0\0\0\0\0\0\0\0cs=\rAnn\rMinesweeper Arbiter",
        ]
        .concat(),
        [
            &b"\x03\x80\0\x02\x03\0\x01\x10\0\0\0\x02\0\0\0\0Ann\0\0\0\0\0\0\0\x80"[..],
            &events(&|code, [high, low], x, y| vec![code, 0, high, low, 0, x, 0, y]),
            &[255],
        ]
        .concat(),
        [
            &b"\x04\x80\0\x02\x03\0\x01\x10\0\0\0\x02"[..],
            &[0; 23],
            b"Ann\0\0\0\0\0\x80\0\0",
            &evf_4.concat(),
            &[0, 0, 0],
        ]
        .concat(),
        rmv(
            b"*rmv\0\x01\0\0\0\0",
            &[0, 0, 0, 0, 0, 6, 0, 10, 0, 0, 0, 4],
            &[0; 4],
            (12, 56),
        ),
        rmv(
            b"*rmv\0\x02\0\0\0\0\0\0",
            &[0, 0, 0, 6, 0, 10, 0, 0, 0, 7, 0, 0],
            &[0, 0, 0, 0, 2, 0, 16],
            (0, 0),
        ),
        rawvf(
            "RawVF_Version: Rev5\nPlayer: Ann\nTime: 0.6",
            &text[..7].join("; "),
        )
        .trim_ascii_end()
        .into(),
    ]
}

#[test]
fn one_game_reads_the_same_in_every_format_and_no_part_of_it_does() {
    for file in files() {
        let replay = read(&file).unwrap().unwrap();
        let (left, right, chords) = (1, 1, 1);
        assert_eq!(replay.layout, Layout::new(Size { rows: 2, cols: 3 }, [0]));
        assert_eq!(
            (replay.player.as_str(), replay.clicks),
            (
                "Ann",
                Clicks {
                    left,
                    right,
                    chords
                }
            )
        );
        assert_eq!(outcome(&replay), (End::Won, 600, 2, 3));
        for length in 0..file.len() {
            assert!(
                !matches!(read(&file[..length]), Some(Ok(_))),
                "{length} of {file:?}"
            );
        }
    }
}

#[test]
fn the_mouse_follows_the_classic_rules() {
    let moves = |header, events: &str| {
        let events = Vec::from_iter(events.split("; ").map(|event| format!("1.5 {event}")));
        let file = rawvf(
            header,
            &format!(
                "-0.1 lc (40 8); 0.00 start; 0,0 lr 3 1 (40 8) (l); number0 3 1; {}",
                events.join("; ")
            ),
        );
        let replay = read(&file).unwrap().unwrap();
        (outcome(&replay).0, outcome(&replay).3, replay.clicks.all())
    };
    let flag = "rc (0 0); rr (0 0)";
    for (header, events, expected) in [
        ("", format!("{flag}; lr (16 16)"), (End::Unfinished, 2, 3)),
        (
            "SuperClick: On",
            format!("{flag}; lr (16 16)"),
            (End::Won, 3, 3),
        ),
        (
            "",
            format!("{flag}; mr (16 16); lr (0 0)"),
            (End::Won, 3, 3),
        ),
        (
            "",
            format!("{flag}; sc (16 16); lr (16 16)"),
            (End::Won, 3, 3),
        ),
        (
            "",
            format!("{flag}; lr (0 0); lr (-1 16); lr (48 16)"),
            (End::Unfinished, 2, 5),
        ),
        ("", [flag; 3].join("; "), (End::Unfinished, 4, 4)),
        ("Marks: on", [flag; 3].join("; "), (End::Unfinished, 3, 4)),
        (
            "",
            "lc (0 0); rc (0 0); rr (0 0); lr (0 0)".into(),
            (End::Unfinished, 1, 2),
        ),
    ] {
        assert_eq!(moves(header, &events), expected, "{header} {events}");
    }
}

#[test]
fn a_fault_is_named() {
    let (key, stated, found) = ("Mines", 2, 1);
    let line = Place::Text { line: 7, column: 1 };
    for (file, cause, place) in [
        (
            rawvf("Mines: 2", ""),
            Cause::ReplayHeader { key, stated, found },
            Place::File,
        ),
        (rawvf("Width: x", ""), Cause::Field("Width"), Place::File),
        (
            rawvf("", "0 lr (40 8); 1 lx (0 16)"),
            Cause::ReplayEvent,
            line,
        ),
        (
            rawvf("", "0 lr (40 8); 1e99 lr (0 16)"),
            Cause::ReplayEvent,
            line,
        ),
        (
            rawvf("Time: 2", "0 lr (40 8)"),
            Cause::ReplayEnd,
            Place::File,
        ),
        (
            rawvf("SquareSize: 0", "0 lr (40 8)"),
            Cause::ReplayEmpty,
            Place::File,
        ),
        (
            rawvf("", &"0 mr (0 0); ".repeat(20_001)),
            Cause::ReplayClicks { most: 20_000 },
            Place::File,
        ),
        (
            [&b"*rmv\0\x03"[..], &[0; 40]].concat(),
            Cause::ReplayVersion,
            Place::File,
        ),
        (b"*rmv\0\x01\0".into(), Cause::ReplayDamaged, Place::Byte(7)),
    ] {
        assert_eq!(read(&file), Some(Err(FormatError { place, cause })));
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_game() {
    let mut rng = StdRng::seed_from_u64(2);
    let mut games = 0;
    for mut file in std::iter::repeat_n(files(), 300).flatten() {
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..file.len());
            file[at] = [0, 255, rng.random()][rng.random_range(0..3)];
        }
        if let Some(Ok(replay)) = read(&file) {
            assert!(outcome(&replay).1 >= 0);
            games += 1;
        }
    }
    assert!((100..1700).contains(&games), "{games}");
}

#[test]
#[ignore = "reads ../shared"]
fn real_replays_give_the_expected_games_and_no_half_of_one_does() {
    let folder = format!("{}/../shared/puzzles/replays", env!("CARGO_MANIFEST_DIR"));
    let table = std::fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    let (mut wrong, mut names) = (Vec::new(), Vec::new());
    for row in table.lines().skip(1) {
        let row = Vec::from_iter(row.split('\t'));
        let file = std::fs::read(format!("{folder}/{}", row[0])).unwrap();
        let replay = read(&file).unwrap().expect(row[0]);
        let (end, time, bbbv, _) = outcome(&replay);
        let (size, clicks) = (replay.layout.size(), replay.clicks);
        let mines = (0..size.cells()).filter(|&cell| replay.layout.is_mine(cell));
        let mines = Vec::from_iter(mines.map(|cell| cell.to_string()));
        let result = match end {
            End::Won => "won",
            End::Lost { .. } => "lost",
            End::Unfinished => "unfinished",
        };
        let found = format!(
            "{} {} {} {bbbv} {time} {result} {} {} {} {}",
            size.rows,
            size.cols,
            mines.len(),
            clicks.left,
            clicks.right,
            clicks.chords,
            mines.join(",")
        );
        if found != row[1..11].join(" ") {
            wrong.push(format!("{}: {found}", row[0]));
        }
        assert!(
            matches!(read(&file[..file.len() / 2]), Some(Err(_))),
            "{}",
            row[0]
        );
        names.push(replay.player);
    }
    assert_eq!((wrong.join("\n").as_str(), names.len()), ("", 16));
    assert_eq!(
        [&names[0], &names[5], &names[6]],
        ["Flop893", "王嘉宁", "王嘉宁"]
    );
}
