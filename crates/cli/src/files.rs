//! Reads the files that the user names.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result};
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
