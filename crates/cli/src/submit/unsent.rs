//! The file with what was not sent.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use veglas_app::{
    sending::Submission,
    submitting::{Unsent, Why},
};

use crate::{files, state};

/// What other sets have is left out, and an earlier run's file goes once nothing is left.
pub fn save(
    folder: &Path,
    name: &str,
    journal: &Path,
    file: &Submission,
    unsent: &[Unsent],
) -> Result<Option<PathBuf>> {
    let [stem, key] =
        [Path::new(name), journal].map(|it| it.file_stem().unwrap_or_default().to_string_lossy());
    let path = folder.join(format!(
        "{}-{}.{}",
        if stem == "-" { "input" } else { &stem },
        &key[..8],
        file.extension()
    ));
    let own = unsent.iter().filter(|it| !matches!(it.why, Why::Elsewhere { .. }));
    let mut objects: Vec<_> = own.flat_map(|it| &it.objects).copied().collect();
    objects.sort_unstable();
    let text = if objects.len() == file.size() { file.text() } else { file.part(&objects).text() };
    // The user may be mending the last run's file, so that goes only if it is as it was written.
    let mark = journal.with_extension("unsent");
    let is_untouched = fs::read_to_string(&path)
        .ok()
        .is_none_or(|old| fs::read_to_string(&mark).is_ok_and(|it| it == state::key(&[&old])));
    match (objects.is_empty(), is_untouched) {
        (true, true) => drop(fs::remove_file(&path)),
        (false, true) => {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            fs::create_dir_all(mark.with_file_name(""))?;
            files::write(&mark, &state::key(&[&text]))?;
            files::write(&path, &text)?;
        }
        (_, false) => {}
    }
    Ok((!objects.is_empty()).then_some(path))
}
