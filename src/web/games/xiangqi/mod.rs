//! Xiangqi on the web.

mod board;
mod files;
mod forms;
mod fragment;
mod words;

use actix_web::web::Bytes;
use askama::Template;

use self::board::Face;
use self::fragment::Fragment;
use crate::games::xiangqi::records::{MAX_BYTES, Record};
use crate::games::xiangqi::{Action, HANDICAPS, Refusal, Setup, Side, Stage, View, Xiangqi};
use crate::games::{Millis, Seats};
use crate::web::call::Shell;
use crate::web::fields::Fields;
use crate::web::front::{Download, Front, Summary};
use crate::web::language::Language;
use crate::web::page::Page;
use crate::web::problem::Problem;
use crate::web::scene::Scene;
use crate::web::start::Card;
use crate::web::visitor::{NOTATIONS, Preferences};

impl Front for Xiangqi {
    const FILE_BYTES: usize = MAX_BYTES;

    fn setup(form: &Fields, me: &Preferences) -> Result<(Setup, Seats), Problem> {
        forms::setup(form, me)
    }

    fn import(file: &[u8], form: &Fields) -> Result<Setup, Problem> {
        files::import(file, form)
    }

    fn imported_file(view: &View) -> Option<Bytes> {
        files::imported(view)
    }

    fn action(
        form: &Fields,
        me: &Preferences,
        mask: &dyn Fn(&str) -> String,
    ) -> Result<Action, Problem> {
        forms::action(form, me, mask)
    }

    fn refusal(refusal: Refusal) -> Problem {
        words::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        let [red, black] = Side::BOTH.map(|side| words::player(view, side, t));
        let offered = view
            .offers
            .iter()
            .any(|offer| view.seats.holds(offer.by.index()));
        Summary {
            detail: t.say(&phrase!("versus", red = red, black = black)),
            status: words::status(view),
            ply: view.ply,
            moves: view.moves,
            your_turn: view.to_move,
            waiting: match view.stage {
                // Someone with no seat yet is filling in the form to join.
                Stage::Waiting(_) => view.seats != Seats::NONE,
                Stage::Playing => !view.to_move || offered,
                Stage::Ended(_) | Stage::Record(_) => view.is_being_reviewed(),
            },
        }
    }

    fn fragment(view: &View, scene: &Scene) -> askama::Result<String> {
        scene.render(&Fragment::new(view, scene), 90 + view.moves / 3)
    }

    fn page(view: &View, page: &Page) -> askama::Result<String> {
        let (shell, t) = (&page.shell, page.shell.t);
        GamePage {
            view,
            page,
            shell,
            t,
        }
        .render()
    }

    fn card(card: &Card) -> askama::Result<String> {
        HomeCard {
            card,
            t: card.t,
            form: card.form,
        }
        .render()
    }

    fn export(view: &View, query: &Fields, started: Millis) -> Result<Download, Problem> {
        files::export(view, query, started)
    }
}

#[derive(Template)]
#[template(path = "xiangqi/page.html")]
struct GamePage<'a> {
    view: &'a View<'a>,
    page: &'a Page<'a>,
    shell: &'a Shell<'a>,
    t: &'a Language,
}

impl GamePage<'_> {
    fn record(&self) -> Option<&Record> {
        match self.view.stage {
            Stage::Record(record) => Some(record),
            _ => None,
        }
    }

    fn may_join(&self) -> bool {
        let scene = self.page.scene;
        matches!(self.view.stage, Stage::Waiting(_)) && scene.has_play_key && !scene.is_player
    }

    fn may_play_on(&self) -> bool {
        (self.view.is_over() || !self.page.live) && forms::is_playable(self.view.position)
    }

    /// This page without a notation in its address, which would override the preference.
    fn unpinned(&self) -> &str {
        let here = &self.shell.here;
        here.split("notation=")
            .next()
            .unwrap_or(here)
            .trim_end_matches(['?', '&'])
    }

    /// This page with the board the other way up.
    fn flipped(&self) -> String {
        let viewer = self.page.scene.viewer;
        let ply = (!self.page.live).then(|| format!("&ply={}", self.view.ply));
        let kept = viewer.kept.replace("&flip=1", "");
        let flip = if viewer.flip { "" } else { "&flip=1" };
        format!("{}{}{flip}{kept}", self.page.path, ply.unwrap_or_default()).replacen('&', "?", 1)
    }
}

#[derive(Template)]
#[template(path = "xiangqi/card.html")]
struct HomeCard<'a> {
    card: &'a Card<'a>,
    t: &'a Language,
    form: &'a Fields,
}
