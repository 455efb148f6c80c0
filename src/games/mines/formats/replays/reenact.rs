//! Plays a recording by our own rules, which gives the events of a game.

use rand::Rng;

use super::clicks::{Buttons, Click};
use super::recording::Recording;
use crate::games::mines::action::Action;
use crate::games::mines::event::Event;
use crate::games::mines::formats::error::{Cause, FormatError, Place};
use crate::games::mines::formats::import::{add_mine, checked_size};
use crate::games::mines::layout::Layout;
use crate::games::mines::replay::{Clicks, Replay};
use crate::games::mines::setup::Setup;
use crate::games::mines::state::Mines;
use crate::games::{Decision, Game, Millis, Now, Seats, SolverJob};

const MOST_CLICKS: usize = 20_000;
const MOST_NAME_CHARS: usize = 40;

pub fn reenact(recording: &Recording, rng: &mut dyn Rng) -> Result<Replay, FormatError> {
    let refused = |cause: Cause| cause.at(Place::File);
    let layout = layout(recording)?;
    let setup = Setup::given(layout.clone(), None, false);
    let mut game = Mines::start(setup.map_err(|_| refused(Cause::NoSafeCell))?);
    let mut marked = vec![false; layout.size().cells()];
    let (mut buttons, mut clicks, mut events) = (Buttons::default(), Clicks::default(), Vec::new());
    for input in &recording.inputs {
        let Some(click) = buttons.click(input.mouse) else {
            continue;
        };
        let cell = recording.cell(input);
        let is_open = cell.is_some_and(|cell| game.field.is_open(cell));
        let action = match click {
            Click::Left if !(is_open && recording.left_chords) => {
                clicks.left += 1;
                cell.filter(|_| !is_open).map(Action::Dig)
            }
            Click::Left | Click::Chord => {
                clicks.chords += 1;
                cell.map(Action::Chord)
            }
            Click::Right => {
                clicks.right += 1;
                // A question mark follows a flag, and takes one more click to clear.
                let toggles = |&cell: &usize| {
                    let gets_mark = recording.has_marks && game.field.flagged[cell];
                    !std::mem::replace(&mut marked[cell], gets_mark)
                };
                cell.filter(toggles).map(|cell| Action::Flag(cell, None))
            }
        };
        if clicks.all() > MOST_CLICKS {
            return Err(refused(Cause::ReplayClicks { most: MOST_CLICKS }));
        }
        for event in action.map_or(Vec::new(), |it| decide(&game, it, input.time, rng)) {
            game.evolve(event.clone(), input.time);
            events.push((input.time, event));
        }
        if game.ended.is_some() {
            break;
        }
    }
    if recording.is_finished && game.ended.is_none() {
        return Err(refused(Cause::ReplayEnd));
    }
    if !(events.iter()).any(|(_, event)| matches!(event, Event::Opened { .. })) {
        return Err(refused(Cause::ReplayEmpty));
    }
    let name = recording.player.trim().chars().filter(|c| !c.is_control());
    Ok(Replay {
        layout,
        player: name.take(MOST_NAME_CHARS).collect(),
        clicks,
        events,
    })
}

fn layout(recording: &Recording) -> Result<Layout, FormatError> {
    let size = checked_size(recording.cols, recording.rows, Place::File)?;
    let mut layout = Layout::new(size, []);
    for &mine in &recording.mines {
        add_mine(&mut layout, mine).map_err(|cause| cause.at(Place::File))?;
    }
    Ok(layout)
}

/// The verdict on a loss is worked out on the spot: an import is off the web workers already.
fn decide(game: &Mines, action: Action, time: Millis, rng: &mut dyn Rng) -> Vec<Event> {
    let now = Now {
        wall: time,
        ..Now::default()
    };
    match game.decide(&Default::default(), Seats::NONE, action, now, rng) {
        Ok(Decision::Effect(effect)) => effect.events,
        Ok(Decision::Work(job)) => decide(game, job.run(rng), time, rng),
        Ok(Decision::Nothing) | Err(_) => Vec::new(),
    }
}
