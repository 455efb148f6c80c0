//! The shipped puzzles that a player has been given: the rating that follows from them, and the next one.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Deserialize;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::ratings::shown;
use crate::games::xiangqi::puzzle::{SHIPPED, Shipped};
use crate::games::{GameResult, Millis, Rating};
use crate::sessions::PlayerId;
use crate::store::{Database, Header, Result, Sql, now};

const MOST_READ: usize = 10_000;
const FIRST_RATING: f64 = 800.0;
/// A puzzle's rating is only an estimate.
const PUZZLE_DEVIATION: f64 = 150.0;
/// The next puzzle is one of this many that are nearest to the player's rating.
const NEAREST: usize = 30;
/// A missed puzzle comes back after this many others.
const BACK_AFTER: usize = 5;
/// There are at least this many new puzzles between two that come back.
const NEW_BETWEEN: usize = 2;

#[derive(Deserialize)]
pub struct GivenPuzzle {
    pub puzzle: String,
    rating: f64,
    pub at: Millis,
    /// That of the first try. A puzzle that was passed over has none.
    pub result: Option<GameResult>,
    /// Absent once the game has expired.
    pub play_key: Option<String>,
}

/// Oldest first.
#[derive(Default)]
pub struct PuzzleHistory(Vec<GivenPuzzle>);

/// To be committed with the puzzle's game.
pub fn give(player: &PlayerId, game: &Header, puzzle: &Shipped) -> Sql {
    sql!(
        "INSERT INTO given_puzzles (player, game, puzzle, rating, at) SELECT $1, id, $3, $4, $5 FROM games WHERE play_key = $2",
        player,
        game.play_key,
        puzzle.id,
        puzzle.rating,
        now(),
    )
}

impl PuzzleHistory {
    pub async fn of(db: &dyn Database, player: &PlayerId) -> Result<PuzzleHistory> {
        let query = sql!(
            "SELECT puzzle, given.rating, given.at, result, play_key FROM given_puzzles AS given
             LEFT JOIN results ON results.player = $1 AND results.game = given.game
             LEFT JOIN games ON id = given.game
             WHERE given.player = $1 ORDER BY given.game DESC LIMIT $2",
            player,
            MOST_READ,
        );
        let mut given = query.all(db).await?;
        given.reverse();
        Ok(PuzzleHistory(given))
    }

    /// The first result for each puzzle.
    fn rated(&self) -> impl Iterator<Item = (f64, GameResult)> {
        let mut tried = HashSet::new();
        self.0.iter().filter_map(move |it| {
            it.result
                .filter(|_| tried.insert(&it.puzzle))
                .map(|result| (it.rating, result))
        })
    }

    /// How many were solved at the first try, and how many were tried.
    pub fn score(&self) -> (usize, usize) {
        (
            self.rated().filter(|it| it.1 == GameResult::Win).count(),
            self.rated().count(),
        )
    }

    /// By Glicko-2, as if each puzzle were an opponent.
    pub fn rating(&self) -> Rating {
        let first = Glicko2Rating {
            rating: FIRST_RATING,
            ..Glicko2Rating::new()
        };
        shown(self.rated().fold(first, |player, (rating, result)| {
            let puzzle = Glicko2Rating {
                rating,
                deviation: PUZZLE_DEVIATION,
                ..first
            };
            let outcome = if result == GameResult::Win {
                Outcomes::WIN
            } else {
                Outcomes::LOSS
            };
            glicko2(&player, &puzzle, &outcome, &Glicko2Config::new()).0
        }))
    }

    pub fn last_of(&self, puzzle: &Shipped) -> Option<&GivenPuzzle> {
        self.0.iter().rfind(|it| it.puzzle == puzzle.id)
    }

    pub fn next(&self, rng: &mut dyn Rng) -> Option<&'static Shipped> {
        self.coming_back().or_else(|| {
            let seen: HashSet<&str> = self.0.iter().map(|it| it.puzzle.as_str()).collect();
            let mut open = Vec::from_iter(SHIPPED.iter().filter(|it| !seen.contains(it.id)));
            if open.is_empty() {
                open.extend(SHIPPED.iter());
            }
            let rating = self.rating().points;
            // Many have one rating.
            open.shuffle(rng);
            open.sort_by_key(|it| it.rating.abs_diff(rating));
            open[..NEAREST.min(open.len())].choose(rng).copied()
        })
    }

    /// The missed puzzle that has waited longest, if one is due.
    fn coming_back(&self) -> Option<&'static Shipped> {
        let (mut seen, mut missed, mut new_in_a_row) = (HashSet::new(), Vec::new(), 0);
        for (index, given) in self.0.iter().enumerate() {
            new_in_a_row = if seen.insert(&given.puzzle) {
                new_in_a_row + 1
            } else {
                0
            };
            let earlier = missed
                .extract_if(.., |&mut (_, id)| id == &given.puzzle)
                .count();
            if given
                .result
                .map_or(earlier > 0, |it| it == GameResult::Loss)
            {
                missed.push((index, &given.puzzle));
            }
        }
        let has_seen_all = seen.len() >= SHIPPED.len();
        missed.retain(|(index, _)| {
            index + BACK_AFTER < self.0.len() && (new_in_a_row >= NEW_BETWEEN || has_seen_all)
        });
        missed
            .iter()
            .find_map(|(_, id)| SHIPPED.iter().find(|it| it.id == *id))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;

    /// Of a player whose result depends on the puzzle's number and on the puzzle.
    fn history(
        puzzles: usize,
        result: impl Fn(usize, &Shipped) -> Option<GameResult>,
    ) -> PuzzleHistory {
        let (mut history, mut rng) = (PuzzleHistory::default(), StdRng::seed_from_u64(0));
        for number in 0..puzzles {
            let next = history.next(&mut rng).unwrap();
            history.0.push(GivenPuzzle {
                puzzle: next.id.into(),
                rating: next.rating as f64,
                at: 0,
                result: result(number, next),
                play_key: None,
            });
        }
        history
    }

    fn places_of_first(history: &PuzzleHistory) -> Vec<usize> {
        (0..history.0.len())
            .filter(|&at| history.0[at].puzzle == history.0[0].puzzle)
            .collect()
    }

    #[test]
    fn the_rating_and_the_puzzles_settle_at_the_players_strength() {
        for strength in [900, 1700] {
            let history = history(60, |_, it| {
                Some(if it.rating < strength {
                    GameResult::Win
                } else {
                    GameResult::Loss
                })
            });
            assert!(
                history.rating().points.abs_diff(strength) < 100,
                "{}",
                history.rating()
            );
            assert!(
                history
                    .rated()
                    .skip(30)
                    .all(|it| (it.0 - strength as f64).abs() < 200.0)
            );
        }
    }

    #[test]
    fn only_a_missed_puzzle_comes_back_and_until_it_is_solved() {
        let passed_over = history(100, |_, _| None);
        assert_eq!(
            HashSet::<&String>::from_iter(passed_over.0.iter().map(|it| &it.puzzle)).len(),
            100
        );
        let missed_twice = history(30, |number, _| {
            Some(if matches!(number, 0 | 6) {
                GameResult::Loss
            } else {
                GameResult::Win
            })
        });
        assert_eq!(places_of_first(&missed_twice), [0, 6, 12]);
        assert_eq!(missed_twice.score(), (27, 28));
    }

    #[test]
    fn whoever_misses_everything_still_gets_new_puzzles() {
        assert!(history(60, |_, _| Some(GameResult::Loss)).score().1 >= 40);
    }
}
