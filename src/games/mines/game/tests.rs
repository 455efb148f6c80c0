use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Action::*;
use super::*;
use crate::games::mines::tests::layout;
use crate::games::mines::{Cell, Deal, LEVELS, Position, Size, SolveError};
use crate::games::{Progress, SolverJob};

const SMALL: [&str; 3] = ["*...", "....", "..*."];

/// A game, with the log that a store would hold of it.
struct Logged {
    game: Mines,
    ui_state: UiState,
    setup: String,
    log: Vec<(String, Millis)>,
    now: Now,
    best_time: Option<(&'static str, Millis)>,
    rng: StdRng,
}

impl Logged {
    fn new(setup: Setup) -> Self {
        Logged {
            setup: serde_json::to_string(&setup).unwrap(),
            game: Mines::start(setup),
            ui_state: UiState::default(),
            log: Vec::new(),
            now: Now::default(),
            best_time: None,
            rng: StdRng::seed_from_u64(1),
        }
    }

    fn given(rows: &[&str]) -> Self {
        Self::new(Setup::given(layout(rows), None, false).unwrap())
    }

    fn dealt(size: Size, mines: usize, no_guess: bool) -> Self {
        Self::new(
            Setup::deal(Deal {
                size,
                mines,
                no_guess,
            })
            .unwrap(),
        )
    }

    fn study(position: Position) -> Self {
        let flags = Vec::new();
        Self::new(Setup::Study { position, flags })
    }

    fn decide(&mut self, action: Action) -> Decided {
        (self.game).decide(&self.ui_state, Seats::NONE, action, self.now, &mut self.rng)
    }

    fn job(&mut self, action: Action) -> Job {
        match self.decide(action) {
            Ok(Decision::Work(job)) => job,
            _ => panic!("no job was started"),
        }
    }

    /// Runs any job at once. Returns the setup of the next game, if the action starts one.
    fn act(&mut self, action: Action) -> Result<Option<Setup>, Refusal> {
        match self.decide(action)? {
            Decision::Effect(effect) => {
                self.append(effect.events);
                self.ui_state = effect.ui_state.unwrap_or_default();
                self.best_time = (effect.progress.and_then(Progress::outcome))
                    .and_then(|it| it.category.zip(it.time));
                return Ok(effect.next_game.map(|next| next.setup));
            }
            Decision::Work(job) => {
                let result = job.run(&mut self.rng);
                return self.act(result);
            }
            Decision::Nothing => {}
        }
        Ok(None)
    }

    fn append(&mut self, events: Vec<Event>) {
        for event in events {
            let json = serde_json::to_string(&event).unwrap();
            self.log.push((json, self.now.wall));
            self.game.evolve(event, self.now.wall);
        }
    }

    fn play(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.act(action).unwrap();
        }
    }

    fn wait(&mut self, millis: Millis) {
        self.now.wall += millis;
        self.now.uptime += millis;
    }

    fn win(&mut self) {
        let layout = self.game.layout.clone().unwrap();
        for cell in (0..layout.size().cells()).filter(|&cell| !layout.is_mine(cell)) {
            if !self.game.field.is_open(cell) {
                self.play([Dig(cell)]);
            }
        }
        assert_eq!(self.end(), Some(End::Won));
    }

    fn refusal(&mut self, action: Action) -> Option<Refusal> {
        self.act(action).err()
    }

    fn view(&self, ply: Option<usize>) -> View<'_> {
        self.game.view(&self.ui_state, Seats::NONE, ply, self.now)
    }

    fn end(&self) -> Option<End> {
        Some(self.view(None).outcome?.end)
    }

    fn folded(&self) -> Mines {
        let mut game = Mines::start(serde_json::from_str(&self.setup).unwrap());
        for (event, at) in &self.log {
            game.evolve(serde_json::from_str(event).unwrap(), *at);
        }
        game
    }
}

#[test]
fn a_setup_needs_a_mine_count_that_leaves_a_safe_cell() {
    let (size, no_guess) = (Size { rows: 2, cols: 2 }, false);
    let refusal = |mines| {
        Setup::deal(Deal {
            size,
            mines,
            no_guess,
        })
        .err()
    };
    assert_eq!(refusal(0), Some(Refusal::MineCount { most: 3 }));
    assert_eq!(refusal(3), None);
    assert_eq!(refusal(4), Some(Refusal::MineCount { most: 3 }));
    let full = Setup::given(layout(&["**"]), None, false);
    assert_eq!(full.err(), Some(Refusal::NoSafeCell));
}

#[test]
fn a_cell_off_the_board_is_refused() {
    let mut game = Logged::given(&SMALL);
    for click in [Dig(12), Tap(12, None), Flag(12, Some(true)), Chord(12)] {
        assert_eq!(game.refusal(click), Some(Refusal::NoSuchCell));
    }
}

#[test]
fn undo_needs_a_move_and_retry_an_end() {
    let mut game = Logged::given(&SMALL);
    assert_eq!(game.refusal(Undo), Some(Refusal::NothingToUndo));
    game.play([Dig(3)]);
    assert_eq!(game.refusal(Retry), Some(Refusal::NothingToRetry));
}

#[test]
fn an_ended_game_takes_no_click_and_only_a_loss_is_undone() {
    let mut game = Logged::given(&SMALL);
    game.play([Dig(3), Dig(0)]);
    for action in [Dig(4), Tap(4, None), Flag(4, None), Chord(1), Hint, Chances] {
        assert_eq!(game.refusal(action), Some(Refusal::Ended));
    }
    game.play([Undo]);
    game.win();
    assert_eq!(game.refusal(Undo), Some(Refusal::Ended));
}

#[test]
fn a_study_takes_no_move() {
    let mut game = Logged::study(Position::hidden(Size { rows: 2, cols: 2 }, 1));
    for action in [Dig(0), Flag(0, None), Undo, Retry] {
        assert_eq!(game.refusal(action), Some(Refusal::Study));
    }
    assert_eq!(game.refusal(Hint), None);
}

#[test]
fn a_position_that_the_solver_cannot_count_is_refused_and_marks_nothing() {
    let mut impossible = Position::hidden(Size { rows: 1, cols: 3 }, 1);
    impossible.open[1] = Some(2);
    let mut lattice = Position::hidden(Size { rows: 50, cols: 50 }, 900);
    for cell in (0..2500).filter(|cell| cell % 2 == 1 && cell / 50 % 2 == 1) {
        lattice.open[cell] = Some(2);
    }
    for (position, error) in [
        (impossible, SolveError::Impossible),
        (lattice, SolveError::TooLarge),
    ] {
        let mut game = Logged::study(position);
        assert_eq!(game.refusal(Chances), Some(Refusal::Solver(error)));
        assert!(game.log.is_empty());
    }
}

#[test]
fn a_board_that_always_needs_a_guess_is_not_dealt() {
    let mut game = Logged::dealt(Size { rows: 2, cols: 2 }, 1, true);
    assert_eq!(game.refusal(Dig(0)), Some(Refusal::TooDenseForNoGuess));
    assert!(game.log.is_empty());
}

#[test]
fn an_outdated_hint_is_worked_out_again() {
    let mut game = Logged::given(&SMALL);
    game.play([Dig(3)]);
    let outdated = game.job(Hint).run(&mut game.rng);
    game.play([Dig(8)]);
    let fresh = game.job(outdated).run(&mut game.rng);
    game.play([fresh]);
    let (cell, _) = game.view(None).hint.unwrap().verdict();
    assert_eq!(cell, 11);
}

#[test]
fn an_outdated_deal_does_not_replace_the_layout() {
    let mut game = Logged::dealt(LEVELS[0].size, 10, true);
    let outdated = game.job(Dig(0)).run(&mut game.rng);
    game.play([Dig(1)]);
    let (layout, logged) = (game.game.layout.clone(), game.log.len());
    game.play([outdated]);
    assert_eq!((game.game.layout, game.log.len()), (layout, logged));
}

#[test]
fn an_outdated_losing_click_respects_a_new_flag() {
    let mut game = Logged::given(&SMALL);
    let outdated = game.job(Dig(0)).run(&mut game.rng);
    game.play([Flag(0, None), outdated]);
    assert_eq!((game.end(), game.view(None).cells[0]), (None, Cell::Flag));
}

#[test]
fn a_losing_click_loses_even_if_its_job_cannot_run() {
    let mut game = Logged::given(&SMALL);
    let fallback = game.job(Dig(0)).fallback().unwrap();
    game.play([fallback]);
    let (hit, luck) = (0, Luck::Unknown);
    assert_eq!(game.end(), Some(End::Lost { hit, luck }));
}

#[test]
fn only_an_unassisted_win_has_a_best_time() {
    for (help, best_time) in [(None, Some(("beginner", 7000))), (Some(Hint), None)] {
        let mut game = Logged::dealt(LEVELS[0].size, 10, false);
        game.wait(500);
        game.play([Dig(40)]);
        game.play(help);
        game.wait(7000);
        game.win();
        assert_eq!(game.best_time, best_time);
    }
}

#[test]
fn a_fold_of_the_log_equals_the_live_game() {
    let mut rng = StdRng::seed_from_u64(2);
    let (mut wins, mut losses) = (0, 0);
    for round in 0..90 {
        let size = Size {
            rows: rng.random_range(3..6),
            cols: rng.random_range(4..6),
        };
        let layout = Layout::random(size, 3, 0, &mut rng);
        let mut game = match round % 3 {
            0 => Logged::new(Setup::given(layout, Some(0), false).unwrap()),
            kind => Logged::dealt(size, 2, kind == 1),
        };
        for _ in 0..30 {
            let cell = rng.random_range(0..size.cells());
            let action = match rng.random_range(0..12) {
                0 | 1 => Undo,
                2 => Hint,
                3 => Chances,
                4 => Flag(cell, None),
                5 => Tap(cell, Some(rng.random())),
                6 => Chord(cell),
                _ => Dig(cell),
            };
            game.wait(rng.random_range(0..2000));
            game.act(action).ok();
            assert_eq!(game.folded(), game.game);
        }
        wins += usize::from(game.end() == Some(End::Won));
        losses += usize::from(game.log.iter().any(|(event, _)| event.contains("lost")));
    }
    assert!(wins >= 10 && losses >= 10, "{wins} and {losses}");
}

#[test]
fn setting_a_flag_twice_sets_it_once() {
    for click in [Flag, Tap] {
        let mut game = Logged::given(&SMALL);
        for (on, flags, moves) in [
            (Some(true), 1, 1),
            (Some(true), 1, 1),
            (Some(false), 0, 2),
            (Some(false), 0, 2),
            (None, 1, 3),
            (None, 0, 4),
        ] {
            game.play([click(0, on)]);
            assert_eq!(
                (game.view(None).flags, game.view(None).moves),
                (flags, moves)
            );
        }
    }
}

#[test]
fn each_step_of_an_ended_game_has_its_own_time() {
    let mut game = Logged::given(&SMALL);
    for action in [Flag(0, None), Dig(3), Flag(4, None), Dig(10)] {
        game.wait(1000);
        game.play([action]);
    }
    game.wait(1000);
    let times = [0, 1, 2, 3, 4].map(|ply| game.view(Some(ply)).time);
    assert_eq!(times, [None, None, Some(0), Some(1000), Some(2000)]);
    assert_eq!(game.view(Some(0)).outcome.unwrap().time, 2000);
}

#[test]
fn a_clock_that_was_set_back_gives_the_time_played_and_no_record() {
    for step in [2000, 9000, 3_600_000] {
        let mut game = Logged::dealt(LEVELS[0].size, 10, false);
        game.play([Dig(40)]);
        game.wait(9000);
        game.now.wall -= step;
        assert_eq!(game.view(None).time, Some(9000));
        game.win();
        assert_eq!((game.view(None).time, game.best_time), (Some(9000), None));
        assert_eq!(game.folded(), game.game);
    }
}

#[test]
fn an_outage_counts_toward_the_time() {
    let mut game = Logged::dealt(LEVELS[0].size, 10, false);
    game.play([Dig(40)]);
    game.wait(1000);
    game.now.wall += 60_000;
    game.win();
    assert_eq!(game.best_time, Some(("beginner", 61_000)));
}

#[test]
fn a_log_without_uptimes_keeps_its_time() {
    let mut game = Logged::given(&["*.."]);
    game.log = vec![
        (r#"{"opened":{"click":1,"cells":[1]}}"#.into(), 5000),
        (r#"{"opened":{"click":2,"cells":[2]}}"#.into(), 6234),
        (r#""won""#.into(), 6234),
    ];
    game.game = game.folded();
    assert_eq!(game.view(None).outcome.unwrap().time, 1234);
}

#[test]
fn again_after_any_number_of_retries_deals_with_the_first_settings() {
    let mut game = Logged::dealt(LEVELS[1].size, 40, true);
    let first = game.game.setup.clone();
    game.play([Dig(0)]);
    let layout = game.game.layout.clone().unwrap();
    let mine = (0..256).find(|&cell| layout.is_mine(cell)).unwrap();
    for _ in 0..2 {
        game.play([Dig(mine)]);
        game = Logged::new(game.act(Retry).unwrap().unwrap());
        assert_eq!(game.folded().layout.as_ref(), Some(&layout));
        assert_eq!(game.act(Again), Ok(Some(first.clone())));
    }
}

#[test]
fn only_the_flags_that_spoil_a_chord_are_blamed() {
    let wrong_flags = |last| {
        let mut game = Logged::given(&["*....", ".....", "....*"]);
        game.play([Dig(6), Flag(1, None), Flag(9, None), last]);
        game.view(None).outcome.unwrap().wrong_flags
    };
    assert_eq!(wrong_flags(Chord(6)), [1]);
    assert!(wrong_flags(Dig(0)).is_empty());
}

#[test]
fn a_given_opening_is_not_the_players_work() {
    // Cell 3 is a zero, and cell 1 a number that its opening would show anyway.
    for (first, by_moves) in [(None, 3), (Some(3), 2), (Some(1), 3)] {
        let mut game = Logged::new(Setup::given(layout(&SMALL), first, false).unwrap());
        game.win();
        let outcome = game.view(None).outcome.unwrap();
        assert_eq!((outcome.cleared, outcome.cleared_by_moves), (3, by_moves));
    }
}

#[test]
fn chances_are_help_only_once_there_are_mines() {
    let mut game = Logged::dealt(LEVELS[0].size, 10, false);
    game.play([Chances]);
    let view = game.view(None);
    assert!(view.undealt && view.chances.is_some() && !view.assisted);
    game.play([Dig(40), Chances]);
    assert!(game.view(None).assisted);
}

#[test]
fn again_marks_each_game_whose_mines_the_other_could_show() {
    // The moves before Again, and whether the game and its copy are then marked.
    for (moves, marks) in [
        (vec![], (true, false)),
        (vec![Dig(3)], (true, true)),
        (vec![Dig(3), Dig(0)], (false, true)),
    ] {
        let mut game = Logged::given(&SMALL);
        game.play(moves);
        let copy = Logged::new(game.act(Again).unwrap().unwrap());
        assert_eq!((game.folded().assisted, copy.game.assisted), marks);
    }
    let mut dealt = Logged::dealt(LEVELS[0].size, 10, false);
    dealt.play([Dig(40), Again]);
    assert!(!dealt.game.assisted);
}

#[test]
fn a_full_log_still_takes_what_ends_the_game() {
    let mut game = Logged::given(&SMALL);
    game.play([Flag(3, None)]);
    for (action, is_taken) in [
        (Dig(1), true),
        (Flag(3, None), true),
        (Flag(0, None), false),
        (Undo, false),
    ] {
        let Ok(Decision::Effect(effect)) = game.decide(action) else {
            panic!("nothing was decided");
        };
        assert_eq!(game.game.is_repeatable(&effect.events[0]), !is_taken);
    }
}
