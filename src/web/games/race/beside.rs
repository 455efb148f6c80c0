//! The standings beside an entrant's board.

use askama::Template;

use super::open::OpenRace;
use super::panel::{PanelQuery, RacePanel};
use crate::contests::{Heat, Race};
use crate::games::Contested;
use crate::games::lights::Lights;
use crate::games::mines::Mines;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Clamped;
use crate::web::open_game::OpenGame;

#[derive(Template)]
#[template(path = "race/beside.html")]
struct Beside {
    panel: RacePanel,
    stream: String,
}

/// Empty for a game that is in no race. A watcher of the game is a watcher of the race.
pub async fn beside(request: &RequestContext, game: &OpenGame) -> Result<String, HttpError> {
    let Some(key) = race_of::<Mines>(game).or_else(|| race_of::<Lights>(game)) else {
        return Ok(String::new());
    };
    // The game outlasts a race that has expired, or is damaged.
    let Ok(Some((session, _))) = request.site.sessions.open_as::<Race>(&key).await else {
        return Ok(String::new());
    };
    let open = OpenRace::new(request, session, game.viewer.access).await;
    let has_game = |heat: &Heat| {
        heat.lanes
            .iter()
            .any(|it| it.keys.play_key == game.session.header().play_key)
    };
    let heat = open
        .session
        .read(|state, _| state.game.heats.iter().rposition(has_game))
        .map_or(0, |it| it + 1);
    let panel = RacePanel::of(
        &open,
        PanelQuery {
            race: Some(Clamped(heat)),
            after: None,
            beside: true,
        },
    );
    // Never less than this heat, or a server whose clock lags would send the player to the board that they are at.
    let stream = format!(
        "{}/events?beside=on&race={heat}&after={}",
        open.path(),
        panel.begun.max(heat)
    );
    Ok(Beside { panel, stream }.render()?)
}

fn race_of<G: Contested>(game: &OpenGame) -> Option<String> {
    let session = game.session_of::<G>()?;
    session.read(|state, _| Some(state.game.run().filter(|it| !it.is_daily)?.contest.clone()))
}
