//! Tells the host page the verdict.

use yew::prelude::*;

use super::Judgement;
use crate::{env::use_env, shared::Shared};

/// The verdict is withdrawn when the view goes, since nothing keeps it true after that.
#[hook]
pub fn use_verdict_event(judgement: Option<Shared<Judgement>>) {
    let env = use_env();
    let host = Some(env.host.clone()).filter(|_| !env.options.standalone);
    use_effect_with((host.clone(), judgement), |(host, judgement)| {
        let report = judgement.as_ref().map(|judgement| judgement.report());
        host.iter().for_each(|host| host.emit("verdict", &report));
    });
    use_effect_with((), |()| {
        move || host.iter().for_each(|host| host.emit("verdict", &None::<()>))
    });
}
