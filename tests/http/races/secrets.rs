//! While a race goes on, no byte depends on what its reader has not seen.

use serde_json::{Value, json};

use super::{Race, first_change, stored_start};
use crate::client::{Answer, Client};
use crate::deployment::Deployment;

const READINGS: [&str; 6] = [
    "",
    "?ply=0",
    "?ply=1",
    "?ply=0&play=1",
    "/export",
    "/analysis",
];

/// A race whose second entrant has a board of our choosing, and the address of their game.
fn rigged(site: &mut Deployment, game: &str, rig: impl Fn(&mut Value)) -> (Race, String) {
    let race = Race::new(site, &[("game", game)], 2);
    let game = race.start().remove(1);
    let mut body = stored_start(site, &game);
    rig(&mut body["entries"][0]["started"]);
    site.execute(&format!(
        "UPDATE changes SET body = '{body}' WHERE {}",
        first_change(&game)
    ));
    site.restart();
    (race, game)
}

/// Only the keys and the timer may differ.
fn bytes(answer: Answer) -> String {
    let words = answer
        .body
        .split_inclusive(|it: char| !it.is_ascii_alphanumeric());
    let body: String = words.filter(|word| word.len() != 27).collect();
    let timer =
        (body.find("id=\"time\"")).map_or(0..0, |at| at..at + body[at..].find("</span>").unwrap());
    format!(
        "{} {}{}",
        answer.status,
        &body[..timer.start],
        &body[timer.end..]
    )
}

fn all_readings(reader: &Client, game: &str) -> Vec<String> {
    let pages = READINGS.map(|path| reader.get(&format!("{game}{path}")));
    let streams = ["events", "playback?ply=0"]
        .map(|path| reader.stream_at(&format!("{game}/{path}")).unwrap().next());
    pages
        .into_iter()
        .chain(streams.into_iter().flatten())
        .map(bytes)
        .collect()
}

fn assert_nothing_is_given(player: &Client, game: &str, actions: &[&str], formats: &[&str]) {
    for action in actions {
        assert_eq!(player.act(game, action).code(), "withheld", "{action}");
    }
    for format in formats {
        player
            .get(&format!("{game}/export?format={format}"))
            .refused(409, "give the board away");
    }
    assert!(
        !player
            .get(game)
            .has("[data-3bv], [data-par], [data-deals], #do-hint, #do-undo, #play-link, .exports")
    );
}

#[test]
fn minefields_that_look_alike_give_the_same_bytes_even_after_a_loss() {
    let mut site = Deployment::sqlite();
    let seen = [
        ["..*..", "..*..", "..*.*", "..*.."],
        ["..**.", "..*..", "..*..", "..*.."],
    ]
    .map(|layout| {
        let (race, game) = rigged(&mut site, "mines", |start| {
            let given = &mut start["given"];
            (given["layout"], given["first"], given["opened"]) =
                (json!(layout), json!(0), json!([0, 1, 5, 6, 10, 11, 15, 16]));
        });
        let (player, stranger) = (&race.people[1], site.east());
        let watch = player.get(&game).link("#watch-link");
        let mut seen = Vec::new();
        // The flag is right on one board, and wrong on the other.
        for click in [("flag", "3"), ("cell", "2")] {
            seen.push(bytes(player.send(&game, &[click]).ok()));
            let actions = ["hint", "chances", "undo", "retry", "again"];
            assert_nothing_is_given(
                player,
                &game,
                &actions,
                &["mine", "text", "mbf", "board", "link", "tatham"],
            );
            seen.extend([all_readings(player, &game), all_readings(&stranger, &watch)].concat());
            seen.push(bytes(race.page()));
        }
        let lost = player.get(&game);
        assert_eq!(lost.data("status"), "lost");
        assert!(!lost.has(
            "#board :is([data-state=mine], [data-state=hit], [data-state=wrong-flag], .was-safe)"
        ));

        let mut watching = stranger.stream(&watch);
        assert!(!watching.next().unwrap().has("#board button"));
        race.ask(0, "end").location();
        assert_eq!(
            watching
                .until(|it| it.has("[data-3bv]"))
                .cells("[data-state=hit]"),
            [2]
        );
        assert_eq!(
            stranger
                .get(&format!("{watch}/export?format=text"))
                .body
                .trim(),
            layout.join("\n")
        );
        seen
    });
    for (one, other) in seen[0].iter().zip(&seen[1]) {
        assert_eq!(one, other);
    }
}

#[test]
fn a_watcher_learns_nothing_of_the_lights_or_the_presses() {
    let mut site = Deployment::sqlite();
    let seen = [(["011", "111", "111"], 5, 4), (["111", "101", "111"], 4, 8)].map(
        |(board, par, press)| {
            let (race, game) = rigged(&mut site, "lights", |start| {
                (start["board"], start["par"]) = (json!(board), json!(par))
            });
            let player = &race.people[1];
            player.click(&game, press).ok();
            assert_nothing_is_given(player, &game, &["hint", "undo", "again"], &["text"]);
            // The entrant's own cookie opens nothing under the watch link.
            let watch = player.get(&game).link("#watch-link");
            assert!(!player.get(&watch).has("#board button"));
            all_readings(player, &watch)
        },
    );
    for (one, other) in seen[0].iter().zip(&seen[1]) {
        assert_eq!(one, other);
    }
}
