//! Finding an opponent, and being left by one.

use std::collections::HashSet;

use super::{begun, key};
use crate::client::{Client, Fields};
use crate::cluster::together;
use crate::deployment::Deployment;
use crate::server::{Server, eventually};

on_both_databases![
    a_match_has_the_same_terms_a_side_that_fits_and_another_owner,
    seekers_who_arrive_together_are_paired,
    one_of_two_takes_a_listed_game,
    the_lobby_is_live_and_tells_only_watch_keys,
    an_open_game_goes_with_its_owner_unless_it_is_slow,
    a_late_first_move_aborts_a_lobby_game,
    a_game_can_be_claimed_from_an_opponent_who_is_gone,
    a_slow_game_gives_each_move_its_days,
    a_blocked_player_is_muted_and_kept_out,
];

fn seek(player: &Client, fields: Fields) -> String {
    player.start("xiangqi", &[&[("opponent", "anyone")], fields].concat())
}

fn seeks(reader: &Client) -> Vec<String> {
    reader.get("/lobby").ok().each("[data-seek]", "data-seek")
}

const BLITZ: (&str, &str) = ("clock", "5+3");

fn a_match_has_the_same_terms_a_side_that_fits_and_another_owner(site: Deployment) {
    let (lin, bao) = (site.east().sign_up("Lin"), site.west().sign_up("Bao"));
    let red = seek(&lin, &[BLITZ, ("side", "red")]);
    assert_eq!(seek(&lin, &[BLITZ, ("side", "red")]), red);
    for other in [
        &[BLITZ, ("side", "red")][..],
        &[BLITZ, ("rated", "on")],
        &[("clock", "3+2")],
        &[("days", "1")],
    ] {
        assert_eq!(bao.get(&seek(&bao, other)).data("status"), "waiting");
    }
    assert_eq!(
        seek(&site.west(), &[("minutes", "5"), ("increment", "3")]),
        red
    );
    lin.type_move(&red, "h2e2").ok();

    // Whichever colour the owner was dealt, the one who asks for Red gets it.
    for _ in 0..8 {
        let game = seek(&lin, &[("clock", "10+0")]);
        lin.say(&game, "Anyone?").ok();
        assert_eq!(seek(&bao, &[("clock", "10+0"), ("side", "red")]), game);
        assert_eq!(lin.get(&game).text("#seat-red .account"), "Bao");
        assert!(
            bao.get("/me/games")
                .has(&format!("[data-key={}][data-your-turn]", key(&game)))
        );
        bao.type_move(&game, "h2e2").ok();
        lin.type_move(&game, "h9g7").ok();
        let muted = bao.post(&format!("{game}/chat"), &[("mute", "on")]);
        assert!(
            !bao.get(&muted.location())
                .text("#lines")
                .contains("Anyone?")
        );
    }
}

fn seekers_who_arrive_together_are_paired(site: Deployment) {
    for _ in 0..5 {
        let pair = || {
            together(
                || seek(&site.east(), &[BLITZ]),
                || seek(&site.west(), &[BLITZ]),
            )
        };
        let ((a, b), (c, d)) = together(pair, pair);
        assert_eq!(HashSet::from([a, b, c, d]).len(), 2);
        assert!(seeks(&site.east()).is_empty());
    }
}

fn one_of_two_takes_a_listed_game(site: Deployment) {
    let owner = site.east();
    seek(&owner, &[BLITZ]);
    let listed = seeks(&site.west()).remove(0);
    let take = |player: Client, id: &str| {
        player
            .post("/xiangqi", &[("opponent", "anyone"), ("seek", id)])
            .status
    };
    assert_eq!(take(owner.clone(), &listed), 409);
    let both = together(|| take(site.east(), &listed), || take(site.west(), &listed));
    assert!(matches!(both, (303, 409) | (409, 303)), "{both:?}");
    let private = owner.get(&owner.start("xiangqi", &[])).link("#watch-link");
    for id in [key(&private), "nonsense"] {
        assert_eq!(take(site.west(), id), 409);
    }
}

fn the_lobby_is_live_and_tells_only_watch_keys(site: Deployment) {
    let (lin, bao, reader) = (
        site.east().sign_up("Lin"),
        site.east().sign_up("Bao"),
        site.west(),
    );
    let private = begun(&lin, &bao, &[]);
    let mut stream = reader.stream("/lobby");
    assert!(stream.next().unwrap().has("[value=computer]"));
    let game = seek(&lin, &[BLITZ]);
    let open = stream.until(|lobby| lobby.has("[data-seek]"));
    assert!(!open.has("[value=computer]"));
    seek(&bao, &[BLITZ]);
    let running = stream.until(|lobby| lobby.has("#running") && !lobby.has("[data-seek]"));
    let (watch, profile) = (
        lin.get(&game).link("#watch-link"),
        reader.get("/players/Lin"),
    );
    for public in [&running, &profile] {
        assert_eq!(public.each("[data-key]", "data-key"), [key(&watch)]);
    }
    for public in [open, running, profile, lin.get("/lobby")] {
        assert!(!public.body.contains(key(&game)) && !public.body.contains(key(&private)));
    }
    lin.act(&game, "abort").ok();
    stream.until(|lobby| !lobby.has("#running"));
}

fn an_open_game_goes_with_its_owner_unless_it_is_slow(mut site: Deployment) {
    let (lin, bao) = (site.east(), site.west());
    let (quick, slow) = (seek(&lin, &[BLITZ]), seek(&lin, &[("days", "2")]));
    site.let_pass(65);
    eventually("the withdrawal", || (seeks(&bao).len() == 1).then_some(()));
    assert_ne!(seek(&bao, &[BLITZ]), quick);
    assert_eq!(seek(&bao, &[("days", "2")]), slow);
    assert_eq!(lin.get(&quick).data("status"), "aborted");
}

fn a_late_first_move_aborts_a_lobby_game(mut site: Deployment) {
    let (lin, bao) = (site.east().sign_up("Lin"), site.west().sign_up("Bao"));
    let game = seek(&lin, &[BLITZ, ("side", "red"), ("rated", "on")]);
    seek(&bao, &[BLITZ, ("rated", "on")]);
    let by_link = lin.start("xiangqi", &[BLITZ]);
    bao.act(&by_link, "join").ok();
    assert!(lin.type_move(&game, "h2e2").has("#first-move [data-down]"));
    site.let_pass(31);
    lin.stream(&game)
        .until(|board| board.data("status") == "aborted");
    assert_eq!(bao.rating_of("Lin"), ["1500", "350", "0"]);
    lin.type_move(&by_link, "h2e2").ok();
}

fn a_game_can_be_claimed_from_an_opponent_who_is_gone(mut site: Deployment) {
    let (lin, bao) = (site.east(), site.west());
    let [won, drawn, resumed] = [(); 3].map(|()| begun(&lin, &bao, &[("minutes", "30")]));
    let slow = begun(&lin, &bao, &[("days", "1")]);
    assert_eq!(lin.act(&won, "claim-win").code(), "not-gone");
    site.let_pass(75);
    assert!(lin.get(&won).has("#do-claim-win"));
    let claimed = lin.act(&won, "claim-win");
    assert_eq!(
        (claimed.data("status"), claimed.data("reason")),
        ("red-wins", "abandonment")
    );
    assert_eq!(lin.act(&drawn, "claim-draw").data("status"), "draw");
    assert_eq!(lin.act(&slow, "claim-win").code(), "not-gone");
    bao.get(&resumed).ok();
    assert_eq!(lin.act(&resumed, "claim-win").code(), "not-gone");
}

fn a_slow_game_gives_each_move_its_days(mut site: Deployment) {
    let (lin, bao) = (site.east(), site.west());
    let game = begun(&lin, &bao, &[("days", "2")]);
    site.let_pass(40 * 3600);
    assert_eq!(
        lin.type_move(&game, "h0g2").text("#seat-red .clock"),
        "2d 0h"
    );
    site.let_pass(49 * 3600);
    let ended = lin
        .stream(&game)
        .until(|board| board.data("status") == "red-wins");
    assert_eq!(ended.data("reason"), "timeout");

    let rematch = lin.act(&game, "again").location();
    assert!(bao.get(&rematch).has("#first-move"));
    site.let_pass(49 * 3600);
    let _ = lin
        .stream(&rematch)
        .until(|board| board.data("status") == "aborted");
}

fn a_blocked_player_is_muted_and_kept_out(site: Deployment) {
    let (lin, rude) = (site.east(), site.west());
    let game = begun(&lin, &rude, &[]);
    rude.say(&game, "Boo").ok();
    lin.post(&format!("{game}/chat"), &[("mute", "on")])
        .location();
    assert!(!lin.say(&game, "Bye").text("#lines").contains("Boo"));
    assert!(rude.get(&game).text("#lines").contains("Bye"));
    lin.post(&format!("{game}/chat"), &[("mute", "off")])
        .location();
    assert!(lin.get(&game).text("#lines").contains("Boo"));

    lin.post("/me/blocks", &[("game", key(&game))]).location();
    assert!(!lin.get(&game).text("#lines").contains("Boo"));
    let rude = rude.sign_up("New name");
    let (open, by_link) = (seek(&lin, &[BLITZ]), lin.start("xiangqi", &[]));
    assert!(seeks(&rude).is_empty());
    assert_ne!(seek(&rude, &[BLITZ]), open);
    assert_eq!(rude.act(&by_link, "join").code(), "blocked");
    rude.act(&game, "resign").ok();
    assert_eq!(rude.act(&game, "again").code(), "blocked");
    let page = lin.get("/me/blocks");
    lin.post(
        "/me/blocks",
        &[("unblock", page.attribute("[name=unblock]", "value"))],
    )
    .location();
    rude.act(&by_link, "join").ok();
}

#[test]
fn terms_that_cannot_be_are_refused_by_their_cause() {
    let server = Server::start();
    let lin = Client::new(&server).sign_up("Lin");
    for (fields, code) in [
        ([("days", "0"), ("side", "red")], "days-zero"),
        ([("days", "15"), ("side", "red")], "out-of-range"),
        ([("days", "1"), ("minutes", "5")], "days-and-minutes"),
        (
            [("opponent", "anyone"), ("side", "both")],
            "both-and-anyone",
        ),
        (
            [("opponent", "anyone"), ("handicap", "horse")],
            "usual-start-needed",
        ),
        (
            [("rated", "on"), ("handicap", "horse")],
            "usual-start-needed",
        ),
        (
            [("rated", "on"), ("opponent", "computer")],
            "rated-needs-two",
        ),
        ([("rated", "on"), ("side", "both")], "rated-needs-two"),
    ] {
        let refusal = lin.post("/xiangqi", &fields);
        assert_eq!((refusal.status, refusal.code()), (422, code));
    }
}

#[test]
fn playing_the_computer_instead_withdraws_the_open_game() {
    let server = Server::start();
    let lin = Client::new(&server);
    let open = seek(&lin, &[BLITZ]);
    assert_eq!(
        lin.get(&open).attribute("[name=withdraw]", "value"),
        key(&open)
    );
    Client::new(&server).start(
        "xiangqi",
        &[("opponent", "computer"), ("withdraw", key(&open))],
    );
    lin.post("/xiangqi", &[("level", "99"), ("withdraw", key(&open))])
        .refused(422, "8");
    assert_eq!(seeks(&lin).len(), 1);
    lin.start(
        "xiangqi",
        &[("opponent", "computer"), ("withdraw", key(&open))],
    );
    assert!(seeks(&lin).is_empty());

    let joined = seek(&lin, &[BLITZ]);
    seek(&Client::new(&server), &[BLITZ]);
    assert_eq!(
        lin.start(
            "xiangqi",
            &[("opponent", "computer"), ("withdraw", key(&joined))]
        ),
        joined
    );
    assert_eq!(lin.get(&joined).data("status"), "playing");
}
