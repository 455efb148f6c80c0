//! Today's boards.

use std::thread;

use tempfile::TempDir;

use super::{clear, first_change, hit_a_mine, light_up, mines};
use crate::client::Client;
use crate::deployment::Deployment;
use crate::server::Server;

on_both_databases![
    all_get_one_board_and_one_try,
    the_end_of_the_day_opens_the_boards,
    an_adopted_second_try_is_not_listed_and_makes_no_streak,
    a_try_whose_game_was_never_started_is_found_again,
];

fn play(player: &Client, kind: &str) -> String {
    player.post(&format!("/daily/{kind}"), &[]).location()
}

fn all_get_one_board_and_one_try(site: Deployment) {
    let (ann, bao) = (site.east(), site.west());
    assert!(!ann.get("/daily").has("#board, .my-game, #result") && site.count("games") == 0);
    bao.get("/daily").ok();
    let [first, again, baos] = thread::scope(|scope| {
        [&ann, &site.moved(&ann), &bao]
            .map(|it| it.clone())
            .map(|it| scope.spawn(move || play(&it, "mines")))
            .map(|it| it.join().unwrap())
    });
    assert_eq!((&first, site.count("games")), (&again, 3));
    assert_eq!(mines(&site, &first), mines(&site, &baos));
    assert!(ann.get(&first).has("[data-up]"));
    assert_eq!(ann.my_games(""), [first.as_str()]);

    hit_a_mine(&site, &ann, &first);
    clear(&site, &bao, &baos);
    assert_eq!(ann.act(&first, "retry").code(), "withheld");
    assert!(!ann.get(&first).has("#board [data-state=mine]"));
    assert!(
        !ann.get(&bao.get(&baos).link("#watch-link"))
            .has("#board button")
    );
    let ann = ann.sign_up("Annabel");
    assert_eq!(play(&site.west().sign_in("Annabel"), "mines"), first);

    let names = || {
        site.east()
            .get("/daily")
            .each("#standings-mines [data-player]", "data-player")
    };
    assert_eq!(
        ann.get("/daily")
            .each("#standings-mines tbody tr", "data-status"),
        ["won", "lost"]
    );
    assert!(names().is_empty() && !site.east().get("/daily").body.contains("/g/"));
    bao.post("/daily", &[("listed", "on")])
        .refused(422, "Give a name");
    bao.post("/daily", &[("listed", "on"), ("name", "<b>Bao")])
        .location();
    ann.post("/daily", &[("listed", "on")]).location();
    assert_eq!(names(), ["<b>Bao", "Annabel"]);
    bao.post("/daily", &[]).location();
    assert_eq!(names(), ["Annabel"]);

    let page = bao.get("/daily");
    assert!(page.text("#result").contains("place 1 of 2") && !page.text("#result").contains("/g/"));
    assert_eq!(
        [&page, &ann.get("/daily")].map(|it| it.attribute("#streak", "data-streak").to_owned()),
        ["1", "0"]
    );
    let key = site.read("SELECT play_key FROM games WHERE kind = 'daily'");
    for path in ["g", "r", "t"] {
        assert_eq!(ann.get(&format!("/{path}/{key}")).status, 404);
    }
}

fn the_end_of_the_day_opens_the_boards(mut site: Deployment) {
    let (ann, bao) = (site.east(), site.west());
    let won = ann
        .post("/daily/lights", &[("listed", "on"), ("name", "Ann")])
        .location();
    let left = play(&bao, "lights");
    assert_eq!(ann.get(&won).states(), bao.get(&left).states());
    light_up(&ann, &won);
    assert_eq!(bao.act(&left, "hint").code(), "withheld");

    site.execute(r#"UPDATE changes SET body = replace(body, '"ends":', '"ends":-')"#);
    site.restart();
    assert!(
        bao.stream(&left)
            .until(|it| it.data("status") == "stopped")
            .has("[data-par]")
    );
    let page = site.east().get("/daily");
    assert_eq!(
        page.each("#standings-lights tbody tr", "data-status"),
        ["won", "stopped"]
    );
    assert_eq!(page.all(".replay").len(), 1);
    assert_eq!(
        site.east()
            .get(&page.link(".replay"))
            .cells("[data-state=on]")
            .len(),
        25
    );
    site.east()
        .post("/daily/lights", &[])
        .refused(409, "day is over");

    ann.act(&won, "again").location();
    assert!(ann.get(&won).has("#next-link"));
    assert!(!site.east().get(&page.link(".replay")).has("#next-link"));
}

fn an_adopted_second_try_is_not_listed_and_makes_no_streak(site: Deployment) {
    let (account, guest) = (site.east().sign_up("Annabel"), site.west());
    hit_a_mine(&site, &account, &play(&account, "mines"));
    clear(&site, &guest, &play(&guest, "mines"));
    let both = guest.sign_in("Annabel");
    both.post("/daily", &[("listed", "on")]).location();
    let listed =
        || (site.east().get("/daily")).each("#standings-mines [data-player]", "data-status");
    assert_eq!(listed(), ["lost"]);
    assert_eq!(both.get("/daily").attribute("#streak", "data-streak"), "0");

    site.execute("UPDATE accounts SET name = '', password = ''");
    assert!(listed().is_empty());
}

fn a_try_whose_game_was_never_started_is_found_again(mut site: Deployment) {
    let ann = site.east();
    let game = play(&ann, "lights");
    site.execute(&format!(
        "DELETE FROM changes WHERE {}",
        first_change(&game)
    ));
    site.execute("DELETE FROM player_games");
    site.execute("DELETE FROM games WHERE kind = 'lights'");
    site.restart();
    assert_eq!(ann.get("/daily").link(".my-game"), game);
    assert_eq!(ann.get(&game).data("status"), "playing");
}

#[test]
fn the_day_follows_the_hosts_time_zone_and_a_streak_the_days() {
    // The two zones are a whole day apart.
    let mut site = Deployment::from(Server::with_env(
        TempDir::new().unwrap(),
        &[],
        &[("TZ", "WEST+12")],
    ));
    let player = site.east();
    let streak = || {
        player
            .get("/daily")
            .attribute("#streak", "data-streak")
            .to_owned()
    };
    let first = play(&player, "lights");
    light_up(&player, &first);
    let yesterday = player
        .get("/daily")
        .attribute("#daily", "data-day")
        .to_owned();
    site.execute("UPDATE results SET at = at - 24 * 3600 * 1000");
    site.servers[0].restart_with(&[("TZ", "EAST-12")]);

    let page = player.get("/daily");
    let before = format!("/daily?day={yesterday}");
    assert_eq!(page.attribute("[rel=prev]", "href"), before);
    assert!(!page.has(".my-game, [rel=next]") && streak() == "1");
    let second = play(&player, "mines");
    clear(&site, &player, &second);
    assert_eq!(streak(), "2");
    assert_ne!(play(&player, "lights"), first);
    let page = player.get(&before);
    assert!(page.link(".my-game") == first && !page.has("form[action^='/daily/']"));
    for day in ["9999-01-01", "2026-02-30", "x"] {
        player
            .get(&format!("/daily?day={day}"))
            .refused(422, "earlier day");
    }
}
