//! The names that NVDB uses on the wire.

use veglas_core::{Mode, Operation};

macro_rules! keys {
    ($($key:ident $name:literal,)*) => {
        /// A member's name: an XML element or attribute, or a JSON key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key,)* Other }

        const KEYS: &[(Key, &str)] = &[$((Key::$key, $name),)*];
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
    Posisjon "posisjon", VeglenkesekvensTempId "veglenkesekvensTempId", NodeNvdbId "nodeNvdbId",
    Retning "retning", Sideposisjon "sideposisjon", Kjoerefelt "kjørefelt",
    ReduserPunkttetthet "reduserPunkttetthet",
    // Statuses
    Status "status", Mottatt "mottatt", Fremdrift "fremdrift",
    FremdriftOppdatert "fremdriftOppdatert", Venteaarsak "venteårsak", Avvistaarsak "avvistårsak",
    Klient "klient", KanselleringBestilt "kanselleringBestilt",
    Behandlingsparametere "behandlingsparametere", Dryrun "dryrun",
    BlokkerendeLaaser "blokkerendeLåser", Resultat "resultat", Feil "feil", Advarsler "advarsler",
    Advarsel "advarsel", Notabener "notabener", Notabene "notabene", Kode "kode", Melding "melding",
    Apiversjon "apiversjon", Transaksjon "transaksjon", Ressurser "ressurser",
    Etterbehandling "etterbehandling",
    // The read API
    Objekter "objekter", Metadata "metadata", SistEndret "sistEndret",
    SistModifisert "sist_modifisert", Barn "barn", Foreldre "foreldre", Relasjoner "relasjoner",
    Relasjonstyper "relasjonstyper", Innhold "innhold", Linjer "linjer", Punkter "punkter",
    Startpunkt "startpunkt", Sluttpunkt "sluttpunkt", Startposisjon "startposisjon",
    Sluttposisjon "sluttposisjon", Stedfestinger "stedfestinger",
    Veglenkesekvensid "veglenkesekvensid", RelativPosisjon "relativPosisjon", Searched "searched",
    Sequence "sequence", From "from", To "to", Egenskapstype "egenskapstype",
    Relasjonstype "relasjonstype", MaaHaMor "må_ha_mor", Sensitiv "sensitiv",
    Returnert "returnert", Antall "antall", Neste "neste", Start "start",
    Veglenkesekvenser "veglenkesekvenser", Veglenker "veglenker", Porter "porter",
    SearchedSequences "searchedSequences", Superstedfesting "superstedfesting", Geometri "geometri",
    Sidestorrelse "sidestorrelse", Sidestoerrelse "sidestørrelse",
    // Files that we refuse
    EffektDato "effektDato", Html "html", VegObjekterV2 "vegObjekter",
}

/// A set of keys.
#[derive(Default)]
pub struct Keys([u32; Key::Other as usize / 32 + 1]);

impl Keys {
    /// Says whether it is new.
    pub fn insert(&mut self, key: Key) -> bool {
        let is_new = !self.contains(key);
        self.0[key as usize / 32] |= 1 << (key as u32 % 32);
        is_new
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0[key as usize / 32] & 1 << (key as u32 % 32) != 0
    }
}

/// Each key, at the first free place from where its name leads.
static KEYS_BY_NAME: [Key; 1024] = {
    let (mut table, mut nth) = ([Key::Other; 1024], 0);
    while nth < KEYS.len() {
        let mut place = first_place(KEYS[nth].1.as_bytes());
        while !matches!(table[place], Key::Other) {
            place += 1;
        }
        (table[place], nth) = (KEYS[nth].0, nth + 1);
    }
    table
};

/// The same in any letter case. It leaves room at the end of the table for names that collide.
const fn first_place(name: &[u8]) -> usize {
    let ([first, .., last] | [first @ last]) = name else { return 0 };
    ((*first as usize % 32) * 29 + (*last as usize % 32) * 131 + name.len() * 7) % 997
}

impl Key {
    /// A name that differs only in letter case, or in how å is written, must not be skipped as
    /// unknown: that would lose a location without a word.
    pub fn of(name: &str) -> Self {
        Self::find(name, 0).unwrap_or_else(|| Self::of_another_spelling(name))
    }

    /// Bytes may differ in the bits that are `ignored`.
    fn find(name: &str, ignored: u8) -> Option<Self> {
        let mut place = first_place(name.as_bytes());
        loop {
            let (key, known) = KEYS.get(KEYS_BY_NAME[place] as usize)?;
            let mut pairs = known.as_bytes().iter().zip(name.as_bytes());
            if known.len() == name.len() && pairs.all(|(a, b)| (a ^ b) & !ignored == 0) {
                return Some(*key);
            }
            place += 1;
        }
    }

    fn of_another_spelling(name: &str) -> Self {
        let name = name.trim();
        let mut ringed = KEYS.iter().filter(|(_, known)| !known.is_ascii());
        let found = ringed.find(|(_, known)| is_spelling_of(known, name)).map(|(key, _)| *key);
        found.or_else(|| Self::find(name, b'a' ^ b'A')).unwrap_or(Self::Other)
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

    /// Whether a change set's verdict can turn on it.
    fn steers_a_change(self) -> bool {
        use Key::*;
        let steers = matches!(
            self,
            Laasing
                | LaasId
                | Vegobjekter
                | Versjon
                | Overskriv
                | Operasjon
                | Gyldighetsperiode
                | Startdato
                | Sluttdato
                | Lukkedato
                | Kaskadelukking
                | Kaskadefjerning
                | Kaskadegjenoppretting
                | Validering
                | LestFraNvdb
                | Overlappsautomatikk
                | Assosiasjoner
                | Assosiasjon
        );
        steers || self.bears_a_claim() || self.operation().is_some()
    }

    pub fn operation(self) -> Option<Operation> {
        OPERATIONS.iter().find(|(key, _)| *key == self).map(|(_, operation)| *operation)
    }
}

/// Whether it is, or is a slip of the hand away from, a name that a change set's verdict turns on.
pub(crate) fn resembles_a_claim(name: &str) -> bool {
    let name = name.to_lowercase();
    KEYS.iter().filter(|(key, _)| key.steers_a_change()).any(|(_, known)| {
        let slips = if known.len() < 8 { 1 } else { 2 };
        known.len().abs_diff(name.len()) <= 2 * slips
            && strsim::osa_distance(&known.to_lowercase(), &name) <= slips
    })
}

/// Whether `name` is `known` in any letter case, with each å written in any of its ways.
fn is_spelling_of(known: &str, name: &str) -> bool {
    let after = |rest: &'_ str, start: &str| {
        rest.get(..start.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(start))
            .then_some(start.len())
    };
    let mut rest = name;
    for letter in known.chars() {
        let length = match letter {
            'å' => ["å", "Å", "a\u{30a}", "aa", "a"].iter().find_map(|way| after(rest, way)),
            _ => after(rest, letter.encode_utf8(&mut [0; 4])),
        };
        let Some(length) = length else { return false };
        rest = &rest[length..];
    }
    rest.is_empty()
}

/// For comparing codes and names. An `å` may come as an `a` and a ring, as macOS writes it.
pub fn upper_case(code: &str) -> String {
    code.to_uppercase().replace("A\u{30a}", "Å")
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

pub fn mode_of(name: &str) -> Option<Mode> {
    let find =
        |name: &str| [Mode::Normal, Mode::Secondary].into_iter().find(|m| mode_name(*m) == name);
    find(name).or_else(|| find(&upper_case(name)))
}

/// JA or NEI, or true or false, in any letter case.
pub fn yes_or_no(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    (is_any(["JA", "true"]) || is_any(["NEI", "false"])).then(|| is_any(["JA", "true"]))
}
