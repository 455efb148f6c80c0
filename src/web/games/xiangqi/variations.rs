//! What a record's page says of its variations.

use crate::games::xiangqi::records::Record;
use crate::games::xiangqi::{Notation, Position, Side, Tree, notation, tree::Mark};
use crate::web::form::excerpt;
use crate::web::language::Phrase;

const MOST_LISTED: usize = 8;
const PLIES_SHOWN: usize = 4;

/// How each alternative to the node's move begins, as in `1… 炮８平５ 2. 马二进三 …`.
pub fn alternatives(tree: &Tree, node: usize, notation: Notation) -> Vec<String> {
    let all = tree.variations(node);
    let listed = all.iter().take(MOST_LISTED);
    let mut lines: Vec<String> = listed.map(|&it| beginning(tree, it, notation)).collect();
    lines.extend((all.len() > MOST_LISTED).then(|| "…".into()));
    lines
}

fn beginning(tree: &Tree, first: usize, notation: Notation) -> String {
    let mut position = tree.position(tree.parent(first).unwrap_or(first));
    let mut moves = (tree.line(first)).filter_map(|node| Some((node, tree.move_to(node)?)));
    let mut words = Vec::new();
    for (node, mv) in moves.by_ref().take(PLIES_SHOWN) {
        words.extend((node == first || position.turn() == Side::Red).then(|| number(&position)));
        words.push(notation::write(&position, mv, notation) + &marks(tree, node));
        position.play_unchecked(mv);
    }
    words.extend(moves.next().map(|_| "…".into()));
    words.join(" ")
}

fn number(position: &Position) -> String {
    let dots = ['.', '…'][position.turn().index()];
    format!("{}{dots}", position.move_number())
}

/// Those that have a symbol, to follow the node's move.
pub fn marks(tree: &Tree, node: usize) -> String {
    let written = |mark: &Mark| {
        let gap = if mark.judges_move() { "" } else { " " };
        Some(format!("{gap}{}", mark.symbol()?))
    };
    tree.annotation(node)
        .marks
        .iter()
        .filter_map(written)
        .collect()
}

/// What the file held that the record lacks.
pub fn losses(record: &Record) -> Vec<Phrase> {
    let listed = record.cuts.iter().take(MOST_LISTED).map(|cut| {
        let number = record.tree.position(cut.after).move_number() as usize;
        match cut.text.as_str() {
            "" => phrase!("variation-damaged", number = number),
            text => phrase!("variation-cut", number = number, text = excerpt(text)),
        }
    });
    let more = record.cuts.len().saturating_sub(MOST_LISTED);
    let dropped = record.dropped_variations;
    listed
        .chain((more > 0).then(|| phrase!("variations-cut", n = more)))
        .chain((dropped > 0).then(|| phrase!("variations", n = dropped)))
        .collect()
}
