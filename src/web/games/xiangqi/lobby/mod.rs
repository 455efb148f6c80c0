//! The lobby's page, and the stream that keeps its lists current.

mod games;
pub mod seek;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use actix_web::web::Data;
use askama::Template;
use futures_util::stream::unfold;
use tokio::sync::broadcast::Receiver;

pub use self::games::Newest;
use self::games::{Games, REFRESH_EVERY, WaitingGame};
use super::forms::{MOST_DAYS, PRESETS};
use super::words;
use crate::players::{Changed, Lobby, blocks};
use crate::sessions::{PING_EVERY, PlayerId, Rendering};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::game_list::Listing;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html};
use crate::web::sse;

const USUAL_CLOCK: &str = "10+5";

#[derive(Template)]
#[template(path = "lobby/page.html")]
struct LobbyPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    fragment: String,
}

#[derive(Template)]
#[template(path = "lobby/fragment.html")]
struct Fragment<'a> {
    t: &'static Language,
    reader: &'a Reader,
    games: &'a Games,
}

struct Reader {
    t: &'static Language,
    id: Option<PlayerId>,
    is_account: bool,
    kept_from: HashSet<PlayerId>,
}

impl Reader {
    async fn of(request: &RequestContext) -> Result<Reader, HttpError> {
        let id = request.visitor.player().map(|player| player.id.clone());
        let kept_from = match &id {
            Some(id) => blocks::kept_from(&*request.site.store, id).await?,
            None => HashSet::new(),
        };
        Ok(Reader {
            t: request.t(),
            id,
            is_account: request.visitor.preferences.is_account(),
            kept_from,
        })
    }

    fn owns(&self, game: &WaitingGame) -> bool {
        self.id.as_ref() == Some(&game.owner)
    }

    fn render(&self, games: &Games) -> askama::Result<String> {
        Fragment {
            t: self.t,
            reader: self,
            games,
        }
        .render()
    }
}

impl Fragment<'_> {
    fn open_games(&self) -> impl Iterator<Item = &WaitingGame> {
        self.games
            .open
            .iter()
            .filter(|game| !self.reader.kept_from.contains(&game.owner))
    }

    fn is_anybody_there(&self) -> bool {
        self.open_games().any(|game| !self.reader.owns(game))
    }
}

fn lobby(request: &RequestContext) -> Result<&Lobby, HttpError> {
    (request.site.lobby.as_ref()).ok_or_else(|| HttpError::forbidden(phrase!("no-lobby")))
}

pub async fn page(request: RequestContext) -> Response {
    let usual = Fields::from_iter([("clock", USUAL_CLOCK)]);
    render(&request, &request.query().or(&usual), None).await
}

async fn render(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let games = Games::load(&request.site, lobby(request)?).await?;
    let (t, fragment) = (request.t(), Reader::of(request).await?.render(&games)?);
    let layout = request.layout(t.get("lobby"), "/lobby".into(), error).await;
    Ok(html(
        LobbyPage {
            layout,
            t,
            form,
            fragment,
        }
        .render()?,
        error,
    ))
}

pub async fn events(request: RequestContext, newest: Data<Newest>) -> Response {
    let games = Games::load(&request.site, lobby(&request)?).await?;
    let stream = LobbyStream {
        sign_outs: request.site.identities.subscribe(),
        reader: Reader::of(&request).await?,
        request: request.clone(),
        newest,
        games: Arc::new(games),
        sent: String::new(),
    };
    sse::open(&request, |_| {
        unfold(stream, async |mut it| {
            Some((it.next().await.transpose()?, it))
        })
    })
}

struct LobbyStream {
    request: RequestContext,
    reader: Reader,
    sign_outs: Receiver<Changed>,
    newest: Data<Newest>,
    games: Arc<Games>,
    sent: String,
}

impl LobbyStream {
    fn may_be_signed_out(&mut self) -> bool {
        let mut changes = std::iter::from_fn(|| self.sign_outs.try_recv().ok());
        changes.any(|changed| {
            self.reader
                .id
                .as_ref()
                .is_some_and(|id| changed.contains(id))
        })
    }

    async fn next(&mut self) -> Result<Option<Arc<Rendering>>, HttpError> {
        let began = Instant::now();
        while began.elapsed() < PING_EVERY {
            // The page connects again, as whoever it is now.
            if self.may_be_signed_out() {
                return Ok(None);
            }
            let fragment = self.reader.render(&self.games)?;
            if fragment != self.sent {
                self.sent = fragment;
                return Ok(Some(Arc::new(sse::event(&self.sent, 0))));
            }
            tokio::time::sleep(REFRESH_EVERY).await;
            if let Some(newer) = self
                .newest
                .after(&self.games, &self.request.site, lobby(&self.request)?)
                .await
            {
                self.games = newer;
            }
        }
        Ok(Some(sse::PING.clone()))
    }
}
