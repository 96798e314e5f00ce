//! Checking a file and sending it, so that each object is written once however often that is tried.
//!
//! A set writes nothing until it is started, so each is registered, recorded, and only then started.
//!
//! 1. Sets that an earlier run registered and didn't get to record are found by their content.
//! 2. What no set has yet is checked, cut into parts, and registered.
//! 3. The user's sets are read once more. Of two runs that register the same object at once, at least
//!    one then sees the other, and gives way.
//! 4. The parts are started.

mod journal;
mod likeness;
mod others;
mod plan;

use std::{cell::RefCell, collections::BTreeSet};

use veglas_api::{Client, User};
use veglas_core::{Assessment, Evidence, MINUTE, Premises, Proposal, Timestamp};
use veglas_nvdb::{
    Input, Progress,
    client::{self, SetAction},
};

pub(crate) use self::likeness::mark;
pub use self::{
    journal::{Journal, RecordedPart},
    plan::{Options, Unsent, Why},
};
use self::{others::Other, plan::Plan};
use crate::{
    gather,
    parts::{Parent, SentPart, Whole, Wholes},
    repeats::OwnSets,
    sending::Submission,
    set_cache::SetCache,
};

/// A round is made again after giving way, or after a request whose outcome isn't known.
const MOST_ROUNDS: u32 = 4;
const PAUSE_MS: u32 = 500;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Source(#[from] client::Error),
    #[error("what is sent could not be recorded: {0}")]
    NotRecorded(String),
    #[error("another run keeps sending the same objects")]
    Contended,
}

type Result<T> = std::result::Result<T, Error>;

pub enum Step<'a> {
    Comparing,
    Checking { objects: usize },
    Found(&'a RecordedPart),
    Registered(&'a RecordedPart),
    Started(&'a RecordedPart),
}

/// The host's side of submitting one file.
pub trait Keeper {
    /// When this returns, the journal must outlast a crash.
    fn keep(&self, journal: &Journal) -> std::result::Result<(), String>;
    fn tell(&self, step: Step);
    /// The sets that were made of earlier files with any of the same [marks](Submission::marks).
    fn kin(&self) -> &[String];
}

#[derive(Default)]
pub struct Outcome {
    pub unsent: Vec<Unsent>,
    /// Of what had not been sent before, if there was any.
    pub assessment: Option<Assessment>,
}

pub struct Submitter<'a> {
    client: &'a Client,
    user: Option<User>,
    options: Options,
    cache: SetCache,
    /// Read once for a run of files, so that none is held back by the processing locks of the last.
    locks: RefCell<Option<(Timestamp, Evidence)>>,
}

/// The work on one file.
struct Run<'a> {
    submitter: &'a Submitter<'a>,
    sets: OwnSets<'a>,
    file: &'a Submission,
    journal: &'a mut Journal,
    keeper: &'a dyn Keeper,
    /// The sets that this very run has registered, and so may cancel.
    registered: BTreeSet<String>,
}

impl<'a> Submitter<'a> {
    pub async fn new(client: &'a Client, options: Options) -> client::Result<Self> {
        Ok(Self {
            client,
            user: client.user().await?,
            options,
            cache: SetCache::default(),
            locks: RefCell::default(),
        })
    }

    /// Goes on from wherever `journal` stopped. After an error too, it has the parts that there are.
    pub async fn submit(
        &self,
        name: &str,
        file: &Submission,
        journal: &mut Journal,
        keeper: &dyn Keeper,
    ) -> Result<Outcome> {
        let owner = self.user.as_ref().and_then(User::own_sets);
        let sets =
            OwnSets { client: self.client, cache: &self.cache, wholes: Wholes::default(), owner };
        let mut run =
            Run { submitter: self, sets, file, journal, keeper, registered: BTreeSet::new() };
        if self.options.again && run.journal.is_finished {
            run.begin_anew().await?;
        } else if self.options.force {
            run.forget_failed_parts().await?;
        }
        let mut failure = Error::Contended;
        for round in 0..MOST_ROUNDS {
            self.client.nvdb.transport().pause(PAUSE_MS * round).await;
            match run.round().await {
                Ok(Some(outcome)) => {
                    run.record_whole(name).await;
                    return Ok(outcome);
                }
                Ok(None) => failure = Error::Contended,
                Err(Error::Source(error))
                    if error.leaves_outcome_unknown() || error == client::Error::SignInRenewed =>
                {
                    failure = error.into()
                }
                Err(error) => return Err(error),
            }
        }
        Err(failure)
    }

    async fn assess(&self, set: Proposal) -> client::Result<Assessment> {
        let now = self.client.nvdb.transport().now();
        let (read_at, mut evidence) =
            match self.locks.take().filter(|(read, _)| now.seconds_since(*read) < MINUTE) {
                Some(fresh) => fresh,
                None => (now, gather::from_source(self.client, &[], &|_| {}).await?.evidence),
            };
        self.locks.replace(Some((read_at, evidence.clone())));
        if let Proposal::ChangeSet(content) = &set {
            // What a failure leaves out is a gap in the assessment.
            let _ = gather::look_up(self.client, &mut evidence, &[content], &|_| {}).await;
        }
        gather::search_roads(self.client, &mut evidence, &set).await;
        let submitter = self.user.as_ref().map(|user| user.name.as_str());
        Ok(evidence.assess_given(set, Premises { submitter, ..Premises::default() }))
    }
}

impl Run<'_> {
    async fn begin_anew(&mut self) -> Result<()> {
        let earlier = self.others(&Journal::default()).await?;
        let superseded = earlier.into_iter().map(|it| it.id).chain(self.journal.ids()).collect();
        *self.journal = Journal { superseded, is_finished: false, ..Journal::default() };
        self.keep()
    }

    async fn others(&self, journal: &Journal) -> client::Result<Vec<Other>> {
        others::find(&self.sets, self.file, journal, self.keeper.kin()).await
    }

    /// Their objects count as not sent. Any that other sets have taken over are found there.
    async fn forget_failed_parts(&mut self) -> Result<()> {
        for id in self.journal.ids() {
            if matches!(
                self.sets.client.nvdb.progress(&id).await?,
                Progress::Cancelled | Progress::Rejected
            ) {
                self.journal.parts.retain(|part| part.id != id);
            }
        }
        Ok(())
    }

    /// `None` if it has given way to another run, and so must look again.
    async fn round(&mut self) -> Result<Option<Outcome>> {
        let mut outcome = Outcome::default();
        if !self.rest().is_empty() {
            self.keeper.tell(Step::Comparing);
            let others = self.take_in_own(self.others(self.journal).await?)?;
            outcome = self.register_rest(others).await?;
        }
        if !self.journal.is_finished && !self.start_parts().await? {
            return Ok(None);
        }
        Ok(Some(outcome))
    }

    fn rest(&self) -> Vec<usize> {
        let covered = self.journal.covered();
        (0..self.file.size()).filter(|nth| !covered.contains(nth)).collect()
    }

    /// Records those that are parts of the file, and gives back the others.
    fn take_in_own(&mut self, found: Vec<Other>) -> Result<Vec<Other>> {
        let mut others = Vec::new();
        for other in found {
            let is_adoptable =
                !self.submitter.options.dry_run && !self.is_unstarted_original(&other);
            match other.as_part(self.journal).filter(|_| is_adoptable) {
                Some(part) => {
                    self.keeper.tell(Step::Found(&part));
                    self.record(part)?;
                }
                None => others.push(other),
            }
        }
        Ok(others)
    }

    /// The file is a copy of a set that only needs starting.
    fn is_unstarted_original(&self, other: &Other) -> bool {
        self.file.original() == Some(&other.id) && other.status.progress == Progress::NotStarted
    }

    async fn register_rest(&mut self, mut others: Vec<Other>) -> Result<Outcome> {
        let (rest, mut options) = (self.rest(), self.submitter.options);
        if rest.is_empty() {
            return Ok(Outcome::default());
        }
        let is_whole = rest.len() == self.file.size();
        let original =
            others.extract_if(.., |it| is_whole && self.is_unstarted_original(it)).next();
        if original.is_some() {
            (options.split, options.most_objects) = (false, None);
        }
        self.keeper.tell(Step::Checking { objects: rest.len() });
        let content =
            Input::from_text(self.part(&rest).text()).and_then(|input| input.change_set());
        let assessment =
            self.submitter.assess((&content.map_err(client::Error::from)?.set).into()).await?;

        // The assessment counts the objects of the rest from 0.
        let in_file = |objects: &[usize]| objects.iter().map(|nth| rest[*nth]).collect::<Vec<_>>();
        let repeated = others.iter().flat_map(|other| {
            other.objects.iter().filter_map(|(nth, likeness)| {
                Some((rest.binary_search(nth).ok()?, *likeness, other.id.as_str()))
            })
        });
        let Plan { send, mut unsent } =
            Plan::of(&assessment, &repeated.collect::<Vec<_>>(), options);
        unsent.iter_mut().for_each(|it| it.objects = in_file(&it.objects));

        for part in send {
            let (objects, meets_lock) = (in_file(&part.objects), !part.locks.is_empty());
            let id = match original.as_ref().filter(|_| !options.dry_run) {
                Some(original) => Ok(original.id.clone()),
                None => self.register(&objects).await?,
            };
            match id {
                Ok(id) => {
                    let part = RecordedPart { id, objects, meets_lock };
                    self.record(part.clone())?;
                    self.keeper.tell(Step::Registered(&part));
                }
                Err(why) => unsent.push(Unsent { objects, why }),
            }
        }
        Ok(Outcome { unsent, assessment: Some(assessment) })
    }

    /// The whole file is sent as it is, so that it still releases its pre-lock.
    fn part(&self, objects: &[usize]) -> Submission {
        if objects.len() == self.file.size() { self.file.clone() } else { self.file.part(objects) }
    }

    async fn register(&mut self, objects: &[usize]) -> Result<std::result::Result<String, Why>> {
        (self.journal.registering, self.journal.is_finished) = (objects.to_vec(), false);
        self.keep()?;
        let answer = self
            .sets
            .client
            .nvdb
            .register(&self.part(objects).text(), self.submitter.options.dry_run)
            .await;
        if answer.as_ref().is_err_and(|error| !error.leaves_outcome_unknown()) {
            self.journal.registering.clear();
            self.keep()?;
        }
        match answer {
            Err(error) if matches!(error.status(), Some(400 | 409 | 413 | 422)) => {
                Ok(Err(Why::Refused { message: error.to_string() }))
            }
            answer => {
                let id = answer?;
                self.registered.insert(id.clone());
                Ok(Ok(id))
            }
        }
    }

    fn record(&mut self, part: RecordedPart) -> Result<()> {
        self.journal.registering.clear();
        self.journal.parts.push(part);
        self.journal.is_finished = false;
        self.keep()
    }

    /// Says whether all are started now. If not, some have given way to another run's.
    async fn start_parts(&mut self) -> Result<bool> {
        let (client, dry_run) = (self.sets.client, self.submitter.options.dry_run);
        let rivals = if dry_run { Vec::new() } else { self.others(self.journal).await? };
        let mut has_given_way = false;
        for part in self.journal.parts.clone() {
            let status = client.nvdb.status(&part.id).await?;
            if status.progress != Progress::NotStarted {
                continue;
            }
            let (objects, rank) =
                (part.objects.iter().copied().collect(), others::rank(&part.id, &status));
            if rivals
                .iter()
                .any(|it| it.shares_any(&objects) && others::rank(&it.id, &it.status) < rank)
            {
                self.give_way(&part).await?;
                has_given_way = true;
                continue;
            }
            match client.act(&part.id, SetAction::Start, dry_run, "").await {
                // Another run has found the same set, and started it first.
                Err(error)
                    if error.status().is_some()
                        && client.nvdb.progress(&part.id).await? != Progress::NotStarted => {}
                outcome => outcome?,
            }
            self.keeper.tell(Step::Started(&part));
        }
        self.journal.is_finished = !has_given_way;
        self.keep().map(|()| !has_given_way)
    }

    async fn give_way(&mut self, part: &RecordedPart) -> Result<()> {
        self.journal.parts.retain(|it| it != part);
        self.keep()?;
        if self.registered.contains(&part.id) {
            self.sets
                .client
                .act(&part.id, SetAction::Cancel, false, "another run sent the same objects")
                .await?;
        }
        Ok(())
    }

    /// So that the panel shows the parts together. They are sent by now, so a failure is no matter.
    async fn record_whole(&self, name: &str) {
        let (client, parts) = (self.sets.client, &self.journal.parts);
        let is_in_parts = parts.first().is_some_and(|it| it.objects.len() < self.file.size());
        if is_in_parts && client.capabilities().documents && !self.submitter.options.dry_run {
            let sent =
                parts.iter().map(|it| SentPart { id: it.id.clone(), objects: it.objects.len() });
            let whole = Whole::new(Parent::File(name.into()), self.file.size(), sent.collect());
            let _ = whole.record(client, Some(&parts[0].id)).await;
        }
    }

    fn keep(&self) -> Result<()> {
        self.keeper.keep(self.journal).map_err(Error::NotRecorded)
    }
}
