use super::{TWO_ROOKS, solve};
use crate::client::Client;
use crate::deployment::Deployment;
use crate::server::Server;

on_both_databases!(the_coach_sees_all_work_live_and_a_pupil_only_their_own);

/// A mate with no line, an opening to follow, and a position with neither.
fn study(coach: &Client) -> String {
    let pgn = format!(
        "[Title \"Two <b>rooks\"]\n[FEN \"{TWO_ROOKS}\"]\n*\n\n[Title \"Opening\"]\n{{Begin with a cannon}} 1. h2e2 {{Secret}} h9g7 2. h0g2 *\n\n\
         [Title \"Bare\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/2B1K1p2 w\"]\n*"
    );
    coach.start("xiangqi/study", &[("text", &pgn)])
}

fn the_coach_sees_all_work_live_and_a_pupil_only_their_own(site: Deployment) {
    let (coach, ann, bao) = (site.east(), site.west(), site.east());
    let set = coach.start(
        "homework",
        &[
            ("from", &study(&coach)),
            ("chapter_3", "skip"),
            ("title", "Week 1"),
        ],
    );
    let mut results = coach.stream(&set);
    assert_eq!(ann.post(&set, &[]).code(), "pupil-name-missing");
    let sheet = ann.post(&set, &[("name", "<i>Ann")]).location();
    assert_eq!(ann.post(&set, &[]).location(), sheet);
    assert_eq!(
        bao.post(&set, &[("name", "<I>ANN")]).code(),
        "pupil-name-taken"
    );
    let other = bao.post(&set, &[("name", "Bao")]).location();

    let bao = bao.sign_up("Bao");
    assert_eq!(bao.post(&set, &[]).location(), other);

    assert_eq!(ann.get(&sheet).text("#chapter-name"), "Two <b>rooks");
    ann.type_move(&sheet, "a7e7").ok();
    results.until(|it| it.has("[data-wrong=a7e7]"));
    // A study would give the solution without the coach knowing.
    let study = ann.start("xiangqi/study", &[("from", &sheet)]);
    assert!(!ann.get(&format!("{study}/export")).body.contains('('));
    ann.act(&sheet, "retry").ok();
    solve(&ann, &sheet);
    let second = ann.send(&sheet, &[("task", "2")]);
    assert!(second.text("#prompt") == "Begin with a cannon" && !second.body.contains("Secret"));
    assert_eq!(ann.type_move(&sheet, "h2e2").number("moves"), 2);
    assert_eq!(ann.type_move(&sheet, "b0c2").data("status"), "failed");
    bao.act(&other, "solution").ok();

    let shown = results.until(|it| {
        it.has("[data-wrong=b0c2]") && it.has("[data-player=Bao] [data-help=solution]")
    });
    assert_eq!(shown.each("#results tr", "data-player"), ["<i>Ann", "Bao"]);
    assert_eq!(
        shown.each("#results td", "data-status"),
        ["solved", "tried", "tried", "untried"]
    );
    assert_eq!(
        shown.each("#results td", "data-tries"),
        ["2", "1", "0", "0"]
    );
    assert_eq!(shown.text("[data-wrong=b0c2]"), "C2=5 H8+7 H8+7?");

    let all = coach.get(&set).attribute("#watch-link", "href").to_owned();
    let all = &all[all.find("/h/").unwrap()..];
    assert_eq!(site.west().get(all).all("#results [data-player]").len(), 2);
    assert_eq!(bao.get(&set).each("#results tr", "data-player"), ["Bao"]);
    for text in [
        bao.get(&set).body,
        bao.stream(&set).next().unwrap().body,
        bao.get(&other).body,
        bao.get("/me/data").body,
        site.west().get(&set).body,
    ] {
        assert!(!text.contains("Ann") && !text.contains(&all[3..]) && !text.contains(&sheet[3..]));
    }
    assert!(
        coach
            .get("/me/games")
            .text("[data-status=homework]")
            .contains("Week 1")
    );
}

#[test]
fn a_chapter_that_cannot_be_set_is_named_and_the_form_is_kept() {
    let server = Server::start();
    let coach = Client::new(&server);
    let study = study(&coach);
    let form = coach.get(&format!("/homework?from={study}"));
    assert_eq!(form.each("[selected]", "value"), ["mate", "line", "mate"]);
    for (way, code) in [("mate", "no-mate"), ("line", "line-length")] {
        let refusal = coach
            .post(
                "/homework",
                &[("from", &study), ("title", "Week 1"), ("chapter_3", way)],
            )
            .refused(422, "Chapter 3");
        assert_eq!(
            (refusal.code(), refusal.attribute("[name=title]", "value")),
            (code, "Week 1")
        );
        assert!(refusal.has("[name=chapter_3][aria-invalid]"));
    }
    let skipped = ["chapter_1", "chapter_2", "chapter_3"].map(|it| (it, "skip"));
    assert_eq!(
        coach
            .post("/homework", &[&skipped[..], &[("from", &study)]].concat())
            .code(),
        "no-tasks"
    );
    assert_eq!(
        coach
            .post("/homework", &[("from", &coach.start("lights", &[]))])
            .code(),
        "not-a-study"
    );
}
