//! The library of early CCBridge: one zlib stream that holds a head and then the records.

use std::{
    io::{Read, Write},
    ops::Range,
};

use encoding_rs::GB18030;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{point_in_halves, score};
use crate::games::cursor::Cursor;
use crate::games::xiangqi::records::{
    Cause, MAX_BYTES, MAX_GAMES, MAX_MOVES, Place, RecordError,
    draft::{Draft, Ply, pieces_on},
};
use crate::games::xiangqi::{Move, Side, Tree};

pub const MAGIC: &[u8] = b"CCBridge\x15";
const LENGTH_AT: usize = 16;
const HEAD_TEXTS: usize = 5;
const DATES_BYTES: usize = 38;

/// As much as can be unpacked, so that a library that is cut off loses only its last games.
pub fn unpack(file: &[u8]) -> Result<Vec<u8>, RecordError> {
    let mut cursor = Cursor {
        bytes: file,
        at: LENGTH_AT,
    };
    let mut bytes = Vec::new();
    let is_said_to_fit = cursor.number().is_none_or(|length| length <= MAX_BYTES);
    if is_said_to_fit {
        let mut stream = ZlibDecoder::new(cursor.rest()).take(MAX_BYTES as u64 + 1);
        let _ = stream.read_to_end(&mut bytes);
    }
    match is_said_to_fit && bytes.len() <= MAX_BYTES {
        true => Ok(bytes),
        false => Err(RecordError::of_file(Cause::TooLarge)),
    }
}

/// Where each record lies, less its length. The first that is cut off is the last.
pub fn records(bytes: &[u8]) -> Option<Vec<Range<usize>>> {
    let mut cursor = Cursor { bytes, at: 0 };
    for _ in 0..HEAD_TEXTS {
        cursor.counted()?;
    }
    cursor.take(DATES_BYTES)?;
    let games = cursor.number()?;
    let _remark = cursor.counted()?;
    let mut records = Vec::new();
    while records.len() < games.min(MAX_GAMES + 1) {
        let length = cursor.number().and_then(|length| length.checked_sub(4));
        let start = cursor.at;
        if length.and_then(|length| cursor.take(length)).is_none() {
            records.push(start..bytes.len());
            break;
        }
        records.push(start..cursor.at);
    }
    Some(records)
}

/// A library that holds only this record.
pub fn library_of(record: &[u8]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes();
    let mut bytes = vec![0; 4 * HEAD_TEXTS + DATES_BYTES];
    bytes.extend([1, 0, 4 + record.len()].into_iter().flat_map(number));
    bytes.extend(record);
    let mut file = MAGIC.to_vec();
    file.resize(LENGTH_AT, 0);
    file.extend(number(bytes.len()));
    let mut encoder = ZlibEncoder::new(file, Compression::none());
    (encoder.write_all(&bytes).and_then(|()| encoder.finish())).unwrap_or_default()
}

/// Reads what [`library_of`] wrote.
pub fn read_only_record(file: &[u8]) -> Draft {
    let bytes = unpack(file).unwrap_or_default();
    let record = records(&bytes).and_then(|records| records.into_iter().next());
    let mut cursor = Cursor {
        bytes: &bytes[record.unwrap_or_default()],
        at: 0,
    };
    let mut draft = Draft::default();
    if read_record(&mut cursor, &mut draft).is_none() {
        draft.fail(Place::File, "", Cause::Damaged);
    }
    draft
}

fn read_record(cursor: &mut Cursor, draft: &mut Draft) -> Option<()> {
    let points = cursor.array::<32>()?;
    let _kind_and_flags = cursor.take(12)?;
    read_tags(cursor, draft, &["Title", "", "", "", "", "Red", "Black"])?;
    draft.result = score(cursor.number()?);
    read_tags(cursor, draft, &["Annotator", "", "Author", ""])?;
    draft.add_comment(Tree::START, &text(cursor.counted()?));
    let [is_red] = cursor.array()?;
    cursor.take(DATES_BYTES)?;
    let count = cursor.number()?;
    let (nodes, _) = cursor.take(count.checked_mul(6)?)?.as_chunks::<6>();
    let mut comments = cursor.rest().split(|&byte| byte == b'\n');
    // The latest node at each depth.
    let mut path = vec![Tree::START];
    for &[low, high, from, to, ..] in nodes.iter().take(MAX_MOVES + 1) {
        let depth = usize::from(u16::from_le_bytes([low, high]));
        let parent = *path.get(depth.checked_sub(1)?)?;
        let points = point_in_halves(from).zip(point_in_halves(to));
        let node = draft.add_ply(
            parent,
            Ply::exact(points.map(|(from, to)| Move { from, to })),
        );
        draft.add_comment(node, &text(comments.next().unwrap_or_default()));
        path.truncate(depth);
        path.push(node);
    }
    // Here both halves count from 1.
    let pieces = pieces_on(points.map(|byte| point_in_halves(byte.checked_sub(0x11)?)));
    if let Err(error) = draft.set_up(&pieces, Side::BOTH[usize::from(is_red == 0)]) {
        draft.fail(Place::File, "", Cause::Position(error));
    }
    Some(())
}

/// A text with no name here is passed over.
fn read_tags(cursor: &mut Cursor, draft: &mut Draft, names: &[&str]) -> Option<()> {
    for name in names {
        let value = text(cursor.counted()?);
        if !name.is_empty() {
            draft.add_tag(name, value.trim());
        }
    }
    Some(())
}

fn text(bytes: &[u8]) -> String {
    (GB18030.decode_without_bom_handling(bytes).0).replace("||", "\n")
}
