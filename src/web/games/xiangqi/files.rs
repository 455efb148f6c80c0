//! The files of a Xiangqi game: its export, and the one that it may have come from.

use actix_web::web::Bytes;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::options::export_notation;
use super::words;
use crate::games::Millis;
use crate::games::xiangqi::records::{self, Record};
use crate::games::xiangqi::{Ending, Notation, Player, Side, Stage, View};
use crate::web::error::HttpError;
use crate::web::form::Fields;
use crate::web::language::Language;
use crate::web::web_game::{Download, local_time};

#[derive(Deserialize)]
pub struct ExportQuery {
    pub format: Option<Format>,
    pub notation: Option<Notation>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pgn,
    Fen,
}

pub fn imported(view: &View) -> Option<Bytes> {
    Some(BASE64_STANDARD.decode(&view.file?.file).ok()?.into())
}

pub fn export(
    view: &View,
    query: &Fields,
    started: Millis,
    t: &Language,
) -> Result<Download, HttpError> {
    let ExportQuery { format, notation } = query.parse()?;
    if format == Some(Format::Fen) {
        return Ok(Download::text("fen", view.position.fen()));
    }
    let notation = export_notation(notation, t);
    let pgn = records::write_pgn(&record(view, started), notation);
    Ok(Download::text("pgn", pgn))
}

pub fn record(view: &View, started: Millis) -> Record {
    if let Stage::Record(record) = view.stage {
        return Record {
            tags: record.tags.clone(),
            result: record.result,
            cuts: record.cuts.clone(),
            dropped_variations: record.dropped_variations,
            tree: view.tree(),
        };
    }
    let day = local_time(started).date();
    let mut tags = vec![("Date".to_owned(), day.to_string().replace('-', "."))];
    if let Some(tournament) = view.tournament() {
        tags.extend(tournament_tags(&tournament.name, tournament.round));
    }
    for (side, tag) in [(Side::Red, "Red"), (Side::Black, "Black")] {
        let (name, rank) = match view.player(side) {
            Some(Player::Person(person)) => {
                let rating = person.rating.filter(|_| view.is_rated());
                let before = rating.map(|it| it.points - view.rating_change(side).unwrap_or(0));
                (
                    person.name.clone(),
                    before.map_or(person.rank.clone(), |it| it.to_string()),
                )
            }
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
        let (base, increment) = (seconds(time.base), seconds(time.increment));
        let control = match time.per_move {
            true => format!("1/{base}"),
            false => format!("{base}+{increment}"),
        };
        tags.push(("TimeControl".into(), control));
    }
    let ending = match view.stage {
        Stage::Ended(ending) => Some(ending),
        _ => None,
    };
    tags.extend(ending.map(|ending| ("Termination".into(), words::reason(ending).into())));
    tags.retain(|(_, value)| !value.is_empty());
    Record {
        tags,
        result: ending.and_then(Ending::score),
        ..Record::new(view.tree())
    }
}

pub fn tournament_tags(name: &str, round: usize) -> [(String, String); 2] {
    [
        ("Event".into(), name.into()),
        ("Round".into(), round.to_string()),
    ]
}
