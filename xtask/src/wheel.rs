//! The Python wheel that carries the command.

use std::{env::consts, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use xtask::{
    Builder, Profile,
    tools::{self, run},
};

const MATURIN: &str = "maturin==1.17.3";

fn python() -> Option<PathBuf> {
    ["python3", "python"].iter().find_map(|name| which::which(name).ok())
}

/// `maturin build`, from an environment of its own in the target folder.
pub fn build() -> Result<Command> {
    let environment = Builder::new(Profile::Release).target_dir.join(MATURIN.replace("==", "-"));
    let program = |name: &str| {
        let folder = environment.join(if cfg!(windows) { "Scripts" } else { "bin" });
        folder.join(name).with_extension(consts::EXE_EXTENSION)
    };
    if !program("maturin").exists() {
        run(Command::new(python().context("the wheel needs Python")?)
            .args(["-m", "venv"])
            .arg(&environment))?;
        run(Command::new(program("pip")).args([
            "install",
            "--quiet",
            "--disable-pip-version-check",
            MATURIN,
        ]))?;
    }
    let mut maturin = tools::building(program("maturin"));
    maturin.args(["build", "--locked"]);
    Ok(maturin)
}
