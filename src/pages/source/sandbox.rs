//! What can be done with a source that is the user's own: move its clock, fill it and empty it.

use veglas_core::{DAY, HOUR, MINUTE};
use veglas_words::t;
use web_sys::File;
use yew::prelude::*;

use super::importing::{import, restore};
use crate::{
    browser,
    components::{Button, Card, ConfirmButton, ConfirmDialog, FileButton},
    state::{use_commands, use_lang, use_live},
};

#[component]
pub fn Clock() -> Html {
    let (lang, live) = (use_lang(), use_live());
    let advance = use_commands()
        .callback(async |source, seconds| source.client.move_clock(seconds).await.map(|()| None));
    html! {
        <Card title={t!(lang, "clock")}>
            <p>{ t!(lang, "clock-help", time = browser::local_time(live.now)) }</p>
            <div class="row">
                for seconds in [MINUTE, HOUR, DAY, 7 * DAY] {
                    <Button label={format!("+ {}", lang.duration(seconds))} onclick={advance.reform(move |()| seconds)} />
                }
            </div>
        </Card>
    }
}

#[component]
pub fn OwnData() -> Html {
    let (lang, commands, today) = (use_lang(), use_commands(), use_live().now.date());
    let archive = use_state(|| None::<File>);
    let onimport =
        commands.callback(async move |source, files: Vec<File>| import(source, &files, lang).await);
    let onrestore =
        commands.callback(async move |source, file: File| restore(source, &file, lang).await);
    let start_empty =
        commands.callback(async |source, _| source.client.start_empty().await.map(|()| None));
    let load_example =
        commands.callback(async |source, _| source.client.load_example().await.map(|()| None));
    let export = commands.callback(async move |source, ()| {
        browser::download(&format!("veglas-{today}.json"), &source.client.export().await?);
        Ok(None)
    });
    let set_archive = archive.setter().to_callback();
    let loss = html! { <p>{ t!(lang, "data-loss") }</p> };
    let verb = t!(lang, "data-restore");
    html! {
        <Card title={t!(lang, "data-title")}>
            <p>{ t!(lang, "data-import-help") }</p>
            <div class="row">
                <FileButton label={t!(lang, "data-import")} onpick={onimport} />
                <ConfirmButton label={t!(lang, "data-start-empty")} onconfirm={start_empty}>{ loss.clone() }</ConfirmButton>
                <ConfirmButton label={t!(lang, "data-load-example")} onconfirm={load_example}>{ loss.clone() }</ConfirmButton>
            </div>
            <p>{ t!(lang, "data-export-help") }</p>
            <div class="row">
                <Button label={t!(lang, "data-export")} onclick={export} />
                <FileButton label={t!(lang, "data-restore-file")} onpick={set_archive.reform(|files: Vec<File>| files.into_iter().next())} />
            </div>
            if let Some(file) = (*archive).clone() {
                <ConfirmDialog question={format!("{verb}?")} {verb} onconfirm={onrestore.reform(move |_| file.clone())} onclose={set_archive.reform(|()| None)}>
                    { loss }
                </ConfirmDialog>
            }
        </Card>
    }
}
