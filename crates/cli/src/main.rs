//! The `veglas` command.

mod admin;
mod check;
mod doctor;
mod documents;
mod fetch;
mod files;
mod list;
mod login;
mod named;
mod remote;
mod replace;
mod serve;
mod show;
mod source;
mod split;
mod state;
mod submit;
mod terminal;
mod text;
mod wait;
mod watch;
mod why;

use std::{env, ffi::OsString, net::TcpListener, process::ExitCode};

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
    Submit(submit::Submit),
    Wait(wait::Wait),
    List(list::List),
    Watch(watch::Watch),
    Why(why::Why),
    Fetch(fetch::Fetch),
    Doctor(doctor::Doctor),
    Login(login::Login),
    Logout(login::Logout),
    Serve(serve::Serve),
    User(admin::Users),
    Import(admin::Import),
    Backup(admin::Backup),
    Restored(admin::Restored),
}

/// A double click in Windows gives no arguments, and whoever does that wants the panel. The forwarder
/// stores nothing, and sends NVDB nothing until they sign in.
fn arguments(mut given: Vec<OsString>, is_windows: bool) -> Vec<OsString> {
    if is_windows && given.len() == 1 {
        terminal::progress(
            "Opening the panel. Close this window to stop it. `veglas --help` lists the commands.",
        );
        // The same port each time keeps what the browser has stored.
        let port = if TcpListener::bind("127.0.0.1:8080").is_ok() { 8080 } else { 0 };
        given.extend(
            format!("serve --nvdb prod --open --log warn --listen 127.0.0.1:{port}")
                .split(' ')
                .map(OsString::from),
        );
    }
    given
}

fn main() -> ExitCode {
    let done = |()| 0;
    let outcome = match Cli::parse_from(arguments(env::args_os().collect(), cfg!(windows))).command
    {
        Command::Check(check) => check.run(),
        Command::Why(why) => why.run(),
        Command::Fetch(fetch) => fetch.run(),
        Command::Split(split) => split.run(),
        Command::Submit(submit) => submit.run(),
        Command::Wait(wait) => wait.run(),
        Command::Watch(watch) => watch.run(),
        Command::Doctor(doctor) => doctor.run(),
        Command::List(list) => list.run().map(done),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_arguments_lead_to_the_panel_on_windows_and_to_the_usage_elsewhere() {
        let parse = |is_windows| Cli::try_parse_from(arguments(vec!["veglas".into()], is_windows));
        assert!(matches!(parse(true), Ok(Cli { command: Command::Serve(_) })));
        assert!(parse(false).is_err());
    }
}
