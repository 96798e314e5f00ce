//! What stands around every page: navigation, the source, language and theme.

use veglas_nvdb::{client::Session, http::Query, write::Writer};
use veglas_words::{Lang, say};
use yew::prelude::*;

use crate::{
    commands::{Command, Confirmation, Request},
    element::Shell,
    env::{Env, Theme},
    nodes,
    route::Route,
    ui::{self, Icon, Tag, Tone},
};

pub fn frame(
    env: &Env,
    route: &Route,
    content: &NodeRef,
    page: Html,
    desk: Html,
    has_unsaved_work: bool,
) -> Html {
    let (lang, options) = (env.lang, &env.options);
    let tabs = [
        Route::Preview,
        Route::ChangeSets(Query::default()),
        Route::Locks(Query::default()),
        Route::Blockers,
        Route::Drafts,
    ];
    let tabs = tabs.map(|to| ui::tab(env, to == route.section(), to));
    let top = (options.shell == Shell::Panel).then(|| {
        ui::tag(
            "div",
            "top",
            nodes![
                ui::button(
                    "skip",
                    lang.pick("Skip to the content", "Hopp til innholdet"),
                    ui::action(content.clone(), ui::focus)
                ),
                ui::tag("span", "brand", nodes![Icon::Lock.html(), "Veglås"]),
                ui::with("nav", &[("aria-label", "Veglås")], tabs.into()),
                options.standalone.then(|| settings(env)),
            ],
        )
    });
    // A host page has landmarks of its own.
    let (header, main) = if options.standalone { ("header", "main") } else { ("div", "div") };
    let source = options.source.is_some().then(|| source_bar(env, has_unsaved_work));
    let header = ui::with(header, &[("part", "header")], nodes![top, source]);
    let main = Tag::new(main, &[("class", "content"), ("part", "content"), ("tabindex", "-1")])
        .node_ref(content)
        .around(nodes![warnings(env), page]);
    let attributes = [
        ("class", "panel"),
        ("part", "panel"),
        ("lang", lang.tag()),
        ("data-theme", options.theme.map_or("", Theme::name)),
    ];
    ui::with("div", &attributes, nodes![header, main, desk])
}

/// Always says which source this is, and who the user is there.
fn source_bar(env: &Env, has_unsaved_work: bool) -> Html {
    let (lang, live) = (env.lang, &env.live);
    let name = say!(lang, "Source: {}", "Kilde: {}", env.source_name());
    let name = if env.options.shell == Shell::Panel {
        ui::link(env, Route::Source, &name)
    } else {
        name.into()
    };
    let users = live.capabilities.open_users.iter().map(|user| {
        let role = if user.admin { ", administrator" } else { "" };
        (user.name.clone(), format!("{}{role}", user.full_name.as_ref().unwrap_or(&user.name)))
    });
    let who = match (live.capabilities.open_users.is_empty(), live.user_name()) {
        (false, Some(name)) => {
            let source = env.source.clone();
            let act_as = Callback::from(move |name: String| {
                source.use_session(Some(Session::of_token(&name)))
            });
            let label = lang.pick("Act as", "Opptre som");
            ui::tag("span", "who", nodes![label, ui::select(label, users.collect(), name, act_as)])
        }
        (true, name) if live.is_ready() && env.source.client.session().is_some() => {
            let sign_out = sign_out(env, has_unsaved_work);
            ui::tag(
                "span",
                "who",
                nodes![name, ui::button("quiet", lang.pick("Sign out", "Logg ut"), sign_out)],
            )
        }
        _ => Html::default(),
    };
    let example = live
        .is_example()
        .then(|| ui::badge(Tone::Neutral, lang.pick("Example data", "Eksempeldata")));
    ui::tag("div", "source-bar", nodes![ui::tag("b", "", nodes![name]), example, who])
}

fn sign_out(env: &Env, has_unsaved_work: bool) -> Callback<()> {
    let lang = env.lang;
    let sign_out = async move |env: &Env| {
        if !env.source.sign_out().await {
            let text = lang.pick(
                "You are signed out here. The server did not answer, so the sign-in lasts there until it expires.",
                "Du er logget ut her. Serveren svarte ikke, så der varer innloggingen til den utløper.",
            );
            env.request.emit(Request::Tell(Tone::Doubt, text.into()));
        }
        env.request.emit(Request::StartOver);
        Ok(String::new())
    };
    if !has_unsaved_work {
        return env.command(sign_out);
    }
    let verb = lang.pick("Sign out", "Logg ut");
    env.confirm(Confirmation {
        question: format!("{verb}?"),
        consequences: ui::text(lang.pick(
            "What you have not saved in Preview will be lost.",
            "Det du ikke har lagret i forhåndssjekken, går tapt.",
        )),
        verb,
        needs_reason: false,
        command: Command::new(sign_out),
    })
}

fn warnings(env: &Env) -> Html {
    let (lang, live) = (env.lang, &env.live);
    let away = live.trouble.as_ref().map(|error| {
        let cause = lang.client_error(error);
        let mut text = say!(lang, "The source is not answering ({cause}). Veglås keeps trying, and what you have typed is kept.", "Kilden svarer ikke ({cause}). Veglås prøver videre, og det du har skrevet, blir beholdt.");
        text.extend(live.read_at.map(|read| say!(lang, " What is shown was read {}.", " Det som vises, ble lest {}.", lang.ago(read, env.now()))));
        ui::note(Tone::Failed, text.into())
    });
    let not_stored = live.capabilities.not_stored.as_ref().map(|cause| {
        ui::note(Tone::Doubt, say!(
            lang,
            "Nothing here is being saved ({cause}). It will be gone when the page closes, unless you export it from the Source page.",
            "Ingenting her blir lagret ({cause}). Det er borte når siden lukkes, om du ikke eksporterer det fra siden Kilde."
        ).into())
    });
    ui::all(nodes![away, not_stored])
}

fn settings(env: &Env) -> Html {
    let (lang, theme, chooser) = (env.lang, env.options.theme.unwrap_or(Theme::Auto), env.clone());
    let choose = Callback::from(move |(lang, theme): (Lang, Theme)| {
        let chosen = [("lang", lang.tag()), ("theme", theme.name())];
        chooser.host.emit_texts("preferences", &chosen);
        if chooser.live.keeps_preferences() {
            let json = Writer::json(|writer| {
                chosen.iter().for_each(|(name, value)| writer.text(name, value))
            });
            chooser
                .command(async move |env| {
                    env.source.client.save_preferences(&json).await.map(|()| String::new())
                })
                .emit(());
        }
    });
    let theme_label = |theme| match theme {
        Theme::Auto => lang.pick("System theme", "Systemtema"),
        Theme::Light => lang.pick("Light", "Lyst"),
        Theme::Dark => lang.pick("Dark", "Mørkt"),
    };
    let languages = vec![("en".into(), "English".into()), ("nb".into(), "Norsk bokmål".into())];
    let themes = Theme::ALL.map(|theme| (theme.name().into(), theme_label(theme).into())).into();
    ui::tag(
        "div",
        "settings",
        nodes![
            ui::select(
                lang.pick("Language", "Språk"),
                languages,
                lang.tag(),
                choose.reform(move |tag: String| (Lang::from_tag(&tag).unwrap_or_default(), theme))
            ),
            ui::select(
                lang.pick("Theme", "Tema"),
                themes,
                theme.name(),
                choose.reform(move |name: String| (lang, Theme::from_name(&name)))
            ),
        ],
    )
}
