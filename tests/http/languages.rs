//! Each language's pages and notation.

use std::collections::BTreeSet;
use std::fs;

use crate::client::{Answer, Client};
use crate::server::Server;

const MATE: &str = "9/4k4/R8/8p/1R7/9/9/9/9/3K5 w";

fn words(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|it| it.len() > 2 && it.is_ascii())
        .map(str::to_lowercase)
        .collect()
}

/// The words of a language's messages, without their ids, values and comments.
fn vocabulary(code: &str) -> BTreeSet<String> {
    let file = fs::read_to_string(format!("src/web/languages/{code}.ftl")).unwrap();
    let texts = file
        .lines()
        .filter(|it| !it.starts_with('#'))
        .filter_map(|it| Some(it.split_once(['=', ']'])?.1));
    texts
        .flat_map(|text| {
            text.split('{')
                .flat_map(|part| words(part.split_once('}').map_or(part, |it| it.1)))
                .filter(move |word| !text.contains(&format!("${word}")))
        })
        .collect()
}

/// All that is shown or spoken, apart from addresses and what is marked as another language.
fn shown(page: &Answer) -> String {
    let own = page
        .all(":not(.language, code, kbd, script, noscript)")
        .into_iter()
        .flat_map(|it| it.children());
    let texts = own
        .filter_map(|node| Some(node.value().as_text()?.to_string()))
        .filter(|it| !it.contains("://"));
    let spoken = ["aria-label", "title", "placeholder", "alt"]
        .map(|name| page.each("*", name))
        .concat();
    Vec::from_iter(texts.chain(spoken)).join(" ")
}

fn pages(player: &Client) -> Vec<Answer> {
    let (game, puzzle) = (
        player.start("xiangqi", &[("side", "both")]),
        player.start("xiangqi/puzzle", &[("fen", MATE)]),
    );
    let study = player.start("xiangqi/study", &[("fen", MATE)]);
    let homework = player.start("homework", &[("from", &study)]);
    let sheet = player.post(&homework, &[("name", "王")]).location();
    let tournament = player.start("tournaments", &[]);
    player.type_move(&sheet, "a7e7").ok();
    player.act(&puzzle, "hint").ok();
    player.act(&game, "hint").ok();
    let refusals = [
        player.type_move(&game, "a0b1"),
        player.post("/xiangqi/puzzle", &[("fen", "9")]),
        player.get("/g/0"),
    ];
    let started =
        ["lights", "mines", "learn", "races", "daily/lights"].map(|kind| player.start(kind, &[]));
    let fixed = "/ /learn /xiangqi/puzzle /homework /xiangqi/editor /xiangqi/study /xiangqi/import /mines/import /lobby /daily /races /tournaments /me/games /me/stats /me/blocks /players /login /signup";
    let others = [
        format!("/homework?from={study}"),
        format!("{tournament}/organise"),
        game,
        puzzle,
        study,
        homework,
        sheet,
        tournament,
    ];
    let paths = fixed
        .split(' ')
        .map(String::from)
        .chain(started)
        .chain(others);
    paths
        .map(|path| player.get(&path).ok())
        .chain(refusals)
        .collect()
}

#[test]
fn no_english_is_left_on_a_page_of_another_language() {
    let server = Server::start();
    for (browser, code, tag) in [
        ("zh-CN", "zh", "zh-Hans"),
        ("zh-HK", "zh-Hant", "zh-Hant"),
        ("vi-VN", "vi", "vi"),
    ] {
        let english = &(&vocabulary("en") - &vocabulary(code)) - &words("Qipan");
        assert!(english.len() > 500);
        for page in pages(&Client::new(&server).with_header("Accept-Language", browser)) {
            assert_eq!(
                &words(&shown(&page)) & &english,
                BTreeSet::new(),
                "{}",
                page.text("title")
            );
            assert!(page.each("html", "lang").iter().all(|it| it == tag));
        }
    }
    let english = Client::new(&server).get("/");
    assert!(words(&shown(&english)).contains("classic"));
    assert_eq!(
        english.text("#languages button"),
        "EnglishTiếng Việt简体中文繁體中文"
    );
}

#[test]
fn moves_are_listed_exported_and_read_in_the_languages_notation() {
    let server = Server::start();
    for (lang, moves) in [
        ("zh-Hant", ["炮二平五", "馬８進７", "兵七進一"]),
        ("vi", ["P2-5", "M8.7", "B7.1"]),
    ] {
        let player = Client::new(&server);
        player.post("/me", &[("lang", lang)]).location();
        let game = player.start("xiangqi", &[("side", "both")]);
        let board = moves
            .map(|text| player.type_move(&game, text).ok())
            .into_iter()
            .last()
            .unwrap();
        assert_eq!(board.text("#move-list a"), moves.concat());
        for path in [format!("{game}/export?format=pgn"), "/me/games.pgn".into()] {
            let pgn = player.get(&path).body;
            assert!(moves.iter().all(|it| pgn.contains(it)), "{pgn}");
            let reader = Client::new(&server);
            assert_eq!(
                reader
                    .get(&reader.start("xiangqi/import", &[("text", &pgn)]))
                    .data("fen"),
                board.data("fen")
            );
        }
    }
    // `P2.1` is a soldier's step sideways in WXF.
    for (browser, fen) in [
        ("en", "5k3/9/9/8P/9/9/9/7C1"),
        ("vi", "5k3/9/9/7P1/9/9/7C1/9"),
    ] {
        let player = Client::new(&server).with_header("Accept-Language", browser);
        for kind in ["xiangqi", "xiangqi/study"] {
            let game = player.start(
                kind,
                &[("side", "both"), ("fen", "5k3/9/9/7P1/9/9/9/7C1/9/3K5 w")],
            );
            assert!(player.type_move(&game, "P2.1").data("fen").starts_with(fen));
        }
    }
}
