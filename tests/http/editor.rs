//! The position editor, and the ways from a game into it and into a study.

use crate::client::{Answer, Client};
use crate::server::Server;
use crate::xiangqi::Match;

const EDITOR: &str = "/xiangqi/editor";
const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
const GENERALS: &str = "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1";

fn address(fen: &str) -> String {
    format!("{EDITOR}?fen={}", fen.replace(' ', "+"))
}

/// Makes the presses as a browser with no script does, and gives the page that they lead to.
fn press(user: &Client, address: &str, presses: &[&[(&str, &str)]]) -> Answer {
    let follow = |address: String, fields| user.post(&address, fields).location();
    let last = presses.iter().copied().fold(address.to_owned(), follow);
    user.get(&last).ok()
}

#[test]
fn pieces_are_placed_moved_and_removed() {
    let server = Server::start();
    let user = Client::without_cookies(&server);
    assert_eq!(user.get(EDITOR).ok().data("fen"), START);
    let page = press(
        &user,
        EDITOR,
        &[
            &[("action", "clear")],
            &[("tool", "red-general"), ("cell", "84")],
            &[("cell", "85")],
            &[("tool", "black-general"), ("cell", "3")],
            &[("tool", "red-horse"), ("cell", "40")],
            &[("cell", "41")],
            &[("cell", "42")],
            &[("cell", "42")],
            &[("tool", "remove"), ("cell", "41")],
            &[("tool", "move"), ("cell", "40")],
            &[("cell", "0")],
            &[("turn", "black")],
        ],
    );
    assert_eq!(page.data("fen"), "N2k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1");
    assert_eq!(page.attribute("#fen", "value"), page.data("fen"));
    assert_eq!(page.attribute("#use [name=side]", "value"), "black");
    assert!(!page.has("#use [disabled]"));

    let presses: &[&[_]] = &[
        &[("action", "flip")],
        &[("action", "reset")],
        &[("cell", "1")],
    ];
    let page = press(&user, &address(GENERALS), presses);
    assert_eq!((page.data("fen"), page.data("selected")), (START, "1"));
    assert_eq!(
        page.attribute("#board tr:first-child td:first-child button", "id"),
        "c89"
    );
}

#[test]
fn each_cause_is_named_and_the_position_is_still_shown() {
    let server = Server::start();
    let user = Client::new(&server);
    let chinese = user.with_header("accept-language", "zh");
    #[rustfmt::skip]
    let cases: [(&str, &[&str], &str, bool); 8] = [
        ("9/9/9/9/9/9/9/9/9/9 w", &["Red has no general", "Black has no general"], "没有将帅", true),
        ("3k5/9/9/9/RRR6/9/9/9/9/B3K4 w", &["too many", "elephant can never reach a0"], "太多", false),
        ("9/9/9/9/9/9/9/9/9/3KK4 w", &["too many", "Black has no general"], "太多", false),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", &["generals face"], "将帅对面", false),
        ("R2k5/9/9/9/9/9/9/9/9/4K4 w", &["Black is in check"], "被将军", false),
        ("R2k5/R8/9/9/9/9/9/9/9/4K4 b", &["checkmate"], "将死", true),
        ("3k5/R8/9/9/9/9/9/9/9/4K4 b", &["stalemate"], "困毙", true),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w", &["can attack"], "和", true),
    ];
    for (fen, causes, in_chinese, may_study) in cases {
        let page = user.get(&address(fen)).ok();
        assert_eq!(page.data("fen"), format!("{fen} - - 0 1"));
        let said = page.text("#playability");
        assert!(causes.iter().all(|it| said.contains(it)), "{fen}: {said}");
        assert_eq!(page.all("#use [name=opponent][disabled]").len(), 2);
        assert_eq!(!page.has("#do-study[disabled]"), may_study, "{fen}");
        let said = chinese.get(&address(fen)).text("#playability");
        assert!(said.contains(in_chinese), "{fen}: {said}");
    }
    let full = ["kKRCNPrcn"; 10].join("/");
    assert_eq!(
        user.get(&address(&full)).ok().cells("[data-state]").len(),
        90
    );
}

#[test]
fn what_cannot_be_read_is_refused_and_kept() {
    let server = Server::start();
    let user = Client::new(&server);
    let page = user.post(&address(GENERALS), &[("fen", "9/9<b>")]);
    let page = page.refused(422, "ten ranks");
    assert_eq!(page.data("fen"), GENERALS);
    assert_eq!(page.attribute("#fen[aria-invalid]", "value"), "9/9<b>");
    let page = user.get(&address("9/9")).refused(422, "ten ranks");
    assert_eq!(page.attribute("#fen", "value"), "9/9");
    let many = "cell=1 ".repeat(100);
    for field in [
        ("cell", "90"),
        ("tool", "queen"),
        ("turn", "x"),
        ("more", &many),
    ] {
        assert_eq!(user.post(EDITOR, &[field]).status, 422, "{field:?}");
    }
}

#[test]
fn htmx_is_given_the_page_and_its_address_after_a_batch() {
    let server = Server::start();
    let user = Client::new(&server).with_header("hx-request", "true");
    let more = "tool=move&cell=0 tool=move&cell=9";
    let fields = [("tool", "red-cannon"), ("cell", "0"), ("more", more)];
    let page = user.post(&address(GENERALS), &fields).ok();
    assert_eq!(page.data("fen"), "3k5/C8/9/9/9/9/9/9/9/4K4 w - - 0 1");
    assert!(page.text("#announce").contains("red cannon from a9 to a8"));
    let again = user.get(page.header("hx-replace-url").unwrap());
    assert_eq!(again.data("fen"), page.data("fen"));
}

#[test]
fn a_game_between_two_people_offers_a_study_and_the_editor_only_once_it_has_ended() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    pair.play("h2e2 h9g7");
    let watch = format!("{}?ply=1", pair.red.get(&pair.game).link("#watch-link"));
    let earlier = format!("{}?ply=1", pair.game);
    let watcher = Client::new(&server);
    let pages = || [pair.black.get(&earlier), watcher.get(&watch)];
    for page in pages() {
        assert!(!page.has("#study, [form=study], #edit-position, [data-targets]"));
    }
    pair.red.act(&pair.game, "resign");
    for (page, is_flipped) in pages().iter().zip([true, false]) {
        assert_eq!(page.cells("[form=study]").len(), 90);
        assert!(page.has("#do-study[form=study]") && page.has("[data-targets]"));
        let action = page.attribute("#study", "action");
        assert_eq!(action.contains("flip=1"), is_flipped);
        let ply = ("ply", page.attribute("[form=study][name=ply]", "value"));
        let open = |fields| watcher.get(&watcher.post(action, fields).location());
        let (plain, moved) = ([ply], [ply, ("from", "1"), ("cell", "20")]);
        let study = open(&plain);
        assert_eq!(
            (study.data("status"), study.data("fen")),
            ("study", page.data("fen"))
        );
        assert!(open(&moved).data("fen").starts_with("r1bakabnr/9/1cn4c1/"));
        let editor = watcher.get(page.attribute("#edit-position", "href"));
        assert_eq!(
            (editor.data("status"), editor.data("fen")),
            ("editor", page.data("fen"))
        );
    }
    assert!(
        !pages()[1]
            .body
            .contains(pair.game.trim_start_matches("/g/"))
    );
    assert_eq!(pair.red.click(&pair.game, 64).status, 409);
}
