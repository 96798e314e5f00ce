//! "Notify me", for all the user's sets.

use veglas_words::t;
use yew::prelude::*;

use super::{Checkbox, nothing};
use crate::{
    browser,
    state::{use_lang, use_notifications, use_source},
};

#[component]
pub fn NotifyMe() -> Html {
    let (lang, source, redraw) = (use_lang(), use_source(), use_force_update());
    let is_on = source.is_notifying();
    let onchange = move |on| {
        if on {
            browser::ask_to_notify();
        }
        source.set_notifying(on);
        redraw.force_update();
    };
    html! {
        <Checkbox label={t!(lang, "set-notify")} checked={is_on} {onchange} />
    }
}

/// It has nothing to show, and outlives the pages.
#[component]
pub fn Notifier() -> Html {
    use_notifications();
    nothing()
}
