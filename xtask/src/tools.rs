//! Runs the tools that tasks need, and installs those that are missing.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::workspace;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The words of `line` as a command in the workspace's root.
pub fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    // On Windows, npm and npx are scripts that `Command` doesn't find by itself.
    let mut command = Command::new(which::which(program).unwrap_or(program.into()));
    command.args(words).current_dir(workspace());
    command
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = building(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' '));
    command
}

/// Cargo, or a program that runs it.
pub fn building(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(workspace());
    // Inside a build script, these are the flags and wrappers for another target.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        command.env_remove(name);
    }
    // Cargo sets these for xtask itself. Build scripts that watch them would be run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            command.env_remove(name);
        }
    }
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("could not run {program}; the README lists the prerequisites"))?;
    ensure!(status.success(), "{program} {:?} failed", command.get_args().collect::<Vec<_>>());
    Ok(())
}

pub fn ensure_wasm_target() -> Result<()> {
    let libraries =
        command(&format!("rustc --print target-libdir --target {WASM_TARGET}")).output()?;
    if Path::new(String::from_utf8(libraries.stdout)?.trim()).exists() {
        return Ok(());
    }
    run(&mut command(&format!("rustup target add {WASM_TARGET}")))
}

pub fn ensure_node_modules() -> Result<()> {
    let modified =
        |path: &str| workspace().join(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    run(&mut command("npm ci --no-audit --no-fund"))
}

pub fn is_root() -> bool {
    command("id -u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

/// Installs a package if this is Debian or a relative, and we may. Says whether it did.
pub fn apt_install(package: &str) -> bool {
    is_root()
        && run(&mut command("apt-get update -qq")).is_ok()
        && run(command("apt-get install -y -qq")
            .arg(package)
            .env("DEBIAN_FRONTEND", "noninteractive"))
        .is_ok()
}

/// The Chromium to test in. `None` means Playwright's own, which is then installed.
pub fn ensure_chromium() -> Result<Option<PathBuf>> {
    let installed = || {
        ["chromium", "chromium-browser", "google-chrome"]
            .iter()
            .find_map(|name| which::which(name).ok())
    };
    let found = env::var_os("VEGLAS_CHROMIUM")
        .map(PathBuf::from)
        .or_else(installed)
        .or_else(|| apt_install("chromium").then(installed).flatten());
    if found.is_none() {
        run(&mut command("npx playwright install chromium"))?;
    }
    Ok(found)
}

/// The Firefox to test in, if there is one or one can be installed.
pub fn ensure_firefox() -> Option<PathBuf> {
    let installed = || ["firefox", "firefox-esr"].iter().find_map(|name| which::which(name).ok());
    env::var_os("VEGLAS_FIREFOX")
        .map(PathBuf::from)
        .or_else(installed)
        .or_else(|| apt_install("firefox-esr").then(installed).flatten())
}
