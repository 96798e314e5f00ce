//! What is wrong with a file, in words. The English is the error's own.

use veglas_nvdb::{
    BARE_AMPERSAND, CUT_SHORT, DECIMAL_COMMA, Kind, Place, Problem, ReadError, Subject,
    TRAILING_COMMA, client, limits,
};

use crate::Lang;

impl Lang {
    pub fn client_error(self, error: &client::Error) -> String {
        match error {
            _ if self == Self::English => error.to_string(),
            client::Error::Unreachable(cause) => format!("ikke noe svar fra serveren: {cause}"),
            client::Error::SignedOut => "ikke innlogget, eller innloggingen er utløpt".into(),
            client::Error::Refused(fault) => {
                let meaning = match fault.status {
                    403 => "du har ikke tilgang",
                    404 => "det finnes ikke",
                    409 => "noe annet kom i veien",
                    429 => "for mange forespørsler",
                    500.. => "kilden har en feil",
                    _ => "det ble avvist",
                };
                format!(
                    "{meaning} ({})",
                    [fault.status.to_string(), fault.messages.join("; ")].join(" ").trim()
                )
            }
            client::Error::Unreadable(error) => {
                format!("svaret fra serveren kunne ikke leses: {}", self.read_error(error))
            }
            client::Error::NotADryRun(id) => format!(
                "endringssett {id} ble ikke registrert som prøvekjøring, og er derfor ikke startet"
            ),
            client::Error::Overdue => "svaret fra serveren lar vente på seg".into(),
            client::Error::RoadNotCovered { reference, found: Some((from, to)) } => {
                format!("API Les kjenner {reference} bare fra m{from} til m{to}")
            }
            client::Error::RoadNotCovered { reference, found: None } => {
                format!("API Les kjenner {reference} bare stykkevis")
            }
            client::Error::Stopped => "stoppet før det var ferdig".into(),
        }
    }

    pub fn read_error(self, error: &ReadError) -> String {
        if self == Self::English {
            return error.to_string();
        }
        let place =
            error.place().map(|Place { line, column }| format!("linje {line}, kolonne {column}: "));
        let subject = error.subject().map(|subject| match subject {
            Subject::Object(name) => format!("objekt {name}: "),
            Subject::Lock(id) => format!("lås {id}: "),
            Subject::Type(id) => format!("type {id}: "),
        });
        [place, subject, Some(problem(error.problem()))].into_iter().flatten().collect()
    }
}

fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::ChangeSet => "et endringssett",
        Kind::ProposedLock => "en foreslått lås",
        Kind::Locks => "en låsliste",
        Kind::Lookups => "et oppslag av vegobjekter",
        Kind::Catalogue => "en datakatalog",
        Kind::Status => "statusen til et endringssett, uten innholdet",
        Kind::ChangeSetList => "en liste over endringssett",
    }
}

fn problem(problem: &Problem) -> String {
    use Problem::*;
    match problem {
        Empty => "filen er tom".into(),
        TooLarge => format!("filen er større enn grensen på {} MiB", limits::FILE_BYTES >> 20),
        TooMany => format!("filen har flere oppføringer enn grensen på {}", limits::ENTRIES),
        TooDeep => format!("nøstingen er dypere enn grensen på {} nivåer", limits::NESTING),
        TooLargeToConvert => "det har for mange felter til å gjøres om til et annet format".into(),
        NotText => "dette er ingen tekstfil; den må være XML eller JSON".into(),
        Encoding(label) => format!("teksten er ikke gyldig {label}; lagre filen som UTF-8"),
        Garbled(name) => format!("navnet «{name}» er ødelagt av feil tegnsett; lagre originalen som UTF-8"),
        Syntax(format, cause) => format!("ikke gyldig {format}: {}", match cause.as_str() {
            BARE_AMPERSAND => "en & må skrives &amp;",
            CUT_SHORT => "filen slutter for tidlig",
            TRAILING_COMMA => "det står ingenting etter et komma",
            DECIMAL_COMMA => "et tall med desimalkomma må stå i anførselstegn",
            from_the_parser => from_the_parser,
        }),
        Entity(entity) => format!("entiteter som filen selv deklarerer, blir ikke utvidet; fjern {entity}"),
        OtherFormat(start) => format!("dette er verken XML eller JSON; det begynner med «{start}»"),
        NullAmong(_) => "det står null i en liste, kanskje for noe som ikke ble lastet".into(),
        Miscounted { stated, found } => format!("svaret sier at det har {stated} oppføringer, men har {found}"),
        AmbiguousSequence(value) => format!("«{value}» kan være én veglenkesekvens eller to; ta bort kommaet, eller sett mellomrom etter det"),
        WebPage => "dette er en nettside, kanskje for innlogging, og ikke NVDB-data".into(),
        Unrecognised => "dette er ikke et endringssett, en lås, en låsliste, et oppslag eller en datakatalog i XML eller JSON".into(),
        WrongKind { found, wanted } => format!("dette er {}, men her trengs {}", kind(*found), kind(*wanted)),
        Version2 => "dette er et endringssett i versjon 2; NVDB tar bare versjon 3".into(),
        NoOperation => "endringssettet har ingen operasjon med et objekt i".into(),
        Repeated(member) => format!("{member} er oppgitt to ganger"),
        Missing(member) => format!("{member} mangler"),
        Stray { found, item } => format!("«{found}» står i en liste av {item}"),
        Misplaced(member, parent) => format!("{member} hører ikke hjemme rett under {parent}"),
        Misspelt(found, meant) => format!("«{found}» ser ut som en feilstaving av {meant}"),
        NotAnElement(member) => format!("{member} må ha underelementer, ikke en enkeltverdi eller liste"),
        NotAValue(member) => format!("{member} må være én verdi"),
        NotAWholeNumber(member, value) => format!("{member} er «{value}», som ikke er et heltall"),
        NotAPosition(member, value) => format!("{member} er «{value}», som ikke er et tall"),
        PositionOutOfRange(member, value) => format!("{member} er «{value}», som er utenfor 0..1"),
        Backwards(from, to) => format!("strekningen går baklengs, fra {from} til {to}"),
        NotYesOrNo(member, value) => format!("{member} er «{value}», som verken er JA eller NEI"),
        NotADate(member, value) => format!("{member} er «{value}», som ikke er en dato som 2026-03-02"),
        NotATime(member, value) => format!("{member} er «{value}», som ikke er et tidspunkt som 2026-03-02T09:15:00"),
        UnknownAction(value) => format!("operasjon er «{value}», som verken er ny, oppdater eller slett"),
        UnknownMode(value) => format!("låstype er «{value}», som verken er NORMAL eller SEKUNDÆR"),
        NoStretch => "den foreslåtte låsen har ingen strekning".into(),
        NoTypes => "den foreslåtte låsen har ingen typer, og er ikke en vegnettlås".into(),
        NotAStretch(value) => format!("«{value}» er ikke en strekning som 0.1-0.4@4242"),
    }
}
