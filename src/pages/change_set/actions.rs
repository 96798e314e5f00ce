//! What can be done with the set as it is.

use veglas_app::{
    judgement::Judgement, repeats::Outgoing, replacing::Replaced, sending::Submission,
    workbench::Action,
};
use veglas_nvdb::{ChangeSetSummary, Format, Progress, http::encode};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{AskForRoom, Button, NotifyMe, OutsideLink, Replace, SetActions, UnderOwnLock},
    element::Shell,
    route::Route,
    shared::Shared,
    state::*,
};

#[derive(Properties, PartialEq)]
pub struct ActionsProps {
    pub set: ChangeSetSummary,
    pub judgement: Option<Shared<Judgement>>,
    /// Its content, once that has come.
    pub whole: Option<Submission>,
}

/// Splitting comes first, since it is the one that gets objects written.
#[component]
pub fn Actions(ActionsProps { set, judgement, whole }: &ActionsProps) -> Html {
    let (lang, live, most) = (use_lang(), use_live(), use_contents_state().most_objects());
    let replaceable = judgement
        .clone()
        .filter(|it| live.may_replace(&set.status) && !it.report().conflicts.is_empty());
    let split = use_memo((replaceable, most), |(judgement, most)| {
        judgement.as_ref()?.assessment.split(*most).map(Shared::new)
    });
    let navigator = use_navigator();
    let under_lock = use_commands().callback({
        let id = set.id.clone();
        async move |source, named: Submission| {
            match source.replacer().await?.replace(&id, &[named]).await? {
                Replaced::Yes(copies) => {
                    copies.into_iter().for_each(|copy| navigator.go(Route::ChangeSet(copy)))
                }
                outcome => return Ok(Some(Notice::doubt(lang.replaced(&outcome)))),
            }
            Ok(None)
        }
    });
    html! {
        <>
            if let Some((judgement, whole)) = judgement.as_ref().zip(whole.clone()).filter(|_| live.may_replace(&set.status) && !set.status.dry_run) {
                <UnderOwnLock {judgement} {whole} outgoing={Outgoing::Registered(vec![set.id.clone()])} onsubmit={under_lock} />
            }
            if let (Some(judgement), Some(whole), Some(split)) = (judgement, whole, &*split) {
                <Replace set={set.clone()} {judgement} whole={whole.clone()} {split} />
            }
            <AskForRoom locks={set.status.blocking_locks.clone()} />
            <SetActions sets={vec![set.clone()]} />
            if whole.is_some() {
                <TakeAlong id={set.id.clone()} />
            }
            <div class="asides">
                if set.status.progress == Progress::Waiting {
                    <NotifyMe />
                }
                if let Some(panel) = live.official_panel() {
                    <OutsideLink href={format!("{panel}#/jobs/view/{}", encode(&set.id))}>
                        { t!(lang, "set-official") }
                    </OutsideLink>
                }
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct IdProps {
    id: AttrValue,
}

/// The set is fetched anew, since a copy carries its status.
#[component]
fn TakeAlong(IdProps { id }: &IdProps) -> Html {
    let (lang, options, commands, navigator, workbench) =
        (use_lang(), use_options(), use_commands(), use_navigator(), use_workbench().dispatcher());
    let with_file = |act: Callback<(String, String)>| {
        let id = id.clone();
        commands.callback(async move |source, ()| {
            let text = source.client.nvdb.change_set(&id).await?;
            act.emit((format!("{id}.{}", Format::of(&text).extension()), text));
            Ok(None)
        })
    };
    let download =
        with_file(Callback::from(|(name, text): (String, String)| browser::download(&name, &text)));
    let preview = with_file(Callback::from(move |(name, text): (String, String)| {
        workbench.dispatch(Action::OpenSet { name, text: text.into() });
        navigator.go(Route::Preview);
    }));
    html! {
        <>
            <Button label={t!(lang, "download")} onclick={download} />
            if options.shell == Shell::Panel {
                <Button label={t!(lang, "set-open-in-preview")} onclick={preview} />
            }
        </>
    }
}
