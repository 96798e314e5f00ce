//! Putting a waiting set's parts in its place.

use veglas_app::{
    judgement::Judgement, repeats::Outgoing, replacing::Replaced, sending::Submission,
};
use veglas_core::Split;
use veglas_nvdb::{ChangeSetSummary, client};
use veglas_words::{Lang, t};
use yew::prelude::*;

use crate::{
    components::{Button, Look, Note, SubmitButton, nothing},
    shared::Shared,
    state::{Notice, Tone, use_commands, use_lang},
};

#[derive(Properties, PartialEq)]
pub struct ReplaceProps {
    pub set: ChangeSetSummary,
    pub judgement: Shared<Judgement>,
    pub whole: Submission,
    pub split: Shared<Split>,
}

#[component]
pub fn Replace(ReplaceProps { set, judgement, whole, split }: &ReplaceProps) -> Html {
    let lang = use_lang();
    let onconfirm = use_commands().callback({
        let (id, whole, split) = (set.id.clone(), whole.clone(), split.clone());
        async move |source, _| {
            let parts: Vec<_> = split.named().map(|(_, part)| whole.part(&part.objects)).collect();
            Ok(Some(conclude(source.replacer().await?.replace(&id, &parts).await?, lang)))
        }
    });
    if split.now().is_empty() {
        return nothing();
    }
    let label = t!(lang, "replace");
    html! {
        <SubmitButton look={Look::Primary} question={format!("{label}?")} {label} outgoing={Outgoing::Registered(vec![set.id.clone()])} {onconfirm}>
            if set.status.dry_run {
                <p>{ t!(lang, "set-is-dry-run") }</p>
            }
            <p>{ t!(lang, "replace-effect", parts = split.named().count()) }</p>
            if let Some(sender) = set.status.client.as_ref().filter(|sender| *sender != client::NAME) {
                <Note tone={Tone::Doubt}>
                    { t!(lang, "replace-other-client", name = sender) }
                </Note>
            }
            for warning in judgement.set().into_iter().flat_map(|set| lang.split_warnings(set)) {
                <p class="hint">{ warning }</p>
            }
        </SubmitButton>
    }
}

#[derive(Properties, PartialEq)]
pub struct InterruptedProps {
    /// The replacement's.
    pub document: AttrValue,
}

#[component]
pub fn Interrupted(InterruptedProps { document }: &InterruptedProps) -> Html {
    let (lang, document) = (use_lang(), document.clone());
    let resume = use_commands().callback(async move |source, ()| {
        Ok(Some(conclude(source.replacer().await?.resume(&document).await?, lang)))
    });
    html! {
        <Note tone={Tone::Doubt}>
            <div class="spread">
                { t!(lang, "replace-interrupted") }
                <Button look={Look::Primary} label={t!(lang, "replace-resume")} onclick={resume} />
            </div>
        </Note>
    }
}

fn conclude(outcome: Replaced, lang: Lang) -> Notice {
    let text = lang.replaced(&outcome);
    match outcome {
        Replaced::Yes(_) => Notice::good(text),
        Replaced::TooLate | Replaced::Undone | Replaced::Pending => Notice::doubt(text),
        Replaced::NotWaiting | Replaced::Untrusted => Notice::failed(text),
    }
}
