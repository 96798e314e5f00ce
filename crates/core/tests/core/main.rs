#![cfg(test)]

mod clashes;
mod index;
mod plans;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use veglas_core::*;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4242), failure_persistence: None, ..Config::default() }
}

fn on(sequence: u64, from: u32, to: u32) -> Stretch {
    let at = |steps| Position::from_steps(steps).unwrap();
    Stretch::new(SequenceId(sequence), at(from.min(to)), at(from.max(to))).unwrap()
}

/// Few sequences and few positions, of every magnitude, so that stretches collide and touch.
fn stretch() -> impl Strategy<Value = Stretch> {
    let position =
        || prop::sample::select(&[0, 1, 7, 8, 9, 64, 4096, 4097, 900_000, 50_000_000, 100_000_000]);
    (1..3u64, position(), position()).prop_map(|(sequence, from, to)| on(sequence, from, to))
}

fn scope(most_stretches: usize) -> impl Strategy<Value = Scope> {
    let mode = prop::sample::select(&[Mode::Normal, Mode::Secondary]);
    let types = prop::collection::vec(
        (1..4u32, mode).prop_map(|(id, mode)| LockedType::new(TypeId(id), mode)),
        1..3,
    );
    (prop::bool::weighted(0.1), types, prop::collection::vec(stretch(), 1..=most_stretches))
        .prop_map(|(network, types, stretches)| Scope { network, types, stretches })
}

fn evidence(rules: Rules, scopes: impl IntoIterator<Item = Scope>) -> Evidence {
    let locks = (1..).zip(scopes).map(|(id, scope)| Lock::new(LockId(id), scope).into());
    let mut evidence = Evidence::new(rules);
    evidence.add_locks(Origin::default(), LockList::whole(locks.collect()));
    evidence
}
