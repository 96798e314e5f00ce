//! Serves a folder on loopback.

use std::{fs::File, path::Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("could not listen on port {port}: {error}; choose another with --port")
    })?;
    println!("Veglås is at http://{}/ (Ctrl-C stops it)", server.server_addr());
    for request in server.incoming_requests() {
        let response = match open(folder, request.url()) {
            Some((file, content_type)) => {
                Response::from_file(file).with_header(content_type).boxed()
            }
            None => Response::from_string("Not found").with_status_code(404).boxed(),
        };
        // A browser that has left is no reason to stop.
        let _ = request.respond(response);
    }
    Ok(())
}

fn open(folder: &Path, url: &str) -> Option<(File, Header)> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let path = if path.is_empty() { "index.html" } else { path };
    let is_plain_name =
        |name: &str| !name.is_empty() && !name.starts_with('.') && !name.contains(['\\', ':']);
    let file = Some(folder.join(path))
        .filter(|file| path.split('/').all(is_plain_name) && file.is_file())?;
    let content_type = mime_guess::from_path(path).first_or_octet_stream();
    Some((File::open(file).ok()?, Header::from_bytes("Content-Type", content_type.as_ref()).ok()?))
}
