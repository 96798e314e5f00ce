//! The names that NVDB uses on the wire.

use veglas_core::{Mode, Operation};

macro_rules! keys {
    ($($key:ident $name:literal,)*) => {
        /// A member's name: an XML element or attribute, or a JSON key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key { $($key,)* Other }

        const KEYS: &[(Key, &str)] = &[$((Key::$key, $name),)*];

        impl Key {
            pub fn of(name: &str) -> Self {
                match name {
                    $($name => Self::$key,)*
                    _ => Self::of_any_case(name),
                }
            }
        }
    };
}

keys! {
    // Everywhere
    Id "id", TypeId "typeId", TempId "tempId", NvdbId "nvdbId", Versjon "versjon", Type "type",
    Navn "navn", Verdi "verdi", Operasjon "operasjon",
    // Locks
    Laasliste "låsliste", Laaser "låser", Laas "lås", AntallTotalt "antallTotalt",
    TotaltAntall "totaltAntall", OppdragId "oppdragId", Eier "eier", Brukernavn "brukernavn",
    FulltNavn "fulltNavn", Opprettet "opprettet", Opphav "opphav", Vegnettlaas "vegnettlås",
    Vegobjekttyper "vegobjekttyper", Vegobjekttype "vegobjekttype", Laastype "låstype",
    Lokasjonrelevans "lokasjonrelevans", Lokasjon "lokasjon", Veglenkesekvens "veglenkesekvens",
    Fra "fra", Til "til",
    // Change sets
    Endringssettliste "endringssettliste", Endringssett "endringssett",
    Datakatalogversjon "datakatalogversjon", Ansvarlig "ansvarlig", EksternRef "eksternRef",
    Kontekst "kontekst", Laasing "låsing", LaasId "låsId",
    SlettLaasAutomatiskNaar "slettLåsAutomatiskNår", Registrer "registrer", Oppdater "oppdater",
    DelvisOppdater "delvisOppdater", Korriger "korriger", DelvisKorriger "delvisKorriger",
    Lukk "lukk", Fjern "fjern", Gjenopprett "gjenopprett", Vegobjekter "vegobjekter",
    Vegobjekt "vegobjekt", Egenskaper "egenskaper", Overskriv "overskriv", Gyldighetsperiode "gyldighetsperiode",
    Startdato "startdato", Sluttdato "sluttdato", Lukkedato "lukkedato",
    Kaskadelukking "kaskadelukking", Kaskadefjerning "kaskadefjerning",
    Kaskadegjenoppretting "kaskadegjenoppretting", Validering "validering",
    LestFraNvdb "lestFraNvdb", Overlappsautomatikk "overlappsautomatikk",
    Assosiasjoner "assosiasjoner", Assosiasjon "assosiasjon", Stedfesting "stedfesting",
    Punkt "punkt", Linje "linje", Sving "sving", VeglenkesekvensNvdbId "veglenkesekvensNvdbId",
    Posisjon "posisjon",
    // Statuses
    Status "status", Mottatt "mottatt", Fremdrift "fremdrift",
    FremdriftOppdatert "fremdriftOppdatert", Venteaarsak "venteårsak", Avvistaarsak "avvistårsak",
    Klient "klient", KanselleringBestilt "kanselleringBestilt",
    Behandlingsparametere "behandlingsparametere", Dryrun "dryrun",
    BlokkerendeLaaser "blokkerendeLåser", Resultat "resultat", Feil "feil", Advarsler "advarsler",
    Advarsel "advarsel", Notabener "notabener", Notabene "notabene", Kode "kode", Melding "melding",
    // The read API
    Objekter "objekter", Metadata "metadata", SistEndret "sistEndret",
    SistModifisert "sist_modifisert", Barn "barn", Foreldre "foreldre", Relasjoner "relasjoner",
    Relasjonstyper "relasjonstyper", Innhold "innhold", Linjer "linjer", Punkter "punkter",
    Startpunkt "startpunkt", Sluttpunkt "sluttpunkt", Startposisjon "startposisjon",
    Sluttposisjon "sluttposisjon", Stedfestinger "stedfestinger",
    Veglenkesekvensid "veglenkesekvensid", RelativPosisjon "relativPosisjon", Searched "searched",
    Sequence "sequence", From "from", To "to",
    // Files that we refuse
    EffektDato "effektDato", Html "html", VegObjekterV2 "vegObjekter",
}

// The cursor keeps the keys that it has seen in one u128.
const _: () = assert!(KEYS.len() < 128);

impl Key {
    /// A name that differs only in letter case, or in how å is written, must not be skipped as
    /// unknown: that would lose a location without a word.
    fn of_any_case(name: &str) -> Self {
        let find = |name: &str| KEYS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        let found = if name.is_ascii() {
            let without_ring = |known: &str| {
                known.len().abs_diff(name.len()) <= 2
                    && known[..1].eq_ignore_ascii_case(name.get(..1).unwrap_or_default())
                    && ["a", "aa"].iter().any(|a| known.replace('å', a).eq_ignore_ascii_case(name))
            };
            find(name.trim()).or_else(|| {
                KEYS.iter()
                    .filter(|(_, known)| !known.is_ascii())
                    .find(|(_, known)| without_ring(known))
            })
        } else {
            find(upper_case(name.trim()).replace('Å', "å").as_str())
        };
        found.map_or(Self::Other, |(key, _)| *key)
    }

    pub fn name(self) -> &'static str {
        KEYS.get(self as usize).map_or("the entry", |(_, name)| name)
    }

    /// Whether it says what is claimed or where. Out of its place, it must not be passed over.
    pub fn bears_a_claim(self) -> bool {
        use Key::*;
        matches!(
            self,
            TypeId
                | NvdbId
                | TempId
                | Verdi
                | Vegobjekt
                | Vegobjekttype
                | Stedfesting
                | Lokasjon
                | Veglenkesekvens
                | VeglenkesekvensNvdbId
                | Punkt
                | Linje
                | Sving
        )
    }

    pub fn operation(self) -> Option<Operation> {
        OPERATIONS.iter().find(|(key, _)| *key == self).map(|(_, operation)| *operation)
    }
}

/// Upper case for NVDB's codes, without Unicode's tables, which weigh on a download.
pub fn upper_case(code: &str) -> String {
    let upper = |letter: char| match letter {
        'æ' => 'Æ',
        'ø' => 'Ø',
        'å' => 'Å',
        _ => letter.to_ascii_uppercase(),
    };
    code.chars().map(upper).collect::<String>().replace("A\u{30a}", "Å")
}

const OPERATIONS: [(Key, Operation); 8] = [
    (Key::Registrer, Operation::Register),
    (Key::Oppdater, Operation::Update),
    (Key::DelvisOppdater, Operation::PartialUpdate),
    (Key::Korriger, Operation::Correct),
    (Key::DelvisKorriger, Operation::PartialCorrect),
    (Key::Lukk, Operation::Close),
    (Key::Fjern, Operation::Remove),
    (Key::Gjenopprett, Operation::Restore),
];

pub fn operation_name(operation: Operation) -> &'static str {
    let entry = OPERATIONS.iter().find(|(_, known)| *known == operation);
    entry.map_or(Key::Other, |(key, _)| *key).name()
}

pub fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Normal => "NORMAL",
        Mode::Secondary => "SEKUNDÆR",
    }
}

pub(crate) fn mode_of(name: &str) -> Option<Mode> {
    let find =
        |name: &str| [Mode::Normal, Mode::Secondary].into_iter().find(|m| mode_name(*m) == name);
    find(name).or_else(|| find(&upper_case(name)))
}

/// JA or NEI, or true or false, in any letter case.
pub fn yes_or_no(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    (is_any(["JA", "true"]) || is_any(["NEI", "false"])).then(|| is_any(["JA", "true"]))
}

/// NVDB's read API that goes with one of its write APIs. Any other server has both itself.
pub fn read_api_beside(write_api: &str) -> String {
    match write_api.strip_prefix("https://nvdbapiskriv.") {
        Some(rest) if rest.ends_with(".vegvesen.no") => format!("https://nvdbapiles.{rest}"),
        _ => write_api.to_owned(),
    }
}
