//! What differs between two versions of a draft.

use veglas_app::drafts::{Difference, Subject, differences};
use veglas_words::{Lang, t};
use yew::prelude::*;

use crate::{
    components::{ShowMore, use_more},
    state::use_lang,
};

/// An object that only one side has would fill the screen.
const LONGEST_EXCERPT: usize = 300;

#[derive(Clone, PartialEq)]
pub struct Version {
    pub name: AttrValue,
    pub text: AttrValue,
}

#[derive(Properties, PartialEq)]
pub struct DifferencesProps {
    pub mine: Version,
    pub theirs: Version,
}

#[component]
pub fn Differences(DifferencesProps { mine, theirs }: &DifferencesProps) -> Html {
    let lang = use_lang();
    let all = use_memo((mine.text.clone(), theirs.text.clone()), |(mine, theirs)| {
        differences(mine, theirs)
    });
    let (shown, more) = use_more(all.len(), 30);
    let entry = |about: String, mine: &str, theirs: &str| {
        html! {
            <li>
                <div>
                    <b>{ about }</b>
                    <p>{ t!(lang, "difference-mine") }{ " " }<code>{ excerpt(mine) }</code></p>
                    <p>{ t!(lang, "difference-theirs") }{ " " }<code>{ excerpt(theirs) }</code></p>
                </div>
            </li>
        }
    };
    html! {
        <>
            if all.is_empty() && mine.name == theirs.name {
                <p>{ t!(lang, "difference-none") }</p>
            }
            <ul class="entries">
                if mine.name != theirs.name {
                    { entry(t!(lang, "name"), &mine.name, &theirs.name) }
                }
                for Difference { subject, mine, theirs } in &all[..shown] {
                    { entry(title(lang, subject), mine, theirs) }
                }
            </ul>
            <ShowMore ..more />
        </>
    }
}

fn title(lang: Lang, subject: &Subject) -> String {
    match subject {
        Subject::NetworkLock => t!(lang, "network-lock"),
        Subject::Type(id) => t!(lang, "type-name", id = id),
        Subject::Sequence(id) => t!(lang, "sequence-name", id = id),
        Subject::Object(operation, name) => format!("{} {name}", lang.operation(*operation)),
        Subject::Rest => t!(lang, "difference-rest"),
    }
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None if text.is_empty() => "–".into(),
        None => text.into(),
    }
}
