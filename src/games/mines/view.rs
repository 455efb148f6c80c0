//! What may be shown of a game of Minesweeper. No mine is in it until the game has ended.

use super::layout::Layout;
use super::position::Position;
use super::setup::{Deal, Setup};
use super::state::{End, Mines};
use super::ui_state::{Advice, UiState};
use crate::games::Millis;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    Hidden,
    Flag,
    Open(u8),
    Mine,
    Hit,
    WrongFlag,
}

pub struct View<'a> {
    pub position: Position,
    pub cells: Vec<Cell>,
    pub flags: usize,
    pub deal: Option<Deal>,
    pub study: bool,
    pub assisted: bool,
    /// The moves up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    /// The last click, and how many cells it opened.
    pub last: Option<(usize, usize)>,
    /// Absent until the first opening.
    pub time: Option<Millis>,
    pub hint: Option<&'a Advice>,
    pub chances: Option<&'a [Option<f64>]>,
    pub outcome: Option<Outcome<'a>>,
}

pub struct Outcome<'a> {
    pub end: End,
    pub layout: &'a Layout,
    pub first_click: Option<usize>,
    pub bbbv: usize,
    /// The part of the 3BV that was cleared.
    pub cleared: usize,
}

impl<'a> View<'a> {
    pub(super) fn new(
        game: &'a Mines,
        ui_state: &'a UiState,
        ply: Option<usize>,
        now: Millis,
    ) -> Self {
        let moves = game.turns.len();
        let ply = ply.map_or(moves, |ply| ply.min(moves));
        let mut field = game.field.clone();
        game.turns[ply..]
            .iter()
            .rev()
            .for_each(|turn| field.undo(turn));

        let outcome = game
            .ended
            .zip(game.layout.as_ref())
            .map(|((end, _), layout)| {
                let bbbv = layout.bbbv();
                Outcome {
                    end,
                    layout,
                    first_click: game.first_click(),
                    bbbv,
                    cleared: bbbv.saturating_sub(clicks_left(layout, &game.field.position)),
                }
            });
        let mut cells: Vec<Cell> = (field.position.open.iter().zip(&field.flagged))
            .map(|seen| match seen {
                (Some(number), _) => Cell::Open(*number),
                (None, true) => Cell::Flag,
                (None, false) => Cell::Hidden,
            })
            .collect();
        if let Some(Outcome {
            end: End::Lost { hit, .. },
            layout,
            ..
        }) = outcome
            && ply == moves
        {
            show_mines(&mut cells, layout, hit);
        }
        let ui_state = (ply == moves).then_some(ui_state);
        let until = game.ended.map_or(now, |(_, at)| at);
        View {
            cells,
            flags: field.flagged.iter().filter(|&&flag| flag).count(),
            position: field.position,
            deal: match game.setup {
                Setup::Deal(deal) => Some(deal),
                _ => None,
            },
            study: game.is_study(),
            assisted: game.assisted,
            ply,
            moves,
            last: (game.turns[..ply].last()).map(|turn| (turn.click, turn.opened.len())),
            time: game.started.map(|(_, since)| (until - since).max(0)),
            hint: ui_state.and_then(|ui_state| ui_state.hint.as_ref()),
            chances: ui_state.and_then(|ui_state| ui_state.chances.as_deref()),
            outcome,
        }
    }
}

fn show_mines(cells: &mut [Cell], layout: &Layout, hit: usize) {
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell = match (*cell, layout.is_mine(index)) {
            _ if index == hit => Cell::Hit,
            (Cell::Hidden, true) => Cell::Mine,
            (Cell::Flag, false) => Cell::WrongFlag,
            (seen, _) => seen,
        };
    }
}

/// The fewest clicks that would still win: openings first, then the numbers that none uncovers.
fn clicks_left(layout: &Layout, position: &Position) -> usize {
    let mut open: Vec<bool> = position.open.iter().map(Option::is_some).collect();
    let mut safe: Vec<usize> = (0..open.len())
        .filter(|&cell| !layout.is_mine(cell))
        .collect();
    safe.sort_by_key(|&cell| layout.number(cell) != 0);
    let mut clicks = 0;
    for cell in safe {
        if !open[cell] {
            clicks += 1;
            for cell in layout.flood(cell, |cell| open[cell]) {
                open[cell] = true;
            }
        }
    }
    clicks
}
