//! Tells Cargo what `include_dir!` embeds, marks a build for the browser, and gives the Windows programs their icon,
//! version and manifest.

#![allow(clippy::disallowed_methods, reason = "this never runs in a browser")]

use std::path::Path;
use std::{env, fs, io};

fn main() {
    for folder in ["assets", "beatmaps", "packaging/windows"] {
        println!("cargo:rerun-if-changed={folder}");
    }
    println!("cargo:rustc-check-cfg=cfg(web)");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo:rustc-cfg=web");
        let copy = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("beatmaps");
        let _ = fs::remove_dir_all(&copy);
        copy_without_media("beatmaps".as_ref(), &copy).expect("the bundled maps are copied");
    }
    #[cfg(feature = "client")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let number = |part| {
            format!("{part}={}", env::var(format!("CARGO_PKG_VERSION_{part}")).expect("Cargo sets it"))
        };
        let resources = embed_resource::ParamsMacrosAndIncludeDirs(
            ["MAJOR", "MINOR", "PATCH"].map(number),
            ["packaging/windows"],
        );
        embed_resource::compile("packaging/windows/beatlane.rc", resources)
            .manifest_optional()
            .expect("the resources compile");
    }
}

/// An empty file stands for each song and background, which the page downloads after its first menu.
fn copy_without_media(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy_without_media(&from.join(&name), &to.join(name))
        })
    } else if from.extension().is_some_and(|extension| extension == "ogg" || extension == "jpg") {
        fs::write(to, "")
    } else {
        fs::copy(from, to).map(drop)
    }
}
