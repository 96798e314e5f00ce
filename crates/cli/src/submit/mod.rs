//! `veglas submit`.

mod kin;
mod outcome;
mod unsent;

use std::{
    cell::Cell,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use clap::Args;
use veglas_app::{
    polling::Until,
    sending::Submission,
    submitting::{Error, Journal, Keeper, Options, Step, Submitter},
};
use veglas_words::t;

use self::outcome::Sent;
use crate::{
    FAILED,
    named::{self, Named},
    remote::{Remote, ServerArgs},
    state,
    terminal::{self, Format},
    text::LANG,
    wait,
};

/// Check change sets and send them, each object once however often this is run
#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 nothing is held up (with --wait: all is written), 1 something waits for a lock, \
2 bad input or no answer, 3 something was not sent or is in doubt, 4 something was or would be rejected."
)]
pub struct Submit {
    /// Change sets, in XML or JSON. `-` is standard input. An id or a link names a set on the server
    #[arg(value_name = "FILE|ID", required = true)]
    files: Vec<PathBuf>,
    /// Send what can go now, and what must wait as sets of its own. Otherwise a file is sent only if all of it is clear
    #[arg(long)]
    split: bool,
    /// Cut sets further. Objects that depend on each other still stay together
    #[arg(long, value_name = "N")]
    max_objects: Option<NonZeroUsize>,
    /// Have the server try what could go now, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Also send what is blocked, has a gap or would be rejected, and parts that were cancelled or rejected
    #[arg(long)]
    force: bool,
    /// Send it anew, although it has been sent before. New objects are then written twice
    #[arg(long)]
    again: bool,
    /// Wait until all that was sent is written or rejected
    #[arg(long)]
    wait: bool,
    /// With --wait, give up after this long, such as 90s, 20m or 2h
    #[arg(long, value_name = "DURATION", requires = "wait", value_parser = wait::duration)]
    timeout: Option<Duration>,
    /// Where to save what is not sent
    #[arg(long, value_name = "DIR", default_value = "veglas-unsent")]
    unsent: PathBuf,
    /// JSON has one line for each file
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    server: ServerArgs,
}

struct JournalFile<'a> {
    name: &'a str,
    /// A dry run is not remembered.
    path: Option<PathBuf>,
    kin: Vec<String>,
    has_started: &'a Cell<bool>,
}

impl Keeper for JournalFile<'_> {
    fn keep(&self, journal: &Journal) -> Result<(), String> {
        self.path
            .iter()
            .try_for_each(|path| state::write(path, journal))
            .map_err(|error| format!("{error:#}"))
    }

    fn kin(&self) -> &[String] {
        &self.kin
    }

    fn tell(&self, step: Step) {
        self.has_started.update(|so| so || matches!(step, Step::Registered(_) | Step::Started(_)));
        let count = |objects: usize| t!(LANG, "count-objects", objects = objects);
        let text = match step {
            Step::Comparing => "comparing it with your other sets".into(),
            Step::Checking { objects } => format!("checking {}", count(objects)),
            Step::Found(part) => format!("found {} in {}", count(part.objects.len()), part.id),
            Step::Registered(part) => {
                format!("registered {} as {}", count(part.objects.len()), part.id)
            }
            Step::Started(part) => format!("started {}", part.id),
        };
        terminal::progress(&format!("{}: {text}", self.name));
    }
}

impl Submit {
    pub fn run(self) -> Result<u8> {
        let remote = Remote::connect(&self.server)?;
        // Nothing is sent unless every file can be read.
        let read = |path: &PathBuf| {
            Named::read(path, Some(&remote)).and_then(|it| Ok((it.submission()?, it.name)))
        };
        let files: Vec<_> = self.files.iter().map(read).collect::<Result<_>>()?;
        terminal::progress(&format!(
            "{} {}",
            if self.dry_run { "Dry run on" } else { "Sending to" },
            remote.environment
        ));

        let Self { split, force, again, dry_run, .. } = self;
        let options = Options {
            split,
            force,
            again,
            dry_run,
            most_objects: self.max_objects.map(NonZeroUsize::get),
        };
        let submitter = remote.ask(Submitter::new(&remote.client, options))?;
        let turn = state::take_turn(&state::key(&[remote.client.nvdb.base()]))?;
        let mut all: Vec<_> = files
            .into_iter()
            .map(|(file, name)| self.send(name, file, &submitter, &remote))
            .collect();
        drop(turn);

        self.follow(&mut all, &remote);
        for sent in &all {
            match self.format {
                Format::Text => terminal::print(sent.lines(&remote, dry_run))?,
                Format::Json => terminal::print_json(&sent.line(&remote, dry_run))?,
            }
        }
        let grades: Option<Vec<_>> = all.iter().map(|sent| sent.grade(self.wait)).collect();
        Ok(grades.and_then(|all| all.into_iter().max()).map_or(FAILED, wait::exit_code))
    }

    fn send(&self, name: String, file: Submission, submitter: &Submitter, remote: &Remote) -> Sent {
        let (mut journal, mut unsent_file, has_started) =
            (Journal::default(), None, Cell::new(false));
        let mut send = || {
            let path = named::journal_path(remote, &file)?;
            let kin = kin::find_and_note(&path, remote.client.nvdb.base(), &file)?;
            let keeper = JournalFile {
                name: &name,
                path: Some(path).filter(|_| !self.dry_run),
                kin,
                has_started: &has_started,
            };
            journal = keeper.path.as_deref().map_or(Ok(Journal::default()), named::read_journal)?;
            let short_name = Path::new(&name).file_name().unwrap_or_default().to_string_lossy();
            let outcome = remote
                .wait(submitter.submit(&short_name, &file, &mut journal, &keeper))
                .map_err(|error| match error {
                    Error::Source(error) => remote.explain(&error),
                    other => other.into(),
                })?;
            if let Some(path) = &keeper.path {
                unsent_file = unsent::save(&self.unsent, &name, path, &file, &outcome.unsent)
                    .inspect_err(terminal::complain)
                    .ok()
                    .flatten();
            }
            anyhow::Ok(outcome)
        };
        let outcome = send().with_context(|| name.clone()).inspect_err(terminal::complain);
        Sent {
            name,
            file,
            journal,
            outcome,
            unsent_file,
            is_new: has_started.get(),
            sets: Vec::new(),
        }
    }

    fn follow(&self, all: &mut [Sent], remote: &Remote) {
        let (until, limit) = if self.wait {
            (Until::Ended, self.timeout)
        } else {
            (Until::Settled, Some(wait::SETTLING))
        };
        let began = Instant::now();
        for sent in all {
            match wait::poll(
                remote,
                &sent.journal.ids(),
                until,
                limit.map(|it| it.saturating_sub(began.elapsed())),
            ) {
                Ok(sets) => sent.sets = sets,
                Err(error) => {
                    terminal::complain(&error);
                    sent.outcome = Err(error);
                }
            }
        }
    }
}
