//! Going through an uploaded file in short jobs, to pack its games and read the one that is picked.

use std::time::Duration;

use actix_web::web::Bytes;

use super::words;
use crate::games::xiangqi::records::{self, Games, MAX_BYTES, Record, RecordError};
use crate::limits::RateLimit;
use crate::sessions::Part;
use crate::web::context::RequestContext;
use crate::web::error::HttpError;
use crate::web::form::SMALL_BYTES;

/// A job stops after the part that takes it past this much of a file, and counts as two imports.
const BYTES_IN_A_JOB: usize = 2 << 20;
const IMPORTS_IN_A_JOB: usize = 2;

pub struct Split {
    pub parts: Vec<Part>,
    pub games: usize,
    /// The game that was asked for, or else the first that can be read, or else the first.
    pub picked: Option<(usize, Result<Record, RecordError>)>,
}

/// `pick` counts from 0.
pub async fn split(
    request: &RequestContext,
    file: &Bytes,
    pick: Option<usize>,
) -> Result<Split, HttpError> {
    let (sessions, client) = (&request.site.sessions, &request.visitor.client);
    let is_small = file.len() <= SMALL_BYTES;
    let bytes = file.clone();
    let begin = move || {
        let splitter = Splitter {
            rest: records::games(&bytes).map_err(words::unreadable)?,
            pick,
            split: Split {
                parts: Vec::new(),
                games: 0,
                picked: None,
            },
            bytes: 0,
            is_done: false,
        };
        splitter.advance()
    };
    let mut splitter = sessions.compute(client.clone(), begin).await??;
    // A small file may unpack to as much as the largest.
    let _room = match is_small && !splitter.is_done {
        true => Some(client.start_upload(MAX_BYTES, Duration::ZERO).await?),
        false => None,
    };
    while !splitter.is_done {
        client.charge(RateLimit::Imports, IMPORTS_IN_A_JOB);
        let advance = || splitter.advance();
        splitter = sessions.compute(client.unlimited(), advance).await??;
    }
    Ok(splitter.split)
}

struct Splitter {
    rest: Games,
    pick: Option<usize>,
    split: Split,
    bytes: usize,
    is_done: bool,
}

impl Splitter {
    fn advance(mut self) -> Result<Self, HttpError> {
        let enough = self.bytes + BYTES_IN_A_JOB;
        while !self.is_done && self.bytes < enough {
            let part = Part::pack(|| self.next_source().map_err(words::unreadable))?;
            self.is_done = part.is_none();
            self.split.parts.extend(part);
        }
        Ok(self)
    }

    fn next_source(&mut self) -> Result<Option<Vec<u8>>, RecordError> {
        let Some(game) = self.rest.next().transpose()? else {
            return Ok(None);
        };
        let Split { games, picked, .. } = &mut self.split;
        let source = game.source().to_vec();
        self.bytes += source.len();
        let has_none = !matches!(picked, Some((_, Ok(_))));
        if self.pick.map_or(has_none, |pick| pick == *games) {
            let record = game.into_record();
            if record.is_ok() || picked.is_none() {
                *picked = Some((*games, record));
            }
        }
        *games += 1;
        Ok(Some(source))
    }
}
