//! `veglas why`.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, bail};
use clap::Args;
use serde::Serialize;
use veglas_api::{Forecast, Prediction};
use veglas_app::{
    forecast,
    polling::Until,
    standing::{Grade, Standing, State},
};
use veglas_core::{Assessment, Lock, LockId, Report};
use veglas_nvdb::{Input, Progress};
use veglas_server::now;
use veglas_words::Names;

use crate::{
    named,
    remote::{Remote, ServerArgs},
    source::Source,
    terminal::{self, Format},
    text::{self, LANG, Page},
    wait::{self, exit_code},
};

/// Explain why a change set is waiting
#[derive(Args)]
#[command(
    after_help = "Exit codes: 1 it waits for a lock, 3 it waits for something else or its state is unknown, 4 it was rejected, 2 no answer, and otherwise 0."
)]
pub struct Why {
    /// The set's id or the start of it, a link to it, or a file that has been submitted
    #[arg(value_name = "ID|FILE")]
    set: PathBuf,
    /// Also say what would happen if this lock were released. Repeatable
    #[arg(long, value_name = "LOCK")]
    without: Vec<LockId>,
    /// List every overlap and object, not just the first few
    #[arg(long)]
    all: bool,
    /// JSON has one line for each set
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    standing: &'a Standing,
    /// `None` unless it waits, and its content could be read.
    report: Option<&'a Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    without: Option<&'a Forecast>,
}

struct Explanation {
    source: Source,
    assessment: Result<Assessment>,
    without: Option<Forecast>,
}

impl Why {
    pub fn run(self) -> Result<u8> {
        let (remote, mut worst) = (Remote::connect(&self.server)?, Grade::Fine);
        // A set that has been replaced is followed by its parts.
        for standing in wait::poll(
            &remote,
            &named::ids(&self.set, &remote)?,
            Until::Settled,
            Some(wait::SETTLING),
        )? {
            if self.format == Format::Text {
                terminal::print(text::standing(&standing))?;
            }
            let explanation = (standing.progress == Progress::Waiting)
                .then(|| self.explain(&standing))
                .transpose()?;
            match self.format {
                Format::Text => {
                    terminal::print(explanation.iter().flat_map(|it| self.lines(&standing, it)))?
                }
                Format::Json => terminal::print_json(&Line {
                    standing: &standing,
                    report: explanation
                        .as_ref()
                        .and_then(|it| Some(it.assessment.as_ref().ok()?.report())),
                    without: explanation.as_ref().and_then(|it| it.without.as_ref()),
                })?,
            }
            let is_held = standing.progress == Progress::Waiting
                || matches!(standing.state, State::Rejected | State::Unknown);
            worst = worst.max(if is_held { standing.grade() } else { Grade::Fine });
        }
        Ok(exit_code(worst))
    }

    fn explain(&self, Standing { id, status, .. }: &Standing) -> Result<Explanation> {
        let remote = Remote::connect(&self.server)?;
        let text = remote.ask(remote.client.nvdb.change_set(id));
        let mut set = text.and_then(|text| Ok(Input::from_text(text)?.change_set()?.set));
        if let Ok(set) = &mut set {
            Arc::make_mut(set).named_blockers = status.named_blockers();
        }
        let mut source = Source::of_server(remote, &Vec::from_iter(set.as_deref()))?;
        let blockers =
            status.blocking_locks.iter().filter_map(|id| source.evidence.locks().get(*id));
        let sequences: Vec<_> = blockers
            .flat_map(|lock| lock.scope.stretches.iter().take(3))
            .map(|it| it.sequence)
            .collect();
        source.name_roads(sequences);
        if let Some(id) = self.without.iter().find(|id| source.evidence.locks().get(**id).is_none())
        {
            bail!("--without: there is no lock {id}");
        }
        let assessment = set
            .as_ref()
            .map(|set| source.assess(set, None))
            .map_err(|error| anyhow::anyhow!("{error:#}"));
        let asked = source.remote.as_ref().filter(|_| !self.without.is_empty());
        let without = asked
            .map(|it| it.ask(forecast::of_release(&it.client, &source.evidence, &self.without)))
            .transpose()?;
        Ok(Explanation { source, assessment, without })
    }

    fn lines(
        &self,
        standing: &Standing,
        Explanation { source, assessment, without }: &Explanation,
    ) -> Vec<String> {
        let user = source.user();
        let named = |id: &LockId| match source.evidence.locks().get(*id) {
            Some(lock) => blocker(lock, Names::new(LANG, &source.evidence), user.as_deref()),
            None => format!("  Lock {id} is no longer in the list."),
        };
        let mut lines: Vec<_> =
            standing.blocking_locks.iter().map(named).chain([String::new()]).collect();
        let assessment = match assessment {
            Ok(assessment) => assessment,
            Err(error) => {
                lines.push(format!(
                    "Its content could not be read, so this is from its status alone: {error}"
                ));
                return lines;
            }
        };
        let unexplained = assessment.report().unexplained(&standing.blocking_locks);
        lines.extend((!unexplained.is_empty()).then(|| LANG.unexplained(&unexplained)));
        if unexplained.is_empty() || !assessment.verdict().is_clear() {
            lines.extend(
                Page { source, user: user.as_deref(), all: self.all }
                    .report("Checked now", assessment),
            );
        }
        lines.extend(without.iter().flat_map(|forecast| self.foretold(&standing.id, forecast)));
        lines
    }

    fn foretold(&self, id: &str, forecast: &Forecast) -> Vec<String> {
        let (own, others): (Vec<_>, Vec<_>) =
            forecast.sets.iter().partition(|it| it.set.change_set == id);
        let fate = own.first().map_or("It is not affected".into(), |it| LANG.fate(&it.fate));
        let other = |Prediction { set, fate }: &Prediction| {
            format!("  {} from {}: {}", set.change_set, LANG.owner(&set.owner()), LANG.fate(fate))
        };
        let headline = format!("Without {}: {fate}.", LANG.locks(&self.without));
        [headline]
            .into_iter()
            .chain(others.into_iter().map(other))
            .chain(LANG.forecast_limit(forecast))
            .collect()
    }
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
