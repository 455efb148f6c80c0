//! What the formats with one character for each cell have in common.

use super::error::{Cause, FormatError, Place};
use super::import::Import;
use crate::games::grid::{self, GridCause, Line};
use crate::games::mines::layout::Layout;
use crate::games::mines::position::Position;
use crate::games::mines::size::{MAX_SIDE, Size};

/// A rectangle of characters that knows where each of them stood in the file.
pub struct CharGrid<'a> {
    rows: &'a [Line<'a>],
    pub size: Size,
    pub symbols: Vec<char>,
}

/// A total of mines, and where it was stated.
pub type Total = (usize, Place);

impl<'a> CharGrid<'a> {
    pub fn new(rows: &'a [Line], is_cell: impl Fn(char) -> bool) -> Result<Self, FormatError> {
        let cols = grid::width(rows, is_cell, MAX_SIDE)?;
        let symbols = rows.iter().flat_map(|row| row.symbols());
        Ok(Self {
            rows,
            size: Size {
                rows: rows.len(),
                cols,
            },
            symbols: symbols.map(|(_, c)| c.to_ascii_uppercase()).collect(),
        })
    }

    /// A grid that must have the size which a header states at `place`.
    pub fn sized(
        rows: &'a [Line],
        is_cell: impl Fn(char) -> bool,
        size: Size,
        place: Place,
    ) -> Result<Self, FormatError> {
        let (expected, found) = (size.rows, rows.len());
        if found != expected {
            return Err(Cause::Rows { expected, found }.at(place));
        }
        if let Some(&row) = rows.iter().find(|row| row.width() != size.cols) {
            let (expected, found) = (size.cols, row.width());
            let cause = Cause::Grid(GridCause::RowLength { expected, found });
            return Err(cause.at(Place::symbol(row, found.min(expected))));
        }
        Self::new(rows, is_cell)
    }

    pub fn place(&self, cell: usize) -> Place {
        Place::symbol(self.rows[cell / self.size.cols], cell % self.size.cols)
    }

    /// The cells that hold one of these characters.
    pub fn cells(&self, symbols: &str) -> Vec<usize> {
        let cells = 0..self.symbols.len();
        cells
            .filter(|&cell| symbols.contains(self.symbols[cell]))
            .collect()
    }

    /// The layout with a mine at each of these symbols. Digits are not trusted, but worked out anew.
    pub fn layout(&self, mines: &str, total: Option<Total>) -> Result<Import, FormatError> {
        let layout = Layout::new(self.size, self.cells(mines));
        match (total, layout.mines()) {
            (Some((stated, place)), found) if stated != found => {
                Err(Cause::WrongTotal { stated, found }.at(place))
            }
            _ => Ok(layout.into()),
        }
    }

    /// The position in which the digits are open and all else is hidden.
    pub fn position(&self, (mines, place): Total, flags: &str) -> Result<Import, FormatError> {
        let size = self.size;
        let number = |symbol: &char| symbol.to_digit(10).map(|number| number as u8);
        let open: Vec<_> = self.symbols.iter().map(number).collect();
        for (cell, &number) in open.iter().enumerate() {
            let hidden = size.neighbours(cell).filter(|&c| open[c].is_none()).count();
            if let Some(number) = number.filter(|&number| usize::from(number) > hidden) {
                return Err(Cause::Number { number, hidden }.at(self.place(cell)));
            }
        }
        let hidden = open.iter().filter(|number| number.is_none()).count();
        if mines > hidden {
            return Err(Cause::TooManyMines { mines, hidden }.at(place));
        }
        Ok(Import::Position {
            position: Position { size, mines, open },
            flags: self.cells(flags),
        })
    }
}

/// One line for each row.
pub fn draw(size: Size, symbol: impl Fn(usize) -> char) -> String {
    let line = |row: usize| (0..size.cols).map(move |col| row * size.cols + col);
    let symbols = (0..size.rows).flat_map(|row| line(row).map(&symbol).chain(['\n']));
    symbols.collect()
}

pub fn digit(number: u8) -> char {
    char::from_digit(number.into(), 10).unwrap_or('?')
}
