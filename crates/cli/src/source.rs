//! What proposals are judged against: files, or a server.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use veglas_app::gather;
use veglas_core::{
    Assessment, ChangeSet, Evidence, Origin, Premises, Proposal, Rules, SequenceId, Topic,
};
use veglas_nvdb::Kind;
use veglas_server::now;
use veglas_words::Against;

use crate::{
    files,
    remote::{Remote, ServerArgs},
    text::LANG,
};

#[derive(Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArgs {
    /// A lock list, or one page of it. Repeat for more pages
    #[arg(long, value_name = "FILE", required_unless_present = "server")]
    locks: Vec<PathBuf>,
    /// Saved answers from the read API, for the objects that a change set names. Repeatable
    #[arg(long, value_name = "FILE")]
    objects: Vec<PathBuf>,
    /// The data catalogue's object types, with their relations
    #[arg(long, value_name = "FILE")]
    catalogue: Option<PathBuf>,
    /// Link sequences or segments from the read API, for road references, lanes and GeoJSON. Repeatable
    #[arg(long, value_name = "FILE")]
    roads: Vec<PathBuf>,
    /// Whose behaviour to predict [default: nvdb]
    #[arg(long, value_enum)]
    rules: Option<RulesArg>,
    /// Instead of files: NVDB's write API or a Veglås server, or `prod` or `test` for NVDB's own.
    /// The token comes from VEGLAS_TOKEN, or else from `veglas login`
    #[arg(long, value_name = "URL", conflicts_with_all = ["locks", "objects", "catalogue", "roads", "rules"])]
    server: Option<String>,
    /// The read API, if it isn't NVDB's own or at the server's address
    #[arg(long, value_name = "URL", requires = "server")]
    read_api: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RulesArg {
    /// NVDB's: what it doesn't document may block
    Nvdb,
    /// The Veglås engine's
    Veglas,
}

pub struct Source {
    pub evidence: Evidence,
    pub against: Against,
    pub remote: Option<Remote>,
}

impl Source {
    pub fn of_server(remote: Remote, sets: &[&ChangeSet]) -> Result<Self> {
        let origin = format!(
            "read from {} at {} UTC",
            remote.client.nvdb.base(),
            &now().to_string()[11..16]
        );
        let evidence = remote.gather(sets)?.evidence;
        Ok(Self { against: Against::new(&evidence, origin), evidence, remote: Some(remote) })
    }

    /// A server is asked for the roads that bear on the verdict, and for those that name its overlaps.
    pub fn assess(&mut self, proposal: impl Into<Proposal>, submitter: Option<&str>) -> Assessment {
        let (proposal, premises) = (proposal.into(), Premises { submitter, ..Premises::default() });
        if let Some(remote) = &self.remote {
            remote.wait(gather::search_roads(&remote.client, &mut self.evidence, &proposal));
        }
        let assessment = self.evidence.assess_given(proposal.clone(), premises);
        let overlaps = assessment.report().conflicts.iter().flat_map(|conflict| &conflict.overlaps);
        self.name_roads(overlaps.map(|overlap| overlap.stretch.sequence));
        if self.evidence.shares(Topic::Roads, assessment.evidence()) {
            assessment
        } else {
            self.evidence.assess_given(proposal, premises)
        }
    }

    /// Who is signed in, if that is known.
    pub fn user(&self) -> Option<String> {
        let remote = self.remote.as_ref()?;
        Some(remote.wait(remote.client.user()).ok()??.name)
    }

    /// A failure only leaves the places in fractions.
    pub fn name_roads(&mut self, sequences: impl IntoIterator<Item = SequenceId>) {
        if let Some(remote) = &self.remote {
            remote.wait(gather::name_roads(
                &remote.client,
                &mut self.evidence,
                sequences.into_iter().collect(),
            ));
        }
    }
}

impl SourceArgs {
    /// `None` if the source is files.
    pub fn connect(&self) -> Result<Option<Remote>> {
        let args = self
            .server
            .clone()
            .map(|server| ServerArgs { server, read_api: self.read_api.clone() });
        args.as_ref().map(Remote::connect).transpose()
    }

    /// `remote` is what [`connect`](Self::connect) gave. It is asked for what `sets` need.
    pub fn load(&self, remote: Option<Remote>, sets: &[&ChangeSet]) -> Result<Source> {
        if let Some(remote) = remote {
            return Source::of_server(remote, sets);
        }
        let rules = if self.rules == Some(RulesArg::Veglas) { Rules::Veglas } else { Rules::Nvdb };
        let read = |(path, kind): (&PathBuf, Kind)| {
            let saved = path.metadata().and_then(|file| file.modified()).ok();
            let origin =
                Origin { time: saved.map(Into::into), ..Origin::named(path.display().to_string()) };
            Ok((origin, files::read(path, |input| input.read_as(kind))?))
        };
        let locks = self.locks.iter().map(|path| (path, Kind::Locks));
        let objects = self.objects.iter().map(|path| (path, Kind::Lookups));
        let catalogue = self.catalogue.iter().map(|path| (path, Kind::Catalogue));
        let roads = self.roads.iter().map(|path| (path, Kind::Roads));
        let files: Vec<_> =
            locks.chain(objects).chain(catalogue).chain(roads).map(read).collect::<Result<_>>()?;
        let evidence = gather::from_files(rules, files);
        Ok(Source { against: Against::files(LANG, &evidence, now()), evidence, remote: None })
    }
}
