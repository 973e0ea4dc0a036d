mod authenticator;
mod client;
mod clock;
mod cluster;
pub mod files;
pub mod forgery;
mod keys;
pub mod outside;
mod people;
pub mod pictures;
mod postgres;
pub mod process;
mod proxy;
mod receiver;
mod server;
mod shop;
mod shows;
mod smtp;

use std::time::{Duration, Instant};

pub use authenticator::Authenticator;
pub use client::{Answer, Client, Events, http_builder};
pub use clock::{Clock, shop_time};
pub use cluster::{Cluster, postgres_program, unprivileged};
pub use futures_util::future::join_all;
pub use people::{Caller, PIN};
pub use postgres::{Database, Hold};
pub use process::{BINARY, Outcome, Process, Started, command, lealtad, scratch};
pub use proxy::Proxy;
pub use receiver::{Manner, Receiver};
pub use serde_json::{Value, json};
pub use server::{Server, code_in};
pub use shop::{PASSWORD, Shop, id_of, nth_phone, writer_of};
pub use shows::assert_shows;
pub use smtp::{Smtp, free_address};

pub const PATIENCE: Duration = Duration::from_secs(60);
pub const POLL: Duration = Duration::from_millis(20);

/// Waits until `probe` holds. The limit only ends a test that has already failed.
pub async fn eventually(what: &str, mut probe: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !probe().await {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(POLL).await;
    }
}

/// Debian keeps servers in a folder that is not on an ordinary user's `PATH`.
pub fn in_sbin(program: &str) -> String {
    let path = format!("/usr/sbin/{program}");
    if std::path::Path::new(&path).exists() { path } else { program.to_owned() }
}

pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

pub async fn listening(port: u16) {
    eventually("the port is open", async || {
        std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()
    })
    .await;
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Asserts that exactly one answer is a success, and that all the others are refused with `code`.
pub fn one_winner(answers: &[Answer], code: &str) {
    let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status < 300);
    assert_eq!(won.len(), 1, "{answers:?}");
    lost.into_iter().for_each(|answer| drop(answer.refused(409, code)));
}
