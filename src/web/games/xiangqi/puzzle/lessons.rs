//! The list of lessons, and starting one.

use askama::Template;

use crate::games::Seats;
use crate::games::xiangqi::puzzle::{LESSONS, Lesson, Puzzle, Setup, Source};
use crate::games::xiangqi::{Piece, Role, Side};
use crate::limits::RateLimit;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::{Form, NoFields};
use crate::web::games::xiangqi::board::Face;
use crate::web::games::xiangqi::words;
use crate::web::language::Language;
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};

#[derive(Template)]
#[template(path = "puzzle/lessons.html")]
struct LessonsPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    won: Vec<String>,
}

impl LessonsPage<'_> {
    /// Both sides' pieces, for a lesson that is named after one.
    fn faces(&self, lesson: &Lesson) -> Vec<Face> {
        let role = Role::ALL
            .into_iter()
            .find(|&it| lesson.id.ends_with(words::role_id(it)));
        role.into_iter()
            .flat_map(|role| Side::BOTH.map(|side| Face::of(Piece { side, role })))
            .collect()
    }

    fn is_done(&self, lesson: &Lesson) -> bool {
        self.won.iter().any(|it| it == lesson.id)
    }

    fn next(&self) -> Option<&'static Lesson> {
        LESSONS.iter().find(|it| !self.is_done(it))
    }
}

pub async fn page(request: RequestContext) -> Response {
    let (t, won) = (request.t(), request.categories_won().await?);
    let layout = request.layout(t.get("learn"), "/learn".into(), None).await;
    Ok(html(LessonsPage { layout, t, won }.render()?, None))
}

pub async fn start(request: RequestContext, form: Form<NoFields>) -> Response {
    form.value?;
    let id = form
        .fields
        .choice("lesson", LESSONS.iter().map(|it| it.id))?;
    let lesson = id
        .and_then(Lesson::find)
        .or(LESSONS.first())
        .ok_or_else(HttpError::internal)?;
    request.spend(RateLimit::Games)?;
    request.visitor.identify();
    let setup = Setup {
        source: Source::Lesson(lesson.id.into()),
        tasks: lesson.tasks.as_slice().into(),
    };
    let header = request
        .site
        .sessions
        .create::<Puzzle>(setup, &request.actor(), Seats::NONE)
        .await?;
    Ok(see_other(&format!("/g/{}", header.play_key)))
}
