//! Leaflet, which draws the map. It comes from npm's registry, with no need for Node.

use std::{env, fs, io::Read, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

const ARCHIVE: &str = "leaflet-1.9.4.tgz";
const SHA256: &str = "84c65a256e50657896f54c33bd857b6849ebe94c817803be818bf32a3dde0b77";
const REGISTRY: &str = "https://registry.npmjs.org";
/// What the site and the package call the library.
pub const LIBRARY: &str = "static/leaflet.js";

/// Adds it to a site, and keeps the download in `cache`. A machine that can't reach the registry
/// gets a panel that says it has no map.
pub fn add_to(site: &Path, cache: &Path) -> Result<()> {
    let kept = cache.join(ARCHIVE);
    let archive = match fs::read(&kept).ok().filter(|it| is_genuine(it)).map_or_else(download, Ok) {
        Ok(archive) => archive,
        Err(error) => {
            // Cargo shows a build script's line only with this in front.
            let prefix =
                if env::var_os("OUT_DIR").is_some() { "cargo::warning=" } else { "warning: " };
            println!(
                "{prefix}the panel will have no map, since {ARCHIVE} could not be downloaded: {error}"
            );
            return Ok(());
        }
    };
    ensure!(is_genuine(&archive), "{ARCHIVE} does not have the checksum that is pinned");
    fs::create_dir_all(cache)?;
    fs::write(kept, &archive)?;

    let library = read(&archive, "dist/leaflet-src.esm.js")?;
    let (code, _source_map) = library.rsplit_once("//# sourceMappingURL").unwrap_or((&library, ""));
    fs::write(
        site.join(LIBRARY),
        format!("/*! @license\n{}*/\n{code}", read(&archive, "LICENSE")?),
    )?;
    // As a module, the styles get through bundlers and into a shadow root.
    let styles = serde_json::to_string(&read(&archive, "dist/leaflet.css")?)?;
    Ok(fs::write(site.join("static/leaflet-css.js"), format!("export default {styles};\n"))?)
}

fn is_genuine(archive: &[u8]) -> bool {
    format!("{:x}", Sha256::digest(archive)) == SHA256
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with just a C compiler"
)]
fn download() -> Result<Vec<u8>> {
    let mirror =
        ["npm_config_registry", "NPM_CONFIG_REGISTRY"].iter().find_map(|name| env::var(name).ok());
    let registry = mirror.as_deref().unwrap_or(REGISTRY).trim_end_matches('/');
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_global(Some(Duration::from_secs(60)));
    Ok(config
        .build()
        .new_agent()
        .get(format!("{registry}/leaflet/-/{ARCHIVE}"))
        .call()?
        .body_mut()
        .read_to_vec()?)
}

fn read(archive: &[u8], name: &str) -> Result<String> {
    let (mut archive, wanted) =
        (tar::Archive::new(GzDecoder::new(archive)), Path::new("package").join(name));
    let found =
        archive.entries()?.flatten().find(|entry| entry.path().is_ok_and(|path| path == wanted));
    let mut text = String::new();
    found.with_context(|| format!("{ARCHIVE} has no {name}"))?.read_to_string(&mut text)?;
    Ok(text)
}
