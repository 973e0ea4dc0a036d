//! Connections to PostgreSQL that are open and useless. The proxy runs in the test, which must so
//! have threads to spare while it waits for a process.

use std::fs;

use nix::sys::signal::Signal;

use super::{projected, until_answered};
use crate::support::{process::run, *};

struct Scene {
    server: Server,
    shop: Shop,
    maria: String,
    proxy: Proxy,
}

impl Scene {
    async fn on(cluster: &Cluster) -> Self {
        let proxy = Proxy::to(cluster.port).await;
        let server = Server::on(&proxy.database(), &["--no-rate-limits"]);
        let shop = server.shop().await;
        Self { maria: shop.customer().await, server, shop, proxy }
    }

    async fn stamp(&self, key: &str) -> Value {
        let stamps = format!("{}/stamps", self.maria);
        until_answered(|| self.shop.owner.keyed(key), &stamps, &json!({})).await.expect_ok()
    }

    async fn readiness(&self) -> u16 {
        self.server.visitor.outside_api().get("/readyz").await.status
    }

    /// Stamps, lookups, the projector, mail and readiness.
    async fn assert_all_resumes(&self, stamps: i64) {
        let Self { server, shop, .. } = self;
        assert_eq!(self.stamp(&format!("after {stamps}")).await["stamps"], stamps);
        projected(server, shop, stamps).await;
        let phone = json!({ "phone": "5512345678" });
        assert_eq!(
            until_answered(|| shop.public.clone(), "/lookup", &phone).await.expect_ok()["stamps"],
            stamps
        );
        let reset = json!({ "email": shop.email });
        until_answered(|| server.visitor.clone(), "/auth/password-reset", &reset).await.is(202);
        assert_eq!(server.take_mail().await["to"], shop.email);
        eventually("it is ready", async || self.readiness().await == 200).await;
        shop.assert_verifies().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn swallowed_connections_are_replaced_whether_idle_in_use_or_holding_a_lock() {
    let cluster = Cluster::start().await;
    let scene = Scene::on(&cluster).await;
    let mut card =
        scene.shop.public.events(&format!("/cards/{}/stream", id_of(&scene.maria))).await;
    scene.assert_all_resumes(1).await;
    scene.proxy.swallow();
    scene.assert_all_resumes(2).await;

    // The writer has the business's lock when its connection goes silent. Only ending its process
    // frees that, since the database's own time-out is switched off for it.
    let database = cluster.database();
    database
        .run(
            "create function stay() returns trigger language plpgsql as $$ begin
                 set idle_in_transaction_session_timeout = 0; perform pg_advisory_xact_lock(1); return null; end $$;
             create trigger stay after insert on snapshots execute function stay()",
        )
        .await;
    let in_the_way = database.hold("select pg_advisory_xact_lock(1)").await;
    let swallow = async {
        database.blocked("insert into events").await;
        scene.proxy.swallow();
        drop(in_the_way);
    };
    assert_eq!(tokio::join!(scene.stamp("in flight"), swallow).0["stamps"], 3);
    scene.assert_all_resumes(4).await;
    while card.next().await.unwrap()["stamps"] != 4 {}
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_statement_is_not_taken_for_a_silent_one() {
    let cluster = Cluster::start().await;
    let scene = Scene::on(&cluster).await;
    let slow = "create function slow() returns trigger language plpgsql as $$ begin perform pg_sleep(7); return null; end $$;
                create trigger slow after insert on events execute function slow()";
    cluster.database().run(slow).await;
    assert_eq!(scene.shop.stamp(&scene.maria, 1).await["stamps"], 1);
    assert!(!scene.server.process.log().contains("silent"));
}

#[tokio::test(flavor = "multi_thread")]
async fn service_resumes_after_a_detour_to_a_standby_and_after_a_switchover() {
    let mut primary = Cluster::start().await;
    let (scene, standby) = (Scene::on(&primary).await, primary.standby().await);
    scene.proxy.lead_to(standby.port);
    eventually("it is not ready", async || scene.readiness().await == 503).await;
    for _ in 0..5 {
        let stamps = format!("{}/stamps", scene.maria);
        scene.shop.owner.post(&stamps, json!({})).await.refused(503, "unavailable");
    }
    // The connections to the standby stay open: only the address moves back.
    scene.proxy.lead_new_ones_to(primary.port);
    scene.assert_all_resumes(1).await;

    tokio::task::block_in_place(|| primary.stop());
    scene.proxy.lead_to(standby.port);
    eventually("it is not ready", async || scene.readiness().await == 503).await;
    standby.database().run("select pg_promote()").await;
    scene.assert_all_resumes(2).await;
}

#[tokio::test]
async fn ready_means_that_a_stamp_would_commit() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (stamps, probes) =
        (format!("{}/stamps", shop.customer().await), server.visitor.outside_api());
    let becomes = async |status: u16| {
        eventually("readiness follows", async || probes.get("/readyz").await.status == status).await
    };
    becomes(200).await;
    server
        .database
        .run(
            "create function full_disk() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
             create trigger full_disk before insert on events execute function full_disk()",
        )
        .await;
    shop.owner.post(&stamps, json!({})).await.refused(503, "unavailable");
    becomes(503).await;
    server.database.run("drop trigger full_disk on events").await;
    becomes(200).await;

    let in_the_way = server.database.hold("lock table events in exclusive mode").await;
    becomes(503).await;
    drop(in_the_way);
    becomes(200).await;
    assert_eq!(server.database.number("select count(*) from events").await, 2);
}

/// Mounting a small disk takes root. The test above covers the same answer for everyone else.
#[tokio::test]
async fn on_a_disk_that_is_really_full_it_is_not_ready() {
    struct Mount(std::path::PathBuf);
    impl Drop for Mount {
        fn drop(&mut self) {
            command("umount").arg("--lazy").arg(&self.0).status().ok();
        }
    }

    let cluster = Cluster::start().await;
    let disk = cluster.path("disk");
    fs::create_dir(&disk).unwrap();
    if !run(command("mount").args(["-t", "tmpfs", "-o", "size=24m,mode=700", "disk"]).arg(&disk))
        .await
        .succeeded
    {
        return eprintln!("This user cannot mount a disk, so no real one was filled.");
    }
    let _mount = Mount(disk.clone());
    unprivileged("postgres", &disk);
    cluster.database().run(&format!("create tablespace small location '{}'", disk.display())).await;
    cluster.database().run("create database shop tablespace small").await;
    let server = Server::on(&Database::at(cluster.url("host", "shop")), &["--no-rate-limits"]);
    let shop = server.shop().await;
    let (stamps, probes) =
        (format!("{}/stamps", shop.customer().await), server.visitor.outside_api());

    fs::write(disk.join("ballast"), vec![0; 24 << 20]).unwrap_err();
    eventually("a stamp fails", async || shop.owner.post(&stamps, json!({})).await.status == 503)
        .await;
    probes.get("/readyz").await.refused(503, "unavailable");
    fs::remove_file(disk.join("ballast")).unwrap();
    eventually("it is ready", async || probes.get("/readyz").await.status == 200).await;
    shop.owner.post(&stamps, json!({})).await.expect_ok();
    shop.assert_verifies().await;
}

/// A build for tests checks its arithmetic, so one more stamp on the largest balance panics.
#[tokio::test]
async fn a_command_that_panics_fails_alone() {
    let server = Server::start().await;
    let shop = server.shop().await;
    let (maria, jose) = (shop.customer().await, shop.enroll("José", "3312345678").await);
    shop.stamp(&maria, 7).await;
    let largest = format!(
        r#"update snapshots set state = replace(state, '"stamps":7', '"stamps":{}')"#,
        i64::MAX
    );
    server.database.run(&largest).await;
    shop.owner.post(&format!("{maria}/stamps"), json!({})).await.refused(500, "internal");
    assert!(server.process.log().contains("panicked"));
    assert_eq!(shop.stamp(&jose, 1).await["stamps"], 1);
}

#[tokio::test]
async fn a_frozen_server_does_not_go_on_holding_a_snapshot_by_its_unread_notices() {
    let cluster = Cluster::start().await;
    let database = cluster.database();
    let mut server = Server::on(&database, &[]);
    let processes = "select count(*) from pg_stat_activity where";
    database.comes_to(&format!("{processes} state = 'idle' and query like 'LISTEN%'"), 1).await;
    server.process.signal(Signal::SIGSTOP);
    let notices =
        "select pg_notify('lealtad_appended', rpad(n::text, 7000)) from generate_series(1, 5000) n";
    database.run(notices).await;
    let stuck = format!("{processes} wait_event = 'ClientWrite' and backend_xmin is not null");
    database.comes_to(&stuck, 1).await;
    database.comes_to(&stuck, 0).await;
    server.process.signal(Signal::SIGCONT);
    server.shop().await.assert_verifies().await;
}
