//! What can be done with a source that is the user's own: move its clock, fill it and empty it.

use veglas_core::{DAY, HOUR, MINUTE};
use veglas_nvdb::{
    Input,
    client::{Error, Result},
};
use veglas_words::{Noun, say};
use web_sys::File;
use yew::prelude::*;

use crate::{
    browser,
    commands::{Command, Confirmation, Request},
    env::Env,
    nodes,
    ui::{self, Tone},
};

pub fn sandbox(env: &Env) -> Html {
    let lang = env.lang;
    let step = |seconds: i64| {
        let advance = env.command(async move |env| {
            env.source.client.move_clock(seconds).await.map(|()| String::new())
        });
        ui::button("", format!("+ {}", lang.duration(seconds)), advance)
    };
    let clock = ui::card(
        lang.pick("Clock", "Klokke"),
        nodes![
            ui::text(&say!(
                lang,
                "It is {} here. Move the clock forward to watch retries, and locks growing old.",
                "Tiden her er {}. Still klokken fram for å se nye forsøk, og låser som blir gamle.",
                browser::local_time(env.now())
            )),
            ui::row([MINUTE, HOUR, DAY, 7 * DAY].map(step).into()),
        ],
    );

    let importer = env.clone();
    let import = Callback::from(move |files: Vec<File>| {
        importer.command(async move |env| import(env, &files).await).emit(());
    });
    let export = env.command(async |env| {
        browser::download(
            &format!("veglas-{}.json", env.now().date()),
            &env.source.client.export().await?,
        );
        Ok(String::new())
    });
    let replacing = move |verb: &'static str, command| {
        Confirmation {
        question: format!("{verb}?"),
        consequences: ui::text(lang.pick(
            "Every lock, change set, object and draft here is deleted. Export them first if you may want them back.",
            "Alle låser, endringssett, objekter og utkast her blir slettet. Eksporter dem først hvis du vil kunne hente dem tilbake.",
        )),
        verb,
        needs_reason: false,
        command,
    }
    };
    let restorer = env.clone();
    let restore = Callback::from(move |files: Vec<File>| {
        let command = Command::new(async move |env| {
            for file in files.iter().take(1) {
                env.source.client.restore(&String::from_utf8_lossy(&bytes(file).await?)).await?;
            }
            env.source.catch_up().await;
            Ok(say!(lang, "Everything is restored.", "Alt er gjenopprettet."))
        });
        restorer.confirm(replacing(lang.pick("Restore", "Gjenopprett"), command)).emit(());
    });
    let start_over = |verb: &'static str, with_example| {
        let command = Command::new(async move |env| {
            env.source.client.start_over(with_example).await.map(|()| String::new())
        });
        ui::button("", verb, env.confirm(replacing(verb, command)))
    };
    let data = ui::card(lang.pick("Your own data", "Dine egne data"), nodes![
        ui::text(lang.pick(
            "Import lock lists, look-ups and a catalogue, as the administrator. Start empty first to be rid of the example.",
            "Importer låslister, oppslag og en datakatalog, som administrator. Start tomt først for å bli kvitt eksempelet.",
        )),
        ui::row(nodes![
            ui::file_button(lang.pick("Import files", "Importer filer"), import),
            start_over(lang.pick("Start empty", "Start tomt"), false),
            start_over(lang.pick("Reload the example", "Last eksempelet på nytt"), true),
        ]),
        ui::text(lang.pick(
            "A browser can clear its storage, so export what you want to keep.",
            "En nettleser kan tømme lageret sitt, så eksporter det du vil beholde.",
        )),
        ui::row(nodes![
            ui::button("", lang.pick("Export everything", "Eksporter alt"), export),
            ui::file_button(lang.pick("Restore from a file", "Gjenopprett fra en fil"), restore),
        ]),
    ]);
    ui::all(vec![clock, data])
}

async fn bytes(file: &File) -> Result<Vec<u8>> {
    Input::check_size(file.size() as u64)?;
    browser::bytes(file)
        .await
        .ok_or(veglas_nvdb::ReadError::from(veglas_nvdb::Problem::Empty).into())
}

/// Each file goes in whole or not at all. A refusal names the file, and those that went in before.
async fn import(env: &Env, files: &[File]) -> Result<String> {
    let lang = env.lang;
    let mut missing = 0;
    for (done, file) in files.iter().enumerate() {
        let imported = async {
            let bytes = bytes(file).await?;
            let input = Input::from_bytes(&bytes)?;
            let counts = env.source.client.import(input.text()).await;
            // Read here too, a bad file's fault can be told in the user's language.
            let counts = counts
                .or_else(|refusal| input.document().map_err(Error::from).and(Err(refusal)))?;
            missing = counts.locks_left_out as usize;
            Ok(())
        };
        if let Err::<_, Error>(error) = imported.await {
            let cause = match &error {
                Error::Unreadable(error) => lang.read_error(error),
                Error::Refused(fault) => fault.messages.join("; "),
                _ => return Err(error),
            };
            let before = say!(
                lang,
                "{} imported before it",
                "{} importert før den",
                lang.count(done, Noun::File)
            );
            env.request
                .emit(Request::Tell(Tone::Failed, format!("{}: {cause} ({before}).", file.name())));
            return Ok(String::new());
        }
    }
    env.source.catch_up().await;
    let done = say!(lang, "{} imported.", "{} importert.", lang.count(files.len(), Noun::File));
    if missing == 0 {
        return Ok(done);
    }
    let warning = say!(
        lang,
        "{done} The list lacks {}, so import the other pages too.",
        "{done} Listen mangler {}, så importer de andre sidene også.",
        lang.count(missing, Noun::Lock)
    );
    env.request.emit(Request::Tell(Tone::Doubt, warning));
    Ok(String::new())
}
