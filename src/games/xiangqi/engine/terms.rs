//! The things that the evaluation counts. Each is a run of entries in the table of weights.

/// A table of weights for one thing that can be seen on the board.
#[derive(Clone, Copy)]
pub struct Term {
    pub name: &'static str,
    pub start: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Term {
    /// The index of one entry. A row or column past the end counts as the last.
    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> usize {
        self.start + row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)
    }
}

/// The entries that one side earns, each by its index, with how many times.
pub struct Counts {
    /// No position comes near filling it.
    entries: [(u16, i16); 256],
    length: u8,
}

impl Counts {
    pub const NONE: Counts = Counts {
        entries: [(0, 0); 256],
        length: 0,
    };

    /// A count of 0 is overwritten by the next, which is cheaper than a branch.
    #[inline(always)]
    pub fn add(&mut self, index: usize, count: i32) {
        self.entries[usize::from(self.length)] = (index as u16, count as i16);
        self.length = self.length.wrapping_add(u8::from(count != 0));
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[(u16, i16)] {
        &self.entries[..usize::from(self.length)]
    }
}

/// Lays the terms end to end.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident[$rows:expr, $columns:expr];)*) => {
        terms!(@from 0; $($(#[$doc])* $name[$rows, $columns];)*);
        pub const TERMS: &[Term] = &[$($name),*];
    };
    (@from $start:expr; $(#[$doc:meta])* $name:ident[$rows:expr, $columns:expr]; $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Term =
            Term { name: stringify!($name), start: $start, rows: $rows, columns: $columns };
        terms!(@from $name.start + $rows * $columns; $($rest)*);
    };
    (@from $start:expr;) => {
        pub const WEIGHT_COUNT: usize = $start;
    };
}

// An attacker is a horse, rook, cannon or pawn, in that order. Guards are advisors and elephants.
terms! {
    /// By role.
    MATERIAL[1, 7];
    /// Having the move.
    TEMPO[1, 1];
    /// By role and rank, then by the distance from the edge.
    PLACEMENT[7 * 10, 5];
    /// By attacker and the ranks to the enemy general, then by the files to it.
    NEARNESS[4 * 8, 6];
    /// By attacker, then by the points it can go to where no cheaper piece would take it.
    MOBILITY[3, 16];
    /// By attacker, then by the points along its file that a rook or cannon sees.
    FILE_VIEW[2, 8];
    /// By the side's advisors, then by its elephants.
    GUARDS[3, 3];
    /// Each attacker, by the enemy's advisors and elephants.
    AGAINST_GUARDS[4, 9];
    /// Each attacker, by its own side's advisors, which make screens for a cannon.
    WITH_ADVISORS[4, 3];
    /// By attacker, then by how many the side has.
    NUMBERS[4, 6];
    /// A rook or a cannon on the enemy general's file or rank, by the pieces between.
    LINED_UP[4, 5];
    /// A cannon in line with the enemy general, by file or rank and by 0, 2 or more pieces
    /// between, then by the side's rooks and horses across the river.
    CANNON_SUPPORT[6, 4];
    /// The general, by its own pieces in front of it, then by the enemy's attackers over the river.
    SHELTER[3, 4];
    /// By the general's free steps, then by the enemy's attackers over the river.
    ESCAPES[3, 4];
    /// By the attackers that bear on the enemy palace, then by the enemy's guards.
    SIEGE[5, 5];
    /// By attacker, then by the points of the enemy palace that it bears on.
    PALACE_PRESSURE[4, 4];
    /// By the attacker that could give check from a safe point, then by the enemy's free steps.
    SAFE_CHECK[3, 3];
    /// By the side's attackers on one wing of the enemy's half, then by the enemy's pieces there.
    WING[4, 3];
    /// By the role that threatens and whether the victim is protected, then by the victim's role.
    THREAT[7 * 2, 7];
    /// A piece that nothing protects, by role.
    LOOSE[1, 7];
    /// A piece that one of its own kind protects, by role.
    LINKED[1, 7];
    /// A rook, horse or cannon that shields its general from a rook or cannon, by role.
    PINNED[1, 3];
}

/// The terms whose neighbouring entries mean much the same, each with the number of rows that
/// belong to one kind of piece.
pub const GRADUAL: &[(Term, usize)] = &[
    (PLACEMENT, 10),
    (NEARNESS, 8),
    (MOBILITY, 1),
    (FILE_VIEW, 1),
    (SHELTER, 3),
    (ESCAPES, 3),
    (SIEGE, 5),
    (WING, 4),
];
