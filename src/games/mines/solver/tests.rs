use std::collections::HashMap;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::mines::tests::{is_cleared, layout, open, table};
use crate::games::mines::{Layout, Position, Size};

fn position(rows: &[impl AsRef<str>], mines: usize) -> Position {
    let symbols = rows.iter().flat_map(|row| row.as_ref().chars());
    let open: Vec<_> = symbols.map(|c| c.to_digit(10).map(|n| n as u8)).collect();
    let size = Size {
        rows: rows.len(),
        cols: open.len() / rows.len(),
    };
    Position { size, mines, open }
}

fn cites_the_total(reason: Reason) -> bool {
    use Reason::{AllMinesFound, MineCountMine, MineCountSafe};
    matches!(
        reason,
        AllMinesFound { .. } | MineCountSafe { .. } | MineCountMine { .. }
    )
}

fn check_chances(path: &str) {
    for row in table(path, "positions") {
        let name = &row["name"];
        let rows: Vec<String> = serde_json::from_value(row["rows"].clone()).unwrap();
        let position = position(&rows, row["total_mines"].as_u64().unwrap() as usize);
        let expected: Vec<Vec<Option<f64>>> =
            serde_json::from_value(row["probability"].clone()).unwrap();
        let expected = expected.concat();
        for (found, expected) in chances(&position).unwrap().iter().zip(&expected) {
            assert!(
                (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-9,
                "{name}"
            );
        }
        let hint = hint(&position, &[]).unwrap();
        let is_safe = hint.kind() == HintKind::Safe;
        assert_eq!(is_safe, expected.contains(&Some(0.0)), "{name}");
        assert_eq!(is_safe, expected[hint.cell] == Some(0.0), "{name}");
        assert_eq!(
            row["needs_mine_count"],
            is_safe && cites_the_total(hint.reason),
            "{name}"
        );
    }
}

#[test]
fn chances_and_hints_match_the_table() {
    check_chances("tests/data/mines-probabilities.json");
}

#[test]
#[ignore = "reads ../shared"]
fn chances_and_hints_match_the_shared_table() {
    check_chances("../shared/puzzles/mines-probabilities.json");
}

/// Every set of mines, of any size, that agrees with these open cells.
fn brute_force(position: &Position, numbers: &[usize]) -> Vec<u32> {
    let bits = |cells: &mut dyn Iterator<Item = usize>| cells.map(|cell| 1 << cell).sum::<u32>();
    let hidden = bits(&mut (0..position.size.cells()).filter(|&c| position.open[c].is_none()));
    let rule = |&cell: &usize| {
        (
            bits(&mut position.size.neighbours(cell)),
            position.open[cell].unwrap(),
        )
    };
    let rules: Vec<_> = numbers.iter().map(rule).collect();
    let subsets = std::iter::successors(Some(hidden), |&set| Some(set.checked_sub(1)? & hidden));
    let fits = |set: &u32| {
        rules
            .iter()
            .all(|&(near, n)| (set & near).count_ones() == u32::from(n))
    };
    subsets.filter(fits).collect()
}

/// A small position with at most 12 hidden cells, which is now and then impossible.
fn small_position(rng: &mut StdRng) -> Position {
    let size = Size {
        rows: rng.random_range(1..=4),
        cols: rng.random_range(3..=6),
    };
    let mines = rng.random_range(1..=size.cells() / 3);
    let layout = Layout::new(size, rand::seq::index::sample(rng, size.cells(), mines));
    let mut position = Position::hidden(size, mines + usize::from(rng.random_ratio(1, 8)));
    let mut hidden = size.cells();
    let goal = rng.random_range(mines + 1..=12);
    while hidden > goal {
        let cell = rng.random_range(0..size.cells());
        if !layout.is_mine(cell) && position.open[cell].is_none() {
            position.open[cell] = Some(layout.number(cell) + u8::from(rng.random_ratio(1, 80)));
            hidden -= 1;
        }
    }
    position
}

/// The counts that an overlap's reason states add up, with the marked mines.
fn check_overlap(position: &Position, hint: &Hint) {
    let (full, other, number, shared) = match hint.reason {
        Reason::OverlapSafe { number, shared, .. } => {
            (hint.proof[0], hint.proof[1], number, shared)
        }
        Reason::OverlapMine { other, shared, .. } => (hint.proof[1], hint.proof[0], other, shared),
        _ => return,
    };
    let size = position.size;
    let is_its_own = |&&mine: &&usize| size.touch(mine, full) && !size.touch(mine, other);
    let marked = hint.mines.iter().filter(is_its_own).count();
    assert_eq!(usize::from(number - shared), marked, "{position:?}");
}

#[test]
fn chances_hints_and_proofs_agree_with_brute_force() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..3000 {
        let position = small_position(&mut rng);
        let cells = 0..position.size.cells();
        let flagged: Vec<bool> = cells.clone().map(|_| rng.random_ratio(2, 3)).collect();
        let (numbers, hidden): (Vec<_>, Vec<_>) = cells.partition(|&c| position.open[c].is_some());
        let has_the_total = |set: &u32| set.count_ones() as usize == position.mines;
        let mut layouts = brute_force(&position, &numbers);
        layouts.retain(has_the_total);
        if layouts.is_empty() {
            assert_eq!(chances(&position), Err(SolveError::Impossible));
            assert_eq!(hint(&position, &flagged), Err(SolveError::Impossible));
            continue;
        }
        let share = |sets: &[u32], cell: usize| {
            sets.iter().filter(|&set| set >> cell & 1 == 1).count() as f64 / sets.len() as f64
        };
        let found = chances(&position).unwrap();
        for &cell in &hidden {
            assert!(
                (found[cell].unwrap() - share(&layouts, cell)).abs() < 1e-12,
                "{position:?}"
            );
        }
        let certain = |chance: f64| {
            Vec::from_iter(
                hidden
                    .iter()
                    .copied()
                    .filter(|&c| share(&layouts, c) == chance),
            )
        };
        assert_eq!(safe_cells(&position).unwrap(), certain(0.0));

        let hint = hint(&position, &flagged).unwrap();
        let mut proved = brute_force(&position, &hint.proof);
        proved.retain(|set| !cites_the_total(hint.reason) || has_the_total(set));
        assert!(
            hint.mines.iter().all(|&mine| share(&proved, mine) == 1.0),
            "{position:?}"
        );
        check_overlap(&position, &hint);
        let new_mine = certain(1.0).iter().any(|&mine| !flagged[mine]);
        match (hint.kind(), hint.reason) {
            (HintKind::Safe, _) => assert_eq!(share(&proved, hint.cell), 0.0, "{position:?}"),
            (HintKind::Mine, _) => {
                assert_eq!(share(&proved, hint.cell), 1.0, "{position:?}");
                assert!(certain(0.0).is_empty() && (!flagged[hint.cell] || is_cleared(&position)));
            }
            (
                _,
                Reason::Guess { risk }
                | Reason::BoldGuess { risk, .. }
                | Reason::ForcedGuess { risk },
            ) => {
                assert!(certain(0.0).is_empty() && !new_mine && risk < 1.0);
                assert_eq!(Some(risk), found[hint.cell]);
            }
            _ => unreachable!(),
        }
    }
}

/// In how many of the layouts perfect play wins if it opens `cell` first, by trying everything.
fn wins_from(
    size: Size,
    layouts: &[u32],
    cell: usize,
    solved: &mut HashMap<Vec<u32>, usize>,
) -> usize {
    let shown = |set: u32, cell: usize| {
        let number = size.neighbours(cell).filter(|c| set >> c & 1 == 1).count();
        (set >> cell & 1 == 0).then_some(number)
    };
    let wins_after = |number| {
        let mut part = layouts.to_vec();
        part.retain(|&set| shown(set, cell) == Some(number));
        if !solved.contains_key(&part) {
            let tells = |&c: &usize| part.iter().any(|&set| shown(set, c) != shown(part[0], c));
            let choices = (0..size.cells()).filter(tells);
            let best = choices.map(|c| wins_from(size, &part, c, solved)).max();
            solved.insert(part.clone(), best.unwrap_or(part.len()));
        }
        solved[&part]
    };
    (0..=8).map(wins_after).sum()
}

#[test]
fn a_guess_in_the_endgame_wins_as_often_as_any() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut guesses = 0;
    while guesses < 150 {
        let position = small_position(&mut rng);
        let (size, cells) = (position.size, 0..position.size.cells());
        let (numbers, hidden): (Vec<_>, Vec<_>) = cells.partition(|&c| position.open[c].is_some());
        let mut layouts = brute_force(&position, &numbers);
        layouts.retain(|set| set.count_ones() as usize == position.mines);
        if let Ok(hint) = hint(&position, &[true; 24])
            && hint.kind() == HintKind::Guess
            && layouts.len() <= 30
        {
            let mut solved = HashMap::new();
            let mut wins = |cell| wins_from(size, &layouts, cell, &mut solved);
            let best = hidden.into_iter().map(&mut wins).max();
            assert_eq!(Some(wins(hint.cell)), best, "{position:?}");
            guesses += 1;
        }
    }
}

#[test]
fn each_hint_gives_the_simplest_reason() {
    use Reason::*;
    let check = |rows: &[&str], total, cell, proof: &[usize], mines: &[usize], reason| {
        let (proof, mines) = (proof.to_vec(), mines.to_vec());
        let expected = Hint {
            cell,
            proof,
            mines,
            reason,
        };
        assert_eq!(hint(&position(rows, total), &[]), Ok(expected));
    };
    check(&["1.1.."], 2, 3, &[2, 0], &[1], HasAllMines { number: 1 });
    check(&["1..."], 2, 1, &[0], &[], OnlyCellsLeft { number: 1 });
    check(
        &["....", "11.."],
        3,
        2,
        &[5, 4],
        &[],
        OverlapSafe {
            number: 1,
            other: 1,
            shared: 1,
        },
    );
    check(
        &[".1.1."],
        1,
        0,
        &[1, 3],
        &[],
        MineCountSafe { total: 1, left: 1 },
    );
    check(&["1..."], 1, 2, &[0], &[1], AllMinesFound { total: 1 });
    check(&["..", "11"], 1, 1, &[], &[], ForcedGuess { risk: 0.5 });
}

#[test]
fn two_layouts_that_look_the_same_get_the_same_hints() {
    let [a, b] = [["*...", "....", "...*"], ["*...", "....", "*..."]].map(|rows| {
        let layout = layout(&rows);
        let mut position = Position::hidden(layout.size(), 2);
        open(&mut position, &layout, 1);
        (hint(&position, &[]).unwrap(), chances(&position).unwrap())
    });
    assert_eq!(a, b);
}

#[test]
fn following_hints_always_makes_progress() {
    let mut rng = StdRng::seed_from_u64(2);
    let size = Size { rows: 8, cols: 8 };
    let mut wins = 0;
    for _ in 0..30 {
        let layout = Layout::random(size, 13, first_click(size), &mut rng);
        let (mut position, mut flagged) = (Position::hidden(size, 13), [false; 64]);
        open(&mut position, &layout, first_click(size));
        while !is_cleared(&position) {
            let hint = hint(&position, &flagged).unwrap();
            assert!(position.open[hint.cell].is_none() && !flagged[hint.cell]);
            match (hint.kind(), layout.is_mine(hint.cell)) {
                (HintKind::Mine, true) => flagged[hint.cell] = true,
                (HintKind::Guess, true) => break,
                (HintKind::Mine, false) => panic!("{hint:?} is wrong"),
                _ => open(&mut position, &layout, hint.cell),
            }
        }
        wins += usize::from(is_cleared(&position));
    }
    assert!(wins >= 15, "{wins}");
}

#[test]
fn chances_stay_exact_on_the_largest_board() {
    let mut position = Position::hidden(Size { rows: 50, cols: 50 }, 1250);
    position.open[0] = Some(1);
    let found = chances(&position).unwrap();
    assert!((found[1].unwrap() - 1.0 / 3.0).abs() < 1e-12);
    assert!((found[2499].unwrap() - 1249.0 / 2496.0).abs() < 1e-12);
}

#[test]
fn the_chances_of_many_numbers_add_up_to_the_total() {
    let rows = [".1.1.".repeat(10), ".".repeat(50), ".".repeat(50)];
    let rows: Vec<_> = rows.iter().cycle().take(48).collect();
    let position = position(&rows, 165);
    let found: Vec<_> = chances(&position).unwrap().into_iter().flatten().collect();
    assert!(found.iter().all(|&chance| 0.0 < chance && chance < 1.0));
    assert!((found.iter().sum::<f64>() - 165.0).abs() < 1e-9);
}

#[test]
fn a_position_too_large_to_count_still_gets_simple_hints() {
    let size = Size { rows: 50, cols: 50 };
    let mut position = Position::hidden(size, 900);
    for cell in (0..size.cells()).filter(|cell| cell % 2 == 1 && cell / 50 % 2 == 1) {
        position.open[cell] = Some(2);
    }
    position.open[51] = Some(0);
    assert_eq!(chances(&position), Err(SolveError::TooLarge));
    assert_eq!(
        hint(&position, &[]).unwrap().reason,
        Reason::HasAllMines { number: 0 }
    );
}
