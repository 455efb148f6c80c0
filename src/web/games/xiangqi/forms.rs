//! Reading Xiangqi's forms.

use super::words;
use crate::games::xiangqi::engine::Level;
use crate::games::xiangqi::{
    Action, HANDICAPS, History, Person, Player, Point, Position, Proposal, Setup, Side,
    TimeControl, handicap,
};
use crate::games::{Millis, Seats};
use crate::web::fields::{Fields, missing};
use crate::web::problem::Problem;
use crate::web::visitor::Preferences;

/// The usual time controls: minutes, and seconds added with each move.
pub const PRESETS: [(&str, (f64, f64)); 7] = [
    ("3+2", (3.0, 2.0)),
    ("5+3", (5.0, 3.0)),
    ("10+0", (10.0, 0.0)),
    ("10+5", (10.0, 5.0)),
    ("15+10", (15.0, 10.0)),
    ("30+20", (30.0, 20.0)),
    ("60+30", (60.0, 30.0)),
];
const USUAL_LEVEL: usize = 3;
const MOVE_LETTERS: usize = 40;

pub fn setup(form: &Fields, me: &Preferences) -> Result<(Setup, Seats), Problem> {
    let random = if rand::random() {
        Side::Red
    } else {
        Side::Black
    };
    let sides = [
        ("red", Some(Side::Red)),
        ("black", Some(Side::Black)),
        ("random", Some(random)),
        ("both", None),
    ];
    let side = form.choice("side", &sides)?.unwrap_or(Some(Side::Red));
    let against_computer =
        form.choice("opponent", &[("friend", false), ("computer", true)])? == Some(true);
    let level = form
        .within("level", 1..=usize::from(Level::TOP.number()))?
        .unwrap_or(USUAL_LEVEL);
    let level = u8::try_from(level)
        .ok()
        .and_then(Level::new)
        .unwrap_or(Level::TOP);

    let person = Some(Player::Person(person(form, me)?));
    let opponent = against_computer.then_some(Player::Computer(level));
    let (players, seats) = match side {
        Some(Side::Red) => ([person, opponent], Seats::only(Side::Red.index())),
        Some(Side::Black) => ([opponent, person], Seats::only(Side::Black.index())),
        None if against_computer => return Err(Problem::unreadable(phrase!("both-and-computer"))),
        None => ([person.clone(), person], Seats::BOTH),
    };
    let (start, time) = (Box::new(start(form)?), time(form)?);
    Ok((
        Setup::Play {
            start,
            players,
            time,
        },
        seats,
    ))
}

fn person(form: &Fields, me: &Preferences) -> Result<Person, Problem> {
    let Preferences { name, rank, .. } = me.named(form)?;
    Ok(Person { name, rank })
}

fn start(form: &Fields) -> Result<Position, Problem> {
    let odds = form.choice("handicap", &HANDICAPS.map(|(name, _)| (name, name)))?;
    let Some(fen) = form.get("fen") else {
        return Ok(odds.and_then(handicap).unwrap_or_else(Position::start));
    };
    if odds.is_some() {
        return Err(Problem::unreadable(phrase!("fen-and-handicap")));
    }
    let start = Position::from_fen(fen).map_err(|error| {
        Problem::unreadable(phrase!("fen-unreadable", cause = words::fen_error(error)))
    })?;
    match is_playable(&start) {
        true => Ok(start),
        false => Err(Problem::unreadable(phrase!("fen-already-over"))),
    }
}

pub fn is_playable(position: &Position) -> bool {
    History::new(position.to_owned()).ruling().is_none()
}

fn time(form: &Fields) -> Result<Option<TimeControl>, Problem> {
    let preset = form.choice("clock", &PRESETS)?;
    let minutes = form
        .decimal("minutes", 0.0..=1440.0)?
        .or(preset.map(|preset| preset.0));
    let increment = form
        .decimal("increment", 0.0..=3600.0)?
        .or(preset.map(|preset| preset.1));
    let millis = |seconds: Option<f64>| (seconds.unwrap_or(0.0) * 1000.0).round() as Millis;
    match (
        millis(minutes.map(|minutes| minutes * 60.0)),
        millis(increment),
    ) {
        (0, 0) => Ok(None),
        (0, _) => Err(Problem::unreadable(phrase!("increment-without-minutes"))),
        (base, increment) => Ok(Some(TimeControl { base, increment })),
    }
}

pub fn action(
    form: &Fields,
    me: &Preferences,
    mask: &dyn Fn(&str) -> String,
) -> Result<Action, Problem> {
    let buttons = [
        ("join", Action::Join(Person::default())),
        ("resign", Action::Resign),
        ("draw", Action::Propose(Proposal::Draw)),
        ("takeback", Action::Propose(Proposal::Takeback)),
        ("undo", Action::Propose(Proposal::Takeback)),
        ("decline", Action::Decline),
        ("hint", Action::Hint),
        ("review", Action::Review),
        ("again", Action::Rematch),
    ];
    match (form.choice("action", &buttons)?, form.cell("cell")?) {
        (Some(Action::Join(_)), _) => {
            let Person { name, rank } = person(form, me)?;
            let (name, rank) = (mask(&name), mask(&rank));
            Ok(Action::Join(Person { name, rank }))
        }
        (Some(action), _) => Ok(action),
        (None, Some(cell)) => Point::new(cell)
            .map(Action::Click)
            .ok_or_else(|| Problem::unreadable(phrase!("no-such-cell"))),
        (None, None) => form
            .line("move", MOVE_LETTERS)?
            .map(Action::Type)
            .ok_or_else(|| missing("move, cell, action")),
    }
}
