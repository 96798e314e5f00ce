#![cfg(test)]

mod api;
mod crowds;
mod protocol;
mod recovery;
mod simulation;

use pollster::block_on;
use serde_json::{Value, json};
use veglas_engine::{store::MemoryStore, testing::*};

#[test]
fn the_memory_store_conforms() {
    let store = MemoryStore::default();
    block_on(conformance(store.clone(), store));
}

#[test]
fn every_scenario_holds() {
    for scenario in SCENARIOS {
        let store = MemoryStore::default();
        block_on(run_scenario(*scenario, async || store.clone()));
    }
}
