//! Cuts PGN, WXF files and bare move lists into tokens.

mod header;
mod token;
mod words;

pub use token::{Kind, Token};

use crate::games::xiangqi::notation::fold;

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer {
        text,
        rest: text,
        tokens: Vec::new(),
        line: 1,
        line_start: 0,
        starts_line: true,
        is_wxf_header: false,
    };
    while let Some(c) = lexer.rest.chars().next() {
        lexer.step(c);
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    tokens: Vec<Token<'a>>,
    line: usize,
    line_start: usize,
    starts_line: bool,
    /// Between `FORMAT WXF` and `START{`, a keyword needs no colon.
    is_wxf_header: bool,
}

impl<'a> Lexer<'a> {
    /// Takes at least the next character, `c`.
    fn step(&mut self, c: char) {
        let (first, after) = self.rest.split_at(c.len_utf8());
        match fold(c) {
            '\n' => {
                self.advance(after);
                self.break_line();
            }
            _ if words::is_separator(c) => self.pass_over(after),
            '(' => self.push(Kind::Open, first, after),
            ')' => self.push(Kind::Close, first, after),
            '{' => self.braces(after, c),
            '}' => match header::keyword(after.trim_start(), "END") {
                Some(rest) => self.push(Kind::Result(None), first, rest),
                None => self.push(Kind::Word, first, after),
            },
            ';' if self.is_list_semicolon(c, after) => self.advance(after),
            ';' => self.line_comment(after),
            '%' if self.is_at_margin() => self.line_comment(after),
            '/' if after.starts_with('/') => self.line_comment(&after[1..]),
            '/' if after.starts_with('*') => match after[1..].split_once("*/") {
                Some((comment, rest)) => self.push(Kind::Comment, comment, rest),
                None => self.push(Kind::UnclosedComment, self.rest, ""),
            },
            _ => self.header_or_word(),
        }
    }

    fn header_or_word(&mut self) {
        if let Some(rest) = header::start_of_wxf_moves(self.rest) {
            self.is_wxf_header = false;
            self.advance(rest);
            return self.break_line();
        }
        let header_line = || header::line(self.rest, self.is_wxf_header);
        let tag = header::bracketed(self.rest)
            .or_else(|| header::fen(self.rest))
            .or_else(|| self.is_at_margin().then(header_line)?);
        if let Some((name, value, rest)) = tag {
            self.is_wxf_header |= header::keyword(self.rest, "FORMAT").is_some();
            self.break_line();
            self.push(Kind::Tag(name), value, rest);
            return self.break_line();
        }
        let (pieces, rest) = words::split(self.rest);
        for (kind, text) in pieces {
            self.push(kind, text, rest);
        }
        self.pass_over(rest);
    }

    /// Text that makes no token still belongs to a title or a remark.
    fn pass_over(&mut self, rest: &'a str) {
        self.advance(rest);
        let line_so_far = &self.text[self.line_start..self.offset()];
        if let Some(last) = self.tokens.last_mut().filter(|_| !self.starts_line) {
            last.line_so_far = line_so_far;
        }
    }

    /// `h2e2; h9g7` is a list, but `h2e2 ; the usual move` has a comment.
    fn is_list_semicolon(&self, semicolon: char, after: &str) -> bool {
        let is_glued = !self.text[..self.offset()].ends_with(char::is_whitespace);
        let next = after.trim_start_matches(' ');
        let is_move = |(kind, _): &(Kind, &str)| matches!(kind, Kind::Move(_) | Kind::Number(_));
        let goes_on = || words::split(next).0.first().is_some_and(is_move);
        semicolon != ';' || (is_glued && !self.starts_line && goes_on())
    }

    fn line_comment(&mut self, after: &'a str) {
        let (comment, rest) = header::rest_of_line(after);
        self.push(Kind::Comment, comment, rest);
    }

    /// A comment ends at its closing brace, or at the next one if it holds a pair of its own.
    /// One that is left open must not swallow the games after it.
    fn braces(&mut self, inside: &'a str, opener: char) {
        let closer = if opener == '{' { '}' } else { '｝' };
        let mut next_game = None;
        let mut inner_braces = 0;
        for (at, c) in inside.char_indices() {
            if c == closer {
                let rest = &inside[at + c.len_utf8()..];
                let closes_again =
                    || rest.chars().find(|&c| c == opener || c == closer) == Some(closer);
                if inner_braces == 0 || !closes_again() {
                    return self.push(Kind::Comment, &inside[..at], rest);
                }
                inner_braces -= 1;
            } else if c == opener && next_game.is_some() {
                break;
            } else if c == opener {
                inner_braces += 1;
            } else if c == '\n' && header::bracketed(&inside[at + 1..]).is_some() {
                next_game = next_game.or(Some(at));
            }
        }
        let rest = &inside[next_game.unwrap_or(inside.len())..];
        self.push(
            Kind::UnclosedComment,
            header::rest_of_line(self.rest).0,
            rest,
        );
    }

    fn push(&mut self, kind: Kind<'a>, text: &'a str, rest: &'a str) {
        self.tokens.push(Token {
            kind,
            text,
            line_so_far: &self.text[self.line_start..self.text.len() - rest.len()],
            line: self.line,
            starts_line: self.starts_line,
        });
        self.starts_line = false;
        self.advance(rest);
    }

    fn advance(&mut self, rest: &'a str) {
        let taken = &self.rest[..self.rest.len() - rest.len()];
        self.line += taken.matches('\n').count();
        self.rest = rest;
    }

    fn break_line(&mut self) {
        self.starts_line = true;
        self.line_start = self.offset();
    }

    fn is_at_margin(&self) -> bool {
        let mut before = self.text[..self.offset()].chars().rev();
        before
            .find(|&c| c == '\n' || !c.is_whitespace())
            .is_none_or(|c| c == '\n')
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }
}
