//! What a click is answered with: the way back to the page, the whole fragment, or an update.

use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::http::header::{CONTENT_ENCODING, ContentEncoding};
use serde::Deserialize;
use tokio::sync::OwnedMutexGuard;

use crate::games::Seats;
use crate::sessions::{Answered, Snapshot};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields};
use crate::web::gzip;
use crate::web::open_game::OpenGame;
use crate::web::page::PageQuery;
use crate::web::response::{Response, html, see_other};

/// Up to here, compressing an update would cost more CPU than all the rest of its click.
const MOST_PLAIN_BYTES: usize = 2_400;

#[derive(Deserialize)]
struct UpdateForm {
    /// The digest of what the page shows.
    have: Option<Clamped>,
    sender: Option<Clamped>,
    #[serde(default)]
    streaming: bool,
}

pub struct Answer {
    have: Option<u64>,
    base: Option<Arc<Snapshot>>,
    /// Keeps the page's stream waiting, if that is on this server.
    last_answer: Option<OwnedMutexGuard<Option<Answered>>>,
    is_streamed_elsewhere: bool,
}

impl Answer {
    /// To be called before acting, which wakes the stream and can push out the page's snapshot.
    pub fn asked_for(game: &OpenGame, form: &Fields) -> Result<Answer, HttpError> {
        let UpdateForm {
            have,
            sender,
            streaming,
        } = form.parse()?;
        let (broadcast, have) = (
            &game.session.streams().broadcast,
            have.map(|it| it.0 as u64),
        );
        let last_answer = sender.and_then(|sender| broadcast.senders.find(sender.0 as u64));
        Ok(Answer {
            have,
            base: have.and_then(|have| broadcast.snapshots.find(have)),
            is_streamed_elsewhere: streaming && last_answer.is_none(),
            last_answer: last_answer.and_then(|it| it.try_lock_owned().ok()),
        })
    }

    pub fn show(
        self,
        request: &RequestContext,
        game: &OpenGame,
        form: &Fields,
        focus: Option<usize>,
    ) -> Response {
        game.look(request);
        if !request.visitor.is_htmx {
            return Ok(back_to_board(request, game, form, focus));
        }
        let broadcast = &game.session.streams().broadcast;
        let (revision, is_update) = (broadcast.revision(), self.base.is_some());
        let (fragment, snapshot) = game.session.fragment(&game.viewer, self.base)?;
        let Some(base) = self.have else {
            return Ok(html(fragment, None));
        };
        let digest = snapshot.digest;
        if self.is_streamed_elsewhere && digest != base {
            return Ok(HttpResponse::NoContent().finish());
        }
        broadcast.snapshots.keep(snapshot);
        if let Some(mut last_answer) = self.last_answer.filter(|_| is_update) {
            *last_answer = Some(Answered {
                base,
                digest,
                revision,
            });
        }
        Ok(
            match fragment.len() > MOST_PLAIN_BYTES && gzip::is_accepted(&request.http) {
                true => encoded(gzip::whole(fragment.as_bytes()), ContentEncoding::Gzip),
                false => encoded(fragment.into(), ContentEncoding::Identity),
            },
        )
    }
}

/// actix-web's compressor leaves a body alone that names its encoding.
fn encoded(body: Vec<u8>, encoding: ContentEncoding) -> HttpResponse {
    let mut response = html(body, None);
    response
        .headers_mut()
        .insert(CONTENT_ENCODING, encoding.to_header_value());
    response
}

fn back_to_board(
    request: &RequestContext,
    game: &OpenGame,
    form: &Fields,
    focus: Option<usize>,
) -> HttpResponse {
    let (path, options) = (game.path(), game.view_options_with(form));
    let anchor = match focus {
        Some(cell) => format!("#c{cell}"),
        // Only a zoomed board can have its hint out of view.
        None if options.has("zoom") && form.is("action", "hint") => "#hinted".into(),
        // A long list of moves is scrolled to the one shown.
        None if options.has("node") => "#shown".into(),
        None => String::new(),
    };
    // The reader stays at an earlier position, unless a takeback has reached it.
    if let Ok(PageQuery { ply: Some(ply), .. }) = request.query().parse()
        && ply.0 < game.session.summary(Seats::NONE, request.t()).moves
    {
        let query = options.query_with(&[("ply", &ply.0.to_string())]);
        return see_other(&format!("{path}{query}{anchor}"));
    }
    see_other(&format!("{path}{options}{anchor}"))
}
