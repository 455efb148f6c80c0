//! The extractor for `/t/{key}`: a tournament, opened by one reader with the rights of that key.

use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use crate::contests::Tournament;
use crate::contests::tournament::ORGANISER;
use crate::sessions::{Access, AnySession, Player, Session};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::games::xiangqi::options::Choices;
use crate::web::language::Language;

pub struct OpenTournament {
    pub session: Arc<Session<Tournament>>,
    pub access: Access,
    /// Absent under the watch key, which only shows the tournament.
    pub player: Option<Player>,
    pub t: &'static Language,
    /// Whether pieces are drawn as symbols.
    pub symbols: bool,
}

impl FromRequest for OpenTournament {
    type Error = HttpError;
    type Future = LocalBoxFuture<'static, Result<Self, HttpError>>;

    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = RequestContext::extract(http).into_inner();
        Box::pin(async move {
            let RequestContext {
                site,
                visitor,
                http,
            } = request?;
            let opened = site
                .sessions
                .open_as(http.match_info().query("key"))
                .await?;
            let (session, access) = opened.ok_or_else(HttpError::no_such_game)?;
            site.contests.bring_up_to_date(&session).await;
            let mut player = (access == Access::Play).then(|| visitor.identify().clone());
            if let Some(player) = &mut player {
                site.sessions.check_loan(&*session, player).await?;
            }
            let symbols = Choices::of(&visitor.preferences.choices).symbols();
            Ok(OpenTournament {
                session,
                access,
                player,
                t: visitor.language,
                symbols,
            })
        })
    }
}

impl OpenTournament {
    pub fn read<T>(&self, look: impl FnOnce(&Tournament) -> T) -> T {
        self.session.read(|state, _| look(&state.game))
    }

    pub fn path(&self) -> String {
        let header = self.session.header();
        format!(
            "/t/{}",
            self.access.pick(&header.play_key, &header.watch_key)
        )
    }

    pub fn is_organiser(&self) -> bool {
        self.session
            .read(|state, _| state.seats(self.player.as_ref()) == ORGANISER)
    }

    pub fn entrant(&self) -> Option<usize> {
        self.read(|tournament| tournament.entrant_of(self.player.as_ref()?))
    }

    pub fn require_player(&self) -> Result<&Player, HttpError> {
        self.player
            .as_ref()
            .ok_or_else(|| HttpError::forbidden(phrase!("watching-only")))
    }
}
