//! Backups are `pg_dump` archives, taken from one snapshot while the service runs.

use std::{fs, path::Path, process::Stdio};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use lealtad_service::installation;
use tokio::{
    io,
    process::{Child, Command},
};
use url::Url;

use super::{Database, programs, require_data};

const OWN_TABLE: &str = " TABLE public idempotency_keys ";

/// The file is 0600, and takes its name only once it is whole and on disk.
pub async fn save(database: &Database, path: &Path, progress: &ProgressBar) -> anyhow::Result<()> {
    require_data(&mut database.connect().await?).await?;
    let unwritable = || format!("{} cannot be written", path.display());
    let path = std::path::absolute(path)?;
    let folder = path.parent().with_context(unwritable)?;
    let draft = tempfile::NamedTempFile::new_in(folder).with_context(unwritable)?;

    let mut pg_dump = client(database, "pg_dump")?;
    let mut dump = pg_dump.arg("--format=custom").stdout(Stdio::piped()).spawn()?;
    let mut archive =
        progress.wrap_async_read(dump.stdout.take().context("pg_dump has no output")?);
    let mut file = tokio::fs::File::from_std(draft.reopen()?);
    io::copy(&mut archive, &mut file).await.with_context(unwritable)?;
    finish(dump).await.context("no backup was made")?;

    file.sync_all().await?;
    draft.persist(&path).map_err(|failure| failure.error).with_context(unwritable)?;
    Ok(fs::File::open(folder)?.sync_all()?)
}

/// One transaction, so a damaged archive leaves the database as empty as it was.
pub async fn restore(
    database: &Database,
    path: &Path,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let shown = path.display();
    let file =
        tokio::fs::File::open(path).await.with_context(|| format!("{shown} cannot be read"))?;
    progress.set_length(file.metadata().await?.len());
    let contents =
        client(database, "pg_restore")?.args(["--list", "--"]).arg(path).output().await?;
    ensure!(
        String::from_utf8_lossy(&contents.stdout).contains(OWN_TABLE),
        "{shown} is not a whole backup made by `lealtad backup`; nothing was restored. {}",
        String::from_utf8_lossy(&contents.stderr).trim()
    );
    let mut connection = database.connect().await?;
    ensure!(
        installation::is_empty(&mut connection).await?,
        "the database is not empty, so nothing was restored; pass a new --data-dir or an empty database"
    );

    let mut pg_restore = client(database, "pg_restore")?;
    pg_restore.args(["--single-transaction", "--no-owner", "--no-privileges"]);
    let mut restore = pg_restore.stdin(Stdio::piped()).spawn()?;
    let mut input = restore.stdin.take().context("pg_restore has no input")?;
    // When pg_restore stops reading, its own message says why better than a broken pipe does.
    io::copy(&mut progress.wrap_async_read(file), &mut input).await.ok();
    drop(input);
    finish(restore).await.with_context(|| format!("nothing was restored from {shown}"))?;
    sqlx::raw_sql("analyze").execute(&mut connection).await?;
    Ok(())
}

fn client(database: &Database, program: &str) -> anyhow::Result<Command> {
    let major = database.private.as_ref().and_then(|cluster| cluster.major_version());
    let mut command = Command::new(programs::find(program, major)?);
    // Arguments are visible to every user of the machine, and the environment is not.
    let mut url = Url::parse(&database.url)?;
    if let Some(password) = url.password() {
        command.env("PGPASSWORD", &*percent_encoding::percent_decode_str(password).decode_utf8()?);
        url.set_password(None).ok();
    }
    command.args(["--no-password", "--dbname", url.as_str()]);
    command.stderr(Stdio::piped()).kill_on_drop(true);
    Ok(command)
}

async fn finish(program: Child) -> anyhow::Result<()> {
    let output = program.wait_with_output().await?;
    // Later lines can quote a row.
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", errors.lines().next().unwrap_or("it was interrupted"));
    Ok(())
}
