use std::{cell::Cell, future::poll_fn, task::Poll};

use futures_util::task::AtomicWaker;

/// Wakes one task. It stays raised until it is taken.
#[derive(Default)]
pub struct Signal {
    is_raised: Cell<bool>,
    waker: AtomicWaker,
}

impl Signal {
    pub fn raise(&self) {
        self.is_raised.set(true);
        self.waker.wake();
    }

    pub fn is_raised(&self) -> bool {
        self.is_raised.get()
    }

    /// Lowers it, and says whether it was raised.
    pub fn take(&self) -> bool {
        self.is_raised.take()
    }

    pub async fn raised(&self) {
        poll_fn(|context| {
            self.waker.register(context.waker());
            if self.is_raised() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await
    }
}
