//! The real server, driven over HTTP.

#[allow(dead_code)]
mod client;
#[cfg(unix)]
mod cluster;
#[cfg(unix)]
mod crowd;
#[cfg(unix)]
mod faults;
mod lights;
#[allow(dead_code)]
mod server;
