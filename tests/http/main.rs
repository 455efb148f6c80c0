//! The real server, driven over HTTP.

#[allow(dead_code)]
mod client;
mod lights;
#[allow(dead_code)]
mod server;
