//! A static server for a web export, on loopback only.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow, ensure};
use tiny_http::{Header, Request, Response, Server};

use crate::files;

const INDEX: &str = "index.html";
/// Browsers compile WebAssembly as it arrives, and run worklets, only when told their types.
const TYPES: [(&str, &str); 5] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("png", "image/png"),
    ("txt", "text/plain; charset=utf-8"),
    ("wasm", "application/wasm"),
];

/// It sends none of the headers that threads need, as a plain host doesn't. Dropping this stops it.
pub struct Site {
    server: Arc<Server>,
}

impl Site {
    /// Port 0 is any free one.
    pub fn open(folder: &Path, port: u16) -> Result<Self> {
        let advice = "Run `cargo xtask export --web` first";
        ensure!(folder.join(INDEX).is_file(), "{} has no {INDEX}. {advice}", folder.display());
        let server = Server::http((Ipv4Addr::LOCALHOST, port))
            .map_err(|why| anyhow!("cannot listen on port {port}: {why}"))?;
        let (server, folder) = (Arc::new(server), folder.to_owned());
        let listener = Arc::clone(&server);
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                let folder = folder.clone();
                // It fails only when the browser has gone.
                thread::spawn(move || answer(request, &folder).ok());
            }
        });
        Ok(Self { server })
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.server.server_addr())
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn answer(request: Request, folder: &Path) -> Result<()> {
    let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let name = PathBuf::from(if name.is_empty() { INDEX } else { name });
    if !files::list(folder)?.contains(&name) {
        return Ok(request.respond(Response::empty(404))?);
    }
    let known = TYPES.iter().find(|(extension, _)| files::has_extension(&name, extension));
    let kind =
        Header::from_bytes("Content-Type", known.map_or("application/octet-stream", |it| it.1));
    let file = Response::from_file(File::open(folder.join(name))?);
    Ok(request.respond(file.with_header(kind.map_err(|()| anyhow!("a bad header"))?))?)
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn serves_the_folders_files_with_their_types_and_nothing_else() -> Result<()> {
        let scratch = tempfile::tempdir()?;
        for (name, text) in [("site/index.html", "page"), ("site/a.wasm", "code"), ("mine", "no")] {
            files::write(&scratch.path().join(name), text)?;
        }
        let site = Site::open(&scratch.path().join("site"), 0)?;
        assert!(site.address().starts_with("http://127.0.0.1:"));
        let get = |path: &str| -> Result<String> {
            let mut stream = TcpStream::connect(site.server.server_addr().to_string())?;
            write!(stream, "GET {path} HTTP/1.0\r\n\r\n")?;
            let mut answer = String::new();
            stream.read_to_string(&mut answer)?;
            Ok(answer)
        };
        assert!(get("/?join")?.ends_with("page"));
        assert!(get("/a.wasm")?.contains("application/wasm"));
        assert!(get("/../mine")?.contains(" 404 ") && get("/b.wasm")?.contains(" 404 "));
        assert!(Site::open(scratch.path(), 0).is_err());
        Ok(())
    }
}
