//! What any form and any refusal promises.

use crate::client::Client;
use crate::server::Server;
use crate::xiangqi::Match;

#[test]
fn a_move_that_names_its_version_can_be_sent_again_safely() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[]);
    let press = || player.send(&game, &[("cell", "0"), ("version", "1")]);
    assert_eq!(press().ok().number("version"), 2);
    assert_eq!(press().refused(409, "changed").code(), "stale");
    assert_eq!(player.get(&game).number("moves"), 1);
    let unreadable = player.send(&game, &[("cell", "0"), ("version", "x")]);
    assert_eq!(unreadable.refused(422, "version").code(), "not-a-number");
}

#[test]
fn a_refusal_has_one_code_in_every_language_and_form() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let route = format!("{game}/move");
    for language in ["en", "zh"] {
        for htmx in ["true", "false"] {
            let [red, black] = [&red, &black].map(|player| {
                (player.with_header("Accept-Language", language)).with_header("HX-Request", htmx)
            });
            for (answer, code) in [
                (black.post(&route, &[("move", "h9g7")]), "not-your-turn"),
                (red.post(&route, &[("move", "a0a5")]), "illegal-blocked"),
                (red.post(&route, &[("move", "hello")]), "move-unreadable"),
                (red.post("/mines", &[("cols", "60")]), "out-of-range"),
                (red.get("/g/nothing"), "no-such-game"),
                (red.get("/nothing"), "no-such-page"),
            ] {
                assert_eq!(answer.code(), code);
            }
        }
    }
}

#[test]
fn a_refusal_uses_the_fields_label_and_marks_the_field() {
    let server = Server::start();
    let long = "9".repeat(21);
    for language in ["en", "zh"] {
        let player = Client::new(&server).with_header("Accept-Language", language);
        for (route, field, value) in [
            ("/mines", "cols", "60"),
            ("/mines", "mines", "500"),
            ("/lights", "rows", "many"),
            ("/xiangqi", "rank", &long),
            ("/xiangqi", "minutes", "-1"),
            ("/me", "rank", &long),
        ] {
            let page = player.post(route, &[(field, value)]);
            let marked = format!("input[name={field}][aria-invalid=true][autofocus]");
            assert_eq!(page.attribute(&marked, "value"), value);
            assert!(!page.has(&format!("details:not([open]) {marked}")));
            assert_eq!(page.attribute(".problem", "data-field"), field);
            let label = page.text(&format!("label:has({marked})"));
            page.refused(422, label.trim());
        }
    }
}

#[test]
fn a_refused_move_or_line_of_chat_marks_its_field() {
    let server = Server::start();
    let Match { red, game, .. } = Match::new(&server, &[]);
    for (route, field, value, code) in [
        ("move", "move", " ", "move-missing"),
        ("move", "move", "a0a5", "illegal-blocked"),
        ("chat", "text", " ", "chat-empty"),
    ] {
        let page = red.post(&format!("{game}/{route}"), &[(field, value)]);
        assert_eq!(page.code(), code);
        assert_eq!(page.attribute("[aria-invalid=true]", "name"), field);
    }
}

#[test]
fn numbers_may_be_typed_on_a_chinese_keyboard() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("rows", "１０"), ("cols", "　１２")]);
    assert_eq!(player.get(&game).cells("").len(), 120);
}

#[test]
fn every_start_button_of_a_card_sends_its_choices() {
    let server = Server::start();
    let home = Client::new(&server).get("/");
    for (kind, choice) in [
        ("lights", "size"),
        ("mines", "level"),
        ("xiangqi", "handicap"),
    ] {
        let form = format!("form[action='/{kind}']");
        assert_eq!(home.all(&form).len(), 1);
        assert!(home.has(&format!("{form}:has(.primary) [name={choice}]")));
    }
}

#[test]
fn a_refused_new_game_keeps_the_address_and_the_level() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("level", "expert")]);
    assert_eq!(player.get(&game).attribute("#setup form", "action"), game);
    let new = |cols| {
        player.post(
            &game,
            &[("action", "new"), ("level", "expert"), ("cols", cols)],
        )
    };
    let page = new("60").refused(422, "Columns");
    assert_eq!(page.attribute("[name=level] [selected]", "value"), "expert");
    assert_eq!(page.cells("").len(), 480);
    let next = new("20").location();
    assert_eq!(player.get(&next).cells("").len(), 320);
    assert_eq!(player.get(&game).link("#next-link"), next);
}

#[test]
fn a_change_of_language_keeps_the_form() {
    let server = Server::start();
    let player = Client::new(&server);
    let fen = "4k4/9/9/9/9/9/9/9/R8/3K5 w";
    let page = player.get(&format!("/xiangqi?opponent=computer&fen={fen}"));
    let back = page.attribute("header [name=back]", "value");
    let page = player.get(
        &player
            .post("/me", &[("lang", "zh"), ("back", back)])
            .location(),
    );
    assert_eq!(page.attribute("[name=fen]", "value"), fen);
    assert_eq!(page.attribute("main button", "value"), "computer");
}

#[test]
fn saving_a_name_is_confirmed() {
    let server = Server::start();
    let player = Client::new(&server);
    let home = player.get("/");
    assert!(!home.has("#saved"));
    let back = home.attribute("#you [name=back]", "value");
    let home = player.get(
        &player
            .post("/me", &[("name", "Lin"), ("back", back)])
            .location(),
    );
    assert_eq!(home.text("#saved"), "Saved.");
    assert_eq!(home.attribute("#you [name=name]", "value"), "Lin");
}
