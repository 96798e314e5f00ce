//! Tests, lints and benchmarks.

use std::{env, process::Command};

use anyhow::Result;
use xtask::{
    Builder, Profile,
    tools::{self, WASM_TARGET, cargo, command, run},
    workspace,
};

use crate::dist;

/// The crates that are built for browsers. The others they need come along.
const WASM_PACKAGES: &str = "--package veglas-panel --package veglas-local --all-features";

pub fn test() -> Result<()> {
    dist(Profile::Release)?;
    Builder::new(Profile::Dev).build_with(
        "veglas-local",
        "testing",
        &workspace().join("target/store-tests"),
    )?;
    let mut native = cargo("test --locked --workspace");
    if env::var_os("VEGLAS_SAMPLES").is_some() {
        native.args(["--", "--include-ignored"]);
    }
    run(&mut native)?;
    run(&mut with_browser("npx playwright test")?)
}

pub fn lint() -> Result<()> {
    // The type checker reads the bindings' declarations.
    dist(Profile::Release)?;
    tools::ensure_node_modules()?;
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    run(&mut cargo(&format!(
        "clippy --locked --target {WASM_TARGET} {WASM_PACKAGES} --all-targets -- -D warnings"
    )))?;
    run(&mut command("npx eslint --max-warnings 0"))?;
    run(&mut command("npx tsc"))
}

pub fn bench(only: &[String]) -> Result<()> {
    dist(Profile::Release)?;
    run(&mut cargo("build --locked --release --package veglas"))?;
    run(with_browser("node bench/run.js")?.args(only))
}

fn with_browser(line: &str) -> Result<Command> {
    tools::ensure_node_modules()?;
    let mut command = command(line);
    command.envs(tools::ensure_chromium()?.map(|path| ("VEGLAS_CHROMIUM", path)));
    Ok(command)
}
