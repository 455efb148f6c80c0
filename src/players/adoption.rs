//! Gives an account all that a guest had.

use crate::sessions::PlayerId;
use crate::store::Sql;

/// `$1` is the guest, and `$2` the account. No log is touched: the alias makes its seats the account's.
const STATEMENTS: [&str; 14] = [
    "INSERT INTO aliases (id, account) SELECT $1, $2
     WHERE EXISTS (SELECT 1 FROM player_games WHERE player = $1)
        OR EXISTS (SELECT 1 FROM visits WHERE browser = $1)
     ON CONFLICT DO NOTHING",
    // Of two rows for one game, the account's stays, unless it has no seat.
    "DELETE FROM player_games WHERE player = $2 AND seats = 0
        AND game IN (SELECT game FROM player_games WHERE player = $1)",
    "DELETE FROM player_games WHERE player = $1
        AND EXISTS (SELECT 1 FROM player_games AS own WHERE own.player = $2 AND own.game = player_games.game)",
    "UPDATE player_games SET player = $2 WHERE player = $1",
    "DELETE FROM results WHERE player = $1
        AND EXISTS (SELECT 1 FROM results AS own WHERE own.player = $2 AND own.game = results.game)",
    "UPDATE results SET player = $2 WHERE player = $1",
    "UPDATE given_puzzles SET player = $2 WHERE player = $1",
    "INSERT INTO best_times (browser, level, millis) SELECT $2, level, millis FROM best_times WHERE browser = $1
     ON CONFLICT (browser, level) DO UPDATE SET millis = excluded.millis WHERE excluded.millis < best_times.millis",
    "DELETE FROM best_times WHERE browser = $1 AND browser <> $2",
    "DELETE FROM visits WHERE browser = $1 AND browser <> $2",
    "INSERT INTO blocks SELECT $2, blocked, name FROM blocks WHERE player = $1 ON CONFLICT DO NOTHING",
    "INSERT INTO blocks SELECT player, $2, name FROM blocks WHERE blocked = $1 ON CONFLICT DO NOTHING",
    "DELETE FROM blocks WHERE player = $1 OR blocked = $1 OR (player = $2 AND blocked = $2)",
    "UPDATE lobby SET owner = $2 WHERE owner = $1",
];

pub fn adopt(guest: &PlayerId, account: &PlayerId) -> impl Iterator<Item = Sql> {
    STATEMENTS
        .into_iter()
        .map(move |text| sql!(text, guest, account))
}
