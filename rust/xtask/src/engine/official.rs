//! Godot's official releases, checked against their published checksums.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};
use zip::ZipArchive;

use super::{Version, cache};
use crate::platform::Platform;
use crate::{progress, workspace};

const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
const CHECKSUMS: &str = "SHA512-SUMS.txt";
const SILENCE_LIMIT: Duration = Duration::from_secs(60);

/// The release templates that the game is exported with.
pub const TEMPLATES: [(Platform, &str); 4] = [
    (Platform::Linux, "linux_release.x86_64"),
    (Platform::Windows, "windows_release_x86_64.exe"),
    (Platform::MacOs, "macos.zip"),
    (Platform::Web, "web_dlink_nothreads_release.zip"),
];

/// One stable version on a server laid out as the official one is.
pub struct Release {
    tag: String,
    server: String,
    agent: Agent,
}

impl Release {
    /// On the official server, or the one that `RIPOSTE_GODOT_MIRROR` names.
    pub fn published(version: Version) -> Self {
        let mirror = workspace::setting("RIPOSTE_GODOT_MIRROR");
        let server = mirror.as_deref().map_or(RELEASES.into(), |mirror| mirror.to_string_lossy());
        Self::on_server(version, &server, Proxy::try_from_env())
    }

    pub fn on_server(version: Version, server: &str, proxy: Option<Proxy>) -> Self {
        let config = Agent::config_builder()
            .proxy(proxy)
            .tls_config(tls())
            .timeout_connect(Some(SILENCE_LIMIT))
            .timeout_per_read(Some(SILENCE_LIMIT))
            .build();
        Self {
            tag: format!("{version}-stable"),
            server: server.trim_end_matches('/').to_owned(),
            agent: config.into(),
        }
    }

    /// Returns the editor's path.
    pub fn install_editor(&self, platform: Platform, cache: &Path) -> Result<PathBuf> {
        let stem = format!("Godot_v{}", self.tag);
        let (archive, program) = match platform {
            Platform::Linux | Platform::LinuxArm => {
                let program = format!("{stem}_linux.{}", platform.architecture());
                (format!("{program}.zip"), program)
            }
            Platform::Windows => {
                (format!("{stem}_win64.exe.zip"), format!("{stem}_win64_console.exe"))
            }
            Platform::Web => bail!("the web's editor loads no extensions"),
            Platform::MacOs => {
                (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".to_owned())
            }
        };
        cache::install(cache, &format!("godot-{}", self.tag), &program, |folder| {
            let mut archive = self.download(&archive, folder)?;
            Ok(progress::step("Unpacking", &folder.to_string_lossy(), || archive.extract(folder))?)
        })
    }

    /// Returns the path of one of [`TEMPLATES`]. They are in one archive, so all are kept.
    pub fn install_template(&self, template: &str, cache: &Path) -> Result<PathBuf> {
        cache::install(cache, &format!("godot-{}-templates", self.tag), template, |folder| {
            let mut archive =
                self.download(&format!("Godot_v{}_export_templates.tpz", self.tag), folder)?;
            for (_, name) in TEMPLATES {
                if let Some(index) = archive.index_for_name(&format!("templates/{name}")) {
                    io::copy(&mut archive.by_index(index)?, &mut File::create(folder.join(name))?)?;
                }
            }
            Ok(())
        })
    }

    /// Fetches an archive into a nameless file in `folder`, and opens it only if it is the published one.
    fn download(&self, name: &str, folder: &Path) -> Result<ZipArchive<BufReader<File>>> {
        let published = self.checksum(name)?;
        let address = self.address(name);
        progress::say("Downloading", &address);
        let mut file = tempfile::tempfile_in(folder)?;
        let body = self.get(&address)?;
        let length = body.content_length();
        let found = progress::transfer(body.into_reader(), length, |source| {
            copy_and_hash(source, &mut file)
        })
        .with_context(|| format!("the download of {address} was cut short"))?;
        ensure!(
            found.eq_ignore_ascii_case(&published),
            "{name} does not match its published checksum, and was thrown away\n  \
             published {published}\n  found     {found}"
        );
        file.rewind()?;
        ZipArchive::new(BufReader::new(file)).with_context(|| format!("cannot open {name}"))
    }

    fn checksum(&self, name: &str) -> Result<String> {
        let address = self.address(CHECKSUMS);
        let sums = self
            .get(&address)?
            .read_to_string()
            .with_context(|| format!("cannot download {address}"))?;
        sums.lines()
            .filter_map(|line| line.split_once(' '))
            .find(|(_, file)| file.trim().trim_start_matches('*') == name)
            .map(|(sum, _)| sum.to_owned())
            .with_context(|| format!("{address} has no checksum for {name}"))
    }

    fn get(&self, address: &str) -> Result<ureq::Body> {
        Ok(self
            .agent
            .get(address)
            .call()
            .with_context(|| format!("cannot download {address}"))?
            .into_body())
    }

    fn address(&self, name: &str) -> String {
        format!("{}/{}/{name}", self.server, self.tag)
    }
}

fn copy_and_hash(source: &mut dyn Read, file: &mut File) -> io::Result<String> {
    let mut hasher = Sha512::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        let count = source.read(&mut buffer)?;
        if count == 0 {
            return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
        }
        hasher.update(&buffer[..count]);
        file.write_all(&buffer[..count])?;
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn tls() -> TlsConfig {
    use ureq::tls::{RootCerts, TlsProvider};
    TlsConfig::builder()
        .provider(TlsProvider::NativeTls)
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}

#[cfg(not(any(windows, target_os = "macos")))]
#[expect(
    deprecated,
    reason = "ring lacks post-quantum secrecy, which a public download can do without"
)]
fn tls() -> TlsConfig {
    // It fails only when an earlier call has already installed it.
    let _ = rustls::crypto::ring::default_provider().install_default();
    TlsConfig::default()
}
