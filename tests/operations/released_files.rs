//! The released migrations, and the record of what the release stored, never change.

use std::{fs, path::Path};

use sha2::{Digest, Sha256};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FROZEN: &str = include_str!("../fixtures/released/frozen.sha256");

#[test]
fn the_released_migrations_and_the_first_format_are_as_they_were() {
    for line in FROZEN.lines() {
        let (digest, path) = line.split_once("  ").unwrap();
        let bytes = fs::read(Path::new(REPOSITORY).join(path));
        let bytes = bytes.unwrap_or_else(|error| panic!("{path}: {error}"));
        assert_eq!(hex::encode(Sha256::digest(bytes)), digest, "{path} has changed");
    }
}
