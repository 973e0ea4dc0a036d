use std::{
    fs,
    io::Write,
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use nix::{
    sys::signal::Signal,
    unistd::{Uid, User},
};
use tempfile::TempDir;

use super::{Database, Started, command, eventually, free_port, process::run, scratch};

/// A PostgreSQL that is not Lealtad's own, on a loopback port. Its superuser is `host`.
pub struct Cluster {
    server: Option<Started>,
    pub port: u16,
    dir: TempDir,
}

/// A program that refuses to run as root, at home in a folder that becomes its own.
pub fn unprivileged(program: &str, home: &Path) -> Command {
    let mut command = command(program);
    command.current_dir(home).stdin(Stdio::null());
    if Uid::effective().is_root() {
        let user = User::from_name("nobody").unwrap().unwrap();
        chown(home, Some(user.uid.as_raw()), None).unwrap();
        command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
    }
    command
}

impl Cluster {
    pub async fn start() -> Self {
        let mut cluster = Self::unborn();
        cluster.create().await;
        cluster.launch("").await;
        cluster
    }

    /// With nothing in its folder yet.
    pub fn unborn() -> Self {
        Self { server: None, port: free_port(), dir: scratch() }
    }

    pub async fn create(&self) {
        let options = ["--username=host", "--auth=trust", "--encoding=UTF8", "--no-sync", "data"];
        run(self.program("initdb").args(options)).await.expect_ok();
    }

    /// A streaming replica of this one.
    pub async fn standby(&self) -> Self {
        let mut standby = Self::unborn();
        let options = [
            "--write-recovery-conf",
            "--checkpoint=fast",
            "--no-sync",
            "--pgdata=data",
            "--dbname",
        ];
        run(standby.program("pg_basebackup").args(options).arg(self.url("host", "postgres")))
            .await
            .expect_ok();
        standby.launch("").await;
        standby
    }

    pub async fn launch(&mut self, settings: &str) {
        let mut file =
            fs::File::options().append(true).open(self.path("data/postgresql.conf")).unwrap();
        let address = format!(
            "listen_addresses = '127.0.0.1'\nport = {}\nunix_socket_directories = ''",
            self.port
        );
        writeln!(file, "{address}\n{settings}").unwrap();
        let server = self.program("postgres").args(["-D", "data"]).stderr(Stdio::null()).spawn();
        self.server = Some(Started(server.unwrap(), Signal::SIGINT));
        eventually("PostgreSQL starts", async || self.database().try_run("").await.is_ok()).await;
    }

    /// A clean stop, which first sends a standby all that it lacks.
    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn database(&self) -> Database {
        Database::at(self.url("host", "postgres"))
    }

    pub fn url(&self, user: &str, database: &str) -> String {
        format!("postgres://{user}@127.0.0.1:{}/{database}", self.port)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn program(&self, name: &str) -> Command {
        unprivileged(&postgres_program(name), self.dir.path())
    }
}

/// One of PostgreSQL's, or else one on the `PATH`.
pub fn postgres_program(name: &str) -> String {
    let mut debian = (15..=30).rev().map(|major| format!("/usr/lib/postgresql/{major}/bin/{name}"));
    debian.find(|path| Path::new(path).exists()).unwrap_or(name.to_owned())
}
