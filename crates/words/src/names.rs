//! Names for types, places, locks and the chain from an object to a lock.

use veglas_core::{
    Catalogue, Chain, Change, Conflict, Evidence, Link, Lock, Mode, Operation, Owner, Position,
    Reference, Roads, Scope, SequenceId, Stretch, Timestamp, TypeId,
};

use crate::{Lang, Noun, say};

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
    roads: &'a Roads,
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
            (None, _) => format!("Type {id}"),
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

    /// Whether nothing here has heard of the type.
    pub fn is_unknown_type(&self, id: TypeId) -> bool {
        !self.named_types().contains(&id)
    }

    pub fn sequence(&self, id: SequenceId) -> String {
        let name = say!(self.lang, "Link sequence {id}", "Veglenkesekvens {id}");
        self.road(Stretch { sequence: id, from: Position::START, to: Position::END })
            .map_or(name.clone(), |road| format!("{road} · {name}"))
    }

    /// `EV6 S1D1 m200–450 (0.1-0.4@4242)`, or just the last part where the road isn't known.
    pub fn place(&self, stretch: Stretch) -> String {
        self.road(stretch).map_or(stretch.to_string(), |road| format!("{road} ({stretch})"))
    }

    pub fn places(&self, stretches: &[Stretch], most: usize) -> String {
        match stretches {
            [] => self.lang.pick("no location", "ingen lokasjon").into(),
            _ => self.lang.some_of(stretches.iter().map(|stretch| self.place(*stretch)), most),
        }
    }

    fn road(&self, stretch: Stretch) -> Option<String> {
        let name = |Reference { road, from, to }| {
            if from == to { format!("{road} m{from}") } else { format!("{road} m{from}–{to}") }
        };
        let references = self.roads.references(stretch);
        (!references.is_empty()).then(|| self.lang.some_of(references.into_iter().map(name), 2))
    }

    /// What a lock claims, in a line.
    pub fn scope(&self, scope: &Scope) -> String {
        let lang = self.lang;
        let types = scope.types.iter().map(|locked| match &locked.mode {
            Ok(Mode::Normal) => self.object_type(locked.type_id),
            Ok(Mode::Secondary) => {
                say!(lang, "{}, secondary", "{}, sekundær", self.object_type(locked.type_id))
            }
            Err(mode) => say!(
                lang,
                "{}, unknown mode “{mode}”",
                "{}, ukjent låstype «{mode}»",
                self.object_type(locked.type_id)
            ),
        });
        let network = scope.network.then(|| lang.pick("Network lock", "Vegnettlås").to_owned());
        let mut parts: Vec<_> = network.into_iter().chain(types.take(4)).collect();
        if let more @ 1.. = scope.types.len().saturating_sub(4) {
            parts.push(format!("+{}", lang.count(more, Noun::Type)));
        }
        if parts.is_empty() {
            lang.pick("No types listed", "Ingen typer oppgitt").into()
        } else {
            parts.join(" · ")
        }
    }

    /// `Closing Manhole (Kum, 83) 9001 also closes Comment (Kommentar, 297) 9002`.
    pub fn chain(&self, change: &Change, chain: &Chain) -> String {
        let lang = self.lang;
        let doing = match change.operation {
            Operation::Register => lang.pick("Registering", "Å registrere"),
            Operation::Update | Operation::PartialUpdate => lang.pick("Updating", "Å oppdatere"),
            Operation::Correct | Operation::PartialCorrect => {
                lang.pick("Correcting", "Å korrigere")
            }
            Operation::Close => lang.pick("Closing", "Å lukke"),
            Operation::Remove => lang.pick("Removing", "Å fjerne"),
            Operation::Restore => lang.pick("Restoring", "Å gjenopprette"),
        };
        let mut text = format!("{doing} {} {}", self.object_type(change.type_id), change.target);
        if chain.omitted > 0 {
            let objects = lang.count(chain.omitted, Noun::Object);
            text += &say!(lang, ", through {objects},", ", gjennom {objects},");
        }
        for (nth, step) in chain.steps.iter().enumerate() {
            let effect = match (step.link, change.operation) {
                (Link::Cascade, Operation::Close) => lang.pick("also closes", "lukker også"),
                (Link::Cascade, Operation::Remove) => lang.pick("also removes", "fjerner også"),
                (Link::Cascade, _) => lang.pick("also restores", "gjenoppretter også"),
                (Link::FollowOn, _) => {
                    lang.pick("may also change its child", "kan også endre datteren")
                }
                (Link::Child, _) => lang.pick("reads its child", "leser datteren"),
                (Link::Associated, _) => {
                    lang.pick("reads the associated", "leser det tilknyttede objektet")
                }
                (Link::ParentType, _) => lang.pick(
                    "reads its possible parents of type",
                    "leser mulige morobjekter av typen",
                ),
                (Link::Neighbour, _) => lang.pick("may trim its neighbour", "kan korte inn naboen"),
            };
            let joint = if nth == 0 { "" } else { lang.pick(", which", ", som") };
            text += &format!("{joint} {effect} {}", self.object_type(step.type_id));
            text.extend(step.id.map(|id| format!(" {id}")));
        }
        text
    }
}

impl Lang {
    /// For a conflict whose overlaps are not all listed.
    pub fn omitted(self, conflict: &Conflict) -> Option<String> {
        let more = self.number(usize::try_from(conflict.omitted).unwrap_or(usize::MAX));
        (conflict.omitted > 0).then(|| {
            say!(
                self,
                "It meets this lock {more} more times, which are too many to list.",
                "Det møter denne låsen {more} ganger til, som er for mange til å vise."
            )
        })
    }

    /// `Anna Eksempel (anna)`.
    pub fn owner(self, owner: &Owner) -> String {
        match (&owner.full_name, &owner.user_name) {
            (Some(full), Some(user)) if !full.eq_ignore_ascii_case(user) => {
                format!("{full} ({user})")
            }
            (_, Some(name)) | (Some(name), None) => name.clone(),
            (None, None) => self.pick("an unknown owner", "ukjent eier").into(),
        }
    }

    /// `held by Anna Eksempel (anna) for 3 days`, or `your own lock, held for 3 days`.
    pub fn holder(self, lock: &Lock, user: Option<&str>, now: Timestamp) -> String {
        let mut text = match user.and_then(|user| lock.owner.is(user)) {
            Some(true) => self.pick("your own lock, held", "din egen lås, holdt").into(),
            _ => say!(self, "held by {}", "holdt av {}", self.owner(&lock.owner)),
        };
        if let Some(created) = lock.created {
            text += &say!(self, " for {}", " i {}", self.duration(now.seconds_since(created)));
        }
        text
    }

    pub fn mode(self, mode: Mode) -> &'static str {
        match mode {
            Mode::Normal => "Normal",
            Mode::Secondary => self.pick("Secondary", "Sekundær"),
        }
    }

    pub fn operation(self, operation: Operation) -> &'static str {
        match operation {
            Operation::Register => self.pick("Register", "Registrer"),
            Operation::Update => self.pick("Update", "Oppdater"),
            Operation::PartialUpdate => self.pick("Partial update", "Delvis oppdatering"),
            Operation::Correct => self.pick("Correct", "Korriger"),
            Operation::PartialCorrect => self.pick("Partial correction", "Delvis korriger"),
            Operation::Close => self.pick("Close", "Lukk"),
            Operation::Remove => self.pick("Remove", "Fjern"),
            Operation::Restore => self.pick("Restore", "Gjenopprett"),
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
