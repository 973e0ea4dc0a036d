mod chaos;
mod connections;
mod deletion;
mod files;
mod jobs;
mod log;
mod neighbours;
mod overload;
mod projectors;

use std::time::Instant;

use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::support::*;

/// Sends until there is an answer that says what happened, as a careful client does.
async fn until_answered(client: impl Fn() -> Client, path: &str, body: &Value) -> Answer {
    until_sent(client, "POST", path, body).await
}

async fn until_sent(client: impl Fn() -> Client, method: &str, path: &str, body: &Value) -> Answer {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match client().try_send(method, path, body.to_string()).await {
            Ok(answer) if answer.status != 503 => return answer,
            last => assert!(Instant::now() < deadline, "gave up after {last:?}"),
        }
        tokio::time::sleep(POLL).await;
    }
}

fn allow_many_sockets() {
    let (_, hard) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, hard, hard).unwrap();
}

/// Waits for the projectors by looking at their table, since a read through the API would drive them.
async fn projected(server: &Server, shop: &Shop, stamps: i64) {
    let total =
        format!("select total_stamps from admin_summaries where business_id = '{}'", shop.id);
    eventually("the stamps are projected", async || server.database.number(&total).await == stamps)
        .await;
}
