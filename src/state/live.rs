//! What is known of the source now, and keeping that up.

use std::{cell::RefCell, ops::Deref};

use gloo_timers::callback::Interval;
use veglas_app::follow::{Connection, Snapshot};
use veglas_core::{Rules, Timestamp};
use veglas_words::{Against, Lang, Names, t};
use yew::prelude::*;

use super::{Job, Source, use_host, use_options};
use crate::{browser, shared::Shared};

const CLOCK_TICK_MS: u32 = 30_000;

/// Replaced when the source has changed, and often enough to keep ages right.
#[derive(Clone, Default, PartialEq)]
pub struct Live {
    pub snapshot: Shared<Snapshot>,
    /// The source's time, which in a sandbox can be ahead.
    pub now: Timestamp,
    /// Empty for the engine in the browser. With `None` there is no source, and it never gets ready.
    pub address: Option<AttrValue>,
}

impl Deref for Live {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

impl Live {
    pub fn if_any(&self) -> Option<&Snapshot> {
        self.address.as_ref().map(|_| &*self.snapshot)
    }

    /// Whether any place can have a road reference.
    pub fn knows_roads(&self) -> bool {
        self.has_roads() || !self.evidence.roads().is_empty()
    }

    pub fn names(&self, lang: Lang) -> Names<'_> {
        Names::new(lang, &self.evidence)
    }

    /// To follow "in": `this browser`, `NVDB production`.
    pub fn source_name(&self, lang: Lang) -> String {
        let address =
            self.address.as_deref().and_then(|it| it.split("://").last()).unwrap_or_default();
        match (&self.capabilities.environment, self.capabilities.rules) {
            (Some(environment), _) => environment.clone(),
            _ if address.is_empty() => t!(lang, "source-this-browser"),
            (_, Rules::Veglas) => t!(lang, "source-server", address = address),
            _ if self.connection == Connection::Connecting => address.into(),
            (_, Rules::Nvdb) => format!("NVDB ({address})"),
        }
    }

    /// Whose sets to ask for, where the source would otherwise list everyone's.
    pub fn own_sets(&self) -> Option<String> {
        self.user.as_ref()?.own_sets().map(str::to_owned)
    }

    /// The address of NVDB's own control panel, on a source that leaves locks to that.
    pub fn official_panel(&self) -> Option<String> {
        let beside = self.address.as_ref().map(|address| format!("{address}/kontrollpanel/"));
        let panel = self.capabilities.official_panel.clone().or(beside)?;
        (!self.capabilities.lock_actions && panel.starts_with("http")).then_some(panel)
    }

    /// The source's locks, for a verdict that was judged against them.
    pub fn against(&self, lang: Lang) -> Against {
        let name = self.source_name(lang);
        let mut origin = if self.is_example() {
            t!(lang, "origin-example-source", name = name)
        } else {
            t!(lang, "origin-source", name = name)
        };
        let can_be_old = !self.capabilities.feed || self.trouble.is_some();
        if let Some(read) = self.read_at.filter(|_| can_be_old).map(browser::local_time) {
            origin = t!(
                lang,
                "origin-read-at",
                origin = origin,
                time = read.get(11..16).unwrap_or_default()
            );
        }
        Against::new(&self.evidence, origin)
    }
}

/// The source that the options name, anew for each `sign_outs`. It is followed from the first time
/// that it `is_needed`.
#[hook]
pub fn use_connection(sign_outs: u32, is_needed: bool) -> (Shared<Source>, Live) {
    let (options, host) = (use_options(), use_host());
    let redraw = use_force_update();
    let identity =
        (options.source.clone(), options.read_api.clone(), options.credentials, sign_outs);
    let source = Shared::from(use_memo(identity, |_| {
        Source::new(&options, host, Callback::from(move |()| redraw.force_update()))
    }));

    let following = use_memo(source.clone(), |_| RefCell::new(None));
    use_effect_with(
        (source.clone(), is_needed && options.source.is_some()),
        move |(source, is_needed)| {
            if *is_needed {
                let source = source.clone();
                following
                    .borrow_mut()
                    .get_or_insert_with(|| Job::start(async move { source.follow().await }));
            }
        },
    );

    let ticks = use_state(|| 0_u32);
    use_effect_with((), {
        let ticks = ticks.clone();
        |()| {
            let clock = Interval::new(CLOCK_TICK_MS, move || ticks.set(*ticks + 1));
            || drop(clock)
        }
    });
    let live = use_memo((Shared::from(source.snapshot()), *ticks), |(snapshot, _)| Live {
        snapshot: snapshot.clone(),
        now: browser::now().plus_millis(snapshot.clock_offset),
        address: options.source.clone().map(AttrValue::from),
    });
    (source, (*live).clone())
}
