//! What a click is answered with: the way back to the page, the whole fragment, or an update.

use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::http::header::{CONTENT_ENCODING, ContentEncoding};
use serde::Deserialize;

use crate::games::Seats;
use crate::sessions::Snapshot;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields};
use crate::web::gzip;
use crate::web::open_game::OpenGame;
use crate::web::page::PageQuery;
use crate::web::response::{Response, html, see_other};

/// Up to here, compressing an update would cost more CPU than all the rest of its click.
const MOST_PLAIN_BYTES: usize = 1_700;
/// A larger update is left to the page's stream, which brings it anyway.
const MOST_BYTES_SENT_TWICE: usize = 1_200;

#[derive(Deserialize)]
struct UpdateForm {
    /// The digest of what the page shows.
    have: Option<Clamped>,
    #[serde(default)]
    streaming: bool,
}

pub struct Answer {
    form: UpdateForm,
    base: Option<Arc<Snapshot>>,
}

impl Answer {
    /// To be called before acting, since the snapshots of a batch could push out the page's own.
    pub fn asked_for(game: &OpenGame, form: &Fields) -> Result<Answer, HttpError> {
        let form: UpdateForm = form.parse()?;
        let snapshots = &game.session.streams().broadcast.snapshots;
        let base = form.have.and_then(|have| snapshots.find(have.0 as u64));
        Ok(Answer { form, base })
    }

    pub fn show(
        self,
        request: &RequestContext,
        game: &OpenGame,
        form: &Fields,
        focus: Option<usize>,
    ) -> Response {
        if !request.visitor.is_htmx {
            return Ok(back_to_board(request, game, form, focus));
        }
        let is_update = self.base.is_some();
        let (fragment, snapshot) = game.session.fragment(&game.viewer, self.base)?;
        if self.form.have.is_some() {
            game.session.streams().broadcast.snapshots.keep(snapshot);
        }
        if !is_update {
            return Ok(html(fragment, None));
        }
        if fragment.len() <= MOST_PLAIN_BYTES || !gzip::is_accepted(&request.http) {
            return Ok(encoded(fragment.into(), ContentEncoding::Identity));
        }
        let body = gzip::whole(fragment.as_bytes());
        Ok(
            match self.form.streaming && body.len() > MOST_BYTES_SENT_TWICE {
                true => HttpResponse::NoContent().finish(),
                false => encoded(body, ContentEncoding::Gzip),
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
    let anchor = focus.map(|cell| format!("#c{cell}")).unwrap_or_default();
    let (path, options) = (game.path(), game.view_options_with(form));
    // The reader stays at an earlier position, unless a takeback has reached it.
    if let Ok(PageQuery { ply: Some(ply), .. }) = request.query().parse()
        && ply.0 < game.session.summary(Seats::NONE, request.t()).moves
    {
        let query = options.query_with(&[("ply", &ply.0.to_string())]);
        return see_other(&format!("{path}{query}{anchor}"));
    }
    see_other(&format!("{path}{options}{anchor}"))
}
