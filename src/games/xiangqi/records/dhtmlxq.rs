//! DhtmlXQ, the forum markup of dpxq.com: `[DhtmlXQ_name]value[/DhtmlXQ_name]`, often in a page.

use std::{array, collections::BTreeMap, iter};

use super::{
    Cause, Place,
    draft::{Draft, Leading, Ply, pieces_on, point_from_top},
};
use crate::games::xiangqi::{Move, Point, Position, Side, Tree, notation::Written};

const USUAL_START: &str = "0919293949596979891777062646668600102030405060708012720323436383";
const OPENING: &str = "[dhtmlxq";

/// A PGN file may quote the markup, but its own tags then come first.
pub fn is_dhtmlxq(text: &str) -> bool {
    let is_pgn_tag = |line: &str| line.starts_with('[') && line.trim_end().ends_with("\"]");
    find(text, "[dhtmlxq_").is_some_and(|at| !text[..at].lines().any(is_pgn_tag))
}

/// `line` is the number of the text's first line.
pub fn read(text: &str, line: usize) -> Leading {
    let mut game = Game::default();
    for field in fields(text, line) {
        if game.ends_before(&field) {
            // The next game's first tag must not pass for the end of a value that is cut off.
            return read(&text[..field.at], line);
        }
        game.add(field);
    }
    Leading {
        draft: game.into_draft(),
        length: text.len(),
    }
}

/// Where a tag is, in any case.
fn find(text: &str, tag: &str) -> Option<usize> {
    let is_tag = |start: &str| start.eq_ignore_ascii_case(tag);
    let mut brackets = text.match_indices('[').map(|(at, _)| at);
    brackets.find(|&at| text[at..].get(..tag.len()).is_some_and(is_tag))
}

#[derive(Clone, Copy)]
struct Field<'a> {
    /// `None` for the tag that opens a whole block.
    name: Option<&'a str>,
    value: &'a str,
    at: usize,
    line: usize,
    is_closed: bool,
}

/// Closing tags can be misnamed or missing, so a value ends at the next tag of either kind.
fn fields(text: &str, mut line: usize) -> impl Iterator<Item = Field<'_>> {
    let after = |at: usize| Some(at + 1 + find(&text[at + 1..], OPENING)?);
    let mut counted = 0;
    iter::successors(find(text, OPENING), move |&at| after(at)).filter_map(move |at| {
        line += text[counted..at].matches('\n').count();
        counted = at;
        let next = after(at);
        let (name, rest) = text[at + OPENING.len()..next.unwrap_or(text.len())].split_once(']')?;
        let end = find(rest, "[/dhtmlxq");
        Some(Field {
            name: name.strip_prefix('_'),
            value: rest[..end.unwrap_or(rest.len())].trim(),
            at,
            line,
            is_closed: end.or(next).is_some(),
        })
    })
}

#[derive(Default)]
struct Game<'a> {
    draft: Draft,
    start: Option<Field<'a>>,
    moves: Option<Field<'a>>,
    /// By the line that each leaves and its own number: the ply that it replaces, and its moves.
    variations: BTreeMap<(usize, usize), (usize, &'a str)>,
    /// By line and ply. Line 0 is the main line, and all plies count from the start of the game.
    comments: BTreeMap<(usize, usize), &'a str>,
    is_in_block: bool,
    has_block_fields: bool,
}

impl<'a> Game<'a> {
    /// A page may hold the move list outside its block, beside an empty one within it.
    fn ends_before(&self, field: &Field) -> bool {
        match (field.name, self.moves) {
            (None, _) => self.has_block_fields && (self.moves.is_some() || self.start.is_some()),
            (Some(name), Some(moves)) if name.eq_ignore_ascii_case("movelist") => {
                !moves.value.is_empty() && !field.value.is_empty() && moves.value != field.value
            }
            _ => false,
        }
    }

    fn add(&mut self, field: Field<'a>) {
        let Some(name) = field.name.map(str::to_ascii_lowercase) else {
            self.is_in_block = true;
            return;
        };
        self.has_block_fields = self.is_in_block;
        let keep = |slot: &mut Option<Field<'a>>| {
            if slot.is_none() || !field.value.is_empty() {
                *slot = Some(field);
            }
        };
        let numbers = |prefix| -> Option<Vec<usize>> {
            let numbers = name.strip_prefix(prefix)?.split('_');
            numbers.map(|number| number.parse().ok()).collect()
        };
        if name == "movelist" {
            keep(&mut self.moves);
        } else if name == "binit" || name == "fen" {
            keep(&mut self.start);
        } else if let Some(&[parent, ply, line]) = numbers("move_").as_deref() {
            if !field.value.is_empty() {
                self.variations.insert((parent, line), (ply, field.value));
            }
        } else if let Some(&[ply]) = numbers("comment").as_deref() {
            self.comments.insert((0, ply), field.value);
        } else if let Some(&[line, ply]) = numbers("comment").as_deref() {
            self.comments.insert((line, ply), field.value);
        } else {
            self.draft.add_named_tag(&name, field.value);
        }
    }

    /// `None` if there is neither a move list nor a position.
    fn into_draft(mut self) -> Option<Draft> {
        let last = self.moves.or(self.start)?;
        if !last.is_closed {
            (self.draft).fail(Place::Line(last.line), last.value, Cause::Unclosed);
        }
        self.add_lines();
        let start = self.start.filter(|start| !start.value.is_empty());
        let (text, line) =
            start.map_or((USUAL_START, last.line), |start| (start.value, start.line));
        if let Err(cause) = set_up(&mut self.draft, text) {
            self.draft.fail(Place::Line(line), text, cause);
        }
        Some(self.draft)
    }

    fn add_lines(&mut self) {
        let main = self.moves.map_or("", |moves| moves.value);
        // Each line's number, the plies and the node before it, and its moves.
        let mut waiting = vec![(0, 0, Tree::START, main)];
        while let Some((line, before, from, moves)) = waiting.pop() {
            let mut nodes = vec![from];
            for chunk in compact(moves).chunks(4) {
                let text: String = chunk.iter().collect();
                let ply = Ply::new(read_move(chunk).map(Written::Exact), &text, None);
                nodes.push(match nodes[..] {
                    [_] if line > 0 => self.draft.add_variation(from, ply),
                    _ => self.draft.add_ply(nodes[nodes.len() - 1], ply),
                });
            }
            let of_line = (line, 0)..=(line, usize::MAX);
            for ((_, ply), text) in self.comments.extract_if(of_line.clone(), |_, _| true) {
                let node = nodes[ply.saturating_sub(before).min(nodes.len() - 1)];
                (self.draft).add_comment(node, &text.replace("||", "\n").replace("<br>", "\n"));
            }
            let branches = Vec::from_iter(self.variations.extract_if(of_line, |_, _| true));
            for ((_, line), (ply, moves)) in branches.into_iter().rev() {
                match ply.checked_sub(before + 1).and_then(|at| nodes.get(at)) {
                    Some(&from) => waiting.push((line, ply - 1, from, moves)),
                    None => self.draft.dropped_variations += 1,
                }
            }
        }
        self.draft.dropped_variations += self.variations.len();
    }
}

/// Forums break long runs of digits with spaces and markup.
fn compact(value: &str) -> Vec<char> {
    let mut pieces = value.split('<');
    let first = pieces.next();
    let after_tags = pieces.map(|piece| piece.split_once('>').map_or(piece, |(_, rest)| rest));
    let chars = first.into_iter().chain(after_tags).flat_map(str::chars);
    chars.filter(|c| !c.is_whitespace()).collect()
}

fn set_up(draft: &mut Draft, text: &str) -> Result<(), Cause> {
    if text.matches('/').count() == 9 {
        let start = Position::from_fen_or_diagram(text).map_err(Cause::Position)?;
        draft.starts.push(start);
        return Ok(());
    }
    let digits = compact(text);
    if digits.len() != USUAL_START.len() || !digits.iter().all(char::is_ascii_digit) {
        return Err(Cause::Damaged);
    }
    let points = array::from_fn(|i| read_point(digits[2 * i], digits[2 * i + 1]));
    (draft.set_up(&pieces_on(points), Side::Red)).map_err(Cause::Position)
}

fn read_move(digits: &[char]) -> Option<Move> {
    let &[a, b, c, d] = digits else { return None };
    Some(Move {
        from: read_point(a, b)?,
        to: read_point(c, d)?,
    })
}

fn read_point(file: char, row: char) -> Option<Point> {
    point_from_top(file.to_digit(10)? as u8, row.to_digit(10)? as u8)
}
