//! PostgreSQL's client programs, of one version.

use std::{env, path::PathBuf, process::Stdio};

use anyhow::{Context, ensure};
use sqlx::{PgConnection, postgres::PgSslMode};
use tokio::process::{Child, Command};

use crate::database::{address::Address, programs};

pub struct Clients {
    /// `None` takes the newest.
    major: Option<u32>,
}

impl Clients {
    /// Those of the server's own version. A newer `pg_dump` would run, and write what only a newer
    /// server restores.
    pub async fn matching(connection: &mut PgConnection) -> anyhow::Result<Self> {
        let server = sqlx::query_scalar!(
            r#"select current_setting('server_version_num')::int / 10000 as "major!""#
        );
        let server: i32 = server.fetch_one(connection).await?;
        let clients = Self { major: Some(server.try_into()?) };
        let path = clients.find("pg_dump")?;
        let output = Command::new(&path).arg("--version").output().await?;
        let version = String::from_utf8_lossy(&output.stdout);
        let mut numbers = version.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let client = numbers.next().unwrap_or("unknown");
        ensure!(
            client == server.to_string(),
            "the server is PostgreSQL {server}, but {} is version {client}; install its client \
             (on Debian: apt install postgresql-client-{server}), or set {} to that folder",
            path.display(),
            programs::FOLDER_VARIABLE
        );
        Ok(clients)
    }

    /// They read an archive of any version up to theirs.
    pub fn newest() -> Self {
        Self { major: None }
    }

    pub fn command(&self, program: &str) -> anyhow::Result<Command> {
        let mut command = Command::new(self.find(program)?);
        command.stderr(Stdio::piped()).kill_on_drop(true);
        Ok(command)
    }

    pub fn connected(&self, program: &str, address: &Address) -> anyhow::Result<Command> {
        let mut command = self.command(program)?;
        // Arguments are visible to every user of the machine, and the environment is not.
        let mut url = address.url.clone();
        if let Some(password) = url.password() {
            command
                .env("PGPASSWORD", &*percent_encoding::percent_decode_str(password).decode_utf8()?);
            url.set_password(None).ok();
        }
        // The server trusts the system's authorities, but these look only in the home folder.
        let verifies =
            matches!(address.options.get_ssl_mode(), PgSslMode::VerifyCa | PgSslMode::VerifyFull);
        let has_own = env::var_os("PGSSLROOTCERT").is_some()
            || env::home_dir().is_some_and(|home| home.join(".postgresql/root.crt").exists());
        if verifies && !has_own {
            command.envs(openssl_probe::probe().cert_file.map(|file| ("PGSSLROOTCERT", file)));
        }
        command.args(["--no-password", "--dbname", url.as_str()]);
        Ok(command)
    }

    fn find(&self, program: &str) -> anyhow::Result<PathBuf> {
        programs::find(program, self.major)
    }
}

/// Returns what it printed, if that was not taken.
pub async fn finish(program: Child) -> anyhow::Result<String> {
    let output = program.wait_with_output().await.context("it could not be run")?;
    // Later lines can quote a row.
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", errors.lines().next().unwrap_or("it was interrupted"));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
