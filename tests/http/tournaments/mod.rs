//! Tournaments, from the first entry to the exports.

mod evenings;
mod faults;
mod files;
mod organiser;

use crate::client::{Answer, Client, Fields};
use crate::deployment::Deployment;

/// A tournament whose players are spread over the site's servers.
struct Evening {
    path: String,
    coach: Client,
    players: Vec<(String, Client)>,
}

impl Evening {
    fn new(site: &Deployment, fields: Fields, names: &[&str]) -> Evening {
        let coach = site.east();
        let mut evening = Evening {
            path: coach.start("tournaments", fields),
            coach,
            players: Vec::new(),
        };
        for (number, name) in names.iter().enumerate() {
            evening.join(
                if number % 2 == 0 {
                    site.west()
                } else {
                    site.east()
                },
                name,
            );
        }
        evening
    }

    fn join(&mut self, player: Client, name: &str) {
        let joined = player.post(&self.path, &[("action", "join"), ("name", name)]);
        assert_eq!(joined.location(), self.path);
        self.players.push((name.into(), player));
    }

    fn player(&self, name: &str) -> &Client {
        &self.players.iter().find(|it| it.0 == name).unwrap().1
    }

    fn ask(&self, who: &Client, action: &str) -> Answer {
        who.post(&self.path, &[("action", action)])
    }

    fn order(&self, fields: Fields) -> Answer {
        self.coach.post(&self.path, fields)
    }

    fn start_round(&self) -> Vec<[String; 2]> {
        self.ask(&self.coach, "start").location();
        self.pairings()
    }

    fn page(&self) -> Answer {
        self.coach.get(&self.path).ok()
    }

    fn data(&self, name: &str) -> String {
        self.page()
            .attribute("#tournament", &format!("data-{name}"))
            .into()
    }

    /// Red and Black of each board in the last round.
    fn pairings(&self) -> Vec<[String; 2]> {
        let page = self.page();
        let [red, black] = ["data-red", "data-black"].map(|it| page.each("[data-board]", it));
        red.into_iter().zip(black).map(Into::into).collect()
    }

    fn game_of(&self, name: &str) -> String {
        self.player(name).get(&self.path).link("a#my-game")
    }

    /// After a move by each side.
    fn play(&self, [red, black]: &[String; 2], loser: &str) {
        let game = self.game_of(red);
        self.player(red).type_move(&game, "h2e2").ok();
        self.player(black).type_move(&game, "h9g7").ok();
        self.player(loser).act(&game, "resign").ok();
    }

    /// The name that sorts first wins each game.
    fn play_round(&self) {
        for pairing in self.pairings() {
            self.play(&pairing, pairing.iter().max().unwrap());
        }
    }

    fn standing(&self, name: &str, column: &str) -> String {
        let row = format!("#standings [data-player='{name}']");
        self.page()
            .attribute(&row, &format!("data-{column}"))
            .into()
    }

    fn all_points(&self) -> f64 {
        let points = self.page().each("#standings [data-player]", "data-points");
        points.iter().map(|it| it.parse::<f64>().unwrap()).sum()
    }
}
