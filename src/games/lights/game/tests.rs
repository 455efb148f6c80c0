use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::lights::tests::{board, variants};

/// A game, with the log that a store would hold of it.
struct Logged {
    game: Lights,
    hint: Option<Hint>,
    setup: String,
    log: Vec<String>,
    rng: StdRng,
}

impl Logged {
    fn new(setup: Setup) -> Self {
        Logged {
            setup: serde_json::to_string(&setup).unwrap(),
            game: Lights::start(setup),
            hint: None,
            log: Vec::new(),
            rng: StdRng::seed_from_u64(1),
        }
    }

    fn dark(side: usize) -> Self {
        Self::new(Setup::plain(side, side, Variant::default()).unwrap())
    }

    /// Returns the setup of the next game, if the action starts one.
    fn act(&mut self, action: Action) -> Result<Option<Setup>, Refusal> {
        let now = Now::default();
        match (self.game).decide(&self.hint, Seats::NONE, action, now, &mut self.rng)? {
            Decision::Effect(effect) => {
                for event in effect.events {
                    self.log.push(serde_json::to_string(&event).unwrap());
                    self.game.evolve(event, 0);
                }
                self.hint = effect.ui_state.flatten();
                return Ok(effect.next_game.map(|next| next.setup));
            }
            Decision::Nothing => {}
        }
        Ok(None)
    }

    fn press(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.act(Action::Press(cell)).unwrap();
        }
    }

    fn refusal(&mut self, action: Action) -> Option<Refusal> {
        self.act(action).err()
    }

    fn view(&self, ply: Option<usize>) -> View {
        self.game.view(&self.hint, Seats::NONE, ply, Now::default())
    }

    fn folded(&self) -> Lights {
        let mut game = Lights::start(serde_json::from_str(&self.setup).unwrap());
        for event in &self.log {
            game.evolve(serde_json::from_str(event).unwrap(), 0);
        }
        game
    }
}

#[test]
fn a_board_that_is_solved_or_unsolvable_is_refused() {
    for (goal, solved, other) in [(Goal::Lit, "11", "00"), (Goal::Dark, "00", "11")] {
        let variant = Variant {
            goal,
            ..Variant::default()
        };
        let refusal = |row| Setup::new(Start::Given, board(&[row]), variant).err();
        assert_eq!(refusal(solved), Some(Refusal::AlreadySolved(goal)));
        assert_eq!(refusal("01"), Some(Refusal::Unsolvable(goal)));
        assert_eq!(refusal(other), None);
    }
}

#[test]
fn only_a_variant_is_kept_from_older_servers() {
    let format = |variant| Lights::log_format(&Setup::plain(3, 3, variant).unwrap());
    assert_eq!(variants().map(format), [1, 3, 3, 3, 3, 3, 3, 3]);
}

#[test]
fn a_press_off_the_board_and_an_undo_of_nothing_are_refused() {
    let mut game = Logged::dark(3);
    assert_eq!(game.refusal(Action::Press(9)), Some(Refusal::NoSuchCell));
    assert_eq!(game.refusal(Action::Undo), Some(Refusal::NothingToUndo));
    game.act(Action::Restart).unwrap();
    assert!(game.log.is_empty());
}

#[test]
fn a_won_game_takes_nothing_but_again() {
    let mut game = Logged::dark(3);
    game.press(&[0, 2, 4, 6, 8]);
    assert!(game.view(None).won);
    for action in [
        Action::Press(0),
        Action::Undo,
        Action::Restart,
        Action::Hint,
    ] {
        assert_eq!(game.refusal(action), Some(Refusal::Ended));
    }
    let next = game.act(Action::Again).unwrap().unwrap();
    assert_eq!((next.board, next.assisted), (board(&["000"; 3]), false));
}

#[test]
fn a_hint_marks_the_game_once_and_belongs_to_the_last_board() {
    let mut game = Logged::dark(3);
    game.press(&[0]);
    game.act(Action::Hint).unwrap();
    game.act(Action::Hint).unwrap();
    assert_eq!(game.log, [r#"{"pressed":0}"#, r#""assisted""#]);
    let hint = game.view(None).hint.unwrap();
    assert_eq!((hint.cell, hint.needed), (2, 4));
    assert!(game.view(Some(0)).hint.is_none());
}

#[test]
fn a_fold_of_the_log_equals_the_live_game() {
    let mut rng = StdRng::seed_from_u64(2);
    let mut wins = 0;
    for variant in variants().repeat(12) {
        let (rows, cols) = (rng.random_range(1..5), rng.random_range(1..5));
        let cells = rows * cols;
        let mut game = Logged::new(Setup::scramble(rows, cols, variant, &mut rng).unwrap());
        for _ in 0..30 {
            let action = match rng.random_range(0..10) {
                0 | 1 => Action::Undo,
                2 => Action::Restart,
                3 => Action::Hint,
                _ => Action::Press(rng.random_range(0..=cells)),
            };
            game.act(action).ok();
            assert_eq!(game.folded(), game.game);
            assert_eq!(game.view(Some(0)).board, game.game.setup.board);
        }
        wins += usize::from(game.view(None).won);
    }
    assert!((10..90).contains(&wins), "{wins}");
}

#[test]
fn undo_goes_back_through_every_restart() {
    let mut game = Logged::dark(3);
    game.press(&[0, 1]);
    let first = game.view(None).board;
    game.act(Action::Restart).unwrap();
    game.press(&[5]);
    game.act(Action::Restart).unwrap();
    for moves in [1, 0, 2] {
        game.act(Action::Undo).unwrap();
        assert_eq!(game.view(None).moves, moves);
    }
    assert_eq!(game.view(None).board, first);
    assert!(game.view(None).assisted);
    game.act(Action::Undo).unwrap();
    game.act(Action::Undo).unwrap();
    assert_eq!(game.refusal(Action::Undo), Some(Refusal::NothingToUndo));
}

#[test]
fn again_keeps_the_assisted_mark_only_with_the_same_board() {
    for (start, assisted) in [
        (Start::Dark, true),
        (Start::Given, true),
        (Start::Scramble, false),
    ] {
        let mut game =
            Logged::new(Setup::new(start, board(&["000"; 3]), Variant::default()).unwrap());
        game.act(Action::Hint).unwrap();
        assert_eq!(game.act(Action::Again).unwrap().unwrap().assisted, assisted);
    }
}

#[test]
fn a_full_log_still_takes_the_presses_that_lead_to_the_win() {
    let Logged { game, .. } = Logged::dark(3);
    let taken = (0..9).filter(|&cell| !game.is_repeatable(&Event::Pressed(cell)));
    assert_eq!(Vec::from_iter(taken), [0, 2, 4, 6, 8]);
}
