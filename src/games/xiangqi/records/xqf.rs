//! XQF, the binary format of XQStudio: a header, then the tree of moves, main line first.

use std::array;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, WINDOWS_1258};

use super::{
    Cause, Place, Score,
    binary::{Node, add_nodes, read_nodes},
    draft::{Draft, pieces_on},
};
use crate::games::cursor::Cursor;
use crate::games::xiangqi::{Move, Point, Side};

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

pub fn read(bytes: &[u8]) -> Draft {
    let mut draft = Draft::default();
    let Some(header) = bytes.first_chunk() else {
        draft.fail(Place::Byte(bytes.len()), "", Cause::Damaged);
        return draft;
    };
    let keys = Keys::new(header);
    let plain = keys.unscramble(bytes);
    let mut cursor = Cursor {
        bytes: &plain,
        at: HEADER_BYTES,
    };
    let mut nodes = read_nodes(|| keys.node(&mut cursor));
    // Some files that hold only a position have no tree, or claim a move and then end.
    if let ([root], []) = (&mut nodes[..], cursor.rest()) {
        root.continues = false;
    }
    let encoding = encoding(header, &nodes);
    let text = |bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.into_owned();
    for (name, at, size) in TEXTS {
        let value = text(field(header, at, size)).replace(['\r', '\0'], "");
        // A full field may end in half a character.
        draft.add_tag(
            name,
            value.trim_end_matches(char::REPLACEMENT_CHARACTER).trim(),
        );
    }
    draft.result = match header[RESULT_AT] {
        1 => Some(Score::RedWins),
        2 => Some(Score::BlackWins),
        3 | 4 => Some(Score::Draw),
        _ => None,
    };
    if bytes.len() > HEADER_BYTES {
        add_nodes(&mut draft, &nodes, cursor.at, text);
    }
    let turn = Side::BOTH[usize::from(header[TURN_AT] == 1)];
    if let Err(error) = draft.set_up(&pieces_on(keys.points(header)), turn) {
        draft.fail(Place::Byte(PIECES_AT), "", Cause::Position(error));
    }
    draft
}

fn field(header: &Header, at: usize, size: usize) -> &[u8] {
    &header[at + 1..][..usize::from(header[at]).min(size - 1)]
}

/// The texts are in their author's code page, which is nearly always GB18030.
fn encoding(header: &Header, nodes: &[Node]) -> &'static Encoding {
    let fields = TEXTS.map(|(_, at, size)| match field(header, at, size) {
        // Half a character would rule the right encoding out.
        full if full.len() == size - 1 => {
            &full[..full.iter().rposition(|&byte| byte == b' ').unwrap_or(0)]
        }
        field => field,
    });
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut is_ascii = true;
    for text in fields
        .into_iter()
        .chain(nodes.iter().map(|node| node.comment))
    {
        is_ascii &= !detector.feed(text, false);
        detector.feed(b"\n", false);
    }
    match detector.guess(None, Utf8Detection::Allow) {
        guess if !is_ascii && [UTF_8, BIG5, WINDOWS_1258].contains(&guess) => guess,
        _ => GB18030,
    }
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
    comment_length: usize,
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
            comment_length: usize::from(u16::from_be_bytes([header[12], header[13]])) % 32000 + 767,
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

    fn unscramble(&self, bytes: &[u8]) -> Vec<u8> {
        let pairs = bytes.iter().zip(self.stream.iter().cycle());
        pairs.map(|(byte, &key)| byte.wrapping_sub(key)).collect()
    }

    fn node<'a>(&self, cursor: &mut Cursor<'a>) -> Option<Node<'a>> {
        let [from, to, flags, _] = cursor.array()?;
        let (continues, has_alternative, has_comment) = if self.version > LAST_PLAIN_VERSION {
            (flags & 0x80 != 0, flags & 0x40 != 0, flags & 0x20 != 0)
        } else {
            (flags & 0xF0 != 0, flags & 0x0F != 0, true)
        };
        let length = match has_comment {
            true => cursor.number()?.checked_sub(self.comment_length)?,
            false => 0,
        };
        let from = point(from.wrapping_sub(24).wrapping_sub(self.from));
        let to = point(to.wrapping_sub(32).wrapping_sub(self.to));
        Some(Node {
            mv: from.zip(to).map(|(from, to)| Move { from, to }),
            continues,
            has_alternative,
            comment: cursor.take(length)?,
        })
    }
}
