//! Gaps and rejections in words, each with what to do about it.

use veglas_core::{GapReason, RejectionReason};

use crate::Lang;

impl Lang {
    /// What is missing, and what to supply to close the gap.
    pub fn gap(self, reason: GapReason) -> (&'static str, &'static str) {
        use GapReason::*;
        let ((english, english_remedy), (bokmal, bokmal_remedy)) = match reason {
            NoLockList => (
                (
                    "There is no lock list",
                    "Save one with “veglas fetch --server prod --out saved”, or save every page of NVDB's answer to GET /rest/v1/lås, and add it.",
                ),
                (
                    "Låslisten mangler",
                    "Lagre en med «veglas fetch --server prod --out lagret», eller lagre alle sidene i NVDBs svar på GET /rest/v1/lås, og legg den til.",
                ),
            ),
            LockListIncomplete => (
                (
                    "The lock list may be incomplete",
                    "Add every page, read in one go, so that the locks add up to antallTotalt. On a Veglås server, an administrator imports the pages that are missing.",
                ),
                (
                    "Låslisten kan være ufullstendig",
                    "Legg til alle sidene, lest i ett, slik at låsene til sammen blir antallTotalt. På en Veglås-server må en administrator importere sidene som mangler.",
                ),
            ),
            LockListStale => (
                (
                    "The lock list is out of date",
                    "Locks may have been taken since it was read. The verdict comes back when the source has answered.",
                ),
                (
                    "Låslisten er utdatert",
                    "Det kan ha kommet nye låser siden den ble lest. Svaret kommer tilbake når kilden har svart.",
                ),
            ),
            PreLockOwnerUnknown => (
                (
                    "The lock list doesn't say who owns the pre-lock",
                    "Read the locks again, with eier.",
                ),
                (
                    "Låslisten sier ikke hvem som eier forhåndslåsen",
                    "Les låsene på nytt, med eier.",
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
                    "Replace it, or dismiss it, in the message about it.",
                ),
                (
                    "En fil kunne ikke leses, og kan inneholde låser",
                    "Bytt den ut, eller se bort fra den, i meldingen om den.",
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
                    "Check its spelling and where it stands, or take it out. Road-network edits can't be checked.",
                ),
                (
                    "Filen har en del som ikke kunne leses",
                    "Sjekk stavemåten og plasseringen, eller ta den ut. Endringer i vegnettet kan ikke sjekkes.",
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
            RoadNetworkEdit => (
                (
                    "These objects lie on a road that the same set creates",
                    "Road-network edits can't be checked, so neither can what lies on them.",
                ),
                (
                    "Disse objektene ligger på en veg som samme sett oppretter",
                    "Endringer i vegnettet kan ikke sjekkes, og heller ikke det som ligger på dem.",
                ),
            ),
            UnknownType => (
                (
                    "The catalogue has no such object type",
                    "Check the id, or add a catalogue that has the type.",
                ),
                (
                    "Datakatalogen har ingen slik vegobjekttype",
                    "Sjekk id-en, eller legg til en datakatalog som har typen.",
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
                    "A version that the change needs was not found",
                    "Check the version, and add every page of a look-up of all versions: leave out dato, or set alle_versjoner=true.",
                ),
                (
                    "En versjon som endringen trenger, ble ikke funnet",
                    "Sjekk versjonen, og legg til alle sidene av et oppslag av alle versjoner: utelat dato, eller sett alle_versjoner=true.",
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
                    "A look-up came without its whole location, its children or its dates",
                    "Look up again with inkluder=stedfesting,gyldighetsperiode,barn, or in the enriched API with inkluder=metadata,egenskaper,relasjoner.",
                ),
                (
                    "Et oppslag kom uten hele stedfestingen, barn eller datoer",
                    "Slå opp på nytt med inkluder=stedfesting,gyldighetsperiode,barn, eller i det berikede API-et med inkluder=metadata,egenskaper,relasjoner.",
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
            LookupsStale => (
                (
                    "The look-ups are out of date",
                    "The read API is not answering. The verdict comes back when it does.",
                ),
                (
                    "Oppslagene er utdaterte",
                    "API Les svarer ikke. Svaret kommer tilbake når det gjør det.",
                ),
            ),
            ChangedSinceRead => (
                (
                    "The version may have changed since it was read",
                    "The read API stored it after lestFraNvdb. If someone has changed it, NVDB rejects the set. Read the objects again to be sure.",
                ),
                (
                    "Versjonen kan være endret etter at den ble lest",
                    "API Les lagret den etter lestFraNvdb. Har noen endret den, avviser NVDB settet. Les objektene på nytt for å være sikker.",
                ),
            ),
            OverlapAutomationUnknown => (
                (
                    "It is not known whether NVDB trims the neighbours of these types",
                    "Add the data catalogue, read with inkluder=relasjonstyper,stedfesting.",
                ),
                (
                    "Det er ukjent om NVDB korter inn naboene til disse typene",
                    "Legg til datakatalogen, lest med inkluder=relasjonstyper,stedfesting.",
                ),
            ),
            SensitiveType => (
                (
                    "Objects of a sensitive type may be affected",
                    "The read API may leave them out without saying so. A dry run in NVDB shows whether the set would wait.",
                ),
                (
                    "Objekter av en sensitiv type kan bli berørt",
                    "API Les kan utelate dem uten å si fra. En prøvekjøring i NVDB viser om settet må vente.",
                ),
            ),
            TooMuchWork => (
                (
                    "It reaches too many objects and locks to be checked to the end",
                    "Cut it into smaller parts, or join stretches that repeat.",
                ),
                (
                    "Det berører for mange objekter og låser til å bli kontrollert ferdig",
                    "Del det opp, eller slå sammen strekninger som gjentas.",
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
            ChildWithoutParent => (
                (
                    "A child would be left without the parent that it needs",
                    "Use cascade, or close the child or give it a new parent in the same set.",
                ),
                (
                    "En datter blir stående uten moren den må ha",
                    "Bruk kaskade, eller lukk datteren eller gi den en ny mor i samme sett.",
                ),
            ),
            MissingParent => (
                (
                    "A new object has no parent, and its type needs one",
                    "Name it in an association on its parent, in the same set.",
                ),
                (
                    "Et nytt objekt mangler mor, og typen må ha en",
                    "Oppgi det i en assosiasjon på moren, i samme sett.",
                ),
            ),
            SecondParent => (
                (
                    "A child would get a second parent",
                    "Close the other parent, or take the child out of its association, in the same set.",
                ),
                (
                    "En datter får to mødre",
                    "Lukk den andre moren, eller ta datteren ut av assosiasjonen, i samme sett.",
                ),
            ),
            TooManySequences => (
                ("The lock covers more than 999 link sequences", "Cut it into several locks."),
                ("Låsen dekker flere enn 999 veglenkesekvenser", "Del den i flere låser."),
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
}
