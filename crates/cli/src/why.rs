//! `veglas why`.

use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use veglas_core::{Lock, LockId, Verdict};
use veglas_nvdb::{Input, Progress, Status};
use veglas_server::now;
use veglas_words::Names;

use crate::{
    check::exit_code,
    remote::{Remote, ServerArgs},
    source::Source,
    terminal,
    text::{LANG, Page},
};

/// Explain why a change set is waiting
#[derive(Args)]
#[command(
    after_help = "Exit codes: 1 it waits for a lock, 3 it waits for something else or its state is unknown, 4 it was rejected, 2 no answer, and otherwise 0."
)]
pub struct Why {
    /// The set's id or the start of it, or a link to it in either control panel
    id: String,
    /// Also say what would happen if this lock were released. Repeatable
    #[arg(long, value_name = "LOCK")]
    without: Vec<LockId>,
    /// List every overlap and object, not just the first few
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    server: ServerArgs,
}

/// The last part of a link, or the whole of anything else.
pub fn set_id(text: &str) -> &str {
    text.trim().trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

impl Why {
    pub fn run(self) -> Result<u8> {
        let remote = Remote::connect(&self.server)?;
        let id = &remote.find_set(&self.id)?;
        let status = remote.ask(remote.client.nvdb.status(id))?;
        terminal::print(standing(id, &status))?;
        if status.progress != Progress::Waiting {
            return Ok(match &status.progress {
                Progress::Rejected => exit_code(Verdict::Rejected),
                known if Progress::KNOWN.contains(known) => 0,
                _ => exit_code(Verdict::Uncertain),
            });
        }

        let text = remote.ask(remote.client.nvdb.change_set(id));
        let mut file = text.and_then(|text| Ok(Input::from_text(text)?.change_set()?));
        if let Ok(file) = &mut file {
            Arc::make_mut(&mut file.set).named_blockers = status.named_blockers();
        }
        let mut source =
            Source::of_server(remote, &Vec::from_iter(file.iter().map(|file| &*file.set)))?;
        let user = source.user();
        let stretches = status
            .blocking_locks
            .iter()
            .filter_map(|id| source.evidence.locks().get(*id))
            .flat_map(|lock| lock.scope.stretches.iter().take(3));
        source.name_roads(stretches.map(|stretch| stretch.sequence).collect::<Vec<_>>());
        let named = |id: &LockId| match source.evidence.locks().get(*id) {
            Some(lock) => blocker(lock, Names::new(LANG, &source.evidence), user.as_deref()),
            None => format!("  Lock {id} is no longer in the list."),
        };
        let mut lines: Vec<_> =
            status.blocking_locks.iter().map(named).chain([String::new()]).collect();

        match file {
            Err(error) => lines.push(format!(
                "Its content could not be read, so this is from its status alone: {error:#}"
            )),
            Ok(file) => {
                if let Some(id) =
                    self.without.iter().find(|id| source.evidence.locks().get(**id).is_none())
                {
                    bail!("--without: there is no lock {id}");
                }
                let assessment = source.assess(&file.set, None);
                let report = assessment.report();
                let after = (!self.without.is_empty())
                    .then(|| source.evidence.what_if(&self.without, &[&file.set]));
                let unexplained = report.unexplained(&status.blocking_locks);
                lines.extend((!unexplained.is_empty()).then(|| LANG.unexplained(&unexplained)));
                if unexplained.is_empty() || !report.verdict.is_clear() {
                    let page = Page { source: &source, user: user.as_deref(), all: self.all };
                    lines.extend(page.report("Checked now", &assessment));
                }
                let without = LANG.locks(&self.without);
                lines.extend(after.iter().flatten().map(|report| {
                    format!("Without {without}: {}", LANG.headline(report, &source.against))
                }));
            }
        }
        terminal::print(lines)?;
        Ok(exit_code(if status.waits_for_lock() { Verdict::Blocked } else { Verdict::Uncertain }))
    }
}

fn standing(id: &str, status: &Status) -> Vec<String> {
    let codes = status.codes(", ");
    let received = status
        .received
        .map(|received| format!(" It was received {}.", LANG.ago(received, now())))
        .unwrap_or_default();
    let mut lines = vec![format!("{id}: {} ({codes}).{received}", LANG.status(status))];
    lines.extend(status.notices.errors.iter().map(|error| format!("  {}", LANG.notice(error))));
    for object in &status.objects {
        let name =
            object.temp_id.clone().or(object.nvdb_id.map(|id| id.to_string())).unwrap_or_default();
        lines.extend(
            object.notices.errors.iter().map(|error| format!("  {name}: {}", LANG.notice(error))),
        );
    }
    lines
}

fn blocker(lock: &Lock, names: Names, user: Option<&str>) -> String {
    let holder = LANG.holder(lock, user, now());
    format!(
        "  The server names lock {}, {holder}: {} on {}",
        lock.id,
        names.scope(&lock.scope),
        names.places(&lock.scope.stretches, 3)
    )
}
