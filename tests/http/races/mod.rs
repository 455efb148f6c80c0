//! Races and daily boards: runs on a board that only the server knows.

mod daily;
mod heats;
mod secrets;

use qipan::games::lights::{self, Variant};
use serde_json::Value;

use crate::client::{Answer, Client, Fields};
use crate::deployment::Deployment;

const NAMES: [&str; 3] = ["Ann", "Bao", "<i>Cai"];

/// A race whose entrants are spread over the site's servers. The first is its host.
struct Race {
    path: String,
    people: Vec<Client>,
}

impl Race {
    fn new(site: &Deployment, fields: Fields, people: usize) -> Race {
        let people = Vec::from_iter((0..people).map(|it| {
            if it % 2 == 0 {
                site.east()
            } else {
                site.west()
            }
        }));
        let path = people[0].start("races", &[fields, &[("name", NAMES[0])]].concat());
        for (number, guest) in people.iter().enumerate().skip(1) {
            let name = NAMES.get(number).unwrap_or(&"");
            assert_eq!(
                guest
                    .post(&path, &[("action", "join"), ("name", name)])
                    .location(),
                path
            );
        }
        Race { path, people }
    }

    fn ask(&self, who: usize, action: &str) -> Answer {
        self.people[who].post(&self.path, &[("action", action)])
    }

    /// Everybody's game, once the countdown has ended.
    fn games(&self) -> Vec<String> {
        self.people[0]
            .stream(&self.path)
            .until(|it| it.has("#race[data-status=running]"));
        self.people
            .iter()
            .map(|it| it.get(&self.path).link("a#my-game"))
            .collect()
    }

    fn start(&self) -> Vec<String> {
        self.ask(0, "start").location();
        self.games()
    }

    fn page(&self) -> Answer {
        self.people[0].get(&self.path).ok()
    }

    fn column(&self, name: &str) -> Vec<String> {
        self.page()
            .each("#standings tbody tr", &format!("data-{name}"))
    }
}

/// The condition for the first change of the game at that address.
fn first_change(game: &str) -> String {
    format!(
        "version = 1 AND game = (SELECT id FROM games WHERE play_key = '{}')",
        &game[3..]
    )
}

fn stored_start(site: &Deployment, game: &str) -> Value {
    serde_json::from_str(&site.read(&format!(
        "SELECT body FROM changes WHERE {}",
        first_change(game)
    )))
    .unwrap()
}

/// Whether each cell holds a mine, which only the database tells.
fn mines(site: &Deployment, game: &str) -> Vec<bool> {
    let rows = stored_start(site, game)["entries"][0]["started"]["given"]["layout"].to_string();
    rows.chars()
        .filter(|it| "*.".contains(*it))
        .map(|it| it == '*')
        .collect()
}

fn hit_a_mine(site: &Deployment, player: &Client, game: &str) -> Answer {
    player
        .click(game, mines(site, game).iter().position(|&it| it).unwrap())
        .ok()
}

fn clear(site: &Deployment, player: &Client, game: &str) -> Answer {
    let (mines, mut board) = (mines(site, game), player.get(game));
    while let Some(&cell) = board
        .cells("[data-state=hidden]")
        .iter()
        .find(|&&cell| !mines[cell])
    {
        board = player.click(game, cell).ok();
    }
    board
}

/// The presses that win a classic board.
fn solution(board: &Answer) -> Vec<usize> {
    let cols = board.all("#board tr:first-child button").len();
    let digits = Vec::from_iter(
        board
            .each("#board button", "data-state")
            .iter()
            .map(|it| if it == "on" { "1" } else { "0" }),
    );
    let text = Vec::from_iter(digits.chunks(cols).map(|row| row.concat())).join("\n");
    let (board, variant) = lights::read(text.as_bytes(), Variant::default()).unwrap();
    lights::solve(&board, variant).unwrap().presses
}

fn light_up(player: &Client, game: &str) -> Answer {
    let presses = solution(&player.get(game)).into_iter();
    presses.fold(player.get(game), |_, cell| player.click(game, cell).ok())
}
