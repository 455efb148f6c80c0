//! What a player asks for, and what a job answers.

use super::event::Luck;
use super::layout::Layout;
use super::solver::SolveError;
use super::ui_state::Advice;

#[derive(Debug, Clone)]
pub enum Action {
    /// Opens a hidden cell, or chords an open one.
    Dig(usize),
    /// As `Flag` on a hidden cell, and chords an open one.
    Tap(usize, Option<bool>),
    /// Sets or lifts a flag. `None` toggles it.
    Flag(usize, Option<bool>),
    Chord(usize),
    Undo,
    Hint,
    Chances,
    Again,
    /// The same layout once more.
    Retry,
    /// The contest has ended. Only the server says so.
    Release,
    /// The result of a job that was started in that board version.
    JobDone(u64, SearchResult),
}

#[derive(Debug, Clone)]
pub enum SearchResult {
    /// A no-guess layout for this first click.
    Deal(usize, Option<Layout>),
    /// The verdict on this losing click.
    Luck(usize, Luck),
    Hint(Result<Advice, SolveError>),
    Chances(Result<Vec<Option<f64>>, SolveError>),
}

impl SearchResult {
    /// The action that asked for it.
    pub(super) fn request(&self) -> Action {
        match *self {
            SearchResult::Deal(cell, _) | SearchResult::Luck(cell, _) => Action::Dig(cell),
            SearchResult::Hint(_) => Action::Hint,
            SearchResult::Chances(_) => Action::Chances,
        }
    }
}
