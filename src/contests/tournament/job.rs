//! Pairing a round, which can be too slow for a web worker.

use rand::Rng;
use rand::seq::SliceRandom;

use super::action::Action;
use super::event::{Attendance, Entrant, Pairing, Pairings, System};
use super::standings::Standing;
use super::state::Tournament;
use super::{round_robin, swiss};
use crate::games::SolverJob;
use crate::sessions::Keys;

pub struct PairingJob {
    round: usize,
    version: u64,
    system: System,
    entrants: Vec<Entrant>,
    records: Vec<Standing>,
}

impl PairingJob {
    pub(super) fn of(tournament: &Tournament) -> PairingJob {
        PairingJob {
            round: tournament.rounds.len(),
            version: tournament.version,
            system: tournament.setup.system,
            entrants: tournament.entrants.clone(),
            records: tournament.records(),
        }
    }

    fn pair(&self, rng: &mut dyn Rng) -> Option<Pairings> {
        let is_present = |entrant: usize| self.entrants[entrant].attendance == Attendance::Present;
        let mut field = Vec::from_iter(self.records.iter());
        let pairs = match self.system {
            System::Swiss { .. } => {
                field.retain(|it| is_present(it.entrant));
                field.shuffle(rng);
                swiss::pair(&field)?
            }
            System::RoundRobin => {
                field.retain(|it| is_present(it.entrant) || it.first_round().is_some());
                field.sort_by_cached_key(|it| it.first_round().unwrap_or(self.round));
                round_robin::pair(&field, is_present)?
            }
        };
        let is_unpaired =
            |entrant: &usize| is_present(*entrant) && !pairs.as_flattened().contains(entrant);
        let board = |&entrants: &[usize; 2]| Pairing {
            entrants,
            keys: entrants
                .iter()
                .all(|&it| self.entrants[it].player.is_some())
                .then(Keys::random),
        };
        Some(Pairings {
            boards: pairs.iter().map(board).collect(),
            byes: (0..self.entrants.len()).filter(is_unpaired).collect(),
        })
    }
}

impl SolverJob<Action> for PairingJob {
    fn run(self, rng: &mut dyn Rng) -> Action {
        Action::Paired {
            round: self.round,
            version: self.version,
            pairings: self.pair(rng),
        }
    }
}
