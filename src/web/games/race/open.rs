//! The extractor for `/r/{key}`: a race, opened by one reader with the rights of that key.

use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use crate::contests::Race;
use crate::sessions::{Access, AnySession, Player, Session};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::language::Language;

pub struct OpenRace {
    pub session: Arc<Session<Race>>,
    access: Access,
    /// Absent under the watch key, which only shows the race.
    pub player: Option<Player>,
    pub t: &'static Language,
}

impl FromRequest for OpenRace {
    type Error = HttpError;
    type Future = LocalBoxFuture<'static, Result<Self, HttpError>>;

    fn from_request(http: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = RequestContext::extract(http).into_inner();
        Box::pin(async move {
            let request = request?;
            let opened = request
                .site
                .sessions
                .open_as(request.http.match_info().query("key"))
                .await?;
            let (session, access) = opened.ok_or_else(HttpError::no_such_game)?;
            Ok(OpenRace::new(&request, session, access).await)
        })
    }
}

impl OpenRace {
    pub async fn new(
        request: &RequestContext,
        session: Arc<Session<Race>>,
        access: Access,
    ) -> OpenRace {
        let player = (access == Access::Play).then(|| request.visitor.identify().clone());
        request.site.contests.bring_up_to_date(&session).await;
        OpenRace {
            session,
            access,
            player,
            t: request.t(),
        }
    }

    pub fn path(&self) -> String {
        let header = self.session.header();
        format!(
            "/r/{}",
            self.access.pick(&header.play_key, &header.watch_key)
        )
    }
}
