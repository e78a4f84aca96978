//! `include_dir!` cannot tell Cargo what it embeds, so this does.

fn main() {
    println!("cargo:rerun-if-changed=assets");
    println!("cargo:rerun-if-changed=beatmaps");
}
