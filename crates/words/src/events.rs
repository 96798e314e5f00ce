//! What has happened to a set or a lock, in a line.

use veglas_api::{Fate, Forecast};
use veglas_app::{
    lists::short_id,
    replacing::Replaced,
    watching::{Blocker, Event, Named},
};

use crate::{Lang, t};

impl Lang {
    pub fn event(self, event: &Event) -> String {
        let name = event.set().map(|Named { id, reference }| match reference {
            Some(text) => format!("{} ({})", t!(self, "quoted", text = text), short_id(id)),
            None => short_id(id).to_owned(),
        });
        let name = name.unwrap_or_default();
        match event {
            Event::Written { .. } => t!(self, "event-written", name = name),
            Event::DryRunPassed { .. } => t!(self, "event-dry-run-passed", name = name),
            Event::Rejected { errors, .. } => {
                let rejected = t!(self, "event-rejected", name = name);
                errors
                    .first()
                    .map_or(rejected.clone(), |error| format!("{rejected} {}", self.notice(error)))
            }
            Event::Cancelled { .. } => t!(self, "event-cancelled", name = name),
            Event::Blocked { locks, .. } => {
                let held = |Blocker { id, owner }: &Blocker| {
                    t!(self, "event-blocker", id = id, owner = self.owner(owner))
                };
                t!(
                    self,
                    "event-now-blocked",
                    name = name,
                    blockers = self.listed(locks.iter().map(held).collect(), 3)
                )
            }
            Event::WaitedAWeek { since, .. } => {
                t!(self, "event-waited-a-week", name = name, date = since.date())
            }
            Event::HoldsUp { lock_id, owner } => {
                t!(self, "event-holds-up", id = lock_id, owner = self.owner(owner))
            }
            Event::SignedOut => t!(self, "event-signed-out"),
        }
    }

    pub fn fate(self, fate: &Fate) -> String {
        match fate {
            Fate::Runs => t!(self, "what-if-runs"),
            Fate::MayRun => t!(self, "what-if-may-run"),
            Fate::Waits(locks) => t!(self, "what-if-waits", blockers = self.locks(locks)),
            Fate::HeldUp(locks) => t!(self, "what-if-held-up", blockers = self.locks(locks)),
            Fate::Rejected => t!(self, "what-if-rejected"),
            Fate::RejectedWhenStarted => t!(self, "what-if-rejected-later"),
        }
    }

    /// What a forecast can't know.
    pub fn forecast_limit(self, forecast: &Forecast) -> Option<String> {
        match forecast {
            Forecast { is_exact: false, .. } => Some(t!(self, "what-if-estimate")),
            Forecast { sees_all: false, .. } => Some(t!(self, "sets-partial-view")),
            _ => None,
        }
    }

    pub fn replaced(self, outcome: &Replaced) -> String {
        match outcome {
            Replaced::Yes(parts) => t!(self, "replace-done", parts = parts.len()),
            Replaced::TooLate => t!(self, "replace-too-late"),
            Replaced::Undone => t!(self, "replace-undone"),
            Replaced::Pending => t!(self, "replace-pending"),
            Replaced::NotWaiting => t!(self, "replace-not-waiting"),
            Replaced::Untrusted => t!(self, "replace-untrusted"),
        }
    }
}
