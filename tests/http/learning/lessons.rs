use qipan::games::xiangqi::puzzle::LESSONS;

use crate::client::Client;
use crate::deployment::Deployment;
use crate::server::Server;

on_both_databases!(every_lesson_is_played_to_its_end_and_stays_done);

fn every_lesson_is_played_to_its_end_and_stays_done(mut site: Deployment) {
    let player = site.east();
    let mut next = player.get("/learn").attribute("#go-on", "value").to_owned();
    for (done, lesson) in LESSONS.iter().enumerate() {
        assert_eq!(player.get("/learn").all("[data-done]").len(), done);
        let game = player.start("learn", &[("lesson", &next)]);
        for (index, task) in lesson.tasks.iter().enumerate() {
            assert!(
                !player
                    .send(&game, &[("task", &(index + 1).to_string())])
                    .text("#prompt")
                    .is_empty()
            );
            for mv in task.lines[0].iter().step_by(2) {
                player.type_move(&game, &mv.to_string()).ok();
            }
        }
        let page = player.get(&game);
        match lesson.next() {
            Some(_) => next = page.attribute("#do-next", "value").into(),
            None => assert!(
                page.has("#do-next[form=first-game]")
                    && page.has("#first-game [name=level][value='1']")
            ),
        }
    }
    site.servers[0].restart();
    assert_eq!(
        site.moved(&player).get("/learn").all("[data-done]").len(),
        LESSONS.len()
    );
    player
        .post("/learn", &[("lesson", "chess")])
        .refused(422, "lesson-horse");
}

#[test]
fn a_first_game_is_easy_offers_symbols_and_words_its_hint() {
    let server = Server::start();
    let player = Client::new(&server);
    let level = || {
        player
            .get("/")
            .attribute(".xiangqi [name=level] [selected]", "value")
            .to_owned()
    };
    assert_eq!(level(), "1");
    let game = player.start(
        "xiangqi",
        &[
            ("opponent", "computer"),
            ("level", "8"),
            ("fen", "3k5/9/9/9/R3r4/9/9/9/9/5K3 w"),
        ],
    );
    let page = player.get(&game);
    assert_eq!(
        page.each("#piece-offer button", "value"),
        ["characters", "symbols"]
    );
    assert!(page.has("#rules .palace") && page.text("#rules .pair").starts_with("帥將仕士"));
    assert!(
        player
            .act(&game, "hint")
            .text("#status .notice")
            .contains("the chariot on a5 takes the chariot on e5")
    );
    player.post("/me", &[("pieces", "characters")]);
    assert!(!player.get(&game).has("#piece-offer"));

    let won = player.start("xiangqi", &[]);
    let friend = Client::new(&server);
    friend.act(&won, "join").ok();
    friend.act(&won, "resign").ok();
    assert_eq!(level(), "3");
}
