//! Telling the host and the user of what happens at the source.

use veglas_app::{follow::Connection, watching::Event};
use veglas_nvdb::client::Error;
use veglas_words::Names;
use yew::prelude::*;

use super::{
    Follow, Job, Live, Notice, Source, use_commands, use_host, use_lang, use_live, use_load,
    use_on_change, use_source,
};
use crate::{browser, element::HostEvent, shared::Shared};

/// Naming a set by what it does takes its content.
const MOST_NAMED: usize = 5;

/// Tells the host when the source fails, refuses the host's token, or has the user's preferences.
#[hook]
pub fn use_source_events(source: &Shared<Source>, live: &Live) {
    let (host, lang) = (use_host(), use_lang());
    use_effect_with(live.trouble.is_some(), {
        let (host, trouble) = (host.clone(), live.trouble.clone());
        move |_| {
            if let Some(error) = trouble {
                host.emit(HostEvent::Error { code: "source", message: &lang.client_error(&error) });
            }
        }
    });
    use_effect_with(live.connection, {
        let host = host.clone();
        move |connection| {
            if *connection == Connection::SignedOut && host.signs_in() {
                host.emit(HostEvent::Error {
                    code: "signed-out",
                    message: &lang.client_error(&Error::SignedOut),
                });
            }
        }
    });
    use_effect_with(live.keeps_preferences().then(|| source.clone()), |keeper| {
        let reading = keeper.clone().map(|source| {
            Job::start(async move {
                if let Ok(preferences) = source.client.preferences().await {
                    host.emit(HostEvent::SavedPreferences(&preferences));
                }
            })
        });
        || drop(reading)
    });
}

/// While "Notify me" is on, tells the user what happens to their sets and locks.
#[hook]
pub fn use_notifications() {
    let (lang, source, live, commands) = (use_lang(), use_source(), use_live(), use_commands());
    let (now, is_out) = (live.now, live.connection == Connection::SignedOut);
    let tell = move |texts: Vec<String>, is_good: bool| {
        texts.iter().for_each(|text| browser::notify(text));
        let text = lang.some_of(texts.iter(), 2);
        commands.tell(if is_good { Notice::good(text) } else { Notice::doubt(text) });
    };
    use_on_change(is_out, {
        let (tell, is_missed) = (tell.clone(), is_out && source.is_notifying());
        move || {
            if is_missed {
                tell(vec![lang.event(&Event::SignedOut)], false);
            }
        }
    });
    let watcher = source.is_notifying().then(|| live.user_name().map(str::to_owned));
    use_load(watcher, Follow::Everything, async move |source, _| {
        let mut events = source.news(now).await?;
        for set in events
            .iter_mut()
            .filter_map(Event::set_mut)
            .take(MOST_NAMED)
            .filter(|it| it.reference.is_none())
        {
            let digest = source.digest(&set.id).await;
            set.reference = digest
                .ok()
                .map(|digest| Names::new(lang, &source.snapshot().evidence).set_name(&digest));
        }
        if !events.is_empty() {
            let is_good = events
                .iter()
                .all(|it| matches!(it, Event::Written { .. } | Event::DryRunPassed { .. }));
            tell(events.iter().map(|it| lang.event(it)).collect(), is_good);
        }
        Ok(())
    });
}
