//! An evening as its players see it.

use std::collections::HashSet;

use super::Evening;
use crate::client::Client;
use crate::deployment::Deployment;
use crate::server::{Server, eventually};

on_both_databases![
    a_swiss_is_played_to_its_standings,
    everyone_meets_once_in_a_round_robin,
    a_player_is_taken_to_a_seat_that_is_theirs_alone,
    who_makes_no_first_move_forfeits_and_is_paused,
    the_next_round_follows_the_pause,
    a_move_sends_one_board_and_a_result_the_tables,
    a_rated_tournament_needs_accounts,
];

const FOUR: &[&str] = &["Ann", "Bao", "Cai", "Dan"];

fn a_swiss_is_played_to_its_standings(site: Deployment) {
    let evening = Evening::new(&site, &[("name", "Friday"), ("rounds", "3")], FOUR);
    assert_eq!(
        [evening.data("status"), evening.data("round")],
        ["open", "0"]
    );
    for round in ["1", "2", "3"] {
        assert_eq!(evening.start_round().len(), 2);
        assert_eq!(
            [evening.data("status"), evening.data("round")],
            ["running", round]
        );
        assert_eq!(
            evening.ask(&evening.coach, "start").code(),
            "round-is-running"
        );
        evening.play_round();
    }
    let page = evening.page();
    let column = |name| page.each("#standings [data-player]", name);
    assert_eq!(page.attribute("#tournament", "data-status"), "finished");
    assert_eq!(column("data-player"), FOUR);
    assert_eq!(column("data-points"), ["3", "2", "1", "0"]);
    assert_eq!(column("data-buchholz"), ["3", "4", "5", "6"]);
    assert_eq!(column("data-sonneborn-berger"), ["3", "1", "0", "0"]);
    assert_eq!(page.all("#cross-table a").len(), 12);

    let mine = evening.player("Ann").get("/me/games");
    assert_eq!(mine.all("[data-result=win]").len(), 3);
    assert_eq!(mine.link("[data-status=finished] a"), evening.path);
    assert!(!site.east().get("/lobby").has("[data-key]"));
}

fn everyone_meets_once_in_a_round_robin(site: Deployment) {
    let evening = Evening::new(
        &site,
        &[("system", "round-robin")],
        &["Ann", "Bao", "Cai", "Dan", "Eve"],
    );
    let (mut met, mut reds) = (HashSet::new(), Vec::new());
    for _ in 0..5 {
        for mut pairing in evening.start_round() {
            reds.push(pairing[0].clone());
            pairing.sort();
            assert!(met.insert(pairing));
        }
        evening.play_round();
    }
    assert_eq!((met.len(), &*evening.data("status")), (10, "finished"));
    for (name, _) in &evening.players {
        assert_eq!(reds.iter().filter(|it| *it == name).count(), 2);
    }
}

fn a_player_is_taken_to_a_seat_that_is_theirs_alone(site: Deployment) {
    let evening = Evening::new(&site, &[], &["Ann", "Bao"]);
    let (ann, path) = (evening.player("Ann"), &evening.path);
    let next = ann.get(path).attribute("#next-board", "hx-get").to_owned();
    let poll = || ann.with_header("HX-Request", "true").get(&next);
    assert_eq!(poll().status, 204);
    let [red, black] = &evening.start_round()[0];
    let game = evening.game_of("Ann");
    assert_eq!(poll().header("hx-redirect"), Some(&*game));
    assert_eq!(ann.get(&format!("{path}?after=0")).location(), game);

    for stranger in [&site.west(), &evening.coach] {
        assert_eq!(stranger.act(&game, "join").status, 409);
        assert_eq!(stranger.type_move(&game, "h2e2").status, 403);
        assert!(!stranger.get(path).body.contains(&game));
    }
    let (red, black) = (evening.player(red), evening.player(black));
    assert!(
        !red.type_move(&game, "h2e2")
            .ok()
            .has("#do-abort, #do-takeback")
    );
    assert!(!red.get(&game).has("#seat-link"));
    assert_eq!(
        [red, black].map(|it| it.get(&format!("{path}?after=0")).status),
        [200, 303]
    );
    let refused = ["abort", "takeback", "again", "rename"].map(|it| red.act(&game, it));
    assert_eq!(
        refused.each_ref().map(|it| it.code()),
        ["not-in-tournament-game"; 4]
    );
    let ended = black.act(&game, "resign").ok();
    assert!(!ended.has("#do-again"));
    assert_eq!(ended.link("#back-to-tournament"), format!("{path}?after=1"));

    let watched = evening.page().link("#pairings a");
    let way_back = site.west().get(&watched).link("#in-tournament a");
    let watching = site.west().get(&way_back).ok();
    assert!(!watching.body.contains(path) && !watching.has("#enter"));
    assert_eq!(
        site.west()
            .post(&way_back, &[("action", "join"), ("name", "Cai")])
            .status,
        403
    );
}

fn who_makes_no_first_move_forfeits_and_is_paused(mut site: Deployment) {
    let evening = Evening::new(&site, &[("first_move", "600")], FOUR);
    let pairings = evening.start_round();
    let [[late_red, _], [red, late_black]] = &pairings[..] else {
        panic!("{pairings:?}")
    };
    evening
        .player(red)
        .type_move(&evening.game_of(red), "h2e2")
        .ok();
    site.let_pass(601);
    eventually("two forfeits", || {
        (evening.all_points() == 2.0).then_some(())
    });
    for late in [late_red, late_black] {
        assert_eq!(
            [
                evening.standing(late, "points"),
                evening.standing(late, "attendance")
            ],
            ["0", "paused"]
        );
    }
    assert_eq!(
        site.east().get(&evening.game_of(red)).data("reason"),
        "forfeit"
    );
    evening.ask(evening.player(late_red), "join").location();
    assert_eq!(evening.start_round().len(), 1);
    assert!(
        evening
            .player(late_red)
            .get(&evening.path)
            .has("#my-entry[data-attendance=present]")
    );
    assert!(
        !evening
            .player(late_black)
            .get(&evening.path)
            .has("#my-game")
    );
}

fn the_next_round_follows_the_pause(mut site: Deployment) {
    let evening = Evening::new(&site, &[("pause", "600")], FOUR);
    evening.start_round();
    evening.play_round();
    assert!(evening.page().has("[data-round='1'] [data-down]"));
    site.let_pass(601);
    eventually("the second round's games", || {
        (site.count("games") == 5).then_some(())
    });
    evening.play_round();
    evening.start_round();
    assert_eq!(evening.data("round"), "3");
}

fn a_move_sends_one_board_and_a_result_the_tables(site: Deployment) {
    let evening = Evening::new(&site, &[("clock", "5+3")], FOUR);
    let mut stream = site.west().stream(&evening.path);
    assert!(stream.next().unwrap().has("#tournament[data-status=open]"));
    let pairings = evening.start_round();
    stream.until(|it| it.all("#wall > a").len() == 2);

    let (red, game) = (
        evening.player(&pairings[1][0]).at(&site.servers[0]),
        evening.game_of(&pairings[1][0]),
    );
    red.click(&game, 64).ok();
    red.say(&game, "Good luck").ok();
    red.type_move(&game, "h2e2").ok();
    let update = stream.until(|it| !it.has("#tournament, #wall"));
    assert_eq!(update.each("a", "id"), ["wall-2"]);
    assert_eq!(update.attribute("#wall-2", "data-moves"), "1");
    assert!(update.body.len() < 3_000);

    red.act(&game, "resign").ok();
    let tables = stream.until(|it| it.has("[data-board='2'][data-result=black-wins]"));
    assert!(!tables.has("#wall"));
    evening
        .order(&[("action", "notice"), ("text", "<b>Tea</b> at eight")])
        .location();
    stream.until(|it| it.has("#notice") && it.text("#notice") == "<b>Tea</b> at eight");
}

fn a_rated_tournament_needs_accounts(site: Deployment) {
    let mut evening = Evening::new(&site, &[("rated", "on")], &[]);
    let guest = site
        .west()
        .post(&evening.path, &[("action", "join"), ("name", "Cai")]);
    assert_eq!((guest.status, guest.code()), (403, "account-needed"));
    for name in ["Ann", "Bao"] {
        evening.join(site.west().sign_up(name), name);
    }
    for action in ["enter", "seat-link"] {
        assert_eq!(
            evening
                .order(&[("action", action), ("name", "Cai"), ("entrant", "1")])
                .code(),
            "rated-tournament"
        );
    }
    evening.start_round();
    evening.play_round();
    assert_eq!(
        site.east()
            .sign_in("Ann")
            .get(&evening.path)
            .link("#my-game"),
        evening.game_of("Ann")
    );
    evening
        .order(&[("action", "result"), ("board", "1"), ("result", "draw")])
        .location();
    assert_eq!(evening.standing("Ann", "points"), "0.5");
    assert_eq!(evening.coach.rating_of("Ann"), ["1662", "290", "1"]);
}

#[test]
fn a_name_is_needed_and_taken_once() {
    let site = Deployment::sqlite();
    let evening = Evening::new(&site, &[], &["Ann"]);
    let join = |name| {
        site.east()
            .post(&evening.path, &[("action", "join"), ("name", name)])
    };
    for name in ["Ann", " ann ", "ＡＮＮ"] {
        let refused = join(name).refused(409, "has that name");
        assert_eq!(
            refused.attribute("#enter [aria-invalid]", "value"),
            name.trim()
        );
    }
    join(" ").refused(422, "Give a name");
    join(&"x".repeat(41)).refused(422, "40");
    evening
        .ask(&evening.coach, "start")
        .refused(409, "two players");
    evening
        .ask(evening.player("Ann"), "start")
        .refused(403, "Only the organiser");
}

#[test]
fn terms_that_cannot_be_are_refused_with_what_was_typed() {
    let server = Server::start();
    for field in [
        ("system", "knockout"),
        ("rounds", "0"),
        ("rounds", "31"),
        ("pause", "-1"),
        ("first_move", "0"),
        ("minutes", "x"),
    ] {
        let refused = Client::new(&server).post("/tournaments", &[("name", "周五"), field]);
        assert_eq!(
            (refused.status, refused.attribute("[aria-invalid]", "name")),
            (422, field.0)
        );
        assert_eq!(refused.attribute("[name=name]", "value"), "周五");
    }
}

#[test]
fn a_swiss_that_cannot_be_paired_ends_and_says_why() {
    let site = Deployment::sqlite();
    let evening = Evening::new(&site, &[("rounds", "3")], &["Ann", "Bao"]);
    evening.start_round();
    evening.play_round();
    evening.start_round();
    assert_eq!(
        [evening.data("status"), evening.data("reason")],
        ["finished", "no-pairing"]
    );
    assert!(
        evening
            .page()
            .text("#progress")
            .contains("meet an opponent again")
    );
}

#[test]
fn a_round_waits_for_those_who_are_paused() {
    let mut site = Deployment::sqlite();
    let evening = Evening::new(&site, &[("pause", "600")], FOUR);
    evening.start_round();
    evening.play_round();
    for entrant in ["1", "2", "3"] {
        evening
            .order(&[("action", "pause"), ("entrant", entrant)])
            .location();
    }
    site.let_pass(601);
    eventually("the round to wait", || {
        (site.count("changes WHERE body LIKE '%postponed%'") == 1).then_some(())
    });
    assert_eq!(
        evening.ask(&evening.coach, "start").code(),
        "too-few-entrants"
    );
    for name in FOUR {
        evening.ask(evening.player(name), "join").location();
    }
    assert_eq!(evening.start_round().len(), 2);
}
