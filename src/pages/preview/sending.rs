//! Taking the lock or submitting the set, and following what was sent.

use veglas_app::{
    parts::{Parent, SentPart, Whole},
    repeats::Outgoing,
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
                source.catch_up().await;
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
    source.client.act(&id, SetAction::Start, dry_run, "").await.map(|()| id)
}

/// Notes that a set is one of the parts of a file, beside those that were sent before it.
async fn record(source: &Source, proposed: &Proposed, name: &str, part: SentPart) {
    let objects = proposed.submission().map_or(0, |whole| whole.size());
    source
        .record(
            Whole::new(Parent::File(name.into()), objects, vec![part]),
            proposed.sent_part.as_deref(),
        )
        .await;
}

#[component]
pub fn SubmitWhole(JudgedProps { proposed, judgement }: &JudgedProps) -> Html {
    let (lang, commands, navigator, workbench) =
        (use_lang(), use_commands(), use_navigator(), use_workbench().dispatcher());
    let Some(whole) = proposed.submission() else { return nothing() };
    let (name, is_clear) = (name_of(proposed, lang), judgement.report().verdict.is_clear());
    let submit = commands.callback({
        let (proposed, name) = (proposed.clone(), name.clone());
        async move |source, (whole, dry_run): (Submission, bool)| {
            let id = send(source, &workbench, &name, &whole, dry_run).await?;
            if !dry_run {
                workbench.dispatch(Action::Delivered(proposed.id));
            }
            if !dry_run && proposed.is_remainder() && proposed.is_only_copy {
                record(
                    source,
                    &proposed,
                    &name,
                    SentPart { id: id.clone(), objects: whole.size() },
                )
                .await;
            }
            navigator.go(Route::ChangeSet(id));
            Ok(None)
        }
    });
    let under_lock = submit.reform(|named| (named, false));
    let submit = submit.reform({
        let whole = whole.clone();
        move |dry_run| (whole.clone(), dry_run)
    });
    let (for_real, dry_run) = (t!(lang, "submit"), t!(lang, "dry-run-verb"));
    html! {
        <>
            <UnderOwnLock {judgement} whole={whole.clone()} outgoing={Outgoing::File(whole.clone())} onsubmit={under_lock} />
            <SubmitButton look={Look::primary_if(is_clear)} question={format!("{for_real} {name}?")} label={for_real} outgoing={Outgoing::File(whole)} onconfirm={submit.reform(|_| false)}>
                if is_clear {
                    <p>{ t!(lang, "submit-effect") }</p>
                } else {
                    <p>{ t!(lang, "submit-not-clear") }</p>
                }
            </SubmitButton>
            <ConfirmButton question={format!("{dry_run} {name}?")} label={dry_run} onconfirm={submit.reform(|_| true)}>
                <p>{ t!(lang, "dry-run-effect") }</p>
            </ConfirmButton>
        </>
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
    let objects = part.objects.len();
    let onconfirm = commands.callback({
        let (proposed, name, submission) =
            (proposed.clone(), name_of(proposed, lang), submission.clone());
        async move |source, _| {
            let set = send(source, &workbench, &name, &submission, false).await?;
            let rest = submission.rest().map(|rest| rest.text().into());
            workbench.dispatch(Action::SubmittedPart { id: proposed.id, rest, set: set.clone() });
            record(source, &proposed, &name, SentPart { id: set, objects }).await;
            Ok(Some(Notice::good(t!(lang, "part-is-submitted"))))
        }
    });
    let (label, about) = (t!(lang, "submit"), t!(lang, "part-number", number = number));
    html! {
        <SubmitButton look={Look::primary_if(part.locks.is_empty())} question={format!("{label} {about}?")} {label} {about} outgoing={Outgoing::File(submission)} {onconfirm}>
            <p>{ t!(lang, "submit-part-effect", objects = objects) }</p>
        </SubmitButton>
    }
}

#[derive(Properties, PartialEq)]
pub struct SubmittedProps {
    pub sent: Vec<Sent>,
}

#[component]
pub fn Submitted(SubmittedProps { sent }: &SubmittedProps) -> Html {
    let (lang, statuses) =
        (use_lang(), use_statuses(sent.iter().map(|set| set.id.clone()).collect()));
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
                        if let Some(status) = statuses.value.as_ref().and_then(|all| all.get(id)) {
                            <StatusBadge status={status.clone()} />
                        }
                    </li>
                }
            </ul>
        </Card>
    }
}
