//! A change set as the user names it: a file, an id, the start of one, or a link.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use veglas_app::{lists, sending::Submission, submitting::Journal};
use veglas_nvdb::{Input, ProposalFile, ReadError};

use crate::{files, remote::Remote, state};

pub struct Named {
    /// Its path, or its whole id.
    pub name: String,
    /// It came from the server, with its status as of now.
    pub is_registered: bool,
    pub proposal: Rc<ProposalFile>,
    pub text: Rc<str>,
}

impl Named {
    pub fn read(argument: &Path, remote: Option<&Remote>) -> Result<Self> {
        let read = |input: Input| Ok::<_, ReadError>((input.proposal()?, Rc::from(input.text())));
        let Some((start, remote)) = id_in(argument).zip(remote) else {
            let hint =
                if id_in(argument).is_some() { "; an id or a link needs --server" } else { "" };
            let (proposal, text) =
                files::read(argument, read).map_err(|error| anyhow!("{error:#}{hint}"))?;
            return Ok(Self {
                name: argument.display().to_string(),
                is_registered: false,
                proposal: Rc::new(proposal),
                text,
            });
        };
        let id = whole_id(&start, remote)?;
        let content = remote.ask(remote.client.nvdb.change_set(&id))?;
        let (mut proposal, text) = Input::from_text(content).and_then(read).context(id.clone())?;
        if let ProposalFile::ChangeSet(file) = &mut proposal {
            let status = remote.ask(remote.client.nvdb.status(&id))?;
            Arc::make_mut(&mut file.set).named_blockers = status.named_blockers();
            (file.id, file.status) = (Some(id.clone()), Some(status));
        }
        Ok(Self { name: id, is_registered: true, proposal: Rc::new(proposal), text })
    }

    pub fn submission(&self) -> Result<Submission> {
        Submission::whole(Rc::clone(&self.proposal), Rc::clone(&self.text))
            .with_context(|| format!("{}: this is a lock, and not a change set", self.name))
    }
}

/// The sets that it stands for on the server. For a file, those that `veglas submit` made of it, or
/// else the one that it is a copy of.
pub fn ids(argument: &Path, remote: &Remote) -> Result<Vec<String>> {
    if let Some(start) = id_in(argument) {
        return Ok(vec![whole_id(&start, remote)?]);
    }
    let file = Named::read(argument, None)?;
    let mut ids = read_journal(&journal_path(remote, &file.submission()?)?)?.ids();
    if ids.is_empty() {
        ids.extend(file.proposal.change_set().and_then(|it| it.id.clone()));
    }
    ensure!(
        !ids.is_empty(),
        "{}: it has not been submitted to this server from here, and has no id",
        file.name
    );
    Ok(ids)
}

/// The same content has the same journal, whatever its file is called.
pub fn journal_path(remote: &Remote, file: &Submission) -> Result<PathBuf> {
    let content = file.text().replace("\r\n", "\n");
    let key = state::key(&[remote.client.nvdb.base(), content.trim()]);
    Ok(state::folder()?.join("submitted").join(key).with_extension("json"))
}

pub fn read_journal(path: &Path) -> Result<Journal> {
    state::read(
        path,
        Journal::FORMAT,
        "see with `veglas list` what has been sent, and then delete it",
    )
}

/// `None` for a file. A link may be to either control panel, or to the API.
fn id_in(argument: &Path) -> Option<String> {
    let text = argument.to_str().filter(|_| !argument.exists())?.trim();
    let is_id = |it: &&str| {
        it.starts_with(|c: char| c.is_ascii_hexdigit())
            && it.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
    };
    let mut segments = text
        .split(['/', '?'])
        .skip_while(|it| !matches!(*it, "change-sets" | "view" | "endringssett"));
    let in_link = segments.nth(1).filter(|_| text.contains("://") || text.contains("#/"));
    in_link.or(Some(text)).filter(is_id).map(str::to_ascii_lowercase)
}

fn whole_id(start: &str, remote: &Remote) -> Result<String> {
    match remote.ask(lists::find_ids(&remote.client, start))?.as_slice() {
        [id] => Ok(id.clone()),
        [] => bail!("{start}: none of your latest change sets has an id that begins so"),
        ids => bail!("{start} could be any of {}", ids.join(", ")),
    }
}
