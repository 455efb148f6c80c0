//! A puzzle as a file: lines of digits, and a note of the rules unless they are the classic ones.

use super::board::{Board, MAX_SIDE};
use super::variant::{Goal, Variant};
use crate::games::grid::{self, GridError};

// As the fields that start a game.
const WRAP: &str = "wrap=on";
const THREE_COLOURS: &str = "colours=3";
const GOAL_DARK: &str = "goal=dark";

/// Reads lines of `0`, `1` (lit) and, with three colours, `2` (half lit). The rules that the file
/// names are added to those asked for.
pub fn read(bytes: &[u8], asked: Variant) -> Result<(Board, Variant), GridError> {
    let text = grid::decode(bytes).ok_or(GridError::UNKNOWN_FORMAT)?;
    let lines = grid::lines(&text);
    let mut variant = asked;
    for word in lines.iter().flat_map(|line| line.words()) {
        match word.trim_start_matches('#').to_lowercase().as_str() {
            WRAP => variant.wraps = true,
            THREE_COLOURS | "colors=3" => variant.three_colours = true,
            GOAL_DARK => variant.goal = Goal::Dark,
            _ => {}
        }
    }
    let is_lamp = |c| c == '0' || c == '1' || (c == '2' && variant.three_colours);
    let (rows, _) = grid::rows_and_notes(&lines, is_lamp);
    grid::check_one_grid(&rows, is_lamp)?;
    Ok((Board::from_rows(&rows, MAX_SIDE)?, variant))
}

pub fn write(board: &Board, variant: Variant) -> String {
    let rules = [
        variant.wraps.then_some(WRAP),
        variant.three_colours.then_some(THREE_COLOURS),
        (variant.goal == Goal::Dark).then_some(GOAL_DARK),
    ];
    let rules = Vec::from_iter(rules.into_iter().flatten());
    let note = (!rules.is_empty()).then(|| format!("# {}", rules.join(" ")));
    let lines = board.text_rows().chain(note);
    lines.map(|line| line + "\n").collect()
}
