//! How a contest learns that one of its games has changed, whichever server stored that, and even
//! if that server died. A report is a note of the contest's, committed with the change.

use serde::Deserialize;

use super::any_session::AnySession;
use super::registry::Sessions;
use super::session::Session;
use crate::games::{Game, Millis};
use crate::store::{GameId, Result, Sql};

/// No other note has this expiry, so its index finds the reports.
const NEVER: Millis = Millis::MAX;

#[derive(Deserialize)]
pub struct Report {
    name: String,
    /// That of the game that has changed, which may be the contest itself.
    pub play_key: String,
}

impl<G: Game> Session<G> {
    pub(super) fn report(&self, version: u64) -> Sql {
        let own_key = &self.header.play_key;
        sql!(
            "INSERT INTO notes (game, name, body, expires_at) SELECT id, $2, $3, $4 FROM games WHERE play_key = $1",
            self.state.lock().game.contest().unwrap_or(own_key),
            format!("report:{}:{version}", self.id),
            own_key,
            NEVER,
        )
    }
}

impl<S: ?Sized + AnySession> Sessions<S> {
    /// By their play keys.
    pub async fn contests_with_reports(&self) -> Result<Vec<(String,)>> {
        let sql =
            "SELECT play_key FROM games WHERE id IN (SELECT game FROM notes WHERE expires_at = $1)";
        sql!(sql, NEVER).all(&*self.shared.store).await
    }

    pub async fn reports(&self, contest: GameId) -> Result<Vec<Report>> {
        let sql = "SELECT name, body FROM notes WHERE game = $1 AND expires_at = $2";
        sql!(sql, contest, NEVER).all(&*self.shared.store).await
    }

    /// Only once they have been acted on.
    pub async fn delete_reports(&self, contest: GameId, mut reports: Vec<Report>) -> Result<()> {
        if reports.is_empty() {
            return Ok(());
        }
        // Two servers then lock the rows in the same order.
        reports.sort_by(|a, b| a.name.cmp(&b.name));
        let sql = "DELETE FROM notes WHERE game = $1 AND name = $2";
        let statements = reports.iter().map(|it| sql!(sql, contest, it.name));
        self.shared.store.transact(statements.collect()).await
    }
}
