//! A set's objects by operation and type, and the notices on them.

use veglas_core::Change;
use veglas_nvdb::{Notices, ProposalFile, Status};
use yew::prelude::*;

use crate::{
    env::use_env,
    nodes,
    shared::Shared,
    ui::{self, Tone},
};

#[derive(Properties, PartialEq)]
pub struct ObjectsProps {
    pub proposal: Option<Shared<ProposalFile>>,
    pub status: Shared<Status>,
}

#[component]
pub fn Objects(ObjectsProps { proposal, status }: &ObjectsProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let whole = (lang.pick("The whole set", "Hele settet").to_owned(), &status.notices);
    let with_notices = status.objects.iter().filter(|object| object.notices != Notices::default());
    let by_object = with_notices.map(|it| {
        (
            it.temp_id.clone().or(it.nvdb_id.map(|id| id.to_string())).unwrap_or_default(),
            &it.notices,
        )
    });
    let mut notices = Vec::new();
    for (name, all) in [whole].into_iter().chain(by_object) {
        let kinds = [
            (Tone::Failed, lang.pick("Error", "Feil"), &all.errors),
            (Tone::Doubt, lang.pick("Warning", "Advarsel"), &all.warnings),
            (Tone::Neutral, lang.pick("Note", "Notabene"), &all.notes),
        ];
        for (tone, kind, list) in kinds {
            notices.extend(list.iter().map(|notice| (name.clone(), tone, kind, notice)));
        }
    }
    let (shown, more) = ui::use_more(notices.len(), 20);
    let notices: Vec<_> = notices[..shown]
        .iter()
        .map(|(name, tone, kind, notice)| {
            nodes![
                ui::code(name),
                ui::badge(*tone, kind),
                lang.notice(notice),
                notice.code.as_deref().map(ui::code)
            ]
        })
        .collect();
    let headings = [
        lang.pick("Object", "Objekt"),
        lang.pick("Kind", "Art"),
        lang.pick("Message", "Melding"),
        lang.pick("Code", "Kode"),
    ];
    let notices = (shown > 0).then(|| {
        ui::card(
            lang.pick("Errors, warnings and notes", "Feil, advarsler og notabener"),
            nodes![ui::table(&headings, notices), more],
        )
    });

    let groups = use_memo(proposal.clone(), |proposal| {
        let Some(ProposalFile::ChangeSet(file)) = proposal.as_deref() else { return Vec::new() };
        let mut changes: Vec<&Change> = file.set.changes.iter().collect();
        changes.sort_by_key(|change| (change.operation, change.type_id));
        let group = |same: &[&Change]| {
            (
                same[0].operation,
                same[0].type_id,
                same.len(),
                same.iter()
                    .take(200)
                    .map(|it| it.target.to_string())
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        };
        changes
            .chunk_by(|a, b| (a.operation, a.type_id) == (b.operation, b.type_id))
            .map(group)
            .collect()
    });
    let (shown, more) = ui::use_more(groups.len(), 20);
    let row = |(operation, type_id, count, names): &(_, _, usize, String)| {
        let names = match count {
            ..4 => ui::code(names),
            ..=200 => ui::details(lang.pick("Show them", "Vis dem"), ui::code(names)),
            _ => ui::details(lang.pick("Show the first 200", "Vis de 200 første"), ui::code(names)),
        };
        nodes![
            lang.operation(*operation),
            env.names().object_type(*type_id),
            lang.number(*count),
            names
        ]
    };
    let headings = [
        lang.pick("Operation", "Operasjon"),
        "Type",
        lang.pick("Count", "Antall"),
        lang.pick("Objects", "Objekter"),
    ];
    let objects = (shown > 0).then(|| {
        ui::card(
            lang.pick("Objects", "Objekter"),
            nodes![ui::table(&headings, groups[..shown].iter().map(row).collect()), more],
        )
    });
    ui::all(nodes![notices, objects])
}
