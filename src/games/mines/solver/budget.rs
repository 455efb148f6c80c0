//! The limit on the work of solving, and the ways in which solving fails.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum SolveError {
    /// Counting would take more than the work budget.
    TooLarge,
    /// No layout fits the numbers and the total of mines.
    Impossible,
}

/// The steps that a piece of work may still take. A step is about one addition of counts.
pub struct Budget(pub usize);

impl Budget {
    /// For the count of a position.
    pub const COUNT: usize = 60_000_000;

    pub fn spend(&mut self, steps: usize) -> Result<(), SolveError> {
        let left = self.0.checked_sub(steps);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(SolveError::TooLarge)
    }
}
