//! Everything HTTP. `routes.rs` lists the routes, and each names its handler.

#[macro_use]
mod language;

mod address;
mod app;
mod assets;
mod best_times;
mod bundle;
mod clip;
mod context;
mod diff;
mod error;
mod form;
mod game;
mod game_list;
mod games;
mod gzip;
mod home;
mod kind;
mod layout;
mod metrics;
mod middleware;
mod open_game;
mod page;
mod pager;
mod panel_stream;
mod players;
mod plot;
mod preferences;
mod response;
mod routes;
mod share;
mod sign_outs;
mod site;
mod sse;
mod start;
mod status;
mod tabs;
mod viewer;
mod visitor;
mod web_game;
mod web_session;

pub use app::{app, site};
