//! Cuts PGN, WXF files and bare move lists into tokens.

mod header;
mod token;
mod words;

pub use token::{Kind, Token};

use std::collections::VecDeque;

use crate::games::xiangqi::notation::fold;

/// A longer line is given in pieces, so that junk cannot fill the memory with tokens.
const TOKENS_IN_A_LINE: usize = 50_000;

/// A tag counts as a line of its own, and a comment as part of the line that it starts on.
pub struct TokenLine<'a> {
    /// Where it starts in the text.
    pub at: usize,
    pub tokens: Vec<Token<'a>>,
}

/// Gives each line that holds a token, and reads hardly further than that line.
pub struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    lines: VecDeque<TokenLine<'a>>,
    line: usize,
    line_start: usize,
    starts_line: bool,
    /// Between `FORMAT WXF` and `START{`, a keyword needs no colon.
    is_wxf_header: bool,
    /// After the FEN of an EPD line.
    expects_operation: bool,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = TokenLine<'a>;

    fn next(&mut self) -> Option<TokenLine<'a>> {
        while self.lines.len() < 2
            && let Some(c) = self.rest.chars().next()
        {
            self.step(c);
            let is_full = |line: &TokenLine| line.tokens.len() >= TOKENS_IN_A_LINE;
            if self.lines.back().is_some_and(is_full) {
                self.break_line();
            }
        }
        self.lines.pop_front()
    }
}

impl<'a> Lexer<'a> {
    /// `line` is the number of the text's first line.
    pub fn new(text: &'a str, line: usize) -> Lexer<'a> {
        Lexer {
            text,
            rest: text,
            lines: VecDeque::new(),
            line,
            line_start: 0,
            starts_line: true,
            is_wxf_header: false,
            expects_operation: false,
        }
    }

    /// Takes at least the next character, `c`.
    fn step(&mut self, c: char) {
        if self.expects_operation {
            match header::operation(self.rest) {
                Some((name, value, rest)) => return self.push_tag(name, value, rest),
                None => self.expects_operation = false,
            }
        }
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
            '/' if after.starts_with('*') => self.block_comment(&after[1..]),
            _ => self.header_or_word(),
        }
    }

    fn header_or_word(&mut self) {
        if let Some((kind, word, rest)) = words::plain(self.rest) {
            return self.push(kind, word, rest);
        }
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
            self.expects_operation = name == "FEN" && header::starts_operations(rest);
            return self.push_tag(name, value, rest);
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
        let line = self.lines.back_mut().filter(|_| !self.starts_line);
        if let Some(last) = line.and_then(|line| line.tokens.last_mut()) {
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

    /// One that is left open ends before the next game.
    fn block_comment(&mut self, inside: &'a str) {
        let is_end = |at: &usize| match inside[*at..].strip_prefix('\n') {
            Some(line) => header::bracketed(line).is_some(),
            None => inside[*at..].starts_with("*/"),
        };
        let end = (inside.match_indices(['*', '\n']).map(|(at, _)| at)).find(is_end);
        let (comment, rest) = inside.split_at(end.unwrap_or(inside.len()));
        match rest.strip_prefix("*/") {
            Some(rest) => self.push(Kind::Comment, comment, rest),
            None => self.push(
                Kind::UnclosedComment,
                header::rest_of_line(self.rest).0,
                rest,
            ),
        }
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

    fn push_tag(&mut self, name: &'a str, value: &'a str, rest: &'a str) {
        self.break_line();
        self.push(Kind::Tag(name), value, rest);
        self.break_line();
    }

    fn push(&mut self, kind: Kind<'a>, text: &'a str, rest: &'a str) {
        let token = Token {
            kind,
            text,
            line_so_far: &self.text[self.line_start..self.text.len() - rest.len()],
            line: self.line,
        };
        match self.lines.back_mut().filter(|_| !self.starts_line) {
            Some(line) => line.tokens.push(token),
            None => self.lines.push_back(TokenLine {
                at: self.line_start,
                tokens: vec![token],
            }),
        }
        self.starts_line = false;
        self.advance(rest);
    }

    fn advance(&mut self, rest: &'a str) {
        let taken = &self.rest[..self.rest.len() - rest.len()];
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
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
