//! The tabs beside a board, and the popups that a page with no script keeps open in its address.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    Game,
    Moves,
    About,
    Edit,
    Chapters,
    Chat,
    Share,
    Options,
}

impl Tab {
    pub fn name(self) -> &'static str {
        match self {
            Tab::Game => "game",
            Tab::Moves => "moves",
            Tab::About => "about",
            Tab::Edit => "edit",
            Tab::Chapters => "chapters",
            Tab::Chat => "chat",
            Tab::Share => "share",
            Tab::Options => "options",
        }
    }
}

/// A view option of every game, so that steps, moves and refreshes keep it.
#[derive(Serialize, Deserialize)]
pub struct TabOption {
    pub tab: Option<Tab>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Popup {
    Rules,
    PlayLinkQr,
    WatchLinkQr,
    OtherDevice,
    SeatLinkQr,
}

/// The id of a popup or a fold that is served open.
#[derive(Serialize, Deserialize)]
pub struct ShowOption {
    show: Option<Popup>,
}
