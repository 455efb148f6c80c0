//! The statements on accounts, and on the browsers that are signed in to them.

use serde::Deserialize;

use super::name::AccountName;
use crate::sessions::{Browser, PlayerId, new_secret};
use crate::store::{Database, Result, Sql, now};

/// A further sign-in ends the oldest.
const MOST_LOGINS: usize = 100;

#[derive(Deserialize)]
pub struct Credentials {
    pub id: PlayerId,
    pub password_hash: String,
    pub preferences: String,
}

pub async fn find(db: &dyn Database, name: &AccountName) -> Result<Option<Credentials>> {
    let sql =
        "SELECT id, password, preferences FROM accounts WHERE name_key = $1 AND password <> ''";
    sql!(sql, name.key).one(db).await
}

/// Conflicts if the name is taken.
pub fn create(account: &Credentials, name: &AccountName) -> Vec<Sql> {
    let insert = sql!(
        "INSERT INTO accounts (id, name, name_key, password, preferences, created_at, changed_at)
         VALUES ($1, $2, $3, $4, $5, $6, $6) ON CONFLICT DO NOTHING",
        account.id,
        name.shown,
        name.key,
        account.password_hash,
        account.preferences,
        now(),
    );
    let alias = sql!(
        "INSERT INTO aliases (id, account) VALUES ($1, $1)",
        account.id
    );
    vec![insert.or_conflict(), alias]
}

/// Conflicts if the password has changed since it was checked.
pub fn confirm(account: &Credentials) -> Sql {
    let sql = "UPDATE accounts SET changed_at = $3 WHERE id = $1 AND password = $2";
    sql!(sql, account.id, account.password_hash, now()).or_conflict()
}

pub fn sign_in(browser: &Browser, account: &PlayerId) -> Vec<Sql> {
    vec![
        sql!(
            "DELETE FROM logins WHERE account = $1 AND browser NOT IN (
                 SELECT browser FROM logins WHERE account = $1 ORDER BY at DESC LIMIT $2)",
            account,
            MOST_LOGINS - 1,
        ),
        sql!(
            "INSERT INTO logins VALUES ($1, $2, $3)",
            browser,
            account,
            now()
        ),
    ]
}

pub fn sign_out(browser: &Browser, account: &PlayerId) -> Vec<Sql> {
    vec![
        sql!(
            "UPDATE accounts SET changed_at = $2 WHERE id = $1",
            account,
            now()
        ),
        sql!("DELETE FROM logins WHERE browser = $1", browser),
    ]
}

pub fn set_preferences(account: &PlayerId, preferences: &str) -> Sql {
    sql!(
        "UPDATE accounts SET preferences = $2 WHERE id = $1 AND password <> ''",
        account,
        preferences
    )
}

/// Signs every browser out, and revokes every seat link.
pub fn set_password(account: &PlayerId, hash: &str) -> Vec<Sql> {
    vec![
        sql!(
            "UPDATE accounts SET password = $2, changed_at = $3 WHERE id = $1",
            account,
            hash,
            now()
        ),
        sql!("DELETE FROM logins WHERE account = $1", account),
        sql!(
            "DELETE FROM player_games WHERE game IN (SELECT game FROM player_games WHERE player = $1)
             AND player <> $1 AND lender IN (SELECT id FROM aliases WHERE account = $1)",
            account
        ),
        sql!(
            "UPDATE aliases SET link_secret = $2 WHERE account = $1",
            account,
            new_secret()
        ),
    ]
}

/// The games stay, for the opponents. So does the rating, for a rated game that is still running.
pub fn close(account: &PlayerId) -> Vec<Sql> {
    let deletions = [
        "UPDATE accounts SET name = '', preferences = '' WHERE id = $1",
        "DELETE FROM player_games WHERE player = $1",
        "DELETE FROM results WHERE player = $1",
        "DELETE FROM given_puzzles WHERE player = $1",
        "DELETE FROM best_times WHERE browser = $1",
        "DELETE FROM blocks WHERE player = $1 OR blocked = $1",
        "DELETE FROM lobby WHERE owner = $1 AND seats > 0",
    ];
    let deletions = deletions.map(|text| sql!(text, account));
    set_password(account, "")
        .into_iter()
        .chain(deletions)
        .collect()
}
