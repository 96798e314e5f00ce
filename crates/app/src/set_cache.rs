//! What has been read of the source's change sets. A set's content never changes, so it is fetched
//! once, when something first needs it.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeSet, HashMap, VecDeque},
    rc::Rc,
};

use futures_util::lock::Mutex;
use veglas_api::Client;
use veglas_core::{PropertyType, SequenceId, TypeId};
use veglas_nvdb::{
    ChangeSetFile, Input, ProposalFile, Status,
    client::{Client as NvdbClient, Result},
};

use crate::{
    digest::{Digest, commonest},
    sending::Submission,
};

/// How much text is kept, beside that of the latest set. Digests are all kept.
const MOST_BYTES: usize = 32 << 20;
/// A browser opens six connections to a host, and the locks must get one.
const LANES: usize = 3;
/// Stored objects that are looked up just to say where one set lies.
const MOST_PLACED: usize = 2000;

pub struct Content {
    pub text: Rc<str>,
    pub proposal: Rc<ProposalFile>,
}

impl Content {
    pub fn read(text: Rc<str>) -> Result<Self> {
        let file = Box::new(Input::from_text(&*text)?.change_set()?);
        Ok(Self { text, proposal: Rc::new(ProposalFile::ChangeSet(file)) })
    }

    pub fn submission(&self) -> Option<Submission> {
        Submission::whole(Rc::clone(&self.proposal), Rc::clone(&self.text))
    }
}

#[derive(Default)]
struct Kept {
    /// The latest last.
    contents: VecDeque<(String, Rc<Content>)>,
    digests: HashMap<String, Rc<Digest>>,
    ended: HashMap<String, Status>,
    property_types: HashMap<TypeId, Rc<[PropertyType]>>,
}

#[derive(Default)]
pub struct SetCache {
    kept: RefCell<Kept>,
    /// Rises with each clearing, so that an answer to one user isn't kept for the next.
    generation: Cell<u32>,
    /// One set always takes the same lane, so two who want it cause one request.
    lanes: [Mutex<()>; LANES],
}

impl SetCache {
    pub fn clear(&self) {
        self.kept.take();
        self.generation.update(|it| it + 1);
    }

    pub fn known_digest(&self, id: &str) -> Option<Rc<Digest>> {
        self.kept.borrow().digests.get(id).cloned()
    }

    pub fn add_digest(&self, id: &str, digest: Digest) {
        self.kept.borrow_mut().digests.insert(id.into(), Rc::new(digest));
    }

    /// The status in it is from when it was fetched.
    pub async fn content(&self, client: &Client, id: &str) -> Result<Rc<Content>> {
        if let Some(content) = self.known_content(id) {
            return Ok(content);
        }
        let generation = self.generation.get();
        let content = Rc::new(Content::read(client.nvdb.change_set(id).await?.into())?);
        self.keep(generation, |Kept { contents, .. }| {
            while contents.iter().map(|(_, it)| it.text.len()).sum::<usize>() > MOST_BYTES {
                contents.pop_front();
            }
            contents.push_back((id.into(), Rc::clone(&content)));
        });
        Ok(content)
    }

    /// The same, but behind the others that are being read for a list.
    pub async fn content_in_turn(&self, client: &Client, id: &str) -> Result<Rc<Content>> {
        let _turn = self.lane(id).lock().await;
        self.content(client, id).await
    }

    pub async fn digest(&self, client: &Client, id: &str) -> Result<Rc<Digest>> {
        if let Some(digest) = self.known_digest(id) {
            return Ok(digest);
        }
        let _turn = self.lane(id).lock().await;
        if let Some(digest) = self.known_digest(id) {
            return Ok(digest);
        }
        let generation = self.generation.get();
        let content = self.content(client, id).await?;
        let empty = ChangeSetFile::default();
        let file = content.proposal.change_set().unwrap_or(&empty);
        let mut digest = Digest::of(file);
        // A set that only closes objects doesn't say where they are. A few of them tell the road.
        let stored: Vec<_> = file
            .set
            .changes
            .iter()
            .filter_map(|it| it.stored_id())
            .take(NvdbClient::IDS_AT_ONCE / 10)
            .collect();
        if digest.sequences.is_empty()
            && !stored.is_empty()
            && let Ok(found) = client.nvdb.objects(&stored).await
        {
            let places = found.versions.iter().flat_map(|it| it.known_stretches());
            digest.sequences = commonest(places.map(|it| it.sequence)).map(|(id, _)| id).collect();
        }
        let digest = Rc::new(digest);
        self.keep(generation, |kept| drop(kept.digests.insert(id.into(), Rc::clone(&digest))));
        Ok(digest)
    }

    /// Every link sequence that a set's objects lie on, or none if that can't be found out.
    pub async fn sequences(&self, client: &Client, id: &str) -> Result<Vec<SequenceId>> {
        let digest = self.digest(client, id).await?;
        if digest.changed.is_empty() && digest.ended.is_empty() {
            return Ok(digest.sequences.clone());
        }
        let content = self.content_in_turn(client, id).await?;
        let changes = content.proposal.change_set().into_iter().flat_map(|file| &file.set.changes);
        let stored = Vec::from_iter(BTreeSet::from_iter(changes.filter_map(|it| it.stored_id())));
        if stored.len() > MOST_PLACED {
            return Ok(Vec::new());
        }
        let (mut sequences, mut found) =
            (BTreeSet::from_iter(digest.sequences.clone()), BTreeSet::new());
        for some in stored.chunks(NvdbClient::IDS_AT_ONCE) {
            for version in client.nvdb.objects(some).await?.versions {
                sequences.extend(version.known_stretches().iter().map(|it| it.sequence));
                found.insert(version.id);
            }
        }
        Ok(sequences.into_iter().filter(|_| found.len() == stored.len()).collect())
    }

    /// A source without a feed is slow to ask, so what can't change any more is asked for once.
    pub async fn status(&self, client: &Client, id: &str) -> Result<Status> {
        let _turn = self.lane(id).lock().await;
        if let Some(status) = self.kept.borrow().ended.get(id) {
            return Ok(status.clone());
        }
        let generation = self.generation.get();
        let status = client.nvdb.status(id).await?;
        if status.progress.has_ended() && !client.capabilities().feed {
            self.keep(generation, |kept| drop(kept.ended.insert(id.into(), status.clone())));
        }
        Ok(status)
    }

    pub async fn property_types(&self, client: &Client, id: TypeId) -> Result<Rc<[PropertyType]>> {
        if let Some(known) = self.kept.borrow().property_types.get(&id) {
            return Ok(Rc::clone(known));
        }
        let types: Rc<[_]> = client.nvdb.property_types(id).await?.into();
        // An engine's catalogue can be imported anew at any time.
        if !client.capabilities().feed {
            self.kept.borrow_mut().property_types.insert(id, Rc::clone(&types));
        }
        Ok(types)
    }

    fn known_content(&self, id: &str) -> Option<Rc<Content>> {
        self.kept
            .borrow()
            .contents
            .iter()
            .find(|(known, _)| known == id)
            .map(|(_, it)| Rc::clone(it))
    }

    fn keep(&self, generation: u32, add: impl FnOnce(&mut Kept)) {
        if generation == self.generation.get() {
            add(&mut self.kept.borrow_mut());
        }
    }

    fn lane(&self, id: &str) -> &Mutex<()> {
        &self.lanes[id.bytes().map(usize::from).sum::<usize>() % LANES]
    }
}
