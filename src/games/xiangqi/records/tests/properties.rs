//! Seeded random games and random bytes.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;
use crate::games::xiangqi::{
    Notation, Point,
    tree::{Annotation, Colour, Mark, Shape},
};

const STARTS: [&str; 5] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/1C5C1/9/R1BAKAB1R b - - 3 1",
    "4k4/4a4/2P3P2/2P6/2P3P2/2p3p2/2p6/2p3p2/4A4/4K4 w - - 0 10",
    "2b1k4/4a4/1P7/1P7/1Pb6/1p4B2/1p7/1p7/4A4/4K1B2 b - - 20 999",
    "3aka3/9/9/9/9/9/9/2N6/R8/9 w",
];

/// Whatever has a meaning to some reader.
const FRAGMENTS: &str = "\"|\\|[|]|{|}|｛|｝|(|)|\n|\r| |\u{3000}|;|%|/*|*/|//|&|&#125;|&amp;|?|*|1.|...|\
    1-0|红胜|炮二平五|马 8|h2e2|Che2|C2=5|15+1|\n[Event \"x\"]\n|[FEN \"|FEN |红方:|START{|}END|FORMAT WXF|\
    [DhtmlXQ_movelist]|[/DhtmlXQ|7747|9/9/9/9/9/9/9|XQ|\u{feff}|é|[%cal Gh2e2]|[%|#1#|&nbsp;|P2-5|Xe sau|$1|!";

fn noise(rng: &mut StdRng) -> String {
    let fragments: Vec<&str> = FRAGMENTS.split('|').collect();
    let length = rng.random_range(1..8);
    (0..length)
        .map(|_| *fragments.choose(rng).unwrap())
        .collect()
}

fn random_record(rng: &mut StdRng) -> Record {
    let mut tree = Tree::new(Position::from_fen_or_diagram(STARTS.choose(rng).unwrap()).unwrap());
    let mut node = Tree::START;
    for _ in 0..rng.random_range(0..80) {
        if rng.random_ratio(1, 6) {
            annotate(tree.annotate(node), rng);
        }
        if rng.random_ratio(1, 6) {
            node = rng.random_range(0..tree.next_node());
        }
        if let Some(&mv) = tree.position(node).legal_moves().choose(rng) {
            node = tree.push(node, mv);
        }
    }
    tree.promote(node);
    tree.delete(
        rng.random_range(0..4 * tree.next_node())
            .min(tree.next_node() - 1),
    );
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
        result: *results.choose(rng).unwrap(),
        ..Record::new(tree)
    }
}

fn annotate(annotation: &mut Annotation, rng: &mut StdRng) {
    for _ in 0..rng.random_range(1..5) {
        let [from, to] = [(); 2].map(|()| Point::new(rng.random_range(0..3) * 40).unwrap());
        let colour = *Colour::ALL.choose(rng).unwrap();
        match rng.random_range(0..4) {
            0 => annotation.add_mark(Mark(rng.random_range(1..25))),
            1 => annotation.toggle_shape(Shape { colour, from, to }),
            2 => annotation.commands.push(format!("clk {}", noise(rng))),
            _ => annotation.add_comment(&noise(rng)),
        }
    }
}

#[test]
fn random_trees_survive_storing_and_export_in_every_notation() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..150 {
        let record = random_record(&mut rng);
        for notation in Notation::ALL {
            let pgn = write_pgn(&record, notation);
            assert_eq!(all(pgn.as_bytes()), [Ok(record.clone())], "{pgn}");
        }
        let stored = serde_json::to_string(&record).unwrap();
        assert_eq!(serde_json::from_str::<Record>(&stored).unwrap(), record);
    }
}

#[test]
fn any_bytes_give_a_legal_game_or_a_short_refusal() {
    let mut rng = StdRng::seed_from_u64(2);
    for round in 0..2000 {
        let mut bytes = match round % 5 {
            0 => write_pgn(
                &random_record(&mut rng),
                Notation::ALL[round % Notation::ALL.len()],
            )
            .into_bytes(),
            1 => formats::PAGE.into(),
            2 => binary::xqf(),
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
        match read(&bytes) {
            Ok(Record { tree, .. }) => {
                for node in 1..tree.next_node() {
                    let before = tree.position(tree.parent(node).unwrap());
                    assert_eq!(
                        before.judge(tree.move_to(node).unwrap()),
                        Ok(()),
                        "{bytes:?}"
                    );
                }
            }
            Err(error) => assert!(error.text.chars().count() < 120, "{bytes:?}"),
        }
    }
}

#[test]
fn a_game_of_nothing_but_ambiguous_moves_is_refused_without_trying_every_reading() {
    let fen = "5k3/9/9/9/R8/9/9/R8/9/3K5 w";
    let moves = "R9+1 K6+1 R9-1 K6-1 ".repeat(MAX_MOVES / 4);
    assert!(matches!(
        refusal(&format!("{fen} {moves}")).cause,
        Cause::Move(_)
    ));
}
