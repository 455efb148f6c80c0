//! My games, and what they add up to.

use super::{begun, key};
use crate::client::Client;
use crate::deployment::Deployment;

on_both_databases![
    games_that_wait_come_first_however_old,
    games_are_filtered_hidden_and_downloaded,
    minesweeper_results_are_counted_by_level,
];

fn games_that_wait_come_first_however_old(mut site: Deployment) {
    let (lin, bao) = (site.east(), site.west());
    let game = begun(&lin, &bao, &[("days", "3")]);
    let puzzles = Vec::from_iter((0..64).map(|_| lin.start("lights", &[])));
    site.restart();
    let listed = ["?page=1", "?page=2", "?page=3"]
        .map(|page| lin.my_games(page))
        .concat();
    assert_eq!(listed[0], game);
    assert!(listed[1..].iter().eq(puzzles.iter().rev()));
    let page = lin.get("/me/games");
    assert_eq!(
        page.each("[data-your-turn][data-status=playing]", "data-key"),
        [key(&game)]
    );
    assert_eq!(page.text("#waiting-count"), "1");
    assert!(page.text("title").starts_with("● (1) ") && page.has("a[rel=next]"));
    assert!(lin.get(&game).text("title").starts_with("● (1) "));
    assert!(lin.get(&puzzles[0]).text("title").starts_with("(1) "));
    assert_eq!(lin.get(&format!("/me/waiting?here={game}")).body, "0");

    lin.type_move(&game, "h0g2").ok();
    assert_eq!(
        [&lin, &bao].map(|player| player.get("/me/waiting").body),
        ["0", "1"]
    );
    assert!(
        bao.get("/me/games").has("[data-your-turn]")
            && !lin.get("/me/games").has("[data-your-turn]")
    );
}

fn games_are_filtered_hidden_and_downloaded(site: Deployment) {
    let (lin, bao) = (site.east(), site.west());
    bao.post("/me", &[("name", "Bao")]);
    let [won, lost, drawn] = [(); 3].map(|()| begun(&lin, &bao, &[]));
    bao.act(&won, "resign").ok();
    lin.act(&lost, "resign").ok();
    lin.act(&drawn, "draw").ok();
    bao.act(&drawn, "draw").ok();
    let study = lin.start("xiangqi/study", &[]);
    let record = lin.start("xiangqi/import", &[("text", "1. h2e2 h9g7")]);
    let watched = bao.get(&bao.start("lights", &[])).link("#watch-link");
    lin.get(&watched).ok();

    assert_eq!(lin.my_games("").len(), 5);
    assert_eq!(lin.my_games("?game=study"), [study]);
    assert_eq!(lin.my_games("?game=xiangqi&result=draw"), [drawn]);
    assert_eq!(bao.my_games("?result=loss"), [&*won]);
    let page = lin.get("/me/games?result=win");
    assert_eq!(page.each("[data-key]", "data-status"), ["red-wins"]);
    assert!(page.text("[data-key]").contains("Bao") && page.has("[data-key] time"));
    assert_eq!(lin.get("/me/games?game=chess").code(), "not-an-option");
    let statistics = lin.get("/me/stats");
    assert!(
        statistics
            .has("[data-category=against-people][data-wins='1'][data-draws='1'][data-losses='1']")
    );

    lin.post("/me/games", &[("hide", key(&lost))]).location();
    assert_eq!(bao.post("/me/games", &[("hide", key(&record))]).status, 404);
    assert_eq!(
        (lin.my_games("").len(), lin.my_games("?hidden=on")),
        (4, vec![lost.clone()])
    );
    assert!(bao.my_games("").contains(&lost));
    let file = lin.get("/me/games.pgn").ok();
    let collection = bao.upload("/xiangqi/import", &file.bytes).location();
    assert!(
        bao.get(&collection)
            .text("#other-games")
            .contains("4 games")
    );
    lin.post("/me/games", &[("show", key(&lost))]).location();
    assert_eq!(lin.my_games("").len(), 5);
}

/// Where the mines lie, by the log.
fn mines(site: &Deployment, game: &str) -> Vec<usize> {
    let dealt =
        "SELECT body FROM changes JOIN games ON games.id = game WHERE body LIKE '%\"dealt\"%'";
    let body = site.read(&format!("{dealt} AND play_key = '{}'", key(game)));
    let cells = body
        .chars()
        .skip(body.find("dealt").unwrap())
        .filter(|mark| "*.".contains(*mark));
    cells
        .take(81)
        .enumerate()
        .filter(|(_, mark)| *mark == '*')
        .map(|(cell, _)| cell)
        .collect()
}

/// Gives the game and its time.
fn win(site: &Deployment, player: &Client, with_a_flag: bool) -> (String, String) {
    let game = player.start("mines", &[("level", "beginner")]);
    let mut board = player.click(&game, 40).ok();
    let mines = mines(site, &game);
    if with_a_flag {
        player.send(&game, &[("flag", &mines[0].to_string())]).ok();
    }
    while let Some(safe) = board
        .cells("[data-state=hidden]")
        .into_iter()
        .find(|it| !mines.contains(it))
    {
        board = player.click(&game, safe).ok();
    }
    (game, board.data("time").into())
}

fn minesweeper_results_are_counted_by_level(site: Deployment) {
    let player = site.east();
    let lost = player.start("mines", &[("level", "beginner")]);
    player.click(&lost, 40).ok();
    player.click(&lost, mines(&site, &lost)[0]).ok();
    let wins = [false, true].map(|with_a_flag| win(&site, &player, with_a_flag));
    let page = site.moved(&player.sign_up("Lin")).get("/me/stats");
    assert!(
        page.has("[data-category=beginner][data-wins='2'][data-losses='1'][data-streak='2'] .plot")
    );
    assert!(page.text(".tally").contains("67%"));
    assert_eq!(
        page.each("[data-time] a", "href"),
        [&*wins[1].0, &wins[0].0]
    );
    assert_eq!(page.link("[data-best-without-flags] a"), wins[0].0);
    let best = wins
        .iter()
        .map(|(_, time)| time.parse::<u64>().unwrap())
        .min()
        .unwrap();
    assert_eq!(page.attribute("[data-best]", "data-best"), best.to_string());
}
