//! Importing a Xiangqi record: from a file, or from the collection of an earlier import.

use std::sync::Arc;

use actix_web::web::Bytes;
use serde::Deserialize;

use super::split::{Split, split};
use super::words;
use crate::games::Membership;
use crate::games::xiangqi::collection::Entry;
use crate::games::xiangqi::records::{self, Cause, MAX_GAMES, Place, Record, RecordError};
use crate::games::xiangqi::{Setup, Xiangqi};
use crate::limits::RateLimit;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Clamped, Fields, Form, NoFields, Within};
use crate::web::open_game::OpenGame;
use crate::web::response::Response;
use crate::web::start::{import_with, nothing_to_import, upload_field};

/// So many are listed too soon for a progress bar.
const QUICK_PARTS: usize = 4;

#[derive(Deserialize)]
struct ImportForm {
    game: Option<Within<1, MAX_GAMES>>,
    ply: Option<Clamped>,
    /// Whether the answer may be the list of games, even before that is complete.
    #[serde(default)]
    progress: bool,
}

struct Import {
    record: Record,
    collection: Option<Membership>,
    shows_list: bool,
}

pub async fn import(request: RequestContext, form: Form<NoFields>) -> Response {
    let read = async |file: Option<Bytes>, fields: &Fields, origin: Option<&OpenGame>| {
        let form: ImportForm = fields.parse()?;
        let pick = form.game.map(|game| game.0 - 1);
        let file = file.or_else(|| origin?.session.imported_file());
        let import = match (file, origin.and_then(|it| it.session.collection())) {
            (Some(file), _) => from_file(&request, &file, pick, form.progress).await,
            (None, Some(collection)) => from_collection(&request, collection, pick).await,
            (None, None) => Err(nothing_to_import()),
        };
        let import = import.map_err(|error| error.in_field(upload_field(fields)))?;
        let place = match form.ply {
            _ if import.shows_list => "/games".into(),
            Some(ply) => format!("?ply={}", ply.0),
            None => String::new(),
        };
        let setup = Setup::Import {
            record: Arc::new(import.record),
            file: None,
            collection: import.collection,
        };
        Ok((setup, place))
    };
    import_with::<Xiangqi>(&request, form, read).await
}

async fn from_file(
    request: &RequestContext,
    file: &Bytes,
    pick: Option<usize>,
    may_show_list: bool,
) -> Result<Import, HttpError> {
    request.spend(RateLimit::Imports)?;
    let Split {
        parts,
        games,
        picked,
    } = split(request, file, pick).await?;
    let (picked, record) = picked.ok_or_else(|| no_such_game(games))?;
    let record = record.map_err(|error| broken(error, picked, games))?;
    if games == 1 {
        return Ok(Import {
            record,
            collection: None,
            shows_list: false,
        });
    }
    let (collections, client) = (&request.site.sessions.collections, &request.visitor.client);
    let is_slow = parts.len() > QUICK_PARTS;
    let id = collections.store(parts, client).await?;
    let listing = collections.start_listing::<Entry>(id, client.clone());
    if !(may_show_list && is_slow) {
        listing.await?;
    }
    Ok(Import {
        record,
        collection: Some(Membership { id, games, picked }),
        // The list names the broken games that were passed over.
        shows_list: may_show_list && pick.is_none() && (is_slow || picked > 0),
    })
}

async fn from_collection(
    request: &RequestContext,
    Membership { id, games, .. }: Membership,
    pick: Option<usize>,
) -> Result<Import, HttpError> {
    request.spend(RateLimit::Games)?;
    let picked = pick.unwrap_or(0);
    if picked >= games {
        return Err(no_such_game(games));
    }
    let (collections, client) = (&request.site.sessions.collections, &request.visitor.client);
    let record = collections.read_game(id, picked, client.clone(), records::read);
    Ok(Import {
        record: (record.await?).map_err(|error| broken(without_line(error), picked, games))?,
        collection: Some(Membership { id, games, picked }),
        shows_list: false,
    })
}

/// A game that is read alone does not know its place in the file.
fn without_line(error: RecordError) -> RecordError {
    let place = match error.place {
        Place::Move(number) | Place::MoveOnLine { number, .. } => Place::Move(number),
        Place::Line(_) | Place::Byte(_) | Place::File => Place::File,
    };
    RecordError { place, ..error }
}

fn no_such_game(games: usize) -> HttpError {
    words::unreadable(RecordError {
        place: Place::File,
        text: String::new(),
        cause: Cause::NoSuchGame { games },
    })
}

fn broken(error: RecordError, picked: usize, games: usize) -> HttpError {
    let mut refusal = words::unreadable(error);
    if games > 1 {
        refusal.phrase = phrase!(
            "record-one-of-several",
            cause = refusal.phrase,
            game = picked + 1,
            n = games
        );
    }
    refusal
}
