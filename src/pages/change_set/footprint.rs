//! Where a set lies, once locks can no longer hold it up.

use std::rc::Rc;

use veglas_app::judgement::Judgement;
use yew::prelude::*;

use crate::{components::Whereabouts, shared::Shared};

#[derive(Properties, PartialEq)]
pub struct FootprintProps {
    pub id: AttrValue,
    pub judgement: Shared<Judgement>,
    pub text: Shared<Rc<str>>,
}

#[component]
pub fn Footprint(FootprintProps { id, judgement, text }: &FootprintProps) -> Html {
    let alone = use_memo(judgement.clone(), |judgement| judgement.without_locks());
    html! { <Whereabouts judgement={Shared::from(alone)} {text} subject={id} is_live=true /> }
}
