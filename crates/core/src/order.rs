//! Sorting, compiled once.
//!
//! The standard sorts and B-trees are compiled anew for each element type, at several kilobytes of
//! WebAssembly each. These sort positions through one shared routine, and keep ties in order.

use std::{cell::Cell, cmp::Ordering};

pub trait Order<T> {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_with(|a, b| key(a).cmp(&key(b)));
    }

    /// Sorts, and drops repeats.
    fn order_distinct(&mut self)
    where
        T: Ord;
}

impl<T> Order<T> for Vec<T> {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_distinct(&mut self)
    where
        T: Ord,
    {
        self.order_with(T::cmp);
        self.dedup();
    }
}

#[inline(never)]
fn sorted_positions(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    // For cells, the standard library leaves out its large sorting networks.
    let mut positions: Vec<_> = (0..len).map(Cell::new).collect();
    positions.sort_unstable_by(|a, b| compare(a.get(), b.get()).then(a.cmp(b)));
    positions.into_iter().map(Cell::into_inner).collect()
}

/// Brings the element at `sources[n]` to `n`, one cycle at a time.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut ours: Vec<_> = (0..500u32).map(|n| (n * 7919 % 23, n)).collect();
        let mut standard = ours.clone();
        ours.order_by(|pair| pair.0);
        standard.sort_by_key(|pair| pair.0);
        assert_eq!(ours, standard);
    }
}
