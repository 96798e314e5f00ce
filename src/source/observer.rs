//! What the panel does when the source has changed.

use veglas_app::follow::{Connection, Observer, Snapshot};
use veglas_nvdb::{Progress, client::Error};
use veglas_words::say;
use wasm_bindgen_futures::spawn_local;

use super::Source;
use crate::{browser, commands::Request, shared::Shared, ui::Tone};

impl Observer for Shared<Source> {
    fn is_watching(&self) -> bool {
        !browser::is_hidden() || !self.watched.borrow().is_empty()
    }

    fn may_get_token(&self) -> bool {
        self.host.signs_in()
    }

    fn changed(&self, before: &Snapshot) {
        let now = self.live();
        self.remember_session();
        self.redraw.emit(());
        if let (None, Some(error)) = (&before.trouble, &now.trouble) {
            let message = self.lang.get().client_error(error);
            self.host.emit_texts("error", &[("code", "source"), ("message", &message)]);
        }
        if now.connection == Connection::SignedOut
            && before.connection != now.connection
            && self.host.signs_in()
        {
            let message = self.lang.get().client_error(&Error::SignedOut);
            self.host.emit_texts("error", &[("code", "signed-out"), ("message", &message)]);
        }
        // These ask the source too, and must not hold up the next reading of the locks.
        let source = self.clone();
        let has_arrived = now.keeps_preferences() && !before.is_ready();
        if now.revision != before.revision {
            spawn_local(async move {
                if has_arrived && let Ok(json) = source.client.preferences().await {
                    source.host.emit_texts("saved-preferences", &[("json", &json)]);
                }
                source.tell_about_watched().await;
            });
        }
    }
}

impl Source {
    async fn tell_about_watched(&self) {
        let watched = self.watched.borrow().clone();
        for id in watched {
            let Ok(status) = self.client.status(&id).await else { continue };
            let goes_on = matches!(status.progress, Progress::Waiting | Progress::Processing);
            if !goes_on && self.is_watched(&id) {
                let lang = self.lang.get();
                let text = say!(
                    lang,
                    "Change set {id} has stopped waiting: {}.",
                    "Endringssett {id} venter ikke lenger: {}.",
                    lang.status(&status)
                );
                self.watch(&id, false);
                browser::notify(&text);
                let tone = if status.progress.is_done() { Tone::Good } else { Tone::Doubt };
                self.request.emit(Request::Tell(tone, text));
            }
        }
    }
}
