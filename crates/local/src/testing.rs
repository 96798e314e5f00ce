//! The engine's own checks, on IndexedDB. A failure is a panic, which the page sees as an error.

use veglas_engine::testing::{SCENARIOS, conformance, run_scenario};
use wasm_bindgen::prelude::*;

use crate::indexed_db::IndexedDb;

/// Gives the number of scenarios that were run.
#[wasm_bindgen]
pub async fn check_store() -> usize {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let open = async |name| IndexedDb::open(name).await.unwrap_throw();
    conformance(open("conformance").await, open("conformance").await).await;
    for scenario in SCENARIOS {
        run_scenario(*scenario, async || open(scenario.0).await).await;
    }
    SCENARIOS.len()
}
