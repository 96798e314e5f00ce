//! `veglas watch`.

mod delivery;

use std::{collections::BTreeMap, ffi::OsString, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};
use veglas_app::watching::{Event, Seen};
use veglas_nvdb::client::Error;
use veglas_server::{now, outbound::environment};

use self::delivery::Message;
use crate::{
    FAILED,
    remote::{Remote, ServerArgs},
    state,
    terminal::{self, Format},
    text::LANG,
};

const FORMAT: u32 = 1;
/// NVDB asks for a minute between questions about a set that waits.
const NVDB_PACE: Duration = Duration::from_secs(60);
const ENGINE_PACE: Duration = Duration::from_secs(2);
const AFTER_FAILURE: Duration = Duration::from_secs(15);

/// Follow all your change sets, and tell when one is written, is rejected, gets another blocker or has waited a week
#[derive(Args)]
#[command(
    after_help = "With --once the exit code is 2 if the server could not be read or an event could not be delivered, and otherwise 0."
)]
pub struct Watch {
    /// Look once, tell what has happened since the last run, and end. For cron and Task Scheduler
    #[arg(long)]
    once: bool,
    /// Also post each event here, as JSON with a `text`
    #[arg(long, value_name = "URL", env = "VEGLAS_WEBHOOK", hide_env_values = true)]
    webhook: Option<String>,
    /// Post an Adaptive Card instead, as a Teams workflow expects
    #[arg(long, requires = "webhook")]
    teams: bool,
    /// Also run this program for each event, with the event's JSON on standard input and no shell
    #[arg(long, value_name = "PROGRAM")]
    exec: Option<OsString>,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGUMENT", requires = "exec")]
    arguments: Vec<OsString>,
    /// JSON has one line for each event
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Way {
    Print,
    Webhook,
    Program,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Memory {
    format: u32,
    /// By user, where that is known.
    seen: BTreeMap<String, Seen>,
    is_signed_out: bool,
    /// Oldest first. An event is written here before it is told.
    undelivered: Vec<(Way, Message)>,
}

impl Watch {
    pub fn run(self) -> Result<u8> {
        let is_address = |it: &String| it.starts_with("https://") || it.starts_with("http://");
        ensure!(
            self.webhook.as_ref().is_none_or(is_address),
            "--webhook: an address must begin with http:// or https://"
        );
        // Each way of being told has a memory of its own, so that two watches don't share the events out.
        let (server, program) = (
            environment(&self.server.server).context("--server")?.0,
            self.exec.iter().chain(&self.arguments),
        );
        let program: String = program.map(|word| format!("{} ", word.display())).collect();
        let key = state::key(&[&server, self.webhook.as_deref().unwrap_or_default(), &program]);
        let path = state::folder()?.join("watched").join(&key).with_extension("json");
        loop {
            let turn = state::take_turn(&key)?;
            let mut memory = Memory {
                format: FORMAT,
                ..state::read(&path, FORMAT, "delete it to watch from now on")?
            };
            let pace = self.look(&mut memory).inspect_err(terminal::complain);
            state::write(&path, &memory)?;
            let is_delivered = self.deliver(&mut memory, &path)?;
            drop(turn);
            match pace {
                _ if self.once => return Ok(if pace.is_ok() && is_delivered { 0 } else { FAILED }),
                Ok(pace) if is_delivered => std::thread::sleep(pace),
                Ok(pace) => std::thread::sleep(pace.max(AFTER_FAILURE)),
                Err(_) => std::thread::sleep(NVDB_PACE),
            }
        }
    }

    /// It connects anew each time, and so picks up a new `veglas login`. Gives the time to the next look.
    fn look(&self, memory: &mut Memory) -> Result<Duration> {
        let remote = Remote::connect(&self.server)?;
        let looked = remote.wait(async {
            let user = remote.client.user().await?;
            let seen = memory
                .seen
                .entry(user.as_ref().map(|it| it.name.to_lowercase()).unwrap_or_default())
                .or_default();
            let events;
            (events, *seen) = seen.look(&remote.client, user.as_ref(), now()).await?;
            Ok(events)
        });
        let (events, outcome) = match looked {
            Ok(events) => {
                memory.is_signed_out = false;
                (
                    events,
                    Ok(if remote.client.capabilities().feed { ENGINE_PACE } else { NVDB_PACE }),
                )
            }
            Err(error) => {
                let is_news = error == Error::SignedOut
                    && !std::mem::replace(&mut memory.is_signed_out, true);
                (Vec::from_iter(is_news.then_some(Event::SignedOut)), Err(remote.explain(&error)))
            }
        };
        let ways = [
            Some(Way::Print),
            self.webhook.as_ref().map(|_| Way::Webhook),
            self.exec.as_ref().map(|_| Way::Program),
        ];
        for event in events {
            let (id, server) =
                (uuid::Uuid::new_v4().to_string(), remote.client.nvdb.base().to_owned());
            let message = Message { id, time: now(), server, text: LANG.event(&event), event };
            memory.undelivered.extend(ways.into_iter().flatten().map(|way| (way, message.clone())));
        }
        outcome
    }

    /// Says whether nothing is left. A way that fails is not tried for later events, which keeps their order.
    fn deliver(&self, memory: &mut Memory, path: &Path) -> Result<bool> {
        let mut failed = Vec::new();
        while let Some(at) = memory.undelivered.iter().position(|(way, _)| !failed.contains(way)) {
            let (way, message) = &memory.undelivered[at];
            let outcome = match (way, &self.webhook, &self.exec) {
                (Way::Webhook, Some(address), _) => delivery::post(message, address, self.teams),
                (Way::Program, _, Some(program)) => {
                    delivery::run(message, program, &self.arguments)
                }
                _ => delivery::print(message, self.format),
            };
            match outcome {
                Ok(()) => {
                    memory.undelivered.remove(at);
                    state::write(path, memory)?;
                }
                Err(error) => {
                    terminal::complain(&error.context("an event will be delivered later"));
                    failed.push(*way);
                }
            }
        }
        Ok(failed.is_empty())
    }
}
