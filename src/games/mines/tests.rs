//! Tests of layouts and of the generators, and what the solver's tests share with them.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::*;

pub fn layout(rows: &[&str]) -> Layout {
    Layout::try_from(Vec::from_iter(rows.iter().map(|row| row.to_string()))).unwrap()
}

pub fn open(position: &mut Position, layout: &Layout, cell: usize) {
    assert!(!layout.is_mine(cell));
    for cell in layout.flood(cell, |cell| position.open[cell].is_some()) {
        position.open[cell] = Some(layout.number(cell));
    }
}

pub fn is_cleared(position: &Position) -> bool {
    position.open.iter().flatten().count() + position.mines == position.size.cells()
}

/// The list under `key` in a JSON file of the project's folder.
pub fn table(path: &str, key: &str) -> Vec<Value> {
    let text = std::fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows = serde_json::from_slice::<Value>(&text).unwrap()[key].take();
    let rows: Vec<Value> = serde_json::from_value(rows).unwrap();
    assert!(rows.len() > 10);
    rows
}

fn check_bbbv(path: &str) {
    for row in table(path, "layouts") {
        let layout: Layout = serde_json::from_value(row["rows"].clone()).unwrap();
        assert_eq!(row["3bv"], layout.bbbv(), "{}", row["name"]);
        assert_eq!(serde_json::to_value(&layout).unwrap(), row["rows"]);
    }
}

#[test]
fn bbbv_matches_the_table() {
    check_bbbv("tests/data/mines-3bv.json");
}

#[test]
#[ignore = "reads ../shared"]
fn bbbv_matches_the_shared_table() {
    check_bbbv("../shared/puzzles/mines-3bv.json");
}

#[test]
fn a_flood_stops_at_numbers_and_skips_open_cells() {
    let layout = layout(&["....*."]);
    assert_eq!(layout.flood(1, |_| false), [1, 0, 2, 3]);
    assert_eq!(layout.flood(1, |cell| cell == 3), [1, 0, 2]);
    assert_eq!(layout.flood(5, |_| false), [5]);
}

#[test]
fn the_first_click_is_safe_and_opens_an_area_if_there_is_room() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..2000 {
        let (rows, cols) = (rng.random_range(1..7), rng.random_range(1..7));
        let size = Size { rows, cols };
        let (mines, first) = (
            rng.random_range(0..rows * cols),
            rng.random_range(0..rows * cols),
        );
        let layout = Layout::random(size, mines, first, &mut rng);
        assert_eq!((layout.mines(), layout.is_mine(first)), (mines, false));
        let has_room = mines + size.neighbours(first).count() < size.cells();
        assert_eq!(layout.number(first) == 0, has_room);
        assert!(first_click(size) < size.cells());
    }
}

#[test]
fn hints_clear_no_guess_boards_from_any_first_click() {
    let mut rng = StdRng::seed_from_u64(2);
    for (rows, cols, mines, boards) in [
        (9, 9, 10, 20),
        (9, 9, 30, 20),
        (2, 12, 6, 10),
        (3, 3, 8, 2),
        (16, 30, 170, 2),
    ] {
        let size = Size { rows, cols };
        for board in 0..boards {
            let first = if board == 0 {
                0
            } else {
                rng.random_range(0..size.cells())
            };
            let layout = no_guess(size, mines, first, &mut rng).unwrap();
            assert_eq!(layout.mines(), mines);
            let mut position = Position::hidden(size, mines);
            open(&mut position, &layout, first);
            while !is_cleared(&position) {
                let hint = hint(&position, &[]).unwrap();
                assert_eq!(hint.kind(), HintKind::Safe);
                open(&mut position, &layout, hint.cell);
            }
        }
    }
}

#[test]
fn no_guess_gives_up_where_every_board_needs_a_guess() {
    let size = Size { rows: 2, cols: 2 };
    assert_eq!(no_guess(size, 1, 0, &mut StdRng::seed_from_u64(3)), None);
}

#[test]
fn no_guess_boards_have_an_ordinary_bbbv() {
    let mut rng = StdRng::seed_from_u64(4);
    let size = Size { rows: 16, cols: 30 };
    let (mut plain, mut fair) = (0, 0);
    for first in (0..size.cells()).step_by(7) {
        plain += Layout::random(size, 99, first, &mut rng).bbbv();
        fair += no_guess(size, 99, first, &mut rng).unwrap().bbbv();
    }
    assert!(10 * plain.abs_diff(fair) < plain, "{plain} and {fair}");
}
