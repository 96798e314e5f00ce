//! Why a set waits, for someone who has no account: to copy, and as the page that is printed.

use veglas_app::{judgement::Judgement, waiting::Holdup};
use veglas_core::{Lock, Split, Stretch};
use veglas_nvdb::ChangeSetSummary;
use veglas_words::t;
use yew::prelude::*;

use crate::{
    browser,
    components::{Button, CopyButton},
    shared::Shared,
    state::{use_digest, use_lang, use_live, use_options, use_road_names},
};

/// What one page has room for.
const MOST_PRINTED: usize = 8;
const MOST_PLACES: usize = 3;

#[derive(Properties, PartialEq)]
pub struct StatementProps {
    pub set: ChangeSetSummary,
    pub title: AttrValue,
    pub judgement: Option<Shared<Judgement>>,
    pub split: Option<Shared<Split>>,
}

#[component]
pub fn Statement(StatementProps { set, title, judgement, split }: &StatementProps) -> Html {
    let (lang, live, options, digest) =
        (use_lang(), use_live(), use_options(), use_digest(&set.id));
    let (names, status) = (live.names(lang), &set.status);
    let holdup = Holdup::of(status, judgement.as_deref(), &live.evidence);
    use_road_names(
        holdup
            .blockers
            .iter()
            .flat_map(|(_, places)| places.iter().take(MOST_PLACES))
            .map(|it| it.sequence)
            .collect(),
    );

    let opening = [
        digest
            .filter(|digest| digest.reference.is_some())
            .map(|digest| format!("{}.", names.summary(&digest))),
        Some(t!(lang, "statement-what")),
        status.owner.as_ref().map(|owner| t!(lang, "statement-owner", owner = owner)),
        status.dry_run.then(|| t!(lang, "set-is-dry-run")),
        lang.waiting_since(status, live.now),
        split.as_ref().map(|split| lang.can_go_now(split)),
    ];
    let opening = opening.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let blocker = |(lock, places): &(&Lock, Vec<Stretch>)| {
        let said = t!(
            lang,
            "statement-lock",
            id = lock.id,
            holder = lang.holder(lock, None, live.now),
            scope = names.scope(&lock.scope),
            places = names.places(places, MOST_PLACES),
        );
        [Some(said), live.note(lock.id).and_then(|note| lang.lock_note(note))]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let unlisted =
        status.blocking_locks.iter().filter(|id| live.evidence.locks().get(**id).is_none());
    let locks: Vec<_> = holdup
        .blockers
        .iter()
        .map(blocker)
        .chain(unlisted.map(|id| t!(lang, "set-blocker-gone", id = id)))
        .collect();
    let heading = t!(lang, "statement-blockers");
    let closing = t!(
        lang,
        "statement-source",
        id = set.id,
        name = live.source_name(lang),
        time = browser::local_time(live.now)
    );
    let closing = if live.is_example() {
        format!("{closing} {}.", t!(lang, "example-data"))
    } else {
        closing
    };
    let listed: String = locks.iter().map(|line| format!("- {line}\n")).collect();
    html! {
        <>
            <CopyButton label={t!(lang, "statement-copy")} text={format!("{title}\n\n{opening}\n\n{heading}\n{listed}\n{closing}")} />
            if options.standalone {
                <Button label={t!(lang, "statement-print")} onclick={Callback::from(|()| browser::print())} />
                <article class="printout">
                    <h1>{ title }</h1>
                    <p>{ opening }</p>
                    <h2>{ heading }</h2>
                    <ul>{ for locks.iter().take(MOST_PRINTED).map(|line| html! { <li>{ line }</li> }) }</ul>
                    if locks.len() > MOST_PRINTED {
                        <p>{ t!(lang, "statement-total", locks = locks.len()) }</p>
                    }
                    <p class="hint">{ closing }</p>
                </article>
            }
        </>
    }
}
