//! A store's whole content as one file, and replacing it.

use serde::{Deserialize, Serialize};
use veglas_core::Timestamp;
use veglas_nvdb::Fault;
use veglas_words::refusal;

use crate::{
    example,
    memory::{Memory, read_meta},
    records::{FORMAT, JournalEntry, META_KEY, Meta, encode},
    store::{LAST_KEY, MemoryStore, Result, Row, Store, StoreError, Table, Write},
    turn::fault,
};

/// What to put in place of everything.
pub enum Content {
    Nothing,
    Example,
    Archive(Vec<u8>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Archive {
    veglas_archive: u32,
    rows: Vec<Row>,
}

pub async fn export(store: &mut impl Store) -> Result<String> {
    loop {
        let revision = store.begin(false).await?;
        let rows = all_rows(store).await;
        if store.end().await? == revision {
            return Ok(encode(&Archive { veglas_archive: FORMAT, rows: rows? }));
        }
    }
}

async fn all_rows(store: &mut impl Store) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for &table in
        Table::ALL.iter().filter(|table| !matches!(table, Table::Journal | Table::Requests))
    {
        rows.extend(store.scan(table, "").await?);
    }
    Ok(rows)
}

/// The rows of `content`. An archive is loaded on the side first, so a bad one costs nothing.
pub async fn rows(
    content: &Content,
    seed: &str,
    wall: Timestamp,
) -> std::result::Result<Vec<Row>, Fault> {
    let mut trial = MemoryStore::default();
    match content {
        Content::Nothing => Ok(Vec::new()),
        Content::Example => {
            Box::pin(example::play(trial.clone(), seed, wall)).await?;
            all_rows(&mut trial).await.map_err(|error| fault(&error))
        }
        Content::Archive(bytes) => {
            let refuse = |cause: &dyn std::fmt::Display| {
                refusal!(400, "refusal-not-an-archive", cause = cause)
            };
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            let archive: Archive = serde_json::from_slice(json).map_err(|error| {
                refuse(&format!("it is damaged, or no export, at line {}", error.line()))
            })?;
            if archive.veglas_archive > FORMAT {
                return Err(refuse(&StoreError::Newer(archive.veglas_archive)));
            }
            let writes: Vec<_> = archive.rows.iter().cloned().map(Write::Put).collect();
            trial.commit(0, &writes).await.map_err(|error| refuse(&error))?;
            let loaded = Memory::load(&mut trial, 1).await.map_err(|error| refuse(&error))?;
            // A set's text may have been stored unreadable. Anything else was damaged on its way here.
            let mut unreadable = loaded.state.set_aside.into_iter();
            if let Some((_, error)) = unreadable.find(|((table, _), _)| *table != Table::Bodies) {
                return Err(refuse(&error));
            }
            Ok(archive.rows)
        }
    }
}

/// Counters only ever rise, so that no lock id or document version is used twice.
pub async fn replace(store: &mut impl Store, mut rows: Vec<Row>, only_if_new: bool) -> Result<()> {
    let given = rows.extract_if(.., |row| row.table == Table::Meta).last();
    let given = given.map_or(Ok(Meta::default()), |row| Meta::decode(&row.value))?;
    let mut writes: Vec<_> =
        Table::ALL.iter().map(|table| Write::DeleteBefore(*table, LAST_KEY.into())).collect();
    writes.extend(rows.into_iter().map(Write::Put));
    loop {
        let revision = store.begin(true).await?;
        let old = match read_meta(store).await {
            Err(StoreError::Damaged(_)) => Meta::default(),
            Ok(old) if !(only_if_new && revision > 0) => old,
            other => return store.end().await.and(other.map(drop)),
        };
        let meta = Meta {
            format: FORMAT,
            home: store.identity().into(),
            last_lock: given.last_lock.max(old.last_lock),
            last_object: given.last_object.max(old.last_object),
            last_serial: given.last_serial.max(old.last_serial),
            ..given.clone()
        };
        let entry = JournalEntry { revision: revision + 1, follows: old.stamp, changed: None };
        let put = |table, key, value| Write::Put(Row { table, key, value, listing: None });
        writes.push(put(Table::Meta, META_KEY.into(), encode(&meta)));
        writes.push(put(Table::Journal, JournalEntry::key(entry.revision), encode(&entry)));
        if store.commit(revision, &writes).await? {
            return Ok(());
        }
    }
}
