//! What differs between two versions of a draft.

use veglas_app::drafts::{Difference, Subject, differences};
use veglas_words::{Lang, say};
use yew::prelude::*;

use crate::{env::use_env, ui};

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
    let lang = use_env().lang;
    let texts = (mine.text.clone(), theirs.text.clone());
    let all = use_memo(texts, |(mine, theirs)| differences(mine, theirs));
    let (shown, more) = ui::use_more(all.len(), 30);

    let entry = |about: &str, mine: &str, theirs: &str| {
        html! {
            <li>
                <div>
                    <b>{ about }</b>
                    <p>{ lang.pick("Mine: ", "Mitt: ") }<code>{ excerpt(mine) }</code></p>
                    <p>{ lang.pick("Theirs: ", "Deres: ") }<code>{ excerpt(theirs) }</code></p>
                </div>
            </li>
        }
    };
    html! {
        <>
            if all.is_empty() && mine.name == theirs.name {
                <p>{ lang.pick("The two say the same.", "De to sier det samme.") }</p>
            }
            <ul class="entries">
                if mine.name != theirs.name {
                    { entry(lang.pick("Name", "Navn"), &mine.name, &theirs.name) }
                }
                for Difference { subject, mine, theirs } in &all[..shown] {
                    { entry(&title(lang, subject), mine, theirs) }
                }
            </ul>
            { more }
        </>
    }
}

fn title(lang: Lang, subject: &Subject) -> String {
    match subject {
        Subject::NetworkLock => say!(lang, "Network lock", "Vegnettlås"),
        Subject::Type(id) => format!("Type {id}"),
        Subject::Sequence(id) => say!(lang, "Link sequence {id}", "Veglenkesekvens {id}"),
        Subject::Object(operation, name) => format!("{} {name}", lang.operation(*operation)),
        Subject::Rest => say!(lang, "The rest of the file", "Resten av filen"),
    }
}

fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None if text.is_empty() => "–".into(),
        None => text.into(),
    }
}
