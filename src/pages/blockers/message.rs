use std::sync::Arc;

use veglas_app::waiting::waited;
use veglas_core::Lock;
use veglas_nvdb::{ChangeSetSummary, http::encode};
use veglas_words::t;
use yew::prelude::*;

use super::MOST_PLACES;
use crate::{
    components::{CopyButton, OutsideLink},
    state::{use_lang, use_live, use_source},
};

#[derive(Properties, PartialEq)]
pub struct MessageProps {
    pub lock: Arc<Lock>,
    /// Those that wait for it.
    pub sets: Vec<ChangeSetSummary>,
}

#[component]
pub fn MessageToOwner(MessageProps { lock, sets }: &MessageProps) -> Html {
    let (lang, live, source, redraw) = (use_lang(), use_live(), use_source(), use_force_update());
    let names = live.names(lang);
    let line = |ChangeSetSummary { id, status, .. }: &ChangeSetSummary| {
        let name = source
            .known_digest(id)
            .map(|digest| names.set_name(&digest) + ", ")
            .unwrap_or_default();
        format!(
            "- {name}{id} ({}, {})",
            status.owner.as_deref().unwrap_or("?"),
            lang.duration(waited(status, live.now))
        )
    };
    let which = match lock.created {
        Some(created) => t!(lang, "message-lock-taken", id = lock.id, date = created.date()),
        None => lock.id.to_string(),
    };
    let text = t!(
        lang,
        "message-to-owner",
        name = lock
            .owner
            .full_name
            .as_ref()
            .or(lock.owner.user_name.as_ref())
            .map_or("", String::as_str),
        lock = which,
        scope = names.scope(&lock.scope),
        places = names.places(&lock.scope.stretches, MOST_PLACES),
        waiting = sets.iter().map(line).collect::<Vec<_>>().join("\n"),
    );
    let subject = t!(lang, "message-subject", id = lock.id);
    let mail = format!(
        "mailto:?subject={}&body={}",
        encode(&subject),
        encode(&text.replace('\n', "\r\n"))
    );
    html! {
        // The sets' names may have come since this was drawn.
        <details ontoggle={move |_| redraw.force_update()}>
            <summary>{ t!(lang, "message-title") }</summary>
            <div class="stack">
                <pre>{ &text }</pre>
                <div class="row">
                    <CopyButton label={t!(lang, "copy")} {text} />
                    <OutsideLink href={mail}>{ t!(lang, "message-mail") }</OutsideLink>
                </div>
            </div>
        </details>
    }
}
