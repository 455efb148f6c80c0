//! Studies on the web.

mod analysis;
pub mod create;
mod forms;
mod fragment;
mod options;
mod page;
mod words;

use askama::Template;
use serde::Deserialize;

use self::forms::ActionForm;
pub use self::forms::Name;
use self::fragment::Fragment;
use self::options::ViewOptions;
use self::page::StudyPage;
use super::files::{ExportQuery, Format};
use super::options::{export_notation, typed_notation};
use crate::games::xiangqi::records;
use crate::games::xiangqi::study::{Action, Command, LEADER, Refusal, Setup, Study, View};
use crate::games::{Millis, Seats};
use crate::sessions::{Analyses, Browser, Look, Looker};
use crate::web::diff::hash;
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::language::Language;
use crate::web::page::{Page, Summary};
use crate::web::preferences::Preferences;
use crate::web::viewer::RenderContext;
use crate::web::web_game::{Card, Download, Reached, WebGame};

#[derive(Deserialize)]
pub struct SetupForm {
    fen: Option<String>,
}

impl WebGame for Study {
    const KEEPS_PLACE: bool = true;
    const HAS_ANALYSIS: bool = true;

    type SetupForm = SetupForm;
    type ActionForm = ActionForm;
    type ViewOptions = ViewOptions;

    fn setup(form: SetupForm, _: &Preferences) -> Result<(Setup, Seats), HttpError> {
        Ok((create::from_fen(form.fen.as_deref())?, Seats::only(LEADER)))
    }

    fn action(form: ActionForm, me: &Preferences) -> Result<Action, HttpError> {
        form.action(typed_notation(me))
    }

    fn prepare(action: &mut Action, browser: Option<&Browser>, mask: &dyn Fn(&str) -> String) {
        action.editor = hash(browser);
        if let Command::Comment { text, .. } | Command::NameChapter(text) | Command::Title(text) =
            &mut action.command
        {
            *text = mask(text);
        }
    }

    fn reached(view: &View, mut action: Action, form: &Fields) -> Option<Reached<Action>> {
        let mut options: ViewOptions = form.parse().ok()?;
        if options.is_following() && form.has("go") && !form.typed("go").contains('.') {
            action.place = view.leaders_place();
        }
        options.pen.take_if(|_| form.is("action", "stop_drawing"));
        let (place, selected) = view.reached(&action);
        let own_place = (!form.is("go", "leader")).then_some(place);
        // The tail of an arrow that is being dragged is not shown.
        let options = options.at(own_place, selected.filter(|_| form.has("cell")));
        let command = Command::Arrive(selected);
        Some(Reached {
            options: Fields::of(&options),
            follow_up: Action {
                place,
                command,
                ..action
            },
        })
    }

    fn pinned(view: &View, query: &Fields) -> Option<Fields> {
        let options: ViewOptions = query.parse().ok()?;
        let pinned = || Fields::of(&options.at(Some(view.leaders_place()), None)).or(query);
        options.is_following().then(pinned)
    }

    fn look(
        view: &View,
        options: &ViewOptions,
        analyses: &Analyses,
        looker: Looker,
    ) -> Option<Look> {
        analysis::look(
            view,
            view.nearest(options.asked_place(view)),
            analyses,
            looker,
        )
    }

    fn clicked_cell(form: &ActionForm) -> Option<usize> {
        form.cell.map(|cell| cell.0)
    }

    fn is_open_to_watchers(_: &View, form: &Fields) -> bool {
        form.has("go")
    }

    fn refusal(refusal: Refusal) -> HttpError {
        words::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        Summary {
            detail: words::title(view, t),
            status: phrase!("chapter-count", n = view.chapters().len()),
            code: "study",
            ply: 0,
            moves: 0,
            waiting: false,
        }
    }

    fn fragment(
        view: &View,
        options: &ViewOptions,
        context: &RenderContext,
    ) -> askama::Result<String> {
        context.render(&Fragment::new(view, options, context), 180)
    }

    fn page(
        view: &View,
        options: &ViewOptions,
        page: &Page,
        fragment: String,
    ) -> askama::Result<String> {
        StudyPage::new(view, *options, page, fragment).render()
    }

    /// Xiangqi's card leads to studies.
    fn card(_: &Card) -> askama::Result<String> {
        Ok(String::new())
    }

    fn export(view: &View, query: &Fields, _: Millis, t: &Language) -> Result<Download, HttpError> {
        let ExportQuery { format, notation } = query.parse()?;
        if format == Some(Format::Fen) {
            let place = view.nearest(query.parse::<ViewOptions>()?.asked_place(view));
            let position = view.chapter(place.chapter).tree().position(place.node);
            return Ok(Download::text("fen", position.fen()));
        }
        let notation = export_notation(notation, t);
        let games = (view.chapters()).map(|(_, it)| records::write_pgn(&it.to_record(), notation));
        Ok(Download::text("pgn", Vec::from_iter(games).join("\n")))
    }
}
