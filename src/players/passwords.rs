//! Hashing passwords with Argon2id.

use std::ops::RangeInclusive;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

pub const PASSWORD_LENGTHS: RangeInclusive<usize> = 8..=1024;

/// The same whichever keyboard typed it.
pub struct Password(String);

impl Password {
    pub fn new(typed: &str) -> Password {
        Password(typed.nfkc().collect())
    }

    pub fn has_good_length(&self) -> bool {
        PASSWORD_LENGTHS.contains(&self.0.chars().count())
    }

    /// Like `matches`, this takes 19 MiB and blocks.
    pub(super) fn hash(&self) -> Option<String> {
        let hash: PasswordHash = Argon2::default().hash_password(self.0.as_bytes()).ok()?;
        Some(hash.to_string())
    }

    pub(super) fn matches(&self, hash: &str) -> bool {
        let verify = |hash| {
            Argon2::default()
                .verify_password(self.0.as_bytes(), &hash)
                .is_ok()
        };
        PasswordHash::new(hash).is_ok_and(verify)
    }
}
