use std::collections::BTreeMap;

use crate::client::{Answer, Client, Fields};
use crate::server::Server;

pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
/// Red mates with two cannons on the middle file.
pub const QUICK_MATE: &str = "b2e2 b7e7 e2e6 e7e3 h2h4 a9a8 h4e4";

/// Two people at one board.
pub struct Match {
    pub red: Client,
    pub black: Client,
    pub game: String,
}

impl Match {
    pub fn new(server: &Server, fields: Fields) -> Match {
        let (red, black) = (Client::new(server), Client::new(server));
        let game = red.start("xiangqi", fields);
        black.act(&game, "join").ok();
        Match { red, black, game }
    }

    /// Plays the moves, each by whoever is to move.
    pub fn play(&self, moves: &str) -> Answer {
        let mut board = self.red.get(&self.game);
        for text in moves.split_whitespace() {
            let mover = if board.data("fen").contains(" w ") {
                &self.red
            } else {
                &self.black
            };
            board = mover.type_move(&self.game, text).ok();
        }
        board
    }
}

pub fn outcome(board: &Answer) -> (&str, &str) {
    (board.data("status"), board.data("reason"))
}

#[test]
fn two_players_and_a_watcher_see_a_game_to_mate() {
    let server = Server::start();
    let (red, black, watcher) = (
        Client::new(&server),
        Client::new(&server),
        Client::new(&server),
    );
    let game = red.start("xiangqi", &[("name", "Mei"), ("rank", "1800")]);
    let page = red.get(&game);
    assert_eq!((page.data("status"), page.data("fen")), ("waiting", START));
    red.type_move(&game, "h2e2").refused(409, "joined");
    let watch = page.link("#watch-link");
    let mut stream = watcher.stream(&watch);

    let joined = black
        .send(&game, &[("action", "join"), ("name", "Bo")])
        .ok();
    assert!(
        joined.text("#seat-red").contains("Mei 1800") && joined.text("#seat-black").contains("Bo")
    );
    assert_eq!(
        (joined.cells("")[0], page.cells("")[0]),
        (89, 0),
        "each has their own side below"
    );
    let pair = Match { red, black, game };
    let mated = pair.play(QUICK_MATE);
    assert_eq!(outcome(&mated), ("red-wins", "checkmate"));
    assert_eq!(mated.cells("[data-check]"), [4]);
    assert_eq!(mated.all("#seat-red .taken .piece").len(), 1);

    let seen = stream.until(|board| board.number("moves") == 7);
    assert!(seen.text("#status").contains("Red wins by checkmate"));
    assert_eq!(seen.all("#move-list a").len(), 7);
    pair.black
        .type_move(&pair.game, "a8a7")
        .refused(409, "over");
}

/// The cells that the board lists for the piece on each cell.
fn targets(board: &Answer) -> BTreeMap<usize, Vec<usize>> {
    serde_json::from_str(board.data("targets")).unwrap()
}

#[test]
fn a_player_is_listed_the_legal_moves_or_the_premoves() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    let Match { red, black, game } = &pair;
    let legal = targets(&red.get(game));
    assert_eq!((legal.len(), legal.values().flatten().count()), (16, 44));
    for (&from, to) in &legal {
        assert_eq!(&red.click(game, from).cells("[data-target]"), to);
    }
    // The rook may get to take back on b9, where its horse stands now.
    assert_eq!(targets(&black.get(game))[&0], [1, 9, 18]);

    pair.play("h2e2");
    let lists = |client: &Client, path: &str| client.get(path).has("[data-targets]");
    assert!(!lists(red, &format!("{game}?ply=0")) && !lists(&Client::new(&server), game));
}

#[test]
fn a_move_is_one_request_whatever_is_selected() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let send = |client: &Client, from, to| client.send(&game, &[("from", from), ("cell", to)]);
    assert_eq!(red.click(&game, 64).text("#held"), "red cannon");
    assert_eq!(send(&red, "82", "75").code(), "illegal-leg");
    assert_eq!(send(&red, "90", "67").code(), "no-such-cell");
    assert_eq!(send(&red, "h2", "67").code(), "not-a-number");
    assert_eq!(send(&black, "7", "24").code(), "not-your-turn");
    assert_eq!(send(&red, "70", "67").cells("[data-last]"), [67, 70]);
}

#[test]
fn a_premove_is_played_only_if_it_is_legal_at_its_ply() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let premove = |client: &Client, to, plies| {
        client.send(&game, &[("from", "7"), ("cell", to), ("premove", plies)])
    };
    let moves_after = |to, plies| premove(&black, to, plies).ok().number("moves");
    assert_eq!(moves_after("24", "0"), 0, "out of turn");
    red.type_move(&game, "h2e2").ok();
    assert_eq!(premove(&Client::new(&server), "24", "1").code(), "no-seat");
    assert_eq!(moves_after("25", "1"), 1, "illegal");
    assert_eq!(moves_after("24", "3"), 1, "meant for another position");
    assert_eq!(moves_after("24", "1"), 2);
    red.act(&game, "resign").ok();
    assert_eq!(moves_after("26", "2"), 2, "after the end");
}

#[test]
fn a_clock_shows_hours_and_under_ten_seconds_tenths() {
    let server = Server::start();
    for (minutes, face) in [
        ("1440", "24:00:00"),
        ("60", "1:00:00"),
        ("59.99", "59:59"),
        ("0.1667", "0:10"),
        ("0.165", "0:09.9"),
    ] {
        let Match { red, game, .. } = Match::new(&server, &[("minutes", minutes)]);
        assert_eq!(red.get(&game).text("#seat-red .clock"), face);
    }
}

#[test]
fn a_click_selects_a_piece_and_a_second_moves_it() {
    let server = Server::start();
    let Match { red, black, game } = Match::new(&server, &[]);
    let before = red.click(&game, 40).ok();
    let selected = red.click(&game, 70);
    assert_eq!(selected.cells("[aria-pressed]"), [70]);
    assert_eq!(selected.cells("[data-target=capture]"), [7]);
    assert_eq!(
        selected.cells("[data-target=move]"),
        [34, 43, 52, 61, 65, 66, 67, 68, 69, 71, 79]
    );
    assert_eq!(selected.data("version"), before.data("version"));
    assert!(selected.number("view") > before.number("view"));
    assert!(!black.get(&game).has("[data-target]"));

    red.click(&game, 25).refused(409, "exactly one piece");
    black.say(&game, "good luck").ok();
    assert_eq!(
        red.get(&game).cells("[aria-pressed]"),
        [70],
        "a refusal and chat keep the selection"
    );
    let moved = red.click(&game, 67);
    assert_eq!(moved.cells("[data-last]"), [67, 70]);
    assert!(!moved.has("[data-target]") && !moved.has("[data-your-turn]"));
    red.click(&game, 67).refused(409, "not your turn");
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let server = Server::start();
    let player = Client::new(&server);
    for (fen, text, status, reason) in [
        (START, "b0d1", 409, "leg"),
        (START, "a0a5", 409, "blocks"),
        (START, "a3b3", 409, "river"),
        (START, "h7e7", 409, "other side"),
        (START, "e5e6", 409, "no piece on e5"),
        (START, "hello", 422, "not a move"),
        ("4k4/9/9/9/9/9/9/9/4R4/3K5 b", "e9d9", 409, "face"),
        ("3k5/9/9/9/9/9/9/4r4/4R4/4K4 w", "e1a1", 409, "check"),
    ] {
        let game = player.start("xiangqi", &[("side", "both"), ("fen", fen)]);
        player.type_move(&game, text).refused(status, reason);
        let page = player
            .post(&format!("{game}/move"), &[("move", text)])
            .refused(status, reason);
        assert_eq!(
            (
                page.number("version"),
                page.attribute("input[name=move]", "value")
            ),
            (1, text)
        );
    }
}

#[test]
fn a_seat_is_taken_once_and_only_by_a_post() {
    let server = Server::start();
    let (creator, friend, third) = (
        Client::new(&server),
        Client::new(&server),
        Client::new(&server),
    );
    let game = creator.start("xiangqi", &[("side", "black")]);
    assert!(friend.get(&game).has("#join"));
    assert_eq!(creator.act(&game, "join").data("status"), "waiting");
    let version = friend.act(&game, "join").number("version");
    assert_eq!(friend.act(&game, "join").number("version"), version);
    third.act(&game, "join").refused(409, "taken");
    third.type_move(&game, "h2e2").refused(403, "no seat");
    Client::without_cookies(&server)
        .type_move(&game, "h2e2")
        .refused(403, "cookie");
    creator
        .type_move(&game, "h2e2")
        .refused(409, "not your turn");
    friend.type_move(&game, "h2e2").ok();
}

#[test]
fn starts_are_read_leniently_and_checked() {
    let server = Server::start();
    let player = Client::new(&server);
    let fen = |fields: Fields| {
        player
            .get(&player.start("xiangqi", fields))
            .data("fen")
            .to_owned()
    };
    assert_eq!(
        fen(&[(
            "fen",
            "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r"
        )]),
        START
    );
    assert_eq!(
        fen(&[("handicap", "two-horses")]),
        START.replace("RNBAKABNR", "R1BAKAB1R")
    );
    assert!(fen(&[("handicap", "nine-pieces")]).ends_with("9/9/9/1C5C1/9/RN2K2NR w - - 0 1"));
    for (field, value, cause) in [
        ("fen", "4k4/9/9/9/9/9/9/9/R8/4K4 w", "face"),
        ("fen", "4k4/9/9/9/9/9/9/9/9/3K5 w", "already over"),
        ("minutes", "NaN", "minutes"),
        ("increment", "5", "minutes"),
        ("level", "9", "Level"),
    ] {
        player
            .post("/xiangqi", &[(field, value)])
            .refused(422, cause);
    }
}

#[test]
fn the_server_rules_on_every_ending() {
    let server = Server::start();
    let twice = |moves| format!("{moves} {moves}");
    for (fen, moves, status, reason, words) in [
        (
            "3k5/9/9/9/9/9/9/9/R8/4K4 w",
            "a1a8".into(),
            "red-wins",
            "stalemate",
            "no legal move",
        ),
        (
            "3k5/R8/9/9/9/9/9/9/9/4K4 w",
            twice("a8a9 d9d8 a9a8 d8d9"),
            "black-wins",
            "perpetual-check",
            "chariot",
        ),
        (
            "4k4/9/9/9/9/r1r6/3C5/4B4/9/5K3 w",
            twice("d3f3 c4g4 f3d3 g4c4"),
            "black-wins",
            "perpetual-chase",
            "elephant",
        ),
        (
            START,
            twice("b0c2 b9c7 c2b0 c7b9"),
            "draw",
            "repetition",
            "repetition",
        ),
        (
            "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 119 70",
            "a1a2".into(),
            "draw",
            "no-capture",
            "60 moves",
        ),
        (
            "3k5/9/9/9/9/9/9/9/4p4/4K4 w",
            "e0e1".into(),
            "draw",
            "material",
            "attack",
        ),
    ] {
        let end = Match::new(&server, &[("fen", fen)]).play(&moves);
        assert_eq!(outcome(&end), (status, reason));
        assert!(
            end.text("#status h2").contains(words),
            "{}",
            end.text("#status h2")
        );
    }
}

#[test]
fn the_offender_is_warned_and_a_takeback_rolls_the_count_back() {
    let server = Server::start();
    let pair = Match::new(&server, &[("fen", "3k5/R8/9/9/9/9/9/9/9/4K4 w")]);
    assert!(
        !pair
            .play("a8a9 d9d8 a9a8")
            .text("#status")
            .contains("Warning")
    );
    pair.play("d8d9");
    assert!(
        pair.red
            .get(&pair.game)
            .text("#status")
            .contains("Red keeps giving check with the chariot")
    );
    pair.red.act(&pair.game, "takeback").ok();
    assert_eq!(pair.black.act(&pair.game, "takeback").number("moves"), 2);
    assert_eq!(
        pair.play("a9a8 d8d9 a8a9 d9d8 a9a8").data("status"),
        "playing"
    );
    assert_eq!(
        outcome(&pair.play("d8d9")),
        ("black-wins", "perpetual-check")
    );
}

#[test]
fn moves_are_typed_and_listed_in_any_notation() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    pair.play("炮二平五 h8+7 H0-G2 車９平８");
    let list = |query: &str| {
        pair.red
            .get(&format!("{}{query}", pair.game))
            .text("#move-list a")
    };
    assert_eq!(list(""), "C2=5H8+7H2+3R9=8");
    assert_eq!(list("?notation=iccs"), "h2e2h9g7h0g2i9h9");
    pair.red.post("/me", &[("notation", "chinese")]).location();
    assert_eq!(list(""), "炮二平五马８进７马二进三车９平８");
}

#[test]
fn the_board_flips_and_any_replayed_position_can_be_played_on() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    pair.play("h2e2 h9g7 h0g2");
    let flipped = pair.red.get(&pair.red.get(&pair.game).link("#flip"));
    assert_eq!(flipped.cells("")[0], 89);
    let posted = pair
        .red
        .with_header("HX-Request", "true")
        .post(flipped.attribute("#say", "action"), &[("text", "hi")]);
    assert_eq!(posted.cells("")[0], 89);

    let replay = pair.red.get(&format!("{}?ply=1", pair.game));
    let fen = replay.attribute("#play-on [name=fen]", "value");
    let branch = pair.red.start("xiangqi", &[("side", "both"), ("fen", fen)]);
    assert_eq!(pair.red.get(&branch).states(), replay.states());
    pair.red.type_move(&branch, "b9c7").ok();
}

#[test]
#[ignore = "reads ../shared"]
fn every_shared_repetition_is_ruled_through_http() {
    let server = Server::start();
    let player = Client::new(&server);
    let rows = String::from_utf8(crate::shared("xiangqi/repetition.tsv")).unwrap();
    for row in rows.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let game = player.start("xiangqi", &[("side", "both"), ("fen", row[0])]);
        let boards: Vec<Answer> = row[1]
            .split(' ')
            .map(|text| player.type_move(&game, text).ok())
            .collect();
        let reason = if row[3].starts_with("mutual") {
            "repetition"
        } else {
            row[3]
        };
        assert_eq!(
            outcome(boards.last().unwrap()),
            (row[2], reason),
            "{}",
            row[0]
        );
    }
}

/// Sends what a browser sends for a button that names its own form.
fn press(player: &Client, game: &str, button: &str) -> impl Fn() -> Answer + use<> {
    let page = player.get(game);
    let form = page.attribute(button, "form");
    let inputs = page.all(&format!("#{form} input, input[form={form}], {button}"));
    let fields: Vec<[String; 2]> = (inputs.iter())
        .map(|input| ["name", "value"].map(|name| input.attr(name).unwrap().to_owned()))
        .collect();
    let (player, game) = (player.with_header("HX-Request", "true"), game.to_owned());
    move || {
        let fields: Vec<(&str, &str)> = fields.iter().map(|[a, b]| (&**a, &**b)).collect();
        player.post(&format!("{game}/move"), &fields)
    }
}

#[test]
fn each_offer_is_answered_by_itself_and_accepting_never_offers() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    let Match { red, black, game } = &pair;
    pair.play("h2e2");
    red.act(game, "takeback").ok();
    red.act(game, "draw").ok();
    black.act(game, "accept").refused(409, "Two offers");
    black
        .send(game, &[("action", "accept"), ("offer", "tea")])
        .refused(422, "tea");
    let declined = press(black, game, "#do-decline")().ok();
    assert_eq!(declined.text("#offer p"), "Red offers a draw.");
    assert!(declined.text("#status").contains("declined the takeback"));

    let accept_draw = press(black, game, "#do-accept");
    pair.play("h9g7");
    accept_draw().refused(409, "nothing to accept");

    red.act(game, "takeback").ok();
    let accept = press(black, game, "#do-accept");
    assert_eq!(accept().number("moves"), 0);
    accept().refused(409, "nothing to accept");
    assert!(!red.get(game).has("#offer"));

    red.act(game, "draw").ok();
    assert_eq!(outcome(&black.act(game, "accept")), ("draw", "agreement"));
}

#[test]
fn a_doubled_take_back_goes_back_once() {
    let server = Server::start();
    let player = Client::new(&server);
    let game = player.start("xiangqi", &[("opponent", "computer"), ("level", "1")]);
    let mut stream = player.stream(&game);
    for (text, plies) in [("a0a1", 2), ("i0i1", 4)] {
        player.type_move(&game, text).ok();
        stream.until(|board| board.number("moves") == plies);
    }
    let take_back = press(&player, &game, "#do-takeback");
    take_back().ok();
    assert_eq!(take_back().attribute(".problem", "data-code"), "stale");
    assert_eq!(player.get(&game).number("moves"), 2);
}

#[test]
fn a_game_can_be_aborted_until_both_sides_have_moved() {
    let server = Server::start();
    let pair = Match::new(&server, &[]);
    assert!(pair.play("h2e2").has("#do-abort"));
    assert_eq!(
        pair.black.act(&pair.game, "abort").data("status"),
        "aborted"
    );
    let pgn = pair.red.get(&format!("{}/export?format=pgn", pair.game));
    assert!(pgn.body.contains("[Result \"*\"]"));

    let pair = Match::new(&server, &[]);
    assert!(!pair.play("h2e2 h9g7").has("#do-abort"));
    pair.red
        .act(&pair.game, "abort")
        .refused(409, "Both sides have moved");
}

#[test]
fn the_same_player_gives_the_odds_in_a_rematch() {
    let server = Server::start();
    let pasted = START.replace("1c5c1", "7c1");
    for (start, red_name) in [
        (("handicap", "rook"), "Mei"),
        (("fen", &pasted), "Mei"),
        (("fen", "3k5/9/9/9/9/9/9/9/R8/4K4 w"), "Red"),
    ] {
        let Match { red, black, game } = Match::new(&server, &[start, ("name", "Mei")]);
        let first = red.act(&game, "resign");
        let rematch = black.post(&format!("{game}/move"), &[("action", "again")]);
        let page = red.get(&rematch.location());
        assert_eq!(page.data("fen"), first.data("fen"));
        assert_eq!(page.text("#seat-red b"), red_name);
        assert_eq!(page.has("[data-your-turn]"), red_name == "Mei");
    }
}
