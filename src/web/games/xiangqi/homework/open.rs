//! The extractor for `/h/{key}`. The play key is the pupils' link, and the watch key shows all results.

use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use crate::contests::homework::{COACH, Homework};
use crate::games::xiangqi::Notation;
use crate::sessions::{Access, AnySession, Player, Session};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::games::xiangqi::options::Choices;
use crate::web::language::Language;

pub struct OpenHomework {
    pub session: Arc<Session<Homework>>,
    pub path: String,
    /// Absent under the watch key.
    pub player: Option<Player>,
    pub is_coach: bool,
    pub t: &'static Language,
    pub notation: Notation,
}

impl FromRequest for OpenHomework {
    type Error = HttpError;
    type Future = LocalBoxFuture<'static, Result<Self, HttpError>>;

    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = RequestContext::extract(http).into_inner();
        Box::pin(async move {
            let request = request?;
            let opened = request
                .site
                .sessions
                .open_as::<Homework>(request.http.match_info().query("key"))
                .await?;
            let (session, access) = opened.ok_or_else(HttpError::no_such_game)?;
            request.site.contests.bring_up_to_date(&session).await;
            let player = (access == Access::Play).then(|| request.visitor.identify().clone());
            let header = session.header();
            Ok(OpenHomework {
                path: format!("/h/{}", access.pick(&header.play_key, &header.watch_key)),
                is_coach: player.is_none()
                    || session.read(|state, _| state.seats(player.as_ref()) == COACH),
                player,
                session,
                t: request.t(),
                notation: Choices::of(&request.visitor.preferences.choices).notation(request.t()),
            })
        })
    }
}
