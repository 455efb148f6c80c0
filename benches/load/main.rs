//! The server's figures: `cargo bench --bench load [-- SECTION...]`. It needs Linux, for `/proc`.
//!
//! Every section starts its own servers on loopback. Without a name, all of them run.

mod cluster;
mod computer;
mod connection;
mod figures;
mod games;
mod growth;
mod hog;
mod library;
mod lists;
mod memory;
mod moves;
mod pages;
mod peer;
mod rounds;
mod scripts;
mod server;
mod study;
mod tournament;
mod watchers;

use futures_util::FutureExt;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let sections = [
        ("moves", moves::run().boxed_local()),
        ("clicks", moves::clicks().boxed_local()),
        ("baseline", moves::beside_baseline().boxed_local()),
        ("peer", peer::run().boxed_local()),
        ("watchers", watchers::run().boxed_local()),
        ("streams", memory::streams().boxed_local()),
        ("long-games", growth::long_games().boxed_local()),
        ("many-games", growth::many_games().boxed_local()),
        ("lists", lists::run().boxed_local()),
        ("study", study::run().boxed_local()),
        ("tournament", tournament::run().boxed_local()),
        ("idle", memory::idle().boxed_local()),
        ("computer", computer::run().boxed_local()),
        ("hog", hog::run().boxed_local()),
        ("library", library::run().boxed_local()),
        ("postgres", cluster::run().boxed_local()),
    ];
    let names: Vec<_> = sections.iter().map(|(name, _)| *name).collect();
    let wanted: Vec<_> = (std::env::args().skip(1).filter(|arg| arg != "--bench")).collect();
    for name in &wanted {
        assert!(names.contains(&name.as_str()), "the sections are {names:?}");
    }
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            section.await;
        }
    }
}
