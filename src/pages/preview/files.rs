//! The files that are loaded, and what each turned out to be.

use std::path::Path;

use veglas_app::map::Flawed;
use veglas_app::workbench::{Action, Body, EvidenceFile, FileInfo, InputId, Proposed, Provider};
use veglas_core::Rules;
use veglas_nvdb::{Document, Format, ProposalFile};
use veglas_words::{Lang, t};
use yew::prelude::*;

use super::{intake::receive_files, name_of};
use crate::{
    browser,
    components::{Badge, Button, Card, FileButton, Look, RemoveButton, Select, nothing},
    state::{WorkbenchHandle, dispatch, use_lang, use_live, use_workbench},
};

/// A browser can't keep a larger text field quick.
const LARGEST_EDITABLE: usize = 1 << 20;

#[component]
pub fn FileList() -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let uses_files = workbench.chosen().is_none_or(|chosen| !live.judges(&workbench, chosen));
    let files = if uses_files { workbench.files() } else { &[] };
    if workbench.proposals().is_empty() && files.is_empty() && workbench.just_removed().is_none() {
        return nothing();
    }
    let rules =
        vec![(Rules::Nvdb, t!(lang, "rules-nvdb")), (Rules::Veglas, t!(lang, "rules-veglas"))];
    html! {
        <Card class="plain" title={t!(lang, "files-title")}>
            <ul class="entries">
                { for workbench.proposals().iter().map(|it| proposal(it, &workbench, lang)) }
                { for files.iter().map(|it| evidence(it, &workbench, lang)) }
            </ul>
            if let Some(name) = workbench.just_removed() {
                <p class="hint" role="status">
                    { t!(lang, "file-removed", name = if name.is_empty() { t!(lang, "your-lock") } else { name.into() }) }{ " " }
                    <Button look={Look::Quiet} label={t!(lang, "undo")} onclick={dispatch(&workbench, |()| Action::UndoRemove)} />
                </p>
            }
            if !files.is_empty() {
                <Select<Rules> label={t!(lang, "rules")} hides_label=true options={rules} chosen={workbench.evidence().rules()} onchange={dispatch(&workbench, Action::SetRules)} />
                if live.address.is_some() {
                    <p class="hint">{ t!(lang, "files-override-source") }</p>
                }
            }
        </Card>
    }
}

fn proposal(proposed: &Proposed, workbench: &WorkbenchHandle, lang: Lang) -> Html {
    let (id, name) = (proposed.id, name_of(proposed, lang));
    let mut what = match &proposed.content {
        Ok(content) => describe_proposal(content, lang),
        Err(_) => t!(lang, "file-unfinished"),
    };
    if proposed.is_only_copy {
        what = t!(lang, "file-unsaved", what = what);
    }
    let is_made_here = proposed.is_edited || proposed.is_remainder() || proposed.is_form();
    let download = proposed.text().filter(|_| is_made_here).map(|text| {
        let file = Path::new(&name).with_extension(Format::of(&text).extension());
        dispatch(workbench, move |()| {
            browser::download(&file.to_string_lossy(), &text);
            Action::Delivered(id)
        })
    });
    html! {
        <Entry key={id.0} {id} info={FileInfo { name: name.clone(), ..proposed.info.clone() }} {what}>
            if workbench.chosen().is_none_or(|chosen| chosen.id != id) {
                <Button look={Look::Quiet} label={t!(lang, "file-show")} onclick={dispatch(workbench, move |()| Action::Choose(id))} />
            }
            if !proposed.is_open && matches!(&proposed.body, Body::Text(text) if text.len() <= LARGEST_EDITABLE) {
                <Button look={Look::Quiet} label={t!(lang, "file-edit")} onclick={dispatch(workbench, move |()| Action::Edit(id))} />
            }
            if let Some(onclick) = download {
                <Button look={Look::Quiet} label={t!(lang, "file-save")} about={name} {onclick} />
            }
        </Entry>
    }
}

fn evidence(
    EvidenceFile { id, info, content }: &EvidenceFile,
    workbench: &WorkbenchHandle,
    lang: Lang,
) -> Html {
    html! {
        <Entry key={id.0} id={*id} info={info.clone()} what={describe(content, lang)}>
            if info.provider == Provider::User {
                <FileButton look={Look::Quiet} label={t!(lang, "file-replace")} about={info.name.clone()} onpick={receive_files(workbench, Some(*id))} />
            }
        </Entry>
    }
}

#[derive(Properties, PartialEq)]
struct EntryProps {
    id: InputId,
    info: FileInfo,
    what: String,
    /// What can be done with it, beside removing it.
    children: Html,
}

#[component]
fn Entry(&EntryProps { id, ref info, ref what, ref children }: &EntryProps) -> Html {
    let (lang, live, workbench) = (use_lang(), use_live(), use_workbench());
    let what = match info.saved {
        Some(saved) => t!(
            lang,
            "file-saved-ago",
            what = what,
            ago = lang.ago(saved, live.now.plus_millis(-live.clock_offset))
        ),
        None => what.clone(),
    };
    html! {
        <li>
            <div>
                <b>{ &info.name }</b>{ " " }
                if info.provider == Provider::Example {
                    <Badge>{ t!(lang, "file-example") }</Badge>
                }
                <p class="hint">{ what }</p>
                { children.clone() }
            </div>
            if info.provider != Provider::Host {
                <RemoveButton label={t!(lang, "remove", name = info.name)} onclick={dispatch(&workbench, move |()| Action::Remove(id))} />
            }
        </li>
    }
}

fn describe_proposal(proposal: &ProposalFile, lang: Lang) -> String {
    match proposal {
        ProposalFile::ChangeSet(file) => {
            t!(lang, "file-change-set", objects = file.set.changes.len())
        }
        ProposalFile::Lock(scope) => t!(lang, "file-lock", stretches = scope.stretches.len()),
    }
}

fn describe(document: &Document, lang: Lang) -> String {
    match document {
        Document::Proposal(proposal) => describe_proposal(proposal, lang),
        Document::Locks(list) => match (list.locks().len(), list.total()) {
            (locks, Some(total)) if total > locks => {
                t!(lang, "file-locks-page", locks = locks, total = total)
            }
            (locks, None) if !list.is_whole() => t!(lang, "file-locks-no-total", locks = locks),
            (locks, _) => t!(lang, "file-locks", locks = locks),
        },
        Document::Lookups(batch) => t!(lang, "file-objects", objects = batch.versions.len()),
        Document::Roads(batch) => {
            let flaws =
                lang.flaws(batch.flaws().map(|(stretch, flaw)| (Flawed::Road(stretch), flaw)));
            let roads = t!(lang, "file-roads", total = batch.segments.len());
            flaws.map_or(roads.clone(), |flaws| format!("{roads}. {flaws}"))
        }
        Document::Catalogue(types) => t!(lang, "file-catalogue", types = types.len()),
    }
}
