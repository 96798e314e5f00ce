//! `veglas wait`.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Args;
use veglas_app::{
    polling::{News, Poller, Until},
    standing::{Grade, Standing},
};

use crate::{
    documents::Documents,
    named,
    remote::{Remote, ServerArgs},
    terminal::{self, Format},
    text::{self, LANG},
};

/// How long a set that has just been started gets to show how it goes.
pub const SETTLING: Duration = Duration::from_secs(3);

/// Wait until change sets are written or rejected
#[derive(Args)]
#[command(
    after_help = "Exit codes: 0 all is written, 1 something still waits for a lock, 2 no answer, \
3 something is cancelled, not started or still under way, 4 something was rejected."
)]
pub struct Wait {
    /// Ids or the starts of them, links, or files that have been submitted
    #[arg(value_name = "ID|FILE", required = true)]
    sets: Vec<PathBuf>,
    /// Give up after this long, such as 90s, 20m or 2h. The sets go on waiting
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    server: ServerArgs,
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))
}

pub fn exit_code(grade: Grade) -> u8 {
    match grade {
        Grade::Fine => 0,
        Grade::WaitsForLock => 1,
        Grade::InDoubt => 3,
        Grade::Rejected => 4,
    }
}

impl Wait {
    pub fn run(self) -> Result<u8> {
        let remote = Remote::connect(&self.server)?;
        let ids: Vec<_> =
            self.sets.iter().map(|set| named::ids(set, &remote)).collect::<Result<_>>()?;
        let standings = poll(&remote, &ids.concat(), Until::Ended, self.timeout)?;
        match self.format {
            Format::Text => terminal::print(standings.iter().flat_map(text::standing))?,
            Format::Json => terminal::print_json(&standings)?,
        }
        Ok(standings.iter().map(Standing::grade).max().map_or(0, exit_code))
    }
}

/// A long wait tells of each change on standard error.
pub fn poll(
    remote: &Remote,
    ids: &[String],
    until: Until,
    limit: Option<Duration>,
) -> Result<Vec<Standing>> {
    let tell = |news: News| match news {
        News::Changed(set) if until == Until::Ended && !set.progress.has_ended() => {
            let locks = (!set.blocking_locks.is_empty())
                .then(|| format!(": {}", LANG.locks(&set.blocking_locks)));
            terminal::progress(&format!(
                "{}: {}{}",
                set.id,
                LANG.status(&set.status),
                locks.unwrap_or_default()
            ));
        }
        News::Changed(_) => {}
        News::Failed(error) => {
            terminal::progress(&format!("veglas: {error}; it will be asked again"))
        }
    };
    let documents = Documents::if_any(remote)?;
    let poller = Poller {
        client: &remote.client,
        documents: documents.as_ref().map(Documents::client),
        tell: &tell,
    };
    // Centuries are as good as for ever, and stay within a timestamp.
    remote.ask(poller.wait(ids, until, limit.map(|it| it.as_millis().min(1 << 42) as i64)))
}
