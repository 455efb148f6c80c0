//! Games on a server: starting them, their next requests, and whether their moves were stored.

use std::sync::Arc;

use futures_util::future::join_all;

use crate::connection::{Connection, get, post, quoted};
use crate::rounds::CONNECTIONS;
use crate::scripts::{Script, Scripts};
use crate::server::Server;

#[derive(Clone)]
pub struct Game {
    pub path: String,
    cookie: String,
    script: Arc<Script>,
    pub played: usize,
}

impl Game {
    /// Starts it from a browser of its own.
    pub async fn start(connection: &mut Connection, script: &Arc<Script>) -> Game {
        Game::start_with(connection, script, "").await
    }

    pub async fn start_with(
        connection: &mut Connection,
        script: &Arc<Script>,
        headers: &str,
    ) -> Game {
        let answer = connection
            .ask(&post(script.route, headers, &script.setup))
            .await;
        let (cookie, _) = (answer.header("set-cookie").unwrap().split_once(';')).unwrap();
        Game {
            path: answer.header("location").unwrap().into(),
            cookie: cookie.into(),
            script: script.clone(),
            played: 0,
        }
    }

    /// The request that htmx would send for this form.
    pub fn request(&self, form: &str, headers: &str) -> String {
        let headers = format!("hx-request: true\r\ncookie: {}\r\n{headers}", self.cookie);
        post(&format!("{}/move", self.path), &headers, form)
    }

    /// Counts the move as played.
    pub fn next_move(&mut self, headers: &str) -> Option<String> {
        self.next_move_with("", headers)
    }

    pub fn next_move_with(&mut self, fields: &str, headers: &str) -> Option<String> {
        let form = self.script.moves.get(self.played)?;
        self.played += 1;
        Some(self.request(&format!("{form}{fields}"), headers))
    }

    pub fn length(&self) -> usize {
        self.script.moves.len()
    }

    /// A GET with this game's cookie.
    pub fn get(&self, path: &str, headers: &str) -> String {
        let cookie = &self.cookie;
        format!("GET {path} HTTP/1.1\r\nhost: localhost\r\ncookie: {cookie}\r\n{headers}\r\n")
    }

    pub async fn watch_path(&self, connection: &mut Connection) -> String {
        let page = connection.ask(&get(&self.path)).await;
        let (_, link) = (str::from_utf8(page.body)
            .unwrap()
            .split_once("id=\"watch-link\""))
        .unwrap();
        format!("/g/{}", quoted(link.as_bytes(), "/g/"))
    }
}

pub async fn start(server: &Server, scripts: &Scripts, count: usize) -> Vec<Game> {
    let start_share = async |first| {
        let mut connection = server.connect().await;
        let mut games = Vec::new();
        for index in (first..count).step_by(CONNECTIONS) {
            games.push(Game::start(&mut connection, &scripts[index % scripts.len()]).await);
        }
        games
    };
    let shares = join_all((0..CONNECTIONS).map(start_share)).await;
    shares.into_iter().flatten().collect()
}

/// Opens a stream, and reads the fragment that comes at once.
pub async fn watch(server: &Server, path: &str) -> Connection {
    let mut stream = server.connect().await;
    stream.ask(&get(&format!("{path}/events"))).await;
    stream.event().await;
    stream
}

/// Kills the server, has a new one read every game from the database, and counts their moves.
pub async fn check_stored(server: &mut Server, games: &[Game]) -> usize {
    server.restart();
    let check_share = async |games: &[Game]| {
        let mut connection = server.connect().await;
        for game in games {
            let page = connection.ask(&get(&game.path)).await;
            let stored = quoted(page.body, "data-moves=\"");
            assert_eq!(stored, game.played.to_string(), "moves stored and counted");
        }
    };
    join_all(games.chunks(games.len().div_ceil(8)).map(check_share)).await;
    games.iter().map(|game| game.played).sum()
}
