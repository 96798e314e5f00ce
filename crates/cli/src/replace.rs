//! `veglas split ID --replace`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde_json::json;
use veglas_app::{
    gather,
    parts::Wholes,
    polling::Until,
    repeats::{Outgoing, OwnSets},
    replacing::{Replaced, Replacer},
    set_cache::SetCache,
    standing::{Grade, State},
};
use veglas_nvdb::Progress;

use crate::{
    documents::Documents,
    named::{self, Named},
    remote::Remote,
    state,
    terminal::{self, Format},
    text::{self, LANG},
    wait,
};

/// Run again, it finishes a replacement that was interrupted, and leaves a finished one as it is.
pub fn replace(
    remote: Remote,
    set: &Path,
    most_objects: Option<usize>,
    format: Format,
) -> Result<u8> {
    let [id] = &named::ids(set, &remote)?[..] else {
        bail!("{}: it was sent as several sets, so name one of them", set.display())
    };
    terminal::progress(&format!("Replacing {id} on {}", remote.environment));
    let (_turn, documents) =
        (state::take_turn(&state::key(&[remote.client.nvdb.base()]))?, Documents::open(&remote)?);
    let replacer = Replacer { source: &remote.client, documents: documents.client() };

    let mut outcome = Replaced::Undone;
    for document in remote.ask(replacer.unfinished(id))? {
        outcome = remote.ask(replacer.resume(&document))?;
    }
    let wholes = remote.ask(Wholes::read(documents.client()))?;
    let outcome = match wholes.made_from(id) {
        Some(whole) => Ok(Replaced::Yes(whole.parts.iter().map(|part| part.id.clone()).collect())),
        None if outcome == Replaced::Undone => anew(&remote, &replacer, id, most_objects, wholes)?,
        None => Ok(outcome),
    };

    let is_replaced = matches!(outcome, Ok(Replaced::Yes(_)));
    let message = outcome
        .map_or_else(|why_not| format!("Nothing was done: {why_not}."), |it| LANG.replaced(&it));
    let sets = wait::poll(&remote, std::slice::from_ref(id), Until::Settled, Some(wait::SETTLING))?;
    match format {
        Format::Text => {
            terminal::print([message].into_iter().chain(sets.iter().flat_map(text::standing)))?
        }
        Format::Json => terminal::print_json(
            &json!({"id": id, "replaced": is_replaced, "message": message, "sets": sets}),
        )?,
    }
    let grades = sets.iter().filter(|it| it.state != State::UnderWay).map(|it| it.grade());
    Ok(wait::exit_code(
        grades.chain((!is_replaced).then_some(Grade::InDoubt)).max().unwrap_or(Grade::Fine),
    ))
}

/// The inner error says why it is better left alone.
fn anew(
    remote: &Remote,
    replacer: &Replacer,
    id: &str,
    most_objects: Option<usize>,
    wholes: Wholes,
) -> Result<Result<Replaced, String>> {
    let set = Named::read(Path::new(id), Some(remote))?;
    let Some((file, status)) =
        set.proposal.change_set().and_then(|file| Some((file, file.status.as_ref()?)))
    else {
        bail!("{id} has no status")
    };
    if status.progress != Progress::Waiting {
        return Ok(Ok(Replaced::NotWaiting));
    }
    let user = remote.ask(remote.client.user())?;
    ensure!(
        user.as_ref().is_none_or(|user| !user.admin || user.is(status.owner.as_deref())),
        "{id}: only its owner can replace a set with its parts"
    );
    let own = OwnSets {
        client: &remote.client,
        cache: &SetCache::default(),
        wholes,
        owner: user.as_ref().and_then(|it| it.own_sets()),
    };
    let repeats = remote.ask(own.repeats(&Outgoing::Registered(vec![id.into()])))?.found;
    // One that isn't started may be a part from a run that was killed before it could record it.
    if let Some(other) = repeats.iter().find(|it| it.status.progress != Progress::NotStarted) {
        return Ok(Err(format!("some of its objects are in {} too", other.set)));
    }
    let mut evidence = remote.gather(&[&file.set])?.evidence;
    remote.wait(gather::search_roads(&remote.client, &mut evidence, &(&file.set).into()));
    let Some(split) = evidence
        .assess(&file.set)
        .split(most_objects)
        .filter(|it| !it.now().is_empty() && it.named().count() > 1)
    else {
        return Ok(Err("it has no part that can go now without the rest".into()));
    };
    let whole = set.submission()?;
    let parts: Vec<_> = split.named().map(|(_, part)| whole.part(&part.objects)).collect();
    LANG.split_warnings(&file.set).iter().for_each(|warning| terminal::progress(warning));
    remote.ask(replacer.replace(id, &parts)).map(Ok)
}
