//! Export templates for Windows and the web, built from Debian's source of Godot.
//!
//! They are debug builds with few modules, for where the official ones can't be had.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::apt::{self, Apt};
use super::cache;
use crate::library::toolchain;
use crate::platform::Platform;
use crate::{files, process, progress, workspace};

const OPTIONS: &str = "target=template_debug debug_symbols=no lto=none scu_build=yes scu_limit=32 \
    warnings=no vulkan=no d3d12=no sdl=no accesskit=no builtin_certs=no disable_xr=yes \
    builtin_pcre2_with_jit=no disable_path_overrides=no modules_enabled_by_default=no";
const MODULES: &str = "csg enet freetype gdscript godot_physics_2d godot_physics_3d gridmap \
    multiplayer navigation_2d navigation_3d noise ogg regex svg text_server_fb vorbis webp websocket";

/// What Debian takes out of Godot's `thirdparty`: the folder, the source package that has it, and
/// the package's folders whose contents go there.
const REMOVED: [(&str, &str, &[&str]); 13] = [
    ("brotli", "brotli", &["c"]),
    ("enet", "enet", &["", "include"]),
    ("freetype", "freetype", &[""]),
    ("libogg", "libogg", &["src", "include"]),
    ("libpng", "libpng1.6", &[""]),
    ("libvorbis", "libvorbis", &["lib", "include"]),
    ("libwebp", "libwebp", &[""]),
    ("mbedtls", "mbedtls", &[""]),
    ("pcre2", "pcre2", &[""]),
    ("recastnavigation", "recastnavigation", &[""]),
    ("wslay", "wslay", &["lib", "lib/includes"]),
    ("zlib", "zlib", &[""]),
    ("zstd", "libzstd", &["lib"]),
];
/// Files that the libraries' own configure steps would make, and what serves for each.
const CONFIGURED: [(&str, &str); 5] = [
    ("libpng/pnglibconf.h", "libpng/scripts/pnglibconf.h.prebuilt"),
    ("pcre2/src/config.h", "pcre2/src/config.h.generic"),
    ("pcre2/src/pcre2.h", "pcre2/src/pcre2.h.generic"),
    ("pcre2/src/pcre2_chartables.c", "pcre2/src/pcre2_chartables.c.dist"),
    ("wslay/wslay/wslayver.h", "wslay/wslay/wslayver.h.in"),
];
/// Godot's own fork of ENet is gone with the rest, so it gets the plain one. MinGW's archiver and
/// linker would take longer over these objects than the compiler does.
const EDITS: [(&str, &str, &str); 4] = [
    ("modules/enet/SCsub", r#""enet_godot.cpp","#, r#""unix.c", "win32.c","#),
    ("modules/enet/SCsub", "GODOT_ENET", "HAS_SOCKLEN_T"),
    (WINDOWS_TOOLS, r#"get_detected(env, "gcc-ar" if os.name != "nt" else "ar")"#, "'llvm-ar'"),
    (WINDOWS_TOOLS, r#"get_detected(env, "gcc-ranlib")"#, "'llvm-ranlib'"),
];
const WINDOWS_TOOLS: &str = "platform/windows/detect.py";

/// Returns the template's path. A build that was cut short goes on from where it was.
pub fn template(platform: Platform) -> Result<PathBuf> {
    let (options, built) = match platform {
        Platform::Windows => (
            "platform=windows use_mingw=yes optimize=none linkflags=-fuse-ld=lld",
            "godot.windows.template_debug.x86_64.exe",
        ),
        Platform::Web => (
            "platform=web dlink_enabled=yes threads=no optimize=custom ccflags=-O1 linkflags=-O1",
            "godot.web.template_debug.wasm32.nothreads.dlink.zip",
        ),
        _ => bail!("no template for {platform} is built from source"),
    };
    let (cache, name) = (cache::folder()?, format!("godot-source-{platform}"));
    let (source, template) = (cache.join(&name), cache.join(&name).join("bin").join(built));
    if template.is_file() {
        return Ok(template);
    }
    ensure!(apt::is_host(), "only Debian builds a template from source");
    apt::need("scons", "scons")?;
    if platform == Platform::Windows {
        apt::need("ld.lld", "lld")?;
        apt::need("llvm-ar", "llvm")?;
    }
    if let Some(linker) = toolchain::missing_linker(platform) {
        bail!("this machine lacks {linker}");
    }
    cache::install(&cache, &name, "SConstruct", |folder| {
        progress::step("Downloading", "Godot's source from Debian testing", || unpack(folder))
    })?;
    let _lock = files::lock(&source.join("building.lock"))?;
    progress::say("Building", format_args!("a template for {platform} (half an hour, once)"));
    let mut scons = Command::new("scons");
    scons.current_dir(&source).args([options, OPTIONS].iter().flat_map(|it| it.split(' ')));
    process::run(scons.args(MODULES.split(' ').map(|it| format!("module_{it}_enabled=yes"))))?;
    Ok(template)
}

fn unpack(folder: &Path) -> Result<()> {
    let (testing, stable) = (Apt::source(apt::TESTING)?, Apt::source(apt::STABLE)?);
    extract(&testing.tarball("godot")?, "", folder)?;
    let thirdparty = folder.join("thirdparty");
    for (name, package, parts) in REMOVED {
        // Testing's libpng has other files than Godot's build lists.
        let tarball = if name == "libpng" { &stable } else { &testing }.tarball(package)?;
        parts.iter().try_for_each(|part| extract(&tarball, part, &thirdparty.join(name)))?;
    }
    for (file, from) in CONFIGURED {
        files::copy(&thirdparty.join(from), &thirdparty.join(file))?;
    }
    files::overlay(&workspace::root().join("rust/xtask/engine_source"), folder)?;
    for (file, old, new) in EDITS {
        let text = files::read_text(&folder.join(file))?;
        ensure!(text.contains(old), "{file} no longer has `{old}`");
        files::write(&folder.join(file), text.replace(old, new))?;
    }
    Ok(())
}

/// Puts the contents of `part`, under the tarball's top folder, into `folder`.
fn extract(tarball: &Path, part: &str, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let part = Path::new("*").join(part);
    let mut tar = Command::new("tar");
    tar.arg("-xf").arg(tarball).arg("-C").arg(folder);
    tar.arg(format!("--strip-components={}", part.iter().count()));
    process::read(tar.args(["--wildcards", "--no-wildcards-match-slash"]).arg(part)).map(drop)
}
