//! What the fuzz targets share.

#[path = "../../src/games/mod.rs"]
pub mod games;

use games::xiangqi::{Notation, Record, Tree, records};

/// Whatever is read from a file is legal, and is the same when read alone, stored or exported.
pub fn check_records(file: &[u8]) {
    for game in records::games(file).into_iter().flatten().flatten() {
        let source = game.source().to_vec();
        let Ok(record) = game.into_record() else {
            continue;
        };
        let tree = &record.tree;
        for node in tree.branch(Tree::START) {
            if let Some((parent, mv)) = tree.parent(node).zip(tree.move_to(node)) {
                assert_eq!(tree.position(parent).judge(mv), Ok(()));
            }
        }
        let alone = records::read(&source).expect("it reads alone");
        assert!(alone.tree.main_line().eq(tree.main_line()));
        let stored = serde_json::to_string(&record).unwrap();
        assert_eq!(serde_json::from_str::<Record>(&stored).unwrap(), record);
        let pgn = records::write_pgn(&record, Notation::ALL[file.len() % Notation::ALL.len()]);
        let again = records::read(pgn.as_bytes()).map(|again| again.tree == *tree);
        assert_eq!(again, Ok(true), "{pgn}");
    }
}
