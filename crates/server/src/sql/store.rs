//! The engine's store on SQL. A writing turn holds SQLite's write lock or PostgreSQL's lock on the
//! revision row, so writers take turns rather than race.

use std::{
    collections::HashMap,
    ops::{Range, RangeInclusive},
};

use veglas_engine::{
    Store,
    store::{Listing, Result, Row, Selection, Table, Write},
};

use super::{Columns, Database, Location, Parameter};

const UPSERT: &str = "ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value";
const RELIST: &str = ", list_group = excluded.list_group, list_position = excluded.list_position";
/// A dump is restored into new tables, and a backup of SQLite gets a new number when it is opened.
const POSTGRES_MARK: &str = "tableoid::text";
const SQLITE_MARK: &str = "(SELECT CAST(user_version AS TEXT) FROM pragma_user_version)";
/// So that one statement to PostgreSQL stays of a sensible size.
const ROWS_AT_ONCE: usize = 2000;

pub struct SqlStore {
    database: Database,
    revision: u64,
    identity: String,
}

impl SqlStore {
    pub fn open(location: &Location) -> Result<Self> {
        Ok(Self { database: Database::open(location)?, revision: 0, identity: String::new() })
    }

    /// Puts rows with distinct keys.
    fn put(&mut self, rows: &[&Row]) -> Result<()> {
        let group = |row: &Row| row.listing.map(|listing| i64::from(listing.group));
        let position = |row: &Row| row.listing.map(|listing| listing.position);
        if self.database.is_postgres() {
            let texts =
                |text: fn(&Row) -> &str| rows.iter().map(|row| text(row)).collect::<Vec<_>>();
            let numbers = |number: &dyn Fn(&Row) -> Option<i64>| {
                rows.iter().map(|row| number(row)).collect::<Vec<_>>()
            };
            let sql = format!(
                "INSERT INTO veglas_rows SELECT * FROM unnest($1::text[], $2::text[], $3::bigint[], $4::bigint[], $5::text[]) {UPSERT}{RELIST}"
            );
            let (kinds, keys, values) =
                (texts(|row| row.table.name()), texts(|row| &row.key), texts(|row| &row.value));
            return self
                .database
                .run_postgres(
                    &sql,
                    &[&kinds, &keys, &numbers(&group), &numbers(&position), &values],
                )
                .map(drop);
        }
        for row in rows {
            let sql = format!(
                "INSERT INTO veglas_rows VALUES ($1, $2, $3, $4, $5) {UPSERT}{}",
                if row.listing.is_some() { RELIST } else { "" }
            );
            let (group, position) =
                (Parameter::Number(group(row)), Parameter::Number(position(row)));
            self.database.run(
                &sql,
                &[
                    row.table.name().into(),
                    (&*row.key).into(),
                    group,
                    position,
                    (&*row.value).into(),
                ],
            )?;
        }
        Ok(())
    }

    fn apply(&mut self, writes: &[Write]) -> Result<()> {
        let mut puts: Vec<&Row> = Vec::new();
        for write in writes {
            // The engine writes by rising key. A key that doesn't rise may be a repeat.
            let joins = matches!(write, Write::Put(row) if puts.last().is_none_or(|last| (last.table, &last.key) < (row.table, &row.key)));
            if !puts.is_empty() && (!joins || puts.len() == ROWS_AT_ONCE) {
                self.put(&std::mem::take(&mut puts))?;
            }
            let (comparison, table, key) = match write {
                Write::Put(row) => {
                    puts.push(row);
                    continue;
                }
                Write::Delete(table, key) => ('=', table, key),
                Write::DeleteBefore(table, key) => ('<', table, key),
            };
            self.database.run(
                &format!("DELETE FROM veglas_rows WHERE kind = $1 AND key {comparison} $2"),
                &[table.name().into(), (&**key).into()],
            )?;
        }
        if puts.is_empty() { Ok(()) } else { self.put(&puts) }
    }
}

impl Store for SqlStore {
    async fn begin(&mut self, writing: bool) -> Result<u64> {
        let (begin, lock) = match (self.database.is_postgres(), writing) {
            (true, true) => ("BEGIN ISOLATION LEVEL READ COMMITTED", " FOR UPDATE"),
            (true, false) => ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", ""),
            (false, true) => ("BEGIN IMMEDIATE", ""),
            (false, false) => ("BEGIN", ""),
        };
        self.database.begin(begin)?;
        let mark = if self.database.is_postgres() { POSTGRES_MARK } else { SQLITE_MARK };
        let sql = format!("SELECT revision, {mark} FROM veglas_revision{lock}");
        let mut found = self.database.run(&sql, &[])?.pop().unwrap_or_default();
        self.revision = found.number(0).unwrap_or(0) as u64;
        self.identity = format!("{} {}", self.database.home, found.text(1).unwrap_or_default());
        Ok(self.revision)
    }

    fn identity(&self) -> &str {
        &self.identity
    }

    async fn commit(&mut self, revision: u64, writes: &[Write]) -> Result<bool> {
        if revision != self.revision {
            return self.end().await.map(|_| false);
        }
        self.database.run("UPDATE veglas_revision SET revision = revision + 1", &[])?;
        self.apply(writes)?;
        self.database.commit().map(|()| true)
    }

    async fn end(&mut self) -> Result<u64> {
        self.database.rollback();
        Ok(self.revision)
    }

    async fn get(&mut self, table: Table, keys: &[String]) -> Result<Vec<Option<String>>> {
        if self.database.is_postgres() {
            let rows = self.database.run_postgres(
                "SELECT key, value FROM veglas_rows WHERE kind = $1 AND key = ANY($2)",
                &[&table.name(), &keys],
            )?;
            let found: HashMap<_, _> =
                rows.into_iter().filter_map(|mut row| row.text(0).zip(row.text(1))).collect();
            return Ok(keys.iter().map(|key| found.get(key).cloned()).collect());
        }
        let one = |key: &String| {
            let rows = self.database.run(
                "SELECT value FROM veglas_rows WHERE kind = $1 AND key = $2",
                &[table.name().into(), (&**key).into()],
            );
            Ok(rows?.pop().and_then(|mut row| row.text(0)))
        };
        keys.iter().map(one).collect()
    }

    async fn rows(&mut self, table: Table, keys: Range<&str>, most: u32) -> Result<Vec<Row>> {
        let sql = "SELECT key, value, list_group, list_position FROM veglas_rows WHERE kind = $1 AND key >= $2 AND key < $3 ORDER BY key LIMIT $4";
        let row = |mut row: Columns| Row {
            table,
            key: row.text(0).unwrap_or_default(),
            value: row.text(1).unwrap_or_default(),
            listing: row
                .number(2)
                .zip(row.number(3))
                .map(|(group, position)| Listing { group: group as u32, position }),
        };
        Ok(self
            .database
            .run(
                sql,
                &[table.name().into(), keys.start.into(), keys.end.into(), i64::from(most).into()],
            )?
            .into_iter()
            .map(row)
            .collect())
    }

    /// Finds the page's positions in an index alone, and reads only those rows.
    async fn list(&mut self, selection: &Selection) -> Result<Vec<String>> {
        let order =
            format!("ORDER BY list_position {}", if selection.rising { "ASC" } else { "DESC" });
        let in_range = "list_position BETWEEN $1 AND $2";
        let page = match (&selection.groups, self.database.is_postgres()) {
            (None, _) => {
                format!("SELECT list_position FROM veglas_rows WHERE {in_range} AND $5 = ''")
            }
            // Both stop reading each group as soon as it has no more to add to the page.
            (Some(_), false) => format!(
                "SELECT list_position FROM veglas_rows INDEXED BY veglas_by_group WHERE list_group IN (SELECT value FROM json_each($5)) AND {in_range}"
            ),
            (Some(_), true) => format!(
                "SELECT list_position FROM json_array_elements_text($5::text::json) AS wanted, LATERAL (SELECT list_position FROM veglas_rows \
                 WHERE list_group = wanted::bigint AND {in_range} {order} LIMIT $3::bigint + $4::bigint) AS best"
            ),
        };
        let sql = format!(
            "SELECT value FROM veglas_rows WHERE list_position IN ({page} {order} LIMIT $3 OFFSET $4) AND list_position IS NOT NULL {order}"
        );
        let groups =
            selection.groups.as_ref().map(|groups| format!("{groups:?}")).unwrap_or_default();
        let bounds = [
            *selection.positions.start(),
            *selection.positions.end(),
            selection.take as i64,
            selection.skip as i64,
        ];
        let rows = self
            .database
            .run(&sql, &[bounds.map(Parameter::from).as_slice(), &[(&*groups).into()]].concat())?;
        Ok(rows.into_iter().filter_map(|mut row| row.text(0)).collect())
    }

    async fn count(&mut self, positions: RangeInclusive<i64>) -> Result<Vec<(u32, usize)>> {
        // The `+ 0` keeps a planner from walking the whole index by group to save itself a sort.
        let sql = "SELECT list_group + 0, count(*) FROM veglas_rows WHERE list_position BETWEEN $1 AND $2 GROUP BY 1 ORDER BY 1";
        let rows =
            self.database.run(sql, &[(*positions.start()).into(), (*positions.end()).into()])?;
        Ok(rows
            .iter()
            .filter_map(|row| Some((row.number(0)? as u32, row.number(1)? as usize)))
            .collect())
    }
}
