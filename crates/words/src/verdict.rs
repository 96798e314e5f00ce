//! A report in words.

use veglas_core::{
    Certainty, Checker, Coverage, GapReason, NamedPreLock, Reason, RejectionReason, Report, Rules,
    Verdict,
};

use crate::{Lang, Noun, say};

/// The locks that a verdict was judged against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Against {
    pub count: usize,
    /// Ends a sentence: `in locks.xml, saved 2 hours ago`.
    pub origin: String,
    pub example: bool,
    /// NVDB is being predicted without its catalogue.
    pub lacks_catalogue: bool,
}

impl Against {
    pub fn new(checker: &Checker, origin: String) -> Self {
        let lacks_catalogue = checker.rules == Rules::Nvdb && checker.catalogue.is_empty();
        Self { count: checker.locks.len(), origin, example: false, lacks_catalogue }
    }
}

impl Lang {
    pub fn verdict(self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Clear => self.pick("Clear", "Klart"),
            Verdict::Uncertain => self.pick("Uncertain", "Usikkert"),
            Verdict::Blocked => self.pick("Blocked", "Blokkert"),
            Verdict::Rejected => self.pick("Would be rejected", "Vil bli avvist"),
        }
    }

    pub fn certainty(self, certainty: Certainty) -> &'static str {
        match certainty {
            Certainty::Blocks => self.pick("Blocks", "Blokkerer"),
            Certainty::MayBlock => self.pick("May block", "Kan blokkere"),
        }
    }

    /// The sentence that leads. A clear one says which locks it is clear of.
    pub fn headline(self, report: &Report, against: &Against) -> String {
        let locks = |certainty| self.count(report.count(certainty), Noun::Lock);
        let may_block = report.count(Certainty::MayBlock);
        match report.verdict {
            Verdict::Clear => say!(
                self,
                "Clear: no conflict with {}.",
                "Klart: ingen konflikt med {}.",
                self.against(against)
            ),
            Verdict::Uncertain if may_block > 0 => {
                say!(
                    self,
                    "Uncertain: {} may block.",
                    "Usikkert: {} kan blokkere.",
                    locks(Certainty::MayBlock)
                )
            }
            Verdict::Uncertain => say!(
                self,
                "Uncertain: no blocker was found, but not everything could be checked.",
                "Usikkert: fant ingen blokkering, men ikke alt kunne sjekkes."
            ),
            Verdict::Blocked if may_block > 0 => say!(
                self,
                "Blocked by {}, and {} more may block.",
                "Blokkert av {}, og {} til kan blokkere.",
                locks(Certainty::Blocks),
                self.number(may_block)
            ),
            Verdict::Blocked => {
                say!(self, "Blocked by {}.", "Blokkert av {}.", locks(Certainty::Blocks))
            }
            Verdict::Rejected => say!(
                self,
                "Would be rejected, whatever the locks do.",
                "Vil bli avvist, uansett låser."
            ),
        }
    }

    /// What the verdict rests on, as sentences to follow the headline.
    pub fn grounds(self, report: &Report, against: &Against) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Coverage { objects: objects @ 1.., located } = report.coverage {
            let (located, objects) = (self.number(located), self.count(objects, Noun::Object));
            sentences.push(say!(
                self,
                "{located} of {objects} located.",
                "{located} av {objects} er stedfestet."
            ));
        }
        if report.verdict == Verdict::Clear {
            sentences.push(say!(
                self,
                "Rights and properties are not checked.",
                "Rettigheter og egenskaper er ikke sjekket."
            ));
        } else if report.gaps.iter().all(|gap| gap.reason != GapReason::NoLockList) {
            sentences.push(say!(
                self,
                "Judged against {}.",
                "Vurdert mot {}.",
                self.against(against)
            ));
        }
        if against.lacks_catalogue && report.coverage.objects > 0 {
            sentences.push(say!(
                self,
                "Without the catalogue, neighbours that NVDB may trim are not checked.",
                "Uten datakatalogen er naboer som NVDB kan korte inn, ikke sjekket."
            ));
        }
        if let Some(NamedPreLock { lock_id, owner }) = &report.pre_lock {
            let owner = owner.as_deref().unwrap_or("?");
            sentences.push(say!(
                self,
                "It names the pre-lock {lock_id}, which {owner} holds, and has no conflict with that one.",
                "Det oppgir forhåndslåsen {lock_id}, som {owner} holder, og er ikke i konflikt med den."
            ));
        }
        sentences
    }

    fn against(self, against: &Against) -> String {
        let mut locks = self.count(against.count, Noun::Lock);
        if against.example {
            locks =
                locks.replace(self.pick("lock", "lås"), self.pick("example lock", "eksempellås"));
        }
        say!(self, "the {locks} {}", "{locks} {}", against.origin)
    }

    pub fn reason(self, reason: Reason) -> &'static str {
        match reason {
            Reason::SameType => self.pick("The same type is locked here", "Samme type er låst her"),
            Reason::RelatedType => {
                self.pick("A related type is locked here", "En tilknyttet type er låst her")
            }
            Reason::Network => {
                self.pick("The road network itself is locked here", "Selve vegnettet er låst her")
            }
            Reason::Touching => {
                self.pick("The stretches only touch", "Strekningene bare berører hverandre")
            }
            Reason::UnknownRelation => self.pick(
                "Another type is locked here, and could be its parent. The catalogue would tell",
                "En annen type er låst her, og kan være moren. Datakatalogen vil gi svar",
            ),
            Reason::UnknownLock => self.pick(
                "The lock has an unknown mode, no types or no location",
                "Låsen har ukjent låstype, ingen typer eller ingen lokasjon",
            ),
        }
    }

    /// What is missing, and what to supply to close the gap.
    pub fn gap(self, reason: GapReason) -> (&'static str, &'static str) {
        use GapReason::*;
        let ((english, english_remedy), (bokmal, bokmal_remedy)) = match reason {
            NoLockList => (
                (
                    "There is no lock list",
                    "Add NVDB's answer to GET /rest/v1/lås, every page of it.",
                ),
                ("Låslisten mangler", "Legg til NVDBs svar på GET /rest/v1/lås, alle sidene."),
            ),
            LockListIncomplete => (
                (
                    "The lock list may be incomplete",
                    "Add every page, read in one go, so that the locks add up to antallTotalt. If they come from a server, wait until it answers in full.",
                ),
                (
                    "Låslisten kan være ufullstendig",
                    "Legg til alle sidene, lest i ett, slik at låsene til sammen blir antallTotalt. Kommer de fra en server, så vent til den svarer fullt ut.",
                ),
            ),
            PreLockNotFound => (
                (
                    "The pre-lock that the set names is not in the list",
                    "Read the locks again, or correct låsing/låsId.",
                ),
                (
                    "Forhåndslåsen som settet oppgir, er ikke i listen",
                    "Les låsene på nytt, eller rett låsing/låsId.",
                ),
            ),
            CatalogueNotRead => (
                ("The data catalogue could not be read", "Try again when the read API answers."),
                ("Datakatalogen kunne ikke leses", "Prøv igjen når API Les svarer."),
            ),
            FileNotRead => (
                (
                    "A file could not be read, and may hold locks",
                    "Mend it and add it again, or dismiss the message about it.",
                ),
                (
                    "En fil kunne ikke leses, og kan inneholde låser",
                    "Rett den og legg den til på nytt, eller lukk meldingen om den.",
                ),
            ),
            UnexplainedBlocker => (
                (
                    "NVDB names a blocker that can't be explained",
                    "Trust NVDB, and ask the lock's owner. If the lock is gone, read the set and the locks again.",
                ),
                (
                    "NVDB oppgir en blokkering som ikke kan forklares",
                    "Stol på NVDB, og spør låsens eier. Er låsen borte, så les settet og låsene på nytt.",
                ),
            ),
            UnknownMember => (
                (
                    "The file has a part that could not be read",
                    "Check its spelling. Edits to the road network can't be checked.",
                ),
                (
                    "Filen har en del som ikke kunne leses",
                    "Sjekk stavemåten. Endringer i vegnettet kan ikke sjekkes.",
                ),
            ),
            UnknownLocationMember => (
                (
                    "A location has a part that could not be read",
                    "Use punkt, linje or sving under stedfesting.",
                ),
                (
                    "En stedfesting har en del som ikke kunne leses",
                    "Bruk punkt, linje eller sving under stedfesting.",
                ),
            ),
            ObjectNotFound => (
                (
                    "No look-up says where these objects lie today",
                    "Check the ids, and add the read API's answer for them, with stedfesting, gyldighetsperiode and barn.",
                ),
                (
                    "Ingen oppslag sier hvor disse objektene ligger i dag",
                    "Sjekk id-ene, og legg til svaret fra API Les for dem, med stedfesting, gyldighetsperiode og barn.",
                ),
            ),
            VersionNotFound => (
                (
                    "The version that the file names was not found",
                    "Check the version, and add a look-up of all versions (leave out dato).",
                ),
                (
                    "Versjonen som filen oppgir, ble ikke funnet",
                    "Sjekk versjonen, og legg til et oppslag av alle versjoner (utelat dato).",
                ),
            ),
            RelatedObjectNotFound => (
                (
                    "A child or associated object has not been looked up",
                    "Add the read API's answer for the missing ids.",
                ),
                (
                    "En datter eller et tilknyttet objekt er ikke slått opp",
                    "Legg til svaret fra API Les for id-ene som mangler.",
                ),
            ),
            LookupIncomplete => (
                (
                    "A look-up came without location, children or dates",
                    "Look up again with inkluder=stedfesting,gyldighetsperiode,barn.",
                ),
                (
                    "Et oppslag kom uten stedfesting, barn eller datoer",
                    "Slå opp på nytt med inkluder=stedfesting,gyldighetsperiode,barn.",
                ),
            ),
            LookupOutdated => (
                (
                    "The file names a newer version than the look-up has",
                    "Look these objects up again.",
                ),
                (
                    "Filen oppgir en nyere versjon enn oppslaget har",
                    "Slå opp disse objektene på nytt.",
                ),
            ),
            NoLocation => (
                ("These objects have no location", "Give each a stedfesting."),
                ("Disse objektene har ingen stedfesting", "Gi hvert av dem en stedfesting."),
            ),
            NeighboursNotSearched => (
                (
                    "NVDB may trim neighbours, and they have not been searched for",
                    "Add a look-up by typeIder and stedfesting, and list the places under searched.",
                ),
                (
                    "NVDB kan korte inn naboer, og de er ikke søkt opp",
                    "Legg til et oppslag med typeIder og stedfesting, og før opp stedene under searched.",
                ),
            ),
        };
        (self.pick(english, bokmal), self.pick(english_remedy, bokmal_remedy))
    }

    /// What is wrong, and what to do about it.
    pub fn rejection(self, reason: RejectionReason) -> (&'static str, &'static str) {
        use RejectionReason::*;
        let ((english, english_remedy), (bokmal, bokmal_remedy)) = match reason {
            VersionConflict => (
                (
                    "The version in the file is not the latest",
                    "Read the objects again and redo the change on the latest version.",
                ),
                (
                    "Versjonen i filen er ikke den siste",
                    "Les objektene på nytt, og gjør endringen på siste versjon.",
                ),
            ),
            ChangedSinceRead => (
                (
                    "Someone has changed the version since it was read",
                    "Read the objects again and redo the change.",
                ),
                (
                    "Noen har endret versjonen etter at den ble lest",
                    "Les objektene på nytt, og gjør endringen om igjen.",
                ),
            ),
            ReadTimeMissing => (
                (
                    "A correction or overwrite doesn't say when the object was read",
                    "Add validering/lestFraNvdb.",
                ),
                (
                    "En korrigering eller overskriving sier ikke når objektet ble lest",
                    "Legg til validering/lestFraNvdb.",
                ),
            ),
            AlreadyClosed => (
                ("The object is closed already", "Take it out of the file."),
                ("Objektet er allerede lukket", "Ta det ut av filen."),
            ),
            DateNotAfterStart => (
                (
                    "The date is not after the start of the latest version",
                    "Use a later date, or correct the version instead.",
                ),
                (
                    "Datoen er ikke etter starten på siste versjon",
                    "Bruk en senere dato, eller korriger versjonen i stedet.",
                ),
            ),
            TypeMismatch => (
                ("The stored object has another type", "Check typeId and nvdbId."),
                ("Det lagrede objektet har en annen type", "Sjekk typeId og nvdbId."),
            ),
            DuplicateTempId => (
                ("A tempId is used twice", "Give each new object its own."),
                ("En tempId er brukt to ganger", "Gi hvert nytt objekt sin egen."),
            ),
            UnknownTempId => (
                (
                    "An association names a tempId that is not in the file",
                    "Add that object, or take out the association.",
                ),
                (
                    "En assosiasjon oppgir en tempId som ikke er i filen",
                    "Legg til objektet, eller ta ut assosiasjonen.",
                ),
            ),
            DuplicateVersion => (
                ("One version of an object is named twice", "Keep one change for each version."),
                (
                    "Samme versjon av et objekt er oppgitt to ganger",
                    "Behold én endring for hver versjon.",
                ),
            ),
            ForeignPreLock => (
                (
                    "The pre-lock belongs to someone else",
                    "Name a lock of your own, or let its owner submit.",
                ),
                (
                    "Forhåndslåsen tilhører noen andre",
                    "Oppgi en egen lås, eller la eieren sende inn.",
                ),
            ),
        };
        (self.pick(english, bokmal), self.pick(english_remedy, bokmal_remedy))
    }

    pub fn provisional(self) -> &'static str {
        self.pick(
            "Under someone's normal lock, and so provisional",
            "Under en normallås, og derfor foreløpige data",
        )
    }
}
