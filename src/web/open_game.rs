//! The extractor for `/g/{key}`: a game, opened by one viewer with the rights of that key.

use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::context::RequestContext;
use super::error::HttpError;
use super::form::Fields;
use super::page::Links;
use super::site::Site;
use super::viewer::Viewer;
use super::web_session::WebSession;
use crate::games::{Game, Seats};
use crate::sessions::{Access, Actor, Looker, Session};
use crate::store::StoreError;

pub struct OpenGame {
    pub session: Arc<dyn WebSession>,
    pub viewer: Viewer,
}

impl FromRequest for OpenGame {
    type Error = HttpError;
    type Future = LocalBoxFuture<'static, Result<Self, HttpError>>;

    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = RequestContext::extract(http).into_inner();
        Box::pin(async move {
            let request = request?;
            let game = OpenGame::open(&request, request.http.match_info().query("key")).await?;
            let mut game = game.ok_or_else(HttpError::no_such_game)?;
            // A change looks at the store for itself, but a seat may have been lent on another server.
            let may_have_borrowed = game.session.has_seats() && game.seats() == Seats::NONE;
            if request.site.store.is_shared()
                && (request.http.method().is_safe() || may_have_borrowed)
            {
                game.session.refresh().await?;
                game.check_loan(&request.site).await?;
            }
            Ok(game)
        })
    }
}

impl OpenGame {
    pub async fn open(request: &RequestContext, key: &str) -> Result<Option<Self>, HttpError> {
        let opened = request.site.sessions.open(key).await?;
        let Some((session, access)) =
            opened.and_then(|(it, access)| Some((it.into_game()?, access)))
        else {
            return Ok(None);
        };
        // The watch link only shows the game, even to one of its players.
        let player = request
            .visitor
            .player()
            .filter(|_| access == Access::Play)
            .cloned();
        let viewer = Viewer {
            t: request.t(),
            player,
            access,
            choices: request.visitor.preferences.choices.clone(),
            query: session.view_options(&request.query())?,
        };
        let mut game = OpenGame { session, viewer };
        game.check_loan(&request.site).await?;
        Ok(Some(game))
    }

    /// Takes from the viewer a seat whose link has been revoked.
    pub async fn check_loan(&mut self, site: &Site) -> Result<(), StoreError> {
        if let Some(player) = self
            .viewer
            .player
            .as_mut()
            .filter(|_| self.session.has_seats())
        {
            Box::pin(site.sessions.check_loan(&*self.session, player)).await?;
        }
        Ok(())
    }

    /// Gives a browser that has no cookie its own, so that it can take a seat.
    pub fn identify(&mut self, request: &RequestContext) {
        let player = request.visitor.identify();
        if self.viewer.access == Access::Play && self.viewer.player.is_none() {
            self.viewer.player = Some(player.clone());
        }
    }

    /// The visitor as this game sees them. A watcher is nobody, or the game would join their list.
    pub fn actor(&self, request: &RequestContext) -> Actor {
        Actor {
            browser: request
                .visitor
                .browser()
                .filter(|_| self.viewer.access == Access::Play)
                .cloned(),
            player: self.viewer.player.clone(),
            client: request.visitor.client.clone(),
            ..Actor::default()
        }
    }

    /// The session, if it is of that kind.
    pub fn session_of<G: Game>(&self) -> Option<Arc<Session<G>>> {
        self.session.clone().into_any().downcast().ok()
    }

    /// A player's page stays where it opens, so that no edit is made at a place that they never saw.
    pub fn pin_place(&mut self) {
        if self.viewer.access == Access::Play
            && let Some(options) = self.session.pinned(&self.viewer.query)
        {
            self.viewer.query = options;
        }
    }

    /// Counts the request as looking at the analysis shown. Tells whether that is still deepening.
    pub fn look(&self, request: &RequestContext) -> bool {
        let visitor = &request.visitor;
        let browser = visitor.browser().filter(|_| visitor.is_htmx);
        let looker = || Looker::Request(visitor.client.clone(), browser.cloned());
        let look = self.session.look(&self.viewer, &looker);
        look.is_some_and(|look| !look.is_finished)
    }

    pub fn require_play_key(&self) -> Result<(), HttpError> {
        match self.viewer.access {
            Access::Play => Ok(()),
            Access::Watch => Err(HttpError::forbidden(phrase!("watching-only"))),
        }
    }

    /// Little is open to watchers, and that depends on how the game stands.
    pub async fn require_right_to_send(&self, form: &Fields) -> Result<(), HttpError> {
        if self.viewer.access == Access::Watch {
            self.session.refresh().await?;
            if self.session.is_open_to_watchers(form) {
                return Ok(());
            }
        }
        self.require_play_key()
    }

    pub fn path(&self) -> String {
        let header = self.session.header();
        format!(
            "/g/{}",
            self.viewer.access.pick(&header.play_key, &header.watch_key)
        )
    }

    /// A form may hold view options too, such as a switch beside the board.
    pub fn view_options_with(&self, form: &Fields) -> Fields {
        let options = self.session.view_options(&form.or(&self.viewer.query));
        options.unwrap_or_else(|_| self.viewer.query.clone())
    }

    pub fn seats(&self) -> Seats {
        self.session
            .metadata()
            .seating
            .seats(self.viewer.player.as_ref())
    }

    pub async fn links(&self, request: &RequestContext) -> Result<Links, StoreError> {
        let seat_key = match self
            .viewer
            .player
            .as_ref()
            .filter(|_| self.session.has_seats())
        {
            Some(player) => {
                request
                    .site
                    .sessions
                    .seat_link(&*self.session, player)
                    .await?
            }
            None => None,
        };
        Ok(Links {
            watch: format!("/g/{}", self.session.header().watch_key),
            seat: seat_key.map(|key| format!("{}/seat/{key}", self.path())),
            loopback_only: request.site.address.loopback_only(),
        })
    }
}
