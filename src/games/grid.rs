//! Finds a grid of characters in a text file, however the file was saved.

use std::collections::BTreeSet;

use super::text;

/// Decodes a file and puts plain ASCII for the look-alikes that editors and input methods
/// write. Gives `None` for a binary file.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = text::decode(bytes);
    let mut plain = String::with_capacity(text.len());
    for c in text.trim_end_matches('\x1a').chars() {
        match c {
            '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '…' => plain.push_str("..."),
            '×' => plain.push('x'),
            '“' | '”' | '‘' | '’' => plain.push('"'),
            '！'..='～' => plain.extend(char::from_u32(u32::from(c) - 0xfee0)),
            '\n' | '\t' => plain.push(c),
            _ if c.is_whitespace() => plain.push(' '),
            _ if c.is_control() => return None,
            _ => plain.push(c),
        }
    }
    break_nested_list(&mut plain);
    Some(plain.split_inclusive('\n').map(without_decimals).collect())
}

/// Gives each row of `[[0, 1], [1, 0]]` one line, wherever its line ends were.
fn break_nested_list(text: &mut String) {
    let mut brackets = text.match_indices('[').map(|(at, _)| at);
    let start = brackets.find(|at| text[at + 1..].trim_start().starts_with('['));
    if let Some((start, end)) = start
        .zip(text.rfind(']'))
        .filter(|(start, end)| start < end)
    {
        let list = text[start..end].replace('\n', " ").replace("],", "]");
        text.replace_range(start..end, &list.replace(']', "\n"));
    }
}

/// Blanks the tail of each `1.0` or `1E+00` in a row of fields, lest it be read as more cells.
fn without_decimals(line: &str) -> String {
    let is_gap = |c| c == '\n' || is_separator(c);
    let has_fields = line.trim_matches(is_gap).contains(is_gap);
    let mut plain = String::with_capacity(line.len());
    for piece in line.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let is_its_first_digit = |n: f64| word[..1].parse() == Ok(n);
        if has_fields && word.contains(['.', '+']) && word.parse().is_ok_and(is_its_first_digit) {
            plain.extend([
                &word[..1],
                &" ".repeat(word.len() - 1),
                &piece[word.len()..],
            ]);
        } else {
            plain.push_str(piece);
        }
    }
    plain
}

/// One line of a file. Lines and columns count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines that hold more than separators and ruling.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let numbered = text.lines().zip(1..);
    numbered
        .map(|(text, number)| Line { number, text })
        .filter(|line| line.symbols().any(|(_, c)| !"-=+~`".contains(c)))
        .collect()
}

fn is_separator(c: char) -> bool {
    " \t,;|\"'[]{}".contains(c)
}

impl<'a> Line<'a> {
    /// Every character but the separators, with its column.
    pub fn symbols(self) -> impl Iterator<Item = (usize, char)> + 'a {
        let columns = (1..).zip(self.text.chars());
        columns.filter(|&(_, c)| !is_separator(c))
    }

    pub fn width(self) -> usize {
        self.symbols().count()
    }

    /// The runs of characters between separators.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        let words = self.text.split(is_separator);
        words.filter(|word| !word.is_empty())
    }

    /// Whether the line holds a word, which a row with a slip of the finger does not.
    pub fn is_prose(self, is_cell: impl Fn(char) -> bool) -> bool {
        let mut runs = self.text.split(|c: char| !c.is_alphabetic() || is_cell(c));
        runs.any(|run| run.len() >= 3 && run.chars().any(|c| !run.starts_with(c)))
    }

    /// The column of the symbol with this index, or the column past the last symbol.
    pub fn column(self, index: usize) -> usize {
        let past_the_end = || self.symbols().last().map_or(1, |(column, _)| column + 1);
        let symbol = self.symbols().nth(index);
        symbol.map_or_else(past_the_end, |(column, _)| column)
    }

    /// The spreadsheet field in which each symbol stands.
    fn fields(self) -> Vec<usize> {
        let tabbed = self.text.trim().contains('\t');
        let mut field = 0;
        let mut fields = Vec::new();
        for c in self.text.chars() {
            if c == ',' || c == ';' || (c == '\t' && tabbed) {
                field += 1;
            } else if !is_separator(c) {
                fields.push(field);
            }
        }
        fields
    }

    fn fault(self, index: usize, cause: GridCause) -> GridError {
        GridError {
            line: self.number,
            column: self.column(index),
            cause,
        }
    }
}

/// Why a text holds no grid, and where. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause:?} at {line}:{column}")]
pub struct GridError {
    pub line: usize,
    pub column: usize,
    pub cause: GridCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridCause {
    /// "There is no board in it."
    NoBoard,
    /// "It is in none of the known formats."
    UnknownFormat,
    /// "A second board starts here."
    SecondBoard,
    /// "`x` does not stand for a cell."
    Character(char),
    /// "This row has 4 cells, and should have 5."
    RowLength { expected: usize, found: usize },
    /// "The cells are spaced unevenly. Write every cell, and one row to a line."
    Spacing,
    /// "A board has at most 14 rows and 14 columns."
    TooLarge { max: usize },
}

impl GridError {
    pub const NO_BOARD: Self = Self {
        line: 1,
        column: 1,
        cause: GridCause::NoBoard,
    };
    pub const UNKNOWN_FORMAT: Self = Self {
        cause: GridCause::UnknownFormat,
        ..Self::NO_BOARD
    };
}

/// Parts the rows of a grid from the notes above and below it, in that order.
///
/// A line that might be a mistyped row counts as a row, so that [`width`] refuses it: to skip
/// it as a title would give another board without a word.
pub fn rows_and_notes<'a>(
    lines: &[Line<'a>],
    is_cell: impl Fn(char) -> bool + Copy,
) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let cells = |line: &Line| line.symbols().filter(|&(_, c)| is_cell(c)).count();
    let mut clean = lines.iter().filter(|line| cells(line) == line.width());
    let first = clean.next();
    let last = clean.next_back().or(first);
    let model = first.map(|row| (row.width(), row.words().count() > 1));
    let inside = first.map_or(0, |line| line.number)..last.map_or(0, |line| line.number);
    let widths = [first, last].map(|line| line.map(|line| line.width()));
    lines.iter().partition(|line| {
        let as_wide = widths.contains(&Some(line.width()));
        let holds_a_row = model.is_some_and(|model| holds_a_row(**line, model, is_cell));
        if first.is_some_and(|&row| is_row_of_other_symbols(**line, row, is_cell)) {
            true
        } else if line.is_prose(is_cell) {
            // A spreadsheet's `#DIV/0!` or `#N/A` starts no comment.
            let is_error = |word: &str| word.ends_with(['!', '?']) || word == "#N/A";
            let is_comment = (line.words().next())
                .is_some_and(|word| word.starts_with(['#', '/']) && !is_error(word));
            let is_row_like = (as_wide && 2 * cells(line) > line.width()) || holds_a_row;
            !is_comment && (inside.contains(&line.number) || is_row_like)
        } else {
            let is_row_like =
                (2 * cells(line) >= line.width() || holds_a_row) && !is_size_or_date(line.text);
            inside.contains(&line.number) || as_wide || is_row_like
        }
    })
}

/// Whether a line is a row of symbols that we do not read, such as `XOO`, rather than a title.
fn is_row_of_other_symbols(line: Line, row: Line, is_cell: impl Fn(char) -> bool) -> bool {
    let symbols = || line.symbols().map(|(_, c)| c);
    if symbols().all(|c| is_cell(c) || "XOxo".contains(c)) {
        return !is_size_or_date(line.text);
    }
    let is_one_word = line.words().count() == 1 && symbols().all(|c| c.is_ascii_alphabetic());
    // A real word has more letters to it, or starts with a capital.
    let is_real = BTreeSet::from_iter(symbols()).len() > 3
        || symbols()
            .enumerate()
            .all(|(at, c)| c.is_uppercase() == (at == 0));
    is_one_word && !is_real && line.width() == row.width()
}

/// Refuses blocks of rows that are set apart. One stray blank line beside a row, or one after
/// every row, parts nothing.
pub fn check_one_grid(rows: &[Line], is_cell: impl Fn(char) -> bool) -> Result<(), GridError> {
    check_symbols(rows, is_cell)?;
    let gaps = Vec::from_iter(rows.windows(2).map(|pair| pair[1].number - pair[0].number));
    let usual = gaps.iter().min();
    let mut inner = gaps
        .iter()
        .zip(1..)
        .skip(1)
        .take(gaps.len().saturating_sub(2));
    match inner.find(|&(gap, _)| Some(gap) > usual) {
        Some((_, row)) => Err(rows[row].fault(0, GridCause::SecondBoard)),
        None => Ok(()),
    }
}

/// Whether a line is a row of this shape but for a remark, or for a word in place of one cell.
fn holds_a_row(
    line: Line,
    (width, is_spaced): (usize, bool),
    is_cell: impl Fn(char) -> bool,
) -> bool {
    let is_cells = |word: &str, len| word.len() == len && word.chars().all(&is_cell);
    if !is_spaced {
        line.words()
            .next()
            .is_some_and(|word| is_cells(word, width))
    } else {
        line.words().filter(|word| is_cells(word, 1)).count() >= (width - 1).max(2)
    }
}

/// Whether a line is like `10x10`, `9x9/10` or `2024-01-31`.
fn is_size_or_date(text: &str) -> bool {
    let parts: Vec<_> = text.split(['x', 'X', '/', '-', ':']).collect();
    let is_number = |part: &&str| {
        let digits = part.trim_matches(is_separator);
        digits.len() <= 4 && digits.parse::<u16>().is_ok()
    };
    parts.len() > 1 && parts.iter().all(is_number)
}

fn check_symbols(rows: &[Line], is_cell: impl Fn(char) -> bool) -> Result<(), GridError> {
    for row in rows {
        if let Some((index, (_, c))) = row.symbols().enumerate().find(|(_, (_, c))| !is_cell(*c)) {
            return Err(row.fault(index, GridCause::Character(c)));
        }
    }
    Ok(())
}

/// Checks that rows form a rectangle of cells, and gives its width.
pub fn width(
    rows: &[Line],
    is_cell: impl Fn(char) -> bool,
    max: usize,
) -> Result<usize, GridError> {
    let first = *rows.first().ok_or(GridError::NO_BOARD)?;
    check_symbols(rows, is_cell)?;
    if let Some(row) = rows.get(max) {
        return Err(row.fault(0, GridCause::TooLarge { max }));
    }
    // The commonest width is the intended one, so that the odd row gets the blame.
    let widths: Vec<_> = rows.iter().map(|row| row.width()).collect();
    let votes = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let expected = widths.iter().copied().rev().max_by_key(votes).unwrap_or(0);
    let fields = first.fields();
    for (row, &found) in rows.iter().zip(&widths) {
        if found != expected {
            let cause = GridCause::RowLength { expected, found };
            return Err(row.fault(found.min(expected), cause));
        }
        if found > max {
            return Err(row.fault(max, GridCause::TooLarge { max }));
        }
        // Rows that leave different fields empty have lost cells.
        if let Some(index) = (row.fields().iter().zip(&fields)).position(|(a, b)| a != b) {
            return Err(row.fault(index, GridCause::Spacing));
        }
    }
    // A lone line such as `010 111` is as likely to be two rows as one, and the `1` in `1 *..`
    // may be the row's number.
    let words = Vec::from_iter(first.words().map(str::len));
    let is_grouped = words.len() != 1 && words.len() != expected;
    if is_grouped && (rows.len() == 1 || words.first() < words.get(1)) {
        return Err(first.fault(0, GridCause::Spacing));
    }
    Ok(expected)
}
