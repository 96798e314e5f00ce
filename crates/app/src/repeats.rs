//! Finding a set's objects in the user's other sets: before they are written twice, and after the
//! set has been given up.

use std::{collections::BTreeSet, rc::Rc};

use futures_util::future::try_join_all;
use veglas_api::Client;
use veglas_nvdb::{Status, client::Result};

use crate::{digest::Digest, overview, parts::Wholes, sending::Submission, set_cache::SetCache};

/// What is about to be written.
#[derive(Clone, PartialEq)]
pub enum Outgoing {
    File(Submission),
    /// Sets that the source holds, by their ids.
    Registered(Vec<String>),
}

/// Another set with some of the same objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub set: String,
    pub objects: usize,
    pub digest: Rc<Digest>,
    pub status: Status,
    /// Which part it is, or is a part of, where that is recorded.
    pub part: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repeats {
    pub found: Vec<Repeat>,
    /// The user may have older sets, which have not been compared.
    pub is_limited: bool,
}

/// The user's open and latest sets, and the parts that are recorded.
pub struct OwnSets<'a> {
    pub client: &'a Client,
    pub cache: &'a SetCache,
    pub wholes: Wholes,
    /// For a user who can see everyone's.
    pub owner: Option<&'a str>,
}

impl OwnSets<'_> {
    /// The sets that have some of its objects, and that are written or may yet be.
    pub async fn repeats(&self, outgoing: &Outgoing) -> Result<Repeats> {
        let listed = overview::list(self.client, self.owner).await?;
        let listed_ids = || {
            let counting = listed.iter().filter(|set| set.status.counts());
            counting.map(|set| set.id.as_str())
        };
        let mut found = Vec::new();
        match outgoing {
            Outgoing::File(file) => {
                let family =
                    file.original().into_iter().flat_map(|id| self.parts_of(id).chain([id]));
                found = self.among(listed_ids().chain(family), file).await?;
            }
            Outgoing::Registered(ids) => {
                for id in ids {
                    if self.cache.status(self.client, id).await?.dry_run {
                        continue;
                    }
                    let Some(set) = self.cache.content(self.client, id).await?.submission() else {
                        continue;
                    };
                    let others = listed_ids().chain(self.parts_of(id)).filter(|other| other != id);
                    found.extend(self.among(others, &set).await?);
                }
            }
        }
        found.retain(|repeat| repeat.status.counts());
        Ok(Repeats { found, is_limited: listed.len() >= overview::LATEST })
    }

    /// Where the objects of a cancelled or rejected set have gone: its recorded parts, and any other
    /// set that has them. They come in the order to add them to its [`Contents`](crate::contents::Contents).
    pub async fn successors(&self, id: &str) -> Result<Vec<Repeat>> {
        let mut found = self.repeats(&Outgoing::Registered(vec![id.into()])).await?.found;
        let Some(set) = self.cache.content(self.client, id).await?.submission() else {
            return Ok(found);
        };
        let parts = self.wholes.made_from(id).into_iter().flat_map(|whole| &whole.parts);
        for (number, part) in (1..).zip(parts) {
            for repeat in self.among(self.parts_of(&part.id).chain([&*part.id]), &set).await? {
                found.retain(|known| known.set != repeat.set);
                found.push(Repeat { part: Some(number), ..repeat });
            }
        }
        found.sort_by_key(|it| {
            (it.part.is_none(), it.status.is_written(), it.status.counts(), it.status.received)
        });
        Ok(found)
    }

    fn parts_of(&self, id: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.wholes
            .made_from(id)
            .into_iter()
            .flat_map(|whole| self.wholes.members(whole))
            .map(|it| it.id)
    }

    async fn among(
        &self,
        ids: impl Iterator<Item = &str>,
        submission: &Submission,
    ) -> Result<Vec<Repeat>> {
        let compare = async |id: &str| {
            let digest = match self.cache.digest(self.client, id).await {
                Err(error) if matches!(error.status(), Some(403 | 404)) => return Ok(None),
                digest => digest?,
            };
            let objects = submission.changes().filter(|change| digest.has(change)).count();
            if objects == 0 {
                return Ok(None);
            }
            let status = self.cache.status(self.client, id).await?;
            Result::Ok(Some(Repeat { set: id.into(), objects, digest, status, part: None }))
        };
        Ok(try_join_all(BTreeSet::from_iter(ids).into_iter().map(compare))
            .await?
            .into_iter()
            .flatten()
            .collect())
    }
}
