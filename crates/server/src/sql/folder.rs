//! The folder that holds an SQLite database, and backups into one.

use std::{
    fs::{self, DirBuilder, File},
    io,
    path::{Path, PathBuf},
};

use veglas_engine::{StoreError, store::Result};

use super::{Database, failed};

pub const FILE: &str = "veglas.sqlite";
/// A backup has this name until all of it is on the disk.
const UNFINISHED: &str = "unfinished-backup";

pub fn has_store(folder: &Path) -> bool {
    fs::metadata(folder.join(FILE)).is_ok_and(|file| file.len() > 0)
}

/// Makes the folder if need be, and gives the database's path.
pub fn prepare(folder: &Path) -> Result<PathBuf> {
    if folder.join(UNFINISHED).exists() && !has_store(folder) {
        return Err(failed(format!("{} holds a backup that was not finished", folder.display())));
    }
    create_private(folder).map_err(at(folder))?;
    Ok(folder.join(FILE))
}

/// What the file system knows the database by. A copy has another.
pub fn file_identity(folder: &Path) -> Result<String> {
    let file = fs::metadata(folder.join(FILE)).map_err(at(folder))?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&file);
    #[cfg(not(unix))]
    let number = 0;
    let made = file.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    Ok(format!("{number} {}", made.unwrap_or_default().as_nanos()))
}

impl Database {
    /// Writes a consistent copy of an SQLite database, while it is in use. The folder must be new,
    /// empty or left by a backup that failed.
    pub fn back_up(&mut self, folder: &Path) -> Result<()> {
        let is_leftover =
            |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(UNFINISHED);
        let entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        if !entries.iter().all(is_leftover) {
            return Err(failed(format!("{}: the folder is not empty", folder.display())));
        }
        let unfinished = folder.join(UNFINISHED);
        // An empty file keeps the folder from passing for a new store, and takes no room.
        let mark = || File::create(&unfinished).map_err(at(folder));
        create_private(folder).map_err(at(folder))?;
        let file = mark()?;
        for leftover in entries.iter().map(fs::DirEntry::path).filter(|path| *path != unfinished) {
            fs::remove_file(leftover).map_err(at(folder))?;
        }
        if let Err(error) = self.run("VACUUM INTO $1", &[(&*unfinished.to_string_lossy()).into()]) {
            return mark().and(Err(error));
        }
        file.sync_all().map_err(at(folder))?;
        fs::rename(&unfinished, folder.join(FILE)).map_err(at(folder))?;
        #[cfg(unix)]
        File::open(folder).and_then(|folder| folder.sync_all()).map_err(at(folder))?;
        Ok(())
    }
}

/// It holds password hashes, and change sets that are not for everyone.
fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

fn at(folder: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| failed(format!("{}: {error}", folder.display()))
}
