//! The `veglas` command.

mod check;
mod files;
mod source;
mod terminal;
mod text;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit code for bad input, or no answer from a server. Clap uses it too.
const FAILED: u8 = 2;

/// Tells whether an NVDB lock or change set would block, before you submit it.
#[derive(Parser)]
#[command(name = "veglas", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Check(check) => check.run(),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        terminal::complain(&error);
        FAILED
    }))
}

fn now() -> veglas_core::Timestamp {
    std::time::SystemTime::now().into()
}
