//! The Source page: what the panel is connected to, and how to change that.

mod importing;
mod sandbox;

use veglas_core::{State, Topic};
use veglas_words::t;
use yew::prelude::*;

use self::sandbox::{Clock, OwnData};
use crate::{
    components::{Button, Card, ConfirmButton, Field, Form, Look, NotReady, Note},
    element::{HostEvent, Preferences},
    state::{Tone, use_commands, use_host, use_lang, use_live, use_options, use_source},
};

#[component]
pub fn SourcePage() -> Html {
    let (lang, live, options) = (use_lang(), use_live(), use_options());
    html! {
        <>
            <h1>{ t!(lang, "page-source") }</h1>
            <div class="columns">
                if live.is_ready() {
                    <Connected />
                } else {
                    <NotReady />
                }
                if live.capabilities.sandbox {
                    <Clock />
                    <OwnData />
                }
                if options.standalone {
                    <Switch />
                }
            </div>
        </>
    }
}

#[component]
fn Connected() -> Html {
    let (lang, live) = (use_lang(), use_live());
    let source = use_source();
    let reload = use_callback(source, |(), source| source.reload());
    let end_import =
        use_commands().callback(async |source, _| source.client.end_import().await.map(|()| None));
    html! {
        <Card title={t!(lang, "source-connected")}>
            <p>{ t!(lang, "source-holds", locks = live.evidence.locks().len(), name = live.source_name(lang)) }</p>
            if live.capabilities.lock_actions && live.evidence.state(Topic::Locks) == State::Partial {
                <Note tone={Tone::Doubt}>
                    <p>{ t!(lang, "import-unfinished") }</p>
                    if live.sees_all_sets() {
                        <ConfirmButton label={t!(lang, "import-end")} onconfirm={end_import}>
                            <p>{ t!(lang, "import-end-effect") }</p>
                        </ConfirmButton>
                    }
                </Note>
            }
            if live.capabilities.sandbox {
                <p class="hint">{ t!(lang, "source-sandbox") }</p>
            }
            <Button label={t!(lang, "source-reload")} onclick={reload} />
        </Card>
    }
}

#[component]
fn Switch() -> Html {
    let (lang, live, options) = (use_lang(), use_live(), use_options());
    let address = use_state(|| options.source.clone().unwrap_or_default());
    let host = use_host();
    let choose = use_callback(host, |source: String, host| {
        host.emit(HostEvent::Preferences(&Preferences {
            source: Some(source),
            ..Preferences::default()
        }));
    });
    let typed = address.trim().to_owned();
    html! {
        <Card title={t!(lang, "source-switch")}>
            <Form onsubmit={choose.reform(move |()| typed.clone())}>
                <div class="row">
                    <Field label={t!(lang, "source-address")} kind="url" value={(*address).clone()} oninput={address.setter().to_callback()} />
                    <Button label={t!(lang, "source-connect")} />
                </div>
            </Form>
            <p class="hint">{ t!(lang, "source-origins") }</p>
            if let Some(home) = &options.home {
                <Button look={Look::Primary} label={t!(lang, "source-back", address = home)} onclick={choose.reform(|()| String::new())} />
            }
            if !live.capabilities.sandbox {
                <Button label={t!(lang, "source-use-browser")} onclick={choose.reform(|()| "local".into())} />
            }
        </Card>
    }
}
