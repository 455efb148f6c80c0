//! What stands in parentheses: a variation, or with no move in it, a remark.

use std::mem;

use super::{
    Cause, MAX_NESTING, Place,
    draft::Draft,
    tokens::{Kind, Token},
};
use crate::games::xiangqi::notation::is_damaged_move;

/// The parentheses that are open.
#[derive(Default)]
pub struct Variations<'a> {
    open: Vec<Variation<'a>>,
    /// A move number came last, so a move should come next.
    expects_move: bool,
}

struct Variation<'a> {
    opening: Token<'a>,
    /// The node whose move it replaces.
    replaces: usize,
    last: Option<usize>,
    /// What it has said since its last move, or before its first.
    words: Vec<&'a str>,
    /// How many of those are more than the number of its first move.
    prose: usize,
}

impl Variation<'_> {
    fn node(&self) -> usize {
        self.last.unwrap_or(self.replaces)
    }

    fn add_words(&mut self, draft: &mut Draft) {
        draft.add_comment(self.node(), &mem::take(&mut self.words).join(" "));
    }

    fn add_ply(&mut self, token: &Token, draft: &mut Draft) {
        self.last = Some(match self.last {
            Some(last) => {
                self.add_words(draft);
                draft.add_ply(last, token.ply())
            }
            None => {
                self.words.truncate(self.prose);
                draft.add_variation(draft.parent(self.replaces), token.ply())
            }
        });
        self.add_words(draft);
        draft.add_mark(self.node(), token.mark());
    }
}

impl<'a> Variations<'a> {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes an opening parenthesis, or any token while one is open. `main` ends the main line.
    pub fn add(&mut self, token: &Token<'a>, main: usize, draft: &mut Draft) {
        let place = Place::Line(token.line);
        let is_number = matches!(token.kind, Kind::Number(_) | Kind::Ellipsis);
        let expects_move = mem::replace(&mut self.expects_move, is_number);
        match (token.kind, self.open.len()) {
            (Kind::Open, MAX_NESTING) => return draft.fail(place, token.text, Cause::TooDeep),
            (Kind::Open, _) => {
                let replaces = self.open.last().map_or(main, Variation::node);
                return self.open.push(Variation {
                    opening: *token,
                    replaces,
                    last: None,
                    words: Vec::new(),
                    prose: 0,
                });
            }
            _ => {}
        }
        let Some(variation) = self.open.last_mut() else {
            return;
        };
        let has_moves = variation.last.is_some();
        match token.kind {
            Kind::Close => {
                variation.add_words(draft);
                self.open.pop();
            }
            Kind::Move(_) => {
                variation.add_ply(token, draft);
            }
            Kind::Word if (has_moves || expects_move) && is_damaged_move(token.text) => {
                variation.add_ply(token, draft);
            }
            Kind::UnclosedComment => draft.fail(place, token.text, Cause::Unclosed),
            Kind::Comment if has_moves => {
                variation.add_words(draft);
                draft.add_comment(variation.node(), token.text);
            }
            // `(!)` speaks of the move before it.
            Kind::Mark(_) if has_moves || variation.words.is_empty() => {
                draft.add_mark(variation.node(), token.mark())
            }
            Kind::Number(_) | Kind::Ellipsis | Kind::Result(None) if has_moves => {}
            _ if is_number => variation.words.push(token.text),
            _ => {
                variation.words.push(token.text);
                variation.prose = variation.words.len();
            }
        }
    }

    /// At the end of a game, nothing may be open.
    pub fn finish(&self, draft: &mut Draft) {
        if let Some(Variation { opening, .. }) = self.open.first() {
            let place = Place::Line(opening.line);
            draft.fail(place, opening.line_so_far, Cause::Unclosed);
        }
    }
}
