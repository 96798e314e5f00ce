//! Tests, lints and benchmarks.

use std::{env, path::PathBuf, process::Command};

use anyhow::Result;
use xtask::{
    Builder, Profile, site,
    tools::{self, WASM_TARGET, cargo, command, run},
    workspace,
};

use crate::{dist, postgres::Postgres, wheel};

/// The crates that are built for browsers. The others they need come along.
const WASM_PACKAGES: &str = "--package veglas-panel --package veglas-local --package veglas-module --package veglas-empty-app --all-features";

pub fn test(only: &[String]) -> Result<()> {
    dist(Profile::Release)?;
    build_store_tests()?;
    let postgres = Postgres::start()?;
    if only.is_empty() {
        let mut native = cargo("test --locked --workspace -- --include-ignored");
        native.args(
            ["--skip", "samples::"].iter().filter(|_| env::var_os("VEGLAS_SAMPLES").is_none()),
        );
        native.args(["--skip", "postgres"].iter().filter(|_| postgres.is_none()));
        run(native.envs(postgres.iter().flat_map(Postgres::variables)))?;
    }
    let wheels = build_wheel()?;
    run(&mut cargo("build --locked --workspace"))?;
    let mut browser = with_browser("npx playwright test")?;
    browser
        .envs(wheels.map(|folder| ("VEGLAS_WHEELS", folder)))
        .env("VEGLAS_COMMAND", command_path("debug"))
        .envs(tools::ensure_firefox().map(|path| ("VEGLAS_FIREFOX", path)));
    run(browser.args(only).envs(postgres.iter().flat_map(Postgres::variables)))
}

pub fn test_quickly() -> Result<()> {
    run(&mut cargo("test --locked --workspace --tests --quiet"))
}

pub fn test_dev_build(only: &[String]) -> Result<()> {
    dist(Profile::Dev)?;
    build_store_tests()?;
    run(&mut cargo("build --locked --workspace"))?;
    // The sizes are those of a release.
    let mut browser =
        with_browser("npx playwright test --project=chromium --no-deps --grep-invert=tripwires")?;
    run(browser.env("VEGLAS_COMMAND", command_path("debug")).args(only))
}

/// Gives its folder, or `None` on a machine where Python can't make an environment.
fn build_wheel() -> Result<Option<PathBuf>> {
    let Ok(mut build) =
        wheel::build().inspect_err(|error| eprintln!("The wheel is not tested: {error:#}"))
    else {
        return Ok(None);
    };
    let out = workspace().join("target/test-wheel");
    site::empty(&out)?;
    run(build.arg("--out").arg(&out))?;
    Ok(Some(out))
}

fn build_store_tests() -> Result<()> {
    let out = workspace().join("target/store-tests");
    Builder::new(Profile::Dev).build_with("veglas-local", "testing", &out)
}

pub fn lint() -> Result<()> {
    // The type checker reads the bindings' declarations.
    dist(Profile::Release)?;
    tools::ensure_node_modules()?;
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    run(&mut cargo(&format!(
        "clippy --locked --target {WASM_TARGET} {WASM_PACKAGES} --all-targets -- -D warnings"
    )))?;
    run(&mut command("npx eslint --max-warnings 0"))?;
    run(&mut command("npx tsc"))
}

pub fn bench(only: &[String]) -> Result<()> {
    dist(Profile::Release)?;
    run(cargo("build --locked --release --package veglas")
        .env("VEGLAS_PANEL", workspace().join("dist")))?;
    Builder::new(Profile::Release)
        .build("veglas-empty-app", &workspace().join("target/empty-app"))?;
    let postgres = Postgres::start()?;
    let mut bench = with_browser("node --expose-gc bench/run.js")?;
    run(bench
        .args(only)
        .env("VEGLAS_COMMAND", command_path("release"))
        .envs(postgres.iter().flat_map(Postgres::variables)))
}

fn command_path(profile: &str) -> PathBuf {
    Builder::new(Profile::Release)
        .target_dir
        .join(profile)
        .join("veglas")
        .with_extension(env::consts::EXE_EXTENSION)
}

fn with_browser(line: &str) -> Result<Command> {
    tools::ensure_node_modules()?;
    let mut command = command(line);
    command.envs(tools::ensure_chromium()?.map(|path| ("VEGLAS_CHROMIUM", path)));
    Ok(command)
}
