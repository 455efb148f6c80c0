mod binary;
mod formats;
mod properties;
mod samples;
mod text;
mod trees;

use super::*;
use crate::games::xiangqi::{Position, Side, Tree, tree::Step};

fn record(text: &str) -> Record {
    read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn refusal(text: &str) -> RecordError {
    read(text.as_bytes()).expect_err(text)
}

/// Every game of a file, each of which must read the same from its source alone.
fn all(bytes: &[u8]) -> Vec<Result<Record, RecordError>> {
    let checked = |game: Game| {
        let alone = read(game.source());
        let record = game.into_record();
        assert_eq!(alone.as_ref().ok(), record.as_ref().ok());
        record
    };
    (games(bytes).unwrap().map(Result::unwrap).map(checked)).collect()
}

fn iccs(record: &Record) -> String {
    let moves: Vec<String> = record.tree.main_line().map(String::from).collect();
    moves.join(" ")
}

/// The whole tree in ICCS, with its marks and comments.
fn outline(record: &Record) -> String {
    let tree = &record.tree;
    let word = |step| match step {
        Step::OpenVariation => "(".into(),
        Step::CloseVariation => ") ".into(),
        Step::Move(node) => {
            let mut word = tree.move_to(node).map(String::from).unwrap_or_default();
            let annotation = tree.annotation(node);
            word.extend(annotation.marks.iter().map(|mark| mark.to_string()));
            if !annotation.comment.is_empty() {
                word += &format!("{{{}}}", annotation.comment);
            }
            word + " "
        }
    };
    let steps = [Step::Move(Tree::START)].into_iter().chain(tree.steps());
    let text: String = steps.map(word).collect();
    text.replace(" )", ")").trim().to_owned()
}

/// Those of the main line, by ply.
fn comments(record: &Record) -> Vec<(usize, &str)> {
    let tree = &record.tree;
    let all = (tree.line(Tree::START)).map(|node| tree.annotation(node).comment.as_str());
    all.enumerate().filter(|it| !it.1.is_empty()).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
