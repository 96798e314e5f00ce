use veglas_app::workbench::{Action, EmptyList, Obstacle, Provider, UnreadFile};
use veglas_words::t;
use yew::prelude::*;

use super::intake::receive_files;
use crate::{
    components::{Button, FileButton, Look, Note},
    state::{Tone, dispatch, use_lang, use_workbench},
};

#[derive(Properties, PartialEq)]
pub struct UnreadProps {
    pub file: UnreadFile,
}

/// An input that says nothing yet. It stands above the verdict, which would otherwise seem to cover it.
#[component]
pub fn Unread(UnreadProps { file }: &UnreadProps) -> Html {
    let (lang, workbench, id) = (use_lang(), use_workbench(), file.id);
    let cause = match &file.obstacle {
        Obstacle::Bad(error) => lang.read_error(error),
        Obstacle::Unopened => t!(lang, "unread-unopened"),
        Obstacle::EmptyList => t!(lang, "unread-empty-list"),
    };
    let identify = |list| dispatch(&workbench, move |()| Action::Identify(id, list));
    html! {
        <Note tone={Tone::Failed}>
            <p><b>{ &file.info.name }</b>{ ": " }{ cause }</p>
            if file.info.provider != Provider::Host {
                <div class="row">
                    if file.obstacle == Obstacle::EmptyList {
                        <Button label={t!(lang, "unread-is-locks")} onclick={identify(EmptyList::Locks)} />
                        <Button label={t!(lang, "unread-is-objects")} onclick={identify(EmptyList::Objects)} />
                    } else {
                        <FileButton label={t!(lang, "unread-replace")} onpick={receive_files(&workbench, Some(id))} />
                    }
                    <Button look={Look::Quiet} label={t!(lang, "unread-dismiss")} onclick={dispatch(&workbench, move |()| Action::Remove(id))} />
                </div>
            }
        </Note>
    }
}
