//! Tells lines of moves from the titles and remarks around them.
//!
//! A mistyped move must never pass for prose, so a line that looks like moves at all is read as
//! moves, and refused if it is not.

use std::{collections::VecDeque, ops::Range};

use super::tokens::{Kind, Lexer, Token, TokenLine};
use crate::games::xiangqi::notation::is_damaged_move;

/// How many lines a title may stand above its record.
const TITLE_REACH: usize = 20;

/// What a date such as `1997.10.16` starts with.
const YEARS: Range<usize> = 1500..2200;

/// The lines of a text, with a look at those to come.
pub struct Lines<'a> {
    lexer: Lexer<'a>,
    peeked: VecDeque<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub fn new(lexer: Lexer<'a>) -> Lines<'a> {
        let peeked = VecDeque::new();
        Lines { lexer, peeked }
    }

    fn peek_for(&mut self, is_wanted: fn(&Line) -> bool) -> Option<&Line<'a>> {
        while self.peeked.len() < TITLE_REACH && !self.peeked.iter().any(is_wanted) {
            self.peeked.push_back(Line::new(self.lexer.next()?));
        }
        self.peeked.iter().find(|line| is_wanted(line))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        (self.peeked.pop_front()).or_else(|| self.lexer.next().map(Line::new))
    }
}

/// A line's tokens, and a count of those outside parentheses.
#[derive(Default)]
pub struct Line<'a> {
    /// Where it starts in the text.
    pub at: usize,
    pub tokens: Vec<Token<'a>>,
    /// The move number that it starts with.
    pub number: Option<usize>,
    pub first_word: Option<Token<'a>>,
    pub moves: usize,
    /// Moves such as `c4`, which a title may hold by chance.
    doubtful_moves: usize,
    damaged_moves: usize,
    prose_words: usize,
}

impl<'a> Line<'a> {
    pub fn new(TokenLine { at, tokens }: TokenLine<'a>) -> Line<'a> {
        let mut line = Line::default();
        if let Some(Kind::Number(number)) = tokens.first().map(|token| token.kind) {
            line.number = Some(number);
        }
        let mut depth = 0usize;
        for &token in &tokens {
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                Kind::Move(written) => {
                    line.moves += 1;
                    line.doubtful_moves += usize::from(written.is_algebraic());
                }
                Kind::Word => {
                    line.first_word.get_or_insert(token);
                    if is_damaged_move(token.text) {
                        line.damaged_moves += 1;
                    } else {
                        line.prose_words += 1;
                    }
                }
                _ => {}
            }
        }
        Line { at, tokens, ..line }
    }

    pub fn text(&self) -> &'a str {
        self.tokens
            .last()
            .map_or("", |last| last.line_so_far.trim())
    }

    pub fn is_tag(&self) -> bool {
        matches!(
            self.tokens[..],
            [Token {
                kind: Kind::Tag(_),
                ..
            }]
        )
    }

    pub fn leaves_comment_open(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| token.kind == Kind::UnclosedComment)
    }

    pub fn is_only_moves(&self) -> bool {
        self.moves > 0 && self.first_word.is_none()
    }

    /// Whether the words on it outweigh whatever looks like a move.
    fn is_prose(&self) -> bool {
        let like_moves = self.moves + self.damaged_moves;
        let has_sure_move = self.moves > self.doubtful_moves;
        self.prose_words > 0 && self.prose_words >= like_moves + usize::from(has_sure_move)
    }

    /// Whether it holds a sentence, as the annotations of Chinese books and web pages do.
    pub fn is_annotation(&self) -> bool {
        self.prose_words > 0 && self.text().contains(['。', '，'])
    }

    /// `变①接主变第7回合`: in such texts the variations follow the main line.
    pub fn heads_variation(&self) -> bool {
        let label = self
            .text()
            .trim_start_matches('【')
            .strip_prefix(['变', '變']);
        label.is_some_and(|label| label.starts_with(char::is_numeric))
    }

    /// Whether this line, after some moves, may be a remark.
    pub fn is_remark(&self) -> bool {
        let starts_with_move = matches!(
            self.tokens[..],
            [
                Token {
                    kind: Kind::Move(_),
                    ..
                },
                ..
            ]
        );
        let is_numbered = self.number.is_some_and(|number| !YEARS.contains(&number));
        (self.is_prose() || self.is_annotation()) && !is_numbered && !starts_with_move
    }

    /// Whether this line, before any move, is a title or an introduction.
    pub fn is_heading(&self, ahead: &mut Lines, is_below_tags: bool) -> bool {
        if self.first_word.is_none() {
            return false;
        }
        let is_first_move = self.number == Some(1) || (self.number.is_some() && self.moves > 0);
        if self.is_prose() && !is_first_move {
            return true;
        }
        // It could be a mistyped first move, unless the record plainly starts further down.
        match ahead.peek_for(|line| line.is_tag() || line.is_only_moves()) {
            Some(next) if next.is_tag() => !is_below_tags,
            Some(next) if next.number == Some(1) => self.number.is_none() || next.moves > 1,
            _ => false,
        }
    }
}
