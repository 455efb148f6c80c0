//! Studies.

use std::thread;

use qipan::games::xiangqi::{Tree, records};

use crate::client::{Answer, Client, Fields};
use crate::server::Server;

const LESSON: &str = "[Title \"Cannons\"]\n\n\
    1. h2e2! {The centre} (1. b2e2 b9c7) (1. g3g4) h9g7 {[%cal Gb0c2]} 2. h0g2 *";
const ENDING: &str = "4k4/9/9/9/9/9/9/9/4A4/3K1R3 w - - 0 1";

fn open(client: &Client, fields: Fields) -> String {
    client.start("xiangqi/study", fields)
}

fn lesson() -> (Server, Client, String) {
    let server = Server::start();
    let coach = Client::new(&server);
    let study = open(&coach, &[("text", LESSON)]);
    (server, coach, study)
}

fn place(answer: &Answer) -> [usize; 2] {
    ["chapter", "node"].map(|name| answer.number(name))
}

fn trees(client: &Client, study: &str) -> Vec<Tree> {
    let file = client.get(&format!("{study}/export?format=pgn")).ok().bytes;
    let games = records::games(&file).unwrap();
    (games.map(|game| game.unwrap().into_record().unwrap().tree)).collect()
}

fn tree(pgn: &str) -> Tree {
    records::read(pgn.as_bytes()).unwrap().tree
}

fn key(path: &str) -> &str {
    &path["/g/".len()..]
}

#[test]
fn a_study_opens_from_nothing_a_position_or_a_file() {
    let (_server, coach, study) = lesson();
    let page = coach.get(&study).ok();
    assert_eq!((page.data("status"), place(&page)), ("study", [1, 0]));
    assert_eq!(trees(&coach, &study), [tree(LESSON)]);
    assert!(coach.get("/").text("#recent").contains("Study · Cannons"));

    assert_eq!(
        coach.get(&open(&coach, &[])).cells("[data-state]").len(),
        32
    );
    assert_eq!(
        coach.get(&open(&coach, &[("fen", ENDING)])).data("fen"),
        ENDING
    );
    let refused = coach.post("/xiangqi/study", &[("fen", "9/9")]);
    assert_eq!(
        (refused.status, refused.attribute("[name=fen]", "value")),
        (422, "9/9")
    );

    let games = |count| "[Event \"A\"]\n\n1. h2e2 *\n\n".repeat(count);
    let full = coach
        .upload("/xiangqi/study", games(64).as_bytes())
        .location();
    assert_eq!(trees(&coach, &full).len(), 64);
    let too_many = coach.upload("/xiangqi/study", games(65).as_bytes());
    assert_eq!(too_many.code(), "too-many-chapters");
}

#[test]
fn a_game_is_studied_at_the_move_shown_once_it_has_ended() {
    let server = Server::start();
    let (red, black) = (Client::new(&server), Client::new(&server));
    let game = red.start("xiangqi", &[]);
    black.act(&game, "join").ok();
    red.type_move(&game, "h2e2").ok();
    black.type_move(&game, "h9g7").ok();
    let watch = red.get(&game).link("#watch-link");
    for from in [&game, &watch] {
        let refused = red.post("/xiangqi/study", &[("from", key(from))]);
        assert_eq!((refused.status, refused.code()), (409, "still-running"));
    }
    red.act(&game, "resign").ok();

    let page = red.get(&open(&red, &[("from", key(&game)), ("ply", "1")]));
    assert_eq!(
        (page.number("moves"), page.link("#source-link")),
        (1, watch)
    );
    assert!(!page.body.contains(key(&game)));

    let moved = |fields| red.post(&format!("/xiangqi/study?from={}&ply=1", key(&game)), fields);
    for fields in [&[("move", "h7e7")][..], &[("from", "25"), ("cell", "22")]] {
        let study = moved(fields).location();
        assert_eq!(place(&red.get(&study)), [1, 3]);
        assert_eq!(trees(&red, &study), [tree("1. h2e2 h9g7 (1... h7e7)")]);
    }
    let picked_up = red.get(&moved(&[("cell", "25")]).location());
    assert_eq!(picked_up.cells("[aria-pressed]"), [25]);
    assert_eq!(moved(&[("move", "a9a0")]).status, 409);

    let puzzle = red.start("lights", &[]);
    assert_eq!(
        red.post("/xiangqi/study", &[("from", key(&puzzle))]).code(),
        "not-xiangqi"
    );
    assert_eq!(
        red.post("/xiangqi/study", &[("from", "missing")]).status,
        404
    );
}

#[test]
fn every_edit_is_in_the_export_and_outlasts_a_restart() {
    let mut server = Server::start();
    let coach = Client::new(&server);
    let study = open(&coach, &[]);
    let edits: [(Fields, usize); 12] = [
        (&[("move", "h2e2 h9g7")], 1),
        (&[("move", "炮二平五")], 1),
        (&[("node", "1"), ("cell", "25")], 1),
        (&[("node", "1"), ("cell", "22")], 3),
        (&[("node", "3"), ("action", "promote")], 3),
        (&[("node", "3"), ("comment", "<b>Same</b>\r\nside")], 3),
        (&[("node", "3"), ("mark", "!?")], 3),
        (&[("node", "3"), ("tail", "88"), ("head", "69")], 3),
        (&[("node", "3"), ("pen", "red"), ("cell", "4")], 3),
        (&[("node", "3"), ("pen", "red"), ("cell", "4")], 3),
        (&[("node", "1"), ("action", "delete")], 0),
        (&[("action", "undo")], 1),
    ];
    for (fields, node) in edits {
        assert_eq!(
            place(&coach.send(&study, fields).ok()),
            [1, node],
            "{fields:?}"
        );
    }
    server.restart();
    let expected = "1. h2e2 h7e7!? {<b>Same</b>\nside [%cal Gh0g2] [%csl Re9]} (1... h9g7)";
    assert_eq!(trees(&coach, &study), [tree(expected)]);
    let page = coach.get(&format!("{study}?chapter=1&node=3"));
    assert_eq!(
        (page.number("moves"), page.text("#comment")),
        (2, "<b>Same</b>\nside".into())
    );
    assert_eq!(page.all("#shapes > :is(path, circle)").len(), 2);
}

#[test]
fn with_no_script_the_address_holds_the_place() {
    let (_server, coach, study) = lesson();
    let press = |query: &str, fields| coach.post(&format!("{study}/move{query}"), fields);
    let address = press("?chapter=1&node=1&flip=1&tab=edit", &[("go", "next")]).location();
    assert_eq!(
        address,
        format!("{study}?chapter=1&node=2&flip=1&tab=edit#shown")
    );
    let long = "x".repeat(5_001);
    let refused = press("?chapter=1&node=1", &[("node", "2"), ("comment", &long)]);
    assert_eq!((refused.status, place(&refused)), (422, [1, 2]));
    assert_eq!(refused.text("#write textarea"), long);
}

#[test]
fn edits_that_come_at_once_are_all_kept() {
    let (server, coach, study) = lesson();
    thread::scope(|scope| {
        for (name, reply) in [("Ann", "a6a5"), ("Bao", "c6c5"), ("Chi", "e6e5")] {
            let (editor, study) = (Client::new(&server), &study);
            scope.spawn(move || {
                editor.get(study);
                editor.send(study, &[("node", "3"), ("comment", name)]).ok();
                let reached = editor.send(study, &[("node", "3"), ("move", reply)]).ok();
                editor
                    .send(study, &[("node", reached.data("node")), ("comment", reply)])
                    .ok();
            });
        }
    });
    let tree = &trees(&coach, &study)[0];
    assert_eq!(
        (
            tree.annotation(3).comment.lines().count(),
            tree.children(3).len()
        ),
        (3, 3)
    );
    for &node in tree.children(3) {
        assert_eq!(
            tree.annotation(node).comment,
            tree.move_to(node).unwrap().to_string()
        );
    }
}

#[test]
fn an_edit_under_a_deleted_move_lands_nowhere_else() {
    let (server, coach, study) = lesson();
    let other = Client::new(&server);
    let mut stream = other
        .stream_at(&format!("{study}/events?chapter=1&node=3"))
        .unwrap();
    coach
        .send(&study, &[("node", "2"), ("action", "delete")])
        .ok();
    let seen = stream.until(|seen| seen.has("#lost"));
    assert_eq!(
        (place(&seen), seen.cells(":not([type=button])")),
        ([1, 1], vec![])
    );
    let edit = || other.send(&study, &[("node", "3"), ("comment", "Mine")]);
    assert_eq!((edit().status, edit().code()), (409, "node-deleted"));
    assert_eq!(place(&other.act(&study, "undo")), [1, 2]);
    assert_eq!(edit().text("#comment"), "Mine");
}

#[test]
fn chapters_are_added_named_ordered_and_removed() {
    let (_server, coach, study) = lesson();
    let watch = coach.get(&study).link("#watch-link");
    let record = coach.start("xiangqi/import", &[("text", "1. b0c2 *")]);
    let add = |into: &str, source| coach.post("/xiangqi/study", &[("into", key(into)), source]);
    for (source, number) in [(("fen", ENDING), 2), (("from", &record), 3)] {
        assert_eq!(
            place(&coach.get(&add(&study, source).location())),
            [number, 0]
        );
    }
    assert_eq!(add(&watch, ("fen", ENDING)).status, 403);
    let edits: [Fields; 4] = [
        &[
            ("chapter", "2"),
            ("action", "name_chapter"),
            ("chapter_name", "Rook"),
        ],
        &[("chapter", "3"), ("action", "chapter_up")],
        &[("chapter", "1"), ("action", "remove_chapter")],
        &[("chapter", "2"), ("move", "f0f8")],
    ];
    edits
        .iter()
        .for_each(|it| drop(coach.send(&study, it).ok()));
    assert_eq!(coach.type_move(&study, "a0a1").code(), "chapter-removed");
    let ending = tree(&format!("[FEN \"{ENDING}\"]\n1. f0f8"));
    assert_eq!(trees(&coach, &study), [tree("1. b0c2"), ending]);

    coach.send(&study, &[("restore_chapter", "1")]).ok();
    let file = coach.get(&format!("{study}/export?format=pgn")).bytes;
    let again = coach.upload("/xiangqi/study", &file).location();
    assert_eq!(trees(&coach, &again), trees(&coach, &study));
    assert_eq!(
        coach.get(&again).text("#chapters li"),
        "CannonsChapter 2Rook"
    );
}

#[test]
fn watchers_follow_the_leader_and_may_wander_or_copy() {
    let (server, coach, study) = lesson();
    let (helper, pupil) = (Client::new(&server), Client::new(&server));
    let watch = helper.get(&study).link("#watch-link");
    let mut stream = pupil.stream(&watch);
    coach.send(&study, &[("go", "1.2")]).ok();
    stream.until(|seen| place(seen) == [1, 2]);

    let step = |fields| place(&pupil.send(&watch, fields).ok());
    assert_eq!(step(&[("go", "next")]), [1, 3]);
    helper.send(&study, &[("go", "1.1")]).ok();
    coach.get(&format!("{study}?chapter=1&node=3")).ok();
    assert_eq!(step(&[("node", "3"), ("go", "leader")]), [1, 2]);

    helper
        .send(&study, &[("node", "1"), ("action", "lead")])
        .ok();
    stream.until(|seen| place(seen) == [1, 1]);
    assert!(coach.send(&study, &[("go", "last")]).has("#do-lead"));
    assert_eq!(place(&pupil.get(&watch)), [1, 1]);

    assert_eq!(pupil.type_move(&watch, "a0a1").status, 403);
    step(&[("go", "first"), ("move", "a0a1")]);
    let copy = open(&pupil, &[("from", key(&watch))]);
    assert_eq!(place(&pupil.get(&copy)), [1, 1]);
    pupil.type_move(&copy, "a0a1").ok();
    assert_eq!(trees(&coach, &study), [tree(LESSON)]);

    coach.send(&study, &[("comment", &study)]).ok();
    assert!(
        !pupil
            .get(&format!("{watch}?node=0"))
            .body
            .contains(key(&study))
    );
}

#[test]
fn a_diagram_is_read_and_not_played() {
    let server = Server::start();
    let reader = Client::new(&server);
    let study = open(&reader, &[("fen", "9/9/9/9/9/9/9/9/9/R8 w")]);
    assert_eq!(reader.get(&study).ok().cells("[data-state]"), [81]);
    assert_eq!(reader.type_move(&study, "a0a1").code(), "record-diagram");
    reader.send(&study, &[("comment", "The chariot")]).ok();
}

#[test]
fn a_large_tree_costs_few_more_bytes_than_a_small_one() {
    let server = Server::start();
    let coach = Client::new(&server);
    let bytes = |four_plies: &str, repeats, node: usize| {
        let study = open(&coach, &[("text", &four_plies.repeat(repeats))]);
        let node = node.to_string();
        let edits = [("go", "next"), ("move", "i3i4"), ("comment", "Note")];
        let sent = edits.map(|edit| coach.send(&study, &[("node", &node), edit]).ok());
        let page = coach.get(&format!("{study}?node={node}")).ok();
        (sent.into_iter().chain([page])).map(|it| it.bytes.len())
    };
    let (line, forks) = (
        "h0g2 h9g7 g2h0 g7h9 ",
        "h0g2 (a0a1 a9a8 (i9i8) a1a2) (b0c2) h9g7 {Out} (b9c7) g2h0 g7h9 ",
    );
    for large in [bytes(line, 3_750, 8_000), bytes(forks, 1_500, 3_000)] {
        for (large, small) in large.zip(bytes(line, 25, 48)) {
            assert!(large < 2 * small, "{large} and {small}");
        }
    }
}

#[test]
fn a_refusal_in_a_batch_sends_no_later_edit_to_another_node() {
    let (_server, coach, study) = lesson();
    let more = "go=next go=next move=b0c2";
    let answer = coach.send(&study, &[("move", "h2h8"), ("more", more)]);
    assert_eq!(answer.status, 409);
    let wanted = LESSON.replace("2. h0g2", "2. h0g2 (2. b0c2)");
    assert_eq!(trees(&coach, &study), [tree(&wanted)]);
}

#[test]
fn a_node_that_is_not_there_is_not_analysed() {
    let (_server, coach, study) = lesson();
    let answer = coach.send(&study, &[("action", "analyse"), ("node", "9999")]);
    assert_eq!(answer.code(), "no-such-node");
}
