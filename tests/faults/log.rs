use std::sync::atomic::{AtomicUsize, Ordering};

use nix::sys::signal::{Signal, kill};
use tokio::{io::AsyncWriteExt, net::TcpStream, task::block_in_place};

use super::{projected, until_answered};
use crate::support::*;

const BURST: usize = 320;
const TILLS: usize = 16;

/// A deferred trigger runs inside `COMMIT`, so holding its lock stops a write at that very point.
const PAUSE_IN_COMMIT: &str = "
    create function pause() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(1); return null; end $$;
    create constraint trigger pause after insert on idempotency_keys initially deferred for each row execute function pause()";
const IN_COMMIT: (&str, &str) = ("select pg_advisory_xact_lock(1)", "COMMIT");

/// Sends a burst of stamps, each retried under its key, and calls `strike` in the middle of it.
async fn assert_survives(strike: impl FnOnce(&mut Server)) {
    let mut server = Server::private(&[]);
    let shop = server.shop().await;
    let maria = shop.customer().await;
    let (owner, stamps) = (shop.owner.clone(), format!("{maria}/stamps"));
    server.database.run(PAUSE_IN_COMMIT).await;
    let burst = tokio::spawn(async move {
        let next = AtomicUsize::new(0);
        let till = || async {
            while let key @ ..BURST = next.fetch_add(1, Ordering::Relaxed) {
                until_answered(|| owner.keyed(&key.to_string()), &stamps, &json!({}))
                    .await
                    .expect_ok();
            }
        };
        join_all((0..TILLS).map(|_| till())).await;
    });
    let events = "select count(*) from events";
    eventually("the burst is under way", async || {
        server.database.number(events).await > BURST as i64 / 8
    })
    .await;
    // The strike finds a commit that may yet land, and whose answer is lost if it does.
    let in_the_way = server.database.hold(IN_COMMIT.0).await;
    server.database.blocked(IN_COMMIT.1).await;
    block_in_place(|| strike(&mut server));
    drop(in_the_way);
    burst.await.unwrap();
    let first_again = || shop.owner.keyed("0");
    until_answered(first_again, &format!("{maria}/stamps"), &json!({})).await.expect_ok();

    until_answered(|| shop.owner.clone(), "/verifications", &json!({})).await.expect_ok();
    assert_eq!((shop.stamps(&maria).await, shop.head().await), (BURST as i64, BURST as i64 + 2));
    shop.assert_verifies().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn killing_the_server_in_mid_burst_loses_and_doubles_nothing() {
    assert_survives(|server| server.restart(Signal::SIGKILL)).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn killing_postgresql_in_mid_burst_loses_and_doubles_nothing() {
    assert_survives(|server| kill(server.database.postmaster().unwrap(), Signal::SIGKILL).unwrap())
        .await;
}

#[tokio::test]
async fn one_held_business_and_a_long_writer_elsewhere_stall_no_other() {
    let server = Server::start().await;
    let held = server.shop().await;
    let maria = held.customer().await;
    let _long_writer = Database::create().await.hold("create table notes as select 1").await;
    let lock = server
        .database
        .hold(&format!("select from logs where business_id = '{}' for no key update", held.id))
        .await;

    let stamps = format!("{maria}/stamps");
    let (till, body) = (held.owner.keyed("k"), json!({}));
    let others = async {
        for _ in 0..6 {
            let shop = server.shop().await;
            shop.stamp(&shop.customer().await, 2).await;
            projected(&server, &shop, 2).await;
        }
    };
    let (waiting, ()) = tokio::join!(till.post(&stamps, body.clone()), others);
    waiting.refused(503, "unavailable");
    assert_eq!(waiting.header("retry-after"), "2");

    drop(lock);
    assert_eq!(till.post(&stamps, body).await.expect_ok()["stamps"], 1);
    projected(&server, &held, 1).await;
}

#[tokio::test]
async fn an_append_that_rolls_back_leaves_no_gap_and_spares_its_neighbours() {
    let server = Server::with(&["--no-rate-limits", "--metrics-listen", "127.0.0.1:0"]).await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    server.database.run("alter table events add check (data ->> 'quantity' <> '13')").await;
    let stamps = format!("{maria}/stamps");
    let quantities = (0..40).map(|n| if n % 10 == 5 { 13 } else { 1 });
    // The writer is held up until all of them are queued, so that they make one batch.
    let in_the_way = server.database.hold("lock table events in exclusive mode").await;
    let burst = async {
        server.database.blocked("insert into events").await;
        let sent = quantities.clone().map(|it| shop.owner.post(&stamps, json!({ "quantity": it })));
        let release = async {
            eventually("all are queued", async || {
                server.metrics().await.contains("lealtad_write_queue_depth 40\n")
            })
            .await;
            drop(in_the_way);
        };
        tokio::join!(join_all(sent), release).0
    };
    let (_, answers) = tokio::join!(shop.stamp(&maria, 1), burst);
    assert!(server.metrics().await.contains("lealtad_batches_split_total 1\n"));
    for (quantity, answer) in quantities.zip(answers) {
        answer.is(if quantity == 13 { 500 } else { 200 });
    }
    assert_eq!((shop.stamps(&maria).await, shop.head().await), (37, 39));
    shop.assert_verifies().await;
}

/// To a server, a clock that is set back looks like a log whose last event is in the future.
#[tokio::test]
async fn a_clock_that_runs_backward_freezes_time_and_disturbs_no_order() {
    let server = Server::start().await;
    let shop = server.shop().await;
    server.database.run("update logs set at = '2099-01-01T00:00:00Z'").await;
    let mut rounds = Vec::new();
    for n in 0..3 {
        shop.stamp(&shop.enroll(&format!("Cliente {n}"), &format!("55{n:08}")).await, 1).await;
        rounds.push(shop.open_survey(&format!("¿{n}?")).await);
    }
    assert!(rounds.is_sorted_by(|earlier, later| earlier < later));
    assert_eq!(
        each(&shop.owner.get("/customers").await.expect_ok(), "name"),
        json!(["Cliente 2", "Cliente 1", "Cliente 0"])
    );
    assert!(
        shop.owner.all("/events").await[1..]
            .iter()
            .all(|event| event["at"] == "2099-01-01T00:00:00.000Z")
    );
    projected(&server, &shop, 3).await;
    shop.assert_verifies().await;
}

#[tokio::test]
async fn a_client_that_disconnects_around_the_commit_leaves_nothing_open_in_a_pool_of_one() {
    let server = Server::with(&["--database-connections", "1"]).await;
    let shop = server.shop().await;
    let maria = shop.customer().await;
    server.database.run(PAUSE_IN_COMMIT).await;

    let obstacles = [("lock table snapshots", "snapshots"), IN_COMMIT];
    for (key, (path, body, obstacle)) in [
        (format!("{maria}/stamps"), json!({}), obstacles[0]),
        (format!("{maria}/stamps"), json!({}), obstacles[1]),
        ("/invitations".to_owned(), json!({ "role": "cashier" }), obstacles[0]),
        ("/invitations".to_owned(), json!({ "role": "cashier" }), obstacles[1]),
    ]
    .into_iter()
    .enumerate()
    {
        let till = shop.owner.keyed(&key.to_string());
        let in_the_way = server.database.hold(obstacle.0).await;
        let mut socket = TcpStream::connect(server.process.address()).await.unwrap();
        socket.write_all(till.raw_post(&path, &body.to_string()).as_bytes()).await.unwrap();
        server.database.blocked(obstacle.1).await;
        drop((socket, in_the_way));
        assert!(until_answered(|| till.clone(), &path, &body).await.status < 300);
    }
    assert_eq!(shop.stamps(&maria).await, 2);
    assert_eq!(
        server.database.number("select count(*) from invitations where role = 'cashier'").await,
        2
    );
    server
        .database
        .run("set lock_timeout = '5s'; begin; lock table logs, checkpoints; commit")
        .await;
    shop.assert_verifies().await;
}
