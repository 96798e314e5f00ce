//! One connection to SQLite or PostgreSQL. Statements are shared, with `$1` for parameters.

mod schema;
mod store;

use std::{
    collections::HashMap,
    fs::DirBuilder,
    path::{Path, PathBuf},
    time::Duration,
};

use postgres::{error::SqlState, types::ToSql};
use rusqlite::{ErrorCode, types::ValueRef};
use rustls_platform_verifier::BuilderVerifierExt;
use veglas_engine::{StoreError, store::Result};

pub use self::store::SqlStore;

const FILE: &str = "veglas.sqlite";
/// How long to wait for another writer, or for the database to answer.
const PATIENCE: Duration = Duration::from_secs(30);

/// Has no `Debug`, since a PostgreSQL address can hold a password.
#[derive(Clone)]
pub enum Location {
    Folder(PathBuf),
    Postgres(String),
}

#[derive(Clone, Copy)]
pub(crate) enum Parameter<'a> {
    Text(Option<&'a str>),
    Number(Option<i64>),
}

impl<'a> From<&'a str> for Parameter<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(Some(text))
    }
}

impl From<i64> for Parameter<'_> {
    fn from(number: i64) -> Self {
        Self::Number(Some(number))
    }
}

/// The columns of one row of a result.
#[derive(Default)]
pub(crate) struct Columns(Vec<(Option<String>, Option<i64>)>);

impl Columns {
    pub fn text(&mut self, nth: usize) -> Option<String> {
        self.0.get_mut(nth)?.0.take()
    }

    pub fn number(&self, nth: usize) -> Option<i64> {
        self.0.get(nth)?.1
    }
}

enum Connection {
    Sqlite(rusqlite::Connection),
    Postgres(Box<postgres::Client>, HashMap<String, postgres::Statement>),
}

/// It connects again by itself after a failure, but never inside a transaction.
pub struct Database {
    location: Location,
    connection: Option<Connection>,
    in_transaction: bool,
}

impl Database {
    /// Creates or migrates the schema. A newer one is refused untouched.
    pub fn open(location: &Location) -> Result<Self> {
        let mut database =
            Self { location: location.clone(), connection: None, in_transaction: false };
        schema::migrate(&mut database, schema::MIGRATIONS)?;
        Ok(database)
    }

    /// Writes a consistent copy of an SQLite database into a new folder, while it is in use.
    pub fn back_up(&mut self, folder: &Path) -> Result<()> {
        private_folder(folder)?;
        self.run("VACUUM INTO $1", &[(&*folder.join(FILE).to_string_lossy()).into()]).map(drop)
    }

    pub(crate) fn is_postgres(&self) -> bool {
        matches!(self.location, Location::Postgres(_))
    }

    /// Sends `statement`, which opens a transaction.
    pub(crate) fn begin(&mut self, statement: &str) -> Result<()> {
        self.rollback();
        self.outside_transaction(|database| database.script(statement))?;
        self.in_transaction = true;
        Ok(())
    }

    pub(crate) fn commit(&mut self) -> Result<()> {
        let committed = self.script("COMMIT");
        self.in_transaction = false;
        committed
    }

    pub(crate) fn rollback(&mut self) {
        if self.in_transaction && self.connection.is_some() {
            // A failure drops the connection, which rolls back just as well.
            let _ = self.script("ROLLBACK");
        }
        self.in_transaction = false;
    }

    /// Tries once more if the first try found that an old connection had been closed.
    pub(crate) fn outside_transaction<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let was_connected = self.connection.is_some();
        read(self).or_else(|error| {
            if was_connected && self.is_postgres() { read(self) } else { Err(error) }
        })
    }

    /// Statements with no parameters and no results.
    pub(crate) fn script(&mut self, sql: &str) -> Result<()> {
        self.with(|connection| match connection {
            Connection::Sqlite(sqlite) => sqlite.execute_batch(sql).map_err(sqlite_error),
            Connection::Postgres(client, _) => client.batch_execute(sql).map_err(postgres_error),
        })
    }

    pub(crate) fn run(&mut self, sql: &str, parameters: &[Parameter]) -> Result<Vec<Columns>> {
        if self.is_postgres() {
            return self.run_postgres(
                sql,
                &parameters.iter().map(Parameter::for_postgres).collect::<Vec<_>>(),
            );
        }
        self.with(|connection| match connection {
            Connection::Sqlite(sqlite) => run_sqlite(sqlite, sql, parameters).map_err(sqlite_error),
            Connection::Postgres(..) => Ok(Vec::new()),
        })
    }

    pub(crate) fn run_postgres(
        &mut self,
        sql: &str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<Vec<Columns>> {
        self.with(|connection| {
            let Connection::Postgres(client, prepared) = connection else { return Ok(Vec::new()) };
            if !prepared.contains_key(sql) {
                prepared.insert(sql.to_owned(), client.prepare(sql).map_err(postgres_error)?);
            }
            let column = |row: &postgres::Row, nth: usize| match *row.columns()[nth].type_() {
                postgres::types::Type::INT8 => (None, row.try_get(nth).ok().flatten()),
                _ => (row.try_get(nth).ok().flatten(), None),
            };
            let rows = client.query(&prepared[sql], parameters).map_err(postgres_error)?;
            Ok(rows
                .iter()
                .map(|row| Columns((0..row.len()).map(|nth| column(row, nth)).collect()))
                .collect())
        })
    }

    /// After any failure the connection is dropped, so that nothing doubtful is built on.
    fn with<T>(&mut self, work: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None if self.in_transaction => {
                return Err(StoreError::Failed("the connection was lost".into()));
            }
            None => connect(&self.location)?,
        };
        let value = work(&mut connection)?;
        self.connection = Some(connection);
        Ok(value)
    }
}

impl Parameter<'_> {
    fn for_postgres(&self) -> &(dyn ToSql + Sync) {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number,
        }
    }
}

fn run_sqlite(
    sqlite: &rusqlite::Connection,
    sql: &str,
    parameters: &[Parameter],
) -> rusqlite::Result<Vec<Columns>> {
    let mut statement = sqlite.prepare_cached(&sql.replace('$', "?"))?;
    for (nth, parameter) in (1..).zip(parameters) {
        match parameter {
            Parameter::Text(text) => statement.raw_bind_parameter::<usize, _>(nth, text)?,
            Parameter::Number(number) => statement.raw_bind_parameter::<usize, _>(nth, number)?,
        }
    }
    let count = statement.column_count();
    let column = |value: ValueRef| (value.as_str().ok().map(str::to_owned), value.as_i64().ok());
    statement
        .raw_query()
        .mapped(|row| {
            (0..count)
                .map(|nth| row.get_ref(nth).map(column))
                .collect::<rusqlite::Result<_>>()
                .map(Columns)
        })
        .collect()
}

fn connect(location: &Location) -> Result<Connection> {
    match location {
        Location::Folder(folder) => {
            private_folder(folder)?;
            let sqlite = rusqlite::Connection::open(folder.join(FILE)).map_err(sqlite_error)?;
            sqlite.busy_timeout(PATIENCE).map_err(sqlite_error)?;
            sqlite.set_prepared_statement_cache_capacity(64);
            // Each commit reaches the disk before it is acknowledged.
            sqlite
                .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
                .map_err(sqlite_error)?;
            Ok(Connection::Sqlite(sqlite))
        }
        Location::Postgres(address) => {
            let mut config: postgres::Config = address.parse().map_err(postgres_error)?;
            config
                .connect_timeout(Duration::from_secs(5))
                .keepalives_idle(PATIENCE)
                .tcp_user_timeout(PATIENCE);
            let tls =
                rustls::ClientConfig::builder_with_provider(crate::outbound::cryptography().into())
                    .with_safe_default_protocol_versions();
            let tls = tls
                .and_then(BuilderVerifierExt::with_platform_verifier)
                .map_err(failed)?
                .with_no_client_auth();
            let mut client = config
                .connect(tokio_postgres_rustls::MakeRustlsConnect::new(tls))
                .map_err(postgres_error)?;
            // An instance that freezes in its turn must not hold up the others for ever.
            // A bitmap scan would read and sort all of a table for each piece of it.
            let limit = PATIENCE.as_millis();
            let settings = format!(
                "SET enable_bitmapscan = off; SET lock_timeout = {limit}; SET idle_in_transaction_session_timeout = {limit}; \
                 SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
            );
            client.batch_execute(&settings).map_err(postgres_error)?;
            Ok(Connection::Postgres(Box::new(client), HashMap::new()))
        }
    }
}

/// It holds password hashes, and change sets that are not for everyone.
fn private_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .map_err(|error| failed(format!("{}: {error}", folder.display())))
}

fn failed(cause: impl ToString) -> StoreError {
    StoreError::Failed(cause.to_string())
}

fn sqlite_error(error: rusqlite::Error) -> StoreError {
    if error.sqlite_error_code() == Some(ErrorCode::DiskFull) {
        StoreError::Full(error.to_string())
    } else {
        failed(error)
    }
}

fn postgres_error(error: postgres::Error) -> StoreError {
    match error.as_db_error() {
        // Its details can quote what was being written.
        Some(refusal) if *refusal.code() == SqlState::DISK_FULL => {
            StoreError::Full(refusal.message().into())
        }
        Some(refusal) => failed(refusal.message()),
        None => failed(format!("{:#}", anyhow::Error::new(error))),
    }
}
