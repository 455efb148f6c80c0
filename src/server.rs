//! Starting and stopping the server.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::time::Duration;

use actix_web::HttpServer;

use crate::jobs::Pools;
use crate::settings::Settings;
use crate::store::{self, OpenError, StoreError};
use crate::uci::Outside;
use crate::web;

#[cfg(target_os = "linux")]
const STALLED_AFTER: Duration = Duration::from_secs(20);
const GIVE_BACK_EVERY: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(
        "{0} is in use. Stop the program that has it, or pick another port, as in --listen 127.0.0.1:8081"
    )]
    PortBusy(String),
    #[error(
        "cannot listen on {0}: {1}. --listen takes an address of this computer and a port, as in 127.0.0.1:8080"
    )]
    Listen(String, io::Error),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Serves until the process is asked to stop.
pub async fn serve(settings: Settings) -> Result<(), ServeError> {
    // Every open page holds a connection.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "the open-file limit could not be raised");
    }
    let listener = listen(&settings.listen)?;
    let address = listener.local_addr()?;
    let store = store::open(&settings.database).await?;
    if let Some(engine) = settings.engine.clone() {
        std::thread::spawn(move || check_engine(&engine));
    }
    let pools = Pools::start(settings.engine.clone())?;
    let site = web::site(settings, address, store.clone(), pools).await?;
    let sessions = site.sessions.clone();
    sessions.start_sweeper();
    let greeting = site.address.greeting();

    let stop = stop_signal()?;
    tokio::spawn(give_back_memory());
    let worker = move || {
        tokio::spawn(give_back_memory());
        web::app(site.clone())
    };
    let server = HttpServer::new(worker)
        // Anything longer, such as a board, is sent without a copy for each connection.
        .h1_write_buffer_size(4096)
        // Otherwise a closed stream is noticed only when a write to it fails.
        .h1_allow_half_closed(false)
        .tcp_nodelay(true)
        .shutdown_timeout(1)
        .shutdown_signal({
            let sessions = sessions.clone();
            async move {
                stop.await;
                sessions.end_streams();
            }
        })
        .listen(listener)?
        .run();
    // Whoever started the server may have stopped reading.
    let _ = io::Write::write_all(&mut io::stdout(), greeting.as_bytes());
    tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), "serving");
    server.await?;
    sessions.store_activity(|_| true).await;
    store.close().await;
    tracing::info!("stopped");
    Ok(())
}

fn check_engine(path: &Path) {
    if let Err(error) = Outside::start(path) {
        tracing::warn!(%error, "the outside engine does not work, so the built-in one will play");
    }
}

/// The allocator keeps free memory for each thread, and lets go of it only when that thread asks.
async fn give_back_memory() {
    loop {
        tokio::time::sleep(GIVE_BACK_EVERY).await;
        mimalloc::collect(true);
    }
}

fn listen(address: &str) -> Result<TcpListener, ServeError> {
    let bind = || {
        let first =
            std::net::ToSocketAddrs::to_socket_addrs(address)?.min_by_key(SocketAddr::is_ipv6);
        let first = first.ok_or(ErrorKind::AddrNotAvailable)?;
        let socket = match first {
            SocketAddr::V4(_) => tokio::net::TcpSocket::new_v4()?,
            SocketAddr::V6(_) => tokio::net::TcpSocket::new_v6()?,
        };
        // On Windows this option would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        // A connection inherits this, and is dropped when its client stops reading.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(&socket).set_tcp_user_timeout(Some(STALLED_AFTER))?;
        socket.bind(first)?;
        // After a restart, every open page comes back at once.
        socket.listen(4096)?.into_std()
    };
    bind().map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => ServeError::PortBusy(address.into()),
        _ => ServeError::Listen(address.into(), error),
    })
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    // With a handler, a limit on the size of files fails a write instead of killing the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
