//! Seeded random games and random bytes.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;
use crate::games::xiangqi::Notation;

const STARTS: [&str; 4] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/1C5C1/9/R1BAKAB1R b - - 3 1",
    "4k4/4a4/2P3P2/2P6/2P3P2/2p3p2/2p6/2p3p2/4A4/4K4 w - - 0 10",
    "2b1k4/4a4/1P7/1P7/1Pb6/1p4B2/1p7/1p7/4A4/4K1B2 b - - 20 999",
];

/// Whatever has a meaning to some reader.
const FRAGMENTS: &str = "\"|\\|[|]|{|}|｛|｝|(|)|\n|\r| |\u{3000}|;|%|/*|*/|//|&|&#125;|&amp;|?|*|1.|...|\
    1-0|红胜|炮二平五|马 8|h2e2|Che2|C2=5|15+1|\n[Event \"x\"]\n|[FEN \"|FEN |红方:|START{|}END|FORMAT WXF|\
    [DhtmlXQ_movelist]|[/DhtmlXQ|7747|9/9/9/9/9/9/9|XQ|\u{feff}|é";

fn noise(rng: &mut StdRng) -> String {
    let fragments: Vec<&str> = FRAGMENTS.split('|').collect();
    let length = rng.random_range(1..8);
    (0..length)
        .map(|_| *fragments.choose(rng).unwrap())
        .collect()
}

fn random_record(rng: &mut StdRng) -> Record {
    let start = Position::from_fen(STARTS.choose(rng).unwrap()).unwrap();
    let mut position = start.clone();
    let moves: Vec<Move> = (0..rng.random_range(0..80))
        .map_while(|_| {
            let mv = *position.legal_moves().choose(rng)?;
            position.play_unchecked(mv);
            Some(mv)
        })
        .collect();
    let results = [
        None,
        Some(Score::RedWins),
        Some(Score::BlackWins),
        Some(Score::Draw),
    ];
    Record {
        tags: ["Event", "Date", "Red", "Black"]
            .map(|name| (name.into(), noise(rng)))
            .into(),
        comments: (0..3)
            .map(|_| (rng.random_range(0..=moves.len()), noise(rng)))
            .collect(),
        result: *results.choose(rng).unwrap(),
        variations: 0,
        start,
        moves,
    }
}

#[test]
fn random_games_survive_export_and_import_in_every_notation() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..150 {
        let record = random_record(&mut rng);
        for notation in Notation::ALL {
            let pgn = write_pgn(&record, notation);
            let import = read(pgn.as_bytes(), 0).unwrap_or_else(|error| panic!("{error}: {pgn}"));
            assert_eq!((&import.record, import.games.len()), (&record, 1), "{pgn}");
        }
    }
}

#[test]
fn any_bytes_give_a_legal_game_or_a_short_refusal() {
    let mut rng = StdRng::seed_from_u64(2);
    for round in 0..2000 {
        let mut bytes = match round % 5 {
            0 => write_pgn(&random_record(&mut rng), Notation::ALL[round % 3]).into_bytes(),
            1 => formats::PAGE.into(),
            2 => formats::xqf(),
            3 => (0..5).flat_map(|_| noise(&mut rng).into_bytes()).collect(),
            _ => (0..rng.random_range(1..200))
                .map(|_| rng.random())
                .collect(),
        };
        for _ in 0..rng.random_range(0..4) {
            // The ends of an XQF file are where its keys and moves are.
            let near = rng.random_range(0..=bytes.len().min(50));
            let anywhere = rng.random_range(0..=bytes.len());
            let at = *[near, bytes.len() - near, anywhere]
                .choose(&mut rng)
                .unwrap();
            let end = bytes.len().min(at + 1);
            match rng.random_range(0..4) {
                0 => bytes.truncate(at),
                1 => drop(bytes.splice(at..at, noise(&mut rng).into_bytes())),
                _ => bytes[at..end].fill(rng.random()),
            }
        }
        match read(&bytes, 0) {
            Ok(Import { record, .. }) => {
                let mut position = record.start;
                for mv in record.moves {
                    assert_eq!(position.judge(mv), Ok(()), "{bytes:?}");
                    position.play_unchecked(mv);
                }
            }
            Err(error) => assert!(error.text.chars().count() < 120, "{bytes:?}"),
        }
    }
}

#[test]
fn a_game_of_nothing_but_ambiguous_moves_is_refused_without_trying_every_reading() {
    let fen = "5k3/9/9/9/R8/9/9/R8/9/3K5 w";
    let moves = "R9+1 K6+1 R9-1 K6-1 ".repeat(MAX_PLIES / 4);
    assert!(matches!(
        refusal(&format!("{fen} {moves}")).cause,
        Cause::Move(_)
    ));
}
