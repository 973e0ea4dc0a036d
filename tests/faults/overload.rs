use std::{cell::Cell, time::Duration};

use nix::sys::signal::Signal;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use super::{allow_many_sockets, until_answered};
use crate::support::*;

/// What is left of 150 beside the code of a release build. That of this one is several times larger.
const MEGABYTES_MAX: u64 = 120;

/// Asserts that some were shed, each with a time to come back, and counts the others.
fn served(answers: &[Answer], status: u16) -> i64 {
    let (shed, served): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 503);
    assert!(!shed.is_empty() && shed.iter().all(|answer| answer.header("retry-after") == "2"));
    served.iter().for_each(|answer| drop(answer.is(status)));
    served.len() as i64
}

async fn rest_of(mut socket: TcpStream) -> String {
    let mut received = String::new();
    timeout(Duration::from_secs(60), socket.read_to_string(&mut received)).await.unwrap().ok();
    received
}

#[tokio::test]
async fn more_writes_than_the_server_will_hold_are_shed_and_counted_exactly() {
    allow_many_sockets();
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let stamps = format!("{maria}/stamps");
    let slow_disk = server.database.hold("lock table events in exclusive mode").await;
    let (shed, first_shed) = tokio::sync::watch::channel(false);
    let stamp = || async {
        let answer = shop.owner.post(&stamps, json!({})).await;
        shed.send_replace(true);
        answer
    };
    let recover = async {
        first_shed.clone().wait_for(|&shed| shed).await.unwrap();
        drop(slow_disk);
    };
    let (answers, ()) = tokio::join!(join_all((0..1500).map(|_| stamp())), recover);
    assert_eq!(shop.stamp(&maria, 1).await["stamps"], served(&answers, 200) + 1);
    let peak = server.process.peak_megabytes_of_data();
    assert!(peak < MEGABYTES_MAX, "{peak} MB");
}

#[tokio::test]
async fn a_login_flood_is_shed_while_the_till_works() {
    allow_many_sockets();
    let server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    // Each sign-in is sent again as soon as it is answered, so the flood lasts as long as the till.
    let (shed, is_over) = (Cell::new(0), Cell::new(false));
    let guess = || async {
        while !is_over.get() {
            match server.log_in(&shop.email, "wrong").await {
                answer if answer.status == 503 => {
                    assert_eq!(answer.header("retry-after"), "2");
                    shed.set(shed.get() + 1);
                }
                answer => drop(answer.is(401)),
            }
        }
    };
    let till = async {
        for stamps in 1..=20 {
            let before = shed.get();
            eventually("sign-ins are being shed", async || shed.get() > before).await;
            assert_eq!(shop.stamp(&maria, 1).await["stamps"], stamps);
        }
        is_over.set(true);
    };
    tokio::join!(join_all((0..100).map(|_| guess())), till);
    server.log_in(&shop.email, PASSWORD).await.expect_ok();
    assert!(
        server.process.peak_megabytes_of_data() < MEGABYTES_MAX,
        "{} MB",
        server.process.peak_megabytes_of_data()
    );
}

#[tokio::test]
async fn slow_clients_are_capped_and_cut_off() {
    allow_many_sockets();
    let server = Server::start().await;
    let shop = server.shop().await;
    let request = shop.public.raw_post("/lookup", r#"{"phone":"5512345678"}"#);
    let open = async |sent: &str| {
        let mut socket = TcpStream::connect(server.process.address()).await.unwrap();
        socket.write_all(sent.as_bytes()).await.ok();
        socket
    };
    let half_a_body = open(&request[..request.len() - 5]).await;
    let mut idlers = Vec::new();
    for _ in 0..4200 {
        idlers.push(open("").await);
    }
    assert!(rest_of(half_a_body).await.starts_with("HTTP/1.1 408"));
    let last_words = join_all(idlers.into_iter().map(rest_of)).await;
    assert!(last_words.iter().any(|words| words.starts_with("HTTP/1.1 503")));
    let enrolment = json!({ "name": "Ana", "phone": "5512345678" });
    Client::new(&server.process.origin)
        .post(&format!("/public/{}/customers", shop.slug), enrolment)
        .await
        .is(201);
    assert!(server.process.peak_megabytes_of_data() < MEGABYTES_MAX);
}

#[tokio::test]
async fn with_the_database_down_the_answer_is_503_until_it_is_back() {
    let mut keeper = Server::private(&[]);
    let server = keeper.twin();
    let shop = server.shop().await;
    let maria = shop.customer().await;
    keeper.process.end(Signal::SIGTERM);

    let (stamps, probes) = (format!("{maria}/stamps"), server.visitor.outside_api());
    probes.get("/healthz").await.expect_ok();
    for answer in [
        probes.get("/readyz").await,
        shop.owner.post(&stamps, json!({})).await,
        shop.owner.get(&maria).await,
        shop.public.get("").await,
        server.log_in(&shop.email, PASSWORD).await,
    ] {
        answer.refused(503, "unavailable");
    }
    keeper.restart(Signal::SIGTERM);
    assert_eq!(
        until_answered(|| shop.owner.keyed("k"), &stamps, &json!({})).await.expect_ok()["stamps"],
        1
    );
}

#[tokio::test]
async fn sigterm_refuses_new_connections_and_finishes_the_writes_in_flight() {
    let mut server = Server::start().await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let in_the_way = server.database.hold("lock table events in exclusive mode").await;
    let stop = async {
        server.database.blocked("insert into events").await;
        server.process.signal(Signal::SIGTERM);
        eventually("the port is closed", async || {
            TcpStream::connect(server.process.address()).await.is_err()
        })
        .await;
        drop(in_the_way);
    };
    assert_eq!(tokio::join!(shop.stamp(&maria, 1), stop).0["stamps"], 1);
    assert!(server.process.end(Signal::SIGTERM).success());
}
