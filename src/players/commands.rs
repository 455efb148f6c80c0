//! What the host can do to an account from the command line, while servers run or not.

use super::accounts;
use super::identities::CACHED_FOR;
use super::name::AccountName;
use super::passwords::Password;
use crate::sessions::{PlayerId, new_secret};
use crate::store::{Database, Sql, StoreError};

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("There is no account named {0:?}. Check the name, and --database.")]
    NoAccount(String),
    #[error("The password could not be hashed.")]
    Hash,
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Returns the new password, which is random.
pub async fn reset_password(db: &dyn Database, name: &str) -> Result<String, CommandError> {
    let password = new_secret();
    let hash = Password::new(&password).hash().ok_or(CommandError::Hash)?;
    change(db, name, |account| accounts::set_password(account, &hash)).await?;
    Ok(password)
}

pub async fn close_account(db: &dyn Database, name: &str) -> Result<(), CommandError> {
    change(db, name, accounts::close).await
}

async fn change(
    db: &dyn Database,
    name: &str,
    statements: impl FnOnce(&PlayerId) -> Vec<Sql>,
) -> Result<(), CommandError> {
    let unknown = || CommandError::NoAccount(name.into());
    let name = AccountName::parse(name).ok_or_else(unknown)?;
    let account = accounts::find(db, &name).await?.ok_or_else(unknown)?;
    db.transact(statements(&account.id)).await?;
    // By then no server goes by what it had looked up.
    tokio::time::sleep(CACHED_FOR).await;
    Ok(())
}
