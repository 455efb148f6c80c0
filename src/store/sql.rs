//! Statements that are written once, in SQL that both databases accept.

use async_trait::async_trait;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{Result, StoreError};

/// A statement, and the values of `$1`, `$2` and so on: numbers, text, or a `bool` for 0 or 1.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::Sql::new($text, vec![$(serde_json::json!($value)),*])
    };
}

#[derive(Debug, Clone)]
pub struct Sql {
    pub(super) text: &'static str,
    pub(super) values: Vec<Param>,
    must_change_a_row: bool,
}

#[derive(Debug, Clone)]
pub(super) enum Param {
    Integer(i64),
    Real(f64),
    Text(String),
}

#[async_trait]
pub trait Database: Send + Sync {
    /// Gives each row as a JSON array.
    async fn query(&self, query: Sql) -> Result<Vec<Value>>;

    /// Commits all the statements, or none.
    async fn transact(&self, statements: Vec<Sql>) -> Result<()>;
}

impl Sql {
    pub fn new(text: &'static str, values: Vec<Value>) -> Sql {
        let param = |value: Value| match (value.as_i64(), value.as_f64(), value) {
            (Some(integer), ..) => Param::Integer(integer),
            (_, Some(real), _) => Param::Real(real),
            (.., Value::Bool(flag)) => Param::Integer(flag.into()),
            (.., Value::String(text)) => Param::Text(text),
            (.., other) => Param::Text(other.to_string()),
        };
        Sql {
            text,
            values: values.into_iter().map(param).collect(),
            must_change_a_row: false,
        }
    }

    /// If it changes no row, its transaction is rolled back with `Conflict`.
    pub fn or_conflict(self) -> Sql {
        Sql {
            must_change_a_row: true,
            ..self
        }
    }

    pub(super) fn check(&self, rows_changed: u64) -> Result<()> {
        match self.must_change_a_row && rows_changed == 0 {
            true => Err(StoreError::Conflict),
            false => Ok(()),
        }
    }

    /// Reads each row into a tuple, or into a struct whose fields are in the columns' order.
    pub async fn all<T: DeserializeOwned>(self, db: &dyn Database) -> Result<Vec<T>> {
        let read = |row| {
            serde_json::from_value(row)
                .map_err(|_| StoreError::Damaged("a row has a value of the wrong type".into()))
        };
        db.query(self).await?.into_iter().map(read).collect()
    }

    pub async fn one<T: DeserializeOwned>(self, db: &dyn Database) -> Result<Option<T>> {
        Ok(self.all(db).await?.pop())
    }

    pub async fn run(self, db: &dyn Database) -> Result<()> {
        db.transact(vec![self]).await
    }
}
