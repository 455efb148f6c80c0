//! A site that a test can be run on twice: one server on SQLite, and two on PostgreSQL.

use std::process::Output;

use rusqlite::Connection;

use crate::client::Client;
use crate::postgres::Instance;
use crate::server::{Server, qipan};

/// Makes two tests of each function that takes a `Deployment`.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                super::$test(crate::deployment::Deployment::sqlite());
            })*
        }

        mod postgres {
            $(#[test]
            #[ignore = "needs PostgreSQL"]
            fn $test() {
                super::$test(crate::deployment::Deployment::on(crate::postgres::Instance::start()));
            })*
        }
    };
}

pub struct Deployment {
    pub servers: Vec<Server>,
    postgres: Option<Instance>,
}

impl Deployment {
    pub fn sqlite() -> Deployment {
        Server::start().into()
    }

    pub fn on(postgres: Instance) -> Deployment {
        let start = || Server::with(&["--database", &postgres.url()]);
        Deployment {
            servers: vec![start(), start()],
            postgres: Some(postgres),
        }
    }

    /// A new browser at the first server.
    pub fn east(&self) -> Client {
        Client::new(&self.servers[0])
    }

    /// A new browser at the last server.
    pub fn west(&self) -> Client {
        self.moved(&self.east())
    }

    /// The same browser at the last server.
    pub fn moved(&self, client: &Client) -> Client {
        client.at(self.servers.last().unwrap())
    }

    /// As `kill -9`.
    pub fn restart(&mut self) {
        self.servers.iter_mut().for_each(Server::kill);
        self.servers.iter_mut().for_each(Server::restart);
    }

    /// Puts the uptime forward, as if the servers had run for that long with nobody there.
    pub fn let_pass(&mut self, seconds: u64) {
        self.servers.iter_mut().for_each(Server::terminate);
        self.execute(&format!(
            "UPDATE uptime SET millis = millis + {seconds} * 1000"
        ));
        self.restart();
    }

    pub fn execute(&self, sql: &str) {
        match &self.postgres {
            Some(postgres) => drop(postgres.sql(sql)),
            None => self.file().execute_batch(sql).unwrap(),
        }
    }

    /// The one value that the query gives.
    pub fn read(&self, query: &str) -> String {
        let sql = format!("SELECT CAST(({query}) AS text)");
        match &self.postgres {
            Some(postgres) => postgres.sql(&sql),
            None => self.file().query_row(&sql, [], |row| row.get(0)).unwrap(),
        }
    }

    pub fn count(&self, rows: &str) -> usize {
        self.read(&format!("SELECT count(*) FROM {rows}"))
            .parse()
            .unwrap()
    }

    fn file(&self) -> Connection {
        Connection::open(self.servers[0].database()).unwrap()
    }

    /// Runs one of the host's commands on the site's database.
    pub fn command(&self, arguments: &[&str]) -> Output {
        let file = || self.servers[0].database().display().to_string();
        let database = self.postgres.as_ref().map_or_else(file, Instance::url);
        qipan()
            .args(arguments)
            .args(["--database", &database])
            .output()
            .unwrap()
    }
}

impl From<Server> for Deployment {
    fn from(server: Server) -> Deployment {
        Deployment {
            servers: vec![server],
            postgres: None,
        }
    }
}
