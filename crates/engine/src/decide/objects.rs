//! Writing a change set's objects. The set has been judged, so nothing here can fail.

use std::collections::{BTreeSet, HashMap, HashSet};

use veglas_core::{
    Action, Association, Change, ChangeSet, Child, Date, Fact, Footprint, Link, LocationEdit,
    ObjectId, ObjectVersion, Operation, Period, Relation, Stretch, Target, TypeId, Version,
};
use veglas_nvdb::Notice;

use super::{Decision, outcome::result_for};
use crate::{
    records::{Outcome, SetRecord, Source},
    store::Table,
};

/// The objects that a set registers, by `tempId`.
type NewObjects<'a> = HashMap<&'a str, (TypeId, ObjectId)>;

impl Decision<'_> {
    pub(super) fn write_objects(
        &mut self,
        record: &SetRecord,
        set: &ChangeSet,
        footprint: &Footprint,
    ) -> Outcome {
        let changes = &set.changes;
        let mut outcome =
            Outcome { objects: changes.iter().map(result_for).collect(), ..Outcome::default() };
        if record.options.dry_run {
            return outcome;
        }
        let mut new = NewObjects::new();
        for change in changes {
            if let Target::New(temp_id) = &change.target {
                self.state.meta.last_object += 1;
                new.insert(temp_id, (change.type_id, ObjectId(self.state.meta.last_object)));
            }
        }
        let by_change = footprint.areas.chunk_by(|a, b| a.change == b.change);
        let mut removed = HashSet::new();
        let mut steps: Vec<_> = changes.iter().zip(&mut outcome.objects).zip(by_change).collect();
        // An update or a closing of the same version builds on its correction.
        steps.sort_by_key(|((change, _), _)| {
            change.operation != Operation::Register && !change.operation.is_correction()
        });
        for ((change, result), areas) in steps {
            let cascade =
                areas.iter().filter(|area| matches!(area.reached, Some((_, Link::Cascade))));
            let descendants: Vec<_> =
                cascade.filter_map(|area| area.stored).map(|(id, _)| id).collect();
            match (change.operation, &change.target) {
                (Operation::Close, &Target::Stored { id, .. }) => {
                    self.close(id, &descendants, change.end)
                }
                (Operation::Restore, &Target::Stored { id, version }) => {
                    result.version = self.restore(id, version, &descendants)
                }
                (Operation::Remove, &Target::Stored { id, version }) => {
                    removed.extend(self.remove(id, version, descendants))
                }
                _ => {
                    let Some(written) =
                        self.write_version(change, &new, &mut result.notices.warnings)
                    else {
                        continue;
                    };
                    (result.nvdb_id, result.version) = (Some(written.0), Some(written.1));
                    self.add_source(written.0, written.1, &Source::ChangeSet(record.id.clone()));
                }
            }
        }
        self.detach(&removed);
        outcome
    }

    pub(super) fn add_source(&mut self, id: ObjectId, version: Version, source: &Source) {
        let key = format!("{id}/{version}/{:016x}", self.serial());
        self.put(Table::Sources, key, source);
    }

    pub(super) fn edit_object<T>(
        &mut self,
        id: ObjectId,
        edit: impl FnOnce(&mut Vec<ObjectVersion>) -> T,
    ) -> T {
        let mut versions = self.state.replace_object(id, Vec::new());
        let result = edit(&mut versions);
        if versions.is_empty() {
            self.delete(Table::Objects, id);
        } else {
            self.put(Table::Objects, id, &versions);
        }
        self.state.replace_object(id, versions);
        result
    }

    /// Registers, updates or corrects.
    fn write_version(
        &mut self,
        change: &Change,
        new: &NewObjects,
        warnings: &mut Vec<Notice>,
    ) -> Option<(ObjectId, Version)> {
        let (now, today) = (self.now(), self.now().date());
        let mut next = match &change.target {
            &Target::Stored { id, version } => {
                self.state.evidence.objects().version(id, version?)?.clone()
            }
            Target::New(temp_id) => ObjectVersion {
                id: new.get(temp_id.as_str())?.1,
                version: Version(0),
                type_id: change.type_id,
                period: Fact::UNKNOWN,
                location: Fact::UNKNOWN,
                children: Fact::UNKNOWN,
                changed_at: Fact::UNKNOWN,
            },
        };
        let (before, partial) = (
            next.period.stated().copied(),
            matches!(change.operation, Operation::PartialUpdate | Operation::PartialCorrect),
        );
        let start = match (change.start, before) {
            (Some(start), _) => start,
            (None, Some(before)) if change.rewrites_a_version() => before.start,
            (None, before) => before.map_or(today, |before| today.max(before.start)),
        };
        let keeps_end = partial || change.operation.is_correction() && change.start.is_none();
        next.period = Fact::known(Period {
            start,
            end: change.end.or(before.and_then(|period| period.end).filter(|_| keeps_end)),
        });
        next.location = Fact::known(relocate(next.known_stretches().to_vec(), &change.location));
        let mut children = next.children.stated().filter(|_| partial).cloned().unwrap_or_default();
        for association in &change.associations {
            warnings.extend(self.associate(&mut children, association, partial, new));
        }
        (next.children, next.changed_at) = (Fact::known(children), Fact::known(now));

        if !change.rewrites_a_version() {
            next.version.0 += 1;
        }
        let written = (next.id, next.version);
        self.edit_object(next.id, |versions| {
            match versions.iter_mut().find(|old| old.version == next.version) {
                Some(old) => *old = next,
                None => {
                    versions.last_mut().into_iter().for_each(|last| end(last, start, now));
                    versions.push(next);
                }
            }
        });
        Some(written)
    }

    /// Gives a warning if it can't tell which children an association means.
    fn associate(
        &mut self,
        children: &mut Vec<(TypeId, ObjectId)>,
        association: &Association,
        partial: bool,
        new: &NewObjects,
    ) -> Option<Notice> {
        let resolve = |child: &Child| match child {
            Child::New(temp_id) => new.get(temp_id.as_str()).copied(),
            Child::Stored(id) => {
                self.state.evidence.objects().latest(*id).map(|stored| (stored.type_id, *id))
            }
        };
        let named: Vec<_> = association
            .children
            .iter()
            .filter_map(|edit| Some((resolve(&edit.item)?, edit.action)))
            .collect();
        let relation = association.relation.map(Relation::plain_id);
        let type_id = named
            .first()
            .map(|((type_id, _), _)| *type_id)
            .or_else(|| self.state.relations.get(&relation?).copied());
        let replaces = partial && named.iter().all(|(_, action)| action.is_none());
        let Some(type_id) = type_id else {
            let message =
                "The association is not in the catalogue, so its children were left as they were"
                    .to_owned();
            return (replaces && !children.is_empty()).then(|| Notice {
                code: Some("UNKNOWN_ASSOCIATION".into()),
                message: Some(message),
            });
        };
        relation.into_iter().for_each(|relation| self.learn_relation(relation, type_id));

        let deleted =
            |action: &Option<Action>| [*action, association.action].contains(&Some(Action::Delete));
        let gone: HashSet<_> =
            named.iter().filter(|(_, action)| deleted(action)).map(|(child, _)| *child).collect();
        children.retain(|child| !(gone.contains(child) || replaces && child.0 == type_id));
        children
            .extend(named.iter().filter(|(_, action)| !deleted(action)).map(|(child, _)| *child));
        children.sort_unstable();
        children.dedup();
        None
    }

    pub(super) fn learn_relation(&mut self, relation: u32, type_id: TypeId) {
        if self.state.relations.insert(Relation::plain_id(relation), type_id) != Some(type_id) {
            self.put(Table::Relations, Relation::plain_id(relation), &type_id);
        }
    }

    fn close(&mut self, id: ObjectId, descendants: &[ObjectId], date: Option<Date>) {
        let now = self.now();
        for &id in [id].iter().chain(descendants) {
            self.edit_object(id, |versions| {
                versions.last_mut().map(|last| end(last, date.unwrap_or(now.date()), now))
            });
        }
    }

    /// Reopens the latest version, or adds a copy of an earlier one. Descendants that were closed
    /// on the same day come back too.
    fn restore(
        &mut self,
        id: ObjectId,
        version: Option<Version>,
        descendants: &[ObjectId],
    ) -> Option<Version> {
        let now = self.now();
        let reopen = |stored: &mut ObjectVersion| {
            stored.period.stated_mut().into_iter().for_each(|period| period.end = None);
            stored.changed_at = Fact::known(now);
        };
        let latest = self.state.evidence.objects().latest(id)?.clone();
        let mut named = self.state.evidence.objects().version(id, version?)?.clone();
        let closed_on =
            |stored: &ObjectVersion| stored.period.stated().and_then(|period| period.end);
        for &child in descendants {
            self.edit_object(child, |versions| {
                versions.last_mut().filter(|last| closed_on(last) == closed_on(&latest)).map(reopen)
            });
        }
        self.edit_object(id, |versions| {
            if named.version != latest.version {
                let start = latest
                    .period
                    .stated()
                    .map_or(now.date(), |period| period.start.max(now.date()));
                versions.last_mut().into_iter().for_each(|last| end(last, start, now));
                (named.version, named.period) =
                    (Version(latest.version.0 + 1), Fact::known(Period { start, end: None }));
                versions.push(named);
            }
            versions.last_mut().map(|last| (reopen(last), last.version).1)
        })
    }

    /// Gives the objects that are gone altogether. Descendants go only with the last version.
    fn remove(
        &mut self,
        id: ObjectId,
        version: Option<Version>,
        mut descendants: Vec<ObjectId>,
    ) -> Vec<ObjectId> {
        self.edit_object(id, |versions| {
            versions.retain(|stored| version.is_some_and(|named| stored.version != named))
        });
        if self.state.evidence.objects().latest(id).is_some() {
            return Vec::new();
        }
        descendants.iter().for_each(|child| self.edit_object(*child, Vec::clear));
        descendants.push(id);
        descendants
    }

    /// A parent that still named a removed child would have a gap for ever.
    fn detach(&mut self, removed: &HashSet<ObjectId>) {
        let objects = self.state.evidence.objects();
        let parents: BTreeSet<_> =
            removed.iter().flat_map(|id| objects.ever_parents(*id)).collect();
        for parent in parents {
            self.edit_object(parent, |versions| {
                for children in
                    versions.iter_mut().filter_map(|stored| stored.children.stated_mut())
                {
                    children.retain(|(_, id)| !removed.contains(id));
                }
            });
        }
    }
}

/// Ends a version on `date`, unless it has ended by then. It never ends before it starts.
fn end(stored: &mut ObjectVersion, date: Date, now: veglas_core::Timestamp) {
    if !stored.has_ended_by(date) {
        stored.period.stated_mut().into_iter().for_each(|it| it.end = Some(date.max(it.start)));
        stored.changed_at = Fact::known(now);
    }
}

fn relocate(mut stretches: Vec<Stretch>, edit: &LocationEdit) -> Vec<Stretch> {
    let with = |deleted: bool| {
        edit.stretches
            .iter()
            .filter(move |it| (it.action == Some(Action::Delete)) == deleted)
            .map(|it| it.item)
    };
    if edit.action == Some(Action::Delete) {
        return Vec::new();
    }
    if edit.stretches.iter().any(|it| it.action.is_none()) {
        stretches.clear();
    }
    let deleted: HashSet<_> = with(true).collect();
    stretches.retain(|stretch| !deleted.contains(stretch));
    stretches.extend(with(false));
    stretches
}
