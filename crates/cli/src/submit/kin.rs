//! Which earlier files had some of the same objects. A server lists only the latest sets at a fair cost.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use veglas_app::sending::Submission;

use crate::{named::read_journal, state};

const FORMAT: u32 = 1;
const EXTENSION: &str = "marks";

/// It lies beside its file's journal.
#[derive(Default, Serialize, Deserialize)]
struct Marks {
    format: u32,
    marks: BTreeSet<String>,
}

/// Gives the sets of those files, and notes this one's objects for the files that follow.
pub fn find_and_note(journal: &Path, server: &str, file: &Submission) -> Result<Vec<String>> {
    let marks = file.marks().map(|mark| state::key(&[server, &mark])[..16].to_owned()).collect();
    let (own, own_path) = (Marks { format: FORMAT, marks }, journal.with_extension(EXTENSION));
    state::write(&own_path, &own)?;
    let mut sets = Vec::new();
    for entry in fs::read_dir(journal.with_file_name(""))? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == EXTENSION) && path != own_path {
            let earlier: Marks = state::read(&path, FORMAT, "delete it")?;
            if !earlier.marks.is_disjoint(&own.marks) {
                sets.extend(read_journal(&path.with_extension("json"))?.ids());
            }
        }
    }
    Ok(sets)
}
