//! Compiles a crate to WebAssembly and generates its JavaScript bindings.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::{
    tools::{self, WASM_TARGET, cargo, run},
    workspace,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Dev,
    Release,
}

pub struct Builder {
    pub profile: Profile,
    pub target_dir: PathBuf,
}

impl Builder {
    pub fn new(profile: Profile) -> Self {
        let target_dir = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        Self { profile, target_dir: workspace().join(target_dir) }
    }

    /// Writes `<package>.js` and `<package>_bg.wasm` to `out`, under the names that Trunk uses.
    pub fn build(&self, package: &str, out: &Path) -> Result<()> {
        self.build_with(package, "", out)
    }

    pub fn build_with(&self, package: &str, features: &str, out: &Path) -> Result<()> {
        tools::ensure_wasm_target()?;
        let (profile, folder) = match self.profile {
            Profile::Dev => ("dev", "debug"),
            Profile::Release => ("wasm", "wasm"),
        };
        let mut build = cargo(&format!(
            "build --locked --lib --target {WASM_TARGET} --profile {profile} --package {package}"
        ));
        if self.profile == Profile::Release {
            // SIMD moves a value in fewer instructions. Every browser that has the panel's CSS has it.
            let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
            flags.extend(
                private_folders().map(|it| format!("--remap-path-prefix={}=", it.display())),
            );
            build.args(["--config", &format!("target.{WASM_TARGET}.rustflags={flags:?}")]);
        }
        run(build.args(["--features", features, "--target-dir"]).arg(&self.target_dir))?;

        let built = self.target_dir.join(WASM_TARGET).join(folder).join(package.replace('-', "_"));
        Bindgen::new()
            .input_path(built.with_extension("wasm"))
            .out_name(package)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(false)
            .remove_producers_section(true)
            .remove_name_section(
                self.profile == Profile::Release && env::var_os("VEGLAS_SYMBOLS").is_none(),
            )
            .generate(out)
    }
}

/// Those that a panic's place could begin with. The compiler takes the last that fits.
fn private_folders() -> impl Iterator<Item = PathBuf> {
    let home = env::home_dir();
    let named = |variable| env::var_os(variable).map(PathBuf::from);
    let cargo = named("CARGO_HOME").or(home.as_ref().map(|home| home.join(".cargo")));
    let registries = cargo.iter().flat_map(|cargo| cargo.join("registry/src").read_dir()).flatten();
    let mut registries: Vec<_> = registries.flatten().map(|registry| registry.path()).collect();
    registries.sort();
    [home, named("RUSTUP_HOME"), cargo, Some(workspace().into())]
        .into_iter()
        .flatten()
        .chain(registries)
}
