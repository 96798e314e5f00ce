//! What a source has said about a set, with each code once.

use veglas_app::notices::Group;
use veglas_nvdb::ProposalFile;
use veglas_words::t;
use yew::prelude::*;

use super::{Badge, IdList, ShowMore, ShowRows, use_more};
use crate::{
    shared::Shared,
    state::{Tone, use_lang},
};

#[derive(Properties, PartialEq)]
pub struct NoticeGroupsProps {
    pub groups: Shared<Vec<Group>>,
    /// The set that their rows are in.
    pub proposal: Option<Shared<ProposalFile>>,
}

#[component]
pub fn NoticeGroups(NoticeGroupsProps { groups, proposal }: &NoticeGroupsProps) -> Html {
    let lang = use_lang();
    let (shown, more) = use_more(groups.len(), 10);
    let entry = |group: &Group| {
        let message = Some(lang.notice(&group.notice)).filter(|text| !text.is_empty());
        html! {
            <li>
                <div>
                    <Badge tone={Tone::from(group.severity)}>{ lang.severity(group.severity) }</Badge>{ " " }
                    { message.clone() }
                    if group.has_other_messages {
                        { " " }{ t!(lang, "notice-and-similar") }
                    }
                    <p class="hint">
                        <code>{ group.notice.code.clone() }</code>
                        if group.is_about_whole_set {
                            { " " }{ t!(lang, "whole-set") }
                        }
                    </p>
                    if !group.other_objects.is_empty() {
                        <IdList ids={group.other_objects.clone()} />
                    }
                </div>
                if let Some(proposal) = proposal.as_ref().filter(|_| !group.rows.is_empty()) {
                    <ShowRows of={proposal} rows={group.rows.clone()} about={group.notice.code.clone().or(message).unwrap_or_default()} />
                }
            </li>
        }
    };
    html! { <><ul class="entries">{ for groups[..shown].iter().map(entry) }</ul><ShowMore ..more /></> }
}
