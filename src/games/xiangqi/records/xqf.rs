//! XQF, the binary format of XQStudio: a header, then the tree of moves, main line first.

use std::array;

use encoding_rs::GB18030;

use super::{
    Cause, Place, RecordError, Score,
    draft::{Draft, set_up},
};
use crate::games::xiangqi::{Move, Point, Side, notation::Written};

const HEADER_BYTES: usize = 1024;
const LAST_PLAIN_VERSION: u8 = 10;
const PIECES_AT: usize = 16;
const TURN_AT: usize = 50;
const RESULT_AT: usize = 51;

/// The header's texts: tag, offset and size.
const TEXTS: [(&str, usize, usize); 11] = [
    ("Title", 80, 64),
    ("Event", 208, 64),
    ("Date", 272, 16),
    ("Site", 288, 16),
    ("Red", 304, 16),
    ("Black", 320, 16),
    ("TimeControl", 336, 64),
    ("RedTime", 400, 16),
    ("BlackTime", 416, 16),
    ("Annotator", 464, 16),
    ("Author", 480, 16),
];

type Header = [u8; HEADER_BYTES];

/// A text may start with these letters too, but it has no zero bytes.
pub fn is_xqf(bytes: &[u8]) -> bool {
    bytes.starts_with(b"XQ") && bytes[..bytes.len().min(HEADER_BYTES)].contains(&0)
}

pub fn read(bytes: &[u8]) -> Result<Draft, RecordError> {
    let cut_off = |at| RecordError::new(Place::Byte(at), "", Cause::Damaged);
    let header: &Header = bytes.first_chunk().ok_or_else(|| cut_off(bytes.len()))?;
    let keys = Keys::new(header);
    let mut draft = describe(header);
    let mut tree = Tree {
        bytes,
        at: HEADER_BYTES,
        keys: &keys,
    };
    let mut first_move = None;
    let mut continues = false;
    if !tree.is_at_end() {
        let root = tree.node().ok_or_else(|| cut_off(tree.at))?;
        draft.add_comment(0, &root.comment);
        // Some files that hold only a position claim a move and then end.
        continues = root.continues && !tree.is_at_end();
    }
    let mut unread_lines = 0;
    while continues {
        let node = tree.node().ok_or_else(|| cut_off(tree.at))?;
        first_move = first_move.or(node.mv);
        let text = node.mv.map(|mv| mv.to_string()).unwrap_or_default();
        draft.add_ply(node.mv.map(Written::Exact), &text, None);
        draft.add_comment(draft.plies.len(), &node.comment);
        unread_lines += usize::from(node.has_alternative);
        continues = node.continues;
    }
    draft.variations = tree.count_lines(unread_lines);
    let turn = Side::BOTH[usize::from(header[TURN_AT] == 1)];
    let start = set_up(keys.points(header), first_move, turn)
        .map_err(|error| RecordError::new(Place::Byte(PIECES_AT), "", Cause::Position(error)))?;
    draft.starts.push(start);
    Ok(draft)
}

fn describe(header: &Header) -> Draft {
    let mut draft = Draft::default();
    for (name, at, size) in TEXTS {
        let length = usize::from(header[at]).min(size - 1);
        let value = text(&header[at + 1..][..length]);
        // A full field may end in half a character.
        draft.add_tag(name, value.trim_end_matches(char::REPLACEMENT_CHARACTER));
    }
    draft.result = match header[RESULT_AT] {
        1 => Some(Score::RedWins),
        2 => Some(Score::BlackWins),
        3 | 4 => Some(Score::Draw),
        _ => None,
    };
    draft
}

fn text(bytes: &[u8]) -> String {
    let (text, _) = GB18030.decode_without_bom_handling(bytes);
    text.replace(['\r', '\0'], "").trim().to_owned()
}

fn point(byte: u8) -> Option<Point> {
    Point::at(byte / 10, byte % 10)
}

/// What a file is scrambled with. All zero for the plain versions.
#[derive(Default)]
struct Keys {
    version: u8,
    pieces: u8,
    from: u8,
    to: u8,
    comment_length: u32,
    stream: [u8; 32],
}

impl Keys {
    fn new(header: &Header) -> Keys {
        const PHRASE: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
        let version = header[2];
        if version <= LAST_PLAIN_VERSION {
            return Keys::default();
        }
        let mix = |byte: u8, by: u8| ((54 * u32::from(byte).pow(2) + 221) * u32::from(by)) as u8;
        let pieces = mix(header[13], header[13]);
        let from = mix(header[14], pieces);
        let mask = |i: usize| header[12 + i % 4] & header[3] | header[8 + i % 4];
        Keys {
            version,
            pieces,
            from,
            to: mix(header[15], from),
            comment_length: u32::from(u16::from_be_bytes([header[12], header[13]])) % 32000 + 767,
            stream: array::from_fn(|i| PHRASE[i] & mask(i)),
        }
    }

    fn points(&self, header: &Header) -> [Option<Point>; 32] {
        let mut points = array::from_fn(|i| point(header[PIECES_AT + i].wrapping_sub(self.pieces)));
        if self.version >= 12 {
            points.rotate_right((usize::from(self.pieces) + 1) % 32);
        }
        points
    }
}

struct Tree<'a> {
    bytes: &'a [u8],
    at: usize,
    keys: &'a Keys,
}

struct Node {
    /// `None` at the root, and for a point off the board.
    mv: Option<Move>,
    continues: bool,
    has_alternative: bool,
    comment: String,
}

impl Tree<'_> {
    fn is_at_end(&self) -> bool {
        self.at == self.bytes.len()
    }

    fn node(&mut self) -> Option<Node> {
        let [from, to, flags, _] = self.four()?;
        let (continues, has_alternative, has_comment) = if self.keys.version > LAST_PLAIN_VERSION {
            (flags & 0x80 != 0, flags & 0x40 != 0, flags & 0x20 != 0)
        } else {
            (flags & 0xF0 != 0, flags & 0x0F != 0, true)
        };
        let mut comment = String::new();
        if has_comment {
            let length = u32::from_le_bytes(self.four()?).checked_sub(self.keys.comment_length)?;
            comment = text(&self.take(length.try_into().ok()?)?);
        }
        let from = point(from.wrapping_sub(24).wrapping_sub(self.keys.from));
        let to = point(to.wrapping_sub(32).wrapping_sub(self.keys.to));
        Some(Node {
            mv: from.zip(to).map(|(from, to)| Move { from, to }),
            continues,
            has_alternative,
            comment,
        })
    }

    /// Counts the `unread` lines that follow, and those that branch from them.
    /// Damage here costs the main line nothing.
    fn count_lines(&mut self, mut unread: usize) -> usize {
        let mut lines = unread;
        while unread > 0
            && let Some(node) = self.node()
        {
            lines += usize::from(node.has_alternative);
            unread += usize::from(node.has_alternative);
            unread -= usize::from(!node.continues);
        }
        lines
    }

    fn four(&mut self) -> Option<[u8; 4]> {
        self.take(4)?.try_into().ok()
    }

    fn take(&mut self, length: usize) -> Option<Vec<u8>> {
        let scrambled = self.bytes[self.at..].get(..length)?;
        let unscramble = |(byte, at): (&u8, usize)| byte.wrapping_sub(self.keys.stream[at % 32]);
        let plain = scrambled.iter().zip(self.at..).map(unscramble).collect();
        self.at += length;
        Some(plain)
    }
}
