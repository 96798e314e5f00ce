//! What the source has said about a set, and sending it again without what it rejected.

use std::rc::Rc;

use veglas_app::{
    judgement::Judgement,
    lists::short_id,
    notices::{self, Severity},
    parts::{Parent, SentPart, Whole},
    repeats::Outgoing,
    sending::Submission,
    set_cache::Content,
};
use veglas_nvdb::{ChangeSetSummary, Progress, ProposalFile, client::SetAction};
use veglas_words::t;
use yew::prelude::*;

use crate::{browser, components::*, route::Route, shared::Shared, state::*};

#[derive(Properties, PartialEq)]
pub struct NoticesProps {
    pub set: ChangeSetSummary,
    /// These three come with the set's content.
    pub proposal: Option<Shared<ProposalFile>>,
    pub whole: Option<Submission>,
    pub judgement: Option<Shared<Judgement>>,
    /// The rest of it has been sent.
    pub has_parts: bool,
}

#[component]
pub fn Notices(NoticesProps { set, proposal, whole, judgement, has_parts }: &NoticesProps) -> Html {
    let lang = use_lang();
    let groups = use_memo((set.status.clone(), proposal.clone()), |(status, proposal)| {
        notices::groups(
            status,
            proposal.as_deref().and_then(ProposalFile::change_set).map(|file| &*file.set),
        )
    });
    let sound =
        use_memo((Shared::from(Rc::clone(&groups)), judgement.clone()), |(groups, judgement)| {
            let rows =
                judgement.as_ref()?.assessment.without_families_of(&notices::faulty_rows(groups)?);
            (!rows.is_empty()).then_some(rows)
        });
    let Some(worst) = groups.first() else { return nothing() };
    let (class, title) = match worst.severity {
        Severity::Error => (Some("lead"), t!(lang, "rejection-why")),
        Severity::Warning | Severity::Note => (None, t!(lang, "notices-title")),
    };
    let rest = whole.as_ref().zip(sound.as_deref()).map(|(whole, rows)| whole.part(rows));
    html! {
        <Card class={classes!(class)} {title}>
            <NoticeGroups groups={Shared::from(Rc::clone(&groups))} proposal={proposal.clone()} />
            if let Some((rest, judgement)) = rest.zip(judgement.as_ref()).filter(|_| set.status.progress == Progress::Rejected && !has_parts) {
                <Rest set={set.clone()} {rest} {judgement} />
            }
        </Card>
    }
}

#[derive(Properties, PartialEq)]
struct RestProps {
    set: ChangeSetSummary,
    /// The set without the rejected objects and their families.
    rest: Submission,
    /// Of the whole set.
    judgement: Shared<Judgement>,
}

#[component]
fn Rest(RestProps { set, rest, judgement }: &RestProps) -> Html {
    let (lang, live, navigator) = (use_lang(), use_live(), use_navigator());
    let (objects, total) = (rest.size(), judgement.report().coverage.objects);
    let file = format!("{}-without-rejected.{}", short_id(&set.id), rest.extension());
    let download = use_callback((file, rest.clone()), |(), (file, rest)| {
        browser::download(file, &rest.text())
    });
    let send = use_commands().callback({
        let (parent, dry_run, rest) = (set.id.clone(), set.status.dry_run, rest.clone());
        async move |source, _| {
            let id = source.client.nvdb.register(&rest.text(), dry_run).await?;
            source.client.act(&id, SetAction::Start, dry_run, "").await?;
            source
                .record(
                    Whole::new(
                        Parent::Set(parent.clone()),
                        total,
                        vec![SentPart { id: id.clone(), objects }],
                    ),
                    None,
                )
                .await;
            navigator.go(Route::ChangeSet(id));
            Ok(None)
        }
    });
    let label = t!(lang, "rest-send");
    html! {
        <Note>
            <p>{ t!(lang, "rest-size", left = objects, objects = total) }</p>
            <div class="row">
                if live.user.as_ref().is_none_or(|user| user.is(set.status.owner.as_deref())) {
                    <SubmitButton look={Look::Primary} question={format!("{label}?")} {label} outgoing={Outgoing::File(rest.clone())} onconfirm={send}>
                        if set.status.dry_run {
                            <p>{ t!(lang, "dry-run-effect") }</p>
                        } else {
                            <p>{ t!(lang, "submit-effect") }</p>
                        }
                        <RestVerdict rest={rest.clone()} {judgement} />
                    </SubmitButton>
                }
                <Button label={t!(lang, "rest-download")} onclick={download} />
            </div>
        </Note>
    }
}

#[derive(Properties, PartialEq)]
struct RestVerdictProps {
    rest: Submission,
    judgement: Shared<Judgement>,
}

/// Locks may have come since the set was rejected.
#[component]
fn RestVerdict(RestVerdictProps { rest, judgement }: &RestVerdictProps) -> Html {
    let (lang, live) = (use_lang(), use_live());
    let judged = use_memo((rest.clone(), judgement.clone()), |(rest, judgement)| {
        Judgement::of_registered(
            Content::read(rest.text().into()).ok()?.proposal,
            None,
            judgement.evidence(),
        )
    });
    let Some(report) = (*judged).as_ref().map(Judgement::report) else { return nothing() };
    html! { <Note tone={Tone::from(report.verdict)}>{ lang.headline(report, &live.against(lang)) }</Note> }
}
