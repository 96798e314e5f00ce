//! Making a new server's first administrator.

use veglas_nvdb::client::Realm;
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Button, Card, Form, Look, RequiredField, value_of},
    route::Route,
    state::{Notice, use_commands, use_lang, use_navigator},
};

#[derive(Properties, PartialEq)]
pub struct SetUpProps {
    pub secret: AttrValue,
}

#[component]
pub fn SetUpPage(SetUpProps { secret }: &SetUpProps) -> Html {
    let (lang, navigator) = (use_lang(), use_navigator());
    let (name, password) = (use_node_ref(), use_node_ref());
    let set_up = use_commands().callback({
        let (secret, name, password) = (secret.clone(), name.clone(), password.clone());
        async move |source, ()| {
            let (name, password) = (value_of(&name), value_of(&password));
            source.client.set_up(&secret, name.trim(), &password).await?;
            source.client.nvdb.sign_in(name.trim(), &password, Realm::default()).await?;
            source.signed_in();
            // So that the secret leaves the history.
            navigator.replace(Route::Overview(Default::default()));
            Ok(Some(Notice::good(t!(lang, "set-up-done"))))
        }
    });
    html! {
        <div class="narrow">
            <Card title={t!(lang, "page-set-up")}>
                <Form onsubmit={set_up}>
                    <p>{ t!(lang, "set-up-help") }</p>
                    <RequiredField label={t!(lang, "user-name")} autocomplete="username" node={name} />
                    <RequiredField label={t!(lang, "set-up-password")} kind="password" autocomplete="new-password" node={password} />
                    <Button look={Look::Primary} label={t!(lang, "set-up-create")} />
                </Form>
            </Card>
        </div>
    }
}
