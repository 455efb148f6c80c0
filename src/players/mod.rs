//! Who people are: guests and accounts, with their results, ratings, blocks and the lobby.

pub mod accounts;
mod adoption;
pub mod blocks;
mod commands;
mod data;
mod guesses;
mod identities;
mod lobby;
mod name;
mod passwords;
pub mod puzzles;
pub mod ratings;
mod roster;
mod sign_in;
pub mod statistics;

pub use commands::{close_account, reset_password};
pub use data::all_about;
pub use identities::{Changed, Identities, Identity};
pub use lobby::{Lobby, LobbyGame, MOST_OPEN_GAMES, Seek};
pub use name::{AccountName, LONGEST_NAME, name_key};
pub use passwords::{PASSWORD_LENGTHS, Password};
pub use roster::StoredRoster;
pub use sign_in::{SignIn, SignInError};
