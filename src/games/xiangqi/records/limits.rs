//! The most that an import may hold.

/// The largest file that is read.
pub const MAX_BYTES: usize = 1 << 20;
/// How deep variations in parentheses may nest.
pub const MAX_NESTING: usize = 64;
/// The longest main line.
pub const MAX_PLIES: usize = 2000;
/// The most games in one file.
pub const MAX_GAMES: usize = 10_000;
