//! Pebble, the ACME authority that Let's Encrypt publishes for tests, on loopback.

use std::{fs, process::Stdio};

use nix::sys::signal::Signal;
use reqwest::{Certificate, ClientBuilder, redirect::Policy};
use tempfile::TempDir;

use crate::support::{outside::AUTHORITY, *};

pub struct Pebble {
    process: Option<Started>,
    port: u16,
    management_port: u16,
    /// Where it puts its challenges.
    pub http_port: u16,
    dir: TempDir,
}

impl Pebble {
    /// One that is not running yet.
    pub fn new() -> Self {
        let (port, management_port, http_port) = (free_port(), free_port(), free_port());
        let dir = scratch();
        fs::write(dir.path().join("own.pem"), &AUTHORITY.loopback.certificate).unwrap();
        fs::write(dir.path().join("own.key"), &AUTHORITY.loopback.key).unwrap();
        let settings = json!({ "pebble": {
            "listenAddress": format!("127.0.0.1:{port}"),
            "managementListenAddress": format!("127.0.0.1:{management_port}"),
            "certificate": "own.pem", "privateKey": "own.key", "httpPort": http_port, "tlsPort": 0,
        } });
        fs::write(dir.path().join("pebble.json"), settings.to_string()).unwrap();
        Self { process: None, port, management_port, http_port, dir }
    }

    /// Each start makes a new root and forgets all accounts. It refuses some good nonces on purpose.
    pub async fn start(&mut self) {
        self.stop();
        let mut pebble = command("pebble");
        pebble
            .args(["-strict", "-config", "pebble.json"])
            .current_dir(self.dir.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        pebble.envs([
            ("PEBBLE_VA_NOSLEEP", "1"),
            ("PEBBLE_AUTHZREUSE", "0"),
            ("PEBBLE_WFE_NONCEREJECT", "2"),
        ]);
        self.process = Some(Started(pebble.spawn().unwrap(), Signal::SIGKILL));
        listening(self.port).await;
        listening(self.management_port).await;
    }

    /// In its place, a port that takes connections and says nothing.
    pub fn hang(&self) -> std::net::TcpListener {
        std::net::TcpListener::bind(("127.0.0.1", self.port)).unwrap()
    }

    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn directory(&self) -> String {
        format!("https://localhost:{}/dir", self.port)
    }

    /// Of what it issues now, in PEM.
    pub async fn root(&self) -> String {
        let management = trusting(&AUTHORITY.root.certificate).build().unwrap();
        let root = management
            .get(format!("https://localhost:{}/roots/0", self.management_port))
            .send()
            .await;
        root.unwrap().text().await.unwrap()
    }
}

pub fn trusting(root: &str) -> ClientBuilder {
    let builder = http_builder().redirect(Policy::none()).pool_max_idle_per_host(0);
    builder.tls_info(true).tls_certs_only([Certificate::from_pem(root.as_bytes()).unwrap()])
}
