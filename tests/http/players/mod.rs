//! Lists of games, accounts, the lobby and ratings.

mod accounts;
mod formats;
mod lists;
mod lobby;
mod ratings;

use crate::client::{Answer, Client, Fields};

const PASSWORD: &str = "correct horse";

impl Client {
    pub fn sign_up(self, name: &str) -> Client {
        self.post("/signup", &[("name", name), ("password", PASSWORD)])
            .location();
        self
    }

    pub fn sign_in(self, name: &str) -> Client {
        self.try_password(name, PASSWORD).location();
        self
    }

    fn try_password(&self, name: &str, password: &str) -> Answer {
        self.post("/login", &[("name", name), ("password", password)])
    }

    /// The paths of the games that `/me/games` lists under that query.
    pub fn my_games(&self, query: &str) -> Vec<String> {
        let keys = self
            .get(&format!("/me/games{query}"))
            .ok()
            .each("[data-key]", "data-key");
        keys.iter().map(|key| format!("/g/{key}")).collect()
    }

    /// An account's rating, deviation and number of games.
    pub fn rating_of(&self, name: &str) -> [String; 3] {
        let page = self.get(&format!("/players/{name}")).ok();
        ["rating", "deviation", "games"]
            .map(|it| page.attribute("#rating", &format!("data-{it}")).into())
    }
}

/// A game in which each side has moved.
fn begun(red: &Client, black: &Client, fields: Fields) -> String {
    let game = red.start("xiangqi", fields);
    black.act(&game, "join").ok();
    red.type_move(&game, "h2e2").ok();
    black.type_move(&game, "h9g7").ok();
    game
}

fn key(game: &str) -> &str {
    game.trim_start_matches("/g/")
}
