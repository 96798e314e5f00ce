//! A throw-away PostgreSQL on a free loopback port, for tests and benchmarks.

use std::{
    env, fs,
    net::TcpListener,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Result, ensure};
use tempfile::TempDir;
use xtask::tools::{apt_install, is_root, run};

pub struct Postgres {
    programs: PathBuf,
    folder: TempDir,
    port: u16,
}

fn programs() -> Option<PathBuf> {
    let debian = || {
        fs::read_dir("/usr/lib/postgresql")
            .ok()?
            .filter_map(|entry| Some(entry.ok()?.path().join("bin/initdb")))
            .filter(|path| path.exists())
            .max()
    };
    Some(
        debian().or_else(|| which::which("initdb").ok()?.canonicalize().ok())?.parent()?.to_owned(),
    )
}

impl Postgres {
    /// `None` where it isn't installed and can't be. In CI that is an error.
    pub fn start() -> Result<Option<Self>> {
        let Some(programs) =
            programs().or_else(|| apt_install("postgresql").then(programs).flatten())
        else {
            ensure!(env::var_os("CI").is_none(), "PostgreSQL is not installed");
            eprintln!("PostgreSQL is not installed, so what needs it is left out.");
            return Ok(None);
        };
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let postgres = Self { programs, folder: tempfile::tempdir()?, port };
        if is_root() {
            run(Command::new("chown").arg("postgres").arg(postgres.folder.path()))?;
        }
        run(postgres.command("initdb").args([
            "--username=veglas",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
            "--no-sync",
        ]))?;
        let settings = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''\nlogging_collector = on\n"
        );
        fs::write(postgres.folder.path().join("postgresql.auto.conf"), settings)?;
        run(postgres.command("pg_ctl").args(["start", "--wait"]).stderr(Stdio::null()))?;
        Ok(Some(postgres))
    }

    /// Where it is, where its programs are, and the words of a command that controls it.
    pub fn variables(&self) -> [(&'static str, String); 3] {
        let control = self.command("pg_ctl");
        let words: Vec<_> = [control.get_program()]
            .into_iter()
            .chain(control.get_args())
            .map(|word| word.to_string_lossy())
            .collect();
        [
            ("VEGLAS_TEST_POSTGRES", format!("postgres://veglas@127.0.0.1:{}", self.port)),
            ("VEGLAS_TEST_PG_PROGRAMS", self.programs.display().to_string()),
            ("VEGLAS_TEST_PG_CONTROL", words.join("\n")),
        ]
    }

    /// PostgreSQL refuses to run as root.
    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(self.programs.join(name));
        if is_root() {
            command = Command::new("runuser");
            command.args(["-u", "postgres", "--"]).arg(self.programs.join(name));
        }
        command
            .arg("-D")
            .arg(self.folder.path())
            .current_dir(self.folder.path())
            .stdout(Stdio::null());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.command("pg_ctl").args(["stop", "--mode=immediate"]).status();
    }
}
