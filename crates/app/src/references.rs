//! Road references as people type them.

use veglas_api::Client;
use veglas_core::Stretch;
use veglas_nvdb::client::Result;

pub enum Located {
    All(Vec<Stretch>),
    /// Nothing is given then, since a lock on the rest would pass for one on all.
    NoSuchRoad(String),
}

/// They are parted by semicolons or commas. A comma between digits is a decimal one.
pub async fn locate(client: &Client, text: &str) -> Result<Located> {
    let mut stretches = Vec::new();
    for reference in split(text) {
        match client.nvdb.locate(reference).await? {
            found if found.is_empty() => return Ok(Located::NoSuchRoad(reference.into())),
            found => stretches.extend(found),
        }
    }
    Ok(Located::All(stretches))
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
