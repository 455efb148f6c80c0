//! What a page of "My games" costs a player who has few games, and one who has very many.

use std::time::Instant;

use crate::connection::{Connection, post};
use crate::figures::median;
use crate::server::Server;

/// The first fills one page, so that all show the same number of games.
const GAMES: [usize; 3] = [30, 10, 10_000];
const ROUNDS: usize = 200;

pub async fn run() {
    let mut server = Server::start(&["--metrics"]);
    let mut connection = server.connect().await;
    let cookies =
        [1, 2, 3].map(|digit| format!("cookie: qipan=b{}\r\n", digit.to_string().repeat(25)));
    for (cookie, games) in cookies.iter().zip(GAMES) {
        for _ in 0..games {
            connection.ask(&post("/xiangqi", cookie, "side=both")).await;
        }
    }
    // The first list stores the summaries that the kill has cut off, and the second restart empties the memory.
    for _ in 0..2 {
        server.restart();
        connection = server.connect().await;
        for cookie in &cookies {
            list(&mut connection, cookie).await;
        }
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    }
    let mut millis = GAMES.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (cookie, millis) in cookies.iter().zip(&mut millis) {
            millis.push(list(&mut connection, cookie).await);
        }
    }
    let [page, few, many] = millis.map(median);
    println!("10 games: {few:.2} ms. 30 games: {page:.2} ms. 10,000 games: {many:.2} ms");
    println!(
        "10,000 to 30: {:.2}. 10,000 to 10: {:.2}",
        many / page,
        many / few
    );
    println!(
        "Games folded: {}",
        server.metric("qipan_games_in_memory").await
    );
}

async fn list(connection: &mut Connection, cookie: &str) -> f64 {
    let asked = Instant::now();
    connection
        .ask(&format!(
            "GET /me/games HTTP/1.1\r\nhost: localhost\r\n{cookie}\r\n"
        ))
        .await;
    asked.elapsed().as_secs_f64() * 1e3
}
