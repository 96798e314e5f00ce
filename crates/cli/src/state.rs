//! The files in which the command remembers things between runs.

use std::{
    env,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::terminal;

pub fn folder() -> Result<PathBuf> {
    env::var_os("VEGLAS_CONFIG_DIR").map_or_else(
        || Ok(etcetera::choose_base_strategy()?.config_dir().join("veglas")),
        |folder| Ok(folder.into()),
    )
}

/// A file's name that is the same for the same parts, and gives none of them away.
pub fn key(parts: &[&str]) -> String {
    let hash =
        parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    format!("{:x}", hash.finalize())[..32].to_owned()
}

/// A file that isn't there gives the default. `remedy` says what to do with a damaged one.
pub fn read<T: DeserializeOwned + Default>(
    path: &Path,
    newest_format: u32,
    remedy: &str,
) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let read = || match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        bytes => {
            let (bytes, damaged) = (bytes?, || format!("it is damaged; {remedy}"));
            let Versioned { format } = serde_json::from_slice(&bytes).ok().with_context(damaged)?;
            ensure!(format <= newest_format, "it is from a newer Veglås");
            serde_json::from_slice(&bytes).ok().with_context(damaged)
        }
    };
    read().with_context(|| path.display().to_string())
}

/// A temporary file is its owner's alone, and takes the old one's place in one step.
pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let write = || {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(value)?)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        // The new name outlasts a power cut only once its folder is synced. Windows can't open one.
        if cfg!(unix) {
            File::open(folder)?.sync_all()?;
        }
        anyhow::Ok(())
    };
    write().with_context(|| path.display().to_string())
}

/// Waits until no other run has a turn by this name. The turn ends with the file, or with the process.
pub fn take_turn(name: &str) -> Result<File> {
    let folder = folder()?.join("turns");
    let take = || {
        fs::create_dir_all(&folder)?;
        let file = File::create(folder.join(name))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                terminal::progress("Waiting for another run of veglas");
                file.lock()?;
            }
            outcome => outcome?,
        }
        anyhow::Ok(file)
    };
    take().with_context(|| folder.display().to_string())
}
