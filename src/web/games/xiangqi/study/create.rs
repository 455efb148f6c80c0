//! Making chapters from a position, a file, a game or a study, for a new study or for one that exists.

use actix_web::HttpResponse;
use actix_web::web::Bytes;
use askama::Template;
use serde::Deserialize;

use super::forms::{Name, point};
use super::options::{CellNumber, ViewOptions};
use super::words;
use crate::games::xiangqi::puzzle::Puzzle;
use crate::games::xiangqi::records::{self, MAX_GAME_BYTES};
use crate::games::xiangqi::study::{
    Action, Chapter, Command, LEADER, Place, Setup, Study, check_size,
};
use crate::games::xiangqi::{Position, Record, Tree, Xiangqi};
use crate::games::{Game, Seats};
use crate::limits::RateLimit;
use crate::sessions::{AnySession, Session};
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, Line, NoFields, Ply};
use crate::web::game;
use crate::web::games::xiangqi::options::Choices;
use crate::web::games::xiangqi::{files, words as game_words};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::open_game::OpenGame;
use crate::web::response::{Response, html, see_other};
use crate::web::start::upload_field;
use crate::web::web_session::act_and_arrive;

/// The most of a file that one study is made from.
pub const MAX_FILE_BYTES: usize = 2 * MAX_GAME_BYTES;
const BYTES_PER_IMPORT: usize = 128 * 1024;

#[derive(Deserialize)]
struct SourceForm {
    fen: Option<String>,
    title: Option<Name>,
    chapter_name: Option<Name>,
    ply: Option<Ply>,
}

/// What is done at once in a new study, as when a piece is moved in a replay.
#[derive(Deserialize)]
struct FirstMove {
    from: Option<CellNumber>,
    cell: Option<CellNumber>,
    #[serde(rename = "move")]
    typed: Option<Line<400>>,
}

#[derive(Template)]
#[template(path = "study/new.html")]
struct NewStudyPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
}

pub async fn form(request: RequestContext) -> Response {
    form_page(&request, &request.query(), None).await
}

async fn form_page(request: &RequestContext, form: &Fields, error: Option<&HttpError>) -> Response {
    let t = request.t();
    let layout = request
        .layout(t.get("new-study"), "/xiangqi/study".into(), error)
        .await;
    Ok(html(NewStudyPage { layout, t, form }.render()?, error))
}

pub async fn create(request: RequestContext, form: Form<NoFields>) -> Response {
    // With the key in the address, the form's `from` is a cell, as on any board.
    let query = request.query();
    let fields = query.or(&form.fields);
    let first_move = match query.has("from") {
        true => form.fields,
        false => form.fields.without("from"),
    };
    let target = open_field(&request, &fields, "into").await?;
    let created = async {
        form.value?;
        target.iter().try_for_each(OpenGame::require_play_key)?;
        request.spend(RateLimit::Games)?;
        let setup = read_source(&request, &fields, form.upload).await?;
        match &target {
            Some(target) => add_chapters(&request, target, setup).await,
            None => start(&request, setup, &fields, first_move.parse()?).await,
        }
    };
    match (created.await, target) {
        (Ok(address), _) if request.visitor.is_htmx => {
            Ok((HttpResponse::Ok().insert_header(("hx-redirect", address))).finish())
        }
        (Ok(address), _) => Ok(see_other(&address)),
        (Err(error), Some(target)) => game::refuse(&request, target, &fields, error).await,
        (Err(error), None) if request.visitor.is_htmx => Err(error),
        (Err(error), None) => form_page(&request, &fields.refused(&error), Some(&error)).await,
    }
}

/// The game whose key or link is in that field, unless the field is empty.
pub async fn open_field(
    request: &RequestContext,
    fields: &Fields,
    name: &str,
) -> Result<Option<OpenGame>, HttpError> {
    if !fields.has(name) {
        return Ok(None);
    }
    let link = fields.typed(name).trim();
    let key = link.split_once("/g/").map_or(link, |(_, rest)| rest);
    let key = key.split(['?', '#', '/']).next().unwrap_or_default();
    let game = OpenGame::open(request, key).await?;
    let game = game.ok_or_else(|| HttpError::no_such_game().in_field(name))?;
    game.session.refresh().await?;
    Ok(Some(game))
}

async fn read_source(
    request: &RequestContext,
    fields: &Fields,
    file: Option<Bytes>,
) -> Result<Setup, HttpError> {
    let form: SourceForm = fields.parse()?;
    let mut setup = if let Some(file) = file {
        let client = request.visitor.client.clone();
        client.spend(RateLimit::Imports, 1 + file.len() / BYTES_PER_IMPORT)?;
        let setup = (request.site.sessions).compute(client, move || from_file(&file));
        (setup.await?).map_err(|error| error.in_field(upload_field(fields)))?
    } else if let Some(source) = open_field(request, fields, "from").await? {
        let setup = match (
            source.session_of(),
            source.session_of(),
            source.session_of(),
        ) {
            (Some(game), ..) => from_game(&game, source.seats(), form.ply),
            (_, Some(study), _) => Ok(from_study(&study, fields.parse()?)),
            (.., Some(puzzle)) => Ok(from_puzzle(&puzzle)),
            _ => Err(not_xiangqi()),
        };
        setup.map_err(|error| error.in_field("from"))?
    } else {
        from_fen(form.fen.as_deref())?
    };
    if let Some(Line(title)) = form.title {
        setup.title = title;
    }
    if let (Some(Line(name)), [only]) = (form.chapter_name, &mut setup.chapters[..]) {
        only.name = name;
    }
    Ok(setup)
}

fn not_xiangqi() -> HttpError {
    HttpError::unreadable(phrase!("not-xiangqi"))
}

fn setup(chapters: Vec<Chapter>, node: usize) -> Setup {
    Setup {
        title: String::new(),
        chapters,
        opening: Place::start_of(1).with(node),
    }
}

pub fn from_fen(fen: Option<&str>) -> Result<Setup, HttpError> {
    let start = fen.map(|fen| Position::from_fen_or_diagram(fen.trim()));
    let start = start.transpose().map_err(game_words::unusable_fen)?;
    let record = Record::new(Tree::new(start.unwrap_or_else(Position::start)));
    Ok(setup(vec![Chapter::new(record, None)], Tree::START))
}

fn from_file(file: &[u8]) -> Result<Setup, HttpError> {
    let (mut chapters, mut bytes) = (Vec::new(), 0);
    for game in records::games(file).map_err(game_words::unreadable)? {
        let game = game.map_err(game_words::unreadable)?;
        // A packed library grows as it is read.
        bytes += game.source().len();
        if bytes > MAX_FILE_BYTES {
            return Err(HttpError::too_large(MAX_FILE_BYTES));
        }
        let record = game.into_record().map_err(game_words::unreadable)?;
        chapters.push(Chapter::new(record, None));
        check_size(&chapters).map_err(words::too_large)?;
    }
    Ok(setup(chapters, Tree::START))
}

fn from_game(game: &Session<Xiangqi>, seats: Seats, ply: Option<Ply>) -> Result<Setup, HttpError> {
    game.read(|state, now| {
        let view = (state.game).view(&state.ui.state, seats, ply.map(|ply| ply.0), now);
        if !view.is_over() && !view.practice {
            return Err(HttpError::not_now(phrase!("still-running")));
        }
        let record = files::record(&view, state.metadata.started);
        let shown = record.tree.line(Tree::START).nth(view.ply);
        let chapter = Chapter::new(record, Some(game.header().watch_key.clone()));
        Ok(setup(vec![chapter], shown.unwrap_or(Tree::START)))
    })
}

fn from_puzzle(puzzle: &Session<Puzzle>) -> Setup {
    let record = Record::new(puzzle.read(|state, _| state.game.tree()));
    setup(
        vec![Chapter::new(
            record,
            Some(puzzle.header().watch_key.clone()),
        )],
        Tree::START,
    )
}

fn from_study(study: &Session<Study>, options: ViewOptions) -> Setup {
    study.read(|state, now| {
        let view = state.game.view(&state.ui.state, Seats::NONE, None, now);
        let shown = view.nearest(options.asked_place(&view));
        let index = view.chapters().position(|it| it.0 == shown.chapter);
        let copy = |(_, chapter): (usize, &Chapter)| {
            let mut copy = chapter.clone();
            copy.source = Some(study.header().watch_key.clone());
            copy
        };
        Setup {
            title: view.title().into(),
            chapters: view.chapters().map(copy).collect(),
            opening: Place::start_of(1 + index.unwrap_or(0)).with(shown.node),
        }
    })
}

/// Returns the address of the new study.
async fn start(
    request: &RequestContext,
    mut setup: Setup,
    fields: &Fields,
    first_move: FirstMove,
) -> Result<String, HttpError> {
    let usual = Choices::of(&request.visitor.preferences.choices).notation(request.t());
    let (from, cell) = (point(first_move.from), point(first_move.cell));
    let command = (from.zip(cell).map(|(_, to)| Command::Click { from, to }))
        .or(first_move.typed.map(|typed| Command::Type(typed.0, usual)));
    let mut options = ViewOptions {
        flip: fields.parse::<ViewOptions>()?.flip,
        ..ViewOptions::default()
    };
    match command {
        Some(command) => setup = setup.after(command).map_err(words::refusal)?,
        None => options = options.at(cell.map(|_| setup.opening), cell),
    }
    request.visitor.identify();
    let (sessions, actor) = (&request.site.sessions, request.actor());
    let header = sessions.create::<Study>(setup, &actor, Seats::only(LEADER));
    Ok(format!(
        "/g/{}{}",
        header.await?.play_key,
        Fields::of(&options)
    ))
}

/// Returns the address of the first of them.
async fn add_chapters(
    request: &RequestContext,
    target: &OpenGame,
    mut setup: Setup,
) -> Result<String, HttpError> {
    let study = (target.session_of::<Study>()).ok_or_else(|| not_xiangqi().in_field("into"))?;
    for chapter in &mut setup.chapters {
        chapter.name = study.mask(&chapter.name);
    }
    let action = Action {
        editor: 0,
        place: setup.opening,
        command: Command::AddChapters(setup.chapters.into()),
    };
    let (sessions, actor) = (&request.site.sessions, request.actor());
    let options = act_and_arrive(&study, sessions, actor, action, &target.viewer.query).await?;
    Ok(format!("{}{options}", target.path()))
}
