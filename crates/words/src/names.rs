//! Names for types, places, locks and the chain from an object to a lock.

use std::collections::BTreeSet;

use veglas_app::diagram::Axis;
use veglas_core::{
    Catalogue, Chain, Change, Conflict, Evidence, Link, Lock, Mode, Operation, Owner, Roads, Scope,
    SequenceId, Stretch, Timestamp, TypeId,
};

use crate::{Lang, t};

/// Common types, so that they have names without a catalogue, and a gloss in English.
const COMMON_TYPES: [(u32, &str, &str); 16] = [
    (5, "Rekkverk", "Guardrail"),
    (14, "Rekkverksende", "Guardrail end"),
    (60, "Bru", "Bridge"),
    (79, "Stikkrenne/Kulvert", "Culvert"),
    (83, "Kum", "Manhole"),
    (87, "Belysningspunkt", "Street light"),
    (95, "Skiltpunkt", "Sign post"),
    (96, "Skiltplate", "Sign plate"),
    (105, "Fartsgrense", "Speed limit"),
    (174, "Gangfelt", "Pedestrian crossing"),
    (241, "Vegdekke", "Road surface"),
    (297, "Kommentar", "Comment"),
    (446, "Dokumentasjon", "Documentation"),
    (581, "Tunnel", "Tunnel"),
    (591, "Høydebegrensning", "Height limit"),
    (915, "Vegsystem", "Road system"),
];

/// Speaks of things by name where the name is known, and by id where it isn't.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub lang: Lang,
    catalogue: &'a Catalogue,
    pub(crate) roads: &'a Roads,
}

impl<'a> Names<'a> {
    pub fn new(lang: Lang, known: &'a Evidence) -> Self {
        Self { lang, catalogue: known.catalogue(), roads: known.roads() }
    }

    /// `Fartsgrense (105)`, and in English `Speed limit (Fartsgrense, 105)`.
    pub fn object_type(&self, id: TypeId) -> String {
        let common = COMMON_TYPES.iter().find(|(common, ..)| *common == id.0);
        match (self.catalogue.name(id).or(common.map(|common| common.1)), common) {
            (Some(name), Some(&(_, norwegian, english)))
                if self.lang == Lang::English && name == norwegian && name != english =>
            {
                format!("{english} ({name}, {id})")
            }
            (Some(name), _) => format!("{name} ({id})"),
            (None, _) => t!(self.lang, "type-name", id = id),
        }
    }

    /// Every type that has a name, by rising id.
    pub fn named_types(&self) -> Vec<TypeId> {
        if self.catalogue.is_empty() {
            COMMON_TYPES.iter().map(|(id, ..)| TypeId(*id)).collect()
        } else {
            self.catalogue.iter().map(|known| known.id).collect()
        }
    }

    /// The type that a text names: by its id, its whole name, or a part that only one name has.
    pub fn find_type(&self, text: &str) -> Option<TypeId> {
        let wanted = text.trim().to_lowercase();
        if wanted.is_empty() || wanted.bytes().all(|byte| byte.is_ascii_digit()) {
            return wanted.parse().ok();
        }
        let only = |is_it: &dyn Fn(&TypeId) -> bool| {
            let found: Vec<_> = self.named_types().into_iter().filter(is_it).collect();
            found.first().copied().filter(|_| found.len() == 1)
        };
        let is_named = |id: &TypeId| {
            let common = COMMON_TYPES.iter().filter(|(common, ..)| *common == id.0);
            let names = common.flat_map(|(_, norwegian, english)| [*norwegian, *english]);
            names.chain(self.catalogue.name(*id)).any(|name| name.to_lowercase() == wanted)
        };
        only(&is_named)
            .or_else(|| only(&|id| self.object_type(*id).to_lowercase().contains(&wanted)))
    }

    /// Every type that has the text in its name, or as its id.
    pub fn find_types(&self, text: &str) -> Vec<TypeId> {
        let wanted = text.trim().to_lowercase();
        if let Ok(id) = wanted.parse() {
            return vec![id];
        }
        let mut types = self.named_types();
        types.retain(|id| self.object_type(*id).to_lowercase().contains(&wanted));
        types
    }

    /// Whether nothing here has heard of the type.
    pub fn is_unknown_type(&self, id: TypeId) -> bool {
        !self.named_types().contains(&id)
    }

    /// `EV6 S1D1 m0–2000 · Link sequences 4242, 4243`.
    pub fn axis(&self, axis: &Axis) -> String {
        let (ids, lang) = (axis.sequences(), self.lang);
        let name =
            t!(lang, "sequences-named", total = ids.len(), ids = lang.some_of(ids.iter(), 4));
        let road =
            axis.reference().map(|it| it.to_string()).or_else(|| self.road(Stretch::whole(ids[0])));
        road.map_or(name.clone(), |road| format!("{road} · {name}"))
    }

    /// The roads along a link sequence, for a search to find: `EV6 S1D1 EV6 S1D2`.
    pub fn roads_on(&self, id: SequenceId) -> String {
        let roads = BTreeSet::from_iter(self.roads.on(id).filter_map(|segment| segment.road()));
        Vec::from_iter(roads).join(" ")
    }

    /// `EV6 S1D1 m200–450 (0.1-0.4@4242)`, or just the last part where the road isn't known.
    pub fn place(&self, stretch: Stretch) -> String {
        self.road(stretch).map_or(stretch.to_string(), |road| format!("{road} ({stretch})"))
    }

    pub fn places(&self, stretches: &[Stretch], most: usize) -> String {
        match stretches {
            [] => t!(self.lang, "no-location"),
            _ => self.lang.some_of(stretches.iter().map(|stretch| self.place(*stretch)), most),
        }
    }

    pub fn road(&self, stretch: Stretch) -> Option<String> {
        let names = self.roads.full_names(stretch);
        (!names.is_empty()).then(|| self.lang.some_of(names.into_iter(), 2))
    }

    /// What a lock claims, in a line.
    pub fn scope(&self, scope: &Scope) -> String {
        let lang = self.lang;
        let types = scope.types.iter().map(|locked| {
            let name = self.object_type(locked.type_id);
            match &locked.mode {
                Ok(Mode::Normal) => name,
                Ok(Mode::Secondary) => t!(lang, "scope-secondary", name = name),
                Err(mode) => t!(lang, "scope-unknown-mode", name = name, mode = mode),
            }
        });
        let network = scope.network.then(|| t!(lang, "network-lock"));
        let mut parts: Vec<_> = network.into_iter().chain(types.take(4)).collect();
        if let more @ 1.. = scope.types.len().saturating_sub(4) {
            parts.push(format!("+{}", t!(lang, "count-types", types = more)));
        }
        if parts.is_empty() { t!(lang, "scope-no-types") } else { parts.join(" · ") }
    }

    /// `Closing Manhole (Kum, 83) 9001 also closes Comment (Kommentar, 297) 9002`.
    pub fn chain(&self, change: &Change, chain: &Chain) -> String {
        let lang = self.lang;
        let object = format!("{} {}", self.object_type(change.type_id), change.target);
        let mut text = match change.operation {
            Operation::Register => t!(lang, "chain-register", object = object),
            Operation::Update | Operation::PartialUpdate => {
                t!(lang, "chain-update", object = object)
            }
            Operation::Correct | Operation::PartialCorrect => {
                t!(lang, "chain-correct", object = object)
            }
            Operation::Close => t!(lang, "chain-close", object = object),
            Operation::Remove => t!(lang, "chain-remove", object = object),
            Operation::Restore => t!(lang, "chain-restore", object = object),
        };
        if chain.omitted > 0 {
            text = t!(lang, "chain-omitted", start = text, objects = chain.omitted);
        }
        for (nth, step) in chain.steps.iter().enumerate() {
            let mut object = self.object_type(step.type_id);
            object.extend(step.id.map(|id| format!(" {id}")));
            let step = match (step.link, change.operation) {
                (Link::Cascade, Operation::Close) => t!(lang, "chain-step-close", object = object),
                (Link::Cascade, Operation::Remove) => {
                    t!(lang, "chain-step-remove", object = object)
                }
                (Link::Cascade, _) => t!(lang, "chain-step-restore", object = object),
                (Link::FollowOn, _) => t!(lang, "chain-step-follow-on", object = object),
                (Link::Child, _) => t!(lang, "chain-step-child", object = object),
                (Link::Associated, _) => t!(lang, "chain-step-associated", object = object),
                (Link::ParentType, _) => t!(lang, "chain-step-parent-type", object = object),
                (Link::Neighbour, _) => t!(lang, "chain-step-neighbour", object = object),
            };
            text = match nth {
                0 => t!(lang, "chain-first", start = text, step = step),
                _ => t!(lang, "chain-next", start = text, step = step),
            };
        }
        text
    }
}

impl Lang {
    /// For a conflict whose overlaps are not all listed.
    pub fn omitted(self, conflict: &Conflict) -> Option<String> {
        let more = usize::try_from(conflict.omitted).unwrap_or(usize::MAX);
        (more > 0).then(|| t!(self, "overlaps-omitted", more = more))
    }

    /// `Anna Eksempel (anna)`.
    pub fn owner(self, owner: &Owner) -> String {
        match (&owner.full_name, &owner.user_name) {
            (Some(full), Some(user)) if !full.eq_ignore_ascii_case(user) => {
                format!("{full} ({user})")
            }
            (_, Some(name)) | (Some(name), None) => name.clone(),
            (None, None) => t!(self, "unknown-owner"),
        }
    }

    /// The owners of some locks, each once: `Anna Eksempel and ola`.
    pub fn people<'a>(self, locks: impl IntoIterator<Item = &'a Lock>) -> String {
        let name = |Lock { owner, .. }: &Lock| {
            owner.full_name.clone().unwrap_or_else(|| self.owner(owner))
        };
        self.listed(BTreeSet::from_iter(locks.into_iter().map(name)).into_iter().collect(), 3)
    }

    /// `held by Anna Eksempel (anna) for 3 days`, or `your own lock, held for 3 days`.
    pub fn holder(self, lock: &Lock, user: Option<&str>, now: Timestamp) -> String {
        let is_own = user.and_then(|user| lock.owner.is(user)) == Some(true);
        let age = lock.created.map(|created| self.duration(now.seconds_since(created)));
        let owner = self.owner(&lock.owner);
        match (is_own, age) {
            (true, Some(age)) => t!(self, "holder-you-for", duration = age),
            (true, None) => t!(self, "holder-you"),
            (false, Some(age)) => t!(self, "holder-for", owner = owner, duration = age),
            (false, None) => t!(self, "holder", owner = owner),
        }
    }

    /// `“Done by Friday”. Expected until 2027-01-08.`
    pub fn lock_note(self, note: &veglas_api::LockNote) -> Option<String> {
        let text = note.text.as_ref().map(|text| t!(self, "quoted", text = text));
        let until = note.expected_until.map(|date| t!(self, "lock-expected-until", date = date));
        Some(text.into_iter().chain(until).collect::<Vec<_>>().join(" "))
            .filter(|said| !said.is_empty())
    }

    pub fn mode(self, mode: Mode) -> String {
        match mode {
            Mode::Normal => t!(self, "mode-normal"),
            Mode::Secondary => t!(self, "mode-secondary"),
        }
    }

    pub fn operation(self, operation: Operation) -> String {
        match operation {
            Operation::Register => t!(self, "operation-register"),
            Operation::Update => t!(self, "operation-update"),
            Operation::PartialUpdate => t!(self, "operation-partial-update"),
            Operation::Correct => t!(self, "operation-correct"),
            Operation::PartialCorrect => t!(self, "operation-partial-correct"),
            Operation::Close => t!(self, "operation-close"),
            Operation::Remove => t!(self, "operation-remove"),
            Operation::Restore => t!(self, "operation-restore"),
        }
    }
}

#[cfg(test)]
mod tests {
    use veglas_core::{ObjectType, Origin};

    use super::*;

    #[test]
    fn a_whole_name_wins_over_the_names_that_begin_with_it() {
        let named = |(id, name): (u32, &str)| ObjectType {
            name: Some(name.into()),
            ..ObjectType::new(TypeId(id))
        };
        let types = [(83, "Kum"), (294, "Strekning, prøve"), (916, "Strekning"), (917, "Kumlokk")];
        let mut evidence = Evidence::default();
        evidence.add_catalogue(Origin::default(), types.map(named).into());
        for (text, id) in [
            (" strekning", Some(916)),
            ("STREKNING, PRØVE", Some(294)),
            ("Strekning, prøve (294)", Some(294)),
            ("manhole", Some(83)),
            ("lokk", Some(917)),
            ("99999", Some(99_999)),
            ("strek", None),
            ("", None),
        ] {
            let found = Names::new(Lang::English, &evidence).find_type(text);
            assert_eq!(found, id.map(TypeId), "{text}");
        }
    }
}
