//! The position editor. Nothing is stored: a press is posted to the page's address, and leads to another.

mod state;

use actix_web::http::header::{HeaderName, HeaderValue};
use askama::Template;

pub use self::state::Editor;
use self::state::{Press, Tool};
use super::board::{Board, Cells, Face};
use super::options::{Choices, Style};
use super::words;
use crate::games::xiangqi::tree::{Colour, Shape};
use crate::games::xiangqi::{Ending, History, Notation, Position, Side};
use crate::web::context::RequestContext;
use crate::web::diff::{self as filters, Diff};
use crate::web::error::HttpError;
use crate::web::form::{Fields, Form, NoFields};
use crate::web::language::{Language, Phrase};
use crate::web::layout::Layout;
use crate::web::response::{Response, html, see_other};

#[derive(Template)]
#[template(path = "xiangqi/editor.html")]
struct EditorPage<'a> {
    layout: Layout<'a>,
    t: &'static Language,
    editor: &'a Editor,
    board: Board<'a>,
    /// Why the position cannot be played.
    problems: Vec<Phrase>,
    said: Option<Phrase>,
    /// What was typed, if it was refused.
    form: &'a Fields,
}

impl EditorPage<'_> {
    fn may_study(&self) -> bool {
        Position::from_fen_or_diagram(&self.editor.position.fen()).is_ok()
    }
}

pub async fn show(request: RequestContext) -> Response {
    let query = request.query();
    match Editor::from_query(&query) {
        Ok(editor) => page(&request, &editor, None, None).await,
        Err(error) => page(&request, &Editor::default(), None, Some((&query, &error))).await,
    }
}

pub async fn edit(request: RequestContext, form: Form<NoFields>) -> Response {
    // At an address that cannot be read, the page showed the opening position.
    let before = Editor::from_query(&request.query()).unwrap_or_default();
    let presses: Result<_, HttpError> = form
        .value
        .and_then(|_| form.fields.batch()?.map(|it| it.parse()).collect());
    let answered = async { answer(&request, before.clone(), presses?).await };
    match answered.await {
        Err(error) => page(&request, &before, None, Some((&form.fields, &error))).await,
        response => response,
    }
}

async fn answer(request: &RequestContext, mut editor: Editor, presses: Vec<Press>) -> Response {
    let mut said = None;
    for press in &presses {
        said = editor.press(press)?;
    }
    if !request.visitor.is_htmx {
        let focus = presses.last().and_then(Press::cell);
        let focus = focus.map_or(String::new(), |cell| format!("#c{cell}"));
        return Ok(see_other(&(editor.address() + &focus)));
    }
    // The browser's Back brings back a position that one press has swept away.
    let header = match presses.iter().any(Press::replaces_position) {
        true => HeaderName::from_static("hx-push-url"),
        false => HeaderName::from_static("hx-replace-url"),
    };
    let address = HeaderValue::try_from(editor.address()).or(Err(HttpError::internal()))?;
    let mut response = page(request, &editor, said, None).await?;
    response.headers_mut().insert(header, address);
    Ok(response)
}

async fn page(
    request: &RequestContext,
    editor: &Editor,
    said: Option<Phrase>,
    refusal: Option<(&Fields, &HttpError)>,
) -> Response {
    let (t, diff) = (request.t(), Diff::new(None, 0, ()));
    let error = refusal.map(|(_, error)| error);
    let style = Style {
        flip: editor.flip,
        symbols: Choices::of(&request.visitor.preferences.choices).symbols(),
        has_chosen_pieces: true,
        // The problems name points in this way.
        notation: Notation::Iccs,
    };
    // A selection in a game's sense would mark legal moves, and a piece here may go anywhere.
    let ring = editor.selected.map(|point| Shape {
        colour: Colour::Green,
        from: point,
        to: point,
    });
    let page = EditorPage {
        layout: request
            .layout(t.get("editor"), editor.address(), error)
            .await,
        t,
        editor,
        board: Board {
            cells: Cells::Submit,
            shapes: Vec::from_iter(ring),
            ..Board::plain(editor.position.clone(), style, &diff)
        },
        problems: problems(&editor.position),
        said,
        form: &refusal.map_or_else(Fields::default, |(typed, error)| typed.refused(error)),
    };
    Ok(html(page.render()?, error))
}

fn problems(position: &Position) -> Vec<Phrase> {
    let problems = position.problems();
    if !problems.is_empty() {
        return problems.into_iter().map(words::fen_error).collect();
    }
    let ending = History::new(position.clone()).ruling().map(Ending::Ruled);
    ending.iter().map(words::ending).collect()
}
