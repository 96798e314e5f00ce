//! Taking the lock or submitting the set, and following what was sent.

use veglas_app::{
    sending::Submission,
    workbench::{Action, Proposed, Sent},
};
use veglas_core::Part;
use veglas_nvdb::client::{Error, Result, SetAction};
use veglas_words::t;
use yew::prelude::*;

use super::{name_of, outcome::JudgedProps};
use crate::{components::*, element::HostEvent, route::Route, state::*};

#[component]
pub fn TakeLock(props: &JudgedProps) -> Html {
    let (lang, host, navigator, workbench) =
        (use_lang(), use_host(), use_navigator(), use_workbench().dispatcher());
    let JudgedProps { proposed, judgement } = props.clone();
    let look = Look::primary_if(judgement.report().verdict.is_clear());
    let onclick = use_commands().callback(async move |source, ()| {
        let Some(scope) = judgement.assessment.lock() else { return Ok(None) };
        match source.client.take_lock(scope).await {
            Ok(id) => {
                workbench.dispatch(Action::Delivered(proposed.id));
                host.emit(HostEvent::LockTaken { lock_id: id });
                navigator.go(Route::Lock(id));
                Ok(Some(Notice::good(t!(lang, "lock-taken", id = id))))
            }
            Err(Error::Refused(fault)) if !fault.blockers.is_empty() => Ok(Some(Notice::failed(
                t!(lang, "lock-refused", blockers = lang.locks(&fault.blockers)),
            ))),
            Err(error) => Err(error),
        }
    });
    html! { <div class="row"><Button {look} label={t!(lang, "lock-take")} {onclick} /></div> }
}

/// Registers and starts a set. It is listed as soon as it exists, so a failed start doesn't lose it.
async fn send(
    source: &Source,
    workbench: &UseReducerDispatcher<WorkbenchState>,
    name: &str,
    submission: &Submission,
    dry_run: bool,
) -> Result<String> {
    let id = source.client.nvdb.register(&submission.text(), dry_run).await?;
    let part_size = submission.part_size();
    workbench.dispatch(Action::Registered(Sent { name: name.into(), part_size, id: id.clone() }));
    if !dry_run {
        source.note_as_sent(submission);
    }
    source.client.act(&id, SetAction::Start, dry_run, "").await.map(|()| id)
}

#[component]
pub fn SubmitWhole(JudgedProps { proposed, judgement }: &JudgedProps) -> Html {
    let (lang, commands, navigator, workbench) =
        (use_lang(), use_commands(), use_navigator(), use_workbench().dispatcher());
    let Some(whole) = proposed.submission() else { return nothing() };
    let (name, is_clear) = (name_of(proposed, lang), judgement.report().verdict.is_clear());
    let submit = commands.callback({
        let (proposal, name, whole) = (proposed.id, name.clone(), whole.clone());
        async move |source, dry_run: bool| {
            let id = send(source, &workbench, &name, &whole, dry_run).await?;
            navigator.go(Route::ChangeSet(id));
            if !dry_run {
                workbench.dispatch(Action::Delivered(proposal));
            }
            Ok(None)
        }
    });
    let (for_real, dry_run) = (t!(lang, "submit"), t!(lang, "dry-run-verb"));
    html! {
        <div class="row">
            <ConfirmButton look={Look::primary_if(is_clear)} question={format!("{for_real} {name}?")} label={for_real} onconfirm={submit.reform(|_| false)}>
                if is_clear {
                    <p>{ t!(lang, "submit-effect") }</p>
                } else {
                    <p>{ t!(lang, "submit-not-clear") }</p>
                }
                <RepeatWarning submission={whole} />
            </ConfirmButton>
            <ConfirmButton question={format!("{dry_run} {name}?")} label={dry_run} onconfirm={submit.reform(|_| true)}>
                <p>{ t!(lang, "dry-run-effect") }</p>
            </ConfirmButton>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct SubmitPartProps {
    pub proposed: Proposed,
    pub number: usize,
    pub part: Part,
}

/// What is submitted leaves the proposal, so that it can't be submitted twice.
#[component]
pub fn SubmitPart(SubmitPartProps { proposed, number, part }: &SubmitPartProps) -> Html {
    let (lang, commands, workbench) = (use_lang(), use_commands(), use_workbench().dispatcher());
    let Some(submission) = proposed.submission().map(|whole| whole.part(&part.objects)) else {
        return nothing();
    };
    let onconfirm = commands.callback({
        let name = name_of(proposed, lang);
        let (id, submission) = (proposed.id, submission.clone());
        async move |source, _| {
            send(source, &workbench, &name, &submission, false).await?;
            workbench.dispatch(Action::SubmittedPart {
                id,
                rest: submission.rest().map(|rest| rest.text().into()),
            });
            Ok(Some(Notice::good(t!(lang, "part-is-submitted"))))
        }
    });
    let (label, about) = (t!(lang, "submit"), t!(lang, "part-number", number = number));
    html! {
        <ConfirmButton look={Look::primary_if(part.locks.is_empty())} question={format!("{label} {about}?")} {label} {about} {onconfirm}>
            <p>{ t!(lang, "submit-part-effect", objects = part.objects.len()) }</p>
            <RepeatWarning {submission} />
        </ConfirmButton>
    }
}

#[derive(Properties, PartialEq)]
struct RepeatWarningProps {
    submission: Submission,
}

#[component]
fn RepeatWarning(RepeatWarningProps { submission }: &RepeatWarningProps) -> Html {
    let (lang, source) = (use_lang(), use_source());
    if !source.has_sent_any_of(submission) {
        return nothing();
    }
    html! {
        <Note tone={Tone::Doubt}>
            { t!(lang, "submit-repeat") }
        </Note>
    }
}

#[derive(Properties, PartialEq)]
pub struct SubmittedProps {
    pub sent: Vec<Sent>,
}

#[component]
pub fn Submitted(SubmittedProps { sent }: &SubmittedProps) -> Html {
    let lang = use_lang();
    let statuses = use_load(Some(sent.clone()), Follow::Everything, async |source, sent| {
        let mut statuses = Vec::new();
        for Sent { id, .. } in sent {
            statuses.push(source.client.nvdb.status(id).await.ok());
        }
        Ok(statuses)
    });
    html! {
        <Card title={t!(lang, "submitted")}>
            <ul class="entries">
                for (nth, Sent { name, part_size, id }) in sent.iter().enumerate() {
                    <li>
                        <div>
                            { format!("{}. ", nth + 1) }
                            <Link to={Route::ChangeSet(id.clone())}>
                                { name }
                                if let Some(size) = part_size {
                                    { format!(" ({})", t!(lang, "count-objects", objects = *size)) }
                                }
                            </Link>
                        </div>
                        if let Some(status) = statuses.value.as_ref().and_then(|all| all.get(nth)?.clone()) {
                            <StatusBadge {status} />
                        }
                    </li>
                }
            </ul>
        </Card>
    }
}
