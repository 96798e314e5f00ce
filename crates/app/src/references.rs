//! Road references as people type them.

use veglas_api::Client;
use veglas_core::{RoadQuery, Roads, Stretch};
use veglas_nvdb::client::{Error, Result};

pub enum Located {
    All(Vec<Stretch>),
    /// Nothing is given then, since a lock on the rest would pass for one on all.
    NoSuchRoad(String),
}

/// They are parted by semicolons or commas. A comma between digits is a decimal one. The source is
/// asked first, since files may have only a part of a road.
pub async fn locate(text: &str, source: Option<&Client>, from_files: &Roads) -> Result<Located> {
    let mut stretches = Vec::new();
    for reference in split(text) {
        // A place that is copied from the panel has its fractions in brackets.
        let road = reference.split('(').next().unwrap_or(reference);
        let found = match RoadQuery::parse(road) {
            Some(road) => locate_one(&road, source, from_files).await,
            None => Ok(Vec::new()),
        };
        match found {
            Ok(found) if found.is_empty() => return Ok(Located::NoSuchRoad(reference.into())),
            Ok(found) => stretches.extend(found),
            Err(Error::RoadNotCovered { shortfall, .. }) => {
                return Err(Error::RoadNotCovered { reference: reference.into(), shortfall });
            }
            Err(error) => return Err(error),
        }
    }
    Ok(Located::All(stretches))
}

async fn locate_one(
    road: &RoadQuery,
    source: Option<&Client>,
    from_files: &Roads,
) -> Result<Vec<Stretch>> {
    let found = match source {
        Some(client) => client.nvdb.locate(road).await?,
        None => Vec::new(),
    };
    if !found.is_empty() {
        return Ok(found);
    }
    from_files
        .locate(road)
        .map_err(|shortfall| Error::RoadNotCovered { reference: road.to_string(), shortfall })
}

fn split(text: &str) -> Vec<&str> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_decimal =
        |at: usize, mark| mark == "," && at > 0 && is_digit(at - 1) && is_digit(at + 1);
    let (mut references, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices([',', ';']).filter(|(at, mark)| !is_decimal(*at, *mark)) {
        references.push(text[start..at].trim());
        start = at + 1;
    }
    references.push(text[start..].trim());
    references.retain(|reference| !reference.is_empty());
    references
}
