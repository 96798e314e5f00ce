use futures_util::{StreamExt, TryStreamExt, stream};
use veglas_api::{Client, Tally, User};
use veglas_core::Timestamp;
use veglas_nvdb::{
    ChangeSetSummary, Progress, WAITING_FOR_LOCK, WAITING_IN_QUEUE,
    client::{REQUESTS_AT_ONCE, Result},
    http::Query,
};

use super::{Page, text};
use crate::{
    csv::{Csv, joined},
    follow::Snapshot,
    overview,
};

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
    pub fn parameters(&self, source: &Snapshot, local: fn(&str) -> Option<Timestamp>) -> Query {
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
        if source.capabilities.exact_filters {
            query.with("eier", self.owner.trim()).with("klient", self.client.trim())
        } else {
            query.with(
                "brukernavnEllerKlient",
                source.user_called(&self.owner).unwrap_or(self.owner.trim()),
            )
        }
    }

    /// The sets that the choices of progress and reason are counted among.
    pub fn of_any_status(&self) -> Self {
        Self { progress: None, reason: None, ..self.clone() }
    }
}

/// How many sets there are of some kind, and how many of those are known to be dry runs.
pub fn count(tallies: &[Tally], is_counted: impl Fn(&Tally) -> bool) -> (usize, usize) {
    let counted = tallies.iter().filter(|tally| is_counted(tally));
    counted.fold((0, 0), |(all, dry), tally| (all + tally.count, dry + tally.dry_runs))
}

/// What a list shows of an id.
pub fn short_id(id: &str) -> &str {
    id.get(..8).unwrap_or(id)
}

/// The ids that begin like this. A whole id is taken as it is, and a short one is looked for among
/// the latest sets.
pub async fn find_ids(client: &Client, start: &str) -> Result<Vec<String>> {
    const WHOLE: usize = 36;
    const PAGE: usize = 1000;
    const MOST_PAGES: usize = 20;
    if start.len() >= WHOLE {
        return Ok(vec![start.into()]);
    }
    let start = start.to_ascii_lowercase();
    for page in 0..MOST_PAGES {
        let sets = client.nvdb.change_sets(&Query::default(), page * PAGE + 1, PAGE).await?.sets;
        let is_last = sets.len() < PAGE;
        let found: Vec<_> =
            sets.into_iter().map(|set| set.id).filter(|id| id.starts_with(&start)).collect();
        if is_last || !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

/// The user's sets, newest first: those of the overview, or `all`. Each has its own status where the
/// list leaves out what is wanted.
pub async fn own_sets(
    client: &Client,
    all: bool,
    with_results: bool,
) -> Result<Vec<ChangeSetSummary>> {
    let user = client.user().await?;
    let owner = user.as_ref().and_then(User::own_sets);
    let sets = if all {
        overview::since(client, owner, None).await?
    } else {
        overview::list(client, owner).await?
    };
    let complete = async |mut set: ChangeSetSummary| {
        if with_results || !client.capabilities().lists_dry_runs {
            set.status = client.nvdb.status(&set.id).await?;
        }
        Ok(set)
    };
    stream::iter(sets).map(complete).buffered(REQUESTS_AT_ONCE).try_collect().await
}

pub fn sets_csv(sets: &[ChangeSetSummary]) -> String {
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
        "dryrun",
    ];
    let mut csv = Csv::new(&headings);
    let time = |time: Option<Timestamp>| time.map(|time| time.to_string());
    for ChangeSetSummary { id, reference, status, .. } in sets {
        let cells = [
            Some(id.clone()),
            reference.clone(),
            status.owner.clone(),
            status.client.clone(),
            Some(status.progress.code().into()),
            status.reason.clone(),
            time(status.received),
            time(status.updated),
            Some(joined(&status.blocking_locks)),
            Some(status.dry_run.to_string()),
        ];
        csv.row(&cells.map(Option::unwrap_or_default));
    }
    csv.finish()
}
