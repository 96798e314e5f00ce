//! Always says which source this is, and who the user is there.

use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Badge, Button, ConfirmButton, Link, Look, Select},
    element::Shell,
    route::Route,
    state::{Notice, use_commands, use_lang, use_live, use_options, use_source},
};

#[derive(Clone, Properties, PartialEq)]
pub struct SourceBarProps {
    pub has_unsaved_work: bool,
    pub on_signed_out: Callback<()>,
}

#[component]
pub fn SourceBar(props: &SourceBarProps) -> Html {
    let (lang, live, options, source) = (use_lang(), use_live(), use_options(), use_source());
    let name = t!(lang, "source-is", name = live.source_name(lang));
    let has_open_users = !live.capabilities.open_users.is_empty();
    html! {
        <>
            <div class="source">
                <b>
                    if options.shell == Shell::Panel {
                        <Link to={Route::Source}>{ name }</Link>
                    } else {
                        { name }
                    }
                </b>
                if live.is_example() {
                    <Badge>{ t!(lang, "example-data") }</Badge>
                }
            </div>
            if has_open_users && live.user.is_some() {
                <ActAs />
            } else if !has_open_users && live.is_ready() && source.has_session() {
                <div class="who">{ live.user_name() }<SignOut ..props.clone() /></div>
            }
        </>
    }
}

/// For a source whose users are made up.
#[component]
fn ActAs() -> Html {
    let (lang, live) = (use_lang(), use_live());
    let source = use_source();
    let onchange = use_callback(source, |name: String, source| source.use_token(&name));
    let users = live.capabilities.open_users.iter().map(|user| {
        let name = user.full_name.as_ref().unwrap_or(&user.name);
        let text =
            if user.admin { t!(lang, "as-administrator", name = name) } else { name.clone() };
        (user.name.clone(), text)
    });
    let label = t!(lang, "act-as");
    html! {
        <div class="who">
            { &label }
            <Select<String> {label} hides_label=true options={users.collect::<Vec<_>>()} chosen={live.user_name().unwrap_or_default().to_owned()} {onchange} />
        </div>
    }
}

#[component]
fn SignOut(SourceBarProps { has_unsaved_work, on_signed_out }: &SourceBarProps) -> Html {
    let (lang, on_signed_out) = (use_lang(), on_signed_out.clone());
    let sign_out = use_commands().callback(async move |source, ()| {
        let is_ended = source.sign_out().await;
        on_signed_out.emit(());
        Ok((!is_ended).then(|| Notice::doubt(t!(lang, "signed-out-here-only"))))
    });
    let label = t!(lang, "sign-out");
    html! {
        if *has_unsaved_work {
            <ConfirmButton look={Look::Quiet} {label} onconfirm={sign_out.reform(drop)}>
                <p>{ t!(lang, "sign-out-loses") }</p>
            </ConfirmButton>
        } else {
            <Button look={Look::Quiet} {label} onclick={sign_out} />
        }
    }
}
