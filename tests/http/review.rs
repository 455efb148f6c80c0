//! A review's verdicts, the tries at its mistakes, and who may ask for it.

use crate::client::{Answer, Client};
use crate::server::{LONG_PATIENCE, Server};
use crate::stored::sample;
use crate::xiangqi::{Match, QUICK_MATE};

/// Black's move is a blunder. The best was h9g7, and b9c7 was about as good.
const WITH_LINES: &str = "Accuracy 11%";

fn follow(reader: &Client, game: &str, page: &Answer, link: &str) -> Answer {
    let query = page.attribute(link, "href");
    reader.get(&format!("{game}{query}")).ok()
}

fn texts(page: &Answer, selector: &str) -> Vec<String> {
    let found = page.all(selector).into_iter();
    found.map(|it| it.text().collect()).collect()
}

fn reviewed(reader: &Client, game: &str) -> Answer {
    reader.act(game, "review").ok();
    (reader.stream(game).within(LONG_PATIENCE)).until(|board| board.has("#graph"))
}

#[test]
fn a_mistake_shows_its_scores_and_both_lines_can_be_stepped_through() {
    let (server, game) = sample(WITH_LINES);
    let reader = Client::new(&server);
    let page = reader.get(&format!("{game}?ply=1&notation=iccs"));
    assert!(page.text("#verdict").contains("a blunder: −0.1 → #9"));
    assert_eq!(texts(&page, "#better a"), ["h9g7", "h0g2", "i9h9"]);
    assert_eq!(texts(&page, "#punishment a"), ["e9e8", "e2e6", "b9c7"]);
    assert_eq!(
        page.attribute("#seat-red .accuracy", "data-accuracy"),
        "100"
    );

    let step = follow(&reader, &game, &page, "#better-2");
    assert!(step.data("fen").starts_with("rnbakab1r/9/1c4nc1/"));
    assert_eq!(step.cells("[data-last]"), [69, 88]);
    assert!(step.has("#better-2[aria-current]") && !step.has("#arrow"));
    let step = follow(&reader, &game, &step, "#punishment-2");
    assert!(step.data("fen").contains("/4k4/1c5c1/p1p1C1p1p/"));
    assert_eq!(step.attribute("#to-next", "href"), "?ply=2&notation=iccs");
    (reader.get(&format!("{game}?ply=1&line=worse"))).refused(422, "better, punishment");
}

#[test]
fn the_better_move_is_held_back_until_it_is_found_or_asked_for() {
    let (server, game) = sample(WITH_LINES);
    let reader = Client::new(&server);
    let end = reader.get(&format!("{game}?notation=iccs"));
    let asked = follow(&reader, &game, &end, "#next-mistake");
    let trying = follow(&reader, &game, &asked, "#try-again");
    assert!(asked.has("#punishment") && trying.has("#c7[form=try]"));
    let press = |cells| reader.get(&format!("{game}?ply=1&notation=iccs&review=try&{cells}"));
    let selected = press("cell=1");
    assert_eq!(selected.cells("[data-target]"), [18, 20]);
    assert_eq!(selected.attribute("#try [name=from]", "value"), "1");
    let (wrong, illegal) = (press("from=1&cell=18"), press("from=1&cell=40"));
    assert!(wrong.text("#verdict").contains("b9a7 is not it"));
    for page in [&asked, &trying, &selected, &wrong, &illegal] {
        assert!(!page.body.contains("h9g7") && !page.has("#arrow, [data-hint], #better"));
    }
    for (cells, words) in [
        ("from=7&cell=24", "the best"),
        ("from=1&cell=20", "as good"),
    ] {
        let page = press(cells);
        assert!(page.text("#verdict.solved").contains(words) && page.has("#better"));
        assert!(
            page.attribute("#next-mistake", "href")
                .contains("review=try")
        );
        assert_eq!(page.data("version"), end.data("version"));
    }
    assert!(follow(&reader, &game, &trying, "#show-better").has("#arrow"));
}

#[test]
fn a_review_that_has_no_lines_shows_what_it_holds() {
    let (server, game) = sample("Accuracy 27%");
    let page = Client::new(&server).get(&format!("{game}?ply=1&notation=iccs"));
    assert!(page.text("#verdict").contains("a blunder: 50% → 80%"));
    assert_eq!(texts(&page, "#verdict a"), ["h9g7", "e9e8", "e2e6"]);
}

#[test]
fn the_engine_gives_lines_and_accepts_any_move_that_is_about_as_good() {
    let server = Server::start();
    let (player, fen) = (Client::new(&server), "3k5/9/9/9/R3r3R/9/9/9/9/5K3 w");
    let game = player.start("xiangqi", &[("side", "both"), ("fen", fen)]);
    player.type_move(&game, "i5i4").ok();
    player.act(&game, "resign").ok();
    reviewed(&player, &game);
    let page = player.get(&format!("{game}?ply=0"));
    assert!(page.all("#better a").len() > 2 && page.all("#punishment a").len() > 2);
    let solves = |cells| (player.get(&format!("{game}?ply=0&review=try&{cells}"))).has(".solved");
    let tries = ["from=36&cell=40", "from=44&cell=40", "from=44&cell=62"];
    assert_eq!(tries.map(solves), [true, true, false]);
}

#[test]
fn a_watcher_may_ask_for_the_review_of_an_ended_game_and_for_nothing_else() {
    let server = Server::start();
    let (pair, watcher) = (Match::new(&server, &[]), Client::new(&server));
    let watched = pair.red.get(&pair.game).link("#watch-link");
    assert!(!watcher.get(&watched).has("#do-review"));
    assert_eq!(watcher.act(&watched, "review").code(), "watching-only");
    pair.play(QUICK_MATE);
    assert!(watcher.get(&watched).has("#do-review"));
    assert_eq!(pair.red.act(&watched, "again").code(), "watching-only");
    let smuggled = [("action", "review"), ("more", "action=again")];
    assert_eq!(pair.red.send(&watched, &smuggled).code(), "watching-only");
    let board = reviewed(&watcher, &watched);
    assert!(board.has("#next-mistake") && !board.has("#next-link"));
    for page in [board, watcher.get(&watched), watcher.get("/")] {
        assert!(!page.body.contains(&pair.game["/g/".len()..]));
    }
}

#[test]
fn the_pgn_carries_the_review_and_reads_back_the_same() {
    let (server, game) = sample(WITH_LINES);
    let reader = Client::new(&server);
    let export = |game: &str| {
        let pgn = reader.get(&format!("{game}/export?format=pgn&notation=wxf"));
        Vec::from_iter(pgn.body.split_whitespace()).join(" ")
    };
    let pgn = export(&game);
    for part in [
        "C2=5 {[%eval -0.12]}",
        "K5+1?? {[%eval #9]}",
        "(1... H8+7",
        "(1... K5+1",
        "C5+4",
    ] {
        assert!(pgn.contains(part), "{part}: {pgn}");
    }
    let record = reader.post("/xiangqi/import", &[("text", &pgn)]).location();
    assert_eq!(export(&record), pgn);
    assert_eq!(reader.get(&record).number("moves"), 2);
}

#[test]
fn a_study_of_a_reviewed_game_has_its_marks_and_lines() {
    let (server, game) = sample(WITH_LINES);
    let reader = Client::new(&server);
    let study = reader.start("xiangqi/study", &[("from", &game["/g/".len()..])]);
    let tree = reader.get(&study).text("#tree");
    assert!(tree.contains("K5+1??") && tree.contains("H8+7") && tree.contains("C5+4"));
}
