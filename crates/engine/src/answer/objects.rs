//! Stored objects, in the read API's shapes.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use veglas_app::properties::after;
use veglas_core::{ObjectId, ObjectVersion, Operation, TypeId, Version};
use veglas_nvdb::{
    ChangeSetFile, Cut, Input, Property, read_properties,
    write::{self, Writer},
};

use super::{Answerer, Result, stored};
use crate::{
    records::{Outcome, Source, decode, encode},
    routes::ObjectFilter,
    store::{Store, Table},
};

/// Working out an object's properties reads each set that has written it.
const MOST_WORKED_OUT: usize = 10;

/// Each version's properties, which are `None` where they aren't known.
type Versions = BTreeMap<Version, Option<Vec<Property>>>;

impl<S: Store> Answerer<'_, S> {
    pub(super) async fn objects(&mut self, filter: &ObjectFilter) -> Result<String> {
        let is_valid = |stored: &&ObjectVersion| {
            filter.date.is_none_or(|date| {
                !stored.has_ended_by(date)
                    && stored.period.stated().is_none_or(|period| period.start <= date)
            })
        };
        let mut found = Vec::new();
        for id in &filter.ids {
            let history =
                if filter.with_properties { self.sources(*id).await? } else { Vec::new() };
            let versions = if filter.ids.len() <= MOST_WORKED_OUT {
                self.replay(*id, &history).await?
            } else {
                Versions::new()
            };
            for stored in self.memory.state.evidence.objects().versions(*id).iter().filter(is_valid)
            {
                let own = history.iter().filter(|(version, _)| *version == stored.version);
                let sources: Vec<_> = own.map(|(_, source)| source.clone()).collect();
                found.push((stored, sources, as_of(&versions, stored.version)));
            }
        }
        Ok(Writer::json(|writer| {
            writer.repeated("vegobjekter", &found, |writer, (stored, sources, properties)| {
                write::object_members(writer, stored);
                if let [Source::Imported(text)] = sources.as_slice() {
                    let members =
                        decode::<BTreeMap<String, Box<RawValue>>>(text.get()).unwrap_or_default();
                    writer.maybe_bare("egenskaper", members.get("egenskaper"));
                } else if let Some(properties) = properties {
                    write::properties_member(writer, "egenskaper", properties);
                }
                writer.maybe_bare(
                    "sources",
                    filter.with_properties.then(|| encode(sources)).as_ref(),
                );
            });
            writer.element("metadata", |writer| writer.bare("returnert", &found.len()));
        }))
    }

    /// All that has written a version of the object, in the order that it happened.
    async fn sources(&mut self, id: ObjectId) -> Result<Vec<(Version, Source)>> {
        let mut by_serial = BTreeMap::new();
        for row in stored(self.store.scan(Table::Sources, &format!("{id}/")).await)? {
            let mut key = row.key.split('/').skip(1);
            let (version, serial) =
                (key.next().and_then(|it| it.parse().ok()), key.next().map(str::to_owned));
            match decode(&row.value) {
                Ok(source) => by_serial.extend(version.map(|version| (serial, (version, source)))),
                Err(error) => drop(self.unreadable.insert((Table::Sources, row.key), error)),
            }
        }
        Ok(by_serial.into_values().collect())
    }

    async fn replay(&mut self, id: ObjectId, history: &[(Version, Source)]) -> Result<Versions> {
        let mut versions = Versions::new();
        for (version, source) in history {
            let properties = match source {
                Source::Imported(text) => read_properties(text.get(), 0).ok().flatten(),
                Source::ChangeSet(set) => {
                    let text = self.text(Table::Bodies, set).await?.unwrap_or_default();
                    let outcome: Outcome =
                        self.read(Table::Results, set).await?.unwrap_or_default();
                    let file = Input::from_text(&*text).and_then(|input| input.change_set());
                    file.ok()
                        .and_then(|file| written(&text, &file, &outcome, (id, *version), &versions))
                }
            };
            versions.insert(*version, properties);
        }
        Ok(versions)
    }

    pub(super) fn parents(&self, type_id: TypeId, filter: &ObjectFilter) -> String {
        let objects = self.memory.state.evidence.objects();
        let found = filter.ids.iter().filter_map(|id| objects.latest(*id));
        Writer::json(|writer| {
            writer.repeated(
                "objekter",
                found.filter(|it| it.type_id == type_id),
                |writer, child| {
                    write::parents_members(
                        writer,
                        child,
                        &objects.parents(child.id).collect::<Vec<_>>(),
                    )
                },
            )
        })
    }
}

/// A version that nothing has written itself, such as a trimmed neighbour's, is as the one before.
fn as_of(versions: &Versions, version: Version) -> Option<Vec<Property>> {
    versions.range(..=version).next_back()?.1.clone()
}

/// The properties that a set has left a version with.
fn written(
    text: &str,
    file: &ChangeSetFile,
    outcome: &Outcome,
    (id, version): (ObjectId, Version),
    earlier: &Versions,
) -> Option<Vec<Property>> {
    let mut properties = as_of(earlier, version);
    for (nth, (change, result)) in file.set.changes.iter().zip(&outcome.objects).enumerate() {
        if (result.nvdb_id, result.version) != (Some(id), Some(version)) {
            continue;
        }
        // The number may have been a version's that was removed since.
        if change.operation == Operation::PartialUpdate && !change.overwrite {
            properties = as_of(earlier, Version(version.0.saturating_sub(1)));
        }
        properties =
            after(change.operation, properties, Cut::new(text, file).properties(nth).ok()?);
    }
    properties
}
