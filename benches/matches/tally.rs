//! The score of a match, for the first player.

use std::fmt;

use qipan::games::xiangqi::{Ruling, Side};

use crate::player::Entrant;

#[derive(Default)]
pub struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    /// An outside engine may not know the chase rule, so these games say nothing of strength.
    chase_forfeits: u32,
}

impl Tally {
    pub fn add(&mut self, side: Side, ruling: &Ruling, opponent: &Entrant) {
        let by_chase = matches!(ruling, Ruling::Perpetual(offence) if offence.chased.is_some());
        match ruling.winner() {
            None => self.draws += 1,
            Some(winner) if winner != side => self.losses += 1,
            Some(_) if by_chase && matches!(opponent, Entrant::Program(_)) => {
                self.chase_forfeits += 1
            }
            Some(_) => self.wins += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Tally {
            wins,
            draws,
            losses,
            chase_forfeits,
        } = *self;
        let games = f64::from((wins + draws + losses).max(1));
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / games;
        let variance = (f64::from(wins) + f64::from(draws) / 4.0) / games - score * score;
        write!(
            f,
            "{wins} wins, {draws} draws, {losses} losses: {:.1}% ± {:.1} (one standard error); \
             left out: {chase_forfeits} that the opponent forfeited by chasing",
            100.0 * score,
            100.0 * (variance / games).sqrt()
        )
    }
}
