//! One record (`.cbr`): a header of fixed fields, the board, and the tree of moves.

use encoding_rs::UTF_16LE;

use super::{point_in_halves, score};
use crate::games::cursor::Cursor;
use crate::games::xiangqi::records::{
    Cause, Place,
    binary::{Node, add_nodes, read_nodes},
    draft::Draft,
};
use crate::games::xiangqi::{Move, Piece, Point, Role, Side};

pub const MAGIC: &[u8] = b"CCBridge Record\0";
const VERSION_AT: usize = 19;

/// The header's texts: tag, offset in versions 1 and 2, and size.
const TEXTS: [(&str, [usize; 2], usize); 11] = [
    ("Title", [52, 180], 128),
    ("Event", [564, 692], 64),
    ("Round", [628, 756], 64),
    ("Date", [756, 884], 64),
    ("Site", [820, 948], 64),
    ("Red", [948, 1076], 64),
    ("RedTeam", [1012, 1140], 64),
    ("Black", [1172, 1300], 64),
    ("BlackTeam", [1236, 1364], 64),
    ("Annotator", [1396, 1652], 64),
    ("Author", [1524, 1780], 64),
];
const RESULT_AT: [usize; 2] = [1820, 2076];
const TURN_AT: [usize; 2] = [1856, 2112];
const BOARD_AT: [usize; 2] = [1864, 2120];
const TREE_AT: [usize; 2] = [1958, 2214];

const ENDS_LINE: u8 = 1;
const HAS_ALTERNATIVE: u8 = 2;
const HAS_COMMENT: u8 = 4;

pub fn is_record(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn read(bytes: &[u8]) -> Draft {
    let mut draft = Draft::default();
    let is_old = bytes.get(VERSION_AT) == Some(&1);
    let version = usize::from(!is_old);
    for (name, at, size) in TEXTS {
        let field = bytes.get(at[version]..at[version] + size);
        draft.add_tag(name, text(field.unwrap_or_default()).trim());
    }
    let at = TREE_AT[version];
    let Some(header) = bytes.get(..at).filter(|_| is_record(bytes)) else {
        draft.fail(Place::Byte(bytes.len().min(at)), "", Cause::Damaged);
        return draft;
    };
    draft.result = score(header[RESULT_AT[version]].into());
    let mut cursor = Cursor { bytes, at };
    let nodes = read_nodes(|| node(&mut cursor, is_old));
    add_nodes(&mut draft, &nodes, cursor.at, text);
    let turn = Side::BOTH[usize::from(header[TURN_AT[version]] == 2)];
    let placed = match pieces(&header[BOARD_AT[version]..]) {
        Some(pieces) => draft.set_up(&pieces, turn).map_err(Cause::Position),
        None => Err(Cause::Damaged),
    };
    if let Err(cause) = placed {
        draft.fail(Place::Byte(BOARD_AT[version]), "", cause);
    }
    draft
}

fn node<'a>(cursor: &mut Cursor<'a>, is_old: bool) -> Option<Node<'a>> {
    let [flags, _, from, to] = cursor.array()?;
    let point = |byte: u8| match is_old {
        true => point_in_halves(byte),
        false => Point::new(byte.into()),
    };
    Some(Node {
        mv: (point(from).zip(point(to))).map(|(from, to)| Move { from, to }),
        continues: flags & ENDS_LINE == 0,
        has_alternative: flags & HAS_ALTERNATIVE != 0,
        comment: match flags & HAS_COMMENT {
            0 => &[],
            _ => cursor.counted()?,
        },
    })
}

fn pieces(board: &[u8]) -> Option<Vec<(Point, Piece)>> {
    use Role::{Advisor, Cannon, Elephant, Horse, King, Pawn, Rook};
    const ROLES: [Role; 7] = [Rook, Horse, Elephant, Advisor, King, Cannon, Pawn];
    let piece = |(point, &code): (Point, &u8)| {
        let side = *Side::BOTH.get(usize::from(code >> 4).checked_sub(1)?)?;
        let role = *ROLES.get(usize::from(code & 15).checked_sub(1)?)?;
        Some((point, Piece { side, role }))
    };
    let taken = Point::all().zip(board).filter(|&(_, &code)| code != 0);
    taken.map(piece).collect()
}

/// What follows the first zero may be left over from an earlier text.
fn text(bytes: &[u8]) -> String {
    let (text, _) = UTF_16LE.decode_without_bom_handling(bytes);
    text.split('\0').next().unwrap_or_default().to_owned()
}
