//! A tournament's exports.

use super::Evening;
use crate::deployment::Deployment;

#[test]
fn the_games_are_one_pgn_that_opens_as_a_collection() {
    let site = Deployment::sqlite();
    let evening = Evening::new(
        &site,
        &[("name", "周五 \"blitz\"")],
        &["Ann", "Bao", "Cai", "Dan", "Eve"],
    );
    evening
        .order(&[("action", "enter"), ("name", "老王")])
        .location();
    for (board, pairing) in (1..).zip(evening.start_round()) {
        if !pairing.contains(&"老王".into()) {
            evening.play(&pairing, &pairing[0]);
        }
        evening
            .order(&[
                ("action", "result"),
                ("board", &board.to_string()),
                ("result", "draw"),
            ])
            .location();
    }
    evening.start_round();
    let pgn = evening
        .coach
        .get(&format!("{}/export?format=pgn", evening.path))
        .ok()
        .body;
    assert_eq!(pgn.matches("[Result \"1/2-1/2\"]").count(), 3);
    assert_eq!(pgn.matches("[Round \"2\"]").count(), 3);
    let record = evening
        .coach
        .upload("/xiangqi/import", pgn.as_bytes())
        .location();
    let count = |query| {
        evening
            .coach
            .get(&format!("{record}/games{query}"))
            .attribute("#games", "data-count")
            .to_owned()
    };
    assert_eq!(
        [count(""), count("?q=老王"), count("?q=周五")],
        ["6", "2", "6"]
    );
}

#[test]
fn the_standings_are_a_csv_in_which_names_stay_text() {
    let site = Deployment::sqlite();
    let evening = Evening::new(&site, &[], &["许银川", "=1+1", "Li, \"Wei\""]);
    let download = evening
        .coach
        .request("GET", &format!("{}/export?format=csv", evening.path));
    assert_eq!(
        download.send().unwrap().bytes().unwrap(),
        "\u{feff}Place,Player,Points,Buchholz,Sonneborn-Berger\r\n\
         1,许银川,0,0,0\r\n1,'=1+1,0,0,0\r\n1,\"Li, \"\"Wei\"\"\",0,0,0\r\n"
    );
}
