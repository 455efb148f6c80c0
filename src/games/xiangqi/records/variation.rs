//! What stands in parentheses: variations are counted and not judged, and remarks are kept.

use std::mem;

use html_escape::decode_html_entities;

use super::{
    Cause, MAX_NESTING, Place,
    draft::Draft,
    tokens::{Kind, Token},
};

/// The parentheses that are open.
#[derive(Default)]
pub struct Variation<'a> {
    depth: usize,
    outermost: Option<&'a Token<'a>>,
    /// No move has followed the last opening parenthesis.
    is_empty: bool,
    /// What they say, for as long as they hold no move.
    remark: Option<Vec<&'a str>>,
}

impl<'a> Variation<'a> {
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// Takes an opening parenthesis, or any token while one is open.
    pub fn add(&mut self, token: &'a Token<'a>, draft: &mut Draft) {
        let place = Place::Line(token.line);
        match token.kind {
            Kind::Open if self.depth == MAX_NESTING => {
                draft.fail(place, token.text, Cause::TooDeep)
            }
            Kind::Open => {
                if !self.is_open() {
                    self.outermost = Some(token);
                    self.remark = Some(Vec::new());
                }
                self.depth += 1;
                self.is_empty = true;
            }
            Kind::Close if self.depth > 1 => self.depth -= 1,
            Kind::Close => {
                let remark = mem::take(self).remark.unwrap_or_default().join(" ");
                draft.add_comment(draft.plies.len(), &decode_html_entities(remark.trim()));
            }
            Kind::Move(_) => {
                draft.variations += usize::from(mem::take(&mut self.is_empty));
                self.remark = None;
            }
            Kind::UnclosedComment => draft.fail(place, token.text, Cause::Unclosed),
            _ => {
                if let Some(words) = &mut self.remark {
                    words.push(token.text);
                }
            }
        }
    }

    /// At the end of a game, nothing may be open.
    pub fn finish(&self, draft: &mut Draft) {
        if let Some(opening) = self.outermost {
            draft.fail(
                Place::Line(opening.line),
                opening.line_so_far,
                Cause::Unclosed,
            );
        }
    }
}
