//! What a JavaScript `Checker` does, in ordinary Rust.

use veglas_app::{
    contents::Contents,
    gather,
    map::{GeoJson, OwnShapes, Scene},
};
use veglas_core::{
    Assessment, Evidence, LockId, LockList, Needs, Origin, Premises, Proposal, Report, Rules, Topic,
};
use veglas_nvdb::{Document, Input, ProposalFile, ReadError};

use crate::plans;

type Result<T> = std::result::Result<T, ReadError>;

pub struct Checker {
    evidence: Evidence,
    /// Who will submit, if the host has said.
    user: Option<String>,
}

impl Checker {
    pub fn new(rules: Rules) -> Self {
        Self { evidence: Evidence::new(rules), user: None }
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub fn set_user(&mut self, user: Option<&str>) {
        self.user = user.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
    }

    pub fn add(&mut self, documents: Vec<Document>) {
        for document in documents {
            document.add_to(&mut self.evidence, Origin::default());
        }
    }

    pub fn set_locks(&mut self, pages: Vec<Document>) {
        self.evidence.forget(Topic::Locks);
        self.add(pages);
    }

    pub fn add_locks(&mut self, lists: Vec<LockList>) {
        for list in lists {
            gather::add_to_list(&mut self.evidence, Origin::default(), list);
        }
    }

    /// Says whether it was there.
    pub fn remove_lock(&mut self, id: LockId) -> bool {
        let was_there = self.evidence.locks().get(id).is_some();
        self.evidence.amend_locks(Vec::new(), &[id]);
        was_there
    }

    pub fn check(&self, proposal: &Input) -> Result<Report> {
        Ok(self.assess(&proposal.proposal()?).into_report())
    }

    pub fn needs(&self, proposal: &Input) -> Result<Needs> {
        let (_, footprint) = self.assess(&proposal.proposal()?).into_parts();
        Ok(footprint.needs)
    }

    pub fn split(&self, set: &Input, most_objects: Option<usize>) -> Result<Option<plans::Split>> {
        let file = set.change_set()?;
        let assessment = self.assess(&file.set);
        let split = assessment.split(most_objects);
        Ok(split.map(|split| plans::split(&split, assessment.report(), &file, set.text())))
    }

    pub fn contents(&self, set: &Input) -> Result<Contents> {
        let proposal = ProposalFile::ChangeSet(Box::new(set.change_set()?));
        let assessment = self.assess(&proposal);
        let split = assessment.split(None);
        Ok(Contents::new(
            proposal.into(),
            &self.evidence,
            split.as_ref().map(|split| (&assessment, split)),
            None,
        ))
    }

    pub fn geojson(&self, input: &Input) -> Result<GeoJson> {
        let proposal = input.proposal()?;
        let assessment = self.assess(&proposal);
        let scene = Scene::of(&assessment, &OwnShapes::read(proposal.change_set(), input.text()));
        Ok(GeoJson::of(&scene, &self.evidence, Some(&assessment)))
    }

    pub fn trim(&self, lock: &Input) -> Result<plans::Trim> {
        Ok(plans::trim(&self.assess(&lock.proposed_lock()?), lock.format()))
    }

    fn assess(&self, proposal: impl Into<Proposal>) -> Assessment {
        let premises = Premises { submitter: self.user.as_deref(), ..Premises::default() };
        self.evidence.assess_given(proposal, premises)
    }
}
