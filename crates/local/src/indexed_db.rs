//! The engine's store on IndexedDB.
//!
//! One object store holds every row under `table/key`, as `{key, value, group, position}`, and the
//! revision under a key of its own. A commit compares the revision inside its write transaction,
//! which is what keeps two tabs from both winning.

use std::ops::{Range, RangeInclusive};

use js_sys::{Array, Function, Object, Promise, Reflect, Uint8Array};
use veglas_engine::{
    Store, StoreError,
    store::{Listing, Result, Row, Selection, Table, Write, count_groups},
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DomException, IdbDatabase, IdbFactory, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction,
    IdbTransactionMode,
};

/// Raise it, and extend the upgrade in [`IndexedDb::open`], when the layout changes.
const LAYOUT: u32 = 1;
const ROWS: &str = "rows";
const BY_POSITION: &str = "position";
const REVISION: &str = "revision";
/// A value of this many bytes is kept as UTF-8, which crosses to the wasm far quicker than a string.
const LONG_VALUE: usize = 16 << 10;

type Js<T> = std::result::Result<T, JsValue>;

pub struct IndexedDb {
    database: IdbDatabase,
    /// The revision that was last seen, and whether any row has been read since.
    revision: u64,
    has_read: bool,
    /// Every change set by rising position, as of a revision. A list is filtered at each key press,
    /// and there is no index by group.
    listed: Option<(u64, Vec<Row>)>,
}

impl IndexedDb {
    pub async fn open(name: &str) -> Result<Self> {
        let opened = async {
            let factory: IdbFactory =
                Reflect::get(&js_sys::global(), &"indexedDB".into())?.dyn_into()?;
            let request = factory.open_with_u32(name, LAYOUT)?;
            let opening = request.clone();
            let upgrade = Closure::once_into_js(move || {
                let rows =
                    opening.result()?.unchecked_into::<IdbDatabase>().create_object_store(ROWS)?;
                rows.create_index_with_str(BY_POSITION, "position").map(drop)
            });
            request.set_onupgradeneeded(Some(upgrade.unchecked_ref()));
            let database = outcome(&request).await?.unchecked_into();
            Ok(Self { database, revision: 0, has_read: false, listed: None })
        };
        opened.await.map_err(failure)
    }

    fn reading(&mut self) -> Js<IdbObjectStore> {
        self.has_read = true;
        self.database.transaction_with_str(ROWS)?.object_store(ROWS)
    }

    /// "Strict" has the browser flush to disk before it calls the transaction complete.
    fn writing(&self) -> Js<IdbTransaction> {
        let options = record(&[("durability", "strict".into())])?;
        let transaction: Function =
            Reflect::get(&self.database, &"transaction".into())?.dyn_into()?;
        Ok(transaction
            .call3(&self.database, &ROWS.into(), &IdbTransactionMode::Readwrite.into(), &options)?
            .unchecked_into())
    }

    async fn write(
        &self,
        transaction: &IdbTransaction,
        revision: u64,
        writes: &[Write],
    ) -> Js<bool> {
        let rows = transaction.object_store(ROWS)?;
        if read_revision(&rows).await? != revision {
            return Ok(false);
        }
        for write in writes {
            match write {
                Write::Put(row) => rows.put_with_key(&stored(row)?, &key(row.table, &row.key))?,
                Write::Delete(table, of) => rows.delete(&key(*table, of))?,
                Write::DeleteBefore(table, end) => rows.delete(&range(*table, "", end)?.into())?,
            };
        }
        rows.put_with_key(&((revision + 1) as f64).into(), &REVISION.into())?;
        let ended = Promise::new(&mut |resolve, reject| {
            transaction.set_oncomplete(Some(&resolve));
            transaction.set_onabort(Some(&reject));
        });
        JsFuture::from(ended)
            .await
            .map(|_| true)
            .map_err(|event| transaction.error().map_or(event, Into::into))
    }

    /// By rising position.
    async fn listed(&mut self) -> Result<&[Row]> {
        if self.listed.as_ref().is_none_or(|(revision, _)| *revision != self.revision) {
            let found =
                async { rows(Table::Sets, &self.reading()?.index(BY_POSITION)?.get_all()?).await };
            let sets = found.await.map_err(failure)?;
            self.listed = Some((self.revision, sets));
        }
        Ok(self.listed.as_ref().map_or(&[], |(_, sets)| sets))
    }
}

impl Store for IndexedDb {
    async fn begin(&mut self, _writing: bool) -> Result<u64> {
        self.revision = async { read_revision(&self.reading()?).await }.await.map_err(failure)?;
        self.has_read = false;
        Ok(self.revision)
    }

    async fn commit(&mut self, revision: u64, writes: &[Write]) -> Result<bool> {
        let transaction = self.writing().map_err(failure)?;
        let written = self.write(&transaction, revision, writes).await;
        self.listed = None;
        if written.is_err() {
            // Left alone, it would commit the writes that came before the failure.
            let _ = transaction.abort();
        }
        written.map_err(failure)
    }

    async fn end(&mut self) -> Result<u64> {
        if self.has_read { self.begin(false).await } else { Ok(self.revision) }
    }

    async fn get(&mut self, table: Table, keys: &[String]) -> Result<Vec<Option<String>>> {
        let found = async {
            let rows = self.reading()?;
            let requests =
                keys.iter().map(|of| rows.get(&key(table, of))).collect::<Js<Vec<_>>>()?;
            // Requests finish in order, so the last one speaks for all.
            if let Some(last) = requests.last() {
                outcome(last).await?;
            }
            requests
                .iter()
                .map(|request| Ok(text(member(&request.result()?, "value"))))
                .collect::<Js<_>>()
        };
        found.await.map_err(failure)
    }

    async fn rows(&mut self, table: Table, keys: Range<&str>, most: u32) -> Result<Vec<Row>> {
        let found = async {
            let range = range(table, keys.start, keys.end)?.into();
            rows(table, &self.reading()?.get_all_with_key_and_limit(&range, most)?).await
        };
        found.await.map_err(failure)
    }

    async fn list(&mut self, selection: &Selection) -> Result<Vec<String>> {
        Ok(selection.pick(self.listed().await?))
    }

    async fn count(&mut self, positions: RangeInclusive<i64>) -> Result<Vec<(u32, usize)>> {
        Ok(count_groups(self.listed().await?, &positions))
    }
}

impl Drop for IndexedDb {
    fn drop(&mut self) {
        self.database.close();
    }
}

fn failure(error: JsValue) -> StoreError {
    let exception = error.dyn_ref::<DomException>();
    let message = exception.map_or_else(
        || "IndexedDB is not available".to_owned(),
        |it| format!("{} {}", it.name(), it.message()),
    );
    match exception.map(DomException::name).as_deref() {
        Some("QuotaExceededError") => StoreError::Full(message),
        Some("VersionError") => StoreError::Newer(LAYOUT + 1),
        _ => StoreError::Failed(message),
    }
}

async fn outcome(request: &IdbRequest) -> Js<JsValue> {
    let ended = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    match JsFuture::from(ended).await {
        Ok(_) => request.result(),
        Err(event) => Err(request.error()?.map_or(event, Into::into)),
    }
}

async fn read_revision(rows: &IdbObjectStore) -> Js<u64> {
    Ok(outcome(&rows.get(&REVISION.into())?).await?.as_f64().unwrap_or(0.0) as u64)
}

async fn rows(table: Table, request: &IdbRequest) -> Js<Vec<Row>> {
    let row = |stored: JsValue| {
        let text = |name| text(member(&stored, name)).unwrap_or_default();
        let numbers = member(&stored, "group").as_f64().zip(member(&stored, "position").as_f64());
        let listing = numbers
            .map(|(group, position)| Listing { group: group as u32, position: position as i64 });
        Row { table, key: text("key"), value: text("value"), listing }
    };
    Ok(outcome(request).await?.unchecked_into::<Array>().iter().map(row).collect())
}

fn stored(row: &Row) -> Js<JsValue> {
    let value = match row.value.len() {
        ..LONG_VALUE => row.value.as_str().into(),
        _ => Uint8Array::from(row.value.as_bytes()).into(),
    };
    let mut members = vec![("key", row.key.as_str().into()), ("value", value)];
    if let Some(Listing { group, position }) = row.listing {
        members.extend([("group", group.into()), ("position", (position as f64).into())]);
    }
    record(&members)
}

fn record(members: &[(&str, JsValue)]) -> Js<JsValue> {
    let record = Object::new();
    members
        .iter()
        .try_for_each(|(name, value)| Reflect::set(&record, &(*name).into(), value).map(drop))?;
    Ok(record.into())
}

fn text(value: JsValue) -> Option<String> {
    value.as_string().or_else(|| String::from_utf8(value.dyn_ref::<Uint8Array>()?.to_vec()).ok())
}

fn member(record: &JsValue, name: &str) -> JsValue {
    if record.is_object() {
        Reflect::get(record, &name.into()).unwrap_or_default()
    } else {
        JsValue::UNDEFINED
    }
}

fn key(table: Table, key: &str) -> JsValue {
    format!("{}/{key}", table.name()).into()
}

/// From `first` up to, but not including, `end`.
fn range(table: Table, first: &str, end: &str) -> Js<IdbKeyRange> {
    IdbKeyRange::bound_with_lower_open_and_upper_open(
        &key(table, first),
        &key(table, end),
        false,
        true,
    )
}
