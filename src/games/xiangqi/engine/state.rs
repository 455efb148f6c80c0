//! What a search keeps as it goes, and its bookkeeping at each position.

use arrayvec::ArrayVec;

use super::{
    super::{History, Move, Position},
    corrections::Corrections,
    evaluation::evaluate,
    levels::Manner,
    line::Line,
    ordering::Merits,
    score::{self, FORFEIT, MAX_PLY},
    table::{Bound, Entry, Table},
};

/// The clock is asked once in this many nodes, or about every half millisecond.
pub const NODES_PER_POLL: u64 = 1024;

/// What is known at one ply of the line being tried.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// `None` in check.
    pub evaluation: Option<i32>,
    pub killer: Option<Move>,
    /// A move to leave out, to learn whether it is the only good one.
    pub excluded: Option<Move>,
}

/// A position that is being searched.
pub struct Node<'a> {
    pub position: &'a Position,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// Whether it may be on the best line, so that its exact score matters.
    pub principal: bool,
    pub in_check: bool,
    pub evaluation: i32,
    /// Whether the mover stands better than at its last move.
    pub improving: bool,
    pub entry: Option<Entry>,
}

/// What one thread has learnt, beside the table.
pub struct Experience {
    merits: Merits,
    corrections: Corrections,
}

impl Experience {
    pub fn new() -> Experience {
        Experience {
            merits: Merits::new(),
            corrections: Corrections::new(),
        }
    }

    pub fn clear(&mut self) {
        self.merits.clear();
        self.corrections.clear();
    }
}

pub struct Search<'a> {
    pub table: &'a Table,
    pub merits: &'a mut Merits,
    pub corrections: &'a mut Corrections,
    pub line: Line,
    pub nodes: u64,
    /// Once set, every score that comes back is meaningless.
    pub stopped: bool,
    pub manner: &'a Manner,
    time_up: &'a dyn Fn(f32) -> bool,
    pub frames: [Frame; MAX_PLY + 2],
    /// The best moves found from each ply of the line, last move first.
    best_lines: [ArrayVec<Move, MAX_PLY>; MAX_PLY + 2],
}

impl<'a> Search<'a> {
    pub fn new(
        table: &'a Table,
        Experience {
            merits,
            corrections,
        }: &'a mut Experience,
        history: &History,
        manner: &'a Manner,
        time_up: &'a dyn Fn(f32) -> bool,
    ) -> Search<'a> {
        Search {
            table,
            merits,
            corrections,
            line: Line::new(history, manner.uses_network),
            nodes: 0,
            stopped: false,
            manner,
            time_up,
            frames: [Frame::default(); MAX_PLY + 2],
            best_lines: std::array::from_fn(|_| ArrayVec::new()),
        }
    }

    /// Counts a node, and gives its score if the search may not go on from it.
    #[inline]
    pub fn enter(&mut self, position: &Position) -> Option<i32> {
        self.nodes += 1;
        self.best_lines[self.line.ply()].clear();
        if self.nodes >= self.manner.limits.nodes
            || self.nodes.is_multiple_of(NODES_PER_POLL) && (self.time_up)(1.0)
        {
            self.stopped = true;
        }
        if self.stopped {
            return Some(0);
        }
        self.line.ruling(position).or_else(|| {
            (self.line.ply() >= MAX_PLY).then(|| evaluate(position, self.line.accumulator()))
        })
    }

    /// Makes the move just searched, and the best answers to it, the best line from here.
    pub fn take_as_best(&mut self, mv: Move) {
        let ply = self.line.ply();
        self.best_lines[ply] = self.best_lines[ply + 1].clone();
        self.best_lines[ply].push(mv);
    }

    pub fn best_line(&self) -> Vec<Move> {
        let moves = self.best_lines[self.line.ply()].iter();
        moves.rev().copied().collect()
    }

    #[inline]
    pub fn evaluation(&self, position: &Position, entry: Option<Entry>, in_check: bool) -> i32 {
        match entry {
            _ if in_check => 0,
            Some(entry) => entry.evaluation.into(),
            None => evaluate(position, self.line.accumulator()),
        }
    }

    /// A lead counts for less as the no-capture limit nears, which urges the leader on.
    #[inline]
    pub fn faded(&self, evaluation: i32) -> i32 {
        evaluation * (256 - self.line.quiet_plies() as i32) / 256
    }

    /// The faded evaluation, unless the table knows better.
    #[inline]
    pub fn estimate(&self, evaluation: i32, entry: Option<Entry>) -> i32 {
        let faded = self.faded(evaluation);
        let better = entry.filter(|it| it.settles(faded) && !score::is_decisive(it.score.into()));
        better.map_or(faded, |it| it.score.into())
    }

    #[inline]
    pub fn recall(&self, position: &Position) -> Option<Entry> {
        let mut entry = self.table.get(position.key())?;
        entry.score = score::seen_after(entry.score.into(), -(self.line.ply() as i32)) as i16;
        Some(entry)
    }

    #[inline]
    pub fn remember(
        &mut self,
        position: &Position,
        best: Option<Move>,
        score: i32,
        bound: Bound,
        depth: i32,
        evaluation: i32,
    ) {
        if self.stopped {
            return;
        }
        let entry = Entry {
            best,
            score: score::seen_after(score, self.line.ply() as i32) as i16,
            evaluation: evaluation as i16,
            depth: depth as u8,
            bound: if score.abs() == FORFEIT {
                Bound::Unknown
            } else {
                bound
            },
        };
        self.table.put(position.key(), entry);
    }
}
