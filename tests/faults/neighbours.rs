//! One address or one business cannot take everyone's share.

use std::net::Ipv4Addr;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpSocket, TcpStream},
};

use super::allow_many_sockets;
use crate::support::*;

/// From another loopback address than the one that the tests' clients use.
async fn open_as_stranger(server: &Server, sent: &str) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((Ipv4Addr::new(127, 0, 0, 2), 0).into()).unwrap();
    let mut stream = socket.connect(server.process.address().parse().unwrap()).await.unwrap();
    stream.write_all(sent.as_bytes()).await.ok();
    stream
}

async fn status_on(stream: &mut TcpStream) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).await.unwrap();
    String::from_utf8_lossy(&start[9..]).into_owned()
}

/// Two businesses whose commands go to the same writer.
async fn sharing_a_writer(server: &Server) -> (Shop, Shop) {
    let first = server.shop().await;
    loop {
        let second = server.shop().await;
        if writer_of(&first.id) == writer_of(&second.id) {
            return (first, second);
        }
    }
}

#[tokio::test]
async fn one_address_with_thousands_of_sockets_or_unfinished_bodies_shuts_nobody_out() {
    allow_many_sockets();
    let server = Server::with(&[]).await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let request = shop.public.raw_post("/lookup", r#"{"phone":"5512345678"}"#);
    for (count, sent, warning) in
        [(1030, &request[..request.len() - 5], "unfinished bodies"), (4200, "", "connections")]
    {
        let mut held = Vec::new();
        for _ in 0..count {
            held.push(open_as_stranger(&server, sent).await);
        }
        let warning = format!("one caller has too many {warning}");
        eventually("it is logged", async || server.process.log().contains(&warning)).await;
        shop.stamp(&maria, 1).await;
        shop.public.post("/lookup", json!({ "phone": "5512345678" })).await.expect_ok();
    }
    assert!(!server.process.log().contains("the server has too many"));
}

#[tokio::test]
async fn behind_a_proxy_one_callers_requests_are_capped_and_the_proxys_connections_are_not() {
    allow_many_sockets();
    let server = Server::with(&["--trusted-proxies", "127.0.0.1"]).await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let (stamps, caller) =
        (format!("{maria}/stamps"), shop.owner.with("X-Forwarded-For", "192.0.2.1"));
    let slow_disk = server.database.hold("lock table events in exclusive mode").await;
    let another_caller = async {
        eventually("some are refused", async || {
            server.process.log().contains("one caller has too many requests")
        })
        .await;
        shop.owner.get(&maria).await.expect_ok();
        drop(slow_disk);
    };
    let (answers, ()) =
        tokio::join!(join_all((0..700).map(|_| caller.post(&stamps, json!({})))), another_caller);
    assert!(answers.iter().any(|answer| answer.status == 429));
    assert!(!server.process.log().contains("too many connections"));
}

#[tokio::test]
async fn one_business_that_stalls_its_uploads_stops_no_other_import() {
    let server = Server::with(&[]).await;
    let (stalling, shop) = (server.shop().await, server.shop().await);
    let file = "Nombre,Teléfono\nAna,5512345678\n";
    let upload = stalling.owner.raw_post("/imports", file);
    let mut stalled =
        join_all((0..20).map(|_| open_as_stranger(&server, &upload[..upload.len() - 3]))).await;
    let first_answer =
        futures_util::future::select_all(stalled.iter_mut().map(|it| Box::pin(status_on(it))));
    assert_eq!(first_answer.await.0, "429");
    assert_eq!(shop.import("", file).await.expect_ok()["created"], 1);
}

#[tokio::test]
async fn reads_that_hold_every_connection_of_theirs_leave_the_tills_working() {
    let server = Server::start().await;
    let (big, small) = (server.shop().await, server.shop().await);
    let (maria, cashier) = (small.customer().await, small.member("cashier").await);
    let slow_read = server.database.hold("lock table privacy_details").await;
    let till = async {
        let stuck = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        eventually("the pool is taken", async || server.database.number(stuck).await == 6).await;
        // The cashier's sign-in has never been checked, so that needs a connection too.
        assert_eq!(
            cashier.post(&format!("{maria}/stamps"), json!({})).await.expect_ok()["stamps"],
            1
        );
        drop(slow_read);
    };
    tokio::join!(join_all((0..12).map(|_| big.owner.get(""))), till);
}

#[tokio::test]
async fn a_business_takes_one_turn_at_heavy_reads_however_many_it_asks_for() {
    let server = Server::start().await;
    let (big, small) = (server.shop().await, server.shop().await);
    // A view in the table's place lets the reads of one business be held, and not the other's.
    let hold_up_the_big = |table: &str| {
        format!(
            "alter table {table} rename to stored_{table};
             create view {table} as select * from stored_{table} where business_id <> '{}' or wait()",
            big.id
        )
    };
    big.customer().await;
    big.assert_verifies().await;
    let wait = "create function wait() returns bool language sql as 'select pg_advisory_xact_lock_shared(1); select true'";
    server.database.run(wait).await;
    for table in ["events", "contacts"] {
        server.database.run(&hold_up_the_big(table)).await;
    }
    for path in
        ["/state", "/insights", "/insights/today", "/insights/cohorts", "/events?type=VoteCast"]
    {
        let in_the_way = server.database.hold("select pg_advisory_xact_lock(1)").await;
        let neighbour = async {
            server.database.blocked("select").await;
            small.owner.get(path).await.expect_ok();
            let waiting = "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
            assert_eq!(server.database.number(waiting).await, 1, "{path}");
            drop(in_the_way);
        };
        let (answers, ()) = tokio::join!(join_all((0..6).map(|_| big.owner.get(path))), neighbour);
        answers.iter().for_each(|answer| drop(answer.expect_ok()));
    }
}

#[tokio::test]
async fn while_a_long_logs_snapshots_are_made_again_only_that_business_waits() {
    let server = Server::with(&["--default-plan", "Pro", "--no-rate-limits"]).await;
    let (big, small) = sharing_a_writer(&server).await;
    let (maria, jose) = (big.customer().await, small.customer().await);
    let rows: String = (0..600).map(|n| format!("Ana,33{n:08}\n")).collect();
    big.import("", format!("Nombre,Teléfono\n{rows}")).await.expect_ok();
    server.database.run("update snapshots set version = 1").await;

    let lock = format!("select from snapshots where business_id = '{}' for update", big.id);
    let slow_refold = server.database.hold(&lock).await;
    let neighbour = async {
        let refold = server.database.blocked("delete from snapshots").await;
        assert_eq!(small.stamp(&jose, 1).await["stamps"], 1);
        assert_eq!(server.database.blocked("delete from snapshots").await, refold);
        drop(slow_refold);
    };
    tokio::join!(join_all((0..3).map(|_| big.stamp(&maria, 1))), neighbour);
    assert_eq!(big.stamps(&maria).await, 3);

    server.database.run("update snapshots set version = 1").await;
    big.import("dryRun=true", "Nombre,Tel\nEva,8100000000").await.expect_ok();
    let outdated =
        format!("select count(*) from snapshots where business_id = '{}' and version = 1", big.id);
    assert_eq!(server.database.number(&outdated).await, 0);
    big.assert_verifies().await;
}
