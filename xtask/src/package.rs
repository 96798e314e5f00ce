//! The npm package: the headless module, and the site's own elements.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

use crate::{
    Builder, leaflet,
    site::{copy_files, empty},
    tools::cargo,
    workspace,
};

/// `site` is the static site, already built.
pub fn build(builder: &Builder, site: &Path, out: &Path) -> Result<()> {
    ensure!(
        site.join(leaflet::LIBRARY).exists(),
        "a package must have the map, and this site has none"
    );
    empty(out)?;
    builder.build("veglas-module", out)?;
    copy_files(site, out)?;
    copy_files(&site.join("static"), &out.join("static"))?;
    for only_for_the_site in ["index.html", "static/page.js", "static/page.css", "static/icon.svg"]
    {
        fs::remove_file(out.join(only_for_the_site))?;
    }
    copy_files(&workspace().join("npm"), out)?;
    fs::copy(workspace().join("LICENSE"), out.join("LICENSE"))?;
    let manifest =
        fs::read_to_string(out.join("package.json"))?.replace("0.0.0", env!("CARGO_PKG_VERSION"));
    fs::write(out.join("package.json"), manifest)?;

    let types =
        cargo("run --locked --quiet --package veglas-module --features typescript --example types")
            .output()?;
    ensure!(
        types.status.success(),
        "could not generate the types: {}",
        String::from_utf8_lossy(&types.stderr)
    );
    Ok(fs::write(out.join("types.d.ts"), types.stdout)?)
}
