use crate::client::{Answer, Client};
use crate::server::Server;

const SMALL: &str = "*...\n....\n..*.";

fn given(player: &Client, layout: &str) -> String {
    player.start("mines", &[("board", layout)])
}

fn flag(player: &Client, game: &str, cell: usize) -> Answer {
    player.send(game, &[("flag", &cell.to_string())]).ok()
}

/// Plays on from any board, with every mine known.
fn clear(player: &Client, game: &str, layout: &str) -> Answer {
    let mut board = player.get(game);
    for (cell, _) in layout
        .split_whitespace()
        .flat_map(str::chars)
        .enumerate()
        .filter(|(_, mark)| *mark != '*')
    {
        if board.cells("[data-state=hidden]").contains(&cell) {
            board = player.click(game, cell).ok();
        }
    }
    board
}

#[test]
fn the_levels_have_their_classic_sizes() {
    let server = Server::start();
    let player = Client::new(&server);
    for (level, rows, cells, mines) in [
        ("", 9, 81, 10),
        ("intermediate", 16, 256, 40),
        ("expert", 16, 480, 99),
    ] {
        let page = player.get(&player.start("mines", &[("level", level)]));
        let found = (
            page.all("#board tr").len(),
            page.cells("[data-state=hidden]").len(),
            page.number("mines-left"),
        );
        assert_eq!(found, (rows, cells, mines));
    }
    let crowded = player
        .post("/mines", &[("rows", "5"), ("cols", "5"), ("mines", "99")])
        .refused(422, "24");
    assert_eq!(crowded.attribute("input[name=mines]", "value"), "99");
    player
        .post("/mines", &[("rows", "51")])
        .refused(422, "Rows");
    player
        .post("/mines", &[("level", "easy")])
        .refused(422, "beginner");
}

#[test]
fn a_first_click_is_safe_and_opens_an_area_if_it_can() {
    let server = Server::start();
    let player = Client::new(&server);
    for cell in 0..25 {
        let roomy = player.start("mines", &[("rows", "5"), ("cols", "5"), ("mines", "16")]);
        assert!(
            player
                .click(&roomy, cell)
                .cells("[data-state='0']")
                .contains(&cell)
        );
        let full = player.start("mines", &[("rows", "5"), ("cols", "5"), ("mines", "24")]);
        assert_eq!(player.click(&full, cell).data("status"), "won");
    }
}

#[test]
fn a_game_is_won_by_floods_flags_and_chords() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    assert!(
        !flag(&player, &game, 0).has("[data-up]"),
        "a flag does not start the timer"
    );
    let board = player.click(&game, 3);
    assert_eq!(
        board.states(),
        "flag 1 0 0 hidden 2 1 1 hidden hidden hidden hidden"
    );
    assert!(board.has("[data-up]") && !board.has("[data-3bv]"));
    assert_eq!(board.number("mines-left"), 1);
    assert_eq!(
        player
            .send(&game, &[("cell", "1"), ("mode", "flag")])
            .cells("[data-state='1']"),
        [1, 4, 6, 7]
    );
    player.send(&game, &[("cell", "10"), ("mode", "flag")]).ok();
    player.send(&game, &[("chord", "5")]).ok();
    let won = player.click(&game, 7);
    assert_eq!(
        (won.data("status"), won.number("3bv"), won.number("moves")),
        ("won", 3, 6)
    );
    assert!(won.text("#status").contains("You win") && won.text("#figures").contains("50%"));
    player.click(&game, 0).refused(409, "over");
}

#[test]
fn idle_clicks_change_nothing() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    player.click(&game, 3).ok();
    let before = flag(&player, &game, 8);
    for click in [
        ("cell", "8"),
        ("flag", "1"),
        ("cell", "1"),
        ("cell", "3"),
        ("chord", "9"),
    ] {
        let after = player.send(&game, &[click]).ok();
        assert_eq!(
            (after.data("version"), after.states()),
            (before.data("version"), before.states())
        );
    }
}

#[test]
fn a_chord_beside_a_wrong_flag_loses_and_shows_everything() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, "*...\n....\n..*.\n*..*");
    player.click(&game, 3).ok();
    flag(&player, &game, 4);
    flag(&player, &game, 12);
    let lost = player.click(&game, 1);
    assert_eq!(lost.data("status"), "lost");
    assert_eq!(
        lost.states(),
        "hit 1 0 0 wrong-flag 2 1 1 hidden hidden mine hidden flag hidden hidden mine"
    );
    assert!(lost.text("#status").contains("could be proved safe"));
    assert_eq!(lost.cells(".was-safe").len(), 1);
}

#[test]
fn a_flood_lifts_a_wrong_flag_and_undo_puts_it_back() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    let flagged = flag(&player, &game, 2);
    assert_eq!(player.click(&game, 3).number("mines-left"), 2);
    assert_eq!(player.act(&game, "undo").states(), flagged.states());
    player.click(&game, 3).ok();
    assert_eq!(clear(&player, &game, SMALL).data("status"), "won");
}

#[test]
fn layouts_that_look_alike_give_the_same_bytes() {
    let server = Server::start();
    let player = Client::new(&server);
    let seen = ["..*..\n..*..\n..*.*\n..*..", "..**.\n..*..\n..*..\n..*.."].map(|layout| {
        let game = given(&player, layout);
        let watch = player.get(&game).link("#watch-link");
        let mut answers = vec![
            player.click(&game, 0),
            player.act(&game, "hint"),
            player.act(&game, "chances"),
        ];
        answers.extend(
            ["", "?ply=0", "/export?format=mine"]
                .map(|path| player.get(&format!("{game}{path}")).ok()),
        );
        answers.extend([player.get(&watch), player.stream(&watch).next().unwrap()]);
        for format in ["text", "mbf", "board", "link", "tatham"] {
            player
                .get(&format!("{game}/export?format={format}"))
                .refused(409, "once the game is over");
        }
        // Only the keys and the timer may differ.
        let timeless = |answer: &Answer| {
            let body = answer
                .body
                .replace(&game, "")
                .replace(&game[3..], "")
                .replace(&watch, "");
            let timer = body
                .find("id=\"time\"")
                .map_or(0..0, |at| at..at + body[at..].find("</span>").unwrap());
            format!("{}{}", &body[..timer.start], &body[timer.end..])
        };
        answers.iter().map(timeless).collect::<Vec<_>>()
    });
    assert_eq!(seen[0], seen[1]);
}

#[test]
fn a_position_with_no_layout_takes_hints_but_no_clicks() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player
        .upload("/mines/import", b"\xef\xbb\xbf5x1x1\r\nH1H1H\r\n\r\n")
        .location();
    assert_eq!(player.get(&game).data("status"), "record");
    player.click(&game, 0).refused(409, "no clicks");
    let hinted = player.act(&game, "hint");
    assert!(matches!(hinted.cells("[data-hint=safe]")[..], [0 | 4]));
    assert!(hinted.text("#hint").contains("mine count"));
    assert!(!hinted.cells(".proof").is_empty());
    let chances = player.act(&game, "chances");
    assert_eq!(chances.cells("[data-chance='1.0000000']"), [2]);
    assert_eq!(chances.cells("[data-chance='0.0000000']"), [0, 4]);
    assert!(chances.number("view") > hinted.number("view"));
    player
        .upload("/mines/import", b"4x3x2\nH100\nH21\nHHHH")
        .refused(422, "line 3");
}

#[test]
fn a_fifty_fifty_is_called_a_guess_and_its_loss_bad_luck() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, "*.\n..\n..");
    player.click(&game, 5).ok();
    let hinted = player.act(&game, "hint");
    assert!(hinted.has("[data-hint=guess]") && hinted.text("#hint").contains("50%"));
    assert!(player.click(&game, 0).text("#status").contains("Bad luck"));
}

#[test]
fn hints_clear_a_no_guess_board_from_any_first_click() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("no_guess", "on")]);
    let chances = player.act(&game, "chances");
    assert_eq!(chances.cells("[data-chance='0.0000000']").len(), 81);
    assert!(chances.text("#chances").contains("equally likely"));
    let mut board = player.click(&game, 80);
    while board.data("status") == "playing" {
        board = player.click(
            &game,
            player.act(&game, "hint").cells("[data-hint=safe]")[0],
        );
    }
    assert_eq!(board.data("status"), "won");
    assert!(
        !player.get(&game).has("#best dd"),
        "an assisted time does not count"
    );
}

#[test]
fn a_density_out_of_reach_deals_nothing() {
    let server = Server::start();
    let player = Client::new(&server);
    // Whichever of the three other cells has the mine, the first click shows a 1.
    let game = player.start(
        "mines",
        &[
            ("rows", "2"),
            ("cols", "2"),
            ("mines", "1"),
            ("no_guess", "on"),
        ],
    );
    player.click(&game, 0).refused(422, "nothing was dealt");
    assert_eq!(player.get(&game).number("version"), 1);
}

#[test]
fn undoing_a_loss_hides_the_layout_again_and_marks_the_game() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    let before = player.click(&game, 3);
    assert!(player.click(&game, 0).has("[data-3bv]"));
    let undone = player.act(&game, "undo");
    assert_eq!(
        (undone.data("status"), undone.states()),
        ("playing", before.states())
    );
    assert!(undone.has("[data-assisted]") && !undone.has("[data-3bv]") && !undone.has("#layouts"));
    player
        .get(&format!("{game}/export?format=text"))
        .refused(409, "over");
    assert!(
        player
            .get(&player.act(&game, "again").location())
            .has("[data-assisted]")
    );
}

#[test]
fn undoing_the_first_click_makes_the_next_one_safe() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[("rows", "5"), ("cols", "5"), ("mines", "14")]);
    for cell in [0, 4, 20, 24, 0, 4] {
        assert_ne!(player.click(&game, cell).data("status"), "lost");
        player.act(&game, "undo").ok();
    }
}

#[test]
fn every_export_of_an_ended_game_imports_to_the_same_layout() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    player.click(&game, 0).ok();
    let export = |game: &str, format| player.get(&format!("{game}/export?format={format}")).ok();
    assert_eq!(export(&game, "mbf").bytes, [4, 3, 0, 2, 0, 0, 2, 2]);
    assert!(export(&game, "link").body.contains("?b=43&m=g0g"));
    for format in ["text", "mbf", "board", "link", "tatham"] {
        let copy = player
            .upload("/mines/import", &export(&game, format).bytes)
            .location();
        assert_eq!(player.click(&copy, 10).data("status"), "lost");
        assert_eq!(export(&copy, "text").body.trim(), SMALL);
    }
    let with_first_click = given(&player, "4x3:3,0,u802");
    assert_eq!(
        player.get(&with_first_click).cells("[data-state='0']"),
        [2, 3]
    );
}

#[test]
fn an_unassisted_win_on_a_dealt_board_is_a_best_time_and_a_retry_is_not() {
    let server = Server::start();
    let (player, adviser) = (Client::new(&server), Client::new(&server));
    let game = player.start("mines", &[("no_guess", "on")]);
    player
        .act(&game, "retry")
        .refused(409, "once the game is over");
    let mut board = player.click(&game, 40);
    // The thinking is done on a copy of the position, which leaves this game unassisted.
    while board.data("status") == "playing" {
        let position = player.get(&format!("{game}/export?format=mine"));
        let study = adviser.upload("/mines/import", &position.bytes).location();
        board = player.click(
            &game,
            adviser.act(&study, "hint").cells("[data-hint=safe]")[0],
        );
    }
    assert!(!board.has("[data-assisted]"));
    // A fragment is the same for every player, so it asks whether this one made the time.
    let question = board.attribute("#new-best", "hx-get");
    for (client, told) in [(&player, true), (&adviser, false)] {
        assert_eq!(client.get(question).body.contains("new best time"), told);
        let result = client.get(&game).text("#status");
        assert_eq!(result.contains("new best time"), told);
    }
    let slower = player.get(&format!("{question}9"));
    assert!(slower.has("dd") && !slower.body.contains("new best time"));
    let best = player.get(&game).text("#best");
    assert!(
        best.contains("Beginner, no guessing")
            && best.contains(board.text("#figures div:first-child dd").trim())
    );
    assert!(!adviser.get("/").text("main").contains("best times"));

    let retry = player.act(&game, "retry").location();
    let layout = player.get(&format!("{game}/export?format=text")).body;
    assert!(clear(&player, &retry, &layout).has("#board[data-status=won][data-assisted]"));
    assert_eq!(player.get(&game).text("#best"), best);
    assert!(!player.get(&retry).has("#new-best"));
}

#[test]
fn a_new_game_comes_in_place_only_when_that_is_asked_for() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[]);
    let page = player.send(&game, &[("action", "again"), ("in_place", "on")]);
    let next = player.get(&game).link("#next-link");
    assert_eq!(page.header("hx-push-url"), Some(next.as_str()));
    assert_eq!(page.link("#main #play-link"), next);
    let redirect = player.act(&game, "again");
    assert_eq!(redirect.header("hx-redirect"), Some(next.as_str()));
    let with_no_script = [("action", "again"), ("mode", "flag"), ("in_place", "on")];
    let answer = player.post(&format!("{game}/move"), &with_no_script);
    assert_eq!(answer.location(), format!("{next}?mode=flag"));
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_chances_and_3bv_come_through_http() {
    let server = Server::start();
    let player = Client::new(&server);
    let read = |name| serde_json::from_slice::<serde_json::Value>(&crate::shared(name)).unwrap();
    let rows = |case: &serde_json::Value| {
        serde_json::from_value::<Vec<String>>(case["rows"].clone()).unwrap()
    };
    for case in read("puzzles/mines-3bv.json")["layouts"]
        .as_array()
        .unwrap()
    {
        let layout = rows(case).join("\n");
        let end = clear(&player, &given(&player, &layout), &layout);
        assert_eq!(end.number("3bv"), case["3bv"], "{}", case["name"]);
    }
    for case in read("puzzles/mines-probabilities.json")["positions"]
        .as_array()
        .unwrap()
    {
        let rows = rows(case);
        let file = format!(
            "{}x{}x{}\n{}",
            rows[0].len(),
            rows.len(),
            case["total_mines"],
            rows.join("\n").replace('.', "H")
        );
        let board = player
            .act(
                &player.upload("/mines/import", file.as_bytes()).location(),
                "chances",
            )
            .ok();
        let wanted: Vec<Vec<Option<f64>>> =
            serde_json::from_value(case["probability"].clone()).unwrap();
        let shown = board.all("[data-chance]");
        assert_eq!(shown.len(), wanted.iter().flatten().flatten().count());
        for (cell, chance) in shown.iter().zip(wanted.iter().flatten().flatten()) {
            let shown: f64 = cell.attr("data-chance").unwrap().parse().unwrap();
            assert!((shown - chance).abs() < 1e-6, "{}", case["name"]);
        }
    }
}

#[test]
fn a_copy_made_before_the_mines_were_shown_is_not_offered_after() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    assert!(
        !player
            .get(&player.act(&game, "again").location())
            .has("[data-assisted]")
    );
    player.click(&game, 0).ok();
    assert!(
        player
            .get(&player.act(&game, "again").location())
            .has("[data-assisted]")
    );
}

#[test]
fn a_hint_that_rests_on_two_numbers_says_which_is_which() {
    let server = Server::start();
    let player = Client::new(&server);
    let hint = |board, mines| {
        player
            .act(
                &player.start("mines", &[("board", board), ("mines", mines)]),
                "hint",
            )
            .text("#hint")
    };
    let safe = hint("....\n11..", "3");
    assert!(
        safe.contains("The 1 at row 2, column 1 needs at least one mine")
            && safe.contains("with the 1 at row 2, column 2"),
        "{safe}"
    );
}

#[test]
fn each_step_of_an_ended_game_has_its_own_words_and_export() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    player.click(&game, 3).ok();
    assert!(!player.get(&game).has("[data-time]"));
    let won = clear(&player, &game, SMALL);
    let seconds = format!(
        "{}.{:02} s",
        won.number("time") / 1000,
        won.number("time") % 1000 / 10
    );
    assert_eq!(won.text("#figures div:first-child dd"), seconds);

    let step = player.get(&format!("{game}?ply=1"));
    assert!(!step.has(".result, #figures") && !step.text("#game").contains("You win"));
    for name in ["status", "3bv", "time"] {
        assert_eq!(step.data(name), won.data(name));
    }
    let export = player.get(step.attribute("a[href*='format=mine']", "href"));
    assert_eq!(export.body, "4x3x2\nH100\nH211\nHHHH\n");
}

#[test]
fn a_watcher_is_not_told_that_they_won_or_lost() {
    let server = Server::start();
    let player = Client::new(&server);
    for (cell, words) in [(1, "The puzzle is solved."), (0, "A mine was hit.")] {
        let game = given(&player, "*.");
        player.click(&game, cell).ok();
        let watched = player.get(&player.get(&game).link("#watch-link"));
        assert_eq!(watched.text(".result"), words);
        let said = watched.text("#game").replace("You are watching", "");
        assert!(!said.to_lowercase().contains("you "), "{said}");
    }
}

#[test]
fn two_players_who_flag_one_mine_together_set_one_flag() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    let twice = |fields: &[(&str, &str)]| {
        player.send(&game, fields).ok();
        player.send(&game, fields).cells("[data-state=flag]")
    };
    assert_eq!(twice(&[("flag", "10"), ("set", "on")]), [10]);
    assert_eq!(twice(&[("flag", "10")]), [10]);
    // What the page's form sends for a tap, with no script.
    for (cell, flags) in [
        ("0", vec![0, 10]),
        ("10", vec![0]),
        ("0", vec![]),
        ("1", vec![1]),
    ] {
        let page = player.get(&game);
        let seen = ("flagged", page.attribute("[name=flagged]", "value"));
        assert_eq!(twice(&[("mode", "flag"), seen, ("cell", cell)]), flags);
    }
    assert!(twice(&[("flag", "1"), ("set", "off")]).is_empty());
    player
        .send(&game, &[("flag", "1"), ("set", "maybe")])
        .refused(422, "set");
}

#[test]
fn a_doubled_last_click_is_no_error_for_the_page() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, "*.");
    let page = player.get(&game);
    let click = [
        ("cell", "1"),
        ("ignore", page.attribute("[name=ignore]", "value")),
    ];
    let won = player.send(&game, &click).ok();
    assert_eq!(player.send(&game, &click).ok().body, won.body);
    assert_eq!(
        player.post(&format!("{game}/move"), &click).location(),
        game
    );
    player.click(&game, 1).refused(409, "over");
    player
        .send(&game, &[("cell", "2"), click[1]])
        .refused(422, "cell");
}

#[test]
fn a_pasted_position_opens_once_mines_is_filled_in() {
    let server = Server::start();
    let player = Client::new(&server);
    let board = ("board", ".100\n.211\n....");
    let page = player
        .post("/mines", &[board])
        .refused(422, "total of mines");
    assert!(page.has("form:has([name=board]) [name=mines]"));
    let page = player.get(&player.start("mines", &[("level", "beginner"), board, ("mines", "2")]));
    assert_eq!(
        (page.data("status"), page.number("mines-left")),
        ("record", 2)
    );
}

#[test]
fn again_in_mid_game_marks_both_copies_of_a_layout() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, SMALL);
    player.click(&game, 3).ok();
    let copy = player.act(&game, "again").location();
    assert_eq!(player.act(&game, "again").location(), copy);
    assert!(
        player
            .click(&copy, 0)
            .has("[data-status=lost][data-assisted]")
    );
    assert!(clear(&player, &game, SMALL).has("[data-status=won][data-assisted]"));
}

#[test]
fn again_after_a_retry_deals_with_the_first_settings() {
    let server = Server::start();
    let player = Client::new(&server);
    let lose =
        |game: &str| (0..480).find(|&cell| player.click(game, cell).data("status") == "lost");
    let game = player.start("mines", &[("level", "expert"), ("no_guess", "on")]);
    lose(&game).unwrap();
    let retry = player.act(&game, "retry").location();
    lose(&retry).unwrap();
    let page = player.get(&player.act(&retry, "again").location());
    assert_eq!(page.cells("[data-state=hidden]").len(), 480);
    assert!(page.has("[value=expert][selected]") && page.has("[name=no_guess][checked]"));
    assert!(!page.has("[data-assisted]"));
}

#[test]
fn a_loss_by_a_wrong_flag_names_the_flag() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, "*....\n.....\n....*");
    player.click(&game, 6).ok();
    flag(&player, &game, 1);
    let said = player.click(&game, 6).text("#status");
    assert!(
        said.contains("The flag at row 1, column 2 was wrong") && !said.contains("Bad luck"),
        "{said}"
    );
}

#[test]
fn an_overlap_hint_counts_the_mines_that_are_known() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(
        &player,
        "mines: 9\n1.2...\n1122..\n0002..\n0013..\n122...\n......",
    );
    let hint = player.act(&game, "hint").text("#hint");
    assert!(
        hint.contains("With the one marked mine that it also touches, that gives this 2 all"),
        "{hint}"
    );
    let hint = player
        .with_header("Accept-Language", "zh")
        .get(&game)
        .text("#hint");
    assert!(
        hint.contains("加上它旁边已标出的 1 颗雷，后者的雷就满了"),
        "{hint}"
    );
}

#[test]
fn throughput_leaves_out_a_given_opening() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = given(&player, "5x4:4,0,u80050");
    let won = clear(&player, &game, "*.... ..... ...*. *....");
    assert_eq!((won.number("moves"), won.number("3bv")), (9, 10));
    assert_eq!(won.text("#figures div:last-child dd"), "100%");
}

#[test]
fn chances_before_the_first_click_say_that_it_is_safe() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("mines", &[]);
    let chances = player.act(&game, "chances");
    assert!(
        chances
            .text("#chances")
            .contains("first click is always safe")
    );
    assert!(!player.click(&game, 40).has("[data-assisted], #chances"));
}

#[test]
fn no_row_and_no_second_grid_is_dropped() {
    let server = Server::start();
    let player = Client::new(&server);
    for (board, cause) in [
        ("XOO\n*..\n...", "line 1, column 1. “X”"),
        ("*..\n...\n\n..*\n...", "line 4, column 1. A second board"),
    ] {
        player
            .post("/mines", &[("board", board)])
            .refused(422, cause);
    }
}

#[test]
fn the_home_pages_picture_is_a_possible_board() {
    let server = Server::start();
    let player = Client::new(&server);
    let home = player.get("/");
    let marks =
        home.all(".mines .picture i")
            .into_iter()
            .map(|cell| match cell.attr("data-cell") {
                Some("hidden") => "H",
                Some("flag") => "F",
                number => number.unwrap_or("0"),
            });
    let marks = Vec::from_iter(marks);
    let rows = Vec::from_iter(marks.chunks(5).map(|row| row.concat()));
    let game = given(&player, &format!("5x5x6\n{}", rows.join("\n")));
    let chances = player.act(&game, "chances").ok();
    assert_eq!(
        chances.cells("[data-state=flag][data-chance='1.0000000']"),
        [8, 15, 18]
    );
}
