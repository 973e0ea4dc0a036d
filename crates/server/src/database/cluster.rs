//! The private PostgreSQL. It has no TCP port, and its socket is in a folder that only its owner can
//! enter. Every `lealtad` that uses it holds a shared lock, and the last one out stops it; one that
//! finds it running, as after a `kill -9`, takes it over.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, chown},
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use nix::{
    sys::signal::{Signal, kill},
    unistd::{Pid, Uid},
};
use sqlx::{Connection, PgConnection};
use tokio::{process::Command, task::spawn_blocking, time::sleep};

use super::{DataDir, IfEmpty, data_dir::database_user, programs};

const SOCKET: &str = ".s.PGSQL.5432";
const SOCKET_PATH_BYTES_MAX: usize = 103;
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(25);
const WATCH_INTERVAL: Duration = Duration::from_secs(1);

/// Statements and error details can quote a customer's phone, so neither is logged.
const SETTINGS: &str = "
listen_addresses = ''
port = 5432
unix_socket_directories = '..'
log_error_verbosity = terse
log_min_error_statement = panic
log_checkpoints = off
shared_buffers = 256MB
max_wal_size = 2GB
";

pub(super) struct Cluster {
    dir: DataDir,
    /// Holds the socket, the log and `data`.
    home: PathBuf,
    in_use: File,
}

impl Cluster {
    pub async fn open(dir: &DataDir, if_empty: IfEmpty) -> anyhow::Result<Self> {
        let home = dir.path().join("postgres");
        let shown = dir.path().display();
        ensure!(
            if_empty == IfEmpty::SetUp || home.join("data").exists(),
            "there is no database in {shown} that this user can open; \
             pass the --data-dir or --database-url that `lealtad serve` uses, as the same user"
        );
        ensure!(
            home.join(SOCKET).as_os_str().len() <= SOCKET_PATH_BYTES_MAX,
            "{shown} is too long a path for PostgreSQL's socket; pass a shorter --data-dir"
        );
        let in_use = dir.lock_file("users.lock")?;
        let cluster =
            Self { dir: dir.clone(), home: fs::canonicalize(dir.path())?.join("postgres"), in_use };
        let _turn = cluster.turn().await?;
        cluster.in_use.lock_shared()?;
        if !cluster.data().exists() {
            cluster.create().await?;
        }
        cluster.start().await?;
        Ok(cluster)
    }

    pub fn url(&self) -> String {
        let home = self.dir.path().join("postgres");
        let host: String =
            url::form_urlencoded::byte_serialize(home.as_os_str().as_encoded_bytes()).collect();
        let host = host.replace('+', "%20");
        format!("postgres:///postgres?host={host}&port=5432&user=lealtad&sslmode=disable")
    }

    pub fn major_version(&self) -> Option<u32> {
        fs::read_to_string(self.data().join("PG_VERSION")).ok()?.trim().parse().ok()
    }

    pub async fn supervise(&self) {
        loop {
            sleep(WATCH_INTERVAL).await;
            if self.postmaster().is_none() {
                tracing::warn!("PostgreSQL has stopped; starting it again");
                let restart = async {
                    let _turn = self.turn().await?;
                    self.start().await
                };
                if let Err(error) = restart.await {
                    tracing::error!("{error:#}");
                }
            }
        }
    }

    pub async fn close(self) -> anyhow::Result<()> {
        let _turn = self.turn().await?;
        self.in_use.unlock()?;
        if let (Ok(()), Some(postmaster)) = (self.in_use.try_lock(), self.postmaster()) {
            kill(postmaster, Signal::SIGINT)?;
            let deadline = Instant::now() + PATIENCE;
            while self.postmaster().is_some() {
                ensure!(
                    Instant::now() < deadline,
                    "PostgreSQL (process {postmaster}) does not stop"
                );
                sleep(POLL).await;
            }
        }
        Ok(())
    }

    /// Processes take turns to create, start and stop it.
    async fn turn(&self) -> anyhow::Result<File> {
        let lock = self.dir.lock_file("turn.lock")?;
        Ok(spawn_blocking(move || lock.lock().map(|()| lock)).await??)
    }

    /// Builds it under another name, so that an interruption leaves no half-made database.
    async fn create(&self) -> anyhow::Result<()> {
        fs::DirBuilder::new().recursive(true).mode(0o700).create(&self.home)?;
        if let Some(user) = database_user() {
            chown(&self.home, Some(user.uid.as_raw()), Some(user.gid.as_raw()))?;
        }
        let draft = self.home.join("draft");
        fs::remove_dir_all(&draft).ok();
        let mut initdb = self.command("initdb")?;
        initdb.args(["--username=lealtad", "--auth=trust", "--encoding=UTF8", "--locale=C"]);
        let output = initdb.arg("--data-checksums").arg(&draft).kill_on_drop(true).output().await;
        let output = output.with_context(|| self.unreachable())?;
        ensure!(
            output.status.success(),
            "initdb failed: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        let mut settings = File::options().append(true).open(draft.join("postgresql.conf"))?;
        settings.write_all(SETTINGS.as_bytes())?;
        settings.sync_all()?;
        fs::rename(draft, self.data())?;
        Ok(File::open(&self.home)?.sync_all()?)
    }

    /// Returns once it takes connections, whoever started it.
    async fn start(&self) -> anyhow::Result<()> {
        let log_path = self.dir.path().join("postgres.log");
        let deadline = Instant::now() + PATIENCE;
        let mut child: Option<tokio::process::Child> = None;
        while PgConnection::connect(&self.url()).await.is_err() {
            let has_exited =
                child.as_mut().is_some_and(|child| !matches!(child.try_wait(), Ok(None)));
            if has_exited || Instant::now() > deadline {
                bail!("PostgreSQL did not start; the end of {} says why", log_path.display());
            }
            if child.is_none() && self.postmaster().is_none() {
                child = Some(self.spawn(&log_path)?);
            }
            sleep(POLL).await;
        }
        // Reaped whenever it ends, and left running if this process ends first.
        tokio::spawn(async move { child?.wait().await.ok() });
        Ok(())
    }

    fn spawn(&self, log_path: &Path) -> anyhow::Result<tokio::process::Child> {
        // PostgreSQL believes these files as long as any process at all has the id that they hold.
        fs::remove_file(self.data().join("postmaster.pid")).ok();
        fs::remove_file(self.home.join(format!("{SOCKET}.lock"))).ok();
        let log = File::options().append(true).create(true).mode(0o600).open(log_path)?;
        let mut postgres = self.command("postgres")?;
        postgres.arg("-D").arg(self.data()).stdout(log.try_clone()?).stderr(log);
        // A group of its own, or Ctrl-C would stop it before the last requests have finished.
        postgres.process_group(0).spawn().with_context(|| self.unreachable())
    }

    /// The running server of this cluster, as opposed to a stranger that has inherited its id.
    fn postmaster(&self) -> Option<Pid> {
        let record = fs::read_to_string(self.data().join("postmaster.pid")).ok()?;
        let id: i32 = record.lines().next()?.parse().ok().filter(|&id| id > 0)?;
        let is_ours = if cfg!(target_os = "linux") {
            let arguments = fs::read(format!("/proc/{id}/cmdline")).ok()?;
            let data = self.data();
            arguments.split(|&byte| byte == 0).any(|one| one == data.as_os_str().as_encoded_bytes())
        } else {
            kill(Pid::from_raw(id), None).is_ok()
        };
        is_ours.then_some(Pid::from_raw(id))
    }

    /// Under root, runs as the owner of the cluster's folder.
    fn command(&self, program: &str) -> anyhow::Result<Command> {
        let mut command = Command::new(programs::find(program, self.major_version())?);
        command.env_clear().env("LC_ALL", "C").current_dir(&self.home).stdin(Stdio::null());
        if Uid::effective().is_root() {
            let owner = fs::metadata(&self.home)?;
            command.uid(owner.uid()).gid(owner.gid());
        }
        Ok(command)
    }

    fn unreachable(&self) -> String {
        format!(
            "PostgreSQL runs unprivileged and cannot get into {}; \
             pass a --data-dir whose parent folders anyone may pass through, such as /var/lib/lealtad",
            self.dir.path().display()
        )
    }

    fn data(&self) -> PathBuf {
        self.home.join("data")
    }
}
