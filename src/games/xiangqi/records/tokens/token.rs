//! The pieces that a text is cut into.

use crate::games::xiangqi::{
    Score,
    notation::{Written, fold},
    records::draft::Ply,
    tree::Mark,
};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    /// A tag's value, a comment's content, or else the token itself.
    pub text: &'a str,
    /// The token's line, up to the next token.
    pub line_so_far: &'a str,
    pub line: usize,
}

impl Token<'_> {
    /// The token in the place of a move.
    pub fn ply(&self) -> Ply {
        let written = match self.kind {
            Kind::Move(written) => Some(written),
            _ => None,
        };
        Ply::new(written, self.text, Some(self.line))
    }

    /// The mark that it is, or that its move ends in.
    pub fn mark(&self) -> Option<Mark> {
        match self.kind {
            Kind::Mark(mark) => Some(mark),
            Kind::Move(_) => judgement(self.text),
            _ => None,
        }
    }
}

/// The `!` and `?` in a text, of which two at most count.
pub fn judgement(text: &str) -> Option<Mark> {
    let mut signs = text.chars().map(fold).filter(|c| matches!(c, '!' | '?'));
    Mark::from_symbol(&String::from_iter(
        [signs.next()?].into_iter().chain(signs.next()),
    ))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    /// A tag or header line with this name, or a bare FEN.
    Tag(&'a str),
    Comment,
    UnclosedComment,
    Open,
    Close,
    /// A move number with its dot.
    Number(usize),
    /// Dots in place of Red's move.
    Ellipsis,
    Move(Written),
    /// `!`, `$14` or `±`, apart from its move.
    Mark(Mark),
    /// `None` for `*`, and for the `}END` of a WXF file.
    Result(Option<Score>),
    /// Anything else: prose, or a mistyped move.
    Word,
}
