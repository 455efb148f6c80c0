//! What the engine made of each position of a game, and which moves that shows to be mistakes.

use serde::{Deserialize, Serialize};

use super::engine::{Eval, MATE, PAWN, Variation};
use super::tree::Mark;
use super::{History, Move, Side, Tree};

/// The longest record that can be reviewed.
pub const MOST_REVIEWED_PLIES: usize = 2_000;
/// The later moves of a short search are too unsure to learn from.
const LINE_PLIES: usize = 8;
/// A lead of this many pawns multiplies the odds of winning by e.
const PAWNS_PER_LOGIT: f64 = 3.0;
/// A move that gives away no more of the outlook than this is about as good as the best.
const TOLERANCE: u8 = 4;
/// Giving away this much of the outlook halves a move's accuracy.
const ACCURACY_HALVES: f64 = 16.0;

/// The first reviews that were stored have only `outlook` and `best`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assessment {
    /// Red's expected score, from 0 to 100. It is stored so because an engine's own scale may change.
    pub outlook: u8,
    pub best: Option<Move>,
    /// For Red.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eval: Option<Eval>,
    /// The moves that the engine expects after the best one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follow_up: Vec<Move>,
    /// If a mistake led here: the moves that would have been about as good as the best.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub instead: Vec<Move>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Fault {
    pub fn mark(self) -> Mark {
        match self {
            Fault::Inaccuracy => Mark::DUBIOUS,
            Fault::Mistake => Mark::MISTAKE,
            Fault::Blunder => Mark::BLUNDER,
        }
    }
}

/// The expected score, from 0 to 100, of the side that has this score from the engine.
pub fn outlook(score: i32) -> u8 {
    let pawns = f64::from(score) / f64::from(PAWN);
    (100.0 / (1.0 + (-pawns / PAWNS_PER_LOGIT).exp())).round() as u8
}

impl Assessment {
    /// With no line, the side to move has no move and has lost.
    pub(super) fn new(turn: Side, line: Option<Variation>) -> Assessment {
        let score = line.as_ref().map_or(-MATE, |line| line.score);
        let lead = if turn == Side::Red { score } else { -score };
        let mut moves = line.iter().flat_map(|line| &line.moves).copied();
        Assessment {
            outlook: outlook(lead),
            best: moves.next(),
            eval: line.is_some().then(|| Eval::of(lead)),
            follow_up: moves.take(LINE_PLIES - 1).collect(),
            instead: Vec::new(),
        }
    }

    fn line(&self) -> impl Iterator<Item = Move> {
        self.best.iter().chain(&self.follow_up).copied()
    }

    fn outlook_of(&self, side: Side) -> u8 {
        match side {
            Side::Red => self.outlook,
            Side::Black => 100_u8.saturating_sub(self.outlook),
        }
    }
}

/// A move of the game, with what the engine made of the positions before and after it.
#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub mover: Side,
    pub played: Move,
    pub before: &'a Assessment,
    pub after: &'a Assessment,
}

impl Judged<'_> {
    /// How much of the mover's outlook it gave away.
    fn loss(&self) -> u8 {
        let [before, after] = [self.before, self.after].map(|it| it.outlook_of(self.mover));
        match self.before.best {
            Some(best) if best != self.played => before.saturating_sub(after),
            _ => 0,
        }
    }

    pub fn fault(&self) -> Option<Fault> {
        match self.loss() {
            0..8 => None,
            8..14 => Some(Fault::Inaccuracy),
            14..25 => Some(Fault::Mistake),
            _ => Some(Fault::Blunder),
        }
    }

    pub fn better_line(&self) -> Vec<Move> {
        self.before.line().collect()
    }

    /// The move itself, and the best play after it.
    pub fn punishing_line(&self) -> Vec<Move> {
        [self.played].into_iter().chain(self.after.line()).collect()
    }

    pub fn is_about_best(&self, mv: Move) -> bool {
        self.before.best == Some(mv) || (mv != self.played && self.after.instead.contains(&mv))
    }

    /// The score from the engine that a move in place of this mistake needs to be about the best.
    pub(super) fn least_good_score(&self) -> i32 {
        let least = f64::from(self.before.outlook_of(self.mover).saturating_sub(TOLERANCE));
        ((least / (100.0 - least)).ln() * PAWNS_PER_LOGIT * f64::from(PAWN)) as i32
    }
}

/// A game, and one assessment for each position from its start, as far as the review has come.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    pub(super) history: &'a History,
    pub assessments: &'a [Assessment],
}

impl<'a> Review<'a> {
    pub fn is_finished(self) -> bool {
        self.assessments.len() > self.history.moves().len()
    }

    /// The move made after `ply` others.
    pub fn judged(self, ply: usize) -> Option<Judged<'a>> {
        Some(Judged {
            mover: self.history.position_at(ply).turn(),
            played: *self.history.moves().get(ply)?,
            before: self.assessments.get(ply)?,
            after: self.assessments.get(ply + 1)?,
        })
    }

    /// Each with the number of plies before it.
    pub fn moves(self) -> impl Iterator<Item = (usize, Judged<'a>)> {
        (0..).map_while(move |ply| Some((ply, self.judged(ply)?)))
    }

    /// From 0 to 100, if the side has moved. The harmonic mean keeps many easy moves from hiding a
    /// blunder, and the plain mean keeps one blunder from hiding all else.
    pub fn accuracy(self, side: Side) -> Option<u8> {
        let own = self.moves().filter(|(_, it)| it.mover == side);
        let each =
            Vec::from_iter(own.map(|(_, it)| (-f64::from(it.loss()) / ACCURACY_HALVES).exp2()));
        let count = each.len() as f64;
        let mean = each.iter().sum::<f64>() / count;
        let harmonic = count / each.iter().map(|it| it.recip()).sum::<f64>();
        (!each.is_empty()).then(|| (50.0 * (mean + harmonic)).round() as u8)
    }

    /// Puts scores, marks and both lines of each mistake into the game's tree.
    pub fn annotate(self, tree: &mut Tree) {
        let nodes = Vec::from_iter(tree.line(Tree::START));
        for ((_, judged), &[parent, node]) in self.moves().zip(nodes.array_windows()) {
            set_eval(tree, node, judged.after.eval);
            let Some(fault) = judged.fault() else {
                continue;
            };
            // A record's own judgement stands.
            if !tree
                .annotation(node)
                .marks
                .iter()
                .any(|it| it.judges_move())
            {
                tree.annotate(node).toggle_mark(fault.mark());
            }
            add_variation(tree, parent, &judged.better_line(), judged.before.eval);
            // After the game's last move, a line would read as part of the game.
            let (from, skipped) = match tree.children(node) {
                [] => (parent, 0),
                _ => (node, 1),
            };
            if judged.after.best.is_some() {
                add_variation(
                    tree,
                    from,
                    &judged.punishing_line()[skipped..],
                    judged.after.eval,
                );
            }
        }
    }
}

fn add_variation(tree: &mut Tree, mut node: usize, moves: &[Move], mut eval: Option<Eval>) {
    for &mv in moves {
        if tree.is_full() {
            return;
        }
        node = tree.push(node, mv);
        set_eval(tree, node, eval.take());
    }
}

/// As other programs read it: `[%eval -0.35]` or `[%eval #3]`.
fn set_eval(tree: &mut Tree, node: usize, eval: Option<Eval>) {
    let command = match eval {
        Some(Eval::Centipawns(lead)) => format!("eval {:.2}", f64::from(lead) / f64::from(PAWN)),
        Some(Eval::Mate(moves)) => format!("eval #{moves}"),
        None => return,
    };
    let commands = &mut tree.annotate(node).commands;
    commands.retain(|other| !other.starts_with("eval "));
    commands.push(command);
}
