//! What the organiser does about an untidy evening.

use super::Evening;
use crate::deployment::Deployment;

on_both_databases![
    players_come_late_withdraw_return_and_are_removed,
    results_are_typed_in_and_corrected,
    a_new_seat_link_moves_the_seat_and_ends_the_old_link,
    the_organiser_s_link_works_on_another_device,
];

fn players_come_late_withdraw_return_and_are_removed(site: Deployment) {
    let mut evening = Evening::new(&site, &[], &["Ann", "Bao", "Cai"]);
    evening.start_round();
    let bye = evening
        .page()
        .attribute("[data-bye]", "data-bye")
        .to_owned();
    assert_eq!(evening.standing(&bye, "points"), "1");
    for name in ["Dan", "Eve", "Fei"] {
        evening.join(site.west(), name);
    }
    evening.play_round();
    evening.ask(evening.player("Ann"), "withdraw").location();
    evening
        .order(&[("action", "remove"), ("entrant", "2")])
        .location();
    let mut paired = evening.start_round().concat();
    paired.sort();
    assert_eq!(paired, ["Cai", "Dan", "Eve", "Fei"]);

    evening
        .ask(evening.player("Bao"), "join")
        .refused(403, "removed");
    evening.ask(evening.player("Ann"), "join").location();
    evening
        .order(&[("action", "resume"), ("entrant", "2")])
        .location();
    evening.play_round();
    assert_eq!(evening.start_round().len(), 3);
    evening
        .order(&[("action", "pause"), ("entrant", "7")])
        .refused(422, "no such player");
}

fn results_are_typed_in_and_corrected(site: Deployment) {
    let evening = Evening::new(&site, &[], &["Ann", "Bao", "Cai"]);
    evening
        .order(&[("action", "enter"), ("name", "老王")])
        .location();
    let pairings = evening.start_round();
    let wooden = pairings
        .iter()
        .position(|it| it.contains(&"老王".into()))
        .unwrap();
    let result = |board: usize, result| {
        evening.order(&[
            ("action", "result"),
            ("round", "1"),
            ("board", &(board + 1).to_string()),
            ("result", result),
        ])
    };
    assert_eq!(evening.page().all("#wall > a").len(), 1);
    let opponent = pairings[wooden].iter().find(|it| *it != "老王").unwrap();
    assert_eq!(
        evening
            .player(opponent)
            .get(&format!("{}/next?after=0&back=/", evening.path))
            .location(),
        evening.path
    );
    result(wooden, "draw").location();
    assert_eq!(evening.standing("老王", "points"), "0.5");

    let [red, black] = &pairings[1 - wooden];
    let game = evening.game_of(red);
    result(1 - wooden, "black-wins").location();
    assert_eq!(evening.player(red).get(&game).data("status"), "aborted");
    evening.start_round();
    result(1 - wooden, "red-wins").location();
    assert_eq!(
        [red, black].map(|it| evening.standing(it, "points")),
        ["1", "0"]
    );
    result(2, "draw").refused(422, "no such board");
}

fn a_new_seat_link_moves_the_seat_and_ends_the_old_link(site: Deployment) {
    let evening = Evening::new(&site, &[], &["Ann", "Bao"]);
    let red = &evening.start_round()[0][0];
    let (game, number) = (evening.game_of(red), evening.standing(red, "entrant"));
    let [old, new] = [(); 2].map(|()| {
        evening
            .order(&[("action", "seat-link"), ("entrant", &number)])
            .location();
        evening
            .coach
            .get(&format!("{}/organise", evening.path))
            .link(&format!("#seat-link-{number}"))
    });
    let phone = site.west();
    phone
        .post(&evening.path, &[("action", "join"), ("name", "Me again")])
        .location();
    assert_eq!(phone.post(&old, &[]).status, 404);
    assert!(phone.get(&new).text("main").contains(red));
    phone.post(&new, &[]).location();
    assert_eq!(evening.page().all("#standings [data-player]").len(), 2);
    assert_eq!(evening.player(red).type_move(&game, "h2e2").status, 403);
    assert!(!evening.player(red).get(&evening.path).has("#my-game"));
    assert_eq!(phone.get(&evening.path).link("#my-game"), game);
    phone.type_move(&game, "h2e2").ok();
    assert!(
        phone.my_games("").contains(&game) && !evening.player(red).my_games("").contains(&game)
    );
}

fn the_organiser_s_link_works_on_another_device(site: Deployment) {
    let evening = Evening::new(&site, &[], &["Ann", "Bao"]);
    let (tablet, own_page) = (site.west(), format!("{}/organise", evening.path));
    assert_eq!(tablet.get(&own_page).status, 403);
    let link = evening.coach.get(&own_page).link("#organiser-link");
    assert!(!evening.page().body.contains(&link));
    tablet.post(&link, &[]).location();
    evening.ask(&tablet, "start").location();
    evening
        .ask(&tablet, "finish")
        .refused(409, "without a result");
    evening.play_round();
    tablet.post(&own_page, &[("action", "finish")]).location();
    assert_eq!(evening.data("reason"), "by-organiser");
}
