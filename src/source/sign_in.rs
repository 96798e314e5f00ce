//! Signing in, and setting up a new server's administrator.

use veglas_app::follow::Connection;
use veglas_nvdb::client::{Error, Realm, Session};
use veglas_words::say;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    commands::Request,
    env::{Env, use_env},
    nodes,
    route::Route,
    show,
    ui::{self, Tone},
};

/// What to show in place of a page that needs the source, while it isn't ready.
pub fn unless_ready(env: &Env) -> Option<Html> {
    let lang = env.lang;
    Some(match env.live.connection {
        Connection::Ready => return None,
        Connection::SignedOut => show!(SignIn),
        Connection::Connecting if env.options.source.is_none() => {
            ui::hint(lang.pick("This element has no source.", "Dette elementet har ingen kilde."))
        }
        Connection::Connecting => {
            ui::busy(lang.pick("Connecting to the source…", "Kobler til kilden …"))
        }
    })
}

/// A field whose value is read when its form is sent, so that no state holds a password.
fn secret_field(
    label: &'static str,
    kind: &'static str,
    autocomplete: &'static str,
    field: &NodeRef,
) -> Html {
    ui::required_field(label, &[("type", kind), ("autocomplete", autocomplete)], field)
}

fn value(field: &NodeRef) -> String {
    field.cast::<HtmlInputElement>().map(|field| field.value()).unwrap_or_default()
}

#[component]
fn SignIn() -> Html {
    let env = use_env();
    let lang = env.lang;
    let (name, password, token) = (ui::use_node(), ui::use_node(), ui::use_node());
    let realm = ui::use_text("EMPLOYEE");
    let has_realms = !env.live.capabilities.history;

    let typed = (
        name.clone(),
        password.clone(),
        Realm::ALL.into_iter().find(|it| it.code() == *realm).unwrap_or_default(),
    );
    let sign_in = env.command(async move |env| {
        let (name, password, realm) = &typed;
        match env.source.client.sign_in(value(name).trim(), &value(password), *realm).await {
            Err(Error::SignedOut) => {
                let mut text = lang
                    .pick(
                        "The user name or password is wrong.",
                        "Brukernavnet eller passordet er feil.",
                    )
                    .to_owned();
                if has_realms {
                    text += lang.pick(
                        " If you work outside Statens vegvesen, choose EXTERNAL.",
                        " Jobber du utenfor Statens vegvesen, velg EXTERNAL.",
                    );
                }
                env.request.emit(Request::Tell(Tone::Failed, text));
            }
            other => other.map(|()| env.source.use_session(env.source.client.session()))?,
        }
        Ok(String::new())
    });
    let realms = Realm::ALL.map(|realm| {
        let who = match realm {
            Realm::Employee => "Statens vegvesen",
            Realm::External => {
                lang.pick("County, municipality or firm", "Fylke, kommune eller firma")
            }
            Realm::ServiceAccount => lang.pick("Service account", "Tjenestebruker"),
        };
        (realm.code().to_owned(), format!("{who} ({})", realm.code()))
    });
    let pasted = token.clone();
    let use_token =
        env.action(move |env| env.source.use_session(Some(Session::of_token(&value(&pasted)))));
    // A source that is failing has said nothing of the sign-in, and the frame tells of that.
    let is_refused = env.source.client.session().is_some() && env.live.trouble.is_none();
    let refused = is_refused.then(|| {
        ui::note(
            Tone::Doubt,
            lang.pick(
                "The sign-in has expired, or was not accepted.",
                "Innloggingen er utløpt, eller ble ikke godtatt.",
            )
            .into(),
        )
    });
    let title = say!(lang, "Sign in to {}", "Logg inn i {}", env.source_name());
    ui::tag(
        "div",
        "narrow",
        nodes![ui::card(
            &title,
            nodes![
                refused,
                ui::form(
                    sign_in,
                    nodes![
                        secret_field(
                            lang.pick("User name", "Brukernavn"),
                            "text",
                            "username",
                            &name
                        ),
                        secret_field(
                            lang.pick("Password", "Passord"),
                            "password",
                            "current-password",
                            &password
                        ),
                        has_realms.then(|| ui::labelled_select(
                            lang.pick("Realm", "Brukertype"),
                            realms.into(),
                            &realm,
                            realm.on_change()
                        )),
                        ui::submit_button("primary", lang.pick("Sign in", "Logg inn")),
                    ]
                ),
                ui::details(
                    lang.pick("Use a token instead", "Bruk et token i stedet"),
                    ui::form(
                        use_token,
                        nodes![
                            secret_field("Token", "password", "off", &token),
                            ui::submit_button("", lang.pick("Use the token", "Bruk tokenet")),
                        ]
                    )
                ),
            ]
        )],
    )
}

#[derive(Properties, PartialEq)]
pub struct SetUpProps {
    pub secret: String,
}

#[component]
pub fn SetUpPage(SetUpProps { secret }: &SetUpProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let (name, password) = (ui::use_node(), ui::use_node());
    let typed = (secret.clone(), name.clone(), password.clone());
    let set_up = env.command(async move |env| {
        let (client, name, password) = (&env.source.client, value(&typed.1), value(&typed.2));
        client.set_up(&typed.0, name.trim(), &password).await?;
        client.sign_in(name.trim(), &password, Realm::default()).await?;
        env.source.use_session(client.session());
        // Replaces the address, so that the secret leaves the history.
        env.navigate.emit((Route::Preview, true));
        Ok(say!(
            lang,
            "You are the administrator. Add others with “veglas user add”.",
            "Du er administrator. Legg til andre med «veglas user add»."
        ))
    });
    let form = ui::form(
        set_up,
        nodes![
            ui::text(lang.pick(
                "Choose the administrator's user name and password. This link works once.",
                "Velg brukernavn og passord for administratoren. Lenken virker én gang."
            )),
            secret_field(lang.pick("User name", "Brukernavn"), "text", "username", &name),
            secret_field(
                lang.pick("Password, at least 8 characters", "Passord, minst 8 tegn"),
                "password",
                "new-password",
                &password
            ),
            ui::submit_button(
                "primary",
                lang.pick("Create the administrator", "Opprett administratoren")
            ),
        ],
    );
    ui::tag(
        "div",
        "narrow",
        nodes![ui::card(Route::SetUp(String::new()).title(lang), nodes![form])],
    )
}
