//! Rated games, and what they do to a rating.

use std::thread;

use super::begun;
use crate::client::{Answer, Client};
use crate::cluster::together;
use crate::deployment::Deployment;
use crate::server::eventually;

on_both_databases![
    a_first_win_gives_1662_and_1338,
    a_rated_game_needs_two_accounts_and_a_move_by_each,
    games_that_end_together_count_once_each,
    a_rating_and_its_game_agree_after_a_kill,
];

const RATED: &[(&str, &str)] = &[("rated", "on")];

fn two_accounts(site: &Deployment) -> (Client, Client) {
    (site.east().sign_up("Lin"), site.west().sign_up("Bao"))
}

fn a_first_win_gives_1662_and_1338(mut site: Deployment) {
    let (lin, bao) = two_accounts(&site);
    let game = begun(&lin, &bao, RATED);
    let mut stream = lin.stream(&game);
    let ended = bao.act(&game, "resign");
    for seen in [
        ended,
        stream.until(|board| board.data("status") == "red-wins"),
    ] {
        assert_eq!(
            seen.text("#seat-red :is(.rating, .rating-change)"),
            "1662?+162"
        );
        assert_eq!(
            seen.text("#seat-black :is(.rating, .rating-change)"),
            "1338?-162"
        );
    }
    site.restart();
    assert_eq!(bao.rating_of("Lin"), ["1662", "290", "1"]);
    assert_eq!(lin.rating_of("Bao"), ["1338", "290", "1"]);
    assert!(lin.get("/players/Bao").has(".plot"));
    assert_eq!(
        lin.get("/players").each("[data-player]", "data-player"),
        ["Lin", "Bao"]
    );
    assert!(
        lin.get(&format!("{game}/export"))
            .body
            .contains("[RedRating \"1500\"]")
    );

    site.execute("UPDATE accounts SET rated_at = rated_at - 31536000000");
    let [points, deviation, _] = bao.rating_of("Lin");
    assert_eq!((&*points, &*deviation), ("1662", "304"));
}

fn a_rated_game_needs_two_accounts_and_a_move_by_each(site: Deployment) {
    let ((lin, bao), guest) = (two_accounts(&site), site.west());
    assert_eq!(guest.post("/xiangqi", RATED).code(), "account-needed");
    let game = lin.start("xiangqi", RATED);
    assert_eq!(guest.act(&game, "join").code(), "account-needed");
    assert_eq!(
        site.west().sign_in("Lin").act(&game, "join").data("status"),
        "waiting"
    );
    let link = lin.get(&game).link("#seat-link");
    assert_eq!(
        [&guest, &bao].map(|other| other.post(&link, &[]).status),
        [403; 2]
    );
    site.west().sign_in("Lin").post(&link, &[]).location();
    bao.act(&game, "join").ok();
    lin.type_move(&game, "h2e2").ok();
    assert_eq!(lin.act(&game, "takeback").code(), "rated-takeback");
    bao.act(&game, "resign").ok();
    bao.act(&begun(&lin, &bao, &[]), "resign").ok();
    assert_eq!(lin.rating_of("Lin"), ["1500", "350", "0"]);
}

fn games_that_end_together_count_once_each(site: Deployment) {
    let (lin, bao) = two_accounts(&site);
    for _ in 0..4 {
        let [one, other] = [(); 2].map(|()| begun(&lin, &bao, RATED));
        let both_resign = |game| {
            together(
                || lin.act(game, "resign").status,
                || bao.act(game, "resign").status,
            )
        };
        let statuses = together(|| both_resign(&one), || both_resign(&other));
        assert_eq!([statuses.0, statuses.1].map(|(a, b)| a + b), [200 + 409; 2]);
    }
    let [[lin_points, _, games], [bao_points, ..]] = ["Lin", "Bao"].map(|name| lin.rating_of(name));
    let sum = lin_points.parse::<i32>().unwrap() + bao_points.parse::<i32>().unwrap();
    assert_eq!((&*games, sum), ("8", 3000));
}

fn a_rating_and_its_game_agree_after_a_kill(mut site: Deployment) {
    let (lin, bao) = two_accounts(&site);
    let games = Vec::from_iter((0..20).map(|_| begun(&lin, &bao, RATED)));
    thread::scope(|scope| {
        for game in &games {
            let resign = bao
                .request("POST", &format!("{game}/move"))
                .form(&[("action", "resign")]);
            scope.spawn(|| Answer::try_to(resign).is_ok());
        }
        eventually("a first result", || {
            (site.count("results") > 0).then_some(())
        });
        site.restart();
    });
    let ended = games
        .iter()
        .filter(|game| lin.get(game).data("status") == "red-wins")
        .count();
    assert_eq!(lin.rating_of("Lin")[2], ended.to_string());
    assert_eq!(site.count("results WHERE rating IS NOT NULL"), 2 * ended);
}
