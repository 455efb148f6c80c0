//! The stored form of a change. `docs/storage.md` has the rules for altering it.

use serde::{Deserialize, Serialize};

use super::chat::Line;
use super::receipts::Receipt;
use super::seating::Seated;
use crate::games::{Game, Seats};
use crate::store::{Header, StoreError};

const NEWEST_FORMAT: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", bound = "")]
pub enum Entry<G: Game> {
    /// First in every log, and nowhere else.
    Started(G::Setup),
    Game(G::Event),
    Seated(Seated),
    /// Takes the place of whoever had those seats.
    Reseated(Seated),
    /// Those who are seated change seats.
    SeatsSwapped,
    Said(Line),
    /// The seats that do not want the others' chat.
    Muted(Seats),
    Continued(NextGame),
}

/// The game that was started from another: by Again, a rematch, or New game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NextGame {
    pub play_key: String,
    pub watch_key: String,
    /// Whether the next one to ask for a new game is sent here too.
    pub shared: bool,
}

impl NextGame {
    pub(super) fn new(header: &Header, shared: bool) -> NextGame {
        NextGame {
            play_key: header.play_key.clone(),
            watch_key: header.watch_key.clone(),
            shared,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Body<Entries> {
    v: u32,
    pub entries: Entries,
    /// Beside the entries, where a server of an earlier release passes over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub receipt: Option<Receipt>,
}

pub(super) fn write<G: Game>(
    entries: &[Entry<G>],
    receipt: Option<Receipt>,
) -> Result<String, StoreError> {
    let v = match entries.first() {
        Some(Entry::Started(setup)) => G::log_format(setup),
        _ => 1,
    };
    serde_json::to_string(&Body {
        v,
        entries,
        receipt,
    })
    .map_err(damaged)
}

pub(super) fn write_body(entries: impl Serialize) -> Result<String, StoreError> {
    serde_json::to_string(&Body {
        v: 1,
        entries,
        receipt: None,
    })
    .map_err(damaged)
}

pub(super) fn read<G: Game>(body: &str) -> Result<Body<Vec<Entry<G>>>, StoreError> {
    read_body(body)
}

pub(super) fn read_body<'a, Entries: Deserialize<'a>>(
    body: &'a str,
) -> Result<Body<Entries>, StoreError> {
    let body: Body<Entries> = serde_json::from_str(body).map_err(damaged)?;
    if body.v > NEWEST_FORMAT {
        return Err(StoreError::Damaged(format!(
            "format {} is newer than this server",
            body.v
        )));
    }
    Ok(body)
}

/// Says where, and not what: the text at fault could hold a key.
pub(super) fn damaged(error: serde_json::Error) -> StoreError {
    StoreError::Damaged(format!(
        "{:?} error at column {}",
        error.classify(),
        error.column()
    ))
}
