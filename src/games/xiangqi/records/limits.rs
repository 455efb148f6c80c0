//! The most that an import may hold.

pub use crate::games::xiangqi::tree::MAX_MOVES;

/// The largest file that is read, and the most that a packed library may unpack to.
pub const MAX_BYTES: usize = 64 << 20;
/// The most of a file that one game may take.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The most games in one file.
pub const MAX_GAMES: usize = 50_000;
/// How deep parentheses may nest: as deep as any tree needs.
pub const MAX_NESTING: usize = MAX_MOVES;
