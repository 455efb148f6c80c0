//! A library (`.cbl`): an index, and then the records in blocks.

use std::{array, ops::Range, vec};

use super::{packed, record};
use crate::games::cursor::Cursor;
use crate::games::xiangqi::records::{Cause, MAX_GAMES, Place, RecordError, draft::Draft};

const MAGIC: &[u8] = b"CCBridgeLibrary\0";
const CAPACITY_AT: usize = 60;
const INDEX_AT: usize = 66_624;
const ENTRY_BYTES: usize = 276;
const BLOCK_BYTES: usize = 4096;
/// Clear in a free entry, and in that of a deleted record.
const IS_LIVE: usize = 2;

pub fn is_library(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(packed::MAGIC)
}

/// Either kind of library. It gives each game as a file of its own, with the reader for that file.
pub struct Library {
    bytes: Vec<u8>,
    records: vec::IntoIter<Range<usize>>,
    is_packed: bool,
}

impl Library {
    pub fn open(file: &[u8]) -> Result<Library, RecordError> {
        let is_packed = file.starts_with(packed::MAGIC);
        let (bytes, records) = if is_packed {
            let bytes = packed::unpack(file)?;
            let records = packed::records(&bytes);
            (bytes, records)
        } else {
            (file.to_vec(), records(file))
        };
        let records = records.ok_or(RecordError::new(Place::File, "", Cause::Damaged))?;
        if records.len() > MAX_GAMES {
            return Err(RecordError::of_file(Cause::TooManyGames));
        }
        Ok(Library {
            bytes,
            records: records.into_iter(),
            is_packed,
        })
    }

    pub fn games_left(&self) -> usize {
        self.records.len()
    }
}

impl Iterator for Library {
    type Item = (Vec<u8>, fn(&[u8]) -> Draft);

    fn next(&mut self) -> Option<Self::Item> {
        let record = &self.bytes[self.records.next()?];
        Some(if self.is_packed {
            (packed::library_of(record), packed::read_only_record)
        } else if record::is_record(record) {
            (record.to_vec(), record::read)
        } else {
            // It then reads as a record that is cut off.
            (record::MAGIC.to_vec(), record::read)
        })
    }
}

/// Where the records lie, in the order in which CCBridge shows them.
fn records(bytes: &[u8]) -> Option<Vec<Range<usize>>> {
    let cursor = |at| Cursor { bytes, at };
    let index_bytes = cursor(CAPACITY_AT).number()?.checked_mul(ENTRY_BYTES)?;
    let index = cursor(INDEX_AT).take(index_bytes)?;
    let mut start = INDEX_AT + index_bytes;
    let mut records = Vec::new();
    for entry in index.chunks(ENTRY_BYTES) {
        let mut fields = Cursor {
            bytes: entry,
            at: 0,
        };
        let [flags, order, blocks, length] = array::from_fn(|_| fields.number().unwrap_or(0));
        let room = blocks.saturating_mul(BLOCK_BYTES).min(bytes.len() - start);
        if flags & IS_LIVE != 0 {
            records.push((order, start..start + length.min(room)));
        }
        start += room;
    }
    records.sort_by_key(|&(order, _)| order);
    Some(records.into_iter().map(|(_, record)| record).collect())
}
