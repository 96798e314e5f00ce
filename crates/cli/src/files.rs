//! Reads the files that the user names.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use veglas_nvdb::{Input, ReadError, limits};

/// Reads a file, or standard input for `-`. An error names the file.
pub fn read<T>(path: &Path, read: impl FnOnce(Input) -> Result<T, ReadError>) -> Result<T> {
    let parse = || anyhow::Ok(read(Input::from_bytes(&bytes(path)?)?)?);
    parse().with_context(|| path.display().to_string())
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let (source, size): (Box<dyn Read>, _) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    Input::check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe doesn't tell its size. One byte past the limit is enough to refuse it.
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes sure that `folder` is there and has nothing in it, so that no older file is mistaken for
/// a new one.
pub fn empty_folder(folder: &Path) -> Result<()> {
    let is_empty = fs::create_dir_all(folder)
        .and_then(|()| fs::read_dir(folder))
        .map(|mut entries| entries.next().is_none());
    ensure!(
        is_empty.with_context(|| folder.display().to_string())?,
        "{}: the folder must be new or empty",
        folder.display()
    );
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| path.display().to_string())
}
