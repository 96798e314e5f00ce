//! The folder that holds an SQLite database, and backups into one.

use std::{
    collections::BTreeMap,
    fs::{self, DirBuilder, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::{SystemTime, UNIX_EPOCH},
};

use veglas_engine::{StoreError, store::Result};

use super::{Database, Location, failed};

pub const FILE: &str = "veglas.sqlite";
/// A backup has this name until all of it is on the disk.
const UNFINISHED: &str = "unfinished-backup";
/// It is never written again, so it changes only when a copy is put over it.
const WITNESS: &str = "veglas.identity";

pub fn has_store(folder: &Path) -> bool {
    fs::metadata(folder.join(FILE)).is_ok_and(|file| file.len() > 0)
}

/// Makes the folder if need be, and gives the database's path.
pub fn prepare(folder: &Path) -> Result<PathBuf> {
    if folder.join(UNFINISHED).exists() && !has_store(folder) {
        return Err(failed(format!("{} holds a backup that was not finished", folder.display())));
    }
    if has_foreign_log(folder) {
        return Err(failed(format!(
            "{}: a backup has been put beside another database's log; serve it from a folder of its own",
            folder.display()
        )));
    }
    create_private(folder).map_err(at(folder))?;
    if !folder.join(WITNESS).exists() {
        File::options().append(true).create(true).open(folder.join(WITNESS)).map_err(at(folder))?;
    }
    Ok(folder.join(FILE))
}

/// SQLite would play the log into the backup, and ruin it. In the file's header, byte 18 is 1 for a
/// database that has no log.
fn has_foreign_log(folder: &Path) -> bool {
    // Closing a file drops every lock that the process has on it, SQLite's too. So it is read only
    // before the first connection, and the others wait for that.
    static SEEN: Mutex<BTreeMap<PathBuf, bool>> = Mutex::new(BTreeMap::new());
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut header = [0; 19];
    *seen.entry(folder.into()).or_insert_with(|| {
        fs::metadata(folder.join(format!("{FILE}-wal"))).is_ok_and(|log| log.len() > 0)
            && File::open(folder.join(FILE))
                .and_then(|mut file| file.read_exact(&mut header))
                .is_ok()
            && header[18] == 1
    })
}

/// What the file system knows the database by. A copy has another.
pub fn file_identity(folder: &Path) -> Result<String> {
    let [file, witness] =
        [FILE, WITNESS].map(|name| fs::metadata(folder.join(name)).map_err(at(folder)));
    let (file, witness) = (file?, witness?);
    #[cfg(unix)]
    let more = {
        use std::os::unix::fs::MetadataExt;
        (file.ino(), witness.ctime(), witness.ctime_nsec())
    };
    #[cfg(not(unix))]
    let more = (0, 0, 0);
    let nanoseconds =
        |time: io::Result<SystemTime>| Some(time.ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos());
    let [made, changed] =
        [file.created(), witness.modified()].map(|it| nanoseconds(it).unwrap_or(0));
    Ok(format!("{made} {changed} {} {} {}", more.0, more.1, more.2))
}

impl Database {
    /// Writes a consistent copy of an SQLite database, while it is in use. The folder must be new,
    /// empty or left by a backup that failed.
    pub fn back_up(source: &Location, folder: &Path) -> Result<()> {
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
        if let Err(error) =
            Self::open(source)?.run("VACUUM INTO $1", &[(&*unfinished.to_string_lossy()).into()])
        {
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
