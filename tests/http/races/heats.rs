//! A race from its link to its next board.

use super::{NAMES, Race, clear, hit_a_mine, light_up, mines, solution};
use crate::deployment::Deployment;
use crate::server::eventually;

on_both_databases![
    three_race_on_one_minefield_and_then_on_the_next,
    the_host_or_the_time_limit_stops_those_who_still_play,
    fifty_get_one_game_each_whenever_the_servers_die,
];

const LIGHTS: [(&str, &str); 2] = [("game", "lights"), ("size", "7")];

fn three_race_on_one_minefield_and_then_on_the_next(site: Deployment) {
    let race = Race::new(&site, &[("level", "intermediate")], 3);
    let [ann, bao, cai] = &race.people[..] else {
        unreachable!()
    };
    assert_eq!(race.column("player"), NAMES);
    let mut live = bao.stream(&race.path);
    race.ask(0, "start").location();
    assert!(
        !live
            .until(|it| it.has("#race[data-status=countdown]"))
            .body
            .contains("/g/")
    );
    let games = race.games();
    assert_eq!(
        live.until(|it| it.has("#my-game")).link("#my-game"),
        games[1]
    );
    assert_eq!(
        bao.get(&format!("{}?after=0", race.path)).location(),
        games[1]
    );
    let boards = [0, 1, 2].map(|it| race.people[it].get(&games[it]));
    assert!(
        boards
            .iter()
            .all(|it| it.states() == boards[0].states() && it.has("[data-state='0']"))
    );
    assert!(!ann.get(&race.path).body.contains(&games[1][3..]));

    let mut beside = bao
        .stream_at(boards[1].attribute("#race-stream", "hx-sse:connect"))
        .unwrap();
    let layout = mines(&site, &games[2]);
    let safe = boards[2]
        .cells("[data-state=hidden]")
        .into_iter()
        .find(|&cell| !layout[cell]);
    cai.click(&games[2], safe.unwrap()).ok();
    beside.until(|it| it.has("li:first-child[data-player='<i>Cai']:not([data-progress='0'])"));
    assert_eq!(hit_a_mine(&site, cai, &games[2]).data("status"), "lost");
    assert_eq!(clear(&site, bao, &games[1]).data("status"), "won");
    assert_eq!(race.column("status"), ["won", "lost", "playing"]);
    assert!(!race.page().has(".replay"));
    let won = bao.get(&games[1]);
    assert_eq!(
        ann.get(&won.link("#watch-link")).text("#time"),
        won.text("#time")
    );

    clear(&site, ann, &games[0]);
    beside.until(|it| it.has("#race[data-status=finished]"));
    assert_eq!(race.column("player"), ["Bao", "Ann", "<i>Cai"]);
    assert_eq!(race.column("score"), ["2", "1", "0"]);
    let replays = race.page().each(".replay", "href");
    assert_eq!(
        site.west().get(&replays[2]).cells("[data-state=hit]").len(),
        1
    );
    let analysis = site.west().get(&format!("{}/analysis", replays[0])).ok();
    let (time, spent) = (
        bao.get(&games[1]).number("time"),
        analysis.each("[data-kind]", "data-millis"),
    );
    assert_eq!(
        spent
            .iter()
            .map(|it| it.parse::<usize>().unwrap())
            .sum::<usize>(),
        time
    );
    assert!(!bao.get("/me/stats").has("[data-category]") && !bao.get(&games[1]).has("#new-best"));
    cai.act(&games[2], "undo").refused(409, "over");
    assert!(
        cai.get(&cai.act(&games[2], "retry").location())
            .has("#do-hint")
    );

    let waiting = bao
        .get(&games[1])
        .attribute("#await-race", "href")
        .to_owned();
    let next = race.start();
    assert_eq!(bao.get(&waiting).location(), next[1]);
    let called = beside.until(|it| it.has("#go"));
    assert_eq!(
        called.attribute("#go", "content"),
        format!("0; url={}", next[1])
    );
    assert_ne!(mines(&site, &next[0]), layout);
    clear(&site, ann, &next[0]);
    race.ask(0, "end").location();
    assert_eq!(race.column("score"), ["3", "2", "0"]);
    assert_eq!(
        bao.get(&format!("{}?race=1", race.path)).link("#my-game"),
        games[1]
    );
    assert!(
        bao.get("/me/games")
            .has(&format!("a[href='{}']", race.path))
    );
}

fn the_host_or_the_time_limit_stops_those_who_still_play(mut site: Deployment) {
    let race = Race::new(&site, &[LIGHTS[0], LIGHTS[1], ("minutes", "1")], 2);
    let (ann, bao) = (&race.people[0], &race.people[1]);
    let games = race.start();
    assert_eq!(ann.get(&games[0]).states(), bao.get(&games[1]).states());
    bao.click(&games[1], 0).ok();
    assert_eq!(bao.act(&games[1], "restart").number("moves"), 0);
    assert_eq!(light_up(ann, &games[0]).data("status"), "won");
    let mut board = bao.stream(&games[1]);
    race.ask(1, "end").refused(403, "Only the host");
    race.ask(0, "end").location();
    assert_eq!(race.column("status"), ["won", "stopped"]);
    let stopped = board.until(|it| it.data("status") == "stopped");
    assert_eq!(stopped.number("par"), solution(&stopped).len());
    bao.click(&games[1], 0).refused(409, "over");
    let copy = bao.act(&games[1], "again").location();
    assert_eq!(bao.act(&copy, "hint").ok().states(), stopped.states());

    let games = race.start();
    site.let_pass(60);
    // Nobody asks for the race's page.
    ann.stream(&games[0])
        .until(|it| it.data("status") == "stopped");
    assert_eq!(race.column("status"), ["stopped"; 2]);
}

fn fifty_get_one_game_each_whenever_the_servers_die(mut site: Deployment) {
    let race = Race::new(&site, &[], 50);
    site.east()
        .post(&race.path, &[("action", "join")])
        .refused(409, "50 players");
    for (action, changes) in [("start", 10), ("end", 10)] {
        let (before, request) = (
            site.count("changes"),
            race.people[0].request("POST", &race.path),
        );
        std::thread::scope(|scope| {
            scope.spawn(|| request.form(&[("action", action)]).send().is_ok());
            eventually("some changes", || {
                (site.count("changes") >= before + changes).then_some(())
            });
            site.restart();
        });
        eventually("the reports", || {
            (site.count("notes WHERE name LIKE 'report:%'") == 0).then_some(())
        });
        assert_eq!(site.count("games"), 51);
    }
    assert_eq!(site.count("changes WHERE body LIKE '%released%'"), 50);
    let replay = race.page().each(".replay", "href").pop().unwrap();
    assert!(
        site.east()
            .get(&replay)
            .has("#board[data-status=stopped][data-3bv]")
    );
    site.east().get(&format!("{replay}/analysis")).ok();
}

#[test]
fn a_race_names_what_it_refuses() {
    let site = Deployment::sqlite();
    for (fields, cause) in [
        (&[("game", "xiangqi")][..], "mines, lights"),
        (&[("minutes", "61")], "60"),
        (
            &[("rows", "2"), ("cols", "2"), ("mines", "1")],
            "needs no guess",
        ),
        (&[("rows", "51")], "50"),
    ] {
        assert!(
            site.east()
                .post("/races", fields)
                .refused(422, cause)
                .has("#new-race")
        );
    }
    let race = Race::new(&site, &LIGHTS, 2);
    let (late, join) = (site.east(), [("action", "join"), ("name", "ann")]);
    late.post(&race.path, &join).refused(409, "has that name");
    let watch = race
        .page()
        .attribute("#watch-link", "href")
        .replace(&site.servers[0].url, "");
    late.post(&watch, &join).refused(403, "watch link");
    assert!(!late.get(&watch).ok().body.contains(&race.path[3..]));
    assert_eq!(late.get(&race.path.replace("/r/", "/g/")).status, 404);
    race.ask(1, "start").refused(403, "Only the host");
    race.ask(1, "leave").location();
    race.ask(0, "start").refused(409, "at least two");
    race.ask(1, "join").location();
    race.ask(0, "start").location();
    late.post(&race.path, &[("action", "join"), ("name", "Dan")])
        .refused(409, "under way");
}
