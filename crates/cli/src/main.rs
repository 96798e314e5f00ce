//! The `veglas` command.

mod admin;
mod check;
mod fetch;
mod files;
mod login;
mod remote;
mod serve;
mod show;
mod source;
mod split;
mod terminal;
mod text;
mod why;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The system's allocator takes a quarter of the server's time, and musl's far more.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    Split(split::Split),
    Show(show::Show),
    Why(why::Why),
    Fetch(fetch::Fetch),
    Login(login::Login),
    Logout(login::Logout),
    Serve(serve::Serve),
    User(admin::Users),
    Import(admin::Import),
    Backup(admin::Backup),
    Restored(admin::Restored),
}

fn main() -> ExitCode {
    let done = |()| 0;
    let outcome = match Cli::parse().command {
        Command::Check(check) => check.run(),
        Command::Why(why) => why.run(),
        Command::Fetch(fetch) => fetch.run(),
        Command::Split(split) => split.run().map(done),
        Command::Show(show) => show.run().map(done),
        Command::Login(login) => login.run().map(done),
        Command::Logout(logout) => logout.run().map(done),
        Command::Serve(serve) => serve.run().map(done),
        Command::User(users) => users.run().map(done),
        Command::Import(import) => import.run().map(done),
        Command::Backup(backup) => backup.run().map(done),
        Command::Restored(restored) => restored.run().map(done),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        terminal::complain(&error);
        FAILED
    }))
}
