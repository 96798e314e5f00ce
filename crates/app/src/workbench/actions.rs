//! Everything that can happen to the workbench.

use std::rc::Rc;

use veglas_api::Draft;
use veglas_core::{LockId, LockList, LookupBatch, Rules, Scope, Stretch};
use veglas_nvdb::{Document, Kind, ProposalFile, ReadError};

use super::{
    Arrival, Body, EvidenceFile, FileInfo, InputId, LockForm, Obstacle, Proposed, Provider,
    Removal, SavedDraft, Sent, TypedNote, UnreadFile, Workbench,
};
use crate::{drafts, gather};

/// What the user says that `[]` is a list of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmptyList {
    Locks,
    Objects,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// A large file is being read.
    Reading(String),
    /// Each is added beside what is there, whatever its name.
    Receive(Vec<Arrival>),
    /// The host's inputs, in place of all that it gave before.
    Provide(Vec<Arrival>),
    /// Takes the place of one input. If it can't be read, it is added beside it.
    Replace(InputId, Vec<Arrival>),
    Identify(InputId, EmptyList),
    /// Removes a proposal or a file, or dismisses one that could not be read.
    Remove(InputId),
    /// Takes back a removal, if nothing has been done since.
    UndoRemove,
    /// Forgets everything, for the next user.
    Clear,
    Choose(InputId),
    /// Chooses the latest file.
    ShowFile,
    /// Chooses the latest lock form, or a new one.
    ShowForm,
    /// Opens a change set as text, and a lock in the form.
    Edit(InputId),
    SetBody(InputId, Body),
    Redraw {
        form: InputId,
        old: Vec<Stretch>,
        new: Vec<Stretch>,
    },
    /// Named locks that were made from a proposal, such as its pre-lock.
    Derive {
        from: InputId,
        locks: Vec<(String, Scope)>,
    },
    SetRules(Rules),
    SetSubmitter(String),
    /// Judges the user's files that are loaded now against the source's example data, or stops.
    TryExample(bool),
    /// A change set that the source holds.
    OpenSet {
        name: String,
        text: Rc<str>,
    },
    /// Unsaved edits to the same draft stay, unless they are to be given up.
    OpenDraft {
        draft: Box<Draft>,
        give_up_edits: bool,
    },
    Saved(InputId, SavedDraft),
    Registered(Sent),
    /// Some of it has been submitted. What is left takes its place, so that nothing is sent twice.
    SubmittedPart {
        id: InputId,
        rest: Option<Rc<str>>,
        /// The set that the part became.
        set: String,
    },
    /// It has been submitted, taken as a lock or downloaded, so it exists elsewhere too.
    Delivered(InputId),
    /// What the user has typed as a lock's note. `None` once it has been saved.
    TypeNote(LockId, Option<TypedNote>),
    /// The source has changed, and its lock ids mean other locks.
    ForgetNotes,
}

impl Workbench {
    pub fn apply(&mut self, action: Action) {
        let removal = self.removal.take();
        let (files, unread, rules) = (self.file_ids(), self.unread_ids(), self.from_files.rules());
        match (action, removal) {
            (Action::UndoRemove, Some(removal)) => {
                return *self = Rc::unwrap_or_clone(removal).before;
            }
            (action, _) => self.act(action),
        }
        if self.chosen().is_none() {
            self.chosen = self.proposals.iter().rfind(|it| !it.is_form()).map(|it| it.id);
        }
        let has_new_files = files != self.file_ids();
        if has_new_files {
            let documents = self.files.iter().map(|it| (it.info.origin(), (*it.content).clone()));
            self.from_files = gather::from_files(rules, documents);
        }
        if has_new_files || unread != self.unread_ids() || rules != self.from_files.rules() {
            self.evidence = Rc::new(self.with_unread(&self.from_files));
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Reading(name) => self.reading = Some(name),
            Action::Receive(arrivals) => self.receive(arrivals),
            Action::Provide(arrivals) => {
                self.retain(|_, info| info.provider != Provider::Host);
                self.receive(arrivals);
            }
            Action::Replace(old, arrivals) => {
                let is_unread = self.unread.iter().any(|file| file.id == old);
                if !arrivals.is_empty()
                    && (is_unread || arrivals.iter().all(|it| it.content.is_ok()))
                {
                    self.retain(|id, _| id != old);
                }
                self.receive(arrivals);
            }
            Action::Identify(id, list) => self.identify(id, list),
            Action::Remove(gone) => self.remove(gone),
            Action::UndoRemove => {}
            // The serial goes on, so that nothing new is taken for something old.
            Action::Clear => {
                self.retain(|_, info| info.provider == Provider::Host);
                (self.submitter, self.sent, self.notes) = Default::default();
            }
            Action::Choose(id) => self.chosen = Some(id),
            Action::ShowFile => self.chosen = None,
            Action::ShowForm => match self.proposals.iter().rfind(|it| it.is_form()) {
                Some(latest) => self.chosen = Some(latest.id),
                None => {
                    self.open(FileInfo::new("", Provider::Form), Body::Form(LockForm::default()));
                }
            },
            Action::Edit(id) => self.edit(id),
            Action::SetBody(id, body) => self.take_edit(id, body),
            Action::Redraw { form: id, old, new } => {
                if let Some(Body::Form(mut form)) = self.get(id).map(|it| it.body.clone()) {
                    form.redraw(&old, new);
                    self.take_edit(id, Body::Form(form));
                }
            }
            Action::Derive { from, locks } => self.derive(from, locks),
            Action::SetRules(rules) => self.from_files = self.from_files.clone().under(rules),
            Action::SetSubmitter(name) => self.submitter = name,
            Action::TryExample(on) => {
                self.proposals.iter_mut().for_each(|it| it.tries_example = on)
            }
            Action::OpenSet { name, text } => {
                self.clear_example();
                self.open(FileInfo::new(name, Provider::Source), Body::Text(text));
            }
            Action::OpenDraft { draft, give_up_edits } => self.open_draft(*draft, give_up_edits),
            Action::Saved(id, saved) => self.change(id, |it| {
                it.is_only_copy &= saved.revision != it.revision;
                it.saved_as = Some(saved);
            }),
            Action::Registered(sent) => self.sent.push(sent),
            Action::SubmittedPart { id, rest: None, .. } => self.proposals.retain(|it| it.id != id),
            Action::SubmittedPart { id, rest: Some(rest), set } => {
                self.set_body(id, Body::Text(rest));
                self.change(id, |it| (it.sent_part, it.is_only_copy) = (Some(set), true));
            }
            Action::TypeNote(lock, Some(text)) => drop(self.notes.insert(lock, text)),
            Action::TypeNote(lock, None) => drop(self.notes.remove(&lock)),
            Action::ForgetNotes => self.notes.clear(),
            Action::Delivered(id) => self.change(id, |it| it.is_only_copy = false),
        }
    }

    fn receive(&mut self, arrivals: Vec<Arrival>) {
        self.reading = None;
        for Arrival { info, wanted, content, text } in arrivals {
            if content.is_ok() && info.provider != Provider::Example {
                self.clear_example();
            }
            match content {
                Ok(Document::Proposal(proposal)) => {
                    let body = Body::Text(text);
                    let is_it = |it: &&Proposed| it.info.name == info.name && it.body == body;
                    match self
                        .proposals
                        .iter()
                        .find(is_it)
                        .filter(|it| it.info.provider == info.provider)
                    {
                        Some(same) => self.chosen = Some(same.id),
                        None => drop(self.add(info, body, Ok(Rc::new(proposal)))),
                    }
                }
                Ok(document) => self.add_file(info, document),
                Err(obstacle) => {
                    let may_be_evidence = wanted != Some(Kind::ChangeSet);
                    let id = self.new_id();
                    self.unread.push(UnreadFile { id, info, obstacle, may_be_evidence });
                }
            }
        }
    }

    /// The same file again is still one file, though it may have been saved later.
    fn add_file(&mut self, info: FileInfo, document: Document) {
        let is_it = |old: &FileInfo| (&old.name, old.provider) == (&info.name, info.provider);
        self.files.retain(|old| !is_it(&old.info) || *old.content != document);
        let id = self.new_id();
        self.files.push(EvidenceFile { id, info, content: Rc::new(document) });
    }

    fn identify(&mut self, id: InputId, list: EmptyList) {
        let is_it = |file: &UnreadFile| file.id == id && file.obstacle == Obstacle::EmptyList;
        let Some(at) = self.unread.iter().position(is_it) else { return };
        let info = self.unread.remove(at).info;
        self.clear_example();
        match list {
            EmptyList::Locks => self.add_file(info, Document::Locks(LockList::whole(Vec::new()))),
            EmptyList::Objects => self.add_file(info, Document::Lookups(LookupBatch::default())),
        }
    }

    fn edit(&mut self, id: InputId) {
        self.chosen = Some(id);
        self.change(id, |it| it.is_open = true);
        if let Some(Ok(ProposalFile::Lock(scope))) = self.chosen().map(|it| it.content.as_deref()) {
            self.set_body(id, Body::Form(scope.into()));
        }
    }

    /// They are judged against what their proposal is. Several take the place of a lock that was cut.
    fn derive(&mut self, from: InputId, locks: Vec<(String, Scope)>) {
        let Some(original) = self.get(from).cloned() else { return };
        let is_lock = matches!(original.content.as_deref(), Ok(ProposalFile::Lock(_)));
        if is_lock && original.saved_as.is_none() && original.info.provider != Provider::Host {
            self.proposals.retain(|it| it.id != from);
        }
        let provider = match original.info.provider {
            Provider::User | Provider::Host => Provider::User,
            Provider::Form | Provider::Source | Provider::Example => Provider::Form,
        };
        for (name, scope) in locks {
            let id = self.open(FileInfo::new(name, provider), Body::Form((&scope).into()));
            self.change(id, |it| {
                (it.tries_example, it.is_only_copy) = (original.tries_example, true)
            });
        }
    }

    fn open_draft(&mut self, draft: Draft, give_up_edits: bool) {
        let is_it = |it: &Proposed| it.saved_as.as_ref().is_some_and(|it| it.draft.id == draft.id);
        let edited = self.proposals.iter().find(|it| is_it(it) && it.has_unsaved_edits());
        if let Some(edited) = edited.filter(|_| !give_up_edits) {
            self.chosen = Some(edited.id);
            return;
        }
        self.proposals.retain(|it| !is_it(it));
        self.clear_example();
        let id = self.open(FileInfo::default(), Body::Text(drafts::proposal_in(&draft).into()));
        self.edit(id);
        self.change(id, |it| {
            it.info.provider = if it.is_form() { Provider::Form } else { Provider::User };
            it.saved_as = Some(SavedDraft { draft: Rc::new(draft), revision: it.revision });
        });
    }

    /// Invented objects must never vouch for real ones. What the user has worked on stays.
    fn clear_example(&mut self) {
        self.files.retain(|file| file.info.provider != Provider::Example);
        self.proposals.retain(|it| {
            it.info.provider != Provider::Example || it.saved_as.is_some() || it.is_edited
        });
    }

    fn remove(&mut self, gone: InputId) {
        let (before, mut name) = (self.clone(), None);
        self.retain(|id, info| {
            let stays = id != gone || info.provider == Provider::Host;
            if !stays {
                name = Some(info.name.clone());
            }
            stays
        });
        self.removal = name.map(|name| Rc::new(Removal { name, before }));
    }

    fn take_edit(&mut self, id: InputId, body: Body) {
        self.set_body(id, body);
        self.change(id, |it| (it.is_edited, it.is_only_copy) = (true, true));
    }

    fn set_body(&mut self, id: InputId, body: Body) {
        let InputId(revision) = self.new_id();
        self.change(id, |it| (it.content, it.body, it.revision) = (body.read(), body, revision));
    }

    fn open(&mut self, info: FileInfo, body: Body) -> InputId {
        let content = body.read();
        self.add(info, body, content)
    }

    fn add(
        &mut self,
        info: FileInfo,
        body: Body,
        content: Result<Rc<ProposalFile>, ReadError>,
    ) -> InputId {
        let id = self.new_id();
        self.chosen = Some(id);
        self.proposals.push(Proposed {
            id,
            revision: id.0,
            info,
            body,
            content,
            saved_as: None,
            is_open: false,
            sent_part: None,
            tries_example: false,
            is_edited: false,
            is_only_copy: false,
        });
        id
    }

    fn retain(&mut self, mut keep: impl FnMut(InputId, &FileInfo) -> bool) {
        self.proposals.retain(|it| keep(it.id, &it.info));
        self.files.retain(|it| keep(it.id, &it.info));
        self.unread.retain(|it| keep(it.id, &it.info));
    }

    fn get(&self, id: InputId) -> Option<&Proposed> {
        self.proposals.iter().find(|it| it.id == id)
    }

    fn change(&mut self, id: InputId, change: impl FnOnce(&mut Proposed)) {
        if let Some(proposed) = self.proposals.iter_mut().find(|it| it.id == id) {
            change(proposed);
        }
    }

    fn new_id(&mut self) -> InputId {
        self.serial += 1;
        InputId(self.serial)
    }

    fn file_ids(&self) -> Vec<InputId> {
        self.files.iter().map(|file| file.id).collect()
    }

    fn unread_ids(&self) -> Vec<InputId> {
        self.unread.iter().map(|file| file.id).collect()
    }
}
