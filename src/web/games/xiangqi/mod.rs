//! Xiangqi on the web.

mod board;
mod collection;
mod editor;
mod files;
mod forms;
mod fragment;
pub mod homework;
mod import;
mod lines;
mod lobby;
mod my_games;
mod options;
pub mod puzzle;
pub mod routes;
mod split;
mod study;
pub mod tournament;
mod variations;
mod verdict;
mod words;

use actix_web::web::Bytes;
use askama::Template;

use self::board::Face;
use self::editor::Editor;
use self::forms::{ActionForm, MOST_DAYS, PRESETS, SetupForm};
use self::fragment::Fragment;
use self::options::{Choices, NOTATIONS, Style, ViewOptions};
use self::verdict::{Verdict, VerdictOptions};
use crate::games::xiangqi::records::Record;
use crate::games::xiangqi::{
    Action, CATEGORIES, HANDICAPS, Person, Refusal, Setup, Side, Stage, View, Xiangqi,
};
use crate::games::{Millis, Seats};
use crate::web::clip::clip;
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::page::{Page, Summary};
use crate::web::preferences::{ChoicePicker, Preferences};
use crate::web::tabs::Tab;
use crate::web::viewer::RenderContext;
use crate::web::web_game::{Card, Download, WebGame};

const TAGS_SHOWN: usize = 50;
const TITLE_BYTES: usize = 120;

impl WebGame for Xiangqi {
    const PREFERENCES: Option<ChoicePicker> = Some(Fields::pick::<Choices>);
    const PAGE_OPTIONS: Option<ChoicePicker> = Some(Fields::pick::<VerdictOptions>);

    const CATEGORIES: &'static [&'static str] = &CATEGORIES;

    type SetupForm = SetupForm;
    type ActionForm = ActionForm;
    type ViewOptions = ViewOptions;

    fn setup(form: SetupForm, me: &Preferences) -> Result<(Setup, Seats), HttpError> {
        form.setup(me)
    }

    fn imported_file(view: &View) -> Option<Bytes> {
        files::imported(view)
    }

    fn action(form: ActionForm, me: &Preferences) -> Result<Action, HttpError> {
        form.action(me)
    }

    fn clicked_cell(form: &ActionForm) -> Option<usize> {
        form.cell.map(|cell| cell.0)
    }

    fn is_open_to_watchers(view: &View, form: &Fields) -> bool {
        view.is_over() && form.is("action", "review")
    }

    fn refusal(refusal: Refusal) -> HttpError {
        words::refusal(refusal)
    }

    fn summary(view: &View, t: &Language) -> Summary {
        let offered = view
            .offers
            .iter()
            .any(|offer| view.seats.holds(offer.by.index()));
        Summary {
            detail: title(view, t),
            status: words::status(view),
            code: words::status_code(view),
            ply: view.ply,
            moves: view.moves,
            waiting: match view.stage {
                // Someone with no seat yet is filling in the form to join.
                Stage::Waiting(_) => view.seats != Seats::NONE,
                Stage::Playing => !view.your_turn || offered,
                Stage::Ended(_) | Stage::Record(_) => view.is_being_reviewed(),
            },
        }
    }

    fn is_your_turn(view: &View) -> bool {
        view.your_turn
    }

    fn seat_name(view: &View, seats: Seats, t: &Language) -> Option<String> {
        let side = Side::BOTH
            .into_iter()
            .find(|side| seats.holds(side.index()))?;
        Some(words::player(view, side, t))
    }

    fn first_tab(view: &View) -> Tab {
        match view.stage {
            Stage::Waiting(_) if view.seats != Seats::NONE && !view.is_from_lobby() => Tab::Share,
            _ if view.review.is_some() => Tab::Moves,
            // It tells whoever has just imported a file of its other games.
            Stage::Record(_) if view.place_in_file().is_some_and(|it| it.number == 1) => Tab::About,
            _ => Tab::Game,
        }
    }

    fn cue(view: &View) -> &'static str {
        match view.stage {
            Stage::Ended(_) if view.ply == view.moves => "end",
            _ if view.position.in_check() => "check",
            _ => "move",
        }
    }

    fn fragment(
        view: &View,
        options: &ViewOptions,
        context: &RenderContext,
    ) -> askama::Result<String> {
        let style = Style::new(options, context.viewer);
        context.render(&Fragment::new(view, style, context), 90 + view.moves / 3)
    }

    fn page(
        view: &View,
        options: &ViewOptions,
        page: &Page,
        fragment: String,
    ) -> askama::Result<String> {
        let (layout, t) = (&page.layout, page.layout.t);
        let (options, style) = (*options, Style::new(options, page.context.viewer));
        GamePage {
            view,
            options,
            style,
            page,
            fragment,
            layout,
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

    fn export(
        view: &View,
        query: &Fields,
        started: Millis,
        t: &Language,
    ) -> Result<Download, HttpError> {
        files::export(view, query, started, t)
    }
}

/// A record's title, or else its event, and the players if they are known.
fn title(view: &View, t: &Language) -> String {
    let [red, black] = Side::BOTH.map(|side| words::player(view, side, t));
    let players = t.say(&phrase!("versus", red = red, black = black));
    let Stage::Record(record) = view.stage else {
        return players;
    };
    let title = record.tag("Title").or(record.tag("Event"));
    let is_named = record.tag("Red").or(record.tag("Black")).is_some();
    match title.map(|title| clip(title, TITLE_BYTES)) {
        Some(title) if is_named => format!("{title} · {players}"),
        Some(title) => title.into_owned(),
        None => players,
    }
}

#[derive(Template)]
#[template(path = "xiangqi/page.html")]
struct GamePage<'a> {
    view: &'a View<'a>,
    options: ViewOptions,
    style: Style,
    page: &'a Page<'a>,
    fragment: String,
    layout: &'a Layout<'a>,
    t: &'a Language,
}

impl GamePage<'_> {
    fn record(&self) -> Option<&Record> {
        match self.view.stage {
            Stage::Record(record) => Some(record),
            _ => None,
        }
    }

    /// The viewer, unless a tournament has fixed their name.
    fn renamable(&self) -> Option<&Person> {
        let side = Side::BOTH
            .into_iter()
            .find(|side| self.view.seats.holds(side.index()))?;
        self.view
            .person(side)
            .filter(|_| self.view.tournament().is_none())
    }

    /// Whether the viewer has one seat, and a person the other.
    fn has_opponent(&self) -> bool {
        let is_theirs = |&side: &Side| self.view.seats == Seats::only((!side).index());
        Side::BOTH
            .into_iter()
            .filter(is_theirs)
            .any(|side| self.view.person(side).is_some())
    }

    /// With no script, a page that never reloaded would count as gone while its player thinks.
    fn must_show_presence(&self) -> bool {
        self.view.your_turn
            && self.view.is_real_time()
            && self.has_opponent()
            && self.page.refresh.is_none()
    }

    /// What a press on the board sends, while the reader looks for a better move.
    fn try_fields(&self) -> Option<Fields> {
        let verdict = Verdict::new(self.view, self.style.notation, &self.page.context)?;
        verdict.is_trying().then(|| verdict.try_fields())
    }

    /// Where a player whose game in a tournament is over asks for their next board.
    fn next_board_link(&self) -> Option<String> {
        let is_waiting = self.view.is_over() && self.view.seats != Seats::NONE;
        let tournament = self.view.tournament().filter(|_| is_waiting)?;
        Some(format!(
            "/t/{}/next?after={}",
            tournament.play_key, tournament.round
        ))
    }

    fn may_join(&self) -> bool {
        let context = &self.page.context;
        matches!(self.view.stage, Stage::Waiting(_)) && context.has_play_key && !context.is_player
    }

    /// A page of the present board does not follow a running game.
    fn may_study(&self) -> bool {
        self.view.is_over() || self.view.practice && !self.page.live
    }

    fn is_black_below(&self) -> bool {
        self.style.bottom(self.view.seats) == Side::Black
    }

    fn study_action(&self) -> String {
        let flip = if self.is_black_below() { "&flip=1" } else { "" };
        format!("/xiangqi/study?from={}{flip}", self.page.context.key)
    }

    fn editor_link(&self) -> String {
        Editor::link(self.view.position, self.is_black_below())
    }

    fn may_play_on(&self) -> bool {
        (self.view.is_over() || !self.page.live) && forms::is_playable(self.view.position)
    }

    fn without_notation(&self) -> String {
        self.options.without_notation().address(self.page)
    }

    fn flipped(&self) -> String {
        self.options.flipped().address(self.page)
    }

    /// The query of the form for a new game from the position shown.
    fn play_from_here(&self, opponent: &str) -> Fields {
        let (side, fen) = (
            words::side_id(self.view.position.turn()),
            self.view.position.fen(),
        );
        Fields::from_iter([("side", side), ("opponent", opponent), ("fen", &fen)])
    }
}

#[derive(Template)]
#[template(path = "xiangqi/card.html")]
struct HomeCard<'a> {
    card: &'a Card<'a>,
    t: &'a Language,
    form: &'a Fields,
}

impl HomeCard<'_> {
    /// The easiest, until the player has won a game.
    fn usual_level(&self) -> &'static str {
        let has_won = self
            .card
            .won
            .iter()
            .any(|it| CATEGORIES.contains(&it.as_str()));
        if has_won { "3" } else { "1" }
    }
}
