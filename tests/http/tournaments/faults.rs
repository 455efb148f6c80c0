//! Kills and rival servers neither lose nor double a round, a game or a point.

use std::thread;

use super::Evening;
use crate::client::{Answer, Client, Fields};
use crate::cluster::together;
use crate::deployment::Deployment;
use crate::server::eventually;

on_both_databases![
    a_kill_loses_and_doubles_nothing,
    what_is_asked_twice_at_once_happens_once
];

const BOARDS: usize = 12;

fn crowded(site: &Deployment, fields: Fields) -> Evening {
    let names = Vec::from_iter((0..2 * BOARDS).map(|number| format!("Player {number}")));
    Evening::new(
        site,
        fields,
        &Vec::from_iter(names.iter().map(String::as_str)),
    )
}

/// Sends the actions at once, and kills the servers as soon as that many more changes are stored.
fn kill_amid(site: &mut Deployment, actions: &[(&Client, String, &str)], changes: usize) {
    let before = site.count("changes");
    thread::scope(|scope| {
        for (client, path, action) in actions {
            let request = client.request("POST", path).form(&[("action", action)]);
            scope.spawn(|| Answer::try_to(request).is_ok());
        }
        eventually("the changes", || {
            (site.count("changes") >= before + changes).then_some(())
        });
        site.restart();
    });
}

fn a_kill_loses_and_doubles_nothing(mut site: Deployment) {
    let evening = crowded(&site, &[("rounds", "4")]);
    for (round, changes) in (1..).zip([1, 3, 7, BOARDS]) {
        kill_amid(
            &mut site,
            &[(&evening.coach, evening.path.clone(), "start")],
            changes,
        );
        // Nobody asks for a page, so the servers finish the work by themselves.
        eventually("every game", || {
            (site.count("games") == 1 + round * BOARDS).then_some(())
        });
        let pairings = evening.pairings();
        let resign = |[red, _]: &[String; 2]| {
            (
                evening.player(red),
                evening.game_of(red) + "/move",
                "resign",
            )
        };
        let resignations = Vec::from_iter(pairings.iter().map(resign));
        kill_amid(&mut site, &resignations, changes);
        for (player, path, action) in resignations {
            assert!(matches!(
                player.post(&path, &[("action", action)]).status,
                303 | 409
            ));
        }
        assert_eq!(
            (evening.data("round"), evening.all_points()),
            (round.to_string(), (round * BOARDS) as f64)
        );
    }
    assert_eq!(evening.data("status"), "finished");
    assert_eq!(
        [site.count("games"), site.count("results")],
        [1 + 4 * BOARDS, 8 * BOARDS]
    );
}

fn what_is_asked_twice_at_once_happens_once(site: Deployment) {
    let evening = crowded(&site, &[("rounds", "3"), ("pause", "0")]);
    let join = |player: Client| {
        player
            .post(&evening.path, &[("action", "join"), ("name", "Twin")])
            .status
    };
    let (one, other) = together(|| join(site.east()), || join(site.west()));
    assert_eq!(one + other, 303 + 409);
    evening
        .order(&[("action", "remove"), ("entrant", "25")])
        .location();

    let elsewhere = site.moved(&evening.coach);
    together(
        || evening.ask(&evening.coach, "start").status,
        || evening.ask(&elsewhere, "start").status,
    );
    for round in 1..=3 {
        eventually("the round", || {
            (evening.data("round") == round.to_string()).then_some(())
        });
        let games = Vec::from_iter(
            evening
                .pairings()
                .iter()
                .map(|[red, _]| (evening.player(red), evening.game_of(red))),
        );
        assert_eq!(site.count("games"), 1 + round * BOARDS);
        thread::scope(|scope| {
            for (player, game) in &games {
                scope.spawn(|| player.act(game, "resign").ok().status);
            }
        });
    }
    assert_eq!(
        (&*evening.data("status"), evening.all_points()),
        ("finished", (3 * BOARDS) as f64)
    );
}
