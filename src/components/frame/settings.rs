use veglas_words::{Lang, t};
use yew::prelude::*;

use crate::{
    components::Select,
    element::{HostEvent, Preferences, Theme},
    state::{use_commands, use_host, use_lang, use_live, use_options},
};

/// Language and theme. The page keeps the choice, and so does a source that can.
#[component]
pub fn Settings() -> Html {
    let (lang, host, is_kept) = (use_lang(), use_host(), use_live().keeps_preferences());
    let theme = use_options().theme.unwrap_or(Theme::Auto);
    let save = use_commands().callback(async |source, chosen: Preferences| {
        source.client.save_preferences(&chosen).await.map(|()| None)
    });
    let choose = Callback::from(move |(lang, theme): (Lang, Theme)| {
        let chosen = Preferences {
            lang: Some(lang.tag().into()),
            theme: Some(theme.name().into()),
            source: None,
        };
        host.emit(HostEvent::Preferences(&chosen));
        if is_kept {
            save.emit(chosen);
        }
    });
    let languages = Lang::ALL.map(|own| (own, t!(own, "language-name")));
    let themes = vec![
        (Theme::Auto, t!(lang, "theme-auto")),
        (Theme::Light, t!(lang, "theme-light")),
        (Theme::Dark, t!(lang, "theme-dark")),
    ];
    html! {
        <div class="settings">
            <Select<Lang> label={t!(lang, "language")} options={languages.to_vec()} chosen={lang} onchange={choose.reform(move |lang| (lang, theme))} />
            <Select<Theme> label={t!(lang, "theme")} options={themes} chosen={theme} onchange={choose.reform(move |theme| (lang, theme))} />
        </div>
    }
}
