use std::{io::Write, path::Path, process::Stdio};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use lealtad_service::schema;
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWriteExt, BufReader};

use super::{
    archive::Archive,
    clients::{Clients, finish},
};
use crate::database::{Database, fitness};

/// From version 17 on, `pg_restore` starts with this, which older servers refuse.
const NEWER_SETTING: &str = "SET transaction_timeout";

/// One transaction, so a damaged archive leaves the database as empty as it was. It goes through
/// `psql` as a script, which lets any version's archive into any server that Lealtad runs on.
pub async fn restore(
    database: &Database,
    path: &Path,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let shown = path.display();
    std::fs::File::open(path).with_context(|| format!("{shown} cannot be read"))?;
    let failed = || format!("nothing was restored from {shown}");
    let clients = Clients::newest();
    let archive = Archive::open(&clients, path).await.with_context(failed)?;
    let mut connection = database.connect().await?;
    ensure!(
        schema::is_absent(&mut connection).await?,
        "{} is not empty, so nothing was restored; pass a new --data-dir or an empty database",
        database.address
    );
    let target = fitness::require_right_to_create(&mut connection).await.with_context(failed)?;
    ensure!(
        target == archive.schema,
        "nothing was restored: the backup is of the schema {0}, but this role uses {target}; \
         create {0}, and put it first in the role's search_path",
        archive.schema
    );
    run_script(database, &clients, &archive, path, progress).await.with_context(failed)?;
    sqlx::raw_sql("analyze").execute(&mut connection).await?;
    Ok(())
}

async fn run_script(
    database: &Database,
    clients: &Clients,
    archive: &Archive,
    path: &Path,
    progress: &ProgressBar,
) -> anyhow::Result<()> {
    let mut contents = tempfile::NamedTempFile::new()?;
    contents.write_all(archive.contents.as_bytes())?;
    let mut pg_restore = clients.command("pg_restore")?;
    pg_restore.args([
        "--file=-",
        "--no-owner",
        "--no-privileges",
        "--no-tablespaces",
        "--use-list",
    ]);
    let mut reader =
        pg_restore.arg(contents.path()).arg("--").arg(path).stdout(Stdio::piped()).spawn()?;
    let mut psql = clients.connected("psql", &database.address)?;
    psql.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]);
    let mut writer = psql.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;

    let script =
        progress.wrap_async_read(reader.stdout.take().context("pg_restore has no output")?);
    let mut input = writer.stdin.take().context("psql has no input")?;
    let is_sent = send(script, &mut input).await.is_ok();
    let read = finish(reader).await;
    // Without this ending, psql leaves at the end of its input and all is rolled back.
    if is_sent && read.is_ok() {
        let ending = format!("reset search_path;\n{}\ncommit;\n", schema::revoke_default_grants());
        input.write_all(ending.as_bytes()).await.ok();
    }
    drop(input);
    // When psql stops reading, its own message says why better than a broken pipe does.
    let written = finish(writer).await;
    if is_sent { read.and(written) } else { written.and(read) }?;
    ensure!(is_sent, "it was interrupted");
    Ok(())
}

async fn send(
    script: impl AsyncRead + Unpin,
    input: &mut tokio::process::ChildStdin,
) -> io::Result<()> {
    input.write_all(b"begin;\n").await?;
    let (mut script, mut line) = (BufReader::new(script), String::new());
    while !line.starts_with("CREATE ") {
        line.clear();
        if script.read_line(&mut line).await? == 0 {
            break;
        }
        if !line.starts_with(NEWER_SETTING) {
            input.write_all(line.as_bytes()).await?;
        }
    }
    io::copy_buf(&mut script, input).await.map(drop)
}
