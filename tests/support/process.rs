use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use tempfile::{NamedTempFile, TempDir};

pub const BINARY: &str = env!("CARGO_BIN_EXE_lealtad");
/// A server whose folder holds this file trusts its certificates in place of the system's.
pub const ROOTS: &str = "roots.pem";

/// A running `lealtad serve`, stopped when dropped.
pub struct Process {
    child: Child,
    log: NamedTempFile,
    pub origin: String,
    /// What it printed before it was ready.
    pub greeting: String,
}

/// Another program that a test runs. Dropping it sends the signal and waits for its end.
pub struct Started(pub Child, pub Signal);

/// A finished command.
#[derive(Debug)]
pub struct Outcome {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// A folder with a short path that an unprivileged PostgreSQL can pass through.
pub fn scratch() -> TempDir {
    let dir = tempfile::Builder::new().prefix("lealtad-").tempdir_in("/tmp").unwrap();
    fs::set_permissions(dir.path(), fs::Permissions::from_mode(0o711)).unwrap();
    dir
}

pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    command
}

pub async fn lealtad(arguments: &[&str]) -> Outcome {
    run(command(BINARY).args(arguments)).await
}

pub async fn run(program: &mut Command) -> Outcome {
    let program = std::mem::replace(program, Command::new(""));
    let output = tokio::process::Command::from(program).kill_on_drop(true).output().await.unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { succeeded: output.status.success(), stdout, stderr }
}

/// The most memory that a process has held, while it is still running.
pub fn peak_megabytes(process: u32) -> Option<u64> {
    megabytes(process, "VmHWM:")
}

fn megabytes(process: u32, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(size.trim().trim_end_matches(" kB").parse::<u64>().ok()? / 1024)
}

/// Reads a server's output up to its last line, which gives its address.
pub fn wait_until_ready(child: &mut Child) -> Option<(String, String)> {
    let mut greeting = String::new();
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok) {
        greeting += &format!("{line}\n");
        if let Some((_, address)) = line.split_once("(listening on ") {
            return Some((format!("http://{}", address.trim_end_matches(')')), greeting));
        }
    }
    None
}

impl Process {
    pub fn serve(data_dir: &Path, arguments: &[&str]) -> Self {
        let log = NamedTempFile::new().unwrap();
        // `make soak` serves with the release binary.
        let mut serve = command(&std::env::var("LEALTAD_BIN").unwrap_or(BINARY.to_owned()));
        serve.arg("serve").arg("--data-dir").arg(data_dir).args(arguments);
        serve.env("LEALTAD_LISTEN", "127.0.0.1:0").env("LEALTAD_DATABASE_CONNECTIONS", "9");
        if data_dir.join(ROOTS).exists() {
            serve.env("SSL_CERT_FILE", data_dir.join(ROOTS));
        }
        let errors = File::options().append(true).open(log.path()).unwrap();
        let mut child = serve.stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
        let ready = wait_until_ready(&mut child);
        let mut process = Self { child, log, origin: String::new(), greeting: String::new() };
        (process.origin, process.greeting) = ready.unwrap_or_else(|| panic!("{}", process.log()));
        process
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn address(&self) -> &str {
        self.origin.trim_start_matches("http://")
    }

    pub fn signal(&mut self, signal: Signal) {
        if self.child.try_wait().unwrap().is_none() {
            kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
        }
    }

    pub fn end(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.child.wait().unwrap()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn peak_megabytes(&self) -> u64 {
        peak_megabytes(self.id()).unwrap()
    }

    /// Without the program's own code.
    pub fn peak_megabytes_of_data(&self) -> u64 {
        self.peak_megabytes() - megabytes(self.id(), "RssFile:").unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal(Signal::SIGCONT);
        self.end(Signal::SIGTERM);
        if std::thread::panicking() {
            let log = self.log();
            eprintln!(
                "The server's last words: {:#?}",
                log.lines().rev().take(5).collect::<Vec<_>>()
            );
        }
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        kill(Pid::from_raw(self.0.id() as i32), self.1).ok();
        self.0.wait().ok();
    }
}

impl Outcome {
    #[track_caller]
    pub fn expect_ok(self) -> String {
        assert!(self.succeeded, "{self:?}");
        self.stdout
    }

    /// Asserts a failure that says `expected`.
    #[track_caller]
    pub fn fails_with(&self, expected: &str) {
        assert!(!self.succeeded, "{self:?}");
        assert!(self.stdout.contains(expected) || self.stderr.contains(expected), "{self:?}");
    }
}
