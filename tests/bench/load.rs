//! Drives wrk.

use std::process::Command;

use serde::Deserialize;

use crate::support::{Client, Server};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bench/requests.lua");

#[derive(Deserialize)]
pub struct Measure {
    failed: usize,
    pub seconds: f64,
    /// In milliseconds, when there was one connection.
    pub median: f64,
}

pub fn request(method: &str, path: &str, token: &str, body: &str) -> String {
    format!("{method}\t{path}\t{token}\t{body}\n")
}

/// Sends `count` of the requests, in their order. Every one must succeed.
pub fn send(server: &Server, requests: &[String], count: usize, connections: usize) -> Measure {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, requests.concat()).unwrap();
    let mut wrk = Command::new("wrk");
    wrk.args(["-t1", "-d600s", "--timeout", "30s", "-s", SCRIPT, &format!("-c{connections}")]);
    wrk.args([&server.process.origin, "--"]).arg(file.path());
    let output = wrk.args([count.to_string(), uuid::Uuid::new_v4().to_string()]).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let measure: Measure = serde_json::from_str(printed.lines().last().unwrap()).expect(&printed);
    assert_eq!(measure.failed, 0, "{}", requests[0]);
    measure
}

/// With a key of its own, as each of wrk's requests has.
pub fn keyed(client: &Client) -> Client {
    client.keyed(&uuid::Uuid::new_v4().to_string())
}
