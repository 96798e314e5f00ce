use std::rc::Rc;

use veglas_app::parts::{Whole, Wholes};
use veglas_words::t;
use yew::prelude::*;

use crate::{
    components::{Card, SetLink, StatusBadge, WholeProgress},
    state::{use_lang, use_statuses},
};

#[derive(Properties, PartialEq)]
pub struct SentPartsProps {
    pub whole: Whole,
    pub wholes: Rc<Wholes>,
}

/// The sets that this one's objects have gone on in.
#[component]
pub fn SentParts(SentPartsProps { whole, wholes }: &SentPartsProps) -> Html {
    let (lang, members) = (use_lang(), wholes.members(whole));
    let statuses = use_statuses(members.iter().map(|member| member.id.to_owned()).collect());
    html! {
        <Card class="lead" title={t!(lang, "whole-parts")}>
            <WholeProgress whole={whole.clone()} />
            <ul class="entries">
                for member in members {
                    <li key={member.id} class={(member.depth > 0).then_some("deeper")}>
                        <div>
                            <b>{ t!(lang, "part-of", number = member.number, total = member.siblings) }{ ": " }</b>
                            <SetLink id={member.id.to_owned()} />
                            <p class="hint">{ t!(lang, "count-objects", objects = member.objects) }</p>
                        </div>
                        if let Some(status) = statuses.value.as_ref().and_then(|all| all.get(member.id)) {
                            <StatusBadge status={status.clone()} />
                        }
                    </li>
                }
            </ul>
        </Card>
    }
}
