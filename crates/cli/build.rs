//! Puts the panel inside the command, so that `cargo install` alone gives a server with a panel.

use std::{env, path::PathBuf};

use xtask::{Builder, Profile, site, workspace};

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-env-changed=VEGLAS_PANEL");
    let panel = match env::var_os("VEGLAS_PANEL") {
        Some(built) => {
            println!("cargo::rerun-if-changed={}", built.display());
            built.into()
        }
        // A debug build reads `dist/` when it runs, and so needn't wait for the wasm.
        None if env::var("PROFILE")? == "debug" => workspace().join("dist"),
        None => {
            for source in
                ["src", "static", "crates", "examples", "index.html", "Cargo.toml", "Cargo.lock"]
            {
                println!("cargo::rerun-if-changed={}", workspace().join(source).display());
            }
            // Cargo holds the lock on its own target folder while this runs.
            let out = PathBuf::from(env::var("OUT_DIR")?);
            site::build(
                &Builder { profile: Profile::Release, target_dir: out.join("target") },
                &out.join("panel"),
            )?;
            out.join("panel")
        }
    };
    println!("cargo::rustc-env=VEGLAS_PANEL={}", panel.display());
    Ok(())
}
