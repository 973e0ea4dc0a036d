//! Backups are `pg_dump` archives of Lealtad's own objects, taken from one snapshot while it runs.

mod archive;
mod clients;
mod restore;

use std::{fs, path::Path, process::Stdio};

use anyhow::Context;
use archive::Archive;
use clients::{Clients, finish};
use indicatif::ProgressBar;
use lealtad_service::{installation, schema};
pub use restore::restore;
use tokio::io;

use super::{Database, require_data};

/// Fails as a backup would for lack of the right programs.
pub async fn check(database: &Database) -> anyhow::Result<()> {
    Clients::matching(&mut database.connect().await?).await.map(drop)
}

/// The file is 0600, and takes its name only once it is whole and on disk.
pub async fn save(database: &Database, path: &Path, progress: &ProgressBar) -> anyhow::Result<()> {
    let (began_at, mut connection) = (chrono::Utc::now(), database.connect().await?);
    require_data(&mut connection).await?;
    let clients = Clients::matching(&mut connection).await?;
    let selection = sqlx::query_scalar!(
        r#"select format('--schema=%I', current_schema()) as "flag!"
         union all
         select format('--exclude-table=%I.%I', nspname, relname)
         from pg_class c join pg_namespace n on n.oid = relnamespace
         where nspname = current_schema() and relkind in ('r', 'p', 'v', 'm', 'f', 'S') and relname::text <> all($1)"#,
        &schema::own_names(),
    )
    .fetch_all(&mut connection)
    .await?;

    let unwritable = || format!("{} cannot be written", path.display());
    let path = std::path::absolute(path)?;
    let folder = path.parent().with_context(unwritable)?;
    let draft = tempfile::NamedTempFile::new_in(folder).with_context(unwritable)?;
    let mut pg_dump = clients.connected("pg_dump", &database.address)?;
    pg_dump.args(["--format=custom", "--no-privileges"]).args(selection);
    let mut dump = pg_dump.stdout(Stdio::piped()).spawn()?;
    let mut archive =
        progress.wrap_async_read(dump.stdout.take().context("pg_dump has no output")?);
    let mut file = tokio::fs::File::from_std(draft.reopen()?);
    io::copy(&mut archive, &mut file).await.with_context(unwritable)?;
    finish(dump).await.context("no backup was made")?;

    file.sync_all().await?;
    Archive::open(&clients, draft.path())
        .await
        .context("no backup was made, since it could not be read back")?;
    draft.persist(&path).map_err(|failure| failure.error).with_context(unwritable)?;
    fs::File::open(folder)?.sync_all()?;
    // A standby, or a role that may only read, can still be backed up.
    if let Err(error) = installation::note_backup(&mut connection, began_at).await {
        tracing::warn!(%error, "the backup is whole, but the admin's dashboard will not know of it");
    }
    Ok(())
}
