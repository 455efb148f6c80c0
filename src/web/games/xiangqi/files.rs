//! Xiangqi records, in and out.

use std::sync::Arc;

use actix_web::web::Bytes;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::words;
use crate::games::Millis;
use crate::games::xiangqi::records::{self, Cause, MAX_GAMES, Place, Record, RecordError};
use crate::games::xiangqi::{Collection, Ending, Notation, Player, Setup, Side, Stage, Tree, View};
use crate::web::error::HttpError;
use crate::web::form::{Fields, Within};
use crate::web::web_game::{Download, local_time};

#[derive(Deserialize)]
struct ImportForm {
    game: Option<Within<1, MAX_GAMES>>,
}

#[derive(Deserialize)]
struct ExportQuery {
    format: Option<Format>,
    notation: Option<Notation>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    Pgn,
    Fen,
}

pub fn import(file: &[u8], form: &Fields) -> Result<Setup, HttpError> {
    let picked = form
        .parse::<ImportForm>()?
        .game
        .map_or(0, |game| game.0 - 1);
    let all = records::games(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let all = all.map_err(words::unreadable)?;
    let games: Vec<_> = all.iter().map(|game| game.listing()).collect();
    let missing = RecordError {
        place: Place::File,
        text: String::new(),
        cause: Cause::NoSuchGame { games: games.len() },
    };
    let record = (all.into_iter().nth(picked)).map_or(Err(missing), |game| game.into_record());
    let record = record.map_err(|error| {
        let mut refusal = words::unreadable(error);
        let games = games.len();
        if games > 1 && picked < games {
            refusal.phrase = phrase!(
                "record-one-of-several",
                cause = refusal.phrase,
                game = picked + 1,
                n = games
            );
        }
        refusal
    })?;
    let collection = (games.len() > 1).then(|| Collection {
        file: BASE64_STANDARD.encode(file),
        games,
        picked,
    });
    Ok(Setup::Import {
        record: Arc::new(record),
        file: collection.map(Arc::new),
    })
}

pub fn imported(view: &View) -> Option<Bytes> {
    Some(BASE64_STANDARD.decode(&view.file?.file).ok()?.into())
}

pub fn export(view: &View, query: &Fields, started: Millis) -> Result<Download, HttpError> {
    let ExportQuery { format, notation } = query.parse()?;
    if format == Some(Format::Fen) {
        return Ok(Download::text("fen", view.position.fen()));
    }
    let notation = notation.unwrap_or(Notation::Chinese);
    let pgn = match view.stage {
        Stage::Record(record) => records::write_pgn(record, notation),
        _ => records::write_pgn(&record(view, started), notation),
    };
    Ok(Download::text("pgn", pgn))
}

fn record(view: &View, started: Millis) -> Record {
    let day = local_time(started).date();
    let mut tags = vec![("Date".to_owned(), day.to_string().replace('-', "."))];
    for (side, tag) in [(Side::Red, "Red"), (Side::Black, "Black")] {
        let (name, rank) = match view.player(side) {
            Some(Player::Person(person)) => (person.name.clone(), person.rank.clone()),
            Some(Player::Computer(level)) => (
                format!("{}{}", words::COMPUTER_NAME, level.number()),
                String::new(),
            ),
            None => continue,
        };
        tags.extend([(tag.to_owned(), name), (format!("{tag}Rating"), rank)]);
    }
    if let Some(time) = view.time {
        let seconds = |millis: Millis| millis as f64 / 1000.0;
        tags.push((
            "TimeControl".into(),
            format!("{}+{}", seconds(time.base), seconds(time.increment)),
        ));
    }
    let ending = match view.stage {
        Stage::Ended(ending) => Some(ending),
        _ => None,
    };
    tags.extend(ending.map(|ending| ("Termination".into(), words::reason(ending).into())));
    tags.retain(|(_, value)| !value.is_empty());
    let tree = Tree::from_line(view.history.start().clone(), view.history.moves());
    Record {
        tags,
        result: ending.and_then(Ending::score),
        ..Record::new(tree)
    }
}
