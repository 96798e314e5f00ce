//! Connects to PostgreSQL with the TLS settings of libpq, which the driver mostly doesn't know.

mod settings;
mod verifier;

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use postgres::config::{Host, SslMode};
use rustls::{
    ClientConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres_rustls::MakeRustlsConnect;

use self::{settings::Settings, verifier::Verifier};
use super::PATIENCE;
use crate::outbound::cryptography;

pub fn connect(address: &str) -> Result<postgres::Client> {
    let (rest, settings) = Settings::take_from(address);
    let mut config: postgres::Config = rest.parse()?;
    let connect_timeout = config.get_connect_timeout().copied().unwrap_or(Duration::from_secs(5));
    config.connect_timeout(connect_timeout).keepalives_idle(PATIENCE).tcp_user_timeout(PATIENCE);

    let trusts_system = settings.get("sslrootcert").as_deref() == Some("system");
    let default = if trusts_system { "verify-full" } else { "prefer" };
    let mode = settings.get("sslmode").unwrap_or(default.into());
    ensure!(
        !trusts_system || mode == "verify-full",
        "sslrootcert=system needs sslmode=verify-full"
    );
    let is_local = config.get_hostaddrs().is_empty()
        && !config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_)));
    let (first, second) = match mode.as_str() {
        "disable" => (SslMode::Disable, None),
        "allow" => (SslMode::Disable, Some(SslMode::Require)),
        "prefer" => (SslMode::Prefer, Some(SslMode::Disable)),
        "require" | "verify-ca" | "verify-full" if is_local => (SslMode::Disable, None),
        "require" | "verify-ca" | "verify-full" => (SslMode::Require, None),
        _ => bail!("sslmode must be disable, allow, prefer, require, verify-ca or verify-full"),
    };

    let builder = ClientConfig::builder_with_provider(cryptography().into())
        .with_safe_default_protocol_versions()?;
    let builder = if trusts_system {
        builder.with_platform_verifier()?
    } else {
        // Even `require` and `prefer` verify the certificate if there are roots to do it with.
        let file = settings.file("sslrootcert", "root.crt").filter(|file| file.exists());
        ensure!(
            file.is_some() || !mode.starts_with("verify") || is_local,
            "sslmode={mode} needs sslrootcert to name a file that exists, or to be `system`"
        );
        let roots = file.as_deref().map(certificates).transpose()?;
        builder
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier::new(roots, mode == "verify-full")))
    };
    let own =
        settings.file("sslcert", "postgresql.crt").zip(settings.file("sslkey", "postgresql.key"));
    let mut tls = match own.filter(|(certificate, _)| certificate.exists()) {
        Some((certificate, key)) => builder.with_client_auth_cert(
            certificates(&certificate)?,
            PrivateKeyDer::from_pem_file(&key).with_context(|| key.display().to_string())?,
        )?,
        None => builder.with_no_client_auth(),
    };
    tls.alpn_protocols = vec![b"postgresql".to_vec()];

    let mut attempt = |mode| config.ssl_mode(mode).connect(MakeRustlsConnect::new(tls.clone()));
    Ok(attempt(first).or_else(|error| second.and_then(|mode| attempt(mode).ok()).ok_or(error))?)
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let all = CertificateDer::pem_file_iter(path).and_then(Iterator::collect);
    all.with_context(|| path.display().to_string())
}
