//! A tournament as files: all its games as PGN, and its standings as CSV.

use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;
use actix_web::web::{Bytes, Data};
use futures_util::{StreamExt, stream};
use serde::Deserialize;

use super::open::OpenTournament;
use crate::contests::Tournament;
use crate::contests::tournament::BoardResult;
use crate::games::Seats;
use crate::games::xiangqi::records::{self, Record};
use crate::games::xiangqi::{Notation, Position, Tree, Xiangqi};
use crate::limits::RateLimit;
use crate::sessions::AnySession;
use crate::store::StoreError;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::Query;
use crate::web::games::xiangqi::files;
use crate::web::games::xiangqi::options::export_notation;
use crate::web::language::Language;
use crate::web::response::Response;
use crate::web::site::Site;
use crate::web::web_game::local_time;
use crate::web::web_session::with_view;

#[derive(Deserialize)]
pub struct ExportQuery {
    format: Option<Format>,
    notation: Option<Notation>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Pgn,
    Csv,
}

pub async fn export(
    request: RequestContext,
    open: OpenTournament,
    Query(query): Query<ExportQuery>,
) -> Response {
    let day = local_time(open.session.metadata().started).date();
    let file = |extension, content_type| {
        let mut response = HttpResponse::Ok();
        let name = format!("tournament-{day}.{extension}");
        response
            .content_type(content_type)
            .insert_header(ContentDisposition::attachment(name));
        response
    };
    if query.format == Some(Format::Csv) {
        let csv = open
            .read(|it| standings(it, open.t))
            .map_err(|_| HttpError::internal())?;
        return Ok(file("csv", "text/csv; charset=utf-8").body(csv));
    }
    request.spend(RateLimit::Imports)?;
    let notation = export_notation(query.notation, open.t);
    let games = stream::iter(open.read(pairings))
        .then(move |it| one_game(request.site.clone(), it, notation));
    Ok(file("pgn", "text/plain; charset=utf-8").streaming(games))
}

fn standings(tournament: &Tournament, t: &Language) -> csv::Result<Vec<u8>> {
    // Without the byte order mark, Excel reads the file in the system's own encoding.
    let mut file = Vec::from("\u{feff}");
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(&mut file);
    csv.write_record(
        [
            "placing",
            "player",
            "points",
            "buchholz",
            "sonneborn-berger",
        ]
        .map(|id| t.get(id)),
    )?;
    for it in tournament.standings() {
        let [points, buchholz, sonneborn_berger] =
            [it.points, it.buchholz, it.sonneborn_berger].map(|it| it.to_string());
        let name = as_text(&tournament.entrants[it.entrant].name);
        csv.write_record([
            it.place.to_string(),
            name,
            points,
            buchholz,
            sonneborn_berger,
        ])?;
    }
    drop(csv);
    Ok(file)
}

/// An apostrophe keeps a spreadsheet from reading a name as a formula, a number or a date.
fn as_text(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let has_words = name.contains(|it: char| it.is_alphabetic() && !matches!(it, 'e' | 'E'));
    let is_number = !has_words && name.contains(char::is_numeric);
    let mark = if is_formula || is_number { "'" } else { "" };
    format!("{mark}{name}")
}

struct ExportedGame {
    /// All that is known of a game on a wooden board.
    tags: Vec<(String, String)>,
    watch_key: Option<String>,
    result: Option<BoardResult>,
}

fn pairings(tournament: &Tournament) -> Vec<ExportedGame> {
    let pairing = tournament.all_boards().map(|(round, board)| {
        let names = ["Red", "Black"].into_iter().zip(board.entrants);
        let names = names.map(|(tag, it)| (tag.into(), tournament.entrants[it].name.clone()));
        let tags = files::tournament_tags(&tournament.setup.name, round)
            .into_iter()
            .chain(names);
        ExportedGame {
            tags: tags.filter(|(_, value)| !value.is_empty()).collect(),
            watch_key: board.keys.as_ref().map(|it| it.watch_key.clone()),
            result: board.result(),
        }
    });
    pairing.collect()
}

/// Its result is the one in the standings.
async fn one_game(
    site: Data<Site>,
    pairing: ExportedGame,
    notation: Notation,
) -> Result<Bytes, HttpError> {
    let played = match &pairing.watch_key {
        Some(key) => played(&site, key).await?,
        None => None,
    };
    let mut record = played.unwrap_or_else(|| Record {
        tags: pairing.tags,
        ..Record::new(Tree::new(Position::start()))
    });
    if let Some(result) = pairing.result.filter(|it| it.score() != record.result) {
        record.result = result.score();
        record.tags.retain(|(name, _)| name != "Termination");
        record
            .tags
            .push(("Termination".into(), "adjudication".into()));
    }
    Ok((records::write_pgn(&record, notation) + "\n").into())
}

/// A game that is damaged, or has expired, must not cost the reader the others.
async fn played(site: &Site, key: &str) -> Result<Option<Record>, StoreError> {
    let game = match site.sessions.peek_as::<Xiangqi>(key).await {
        Err(StoreError::Damaged(_) | StoreError::Gone) => None,
        game => game?,
    };
    Ok(game.map(|game| {
        let started = game.metadata().started;
        with_view(&game, Seats::NONE, None, |view| {
            files::record(view, started)
        })
    }))
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_marked() {
        for name in [
            "=1+1", "+A1", "-x", "@SUM(A1)", "＝1", "007", "1e5", "3/4", "12:30",
        ] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in ["许银川", "Nan", "3号", "Ee", "Li=Wei"] {
            assert_eq!(as_text(name), name);
        }
    }
}
