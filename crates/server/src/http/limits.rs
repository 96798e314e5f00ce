//! What one client may ask of the server. `docs/server.md` states the same numbers.

use std::{hash::Hash, num::NonZeroU32, time::Duration};

use governor::{DefaultKeyedRateLimiter, Quota};
use veglas_nvdb::Fault;
use veglas_words::refusal;

pub const CONNECTIONS: usize = 2048;
/// For a request's headers to arrive, and for each part of its body.
pub const SILENCE: Duration = Duration::from_secs(20);
/// After this a connection is closed when its request is done, and after twice this regardless.
pub const CONNECTION_AGE: Duration = Duration::from_secs(600);
pub const HEADER_BYTES: usize = 64 << 10;

/// For a change set or an import.
pub const FILE_BODY: usize = veglas_nvdb::limits::FILE_BYTES;
pub const ORDINARY_BODY: usize = 32 << 20;
/// For anyone who isn't signed in.
pub const SIGN_IN_BODY: usize = 16 << 10;
/// Reading and writing a body takes several times its size. So once one past this size has come, it
/// waits until those that are being worked on leave it room.
pub const LARGE_BODY: usize = 1 << 20;
pub const LARGE_BYTES_AT_ONCE: usize = FILE_BODY;
/// More of one user's requests than this wait outside the engine's queue, so that others get in.
pub const QUEUED_FOR_EACH: usize = 32;

/// For each address, of requests that have no good token.
pub const ANONYMOUS_PER_SECOND: u32 = 100;

/// Allows a steady rate for each key, and twice that in a burst.
pub struct Rate<K: Hash + Eq + Clone>(DefaultKeyedRateLimiter<K>);

impl<K: Hash + Eq + Clone> Rate<K> {
    pub fn per_second(rate: u32) -> Self {
        let count = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
        Self(DefaultKeyedRateLimiter::keyed(
            Quota::per_second(count(rate)).allow_burst(count(rate.saturating_mul(2))),
        ))
    }

    pub fn admit(&self, key: &K) -> Result<(), Fault> {
        if self.0.len() > 100_000 {
            self.0.retain_recent();
        }
        self.0.check_key(key).map_err(|_| refusal!(429, "refusal-too-many-requests"))
    }
}
