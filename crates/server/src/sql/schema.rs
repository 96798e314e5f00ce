//! The schema, and bringing a database up to it.

use veglas_engine::{StoreError, store::Result};

use super::Database;

/// Each runs once, in order. Add to the end, and never change one that has been released.
pub const MIGRATIONS: &[&str] = &[r#"
    CREATE TABLE veglas_revision (revision BIGINT NOT NULL);
    INSERT INTO veglas_revision VALUES (0);

    CREATE TABLE veglas_rows (
        kind TEXT NOT NULL,
        key TEXT COLLATE "C" NOT NULL,
        list_group BIGINT,
        list_position BIGINT,
        value TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    );
    CREATE INDEX veglas_by_position ON veglas_rows (list_position, list_group) WHERE list_position IS NOT NULL;
    CREATE INDEX veglas_by_group ON veglas_rows (list_group, list_position) WHERE list_position IS NOT NULL;

    CREATE TABLE veglas_users (name TEXT PRIMARY KEY, full_name TEXT, role TEXT NOT NULL, password_hash TEXT NOT NULL);
    CREATE TABLE veglas_tokens (
        hash TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        -- The hash of the sign-in's refresh token, which is its own for that token.
        sign_in TEXT NOT NULL,
        -- A token is good only with the password that it was given for.
        password_hash TEXT NOT NULL,
        expires BIGINT NOT NULL
    );
"#];

pub fn migrate(database: &mut Database, migrations: &[&str]) -> Result<()> {
    let is_current = version(database, migrations)? == migrations.len();
    // A new database and a backup come without the write-ahead log. The random number tells a backup
    // from its original, even when it has been copied over that very file.
    if !database.is_postgres()
        && database
            .run("SELECT 1 FROM pragma_journal_mode WHERE journal_mode = 'wal'", &[])?
            .is_empty()
    {
        let mark = getrandom::u32().map_err(super::failed)? >> 1;
        database.script(&format!("PRAGMA user_version = {mark}; PRAGMA journal_mode = WAL"))?;
    }
    if is_current {
        return Ok(());
    }
    if database.is_postgres() {
        // Two instances may start on a new database at once. The number is arbitrary.
        database.begin("BEGIN; SELECT pg_advisory_xact_lock(7265017)")?;
    } else {
        database.begin("BEGIN IMMEDIATE")?;
    }
    database.script("CREATE TABLE IF NOT EXISTS veglas_schema (version BIGINT NOT NULL)")?;
    for migration in &migrations[version(database, migrations)?..] {
        // SQLite compares byte by byte already.
        database.script(&if database.is_postgres() {
            migration.to_string()
        } else {
            migration.replace(r#" COLLATE "C""#, "")
        })?;
    }
    database.script(&format!(
        "DELETE FROM veglas_schema; INSERT INTO veglas_schema VALUES ({})",
        migrations.len()
    ))?;
    database.commit()
}

fn version(database: &mut Database, migrations: &[&str]) -> Result<usize> {
    let exists = match database.is_postgres() {
        true => {
            "SELECT 1::bigint FROM pg_tables WHERE tablename = 'veglas_schema' AND schemaname = current_schema()"
        }
        false => "SELECT 1 FROM sqlite_schema WHERE name = 'veglas_schema'",
    };
    if database.run(exists, &[])?.is_empty() {
        return Ok(0);
    }
    match database
        .run("SELECT version FROM veglas_schema", &[])?
        .first()
        .and_then(|row| row.number(0))
        .unwrap_or(0) as usize
    {
        newer if newer > migrations.len() => Err(StoreError::Newer(newer as u32)),
        version => Ok(version),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Location;

    #[test]
    fn a_schema_migrates_forward_and_is_then_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let location = Location::Folder(folder.path().into());
        let mut database = Database::open(&location).unwrap();
        database.script("UPDATE veglas_revision SET revision = 7").unwrap();

        let later = [MIGRATIONS, &["ALTER TABLE veglas_revision ADD COLUMN more BIGINT DEFAULT 1"]]
            .concat();
        assert!(migrate(&mut database, &[later.as_slice(), &["NOT SQL"]].concat()).is_err());
        database.rollback();
        migrate(&mut database, &later).unwrap();
        assert_eq!(
            database.run("SELECT revision + more FROM veglas_revision", &[]).unwrap()[0].number(0),
            Some(8)
        );
        drop(database);

        let bytes = || std::fs::read(folder.path().join(super::super::folder::FILE)).unwrap();
        let before = bytes();
        assert_eq!(Database::open(&location).err(), Some(StoreError::Newer(later.len() as u32)));
        assert!(bytes() == before);
    }
}
