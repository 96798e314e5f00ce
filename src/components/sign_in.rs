//! What stands in the place of a view that needs the source, until that is ready.

use veglas_app::follow::Connection;
use veglas_nvdb::client::{Error, Realm};
use veglas_words::{Lang, t};
use yew::prelude::*;

use super::{Busy, Button, Card, Form, Look, Note, RequiredField, Select, nothing, value_of};
use crate::state::{Notice, Tone, use_commands, use_lang, use_live, use_source};

#[component]
pub fn NotReady() -> Html {
    let (lang, live) = (use_lang(), use_live());
    match live.connection {
        Connection::Ready => nothing(),
        Connection::SignedOut => html! { <SignIn /> },
        Connection::Connecting if live.address.is_none() => {
            html! { <p class="hint">{ t!(lang, "no-source") }</p> }
        }
        Connection::Connecting => html! { <Busy label={t!(lang, "connecting")} /> },
    }
}

#[component]
fn SignIn() -> Html {
    let (lang, live, source) = (use_lang(), use_live(), use_source());
    let (name, password, token) = (use_node_ref(), use_node_ref(), use_node_ref());
    let realm = use_state(Realm::default);
    let has_realms = live.capabilities.realms;
    // A source that is failing has said nothing of the sign-in, and the frame tells of that.
    let is_refused = source.has_session() && live.trouble.is_none();

    let sign_in = use_commands().callback({
        let (name, password, realm) = (name.clone(), password.clone(), *realm);
        async move |source, ()| {
            match source
                .client
                .nvdb
                .sign_in(value_of(&name).trim(), &value_of(&password), realm)
                .await
            {
                Ok(()) => source.signed_in(),
                Err(Error::SignedOut) if has_realms => {
                    return Ok(Some(Notice::failed(t!(lang, "sign-in-wrong-or-realm"))));
                }
                Err(Error::SignedOut) => {
                    return Ok(Some(Notice::failed(t!(lang, "sign-in-wrong"))));
                }
                Err(error) => return Err(error),
            }
            Ok(None)
        }
    });
    let use_token = use_callback((source, token.clone()), |(), (source, token)| {
        source.use_token(&value_of(token))
    });
    html! {
        <div class="narrow">
            <Card title={t!(lang, "sign-in-to", name = live.source_name(lang))}>
                if is_refused {
                    <Note tone={Tone::Doubt}>{ t!(lang, "sign-in-expired") }</Note>
                }
                <Form onsubmit={sign_in}>
                    <RequiredField label={t!(lang, "user-name")} autocomplete="username" node={name} />
                    <RequiredField label={t!(lang, "password")} kind="password" autocomplete="current-password" node={password} />
                    if has_realms {
                        <Select<Realm>
                            label={t!(lang, "realm")}
                            options={Realm::ALL.map(|realm| (realm, realm_name(lang, realm))).to_vec()}
                            chosen={*realm}
                            onchange={realm.setter().to_callback()}
                        />
                    }
                    <Button look={Look::Primary} label={t!(lang, "sign-in")} />
                </Form>
                <details>
                    <summary>{ t!(lang, "token-instead") }</summary>
                    <Form onsubmit={use_token}>
                        <RequiredField label={t!(lang, "token")} kind="password" autocomplete="off" node={token} />
                        <Button label={t!(lang, "token-use")} />
                    </Form>
                </details>
            </Card>
        </div>
    }
}

fn realm_name(lang: Lang, realm: Realm) -> String {
    let who = match realm {
        Realm::Employee => t!(lang, "realm-employee"),
        Realm::External => t!(lang, "realm-external"),
        Realm::ServiceAccount => t!(lang, "realm-service"),
    };
    format!("{who} ({})", realm.code())
}
