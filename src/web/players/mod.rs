//! The handlers of a player's own pages, and of the public pages of accounts.

pub mod account;
pub mod blocks;
pub mod my_games;
pub mod profile;
pub mod sign_in;
pub mod statistics;
