//! Deleting finished sets and released locks, for an operator who doesn't keep them for ever.

use veglas_core::Timestamp;

use super::Decision;
use crate::{
    records::{GroupKey, ReleasedRecord, SetRecord, decode, encode, is_unfinished, lock_subject},
    state::State,
    store::{LAST_KEY, Result, Selection, Store, Table},
};

/// Of each kind in one commit, so that other calls don't wait long.
const MOST_AT_ONCE: usize = 500;

#[derive(Default)]
pub struct Expired {
    sets: Vec<SetRecord>,
    rows: Vec<(Table, String)>,
}

impl Expired {
    /// The oldest of what ended before a moment.
    pub async fn read(store: &mut impl Store, state: &State, before: Timestamp) -> Result<Self> {
        let finished = state
            .groups
            .values()
            .filter(|it| it.count > 0 && !is_unfinished(&it.key.progress.clone().into()));
        let all = Selection::all_of(finished.map(|group| group.id).collect());
        let mut selection =
            Selection { positions: 0..=before.millis().max(0) * 1000, take: MOST_AT_ONCE, ..all };
        let mut expired = Self::default();
        while expired.sets.len() < MOST_AT_ONCE
            && let page @ [_, ..] = &store.list(&selection).await?[..]
        {
            let sets = page.iter().filter_map(|value| SetRecord::decode(value).ok());
            expired.sets.extend(sets.filter(|set| set.status.updated < Some(before)));
            selection.skip += page.len();
        }

        let mut subjects: Vec<_> = expired.sets.iter().map(|set| set.id.clone()).collect();
        for row in store
            .rows(
                Table::Released,
                ReleasedRecord::key_at(before).as_str()..LAST_KEY,
                MOST_AT_ONCE as u32,
            )
            .await?
        {
            subjects.extend(decode(&row.value).map(|it: ReleasedRecord| lock_subject(it.lock.id)));
            expired.rows.push((Table::Released, row.key));
        }
        for subject in subjects {
            let events = store.scan(Table::Events, &format!("{subject}/")).await?;
            expired.rows.extend(events.into_iter().map(|row| (Table::Events, row.key)));
        }
        Ok(expired)
    }
}

impl Decision<'_> {
    pub fn expire(&mut self, Expired { sets, rows }: Expired) {
        for set in sets {
            self.delete(Table::Sets, &set.id);
            // The objects that it wrote have their properties from these.
            if !set.status.is_written() {
                self.delete(Table::Bodies, &set.id);
                self.delete(Table::Results, &set.id);
            }
            let group = self.recount(GroupKey::from(&set), -1);
            if let Some((first, counts)) = self.state.eras.forget(set.listing.position, group) {
                let counts = encode(counts);
                self.put_text(Table::Eras, first.to_string(), counts);
            }
        }
        rows.into_iter().for_each(|(table, key)| self.delete(table, key));
    }
}
