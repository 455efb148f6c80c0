//! The part of a page that follows a race: on the race's own page, or beside a board.

use askama::Template;
use serde::Deserialize;

use super::open::OpenRace;
use super::words;
use crate::contests::race::HOST;
use crate::contests::{Entrant, Race, Stage};
use crate::games::Millis;
use crate::sessions::Player;
use crate::web::form::Clamped;
use crate::web::games::standings::{self, Row};
use crate::web::language::Language;

const ROWS_BESIDE: usize = 7;
const MINUTE: usize = 60_000;

/// What a page and its stream read from their address.
#[derive(Default, Clone, Copy, Deserialize)]
pub struct PanelQuery {
    /// The heat to show, from 1. By default the last.
    pub race: Option<Clamped>,
    /// How many heats had begun when the reader came. A board in a later one is where they belong.
    pub after: Option<Clamped>,
    #[serde(default)]
    pub beside: bool,
}

#[derive(Template)]
#[template(path = "race/panel.html")]
pub struct RacePanel {
    t: &'static Language,
    path: String,
    beside: bool,
    pub status: &'static str,
    headline: String,
    /// Until the last heat begins.
    pub countdown: Option<Millis>,
    minutes_left: Option<usize>,
    heats: usize,
    /// The heats that have begun.
    pub begun: usize,
    shown: usize,
    rows: Vec<Row>,
    entrants: usize,
    is_host: bool,
    pub is_entered: bool,
    /// The address of the reader's game in the heat shown.
    my_game: Option<String>,
    /// That of their game in the last heat, if they are still playing it.
    playing: Option<String>,
    has_new_board: bool,
}

impl RacePanel {
    pub fn of(open: &OpenRace, query: PanelQuery) -> RacePanel {
        open.session.read(|state, now| {
            let (race, t, player) = (&state.game, open.t, open.player.as_ref());
            let heats = race.heats.len();
            let first_lane = race.running_heat().and_then(|heat| heat.lanes.first());
            let countdown = first_lane
                .map(|lane| lane.began - now.wall)
                .filter(|&left| left > 0);
            let begun = heats - usize::from(countdown.is_some());
            let shown = query.race.map_or(heats, |it| it.0.max(1).min(heats));
            let own_lane = |number: usize| {
                let heat = race.heats[..begun].get(number.checked_sub(1)?)?;
                Some(&heat.lanes[heat.lane_of(player?)?])
            };
            let (status, headline) = match countdown {
                Some(left) => (
                    "countdown",
                    phrase!("race-countdown", n = (left as usize).div_ceil(1000)),
                ),
                None => words::status(race),
            };
            let time_left = (race.deadline - now.uptime).clamp(0, race.setup.limit) as usize;
            let rows = rows(race, shown, &state.ui.state, player, t);
            RacePanel {
                t,
                path: open.path(),
                beside: query.beside,
                status,
                headline: t.say(&headline),
                countdown,
                minutes_left: (status == "running").then(|| time_left.div_ceil(MINUTE)),
                heats,
                begun,
                shown,
                rows: if query.beside {
                    standings::best(rows.into_iter(), ROWS_BESIDE)
                } else {
                    rows
                },
                entrants: race.entrants.len(),
                is_host: state.seats(player) == HOST,
                is_entered: player.is_some_and(|it| race.entrant(it).is_some()),
                my_game: own_lane(shown).map(|lane| format!("/g/{}", lane.keys.play_key)),
                playing: (own_lane(heats).filter(|it| it.is_playing()))
                    .map(|lane| format!("/g/{}", lane.keys.play_key)),
                has_new_board: query.after.is_some_and(|after| begun > after.0),
            }
        })
    }

    /// The board that the reader has been waiting for.
    pub fn new_board(&self) -> Option<&str> {
        self.playing.as_deref().filter(|_| self.has_new_board)
    }

    fn is_idle(&self) -> bool {
        matches!(self.status, "open" | "finished")
    }
}

/// Those of that heat, best first. After the last heat come all who have joined since.
fn rows(
    race: &Race,
    shown: usize,
    progress: &[f64],
    player: Option<&Player>,
    t: &Language,
) -> Vec<Row> {
    let row = |entrant: &Entrant, index: usize| {
        let mut named = entrant.clone();
        if named.name.is_empty() {
            named.name = t.count("player-number", index + 1);
        }
        Row {
            entrant: named,
            is_own: player.is_some_and(|it| entrant.is(it)),
            run: None,
            replay: None,
            score: Some(race.score(entrant)),
        }
    };
    let heat = shown.checked_sub(1).and_then(|index| race.heats.get(index));
    let mut rows = Vec::new();
    if let Some(heat) = heat {
        rows.extend(heat.ranking(progress).into_iter().map(|ranked| {
            let lane = &heat.lanes[ranked.lane];
            Row {
                run: Some((ranked.place, ranked.standing)),
                replay: (heat.stage == Stage::Settled).then(|| lane.keys.watch_key.clone()),
                ..row(&lane.entrant, ranked.lane)
            }
        }));
    }
    let has_run = |entrant: &Entrant| {
        heat.is_some_and(|it| {
            it.lanes
                .iter()
                .any(|lane| lane.entrant.player == entrant.player)
        })
    };
    let waiting = race
        .entrants
        .iter()
        .zip(0..)
        .filter(|(it, _)| shown == race.heats.len() && !has_run(it));
    rows.extend(waiting.map(|(entrant, index)| row(entrant, index)));
    rows
}
