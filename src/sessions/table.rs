//! A game with all that surrounds it, folded from its log: seats, chat and the game that follows.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};

use super::keys::Browser;
use super::log::{self, Entry};
use crate::games::{Game, Millis, Seats};
use crate::store::{Change, StoreError};

const CHAT_LINES_SHOWN: usize = 50;
/// A log holds moves, offers and chat lines, and is read whole when its game comes back.
const MOST_CHANGES: u64 = 100_000;
const MOST_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Line {
    pub name: String,
    pub seats: Seats,
    pub text: String,
}

/// The game that was started from this one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Next {
    pub play_key: String,
    pub watch_key: String,
    /// Whether the next one to ask for a new game is sent here too.
    pub shared: bool,
}

/// A game's marks, with what orders them among those of other servers.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Marked<Marks> {
    pub epoch: u64,
    pub view: u64,
    pub marks: Marks,
}

pub struct Table<G: Game> {
    pub game: G,
    pub version: u64,
    pub started: Millis,
    pub chat: VecDeque<Line>,
    pub next: Option<Next>,
    /// The game's epoch when the next one was offered.
    pub(super) next_epoch: u64,
    pub(super) played: bool,
    /// Each seated browser's seats, and the key that shares them with another.
    pub(super) seated: HashMap<Browser, (Seats, String)>,
    marked: Marked<G::UiState>,
    bytes: usize,
}

impl<G: Game> Table<G> {
    pub(super) fn load(changes: &[Change]) -> Result<Self, StoreError> {
        let no_start = || StoreError::Damaged("its start is missing".into());
        let (first, rest) = changes.split_first().ok_or_else(no_start)?;
        let mut entries = log::read::<G>(&first.body)?.into_iter();
        let Some(Entry::Started(setup)) = entries.next() else {
            return Err(no_start());
        };
        let game = guarded(|| G::start(setup))?;
        let mut table = Table::new(game, first.at);
        guarded(|| table.apply(entries, first.at, first.body.len()))?;
        table.replay(rest)?;
        Ok(table)
    }

    pub(super) fn new(game: G, started: Millis) -> Self {
        Table {
            played: game.is_record(),
            game,
            version: 0,
            started,
            chat: VecDeque::new(),
            next: None,
            next_epoch: 0,
            seated: HashMap::new(),
            marked: Marked::default(),
            bytes: 0,
        }
    }

    /// Applies those of the stored changes that are new here.
    pub(super) fn replay(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        let known = self.version;
        for change in changes.iter().filter(|change| change.version > known) {
            if change.version != self.version + 1 {
                return Err(StoreError::Damaged(format!(
                    "change {} is missing",
                    self.version + 1
                )));
            }
            let entries = log::read(&change.body)?;
            guarded(|| self.apply(entries, change.at, change.body.len()))?;
        }
        Ok(())
    }

    pub(super) fn apply(
        &mut self,
        entries: impl IntoIterator<Item = Entry<G>>,
        at: Millis,
        bytes: usize,
    ) {
        for entry in entries {
            match entry {
                Entry::Started(_) => {}
                Entry::Game(event) => {
                    self.game.evolve(event, at);
                    self.played = true;
                }
                Entry::Seated {
                    browser,
                    seats,
                    key,
                } => drop(self.seated.insert(browser, (seats, key))),
                Entry::Said(line) => {
                    if self.chat.len() == CHAT_LINES_SHOWN {
                        self.chat.pop_front();
                    }
                    self.chat.push_back(line);
                }
                Entry::Continued(next) => {
                    (self.next, self.next_epoch) = (Some(next), self.game.board_version())
                }
            }
        }
        self.version += 1;
        self.bytes += bytes;
        let epoch = self.game.board_version();
        if self.marked.epoch != epoch {
            self.marked = Marked {
                epoch,
                ..Marked::default()
            };
        }
    }

    /// Takes the marks if they belong to this board and are no older than its own. Of two servers'
    /// marks with one number, both thus end with those that were stored last.
    pub(super) fn mark(&mut self, marked: Marked<G::UiState>) {
        if marked.epoch == self.marked.epoch && marked.view >= self.marked.view {
            self.marked = marked;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.version >= MOST_CHANGES || self.bytes >= MOST_BYTES
    }

    pub fn marks(&self) -> &G::UiState {
        &self.marked.marks
    }

    /// Counts the changes to the marks since the board last changed.
    pub fn view(&self) -> u64 {
        self.marked.view
    }

    pub fn seats(&self, browser: Option<&Browser>) -> Seats {
        let seat = browser.and_then(|browser| self.seated.get(browser));
        seat.map_or(Seats::NONE, |(seats, _)| *seats)
    }

    pub fn seat_key(&self, browser: &Browser) -> Option<&str> {
        self.seated.get(browser).map(|(_, key)| key.as_str())
    }

    pub fn seats_behind(&self, seat_key: &str) -> Option<Seats> {
        let seat = self.seated.values().find(|(_, key)| key == seat_key);
        seat.map(|(seats, _)| *seats)
    }

    /// Whether someone with the play link and these seats is a player, who may chat.
    pub fn admits(&self, seats: Seats) -> bool {
        !G::SEATED || seats != Seats::NONE || self.game.is_record()
    }
}

/// Events are trusted to fit their game. One that was edited so that it does not spoils that game alone.
fn guarded<T>(fold: impl FnOnce() -> T) -> Result<T, StoreError> {
    catch_unwind(AssertUnwindSafe(fold))
        .map_err(|_| StoreError::Damaged("an event does not fit the game".into()))
}
