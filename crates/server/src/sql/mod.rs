//! One connection to SQLite or PostgreSQL. Statements are shared, with `$1` for parameters.

mod folder;
mod schema;
mod store;
mod tls;

use std::{collections::HashMap, path::PathBuf, time::Duration};

use postgres::{error::SqlState, types::ToSql};
use rusqlite::{ErrorCode, types::ValueRef};
use veglas_engine::{StoreError, store::Result};

pub use self::store::SqlStore;

/// How long to wait for another writer, or for the database to answer.
const PATIENCE: Duration = Duration::from_secs(30);

/// Has no `Debug`, since a PostgreSQL address can hold a password.
#[derive(Clone)]
pub enum Location {
    Folder(PathBuf),
    Postgres(String),
}

impl Location {
    /// The folder, if it is one and no store has been made there.
    pub fn vacant_folder(&self) -> Option<&std::path::Path> {
        match self {
            Self::Folder(path) if !folder::has_store(path) => Some(path),
            _ => None,
        }
    }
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
    /// Which file or cluster the latest connection was to. A copy is another.
    home: String,
}

impl Database {
    /// Creates or migrates the schema. A newer one is refused untouched.
    pub fn open(location: &Location) -> Result<Self> {
        let mut database = Self {
            location: location.clone(),
            connection: None,
            in_transaction: false,
            home: String::new(),
        };
        schema::migrate(&mut database, schema::MIGRATIONS)?;
        Ok(database)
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
            None => {
                let connection;
                (connection, self.home) = connect(&self.location)?;
                connection
            }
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

fn connect(location: &Location) -> Result<(Connection, String)> {
    match location {
        Location::Folder(folder) => {
            let sqlite =
                rusqlite::Connection::open(folder::prepare(folder)?).map_err(sqlite_error)?;
            sqlite.busy_timeout(PATIENCE).map_err(sqlite_error)?;
            sqlite.set_prepared_statement_cache_capacity(64);
            // Each commit reaches the disk before it is acknowledged.
            sqlite
                .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
                .map_err(sqlite_error)?;
            Ok((Connection::Sqlite(sqlite), folder::file_identity(folder)?))
        }
        Location::Postgres(address) => {
            let mut client = tls::connect(address).map_err(|error| failed(format!("{error:#}")))?;
            // An instance that freezes in its turn must not hold up the others for ever.
            // A bitmap scan would read and sort all of a table for each piece of it.
            let limit = PATIENCE.as_millis();
            let settings = format!(
                "SET enable_bitmapscan = off; SET lock_timeout = {limit}; SET idle_in_transaction_session_timeout = {limit}; \
                 SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
            );
            client.batch_execute(&settings).map_err(postgres_error)?;
            let home = cluster_identity(&mut client).map_err(postgres_error)?;
            Ok((Connection::Postgres(Box::new(client), HashMap::new()), home))
        }
    }
}

/// A failover and a recovery to a point in time both begin a new timeline. A hosted PostgreSQL may
/// not tell that, and then any restart has to count as one.
fn cluster_identity(client: &mut postgres::Client) -> std::result::Result<String, postgres::Error> {
    let mut ask = |cluster: &str| {
        let sql = format!(
            "SELECT concat_ws(' ', oid, {cluster}) FROM pg_database WHERE datname = current_database()"
        );
        client.query_one(&sql, &[])?.try_get(0)
    };
    ask("(pg_control_system()).system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8)")
        .or_else(|_| ask("extract(epoch FROM pg_postmaster_start_time())"))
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
