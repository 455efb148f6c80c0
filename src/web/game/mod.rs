//! The handlers of the routes under `/g/{key}`.

mod act;
mod answer;
mod events;
mod export;
mod next_game;
mod page;
mod playback;
mod share;

pub use act::{act, chat};
pub use events::{events, turn};
pub use export::export;
pub use page::{back_to_page, page, refuse};
pub use playback::playback;
pub use share::{qr, seat_form, seat_qr, take_seat};
