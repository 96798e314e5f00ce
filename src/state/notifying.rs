//! Telling the host and the user of what happens at the source.

use veglas_app::follow::Connection;
use veglas_nvdb::{Progress, client::Error};
use veglas_words::{Names, t};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Commands, Job, Live, Notice, Source, use_host, use_lang};
use crate::{browser, element::HostEvent, shared::Shared};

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

/// Tells the user when a set that they watch has stopped waiting.
#[hook]
pub fn use_watched_sets(source: &Shared<Source>, live: &Live, commands: &Commands) {
    let (lang, source, commands) = (use_lang(), source.clone(), commands.clone());
    use_effect_with(live.is_ready().then_some(live.revision), move |revision| {
        let watched = revision.map(|_| source.watched()).unwrap_or_default();
        spawn_local(async move {
            for id in watched {
                let Ok(status) = source.client.nvdb.status(&id).await else { continue };
                if matches!(status.progress, Progress::Waiting | Progress::Processing)
                    || !source.watch(&id, false)
                {
                    continue;
                }
                let digest = source.digest(&id).await;
                let name = digest.map_or(id, |digest| {
                    t!(
                        lang,
                        "quoted",
                        text = Names::new(lang, &source.snapshot().evidence).set_name(&digest)
                    )
                });
                let text = t!(lang, "stopped-waiting", name = name, status = lang.status(&status));
                browser::notify(&text);
                commands.tell(if status.is_written() {
                    Notice::good(text)
                } else {
                    Notice::doubt(text)
                });
            }
        });
    });
}
