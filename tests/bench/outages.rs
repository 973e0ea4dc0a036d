//! How long a server takes to work again once its database does, under light traffic.

use std::{cell::Cell, time::Instant};

use tokio::time::sleep;

use crate::{
    fleet::flags_with,
    load::keyed,
    report::{self, Target},
    support::*,
};

pub async fn run() {
    let mut primary = Cluster::start().await;
    let proxy = Proxy::to(primary.port).await;
    let server = Server::on(&proxy.database(), &flags_with(&["--no-rate-limits"]));
    let (shop, standby) = (server.shop().await, primary.standby().await);
    let maria = shop.customer().await;
    let row = |work, seconds| report::row(work, seconds, "s", "", Target::AtMost(15.0));

    let stamps = format!("{maria}/stamps");
    let traffic = async {
        loop {
            let (stamp, lookup) = (shop.owner.post(&stamps, json!({})), look_up(&shop));
            tokio::join!(stamp, lookup, sleep(POLL * 5));
        }
    };
    let outages = async {
        let mut worst = 0.0_f64;
        for _ in 0..3 {
            sleep(POLL * 50).await;
            proxy.swallow();
            worst = worst.max(until_all_works(&server, &shop, &stamps, &primary).await);
        }
        row("Service resumes after its connections go silent, worst of three", worst);

        proxy.lead_to(standby.port);
        sleep(POLL * 400).await;
        proxy.lead_new_ones_to(primary.port);
        row(
            "The same, after 8 s at a standby",
            until_all_works(&server, &shop, &stamps, &primary).await,
        );

        tokio::task::block_in_place(|| primary.stop());
        standby.database().run("select pg_promote()").await;
        proxy.lead_to(standby.port);
        row(
            "The same, after a switchover",
            until_all_works(&server, &shop, &stamps, &standby).await,
        );
    };
    tokio::select! {
        () = outages => shop.assert_verifies().await,
        _ = traffic => unreachable!(),
    }
}

async fn look_up(shop: &Shop) -> Answer {
    shop.public.post("/lookup", json!({ "phone": "5512345678" })).await
}

/// Seconds until a stamp, a lookup, readiness, a mail and the projector have each succeeded.
async fn until_all_works(server: &Server, shop: &Shop, stamps: &str, cluster: &Cluster) -> f64 {
    let till = keyed(&shop.owner);
    let (started, position) = (Instant::now(), Cell::new(0));
    let stamp = async {
        eventually("a stamp commits", async || {
            position.set(till.post(stamps, json!({})).await.body["position"].as_i64().unwrap_or(0));
            position.get() > 0
        })
        .await;
        let projected =
            format!("select min(position) from checkpoints where business_id = '{}'", shop.id);
        eventually("it is projected", async || {
            cluster.database().number(&projected).await >= position.get()
        })
        .await;
    };
    let mail = async {
        let invitation = json!({ "role": "cashier", "email": "caja@example.com" });
        eventually("mail is queued", async || {
            shop.owner.post("/invitations", invitation.clone()).await.status == 201
        })
        .await;
        server.take_mail().await;
    };
    let probes = server.visitor.outside_api();
    tokio::join!(
        stamp,
        mail,
        eventually("a lookup works", async || look_up(shop).await.status == 200),
        eventually("it is ready", async || probes.get("/readyz").await.status == 200),
    );
    started.elapsed().as_secs_f64()
}
