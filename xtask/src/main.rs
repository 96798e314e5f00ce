//! `cargo xtask`: every build, test and measurement, on any system that has Rust.

mod postgres;
mod release;
mod serve;
mod suites;
mod wheel;

use anyhow::Result;
use clap::Parser;
use xtask::{Builder, Profile, leaflet, package, site, workspace};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the panel and serve it on this machine
    Serve {
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Serve what is in dist/ without building
        #[arg(long)]
        no_build: bool,
    },
    /// Write the static site to dist/ and the npm package to pkg/
    Dist {
        /// Build quickly, without optimising
        #[arg(long)]
        dev: bool,
    },
    /// Add the engine in the browser and the map's library to a folder that Trunk has built
    #[command(hide = true)]
    TrunkHook {
        #[arg(env = "TRUNK_STAGING_DIR")]
        out: std::path::PathBuf,
    },
    /// Run every test, the browser's included
    Test {
        /// Run only the native tests that need nothing installed
        #[arg(long, conflicts_with_all = ["dev", "only"])]
        quick: bool,
        /// Run only the browser tests, on an unoptimised build, in Chromium and without PostgreSQL
        #[arg(long)]
        dev: bool,
        /// Run only the browser and end-to-end tests, with these arguments for Playwright
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        only: Vec<String>,
    },
    /// Check formatting, lints and types
    Lint,
    /// Write the command for this system, packed and as a wheel, to target/release-files/
    Release {
        /// Build the command for this target triple
        #[arg(long)]
        target: Option<String>,
        /// Also pack the static site and the npm package
        #[arg(long)]
        web: bool,
    },
    /// Run the benchmarks and print their table
    Bench {
        /// Run only the benchmarks with these names
        only: Vec<String>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Serve { port, no_build } => {
            if !no_build {
                site::build(&Builder::new(Profile::Release), &workspace().join("dist"))?;
            }
            serve::serve(&workspace().join("dist"), port)
        }
        Task::Dist { dev } => dist(if dev { Profile::Dev } else { Profile::Release }),
        Task::TrunkHook { out } => {
            let builder = Builder::new(Profile::Dev);
            builder.build("veglas-local", &out)?;
            leaflet::add_to(&out, &builder.target_dir)
        }
        Task::Release { target, web } => release::release(target.as_deref(), web),
        Task::Test { quick: true, .. } => suites::test_quickly(),
        Task::Test { dev: true, only, .. } => suites::test_dev_build(&only),
        Task::Test { only, .. } => suites::test(&only),
        Task::Lint => suites::lint(),
        Task::Bench { only } => suites::bench(&only),
    }
}

fn dist(profile: Profile) -> Result<()> {
    let (builder, site) = (Builder::new(profile), workspace().join("dist"));
    site::build(&builder, &site)?;
    package::build(&builder, &site, &workspace().join("pkg"))
}
