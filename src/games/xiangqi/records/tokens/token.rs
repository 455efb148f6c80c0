//! The pieces that a text is cut into.

use crate::games::xiangqi::{Score, notation::Written};

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    /// A tag's value, a comment's content, or else the token itself.
    pub text: &'a str,
    /// The token's line, up to the next token.
    pub line_so_far: &'a str,
    pub line: usize,
    /// A tag counts as a line of its own, and a comment as part of the line that it starts on.
    pub starts_line: bool,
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
    /// `None` for `*`, and for the `}END` of a WXF file.
    Result(Option<Score>),
    /// Anything else: prose, or a mistyped move.
    Word,
}
