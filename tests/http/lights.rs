use std::thread;

use crate::client::Client;
use crate::server::Server;

#[test]
fn the_usual_board_is_ten_by_ten_and_dark() {
    let server = Server::start();
    let player = Client::without_cookies(&server);
    let game = crate::client::Answer::to(player.request("POST", "/lights")).location();
    let page = player.get(&game).ok();
    assert_eq!(
        (page.data("game"), page.data("status")),
        ("lights", "playing")
    );
    assert_eq!(
        (page.number("lit"), page.number("dark"), page.number("par")),
        (0, 100, 44)
    );
    assert_eq!(page.all("#board tr").len(), 10);
    assert_eq!(
        player.click(&game, 11).cells("[data-state=on]"),
        [1, 10, 11, 12, 21]
    );
    assert_eq!(
        player.click(&game, 0).cells("[data-state=on]"),
        [0, 11, 12, 21]
    );
}

#[test]
fn the_size_is_clamped_and_the_field_shows_it() {
    let server = Server::start();
    let player = Client::new(&server);
    for (asked, used) in [
        ("1", 2),
        ("-4", 2),
        ("15", 14),
        ("99999999999999999999999", 14),
        ("", 10),
        (" 7 ", 7),
    ] {
        let page = player.get(&player.start("lights", &[("size", asked)]));
        assert_eq!(page.cells("").len(), used * used);
        assert_eq!(
            page.attribute("input[name=size]", "value"),
            used.to_string()
        );
    }
    let page = player.get(&player.start("lights", &[("rows", "3"), ("cols", "40")]));
    assert_eq!((page.all("#board tr").len(), page.cells("").len()), (3, 42));
}

#[test]
fn a_bad_size_is_named_and_kept_beside_the_old_board() {
    let server = Server::start();
    let player = Client::new(&server);
    let page = player
        .post("/lights", &[("size", "abc")])
        .refused(422, "Size");
    assert_eq!(page.attribute("input[name=size]", "value"), "abc");

    let game = player.start("lights", &[]);
    player.click(&game, 0).ok();
    let page = player
        .post("/lights", &[("size", "abc"), ("after", &game[3..])])
        .refused(422, "Size");
    assert_eq!(page.number("lit"), 3);
    assert_eq!(page.attribute("input[name=size]", "value"), "abc");
}

#[test]
fn a_win_is_stated_and_later_presses_are_refused() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[("size", "3")]);
    for cell in [1, 1, 0, 2, 4, 6] {
        assert_eq!(player.click(&game, cell).data("status"), "playing");
    }
    let won = player.click(&game, 8);
    assert_eq!(won.data("status"), "won");
    assert!(won.text("#status").contains("You win"));
    assert!(won.text("#status").contains("2 over the par of 5"));
    player.click(&game, 0).refused(409, "over");
    let page = player.get(&game);
    assert_eq!((page.number("lit"), page.number("moves")), (9, 7));
}

#[test]
fn each_hint_brings_a_scramble_one_press_nearer() {
    let server = Server::start();
    let player = Client::new(&server);
    for size in ["2", "4", "5"] {
        let game = player.start("lights", &[("size", size), ("start", "scramble")]);
        let par = player.get(&game).number("par");
        assert!(par > 0);
        for left in (0..par).rev() {
            let hinted = player.act(&game, "hint").cells("[data-hint=press]");
            assert_eq!(player.get(&game).cells("[data-hint]"), hinted);
            let board = player.click(&game, hinted[0]);
            assert!(!board.has("[data-hint]") && board.has("#board[data-assisted]"));
            assert_eq!(board.data("status") == "won", left == 0);
        }
    }
}

#[test]
fn undo_and_restart_go_back_while_the_version_rises() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[("board", "100\r\n110\r\n000")]);
    player.act(&game, "undo").refused(409, "no move");
    let start = player.get(&game);
    let first = player.click(&game, 4);
    player.click(&game, 5).ok();
    assert!(!first.has("[data-assisted]"));
    let undone = player.act(&game, "undo");
    assert_eq!(
        (undone.states(), undone.number("moves")),
        (first.states(), 1)
    );
    let restarted = player.act(&game, "restart");
    assert_eq!(
        (restarted.states(), restarted.number("moves")),
        (start.states(), 0)
    );
    assert!(restarted.has("[data-assisted]"));
    assert!(restarted.number("version") > undone.number("version"));
}

#[test]
fn boards_go_out_and_come_back_as_text() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start(
        "lights",
        &[("rows", "3"), ("cols", "5"), ("start", "scramble")],
    );
    let text = player.get(&format!("{game}/export?format=text")).ok();
    let copy = player.upload("/lights/import", &text.bytes).location();
    assert_eq!(player.get(&copy).states(), player.get(&game).states());

    let corner = "01111\n11111\n11111\n11111\n11111";
    let page = player
        .post("/lights", &[("board", corner)])
        .refused(422, "unsolvable");
    assert_eq!(page.text("textarea[name=board]"), corner);
    player
        .post("/lights", &[("board", "010\n0x0\n000")])
        .refused(422, "line 2, column 2");
}

#[test]
fn friends_who_click_at_once_all_count() {
    let server = Server::start();
    let game = Client::new(&server).start("lights", &[]);
    thread::scope(|scope| {
        for friend in 0..4 {
            let (client, game) = (Client::new(&server), &game);
            scope.spawn(move || {
                (0..10).for_each(|cell| drop(client.click(game, friend * 25 + cell).ok()))
            });
        }
    });
    let alone = Client::new(&server);
    let model = alone.start("lights", &[]);
    (0..40).for_each(|click| drop(alone.click(&model, click / 10 * 25 + click % 10)));
    assert_eq!(alone.get(&game).number("moves"), 40);
    assert_eq!(alone.get(&game).states(), alone.get(&model).states());
}

#[test]
fn a_size_out_of_range_is_explained_until_the_first_move() {
    let server = Server::start();
    let player = Client::new(&server);
    for (field, size) in [(("size", "99"), "14×14"), (("rows", "1"), "10×2")] {
        let game = player.start("lights", &[field]);
        let note = player.get(&game).text("#clamped");
        assert!(
            note.contains("from 2 to 14") && note.contains(size),
            "{note}"
        );
        assert!(!player.click(&game, 0).has("#clamped"));
        assert!(
            !player
                .get(&player.act(&game, "again").location())
                .has("#clamped")
        );
    }
    assert!(
        !player
            .get(&player.start("lights", &[("size", "14")]))
            .has("#clamped")
    );
}

#[test]
fn undo_brings_back_the_moves_that_restart_took() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[("size", "5")]);
    player.click(&game, 0).ok();
    let before = player.click(&game, 7);
    player.act(&game, "restart").ok();
    let undone = player.act(&game, "undo").ok();
    assert_eq!(
        (undone.states(), undone.number("moves")),
        (before.states(), 2)
    );
    assert!(
        player
            .get(&player.act(&game, "again").location())
            .has("[data-assisted]")
    );
}

#[test]
fn only_the_players_last_board_says_you_win() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[("size", "2")]);
    (0..4).for_each(|cell| drop(player.click(&game, cell)));
    let step = player.get(&format!("{game}?ply=2"));
    assert!(!step.has(".result") && step.data("status") == "won");
    let watched = player.get(&step.link("#watch-link"));
    assert_eq!(watched.text(".result"), "The puzzle is solved.");
    assert!(watched.text("#status").contains("Moves: 4. Par: 4."));
    let late = [
        ("cell", "3"),
        ("ignore", step.attribute("[name=ignore]", "value")),
    ];
    assert_eq!(player.send(&game, &late).ok().text(".result"), "You win!");
}

#[test]
fn a_binary_file_is_an_unknown_format() {
    let server = Server::start();
    let file = include_bytes!("../../docs/screenshots/mines.png");
    for route in ["/lights/import", "/mines/import"] {
        let answer = Client::new(&server).upload(route, &file[..4000]);
        answer.refused(422, "cannot be read. It is in none of the known formats");
    }
}

#[test]
fn every_variant_is_won_by_its_hints_and_comes_back_from_its_export() {
    let server = Server::start();
    let player = Client::new(&server);
    let rules = [("wrap", "on"), ("colours", "3"), ("goal", "dark")];
    for chosen in 0..8 {
        let mut fields = vec![("rows", "3"), ("cols", "4"), ("start", "scramble")];
        fields.extend(
            (0..3)
                .filter(|it| chosen >> it & 1 == 1)
                .map(|it| rules[it]),
        );
        let game = player.start("lights", &fields);
        let page = player.get(&game);
        let file = player.get(&format!("{game}/export")).bytes;
        let copy = player.get(&player.upload("/lights/import", &file).location());
        assert_eq!(
            (copy.states(), copy.data("par")),
            (page.states(), page.data("par"))
        );
        for _ in 0..page.number("par") {
            player.click(&game, player.act(&game, "hint").cells("[data-hint]")[0]);
        }
        let won = player.get(&game);
        let goal = if chosen < 4 { "lit" } else { "dark" };
        assert_eq!((won.data("status"), won.number(goal)), ("won", 12));
        let again = player.get(&player.act(&game, "again").location());
        for page in [page, copy, again] {
            let marks = ["[data-wrap]", "[data-colours='3']", "[data-goal=dark]"];
            for (bit, ((name, _), mark)) in rules.iter().zip(marks).enumerate() {
                let shown = [page.has(mark), page.has(&format!("[name={name}][checked]"))];
                assert_eq!(shown, [chosen >> bit & 1 == 1; 2], "{name} in {chosen}");
            }
        }
    }
}

#[test]
fn three_colours_go_round_and_undo_goes_back() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("lights", &[("board", "021"), ("colours", "3")]);
    assert_eq!(player.get(&game).states(), "off half on");
    let pressed = player.click(&game, 1);
    assert_eq!(pressed.states(), "half on off");
    assert!(pressed.attribute("#c0", "aria-label").ends_with("half lit"));
    assert_eq!(["lit", "half", "dark"].map(|it| pressed.number(it)), [1; 3]);
    assert_eq!(player.act(&game, "undo").states(), "off half on");
    player
        .post("/lights", &[("board", "021")])
        .refused(422, "“2”");
    let refused = player.post("/lights", &[("colours", "4")]);
    assert_eq!(refused.attribute(".problem", "data-field"), "colours");
}

#[test]
fn a_plain_start_is_the_opposite_of_the_goal_or_else_a_scramble() {
    let server = Server::start();
    let player = Client::new(&server);
    let page = player.get(&player.start("lights", &[("size", "5"), ("goal", "dark")]));
    assert_eq!((page.number("lit"), page.number("par")), (25, 15));
    let mut fields = vec![("size", "2"), ("colours", "3")];
    assert!(
        player
            .get(&player.start("lights", &fields))
            .has("[value=scramble][checked]")
    );
    fields.push(("start", "dark"));
    player.post("/lights", &fields).refused(422, "unsolvable");
}

#[test]
fn par_is_called_a_bound_only_where_it_is_one() {
    let server = Server::start();
    let player = Client::new(&server);
    for (colours, is_bound) in [("2", false), ("3", true)] {
        let game = player.start(
            "lights",
            &[("size", "12"), ("wrap", "on"), ("colours", colours)],
        );
        let page = player.get(&game);
        assert_eq!(page.has("#board[data-par-bound]"), is_bound);
        assert_eq!(page.text("#status").contains("upper bound"), is_bound);
        assert_eq!(
            player.act(&game, "hint").text("#hint").contains("shortest"),
            !is_bound
        );
    }
}
