use std::{
    cell::RefCell,
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
    rc::Rc,
};

use super::{Result, Row, Selection, Store, Table, Write, count_groups};

/// A store that lasts as long as it or a clone of it does. Clones share their rows.
#[derive(Clone, Default)]
pub struct MemoryStore(Rc<RefCell<Rows>>);

#[derive(Default)]
struct Rows {
    revision: u64,
    rows: BTreeMap<(Table, String), Row>,
}

impl MemoryStore {
    /// By rising position.
    async fn listed(&mut self) -> Result<Vec<Row>> {
        let mut sets = self.scan(Table::Sets, "").await?;
        sets.sort_by_key(|row| row.listing.map(|listing| listing.position));
        Ok(sets)
    }
}

impl Store for MemoryStore {
    async fn begin(&mut self, _writing: bool) -> Result<u64> {
        self.end().await
    }

    async fn commit(&mut self, revision: u64, writes: &[Write]) -> Result<bool> {
        let Rows { revision: current, rows } = &mut *self.0.borrow_mut();
        if *current != revision {
            return Ok(false);
        }
        *current += 1;
        for write in writes {
            match write {
                Write::Put(row) => drop(rows.insert((row.table, row.key.clone()), row.clone())),
                Write::Delete(table, key) => drop(rows.remove(&(*table, key.clone()))),
                Write::DeleteBefore(table, end) => {
                    rows.retain(|(of, key), _| of != table || key >= end)
                }
            }
        }
        Ok(true)
    }

    async fn end(&mut self) -> Result<u64> {
        Ok(self.0.borrow().revision)
    }

    async fn get(&mut self, table: Table, keys: &[String]) -> Result<Vec<Option<String>>> {
        let rows = &self.0.borrow().rows;
        Ok(keys
            .iter()
            .map(|key| rows.get(&(table, key.clone())).map(|row| row.value.clone()))
            .collect())
    }

    async fn rows(&mut self, table: Table, keys: Range<&str>, most: u32) -> Result<Vec<Row>> {
        let rows = &self.0.borrow().rows;
        let in_range = rows.range((table, keys.start.to_owned())..(table, keys.end.to_owned()));
        Ok(in_range.map(|(_, row)| row.clone()).take(most as usize).collect())
    }

    async fn list(&mut self, selection: &Selection) -> Result<Vec<String>> {
        Ok(selection.pick(&self.listed().await?))
    }

    async fn count(&mut self, positions: RangeInclusive<i64>) -> Result<Vec<(u32, usize)>> {
        Ok(count_groups(&self.listed().await?, &positions))
    }
}
