//! Lights Out in one file: `cargo run --example lights`.
//!
//! Every lamp is a button in a form. A click posts the form, the server answers with the new board
//! as HTML, and htmx swaps it in. With no script the same form still works, by a redirect.
//!
//! A game's address is its link: whoever opens it plays on the same board. Games are kept in
//! memory until the server stops.

use actix_files::Files;
use actix_web::error::{ErrorInternalServerError, ErrorNotFound, ErrorUnprocessableEntity};
use actix_web::web::{self, Data, Form, Html, Path, Redirect, ServiceConfig};
use actix_web::{App, Either, HttpRequest, HttpServer, Result, rt};
use askama::Template;
use dashmap::DashMap;
use serde::Deserialize;

const ADDRESS: &str = "127.0.0.1:8081";
const SIZE: usize = 5;
const CELLS: usize = SIZE * SIZE;

/// The whole state of a game, and the markup that shows it.
#[derive(Clone, Template)]
#[template(
    ext = "html",
    source = r#"
<table>
  {% for row in 0..SIZE %}<tr>
    {% for cell in row * SIZE..(row + 1) * SIZE %}<td>
      <button id="c{{ cell }}" name="cell" value="{{ cell }}" aria-pressed="{{ lit[cell] }}"
              aria-label="Row {{ row + 1 }}, column {{ loop.index }}"></button>
    </td>{% endfor %}
  </tr>{% endfor %}
</table>
<p role="status">{% if self.is_won() %}You win!{% else %}Light every lamp.{% endif %} Moves: {{ moves }}</p>"#
)]
struct Board {
    lit: [bool; CELLS],
    moves: u32,
}

impl Board {
    /// A press undoes itself, so whatever presses make of a won board can be won again.
    fn scrambled() -> Board {
        let lit = [true; CELLS];
        let mut board = Board { lit, moves: 0 };
        while board.is_won() {
            for _ in 0..CELLS {
                board.press(rand::random_range(0..CELLS));
            }
        }
        Board { moves: 0, ..board }
    }

    /// Switches a lamp, and those above, below and beside it.
    fn press(&mut self, cell: usize) {
        for (other, lit) in self.lit.iter_mut().enumerate() {
            let rows_apart = (cell / SIZE).abs_diff(other / SIZE);
            let columns_apart = (cell % SIZE).abs_diff(other % SIZE);
            *lit ^= rows_apart + columns_apart <= 1;
        }
        self.moves += 1;
    }

    fn is_won(&self) -> bool {
        self.lit.iter().all(|&lit| lit)
    }
}

/// Only the inside of the form is swapped, and clicks wait in its queue, so none is lost. The form
/// also asks for the board each second, to show a friend's moves; a click aborts that request.
#[derive(Template)]
#[template(
    ext = "html",
    source = r##"<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Lights Out</title>
<script src="/assets/htmx.min.js"></script>
<style>
  body { display: grid; justify-items: center; background: #1d1930; color: #eee; font: 1.1rem system-ui }
  form, p { text-align: center }
  button { padding: .5rem 1rem; font: inherit; cursor: pointer }
  td button { width: 3.5rem; height: 3.5rem; margin: .1rem; border: 0; border-radius: 50%; background: #675b8c }
  td [aria-pressed=true] { background: #ffe55c; box-shadow: 0 0 1rem #ffc21a }
</style>
<h1>Lights Out</h1>
{% if let Some((id, board)) = game %}
<form id="board" method="post" hx-post="/games/{{ id }}" hx-swap="innerMorph" hx-sync="this:queue all">
  {{ board|safe }}
</form>
<p hx-get="/games/{{ id }}" hx-trigger="every 1s" hx-target="#board" hx-swap="innerMorph" hx-sync="#board:abort">
  Send <a href="/games/{{ id }}" style="color: inherit">this link</a> to a friend, and play together.
</p>
{% endif %}
<form method="post" action="/games"><button>New game</button></form>"##
)]
struct Page {
    game: Option<(u64, Board)>,
}

/// Every game, by an id that is too long to guess. The workers share it.
type Games = DashMap<u64, Board>;

#[derive(Deserialize)]
struct Press {
    cell: usize,
}

fn routes(app: &mut ServiceConfig) {
    let vendored = concat!(env!("CARGO_MANIFEST_DIR"), "/static/vendor");
    app.route("/", web::get().to(home))
        .route("/games", web::post().to(start))
        .route("/games/{id}", web::get().to(show))
        .route("/games/{id}", web::post().to(press))
        .service(Files::new("/assets", vendored));
}

async fn home() -> Result<Html> {
    render(Page { game: None })
}

async fn start(games: Data<Games>) -> Redirect {
    let id = rand::random();
    games.insert(id, Board::scrambled());
    Redirect::to(format!("/games/{id}")).see_other()
}

async fn show(games: Data<Games>, id: Path<u64>, request: HttpRequest) -> Result<Html> {
    let board = games.get(&id).ok_or_else(no_such_game)?.clone();
    if is_htmx(&request) {
        return render(board);
    }
    let game = Some((*id, board));
    render(Page { game })
}

async fn press(
    games: Data<Games>,
    id: Path<u64>,
    Form(Press { cell }): Form<Press>,
    request: HttpRequest,
) -> Result<Either<Html, Redirect>> {
    if cell >= CELLS {
        return Err(ErrorUnprocessableEntity("There is no such lamp."));
    }
    // This locks the game until the function returns, so there must be no `.await` below.
    let mut board = games.get_mut(&id).ok_or_else(no_such_game)?;
    if !board.is_won() {
        board.press(cell);
    }
    Ok(match is_htmx(&request) {
        true => Either::Left(render(&*board)?),
        false => Either::Right(Redirect::to(format!("/games/{id}#c{cell}")).see_other()),
    })
}

fn is_htmx(request: &HttpRequest) -> bool {
    request.headers().contains_key("HX-Request")
}

fn render(template: impl Template) -> Result<Html> {
    let html = template.render().map_err(ErrorInternalServerError)?;
    Ok(Html::new(html))
}

fn no_such_game() -> actix_web::Error {
    ErrorNotFound("There is no such game.")
}

fn main() -> std::io::Result<()> {
    // The closure runs once for each worker, so what they share is made outside it.
    let games = Data::new(Games::new());
    let app = move || App::new().app_data(games.clone()).configure(routes);
    let server = HttpServer::new(app).bind(ADDRESS)?;
    println!("Lights Out is at http://{ADDRESS}");
    rt::System::new().block_on(server.run())
}

#[tokio::test]
async fn a_game_is_started_played_and_shared() {
    use actix_web::test::{TestRequest, call_service, init_service, read_body};

    let games = Data::new(Games::new());
    let app = init_service(App::new().app_data(games.clone()).configure(routes)).await;
    // Gives the status, and the address that the answer leads to or else its body.
    let send = async |request: TestRequest| {
        let answer = call_service(&app, request.to_request()).await;
        let status = answer.status().as_u16();
        let text = match answer.headers().get("location") {
            Some(location) => location.as_bytes().to_vec(),
            None => read_body(answer).await.to_vec(),
        };
        (status, String::from_utf8(text).unwrap())
    };
    let get = |path: &str| TestRequest::get().uri(path);
    let click = |path: &str, cell| TestRequest::post().uri(path).set_form([("cell", cell)]);

    assert!(send(get("/")).await.1.contains("New game"));
    assert_eq!(send(get("/assets/htmx.min.js")).await.0, 200);
    let (_, link) = send(TestRequest::post().uri("/games")).await;
    assert!(send(get(&link)).await.1.contains("Light every lamp"));
    assert_eq!(send(click(&link, 25)).await.0, 422);
    assert_eq!(send(click("/games/0", 0)).await.0, 404);

    // Two corners are dark. One is pressed with no script, and the other through htmx.
    let lit = std::array::from_fn(|cell| ![0, 1, 5, 19, 23, 24].contains(&cell));
    games.alter_all(|_, board| Board { lit, ..board });
    assert_eq!(send(click(&link, 0)).await, (303, format!("{link}#c0")));
    let (_, board) = send(click(&link, 24).insert_header(("HX-Request", "true"))).await;
    assert!(board.contains("You win! Moves: 2") && !board.contains("<html"));
    assert!(send(get(&link)).await.1.contains(&board));
}
