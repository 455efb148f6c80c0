use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::mines::{Action, Deal, Mines, Setup, Size};
use crate::games::{Decision, Game, Now, Seats, SolverJob};

const SIZE: Size = Size { rows: 3, cols: 4 };

/// Move n is made after n² seconds.
fn act(game: &mut Mines, action: Action, rng: &mut StdRng) {
    match game.decide(
        &Default::default(),
        Seats::NONE,
        action,
        Now::default(),
        rng,
    ) {
        Ok(Decision::Effect(effect)) => {
            let at = 1000 * (game.turns.len() as Millis + 1).pow(2);
            (effect.events.into_iter()).for_each(|event| game.evolve(event, at));
        }
        Ok(Decision::Work(job)) => act(game, job.run(rng), rng),
        _ => {}
    }
}

fn analysis(game: &Mines) -> Analysis {
    let ui_state = Default::default();
    let view = game.view(&ui_state, Seats::NONE, None, Now::default());
    Analysis::of(&view.outcome.unwrap())
}

/// The share of the layouts that fit, of three mines, with a mine in any of the cells.
fn risk_by_brute_force(field: &Field, cells: &[usize]) -> f64 {
    let sets = (0..1_usize << SIZE.cells()).filter(|set| set.count_ones() == 3);
    let fits = |set: &usize| {
        (field.position.open.iter().enumerate()).all(|(cell, number)| {
            let around = SIZE.neighbours(cell).filter(|near| set >> near & 1 == 1);
            number.is_none_or(|it| set >> cell & 1 == 0 && around.count() == usize::from(it))
        })
    };
    let fitting = Vec::from_iter(sets.filter(fits));
    let losing = (fitting.iter()).filter(|&set| cells.iter().any(|cell| set >> cell & 1 == 1));
    losing.count() as f64 / fitting.len() as f64
}

#[test]
fn every_risk_matches_brute_force() {
    let mut rng = StdRng::seed_from_u64(1);
    let (mut chords, mut needless) = (0, 0);
    for _ in 0..150 {
        let layout = Layout::random(SIZE, 3, 0, &mut rng);
        let mut game = Mines::start(Setup::given(layout, Some(0), false).unwrap());
        let mut fields = Vec::new();
        while game.ended.is_none() {
            fields.truncate(game.turns.len());
            fields.push(game.field.clone());
            let cell = rng.random_range(0..SIZE.cells());
            let actions = [
                Action::Flag(cell, None),
                Action::Chord(cell),
                Action::Dig(cell),
            ];
            act(&mut game, actions[rng.random_range(0..3)].clone(), &mut rng);
        }
        for (mv, field) in analysis(&game).moves().iter().zip(&fields) {
            let targets = field.targets(mv.cell);
            let expected = risk_by_brute_force(field, &targets);
            match mv.kind {
                MoveKind::Flag => assert!(!game.turns[mv.ply - 1].toggled.is_empty()),
                MoveKind::Guess(risk) => {
                    let hidden = (0..SIZE.cells()).filter(|&cell| !field.is_open(cell));
                    let least = hidden.map(|cell| risk_by_brute_force(field, &[cell]));
                    assert!(expected > 0.0 && (risk.taken - expected).abs() < 1e-9);
                    assert!((risk.least - least.fold(1.0, f64::min)).abs() < 1e-9);
                    chords += usize::from(targets.len() > 1);
                    needless += usize::from(risk.least == 0.0);
                }
                _ => assert_eq!(expected, 0.0),
            }
        }
    }
    assert!(chords > 5 && needless > 5, "{chords} {needless}");
}

#[test]
fn a_first_click_is_a_guess_only_on_a_given_layout() {
    let (size, mines, no_guess) = (Size { rows: 1, cols: 2 }, 1, false);
    let given = Setup::given(Layout::new(size, [1]), None, false).unwrap();
    let (taken, safest, least) = (0.5, 0, 0.5);
    for (setup, kind) in [
        (
            Setup::Deal(Deal {
                size,
                mines,
                no_guess,
            }),
            MoveKind::Safe,
        ),
        (
            given,
            MoveKind::Guess(Risk {
                taken,
                safest,
                least,
            }),
        ),
    ] {
        let mut game = Mines::start(setup);
        act(&mut game, Action::Dig(0), &mut StdRng::seed_from_u64(1));
        assert_eq!(analysis(&game).moves()[0].kind, kind);
    }
}

#[test]
fn times_count_from_the_first_opening_and_a_spent_budget_leaves_moves_unjudged() {
    let layout = Layout::new(Size { rows: 1, cols: 6 }, [0, 3]);
    let mut game = Mines::start(Setup::given(layout, None, false).unwrap());
    for action in [
        Action::Flag(0, None),
        Action::Dig(5),
        Action::Flag(3, None),
        Action::Dig(1),
        Action::Chord(1),
    ] {
        act(&mut game, action, &mut StdRng::seed_from_u64(1));
    }
    let moves = analysis(&game).moves_within(Budget(0));
    use MoveKind::{Flag, Guess, Unknown};
    assert_eq!(
        Vec::from_iter(moves.iter().map(|mv| (mv.kind, mv.took))),
        [
            (Flag, 0),
            (Unknown, 0),
            (Flag, 5000),
            (Unknown, 7000),
            (Unknown, 9000)
        ]
    );
    // The flag beside it is right, but nothing proved it.
    let chord = analysis(&game).moves()[4].kind;
    assert!(matches!(chord, Guess(Risk { taken: 0.5, .. })));
}
