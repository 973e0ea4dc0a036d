//! The build script of the crates that all others depend on.
//!
//! Cargo never looks at the files of a `cargo install --git`. With a target directory that another
//! checkout has built in, it would take that one's code for fresh, and install it.

fn main() {
    rebuild_in_another_checkout();
}

pub fn rebuild_in_another_checkout() {
    // `.cargo/config.toml` sets it to the checkout's path, and `cargo install` does not read that.
    println!("cargo::rerun-if-env-changed=LEALTAD_CHECKOUT");
    match std::env::var_os("LEALTAD_CHECKOUT") {
        Some(_) => println!("cargo::rerun-if-changed=../checkout.rs"),
        None => println!("cargo::rerun-if-changed=/a file that is never there"),
    }
}
