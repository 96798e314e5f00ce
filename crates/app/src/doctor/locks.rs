//! What is assumed of the lock list.

use veglas_api::Client;
use veglas_core::{LockList, Unread};
use veglas_nvdb::{Input, client::Result};

use super::{Outcome, broken, holds, untried};

const DECIMALS: usize = 8;

pub(super) async fn page(client: &Client, query: &str) -> Result<String> {
    let request =
        client.nvdb.get(&format!("/rest/v1/l%C3%A5s?sorterP%C3%A5=TID&sorterStigende=JA&{query}"));
    client.nvdb.send(request.header("Accept", "application/xml")).await
}

fn read(text: &str) -> Result<LockList> {
    Ok(Input::from_text(text)?.locks()?)
}

pub(super) fn shape(text: &str) -> Result<Outcome> {
    let list = read(text)?;
    let (all, odd) = (
        list.locks().len(),
        list.locks()
            .iter()
            .filter(|it| !it.scope.is_understood() || it.unread != Unread::default())
            .count(),
    );
    match list.total() {
        None => broken("the list has no antallTotalt"),
        Some(_) if odd > 0 => {
            broken(format!("{odd} of {all} locks don't say all of what, how and where they lock"))
        }
        Some(_) if all == 0 => untried("there are no locks"),
        Some(_) => holds(format!("each lock is understood ({all} read)")),
    }
}

pub(super) async fn paging(client: &Client) -> Result<Outcome> {
    let ids = async |query| {
        Result::Ok(
            read(&page(client, query).await?)?.locks().iter().map(|it| it.id).collect::<Vec<_>>(),
        )
    };
    let (unnumbered, first, second) =
        (ids("antall=3").await?, ids("antall=3&start=1").await?, ids("antall=2&start=2").await?);
    let oldest = read(&page(client, "antall=1000").await?)?;
    match oldest.locks().len() {
        ..3 => untried("there are fewer than three locks"),
        _ if first.len() != 3 => broken("antall is not the size of a page"),
        _ if unnumbered != first || first[1..] != second => {
            broken("start doesn't count from 1, or the order is not stable")
        }
        _ if !oldest.locks().iter().filter_map(|it| it.created).is_sorted() => {
            broken("sorterPå=TID doesn't give the oldest first")
        }
        _ => match client.nvdb.locks().await? {
            all if all.is_whole() => {
                holds(format!("the pages add up to {} locks", all.locks().len()))
            }
            _ => broken("the pages don't add up to antallTotalt"),
        },
    }
}

/// Reading rounds them, so this looks at the text.
pub(super) fn positions(text: &str) -> Result<Outcome> {
    let values = [" fra=\"", " til=\""].into_iter().flat_map(|name| text.split(name).skip(1));
    let decimals = values.map(|rest| {
        let number = rest.split('"').next().unwrap_or_default();
        number.split_once('.').map_or(0, |(_, decimals)| {
            decimals.split(['e', 'E']).next().unwrap_or_default().trim_end_matches('0').len()
        })
    });
    match decimals.max() {
        None => untried("no lock has a position"),
        Some(most) if most > DECIMALS => broken(format!("a position has {most} decimals")),
        Some(_) => holds("none has more than eight decimals"),
    }
}
