//! A game with its seats, chat and next game, folded from its log.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};

use super::chat::Chat;
use super::log::{self, Entry, NextGame};
use super::player::Player;
use super::receipts::{Receipt, Receipts};
use super::seating::Seating;
use crate::games::{Game, Millis, Progress, Seats};
use crate::store::{Change, StoreError};

/// A log is read whole when its game comes back. Chat is counted apart.
const MOST_CHANGES: u64 = 100_000;
const MOST_BYTES: usize = 16 << 20;

pub struct GameState<G: Game> {
    pub game: G,
    pub metadata: Metadata,
    pub ui: VersionedUiState<G::UiState>,
}

/// What a log holds beside the game's own events.
#[derive(Default)]
pub struct Metadata {
    pub version: u64,
    pub started: Millis,
    pub seating: Seating,
    pub chat: Chat,
    pub next_game: Option<NextGame>,
    /// The version of the board when the next game was offered.
    pub(super) next_game_since: u64,
    pub(super) played: bool,
    pub(super) receipts: Receipts,
    /// The log's changes and their bytes, without the chat.
    pub(super) size: (u64, usize),
}

/// A game's UI state, with what orders it among those of other servers.
#[derive(Default, Serialize, Deserialize)]
pub struct VersionedUiState<State> {
    #[serde(rename = "epoch")]
    pub(super) board_version: u64,
    /// Counts the changes to the state since the board last changed.
    #[serde(rename = "view")]
    pub version: u64,
    #[serde(rename = "marks")]
    pub state: State,
}

impl<G: Game> GameState<G> {
    pub(super) fn new(game: G, started: Millis) -> Self {
        GameState {
            metadata: Metadata {
                started,
                played: game.is_record(),
                ..Metadata::default()
            },
            game,
            ui: VersionedUiState::default(),
        }
    }

    pub(super) fn fold(changes: &[Change]) -> Result<Self, StoreError> {
        let no_start = || StoreError::Damaged("its start is missing".into());
        let (first, rest) = changes.split_first().ok_or_else(no_start)?;
        let body = log::read::<G>(&first.body)?;
        let mut entries = body.entries.into_iter();
        let Some(Entry::Started(setup)) = entries.next() else {
            return Err(no_start());
        };
        let mut state = GameState::new(damaged_on_panic(|| G::start(setup))?, first.at);
        damaged_on_panic(|| state.evolve(entries, body.receipt, first.at, first.body.len()))?;
        state.replay(rest)?;
        Ok(state)
    }

    /// Applies those of the stored changes that are new here.
    pub(super) fn replay(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let known = self.metadata.version;
        for change in changes.iter().filter(|change| change.version > known) {
            let expected = self.metadata.version + 1;
            if change.version != expected {
                return Err(StoreError::Damaged(format!("change {expected} is missing")));
            }
            let body = log::read(&change.body)?;
            damaged_on_panic(|| {
                self.evolve(body.entries, body.receipt, change.at, change.body.len())
            })?;
        }
        Ok(())
    }

    /// Applies one change, whose stored form has that many bytes.
    pub(super) fn evolve(
        &mut self,
        entries: impl IntoIterator<Item = Entry<G>>,
        receipt: Option<Receipt>,
        at: Millis,
        bytes: usize,
    ) {
        let metadata = &mut self.metadata;
        let mut is_chat = false;
        for entry in entries {
            match entry {
                Entry::Started(_) => {}
                Entry::Game(event) => {
                    self.game.evolve(event, at);
                    metadata.played = true;
                }
                Entry::Seated(seated) => {
                    if G::HAS_ONE_SEAT {
                        metadata.seating = Seating::default();
                    }
                    metadata.seating.add(seated);
                }
                Entry::Reseated(seated) => metadata.seating.replace(seated),
                Entry::SeatsSwapped => {
                    metadata.seating.swap();
                    metadata.chat.swap_seats();
                }
                Entry::Muted(seats) => metadata.chat.muted = seats,
                Entry::Said(line) => {
                    metadata.chat.add(line);
                    is_chat = true;
                }
                Entry::Continued(next_game) => {
                    metadata.next_game = Some(next_game);
                    metadata.next_game_since = self.game.board_version();
                }
            }
        }
        metadata.version += 1;
        if let Some(receipt) = receipt {
            metadata.receipts.add(receipt);
        }
        if !is_chat {
            metadata.size = (metadata.size.0 + 1, metadata.size.1 + bytes);
        }
        let board_version = self.game.board_version();
        if self.ui.board_version != board_version {
            self.ui = VersionedUiState {
                board_version,
                ..VersionedUiState::default()
            };
        }
    }

    /// Takes the state if it belongs to this board and is no older than its own. Of two servers'
    /// states with one version, both thus end with the one that was stored last.
    pub(super) fn set_ui(&mut self, ui: VersionedUiState<G::UiState>) {
        if ui.board_version == self.ui.board_version && ui.version >= self.ui.version {
            self.ui = ui;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        let (changes, bytes) = self.metadata.size;
        changes >= MOST_CHANGES || bytes >= MOST_BYTES
    }

    pub fn seats(&self, player: Option<&Player>) -> Seats {
        self.metadata.seating.seats(player)
    }

    /// When a server must look at the game, although it has no event yet to say so.
    pub(super) fn first_due(&self, soon: Millis) -> Option<Millis> {
        let is_open = self.game.progress() == Progress::Waiting;
        let is_due_soon =
            self.game.background_job().is_some() || (is_open && self.game.minds_absence());
        is_due_soon.then_some(soon).or(self.game.first_deadline())
    }

    /// Whether someone with the play link and these seats is a player, who may chat.
    pub fn is_player(&self, seats: Seats) -> bool {
        !G::SEATED || seats != Seats::NONE || self.game.is_record()
    }
}

/// Events are trusted to fit their game. One that was edited so that it does not spoils that game alone.
fn damaged_on_panic<T>(fold: impl FnOnce() -> T) -> Result<T, StoreError> {
    catch_unwind(AssertUnwindSafe(fold))
        .map_err(|_| StoreError::Damaged("an event does not fit the game".into()))
}
