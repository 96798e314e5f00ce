//! `cargo xtask`: every build, test and measurement, on any system that has Rust.

mod serve;
mod suites;

use anyhow::Result;
use clap::Parser;
use xtask::{Profile, site, workspace};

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
    /// Write the static site to dist/
    Dist {
        /// Build quickly, without optimising
        #[arg(long)]
        dev: bool,
    },
    /// Run every test, the browser's included
    Test,
    /// Check formatting, lints and types
    Lint,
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
                dist(Profile::Release)?;
            }
            serve::serve(&workspace().join("dist"), port)
        }
        Task::Dist { dev } => dist(if dev { Profile::Dev } else { Profile::Release }),
        Task::Test => suites::test(),
        Task::Lint => suites::lint(),
        Task::Bench { only } => suites::bench(&only),
    }
}

fn dist(profile: Profile) -> Result<()> {
    site::build(&xtask::Builder::new(profile), &workspace().join("dist"))
}
