//! Writes a record as PGN.

use super::{Record, Score, comment, tags};
use crate::games::xiangqi::{Notation, Position, Side, Tree, notation, tree::Step};

/// The record as PGN. [`read`](super::read) gives the same tags, tree and result back.
pub fn write_pgn(record: &Record, notation: Notation) -> String {
    let result = match record.result {
        Some(Score::RedWins) => "1-0",
        Some(Score::BlackWins) => "0-1",
        Some(Score::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut pgn = tag("Game", "Chinese Chess");
    for (name, value) in &record.tags {
        let is_plain =
            name.starts_with(char::is_alphabetic) && name.chars().all(tags::is_name_char);
        if is_plain && !tags::is_structural(name) {
            pgn += &tag(name, value);
        }
    }
    pgn += &tag("Result", result);
    if *record.tree.start() != Position::start() {
        pgn += &tag("FEN", &record.tree.start().fen());
    }
    let format = match notation {
        Notation::Chinese | Notation::Traditional => "Chinese",
        Notation::Vietnamese => "Vietnamese",
        Notation::Wxf => "WXF",
        Notation::Iccs => "ICCS",
    };
    pgn += &tag("Format", format);
    format!("{pgn}{}\n{result}\n", moves(&record.tree, notation))
}

fn tag(name: &str, value: &str) -> String {
    let is_placeholder = tags::is_placeholder(value);
    let value = comment::escape(value, |_, c| c == '\n' || is_placeholder);
    let value = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}

/// Every line of the move text, each after a line end. Each numbered move of the main line, its
/// comments and each variation start a line.
fn moves(tree: &Tree, notation: Notation) -> String {
    let mut text = String::new();
    for mark in &tree.annotation(Tree::START).marks {
        text += &format!("\n${}", mark.0);
    }
    add_comment(&mut text, '\n', tree, Tree::START);
    let mut nesting = 0;
    let mut needs_number = true;
    let (mut reached, mut position) = (Tree::START, tree.start().clone());
    for step in tree.steps() {
        match step {
            Step::OpenVariation => (text, nesting) = (text + "\n(", nesting + 1),
            Step::CloseVariation => (text, nesting) = (text + ")", nesting - 1),
            Step::Move(node) => {
                let gap = if nesting == 0 { '\n' } else { ' ' };
                if let Some(parent) = tree.parent(node).filter(|&parent| parent != reached) {
                    position = tree.position(parent);
                }
                let is_red = position.turn() == Side::Red;
                if is_red || needs_number {
                    text.extend((!text.ends_with('(')).then_some(gap));
                    let dots = if is_red { "." } else { "..." };
                    text += &format!("{}{dots}", position.move_number());
                }
                add_move(&mut text, &position, tree, node, notation);
                if let Some(mv) = tree.move_to(node) {
                    position.play_unchecked(mv);
                }
                reached = node;
                needs_number = add_comment(&mut text, gap, tree, node);
                continue;
            }
        }
        needs_number = true;
    }
    text
}

fn add_move(text: &mut String, before: &Position, tree: &Tree, node: usize, notation: Notation) {
    text.push(' ');
    text.extend(tree.move_to(node).map(|mv| match notation {
        // The form that PGN readers expect: `H2-E2`.
        Notation::Iccs => format!("{}-{}", mv.from, mv.to).to_uppercase(),
        _ => notation::write(before, mv, notation),
    }));
    for (index, mark) in tree.annotation(node).marks.iter().enumerate() {
        *text += &match index == 0 && mark.judges_move() {
            true => mark.to_string(),
            false => format!(" ${}", mark.0),
        };
    }
}

/// Returns whether the node has one.
fn add_comment(text: &mut String, gap: char, tree: &Tree, node: usize) -> bool {
    let comment = comment::write(tree.annotation(node));
    if !comment.is_empty() {
        *text += &format!("{gap}{{{comment}}}");
    }
    !comment.is_empty()
}
