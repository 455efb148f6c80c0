//! Collections on several servers.

use super::{Cluster, together};
use crate::client::Client;
use crate::collections::{CLUB, count, import, many, pick, search};
use crate::postgres::Instance;
use crate::server::{Server, eventually, qipan};

#[test]
#[ignore = "needs PostgreSQL"]
fn a_file_that_is_sent_to_both_servers_is_stored_once() {
    let cluster = Cluster::start();
    let ([east, west], file) = (cluster.browser(), many(2_500));
    let (first, second) = together(|| import(&east, &file), || import(&west, &file));
    assert_eq!(cluster.count("games WHERE kind = 'collection'"), 1);
    assert_eq!(count(&search(&west, &first, &[])), 2_500);
    let picked = west.get(&pick(&east, &second, "2001").location());
    assert_eq!(picked.text("#seat-red b"), "Player 2001");

    // As if the server that was listing it had died. The east has not loaded the list yet.
    cluster
        .postgres
        .sql("DELETE FROM changes WHERE version > 5");
    assert_eq!(
        search(&east, &first, &[]).attribute("progress", "value"),
        "1000"
    );
    let whole = || Some(search(&east, &first, &[])).filter(|it| it.has("#games"));
    assert_eq!(count(&eventually("the list", whole)), 2_500);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_from_sqlite_keeps_a_collection() {
    let mut old = Server::start();
    let player = Client::new(&old);
    let game = import(&player, CLUB);
    old.kill();
    let postgres = Instance::start();
    let copied = qipan()
        .current_dir(&old.folder)
        .args(["copy", &postgres.url()])
        .output();
    assert!(copied.unwrap().status.success());
    let cluster = Cluster::on(postgres);
    let player = player.at(&cluster.west);
    assert_eq!(count(&search(&player, &game, &[("q", "bao")])), 2);
    assert_eq!(
        player
            .get(&pick(&player, &game, "3").location())
            .number("moves"),
        8
    );
}
