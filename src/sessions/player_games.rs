//! The statements that keep the players' lists, results and best times level with a game.

use super::player::{Player, PlayerId};
use super::seating::Seated;
use super::state::GameState;
use crate::games::{Game, GameResult, Millis, Now, Outcome, Progress, Seats};
use crate::store::{GameId, Sql};

/// One game's rows.
pub(super) struct Rows<'a, G: Game> {
    pub game: GameId,
    pub play_key: &'a str,
    pub state: &'a GameState<G>,
    pub now: Now,
}

impl<G: Game> Rows<'_, G> {
    pub fn visit(&self, player: &Player) -> Sql {
        visit(self.play_key, self.state, player, self.now)
    }

    pub fn seat(&self, seated: &Seated) -> Sql {
        sql!(
            "UPDATE player_games SET seats = $3, seen = $4, lender = $5
             WHERE game = $2 AND player = coalesce((SELECT account FROM aliases WHERE id = $1), $1)",
            seated.player,
            self.game,
            seated.seats.bits(),
            self.now.uptime,
seated.loan.as_ref().map_or("", |it| it.from.as_str()),
        )
    }

    pub fn unseat(&self, seats: Seats) -> Sql {
        sql!(
            "DELETE FROM player_games WHERE game = $1 AND seats = $2",
            self.game,
            seats.bits()
        )
    }

    pub fn swap_seats(&self) -> Sql {
        sql!(
            "UPDATE player_games SET seats = 3 - seats WHERE game = $1 AND seats IN (1, 2)",
            self.game
        )
    }

    /// Whether the game would wait for other players than it does. One who has both seats always
    /// has the move, and then a move writes nothing but its change.
    pub fn changes_turn(&self, turn: Seats) -> bool {
        let before = self.state.game.progress().turn();
        let mut seated = self.state.metadata.seating.iter();
        seated.any(|it| it.seats.overlaps(before) != it.seats.overlaps(turn))
    }

    /// Without seats, the result counts for `finisher` alone. A game counts once, even if a loss is undone.
    pub fn progress(&self, progress: Progress, finisher: Option<&PlayerId>) -> Vec<Sql> {
        let result = |seats| Self::result(progress, seats);
        let mut statements = vec![sql!(
            "UPDATE player_games SET
                 your_turn = CASE WHEN (seats & $2) > 0 THEN 1 ELSE 0 END,
                 result = CASE seats WHEN 0 THEN $3 WHEN 1 THEN $4 WHEN 2 THEN $5 ELSE '' END,
                 at = CASE WHEN at < $6 THEN $6 ELSE at END
             WHERE game = $1",
            self.game,
            progress.turn().bits(),
            result(Seats::NONE),
            result(Seats::only(0)),
            result(Seats::only(1)),
            self.now.wall,
        )];
        if let Some(
            outcome @ Outcome {
                category: Some(category),
                ..
            },
        ) = progress.outcome()
        {
            statements.push(sql!(
                "INSERT INTO results (player, game, category, result, at, millis, no_flags)
                 SELECT player, game, $2, result, at, nullif($3, -1), $4 FROM player_games
                 WHERE game = $1 AND result <> '' AND (seats > 0 OR player = $5)
                 ON CONFLICT DO NOTHING",
                self.game,
                category,
                outcome.time.unwrap_or(-1),
                outcome.no_flags,
                finisher.map_or("", PlayerId::as_str),
            ));
        }
        statements.extend(match progress {
            _ if !self.state.game.is_from_lobby() => None,
            Progress::Waiting => None,
            Progress::Playing(_) => Some(sql!(
                "UPDATE lobby SET seats = 0 WHERE game = $1",
                self.game
            )),
            Progress::Ended(_) => Some(sql!("DELETE FROM lobby WHERE game = $1", self.game)),
        });
        statements
    }

    fn result(progress: Progress, seats: Seats) -> &'static str {
        let result = progress.outcome().and_then(|outcome| outcome.result);
        let own = match (seats.holds(0), seats.holds(1)) {
            (true, false) => result,
            (false, true) => result.map(GameResult::for_opponent),
            _ => result.filter(|_| !G::SEATED),
        };
        own.map_or("", GameResult::name)
    }
}

/// Puts the game in the player's list, or first in it. A closed account has no list.
pub(super) fn visit<G: Game>(
    play_key: &str,
    state: &GameState<G>,
    player: &Player,
    now: Now,
) -> Sql {
    let game = &state.game;
    let seats = state.seats(Some(player).filter(|_| G::SEATED));
    let progress = game.progress();
    sql!(
        "INSERT INTO player_games
             (player, game, kind, at, seen, seats, your_turn, result, is_public, lender, is_filled)
         SELECT coalesce((SELECT account FROM aliases WHERE id = $1), $1),
                id, kind, $3, $4, $5, $6, $7, $8, $9, 1
         FROM games WHERE play_key = $2 AND NOT EXISTS (
             SELECT 1 FROM aliases JOIN accounts ON accounts.id = account WHERE aliases.id = $1 AND password = ''
         )
         ON CONFLICT (game, player) DO UPDATE SET at = $3",
        player.id,
        play_key,
        now.wall,
        now.uptime,
        seats.bits(),
        seats.overlaps(progress.turn()),
        Rows::<G>::result(progress, seats),
        game.is_rated() || game.is_from_lobby(),
        state.metadata.seating.lender(player).as_ref().map_or("", PlayerId::as_str),
    )
}

pub(super) fn best_time(player: &PlayerId, level: &str, millis: Millis) -> Sql {
    sql!(
        "INSERT INTO best_times (browser, level, millis) VALUES ($1, $2, $3)
         ON CONFLICT (browser, level) DO UPDATE SET millis = $3 WHERE $3 < best_times.millis",
        player,
        level,
        millis,
    )
}

pub(super) fn mark_filled(player: &PlayerId, game: GameId) -> Sql {
    sql!(
        "UPDATE player_games SET is_filled = 1 WHERE player = $1 AND game = $2",
        player,
        game
    )
}
