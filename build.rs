//! Tells Cargo what `include_dir!` embeds, and gives the Windows programs their icon, version and manifest.

fn main() {
    for folder in ["assets", "beatmaps", "packaging/windows"] {
        println!("cargo:rerun-if-changed={folder}");
    }
    #[cfg(feature = "client")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let number = |part| {
            format!("{part}={}", std::env::var(format!("CARGO_PKG_VERSION_{part}")).expect("Cargo sets it"))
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
