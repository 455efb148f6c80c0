//! Signing up, in and out, and what else takes a password. Each gives the browser a new cookie.

use std::sync::Arc;
use std::time::Instant;

use super::accounts::{self, Credentials};
use super::adoption::adopt;
use super::guesses::Guesses;
use super::identities::Identities;
use super::name::AccountName;
use super::passwords::Password;
use crate::jobs::{JobError, Pool, Priority};
use crate::limits::{Client, RateLimit};
use crate::sessions::{Actor, Browser, PlayerId, SessionError};
use crate::store::{Sql, Store, StoreError};

#[derive(Debug)]
pub enum SignInError {
    NameTaken,
    Wrong,
    Other(SessionError),
}

impl<E: Into<SessionError>> From<E> for SignInError {
    fn from(error: E) -> Self {
        SignInError::Other(error.into())
    }
}

type Result<T> = std::result::Result<T, SignInError>;

pub struct SignIn {
    store: Arc<dyn Store>,
    identities: Arc<Identities>,
    pool: Arc<Pool<()>>,
    /// Absent when nothing is limited.
    guesses: Option<Guesses>,
}

impl SignIn {
    pub fn new(
        store: Arc<dyn Store>,
        identities: Arc<Identities>,
        pool: Arc<Pool<()>>,
        is_limited: bool,
    ) -> SignIn {
        SignIn {
            store,
            identities,
            pool,
            guesses: is_limited.then(Guesses::default),
        }
    }

    /// `new` is the hash of the cookie that is to be signed in.
    pub async fn sign_up(
        &self,
        actor: &Actor,
        new: &Browser,
        name: &AccountName,
        password: Password,
        preferences: String,
    ) -> Result<()> {
        actor.client.spend(RateLimit::SignUps, 1)?;
        let account = Credentials {
            id: PlayerId::for_new_account(),
            password_hash: self.hash(&actor.client, password).await?,
            preferences,
        };
        let statements = [
            accounts::create(&account, name),
            move_to(&account.id, actor, new),
        ];
        self.commit(actor, statements.concat(), SignInError::NameTaken)
            .await
    }

    /// `merge` is given the account's preferences, and adds the browser's.
    pub async fn sign_in(
        &self,
        actor: &Actor,
        new: &Browser,
        name: &AccountName,
        password: Password,
        merge: impl FnOnce(&str) -> String,
    ) -> Result<()> {
        let account = self.check(&actor.client, name, password).await?;
        let preferences = accounts::set_preferences(&account.id, &merge(&account.preferences));
        let statements = [
            vec![accounts::confirm(&account), preferences],
            move_to(&account.id, actor, new),
        ];
        self.commit(actor, statements.concat(), SignInError::Wrong)
            .await
    }

    pub async fn sign_out(&self, actor: &Actor) -> Result<()> {
        self.commit(actor, sign_out(actor), SessionError::Busy.into())
            .await
    }

    /// Only the browser with the `new` cookie stays signed in.
    pub async fn change_password(
        &self,
        actor: &Actor,
        new: &Browser,
        name: &AccountName,
        [old, password]: [Password; 2],
    ) -> Result<()> {
        let account = self.check(&actor.client, name, old).await?;
        let hash = self.hash(&actor.client, password).await?;
        let statements = [
            vec![accounts::confirm(&account)],
            accounts::set_password(&account.id, &hash),
            accounts::sign_in(new, &account.id),
        ];
        self.commit(actor, statements.concat(), SignInError::Wrong)
            .await
    }

    pub async fn close(&self, actor: &Actor, name: &AccountName, password: Password) -> Result<()> {
        let account = self.check(&actor.client, name, password).await?;
        let statements = [
            vec![accounts::confirm(&account)],
            accounts::close(&account.id),
        ];
        self.commit(actor, statements.concat(), SignInError::Wrong)
            .await
    }

    async fn hash(&self, client: &Client, password: Password) -> Result<String> {
        let hash = self
            .pool
            .run(client.clone(), Priority::Hint, move |(), _| password.hash());
        Ok(hash.await?.ok_or(JobError::Panicked)?)
    }

    /// Names are public, so an unknown one need not take as long as a known one.
    async fn check(
        &self,
        client: &Client,
        name: &AccountName,
        password: Password,
    ) -> Result<Credentials> {
        client.spend(RateLimit::Guesses, 1)?;
        let account = accounts::find(&*self.store, name)
            .await?
            .ok_or(SignInError::Wrong)?;
        let from = client.limited_address();
        if let Some(guesses) = &self.guesses {
            let delay = guesses.begin(&name.key, from, Instant::now());
            tokio::time::sleep(delay.ok_or(RateLimit::Guesses)?).await;
        }
        let hash = account.password_hash.clone();
        let matches = self.pool.run(client.clone(), Priority::Hint, move |(), _| {
            password.matches(&hash)
        });
        if !matches.await? {
            return Err(SignInError::Wrong);
        }
        client.refund(RateLimit::Guesses);
        self.guesses
            .iter()
            .for_each(|it| it.was_right(&name.key, from));
        Ok(account)
    }

    async fn commit(
        &self,
        actor: &Actor,
        statements: Vec<Sql>,
        on_conflict: SignInError,
    ) -> Result<()> {
        let committed = match self.store.transact(statements.clone()).await {
            // The loser of a deadlock with the end of a rated game is told of a conflict too.
            Err(StoreError::Conflict) => self.store.transact(statements).await,
            committed => committed,
        };
        match committed {
            Err(StoreError::Conflict) => return Err(on_conflict),
            committed => committed?,
        }
        let ids = actor.player.iter().flat_map(|player| player.ids());
        self.identities.announce(ids.cloned().collect());
        Ok(())
    }
}

/// The actor's old cookie is left with nothing.
fn move_to(account: &PlayerId, actor: &Actor, new: &Browser) -> Vec<Sql> {
    let guest = actor.player.iter().filter(|player| !player.is_account());
    let adoption = guest.flat_map(|guest| adopt(&guest.id, account)).collect();
    [sign_out(actor), adoption, accounts::sign_in(new, account)].concat()
}

fn sign_out(actor: &Actor) -> Vec<Sql> {
    match (&actor.browser, &actor.player) {
        (Some(browser), Some(player)) if player.is_account() => {
            accounts::sign_out(browser, &player.id)
        }
        _ => Vec::new(),
    }
}
