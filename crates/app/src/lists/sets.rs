use veglas_api::{Capabilities, Tally};
use veglas_core::Timestamp;
use veglas_nvdb::{ChangeSetSummary, Progress, WAITING_FOR_LOCK, WAITING_IN_QUEUE, http::Query};

use super::{Page, text};
use crate::csv::Csv;

/// The reasons for waiting or rejection that can be filtered by.
pub const REASONS: [&str; 7] = [
    WAITING_FOR_LOCK,
    WAITING_IN_QUEUE,
    "VENTER_PÅ_DATAKATALOG",
    "SYSTEMFEIL",
    "SYSTEMFEIL_VED_OPPLÅSING",
    "VALIDERINGSFEIL",
    "IKKE_AUTORISERT",
];

/// As the user has typed it. It is kept in the address, and the source applies it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetFilter {
    pub owner: String,
    pub client: String,
    /// A day where the user is, such as `2027-01-02`.
    pub from: String,
    pub to: String,
    pub progress: Option<Progress>,
    pub reason: Option<String>,
    pub page: Page,
}

impl From<&Query> for SetFilter {
    fn from(query: &Query) -> Self {
        Self {
            owner: text(query, "owner"),
            client: text(query, "client"),
            from: text(query, "from"),
            to: text(query, "to"),
            progress: query.get("progress").map(|code| code.to_owned().into()),
            reason: query.get("reason").map(str::to_owned),
            page: Page::of(query),
        }
    }
}

impl SetFilter {
    pub fn to_query(&self) -> Query {
        let query = Query::default()
            .with("owner", &self.owner)
            .with("client", &self.client)
            .with("from", &self.from)
            .with("to", &self.to)
            .with("progress", self.progress.as_ref().map_or("", Progress::code))
            .with("reason", self.reason.as_deref().unwrap_or_default());
        self.page.add_to(query)
    }

    /// In the source's parameters. `local` reads a time such as `2027-01-02T00:00:00` where the user is.
    pub fn parameters(&self, source: &Capabilities, local: fn(&str) -> Option<Timestamp>) -> Query {
        let at = |day: &str, time| {
            let instant = Some(day.trim())
                .filter(|day| !day.is_empty())
                .and_then(|day| local(&format!("{day}T{time}")));
            instant.map(|it| it.millis().to_string()).unwrap_or_default()
        };
        let query = Query::default()
            .with("fraEpochMs", &at(&self.from, "00:00:00"))
            .with("tilEpochMs", &at(&self.to, "23:59:59.999"))
            .with("status", self.progress.as_ref().map_or("", Progress::code))
            .with("årsak", self.reason.as_deref().unwrap_or_default());
        if source.exact_filters {
            query.with("eier", self.owner.trim()).with("klient", self.client.trim())
        } else {
            query.with("brukernavnEllerKlient", self.owner.trim())
        }
    }

    /// The sets that the choices of progress and reason are counted among.
    pub fn of_any_status(&self) -> Self {
        Self { progress: None, reason: None, ..self.clone() }
    }
}

pub fn count(tallies: &[Tally], is_counted: impl Fn(&Tally) -> bool) -> usize {
    tallies.iter().filter(|tally| is_counted(tally)).map(|tally| tally.count).sum()
}

pub fn sets_csv(sets: &[ChangeSetSummary], separator: char) -> String {
    let headings = [
        "id",
        "eksternRef",
        "eier",
        "klient",
        "fremdrift",
        "årsak",
        "mottatt",
        "fremdriftOppdatert",
        "blokkerendeLåser",
    ];
    let mut csv = Csv::new(separator, &headings);
    let time = |time: Option<Timestamp>| time.map(|time| time.to_string());
    for ChangeSetSummary { id, reference, status, .. } in sets {
        let locks: Vec<_> = status.blocking_locks.iter().map(ToString::to_string).collect();
        let cells = [
            Some(id.clone()),
            reference.clone(),
            status.owner.clone(),
            status.client.clone(),
            Some(status.progress.code().into()),
            status.reason.clone(),
            time(status.received),
            time(status.updated),
            Some(locks.join(" ")),
        ];
        csv.row(&cells.map(Option::unwrap_or_default));
    }
    csv.finish()
}
