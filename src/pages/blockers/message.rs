use std::sync::Arc;

use veglas_api::Waiter;
use veglas_core::Lock;
use veglas_nvdb::http::encode;
use veglas_words::t;
use yew::prelude::*;

use super::MOST_PLACES;
use crate::{
    components::{CopyButton, OutsideLink},
    state::{use_lang, use_live, use_source, use_waiting, use_waiting_contents},
};

const MOST_IN_CUT: usize = 20;

#[derive(Properties, PartialEq)]
pub struct MessageProps {
    pub lock: Arc<Lock>,
    /// Those that wait for it.
    pub sets: Vec<Waiter>,
}

#[component]
pub fn MessageToOwner(MessageProps { lock, sets }: &MessageProps) -> Html {
    let (lang, live, source, is_open) = (use_lang(), use_live(), use_source(), use_state(|| false));
    let waiting = use_waiting(*is_open);
    let contents = use_waiting_contents(&waiting, &[lock.id]);
    let cut =
        use_memo((contents.value, Arc::clone(lock), sets.clone()), |(contents, lock, sets)| {
            contents.as_ref()?.cut_for(
                &live.evidence,
                &lock.scope,
                sets.iter().map(|it| it.set.change_set.as_str()),
            )
        });
    let names = live.names(lang);
    let line = |waiter: &Waiter| {
        let id = &waiter.set.change_set;
        let name = source
            .known_digest(id)
            .map(|digest| names.set_name(&digest) + ", ")
            .unwrap_or_default();
        format!(
            "- {name}{id} ({}, {})",
            waiter.set.owner.as_deref().unwrap_or("?"),
            lang.duration(waiter.waited(live.now))
        )
    };
    let which = match lock.created {
        Some(created) => t!(lang, "message-lock-taken", id = lock.id, date = created.date()),
        None => lock.id.to_string(),
    };
    let mut text = t!(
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
    if let Some(cut) = cut.as_deref().filter(|cut| lock.scope.without(cut).is_some()) {
        text += "\n\n";
        text += &t!(lang, "message-cut", places = names.places(cut, MOST_IN_CUT));
    }
    let subject = t!(lang, "message-subject", id = lock.id);
    let mail = format!(
        "mailto:?subject={}&body={}",
        encode(&subject),
        encode(&text.replace('\n', "\r\n"))
    );
    html! {
        <details ontoggle={move |_| is_open.set(!*is_open)}>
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
