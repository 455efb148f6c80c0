//! Moves as programs exchange them. Some number the ranks 0-9, and some 1-10.

use crate::games::xiangqi::{Move, Point, Position};

/// `first_rank` is the number of Red's back rank.
pub fn write(mv: Move, first_rank: u8) -> String {
    let name = |point: Point| {
        format!(
            "{}{}",
            char::from(b'a' + point.file()),
            point.rank() + first_rank
        )
    };
    name(mv.from) + &name(mv.to)
}

/// Only a legal move is read.
pub fn read(position: &Position, text: &str, first_rank: u8) -> Option<Move> {
    let text = text.to_ascii_lowercase().replace('-', "");
    let (from, to) = text.split_at_checked(text.rfind(|c: char| c.is_ascii_lowercase())?)?;
    let point = |name: &str| {
        let (file, rank) = name.split_at_checked(1)?;
        Point::at(
            file.as_bytes()[0].checked_sub(b'a')?,
            rank.parse::<u8>().ok()?.checked_sub(first_rank)?,
        )
    };
    Some(Move {
        from: point(from)?,
        to: point(to)?,
    })
    .filter(|&mv| position.judge(mv).is_ok())
}
