//! How much memory each client's bodies may take, on their way in and out.
//!
//! Only bytes that are really here count, so a slow client keeps nobody waiting.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use veglas_nvdb::Fault;
use veglas_words::refusal;

/// A body this small is not counted. The limit on connections bounds them all.
const UNCOUNTED: usize = 64 << 10;
/// Each client has this much, whatever the others do.
const GUARANTEED: usize = 16 << 20;
const FOR_EACH: usize = veglas_nvdb::limits::FILE_BYTES;
const FOR_ALL: usize = 2 * FOR_EACH;

#[derive(Clone, Default)]
pub struct Allowances(Arc<Mutex<HashMap<String, usize>>>);

/// One request's share, which is given back when it is dropped.
pub struct Lease {
    allowances: Allowances,
    client: String,
    bytes: usize,
}

impl Allowances {
    pub fn lease(&self, client: String) -> Lease {
        Lease { allowances: self.clone(), client, bytes: 0 }
    }

    fn taken(&self) -> MutexGuard<'_, HashMap<String, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Lease {
    /// A lone answer may be of any size, or it could never be had.
    pub fn try_resize(&mut self, bytes: usize) -> Result<(), Fault> {
        if bytes > self.bytes.max(UNCOUNTED) {
            let taken = self.allowances.taken();
            let own = taken.get(&self.client).map_or(0, |own| own - self.bytes);
            let all = taken.values().sum::<usize>() - self.bytes;
            let fits = |taken: usize, limit| taken == 0 || taken + bytes <= limit;
            if own + bytes > GUARANTEED && !(fits(own, FOR_EACH) && fits(all, FOR_ALL)) {
                return Err(refusal!(429, "refusal-busy"));
            }
        }
        self.resize(bytes);
        Ok(())
    }

    /// For the answer to a write, which can no longer be refused.
    pub fn resize(&mut self, bytes: usize) {
        let bytes = if bytes > UNCOUNTED { bytes } else { 0 };
        if bytes != self.bytes {
            let mut taken = self.allowances.taken();
            let own = taken.remove(&self.client).unwrap_or(0) - self.bytes + bytes;
            taken.extend((own > 0).then(|| (self.client.clone(), own)));
            self.bytes = bytes;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clients_that_take_all_they_can_leave_room_for_another() {
        let allowances = Allowances::default();
        let take = |client: &str, bytes| {
            let mut lease = allowances.lease(client.into());
            lease.try_resize(bytes).ok().map(|()| lease)
        };
        let mut held: Vec<_> = (0..16).filter_map(|_| take("anna", 30 << 20)).collect();
        assert_eq!(held.len(), 8);
        held.extend(take("bjorn", FOR_EACH));
        assert!(take("cecilie", 30 << 20).is_none() && take("cecilie", GUARANTEED).is_some());
        assert!(take("bjorn", UNCOUNTED).is_some());
        held.clear();
        assert!(take("cecilie", 2 * FOR_ALL).is_some() && allowances.taken().is_empty());
    }
}
