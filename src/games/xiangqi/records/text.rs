//! Gathers the tokens of a text into games.

use std::collections::HashSet;

use html_escape::decode_html_entities;

use super::{
    Cause, Place,
    draft::{Draft, Leading},
    layout::{Line, Lines},
    start::Start,
    tags,
    tokens::{Kind, Lexer, Token, TokenLine},
    variation::Variations,
};
use crate::games::xiangqi::Tree;

/// A longer line above the moves is an introduction.
const LONGEST_TITLE_BYTES: usize = 200;

/// `line` is the number of the text's first line, and `is_first` whether it starts its file.
pub fn read(text: &str, line: usize, is_first: bool) -> Leading {
    let mut lines = Lines::new(Lexer::new(text, line));
    let mut game = Game::default();
    while let Some(line) = lines.next() {
        if game.ends_before(&line) {
            let draft = Some(game.into_draft());
            return Leading {
                draft,
                length: line.at,
            };
        }
        game.add_line(&line, &mut lines);
    }
    // Stray tags at the end of a file are no game, unless they are all that it holds.
    let is_game = (game.has_moves() || game.fen.is_some() || game.draft.has_failed())
        || (game.has_tags() && (game.result.is_some() || is_first));
    Leading {
        draft: is_game.then(|| game.into_draft()),
        length: text.len(),
    }
}

#[derive(Default)]
struct Game<'a> {
    draft: Draft,
    /// The length of the main line, and its last node.
    plies: usize,
    last: usize,
    tag_names: HashSet<&'a str>,
    fen: Option<Token<'a>>,
    title: Option<&'a str>,
    /// The first word of prose below the tags or the moves: a fault if it stands in their place.
    stray_word: Option<Token<'a>>,
    /// Whether all of that prose is sentences, which may stand between numbered moves.
    is_annotation: bool,
    /// The moves that follow belong to a variation set out below the main line.
    is_past_main_line: bool,
    /// The last move number of the main line.
    number: usize,
    black_starts: bool,
    variations: Variations<'a>,
    result: Option<Token<'a>>,
    has_moves_after_result: bool,
}

impl<'a> Game<'a> {
    fn has_moves(&self) -> bool {
        self.plies > 0
    }

    fn has_tags(&self) -> bool {
        !self.tag_names.is_empty()
    }

    fn is_over(&self) -> bool {
        self.result.is_some() && self.has_moves()
    }

    fn ends_before(&self, line: &Line) -> bool {
        if let [token] = line.tokens[..]
            && let Kind::Tag(name) = token.kind
        {
            let name = tags::known(name).unwrap_or(name);
            let is_next_position = self
                .fen
                .is_some_and(|fen| self.tag_names.contains(name) && fen.text != token.text);
            let is_closed = self.has_moves() || (self.has_tags() && self.result.is_some());
            let is_own_result = name == "Result" && !line.text().starts_with('[');
            return (is_closed && !is_own_result) || is_next_position;
        }
        let starts_afresh = line.number == Some(1) && line.moves > 0;
        if self.is_past_main_line {
            false
        } else if self.is_over() {
            starts_afresh || (line.number.is_none() && line.is_only_moves())
        } else {
            starts_afresh && self.number > 1 && !self.variations.is_open()
        }
    }

    fn add_line(&mut self, line: &Line<'a>, ahead: &mut Lines) {
        if self.has_moves() && !self.variations.is_open() && line.heads_variation() {
            self.is_past_main_line = true;
            self.draft.dropped_variations += 1;
        }
        if self.is_past_main_line {
            return;
        }
        // The number proves that no move is lost in the annotation.
        let next_number =
            self.draft.skipped_moves + (self.plies + usize::from(self.black_starts)) / 2 + 1;
        if self.is_annotation && line.number == Some(next_number) {
            self.stray_word = None;
        }
        if !self.is_over() && !self.variations.is_open() && !line.leaves_comment_open() {
            if self.has_moves() && line.is_remark() {
                return self.add_remark(line);
            }
            if !self.has_moves() && line.is_heading(ahead, self.has_tags()) {
                return self.add_heading(line);
            }
        }
        for (index, token) in line.tokens.iter().enumerate() {
            if self.is_over() {
                return self.add_after_result(&line.tokens[index..]);
            }
            if self.variations.is_open() || token.kind == Kind::Open {
                self.variations.add(token, self.last, &mut self.draft);
            } else {
                self.add_to_main_line(token, line);
            }
        }
    }

    fn add_heading(&mut self, line: &Line<'a>) {
        if self.result.is_some() && self.has_tags() {
            return;
        }
        if self.has_tags() {
            self.stray_word = self.stray_word.or(line.first_word);
        }
        if self.title.is_none() && line.text().len() <= LONGEST_TITLE_BYTES {
            self.title = Some(line.text());
        } else {
            self.draft.add_comment(Tree::START, line.text());
        }
    }

    fn add_remark(&mut self, line: &Line<'a>) {
        self.is_annotation =
            line.is_annotation() && (self.is_annotation || self.stray_word.is_none());
        self.stray_word = self.stray_word.or(line.first_word);
        self.draft.add_comment(self.last, line.text());
        if let Some(Kind::Result(score)) = line.tokens.last().map(|last| last.kind) {
            self.draft.result = self.draft.result.or(score);
        }
    }

    fn add_to_main_line(&mut self, token: &Token<'a>, line: &Line) {
        match token.kind {
            Kind::Tag(name) => self.add_tag(name, token),
            Kind::Comment => self.draft.add_comment(self.last, token.text),
            Kind::UnclosedComment => self.fail(token, Cause::Unclosed),
            Kind::Number(number) if line.moves > 0 || self.has_moves() => self.number = number,
            Kind::Ellipsis if !self.has_moves() => {
                self.black_starts = line.moves > 0 || line.number == Some(1);
            }
            Kind::Result(score) => {
                self.draft.result = self.draft.result.or(score);
                self.result = Some(*token);
            }
            // Above the moves, a sign such as `=` is an ornament.
            Kind::Mark(_) if !self.has_moves() && !token.text.starts_with('$') => {}
            Kind::Mark(mark) => self.draft.add_mark(self.last, Some(mark)),
            Kind::Close if closes_move_number(token) => {}
            Kind::Move(_) | Kind::Word | Kind::Close => self.add_ply(token),
            Kind::Number(_) | Kind::Ellipsis | Kind::Open => {}
        }
    }

    fn add_ply(&mut self, token: &Token) {
        let stray_word = self.stray_word.take();
        if !self.has_moves() {
            self.draft.skipped_moves = self.number.saturating_sub(1);
            self.result = None;
        } else if let Some(word) = stray_word {
            self.add_ply(&word);
        }
        self.last = self.draft.add_ply(self.last, token.ply());
        self.plies += 1;
        self.draft.add_mark(self.last, token.mark());
    }

    fn add_tag(&mut self, name: &'a str, token: &Token<'a>) {
        let name = tags::known(name).unwrap_or(name);
        let value = token.text.trim();
        self.tag_names.insert(name);
        self.stray_word = None;
        if !self.has_moves() {
            self.result = None;
        }
        if name == "FEN" {
            self.fen = Some(*token).filter(|_| !value.is_empty());
        } else if !tags::is_placeholder(value) {
            self.draft
                .add_tag(name, &decode_html_entities(&unescape(value)));
        }
    }

    /// Advertisements follow the result, but the rest of the game must not.
    fn add_after_result(&mut self, tokens: &[Token<'a>]) {
        let rest = Line::new(TokenLine {
            at: 0,
            tokens: tokens.to_vec(),
        });
        if rest.first_word.is_some() {
            return;
        }
        for pair in tokens.windows(2) {
            if let (Kind::Number(number), Kind::Move(_)) = (pair[0].kind, pair[1].kind)
                && number.checked_sub(1) == Some(self.number)
                && !self.has_moves_after_result
                && let Some(result) = self.result
            {
                self.add_ply(&result);
            }
        }
        for token in tokens {
            match token.kind {
                Kind::Comment => self.draft.add_comment(self.last, token.text),
                Kind::Tag(name) => self.add_tag(name, token),
                Kind::Move(_) if !self.has_moves_after_result => {
                    self.has_moves_after_result = true;
                    self.draft.dropped_variations += 1;
                }
                _ => {}
            }
        }
    }

    fn fail(&mut self, token: &Token, cause: Cause) {
        self.draft.fail(Place::Line(token.line), token.text, cause);
    }

    fn into_draft(mut self) -> Draft {
        self.variations.finish(&mut self.draft);
        if let (Some(word), None, false) = (self.stray_word, self.fen, self.has_moves()) {
            self.add_ply(&word);
        }
        if let Some(title) = self.title {
            if self.tag_names.contains("Title") {
                self.draft.add_comment(Tree::START, title);
            } else {
                self.draft.add_tag("Title", title);
            }
        }
        let plies = self.plies;
        let start = self.fen.map(|fen| (fen, Start::from_fen(fen.text)));
        match start {
            None => self.draft.starts = Start::usual().candidates(self.black_starts, plies),
            Some((_, Ok(start))) => self.draft.starts = start.candidates(self.black_starts, plies),
            Some((fen, Err(error))) => self.fail(&fen, Cause::Position(error)),
        }
        if self.fen.is_some() && self.draft.skipped_moves > 0 {
            for start in &mut self.draft.starts {
                start.move_number = u32::try_from(self.draft.skipped_moves + 1).unwrap_or(1);
            }
        }
        self.draft
    }
}

/// As in `1) h2e2`.
fn closes_move_number(parenthesis: &Token) -> bool {
    let mut before = parenthesis
        .line_so_far
        .trim_end()
        .chars()
        .rev()
        .skip(1)
        .take(4)
        .peekable();
    before.peek().is_some_and(char::is_ascii_digit)
        && before
            .find(|c| !c.is_ascii_digit())
            .is_none_or(char::is_whitespace)
}

fn unescape(value: &str) -> String {
    let pieces: Vec<String> = value
        .split("\\\\")
        .map(|piece| piece.replace("\\\"", "\""))
        .collect();
    pieces.join("\\")
}
