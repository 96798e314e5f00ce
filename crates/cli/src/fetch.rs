//! `veglas fetch`.

use std::{path::PathBuf, rc::Rc};

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;
use veglas_app::{
    gather::{Gathered, name_properties, name_roads, search_roads},
    map::Scene,
};
use veglas_core::{ChangeSet, Footprint, Needs, Proposal, State, Topic, Verdict};
use veglas_nvdb::{Format, write};

use crate::{
    check::exit_code,
    files,
    named::Named,
    remote::{Remote, ServerArgs},
    terminal,
};

/// Save the locks, the catalogue and a change set's look-ups and roads, as files for the panel or `check`
#[derive(Args)]
#[command(after_help = "Exit codes: 0 all is saved, 3 what is saved is incomplete, 2 no answer.")]
pub struct Fetch {
    /// Change set files, or the ids of sets on the server, or links to them
    #[arg(value_name = "FILE|ID")]
    sets: Vec<PathBuf>,
    /// A new or empty folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_enum, default_value = "text")]
    format: terminal::Format,
    #[command(flatten)]
    server: ServerArgs,
}

impl Fetch {
    pub fn run(self) -> Result<u8> {
        files::empty_folder(&self.out)?;
        let remote = Remote::connect(&self.server)?;
        let (mut proposals, mut saved) = (Vec::new(), Vec::new());
        for path in &self.sets {
            let Named { name, is_registered, proposal, text } = Named::read(path, Some(&remote))?;
            saved.extend(
                is_registered.then(|| {
                    (format!("{name}.{}", Format::of(&text).extension()), text.to_string())
                }),
            );
            proposals.push(Rc::unwrap_or_clone(proposal));
        }
        let sets: Vec<_> = proposals
            .iter()
            .filter_map(|proposal| proposal.change_set())
            .map(|file| &*file.set)
            .collect();
        let Gathered { mut evidence, failures } = remote.gather(&sets)?;
        let types = sets.iter().flat_map(|set| &set.changes).map(|change| change.type_id);
        remote.wait(name_properties(&remote.client, &mut evidence, types.collect()));
        for proposal in proposals.iter().map(Proposal::from) {
            remote.wait(search_roads(&remote.client, &mut evidence, &proposal));
            let sequences = Scene::sequences_of(&evidence.assess(proposal));
            remote.wait(name_roads(&remote.client, &mut evidence, sequences));
        }

        // Files can't say that a catalogue is missing by accident.
        ensure!(
            evidence.state(Topic::Catalogue) == State::Complete,
            "the catalogue could not be read, so nothing is saved"
        );

        // Without its count, a list that may have shifted stays a gap wherever it is read.
        let total =
            (evidence.state(Topic::Locks) == State::Complete).then(|| evidence.locks().len());
        saved.push((
            "locks.xml".into(),
            write::lock_list(Format::Xml, total, evidence.locks().iter().map(AsRef::as_ref)),
        ));
        saved.push(("objects.json".into(), write::lookups(&evidence.objects().to_batch())));
        saved.extend((!evidence.catalogue().is_empty()).then(|| {
            ("catalogue.json".into(), write::catalogue(evidence.catalogue().iter(), true))
        }));
        let roads = evidence.roads();
        saved.extend(
            (!roads.is_empty()).then(|| ("roads.json".into(), write::roads(&roads.to_batch()))),
        );
        let mut paths = Vec::new();
        for (name, text) in saved {
            files::write(&self.out.join(&name), &text)?;
            paths.push(self.out.join(name).display().to_string());
        }
        let lacks_nothing = |set: &&ChangeSet| {
            let Needs { ids, neighbours, .. } = Footprint::of_change_set(set, &evidence).needs;
            ids.is_empty() && neighbours.is_empty()
        };
        let lacks_roads = matches!(evidence.state(Topic::Roads), State::Failed | State::Partial);
        let is_complete = failures.is_empty()
            && !lacks_roads
            && total.is_some()
            && sets.iter().all(lacks_nothing);
        match self.format {
            terminal::Format::Text => terminal::print(paths)?,
            terminal::Format::Json => {
                terminal::print_json(&json!({"files": paths, "complete": is_complete}))?
            }
        }
        if is_complete {
            return Ok(0);
        }
        terminal::progress(
            "veglas: not everything could be read; run it again for a complete picture",
        );
        Ok(exit_code(Verdict::Uncertain))
    }
}
