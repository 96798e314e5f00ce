//! The static site. Every address in it is relative, so it works under any path.

use std::{fs, path::Path};

use anyhow::Result;

use crate::{Builder, leaflet, workspace};

pub fn build(builder: &Builder, out: &Path) -> Result<()> {
    empty(out)?;
    builder.build("veglas-panel", out)?;
    builder.build("veglas-local", out)?;
    copy_files(&workspace().join("static"), &out.join("static"))?;
    leaflet::add_to(out, &builder.target_dir)?;
    let page = fs::read_to_string(workspace().join("index.html"))?;
    let page: String =
        page.split_inclusive('\n').filter(|line| !line.contains("data-trunk")).collect();
    Ok(fs::write(out.join("index.html"), page)?)
}

pub fn empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// Copies the files that lie directly in `from`.
pub fn copy_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
