//! What may be shown of a game of Minesweeper. No mine is in it until the game, and any contest
//! that it is part of, has ended.

use super::layout::Layout;
use super::position::Position;
use super::replay::Replay;
use super::setup::{Deal, Setup};
use super::state::{End, Field, Mines, Turn};
use super::ui_state::{Advice, UiState};
use crate::games::{Millis, Now, Seats, Secrecy};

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
    /// Whether the mines still wait for the first click.
    pub undealt: bool,
    pub study: bool,
    pub replay: Option<&'a Replay>,
    pub assisted: bool,
    pub is_run: bool,
    pub secrecy: Option<Secrecy>,
    /// The moves up to the board shown, and in the whole game.
    pub ply: usize,
    pub moves: usize,
    /// The last click, and how many cells it opened.
    pub last: Option<(usize, usize)>,
    /// The timer's reading at the board shown. Absent before the first opening.
    pub time: Option<Millis>,
    /// Its reading at the move after that.
    pub next_time: Option<Millis>,
    pub hint: Option<&'a Advice>,
    pub chances: Option<&'a [Option<f64>]>,
    /// The game's, whichever board is shown.
    pub outcome: Option<Outcome<'a>>,
}

pub struct Outcome<'a> {
    pub end: End,
    pub time: Millis,
    pub layout: &'a Layout,
    pub first_click: Option<usize>,
    /// The wrong flags that made a chord lose.
    pub wrong_flags: Vec<usize>,
    pub bbbv: usize,
    /// The part of the 3BV that is cleared.
    pub cleared: usize,
    /// The same, without an opening that came with the layout.
    pub cleared_by_moves: usize,
    pub(super) start: Field,
    pub(super) turns: &'a [Turn],
    pub(super) is_timed_from_start: bool,
    /// Other programs too deal after the first click.
    pub(super) is_first_click_safe: bool,
}

impl<'a> View<'a> {
    pub fn is_veiled(&self) -> bool {
        self.secrecy.is_some_and(|it| it.is_veiled)
    }

    pub(super) fn new(
        game: &'a Mines,
        ui_state: &'a UiState,
        viewer: Seats,
        ply: Option<usize>,
        now: Now,
    ) -> Self {
        let secret = game.secret_run().map(|run| (run, game.run_standing()));
        let secrecy = secret.map(|(run, standing)| run.secrecy(standing.status, viewer));
        let is_veiled = secrecy.is_some_and(|it| it.is_veiled);
        let turns = if is_veiled { &[] } else { &game.turns[..] };
        let moves = turns.len();
        let ply = ply.map_or(moves, |ply| ply.min(moves));
        let mut field = field_after(game, ply);
        if is_veiled {
            field.position.open.fill(None);
        }
        let mut cells: Vec<Cell> = (field.position.open.iter().zip(&field.flagged))
            .map(|seen| match seen {
                (Some(number), _) => Cell::Open(*number),
                (None, true) => Cell::Flag,
                (None, false) => Cell::Hidden,
            })
            .collect();
        if let (Some(End::Lost { hit, .. }), Some(layout)) = (game.ended, &game.layout)
            && ply == moves
            && secrecy.is_none()
        {
            show_mines(&mut cells, layout, hit);
        }
        let ui_state = (ply == moves).then_some(ui_state);
        let last = turns[..ply].last();
        View {
            cells,
            flags: field.flagged.iter().filter(|&&flag| flag).count(),
            position: field.position,
            deal: game.setup.settings(),
            undealt: game.is_undealt(),
            study: game.is_study(),
            replay: game.replay(),
            assisted: game.assisted,
            is_run: game.setup.run().is_some(),
            secrecy,
            ply,
            moves,
            last: last.map(|turn| (turn.click, turn.opened.len())),
            time: match game.ended.is_none() && ply == moves {
                true => (game.read_timer(now.wall, Some(now.uptime))).map(|reading| reading.time),
                false if is_veiled => secret.map(|(_, standing)| standing.time),
                false => last.and_then(|turn| turn.time),
            },
            next_time: turns.get(ply).and_then(|turn| turn.time),
            hint: ui_state.and_then(|ui_state| ui_state.hint.as_ref()),
            chances: ui_state.and_then(|ui_state| ui_state.chances.as_deref()),
            outcome: secrecy.is_none().then(|| outcome(game)).flatten(),
        }
    }
}

fn field_after(game: &Mines, ply: usize) -> Field {
    let mut field = game.field.clone();
    for turn in game.turns[ply..].iter().rev() {
        field.undo(turn);
    }
    field
}

fn outcome(game: &Mines) -> Option<Outcome<'_>> {
    let (end, layout, last) = (game.ended?, game.layout.as_ref()?, game.turns.last());
    let field = &game.field;
    let losing_chord = last.filter(|it| matches!(end, End::Lost { .. }) && field.is_open(it.click));
    let is_to_blame = |&cell: &usize| field.flagged[cell] && !layout.is_mine(cell);
    let (bbbv, left) = (layout.bbbv(), clicks_left(layout, &field.position));
    let start = field_after(game, 0);
    let at_start = clicks_left(layout, &start.position);
    Some(Outcome {
        end,
        time: last.and_then(|turn| turn.time).unwrap_or(0),
        layout,
        first_click: game.first_click(),
        wrong_flags: (losing_chord.into_iter())
            .flat_map(|chord| layout.size().neighbours(chord.click))
            .filter(is_to_blame)
            .collect(),
        bbbv,
        cleared: bbbv.saturating_sub(left),
        cleared_by_moves: at_start.saturating_sub(left),
        start,
        turns: &game.turns,
        is_timed_from_start: game.setup.run().is_some(),
        is_first_click_safe: !matches!(game.setup, Setup::Given { .. }),
    })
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
