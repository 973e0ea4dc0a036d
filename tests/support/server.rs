use std::{fs, path::Path};

use mail_parser::MessageParser;
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{
    Client, Database, Outcome, PASSWORD, Process, eventually, lealtad,
    outside::{AUTHORITY, PUBLIC_URL},
    process::ROOTS,
    scratch,
};

/// A server with a database of its own.
pub struct Server {
    pub process: Process,
    pub database: Database,
    pub visitor: Client,
    arguments: Vec<String>,
    dir: TempDir,
}

impl Server {
    pub async fn start() -> Self {
        Self::with(&["--no-rate-limits"]).await
    }

    pub async fn with(arguments: &[&str]) -> Self {
        Self::on(&Database::create().await, arguments)
    }

    pub fn on(database: &Database, arguments: &[&str]) -> Self {
        let arguments = [arguments, &["--database-url", &database.url]].concat();
        Self::launch(scratch(), database.clone(), &arguments)
    }

    /// One that can reach the stand-ins of [`outside`](super::outside), which `--allow-private-targets`
    /// then lets it push to.
    pub fn facing_outside(database: &Database, arguments: &[&str]) -> Self {
        Self::trusting_stand_ins(database, &[arguments, &["--public-url", PUBLIC_URL]].concat())
    }

    pub fn trusting_stand_ins(database: &Database, arguments: &[&str]) -> Self {
        let dir = scratch();
        fs::write(dir.path().join(ROOTS), &AUTHORITY.root.certificate).unwrap();
        let own = ["--no-rate-limits", "--database-url", &database.url];
        Self::launch(dir, database.clone(), &[arguments, &own].concat())
    }

    /// With a private PostgreSQL, for the tests that stop it.
    pub fn private(arguments: &[&str]) -> Self {
        let dir = scratch();
        let database = Database::private(dir.path());
        Self::launch(dir, database, &[arguments, &["--no-rate-limits"]].concat())
    }

    /// A second server on the same database.
    pub fn twin(&self) -> Self {
        Self::on(&self.database, &["--no-rate-limits"])
    }

    /// Ends it with a signal, if it is still running, and starts it again on the same port.
    pub fn restart(&mut self, signal: Signal) {
        self.process.end(signal);
        let mut arguments: Vec<&str> = self.arguments.iter().map(String::as_str).collect();
        arguments.extend(["--listen", self.process.address()]);
        self.process = Process::serve(self.dir.path(), &arguments);
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn file(&self, name: &str) -> String {
        self.dir().join(name).display().to_string()
    }

    /// Runs a command of the program on this server's data.
    pub async fn cli(&self, arguments: &[&str]) -> Outcome {
        let storage = match self.arguments.contains(&self.database.url) {
            true => ["--database-url", &self.database.url],
            false => ["--data-dir", self.dir().to_str().unwrap()],
        };
        lealtad(&[arguments, &storage].concat()).await
    }

    /// Needs `--metrics-listen`.
    pub async fn metrics(&self) -> String {
        let url = self.process.greeting.split_whitespace().find(|word| word.ends_with("/metrics"));
        Client::new(url.unwrap()).outside_api().get("").await.text
    }

    pub async fn admin(&self) -> Client {
        let invitation = code_in(&self.cli(&["admin", "invite"]).await.expect_ok());
        let body =
            json!({ "email": "admin@example.com", "password": PASSWORD, "invitation": invitation });
        self.visitor.signed_in(&self.visitor.post("/admin/register", body).await.is(201))
    }

    pub async fn log_in(&self, email: &str, password: &str) -> super::Answer {
        self.visitor.post("/auth/login", json!({ "email": email, "password": password })).await
    }

    /// Waits for one message in the outbox folder, takes it out, and returns its parts.
    pub async fn take_mail(&self) -> Value {
        let messages = || {
            let files = fs::read_dir(self.dir().join("outbox")).into_iter().flatten();
            files
                .map(|file| file.unwrap().path())
                .filter(|path| path.extension().is_some_and(|end| end == "eml"))
        };
        eventually("a message is in the outbox", async || messages().next().is_some()).await;
        let path = messages().next().unwrap();
        let mail = Self::read_mail(&path);
        fs::remove_file(path).unwrap();
        mail
    }

    pub fn read_mail(path: &Path) -> Value {
        let bytes = fs::read(path).unwrap();
        let message = MessageParser::default().parse(&bytes).unwrap();
        let to = message.to().unwrap().first().unwrap().address();
        json!({ "to": to, "subject": message.subject(), "body": message.body_text(0), "mimeVersion": message.mime_version().as_text() })
    }

    fn launch(dir: TempDir, database: Database, arguments: &[&str]) -> Self {
        let process = Process::serve(dir.path(), arguments);
        let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
        Self { visitor: Client::new(&process.origin), process, database, arguments, dir }
    }
}

/// The code of the first link in a text.
pub fn code_in(text: &str) -> String {
    let link = text.split_whitespace().find(|word| word.starts_with("http") && word.contains('#'));
    link.unwrap().rsplit('=').next().unwrap().to_owned()
}
