//! Setting a study's chapters as homework.

use askama::Template;

use crate::contests::homework::{COACH, Homework, Setup};
use crate::games::xiangqi::puzzle::Task;
use crate::games::xiangqi::study::Study;
use crate::games::xiangqi::{Move, Position, Tree};
use crate::games::{Game, Seats};
use crate::limits::RateLimit;
use crate::web::clip::clip;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form};
use crate::web::games::xiangqi::forms::is_playable;
use crate::web::games::xiangqi::puzzle::words;
use crate::web::games::xiangqi::study::{Name, create::open_field};
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};

const MOST_PLIES: usize = 400;
/// The search for a longer one may well run out of its budget.
const LONGEST_USUAL_MATE: usize = 7;
const TITLE_BYTES: usize = 300;
const NOTE_BYTES: usize = 1_500;
const WAYS: [&str; 3] = ["mate", "line", "skip"];

/// Each chapter has a field too.
#[derive(serde::Deserialize)]
pub struct HomeworkForm {
    title: Option<Name>,
}

struct Chapter {
    field: String,
    /// From 1.
    number: usize,
    name: String,
    /// The comment before the first move.
    note: String,
    start: Position,
    line: Vec<Move>,
}

struct Outline {
    title: String,
    chapters: Vec<Chapter>,
}

#[derive(Template)]
#[template(path = "homework/new.html")]
struct FormPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    form: &'a Fields,
    source: Option<Outline>,
}

impl Chapter {
    /// A line that ends in a mate by the side to move may be one of several.
    fn usual_way(&self) -> &'static str {
        let (start, end) = (self.start.afresh(), self.start.after_all(&self.line));
        let mates = end.turn() != start.turn() && !end.has_legal_move();
        match self.line.len() {
            _ if !is_playable(&start) => "skip",
            0 if start == Position::start() => "skip",
            0 => "mate",
            plies if mates && plies < 2 * LONGEST_USUAL_MATE => "mate",
            _ => "line",
        }
    }

    async fn task(self, request: &RequestContext, way: &str) -> Result<Task, HttpError> {
        let start = self.start.afresh();
        let task = match way {
            _ if start.is_diagram() => Err(phrase!("record-diagram")),
            _ if !is_playable(&start) => Err(phrase!("fen-already-over")),
            "mate" => {
                let found = request
                    .site
                    .sessions
                    .compute(request.visitor.client.clone(), move || {
                        Task::find_mate(&start)
                    });
                found.await?.ok_or_else(words::no_mate)
            }
            _ if (1..=MOST_PLIES).contains(&self.line.len()) => {
                Ok(Task::following(&start, vec![self.line]))
            }
            _ => Err(phrase!("line-length", most = MOST_PLIES)),
        };
        let refusal = |cause| {
            HttpError::unreadable(phrase!("in-chapter", n = self.number, cause = cause))
                .in_field(&self.field)
        };
        Ok(Task {
            title: self.name,
            note: self.note,
            ..task.map_err(refusal)?
        })
    }
}

async fn source(request: &RequestContext, fields: &Fields) -> Result<Outline, HttpError> {
    let game = open_field(request, fields, "from").await?;
    let study = game.and_then(|it| it.session_of::<Study>());
    let study =
        study.ok_or_else(|| HttpError::unreadable(phrase!("not-a-study")).in_field("from"))?;
    Ok(study.read(|state, now| {
        let view = state.game.view(&state.ui.state, Seats::NONE, None, now);
        let chapters = view
            .chapters()
            .zip(1..)
            .map(|((id, chapter), number)| Chapter {
                field: format!("chapter_{id}"),
                number,
                name: clip(&chapter.name, TITLE_BYTES).into(),
                note: clip(&chapter.tree().annotation(Tree::START).comment, NOTE_BYTES).into(),
                start: chapter.tree().start().clone(),
                line: chapter.tree().main_line().take(MOST_PLIES + 1).collect(),
            });
        Outline {
            title: view.title().into(),
            chapters: chapters.collect(),
        }
    }))
}

pub async fn form(request: RequestContext) -> Response {
    let query = request.query();
    match source(&request, &query).await {
        Err(error) if query.has("from") => {
            render(&request, &query.refused(&error), None, Some(&error)).await
        }
        source => render(&request, &query, source.ok(), None).await,
    }
}

pub async fn create(request: RequestContext, form: Form<HomeworkForm>) -> Response {
    let created = async {
        let (asked, source) = (form.value?, source(&request, &form.fields).await?);
        request.spend(RateLimit::Games)?;
        let mut tasks = Vec::new();
        for chapter in source.chapters {
            let way = form
                .fields
                .choice(&chapter.field, WAYS.into_iter())?
                .unwrap_or(chapter.usual_way());
            if way != "skip" {
                tasks.push(chapter.task(&request, way).await?);
            }
        }
        if tasks.is_empty() {
            return Err(HttpError::unreadable(phrase!("no-tasks")));
        }
        request.visitor.identify();
        let setup = Setup {
            title: asked.title.map_or(source.title, |it| it.0),
            tasks: tasks.into(),
        };
        Ok(request
            .site
            .sessions
            .create::<Homework>(setup, &request.actor(), COACH)
            .await?)
    };
    match created.await {
        Ok(header) => Ok(see_other(&format!("/h/{}", header.play_key))),
        Err(error) if request.visitor.is_htmx => Err(error),
        Err(error) => {
            let source = source(&request, &form.fields).await.ok();
            render(&request, &form.fields.refused(&error), source, Some(&error)).await
        }
    }
}

async fn render(
    request: &RequestContext,
    form: &Fields,
    source: Option<Outline>,
    error: Option<&HttpError>,
) -> Response {
    let (t, query) = (
        request.t(),
        Fields::from_iter(source.is_some().then(|| ("from", form.typed("from")))),
    );
    let layout = request
        .layout(t.get("set-homework"), format!("/homework{query}"), error)
        .await;
    Ok(html(
        FormPage {
            layout,
            t,
            form,
            source,
        }
        .render()?,
        error,
    ))
}
