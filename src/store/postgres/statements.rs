//! Runs the statements that both databases share.

use deadpool_postgres::{ClientWrapper, Transaction};
use serde_json::Value;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Error, Row};

use crate::store::error::Result;
use crate::store::sql::{Param, Sql};

/// PostgreSQL cannot tell every parameter's type from the text.
fn params(sql: &Sql) -> (Vec<Type>, Vec<&(dyn ToSql + Sync)>) {
    let typed = sql.values.iter().map(|param| -> (_, &(dyn ToSql + Sync)) {
        match param {
            Param::Integer(integer) => (Type::INT8, integer),
            Param::Real(real) => (Type::FLOAT8, real),
            Param::Text(text) => (Type::TEXT, text),
        }
    });
    typed.unzip()
}

pub async fn query(db: &ClientWrapper, sql: &Sql) -> Result<Vec<Value>, Error> {
    let (types, values) = params(sql);
    let statement = db.prepare_typed_cached(sql.text, &types).await?;
    let rows = db.query(&statement, &values).await?;
    let read = |row: &Row| (0..row.len()).map(|at| json(row, at)).collect();
    rows.iter().map(read).collect()
}

fn json(row: &Row, column: usize) -> Result<Value, Error> {
    Ok(match *row.columns()[column].type_() {
        Type::INT4 => row.try_get::<_, Option<i32>>(column)?.into(),
        Type::INT8 => row.try_get::<_, Option<i64>>(column)?.into(),
        Type::FLOAT8 => row.try_get::<_, Option<f64>>(column)?.into(),
        _ => row.try_get::<_, Option<&str>>(column)?.into(),
    })
}

/// Ends the transaction with these statements. The inner error is a conflict.
pub async fn commit(change: Transaction<'_>, statements: &[Sql]) -> Result<Result<()>, Error> {
    for sql in statements {
        let (types, values) = params(sql);
        let statement = change.prepare_typed_cached(sql.text, &types).await?;
        if let Err(conflict) = sql.check(change.execute(&statement, &values).await?) {
            return change.rollback().await.map(|()| Err(conflict));
        }
    }
    change.commit().await.map(Ok)
}
