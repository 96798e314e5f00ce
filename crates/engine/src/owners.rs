//! What a user leaves behind.

use veglas_core::same_user;

use crate::{
    decide::PRE_LOCK,
    records::{DocumentRecord, Group, LockRecord, decode},
    store::{Result, Store, Table},
};

/// Whether anyone has made change sets, drafts or pre-locks under this name that are still there.
/// An imported lock doesn't count, since it is meant for whoever gets its owner's name.
pub async fn has_left_work(store: &mut impl Store, name: &str) -> Result<bool> {
    let mut found = false;
    for table in [Table::Groups, Table::Documents, Table::Locks] {
        let owner = |value: &str| match table {
            Table::Groups => decode::<Group>(value).ok()?.key.owner,
            Table::Documents => Some(decode::<DocumentRecord>(value).ok()?.owner),
            _ => {
                let lock = decode::<LockRecord>(value).ok()?.lock;
                lock.owner.user_name.clone().filter(|_| lock.origin.as_deref() == Some(PRE_LOCK))
            }
        };
        let is_theirs = |value: &str| owner(value).is_some_and(|owner| same_user(&owner, name));
        store.each_row(table, |row| found = found || is_theirs(&row.value)).await?;
    }
    Ok(found)
}
