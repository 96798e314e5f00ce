//! Tries the assumptions in `docs/nvdb.md` that reading can settle.
//!
//! It sends only GETs. A finding has counts and codes, and nothing of a server's own words, so that
//! a report can be passed on.

mod locks;
mod read_api;
mod sets;

use serde::Serialize;
use veglas_api::Client;
use veglas_nvdb::client::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Assumption {
    SignIn,
    LockShape,
    LockPages,
    Positions,
    SetList,
    SetShape,
    Progress,
    DryRuns,
    Times,
    Blockers,
    Conflicts,
    Codes,
    OpenReadApi,
    Catalogue,
    Lookups,
    Parents,
    Roads,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "result", content = "detail", rename_all = "kebab-case")]
pub enum Outcome {
    Holds(String),
    Broken(String),
    /// The source has nothing to try it on.
    Untried(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub assumption: Assumption,
    #[serde(flatten)]
    pub outcome: Outcome,
}

fn holds(detail: impl Into<String>) -> Result<Outcome> {
    Ok(Outcome::Holds(detail.into()))
}

fn broken(detail: impl Into<String>) -> Result<Outcome> {
    Ok(Outcome::Broken(detail.into()))
}

fn untried(detail: impl Into<String>) -> Result<Outcome> {
    Ok(Outcome::Untried(detail.into()))
}

/// `tell` is given each finding as it is made.
pub async fn examine(client: &Client, tell: &dyn Fn(&Finding)) -> Vec<Finding> {
    use Assumption::*;
    let mut findings = Vec::new();
    let mut note = |assumption, outcome: Result<Outcome>| {
        let finding =
            Finding { assumption, outcome: outcome.unwrap_or_else(|error| outcome_of(&error)) };
        tell(&finding);
        findings.push(finding);
    };
    let first_page = locks::page(client, "antall=1000").await;
    if first_page == Err(Error::SignedOut) {
        note(SignIn, broken("the token is refused as a Bearer, or has expired"));
        return findings;
    }
    note(SignIn, first_page.clone().and(holds("the token is taken as a Bearer")));
    note(LockShape, first_page.clone().and_then(|text| locks::shape(&text)));
    note(LockPages, locks::paging(client).await);
    note(
        Positions,
        first_page.as_deref().map_or(untried("there are no locks to read"), locks::positions),
    );

    let sample = sets::Sample::read(client).await;
    note(SetList, sets::listing(client).await);
    note(SetShape, sample.shapes());
    note(Progress, sample.progress(client).await);
    note(DryRuns, sample.dry_runs(client).await);
    note(Times, sample.times(client).await);
    note(Blockers, sample.blockers(client).await);
    let gathered = sample.gather(client).await;
    note(Conflicts, gathered.as_ref().map_err(Error::clone).and_then(|it| sample.conflicts(it)));
    let evidence = gathered.unwrap_or_default();
    note(Codes, sample.codes(&evidence));

    note(OpenReadApi, read_api::is_open(client).await);
    note(Catalogue, read_api::catalogue(client).await);
    note(Lookups, read_api::lookups(client, &sample.stored_ids()).await);
    note(Parents, read_api::parents(client, &evidence, &sample.stored_ids()).await);
    note(Roads, read_api::roads(client, &sample.sequences(&evidence)).await);
    findings
}

/// An error's own text can quote a server's words, and with them a name.
fn outcome_of(error: &Error) -> Outcome {
    match error {
        Error::Unreachable(_) | Error::TimedOut(_) | Error::Overdue => {
            Outcome::Untried("no answer came".into())
        }
        Error::SignedOut | Error::SignInRenewed => Outcome::Broken("it asks for a sign-in".into()),
        Error::Refused(fault) => Outcome::Broken(format!("it answers {}", fault.status)),
        Error::Unreadable(error) => {
            Outcome::Broken(format!("the answer can't be read ({})", error.problem().code()))
        }
        _ => Outcome::Broken("the answer is not what was asked for".into()),
    }
}
