//! Signing up, in and out, passwords, seat links and closing an account.

use super::{PASSWORD, begun};
use crate::client::{Answer, Client};
use crate::cluster::together;
use crate::deployment::Deployment;
use crate::server::Server;

on_both_databases![
    an_account_keeps_and_adopts_what_its_browsers_had,
    a_name_is_taken_once_whatever_its_case_or_width,
    an_old_cookie_holds_nothing_of_the_account,
    a_new_password_signs_out_the_others_and_revokes_seat_links,
    a_deleted_account_leaves_the_opponent_the_game,
    the_host_resets_a_password_and_closes_an_account,
];

fn is_signed_in(client: &Client) -> bool {
    client.get("/").has("#my-account")
}

fn an_account_keeps_and_adopts_what_its_browsers_had(site: Deployment) {
    let (laptop, phone, friend) = (site.east(), site.west(), site.east());
    laptop.post("/me", &[("pieces", "symbols")]);
    phone.post("/me", &[("lang", "zh"), ("pieces", "characters")]);
    let (first, second) = (begun(&laptop, &friend, &[]), begun(&phone, &friend, &[]));
    let (laptop, phone) = (laptop.sign_up("Lin"), phone.sign_in("lin"));
    for device in [&laptop, &phone] {
        assert_eq!(device.my_games(""), [&*second, &first]);
        let page = device.get(&first);
        assert_eq!(page.attribute("html", "lang"), "zh-Hans");
        assert!(page.has("[value=symbols][aria-pressed=true]"));
    }
    phone.type_move(&first, "h0g2").ok();
    laptop.type_move(&second, "h0g2").ok();
    phone.post("/me", &[("lang", "en"), ("name", "Somebody else")]);
    assert_eq!(laptop.get("/").text("#my-account"), "Lin");
    assert_eq!(laptop.get("/").attribute("html", "lang"), "en");
}

fn a_name_is_taken_once_whatever_its_case_or_width(site: Deployment) {
    let sign_up = |client: Client, name, password| {
        client
            .post("/signup", &[("name", name), ("password", password)])
            .status
    };
    let both = together(
        || sign_up(site.east(), "胡 Rong", PASSWORD),
        || sign_up(site.west(), "胡\u{3000}ｒＯＮＧ", PASSWORD),
    );
    assert!(matches!(both, (303, 409) | (409, 303)), "{both:?}");
    for (name, password) in [
        ("", PASSWORD),
        ("<b>", PASSWORD),
        ("a\0", PASSWORD),
        ("Bao", "short"),
        ("Bao", ""),
    ] {
        assert_eq!(sign_up(site.east(), name, password), 422, "{name}");
    }
    for (name, password) in [
        ("胡 rong", "wrong password"),
        ("nobody", PASSWORD),
        ("\0", PASSWORD),
    ] {
        let refusal = site
            .east()
            .try_password(name, password)
            .refused(403, "is wrong");
        assert!(!refusal.body.contains(password));
    }
    assert_eq!(site.east().rating_of("胡 RONG"), ["1500", "350", "0"]);
}

fn an_old_cookie_holds_nothing_of_the_account(site: Deployment) {
    let nobody = Client::without_cookies(&site.servers[0]);
    let with_cookie_of = |answer: &Answer| {
        let cookies = answer
            .headers
            .get_all("set-cookie")
            .iter()
            .map(|it| it.to_str().unwrap());
        let cookie = cookies
            .filter(|it| it.starts_with("qipan="))
            .find_map(|it| it.split(';').next());
        nobody.with_header("Cookie", cookie.unwrap())
    };
    let created = nobody.post("/xiangqi", &[("side", "both")]);
    let (game, guest) = (created.location(), with_cookie_of(&created));
    let account =
        with_cookie_of(&guest.post("/signup", &[("name", "Lin"), ("password", PASSWORD)]));
    account.type_move(&game, "h2e2").ok();
    let signed_out = with_cookie_of(&account.post("/logout", &[]));
    for old in [guest, account, signed_out] {
        for old in [site.moved(&old), old] {
            assert_eq!(old.type_move(&game, "h9g7").status, 403);
            assert!(old.my_games("").is_empty() && !is_signed_in(&old));
        }
    }
    site.west().sign_in("Lin").type_move(&game, "h9g7").ok();
}

fn a_new_password_signs_out_the_others_and_revokes_seat_links(site: Deployment) {
    let (laptop, phone, borrower) = (
        site.east().sign_up("Lin"),
        site.west().sign_in("Lin"),
        site.west(),
    );
    let game = laptop.start("xiangqi", &[("side", "both")]);
    let other_game = laptop.start("xiangqi", &[("side", "both")]);
    let link = laptop.get(&game).link("#seat-link");
    borrower.post(&link, &[]).location();
    borrower.type_move(&game, "h2e2").ok();
    assert_eq!(borrower.type_move(&other_game, "h2e2").status, 403);
    assert!(!is_signed_in(&borrower));

    let mut streams = [&phone, &borrower].map(|device| device.stream(&game));
    let mut lobby = phone.stream("/lobby");
    assert_eq!(borrower.my_games(""), [game.as_str()]);
    let change = |old| {
        laptop.post(
            "/me/password",
            &[("password", old), ("new_password", "battery staple")],
        )
    };
    change("wrong password").refused(403, "is wrong");
    change(PASSWORD).location();
    for (device, stream) in [&phone, &borrower].into_iter().zip(&mut streams) {
        assert_eq!(device.type_move(&game, "h9g7").status, 403);
        stream.until_it_ends();
    }
    lobby.until_it_ends();
    assert!(borrower.my_games("").is_empty());
    assert_eq!(site.west().post(&link, &[]).status, 404);
    assert_eq!(phone.try_password("Lin", PASSWORD).status, 403);
    borrower
        .post(&laptop.get(&game).link("#seat-link"), &[])
        .location();
    borrower.type_move(&game, "h9g7").ok();
    laptop.type_move(&game, "h0g2").ok();
}

fn a_deleted_account_leaves_the_opponent_the_game(site: Deployment) {
    let (lin, bao) = (site.east().sign_up("Lin"), site.west().sign_up("Bao"));
    let game = begun(&lin, &bao, &[("rated", "on")]);
    let data = lin.get("/me/data").ok().body;
    assert!(
        data.contains("\"Lin\"") && data.contains(super::key(&game)) && !data.contains("argon2")
    );
    assert_eq!(
        lin.post("/me/delete", &[("password", "wrong password")])
            .status,
        403
    );
    lin.post("/me/delete", &[("password", PASSWORD)]).location();
    assert!(lin.my_games("").is_empty());
    assert_eq!(lin.type_move(&game, "h0g2").status, 403);
    assert_eq!(
        (
            bao.get("/players/Lin").status,
            lin.try_password("Lin", PASSWORD).status
        ),
        (404, 403)
    );
    assert_eq!(bao.act(&game, "resign").data("status"), "red-wins");
    assert_eq!(bao.my_games("?result=loss"), [game]);
    assert_eq!(
        bao.get("/players").each("[data-player]", "data-player"),
        ["Bao"]
    );
}

fn the_host_resets_a_password_and_closes_an_account(site: Deployment) {
    let lin = site.east().sign_up("Lin");
    let game = lin.start("xiangqi", &[("side", "both")]);
    let mut stream = lin.stream(&game);
    let reset = site.command(&["reset-password", "LIN"]);
    let printed = String::from_utf8(reset.stdout).unwrap();
    let password = printed.split_whitespace().last().unwrap();
    assert_eq!(lin.type_move(&game, "h2e2").status, 403);
    stream.until_it_ends();
    lin.try_password("Lin", password).location();
    lin.type_move(&game, "h2e2").ok();
    assert!(site.command(&["close-account", "Lin"]).status.success());
    assert!(!is_signed_in(&lin));
    let again = site.command(&["close-account", "Lin"]);
    assert!(
        !again.status.success() && String::from_utf8_lossy(&again.stderr).contains("no account")
    );
}

#[test]
fn a_guest_is_called_one_beside_an_account() {
    let server = Server::start();
    let (lin, guest) = (Client::new(&server).sign_up("Lin"), Client::new(&server));
    guest.post("/me", &[("name", "Lin")]);
    let game = begun(&lin, &guest, &[]);
    lin.say(&game, "Hello").ok();
    let page = guest.say(&game, "It is me").ok();
    assert_eq!(page.text("#seat-black .who b"), "Lin (guest)");
    assert_eq!(page.text("#lines b"), "LinLin (guest)");
    assert_eq!(page.each("a.account", "href"), ["/players/Lin"; 2]);
}

#[test]
fn a_guesser_is_stopped_and_the_owner_is_not() {
    let server = Server::with(&["--trust-proxy"]);
    let at = |address| Client::new(&server).with_header("X-Forwarded-For", address);
    at("192.0.2.1").sign_up("Lin");
    let statuses =
        Vec::from_iter((0..12).map(|_| at("192.0.2.2").try_password("Lin", "a guess").status));
    assert_eq!((statuses[9], statuses[11]), (403, 429));
    at("192.0.2.1").sign_in("Lin");
    let mut other_names = (0..60).map(|n| {
        at("192.0.2.3")
            .try_password(&format!("n{n}"), "a guess")
            .status
    });
    assert!(other_names.any(|status| status == 429));
}

#[test]
fn the_host_can_turn_off_signups_and_the_lobby() {
    let server = Server::with(&["--no-signups", "--no-lobby"]);
    let player = Client::new(&server);
    assert_eq!(
        player
            .post("/signup", &[("name", "Lin"), ("password", PASSWORD)])
            .code(),
        "no-signups"
    );
    assert_eq!(
        player.post("/xiangqi", &[("opponent", "anyone")]).code(),
        "no-lobby"
    );
    assert_eq!(player.get("/lobby").status, 403);
    assert!(
        !player
            .get("/")
            .has("[href^='/signup'], [href='/lobby'], [value=anyone]")
    );
    player.start("xiangqi", &[]);
}

#[test]
fn signing_in_leads_back_but_never_off_the_site() {
    let server = Server::start();
    let player = Client::new(&server).sign_up("Lin");
    for (back, to) in [
        ("/lobby", "/lobby"),
        ("//example.org", "/"),
        ("https://example.org", "/"),
    ] {
        let signed_in = player.post(
            "/login",
            &[("name", "Lin"), ("password", PASSWORD), ("back", back)],
        );
        assert_eq!(signed_in.location(), to);
    }
}
