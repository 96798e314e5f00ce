//! The conformance suite and the engine's scenarios, on each SQL store.
#![cfg(test)]

use pollster::block_on;
use veglas_engine::testing::{SCENARIOS, conformance, run_scenario};
use veglas_server::{Location, SqlStore};

/// `new` makes an empty database with this name.
fn check(mut new: impl FnMut(&str) -> Location) {
    let open = |location: &Location| SqlStore::open(location).unwrap();
    let location = new("conformance");
    block_on(conformance(open(&location), open(&location)));
    for scenario in SCENARIOS {
        let location = new(scenario.0);
        block_on(run_scenario(*scenario, async || open(&location)));
    }
}

#[test]
fn sqlite_conforms() {
    let folder = tempfile::tempdir().unwrap();
    check(|name| Location::Folder(folder.path().join(name)));
}

#[test]
#[ignore = "needs VEGLAS_TEST_POSTGRES, which `cargo xtask test` sets"]
fn postgres_conforms() {
    let server = std::env::var("VEGLAS_TEST_POSTGRES").unwrap();
    let mut client =
        postgres::Client::connect(&format!("{server}/postgres"), postgres::NoTls).unwrap();
    check(|name| {
        let name = format!("{name}-{}", std::process::id());
        client.batch_execute(&format!("CREATE DATABASE \"{name}\"")).unwrap();
        Location::Postgres(format!("{server}/{name}"))
    });
}
