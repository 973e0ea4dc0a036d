//! Makes sure that there is a web app to embed, so that `cargo install` alone gives a whole program.

use std::{env, path::Path, process::Command};

#[path = "../checkout.rs"]
#[expect(dead_code, reason = "its `main` is for the crates that need nothing more")]
mod checkout;

fn main() {
    checkout::rebuild_in_another_checkout();
    // Cargo runs this in the crate's folder. A path fixed at compile time would be another
    // checkout's whenever two share a target directory.
    let root = Path::new("../..");
    if !root.join("web/dist/index.html").exists() {
        if !root.join("node_modules").exists() {
            npm(root, &["ci"]);
        }
        npm(root, &["run", "build"]);
    }
    // A debug build reads the web app from disk, so only a release build depends on it.
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let watched = if is_release { "../../web/dist" } else { "build.rs" };
    println!("cargo::rerun-if-changed={watched}");
}

fn npm(root: &Path, arguments: &[&str]) {
    let status = Command::new("npm").args(arguments).current_dir(root).status();
    let status = status.expect("building the web app needs Node 20.19 or later, with npm");
    assert!(status.success(), "`npm {}` failed", arguments.join(" "));
}
