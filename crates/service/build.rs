fn main() {
    // `sqlx::migrate!` embeds the files that it finds, but cannot ask to be run again for a new one.
    println!("cargo::rerun-if-changed=../../migrations");
}
