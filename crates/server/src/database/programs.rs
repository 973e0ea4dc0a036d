//! Finds PostgreSQL's programs, which most systems keep off the `PATH`, one folder per version.

use std::{env, ops::RangeInclusive, path::PathBuf};

use anyhow::Context;

const MAJOR_VERSIONS: RangeInclusive<u32> = 15..=30;
pub const FOLDER_VARIABLE: &str = "LEALTAD_POSTGRES_BIN";

/// The program of that major version, or else the newest.
pub fn find(program: &str, major: Option<u32>) -> anyhow::Result<PathBuf> {
    let found = match env::var_os(FOLDER_VARIABLE) {
        Some(folder) => Some(PathBuf::from(folder).join(program)).filter(|path| path.is_file()),
        None => (major.map_or(MAJOR_VERSIONS, |major| major..=major).rev())
            .flat_map(usual_folders)
            .map(|folder| PathBuf::from(folder).join(program))
            .find(|path| path.is_file())
            .or_else(|| which::which(program).ok()),
    };
    let version = major.map_or("15 or later".to_owned(), |major| major.to_string());
    found.with_context(|| {
        format!(
            "`{program}` was not found; install PostgreSQL {version} (on Debian: apt install postgresql), \
             or set {FOLDER_VARIABLE} to the folder of its programs"
        )
    })
}

fn usual_folders(major: u32) -> [String; 4] {
    [
        format!("/usr/lib/postgresql/{major}/bin"),
        format!("/usr/pgsql-{major}/bin"),
        format!("/opt/homebrew/opt/postgresql@{major}/bin"),
        format!("/usr/local/opt/postgresql@{major}/bin"),
    ]
}
