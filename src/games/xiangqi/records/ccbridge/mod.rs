//! The files of CCBridge (象棋桥): a record, a library of records, and the older packed library.

mod library;
mod packed;
mod record;

pub use library::{Library, is_library};
pub use record::{is_record, read as read_record};

use super::{Score, draft::point_from_top};
use crate::games::xiangqi::Point;

fn score(code: usize) -> Option<Score> {
    match code {
        1 => Some(Score::RedWins),
        2 => Some(Score::BlackWins),
        3 => Some(Score::Draw),
        _ => None,
    }
}

/// The older formats hold a point's file in the high half of a byte, and its row in the low half.
fn point_in_halves(byte: u8) -> Option<Point> {
    point_from_top(byte >> 4, byte & 15)
}
