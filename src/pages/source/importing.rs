//! Sending the user's files to the engine.

use veglas_api::Imported;
use veglas_nvdb::{
    Input, Problem, ReadError,
    client::{Error, Result},
};
use veglas_words::{Lang, t};
use web_sys::File;

use crate::{
    browser,
    state::{Notice, Outcome, Source},
};

/// Each file goes in whole or not at all. A refusal names the file, and those that went in before.
pub async fn import(source: &Source, files: &[File], lang: Lang) -> Outcome {
    let mut missing = 0;
    for (done, file) in files.iter().enumerate() {
        let cause = match import_one(source, file).await {
            Ok(imported) => {
                missing = imported.locks_left_out;
                continue;
            }
            Err(Error::Unreadable(error)) => lang.read_error(&error),
            Err(Error::Refused(fault)) => lang.refusal(&fault),
            Err(error) => return Err(error),
        };
        return Ok(Some(Notice::failed(t!(
            lang,
            "import-refused",
            name = file.name(),
            cause = cause,
            files = done
        ))));
    }
    source.catch_up().await;
    Ok(Some(match missing {
        0 => Notice::good(t!(lang, "import-done", files = files.len())),
        _ => Notice::doubt(t!(lang, "import-lacks", files = files.len(), locks = missing)),
    }))
}

async fn import_one(source: &Source, file: &File) -> Result<Imported> {
    let bytes = bytes(file).await?;
    let input = Input::from_bytes(&bytes)?;
    // Read here too, a bad file's fault can be told in the user's language.
    source
        .client
        .import(input.text())
        .await
        .or_else(|refusal| input.document().map_err(Error::from).and(Err(refusal)))
}

pub async fn restore(source: &Source, archive: &File, lang: Lang) -> Outcome {
    source.client.restore(&String::from_utf8_lossy(&bytes(archive).await?)).await?;
    source.catch_up().await;
    Ok(Some(Notice::good(t!(lang, "data-restored"))))
}

async fn bytes(file: &File) -> Result<Vec<u8>> {
    Input::check_size(file.size() as u64)?;
    browser::bytes(file).await.ok_or(ReadError::from(Problem::Empty).into())
}
