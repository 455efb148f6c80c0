//! DhtmlXQ, the forum markup of dpxq.com: `[DhtmlXQ_name]value[/DhtmlXQ_name]`, often in a page.

use std::{array, mem};

use html_escape::decode_html_entities;

use super::{
    Cause, MAX_GAMES, Place,
    draft::{Draft, set_up},
    tags,
};
use crate::games::xiangqi::{Move, Point, Position, Side, notation::Written};

const USUAL_START: &str = "0919293949596979891777062646668600102030405060708012720323436383";

/// A PGN file may quote the markup, but its own tags then come first.
pub fn is_dhtmlxq(text: &str) -> bool {
    let is_pgn_tag = |line: &str| line.starts_with('[') && line.trim_end().ends_with("\"]");
    let marker = text.to_ascii_lowercase().find("[dhtmlxq_");
    marker.is_some_and(|at| !text[..at].lines().any(is_pgn_tag))
}

pub fn read(text: &str) -> Vec<Draft> {
    let mut games = Vec::new();
    let mut game = Game::default();
    let lower = text.to_ascii_lowercase();
    for field in fields(text, &lower) {
        if game.ends_before(&field) {
            games.extend(mem::take(&mut game).into_draft());
        }
        if games.len() > MAX_GAMES {
            break;
        }
        game.add(field);
    }
    games.extend(game.into_draft());
    games
}

#[derive(Clone, Copy)]
struct Field<'a> {
    /// In lower case. `None` for the tag that opens a whole block.
    name: Option<&'a str>,
    value: &'a str,
    line: usize,
    is_closed: bool,
}

/// Closing tags can be misnamed or missing, so a value ends at the next tag of either kind.
fn fields<'a>(text: &'a str, lower: &'a str) -> impl Iterator<Item = Field<'a>> {
    const OPENING: &str = "[dhtmlxq";
    let (mut line, mut counted) = (1, 0);
    lower.match_indices(OPENING).filter_map(move |(at, _)| {
        line += lower[mem::replace(&mut counted, at)..at]
            .matches('\n')
            .count();
        let start = at + OPENING.len();
        let next = lower[start..].find(OPENING);
        let piece = next.map_or(&lower[start..], |length| &lower[start..][..length]);
        let (name, rest) = piece.split_once(']')?;
        let end = rest.find("[/dhtmlxq");
        Some(Field {
            name: name.strip_prefix('_'),
            value: text[start + name.len() + 1..][..end.unwrap_or(rest.len())].trim(),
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
    is_in_block: bool,
    has_block_fields: bool,
}

impl<'a> Game<'a> {
    /// A page may hold the move list outside its block, beside an empty one within it.
    fn ends_before(&self, field: &Field) -> bool {
        match (field.name, self.moves) {
            (None, _) => self.has_block_fields && (self.moves.is_some() || self.start.is_some()),
            (Some("movelist"), Some(moves)) => {
                !moves.value.is_empty() && !field.value.is_empty() && moves.value != field.value
            }
            _ => false,
        }
    }

    fn add(&mut self, field: Field<'a>) {
        let Some(name) = field.name else {
            self.is_in_block = true;
            return;
        };
        self.has_block_fields = self.is_in_block;
        let keep = |slot: &mut Option<Field<'a>>| {
            if slot.is_none() || !field.value.is_empty() {
                *slot = Some(field);
            }
        };
        if name == "movelist" {
            keep(&mut self.moves);
        } else if name == "binit" || name == "fen" {
            keep(&mut self.start);
        } else if name.starts_with("move_") {
            self.draft.variations += usize::from(!field.value.is_empty());
        } else if let Some(ply) = name.strip_prefix("comment") {
            // Line 0 is the main line, and the comments of the others go with them.
            if let Ok(ply) = ply.strip_prefix("0_").unwrap_or(ply).parse() {
                let text = field.value.replace("||", "\n").replace("<br>", "\n");
                self.draft
                    .add_comment(ply, &decode_html_entities(text.trim()));
            }
        } else if let Some(name) = tags::known(name) {
            self.draft.add_tag(name, &decode_html_entities(field.value));
        }
    }

    /// `None` if there is neither a move list nor a position.
    fn into_draft(self) -> Option<Draft> {
        let mut draft = self.draft;
        let last = self.moves.or(self.start)?;
        if !last.is_closed {
            draft.fail(Place::Line(last.line), last.value, Cause::Unclosed);
        }
        let digits = self
            .moves
            .map(|moves| compact(moves.value))
            .unwrap_or_default();
        for chunk in digits.chunks(4) {
            let text: String = chunk.iter().collect();
            draft.add_ply(read_move(chunk).map(Written::Exact), &text, None);
        }
        let first_move = digits.get(..4).and_then(read_move);
        let start = self.start.filter(|start| !start.value.is_empty());
        let (text, line) =
            start.map_or((USUAL_START, last.line), |start| (start.value, start.line));
        match read_start(text, first_move) {
            Ok(start) => draft.starts.push(start),
            Err(cause) => draft.fail(Place::Line(line), text, cause),
        }
        let plies = draft.plies.len();
        for comment in draft.comments.split_off(&(plies + 1)).values() {
            draft.add_comment(plies, comment);
        }
        Some(draft)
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

fn read_start(text: &str, first_move: Option<Move>) -> Result<Position, Cause> {
    if text.matches('/').count() == 9 {
        return Position::from_fen(text).map_err(Cause::Position);
    }
    let digits = compact(text);
    if digits.len() != USUAL_START.len() || !digits.iter().all(char::is_ascii_digit) {
        return Err(Cause::Damaged);
    }
    let points = array::from_fn(|i| read_point(digits[2 * i], digits[2 * i + 1]));
    set_up(points, first_move, Side::Red).map_err(Cause::Position)
}

fn read_move(digits: &[char]) -> Option<Move> {
    let &[a, b, c, d] = digits else { return None };
    Some(Move {
        from: read_point(a, b)?,
        to: read_point(c, d)?,
    })
}

/// The row counts from the top.
fn read_point(file: char, row: char) -> Option<Point> {
    Point::at(file.to_digit(10)? as u8, 9 - row.to_digit(10)? as u8)
}
